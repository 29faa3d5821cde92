//! Keeps the floor an agent's radius away from its edges.

use super::floor::{EAST, Floor, NORTH, SOUTH, WEST};

/// Distances count 2 for a straight step and 3 for a diagonal one.
const STRAIGHT: u16 = 2;
const DIAGONAL: u16 = 3;

/// Unmarks the cells less than `radius` cells from the edge of the walkable floor.
pub(crate) fn erode(floor: &mut Floor, radius: i32, distances: &mut Vec<u16>) {
    if radius == 0 {
        return;
    }
    let needed = radius as u16 * STRAIGHT;
    let inner = |cell: usize| {
        floor.cells[cell].walkable && (0..4).all(|direction| floor.step(cell, direction).is_some())
    };
    distances.clear();
    distances.extend((0..floor.cells.len()).map(|cell| if inner(cell) { needed } else { 0 }));

    let cells = 0..floor.cells.len();
    cells.clone().for_each(|cell| relax(floor, distances, cell, [[WEST, NORTH], [NORTH, EAST]]));
    cells.rev().for_each(|cell| relax(floor, distances, cell, [[EAST, SOUTH], [SOUTH, WEST]]));

    for (cell, &distance) in floor.cells.iter_mut().zip(distances.iter()) {
        cell.walkable = distance >= needed;
    }
}

/// Lowers a cell's distance from the neighbors that the sweep has passed.
#[inline]
fn relax(floor: &Floor, distances: &mut [u16], cell: usize, passed: [[usize; 2]; 2]) {
    let mut distance = distances[cell];
    if distance == 0 {
        return;
    }
    for [straight, then] in passed {
        // Only inner cells get here, so all four neighbors exist.
        let beside = floor.cells[cell].neighbors[straight] as usize;
        distance = distance.min(distances[beside] + STRAIGHT);
        if let Some(diagonal) = floor.step(beside, then) {
            distance = distance.min(distances[diagonal] + DIAGONAL);
        }
    }
    distances[cell] = distance;
}
