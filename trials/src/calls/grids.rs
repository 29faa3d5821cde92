//! Tile grids, with cells and sets that belong to none or to another.

use wits::glam::IVec2;
use wits::grid::{self, CellSet, Diagonals, Grid, Tile, Traffic};

use super::call;
use crate::Dice;

fn cell(dice: &mut Dice<'_>) -> IVec2 {
    IVec2::new(dice.count(12) as i32, dice.count(12) as i32).wrapping_sub(IVec2::ONE)
}

pub(super) fn drive(dice: &mut Dice<'_>) {
    let [Ok(grid), Ok(other)] = [(); 2].map(|()| Grid::new(dice.count(12), dice.count(12))) else {
        return;
    };
    if grid.cells().len() > 5000 {
        return;
    }
    let ways = [Diagonals::Never, Diagonals::Equal, Diagonals::OneAndAHalf, Diagonals::Exact];
    let mut grid = grid.with_diagonals(dice.pick(&ways));
    let owner = if dice.one_in(3) { &other } else { &grid };
    let (mut traffic, mut set) = (Traffic::new(owner), CellSet::new(owner));
    while !dice.is_spent() {
        let (a, b) = (cell(dice), cell(dice));
        match dice.below(10) {
            0 => call(
                grid.set(a, if dice.flag() { Tile::WALL } else { Tile::costing(dice.number(4.0)) }),
            ),
            1 => traffic.block(a),
            2 => traffic.occupy(a),
            3 => traffic.add_zone(&grid, a, dice.number(4.0)),
            4 => traffic.add_toll(a, dice.number(4.0)),
            5 => call(grid.path(a, b, &traffic)),
            6 => call(grid.range([a], dice.number(8.0), &traffic).path(b)),
            7 => set.add_all(&grid.field_of_view(a, dice.count(9))),
            8 => call((
                set.insert(a),
                set.contains(b),
                set.iter().count(),
                grid.neighbors(a).count(),
            )),
            _ => call((
                grid.sees(a, b),
                grid.cover(a, b),
                grid.step_cost(a, b),
                grid::is_within(a, b, dice.count(9)),
            )),
        }
    }
}
