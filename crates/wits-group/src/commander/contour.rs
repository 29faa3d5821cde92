//! Outlines around the high parts of a layer, by marching squares.

use std::collections::BTreeMap;

use wits_core::glam::IVec2;
use wits_core::{Vec2, planar};
use wits_sense::{InfluenceGrid, InfluenceLayer};

use crate::footprint::nearest_on;

/// A line between two neighboring cells' centers, by its lower and its higher cell.
type Gap = [[i32; 2]; 2];

/// The closed outlines of the ground where `layer / level` is above 1. That ground is on the left
/// of each, so a hole's runs the other way.
pub(super) fn contours(
    grid: &InfluenceGrid,
    layer: InfluenceLayer<'_>,
    level: f32,
) -> Vec<Vec<Vec2>> {
    let size = grid.size().as_ivec2();
    // The outer cells are repeated once, or a strip along the border would be left out. Beyond them
    // all is 0, which closes every outline.
    let value = |cell: IVec2| match cell.cmpge(IVec2::NEG_ONE).all() && cell.cmple(size).all() {
        true => layer.at(cell.clamp(IVec2::ZERO, size - 1).as_uvec2()) / level,
        false => 0.0,
    };
    let mut next: BTreeMap<Gap, Gap> = BTreeMap::new();
    for first in (-2..=size.y).flat_map(|y| (-2..=size.x).map(move |x| IVec2::new(x, y))) {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|step| first + step);
        let inside = corners.map(|corner| value(corner) > 1.0);
        let gap = |side: usize| {
            let [a, b] = [corners[side % 4], corners[(side + 1) % 4]];
            [a.min(b).to_array(), a.max(b).to_array()]
        };
        for exit in (0..4).filter(|&side| inside[side] && !inside[(side + 1) % 4]) {
            let entry = (exit + 1..exit + 4).find(|side| inside[(side + 1) % 4]);
            next.extend(entry.map(|entry| (gap(exit), gap(entry))));
        }
    }

    let point = |gap: Gap| {
        let [a, b] = gap.map(IVec2::from_array);
        let cells = a.as_vec2().lerp(b.as_vec2(), (1.0 - value(a)) / (value(b) - value(a)));
        planar::from_world(grid.corner()) + (cells + 0.5) * grid.cell_size()
    };
    let mut outlines = Vec::new();
    while let Some((first, mut gap)) = next.pop_first() {
        let mut outline = vec![point(first)];
        while let Some(after) = next.remove(&gap) {
            outline.push(point(std::mem::replace(&mut gap, after)));
        }
        outlines.push(outline);
    }
    outlines
}

/// The corners that keep a closed outline within `tolerance` of itself, after Douglas and Peucker.
pub(super) fn simplified(outline: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let point = |index: usize| outline[index % outline.len()];
    let (mut kept, mut stretches) = (Vec::new(), vec![(0, outline.len())]);
    while let Some((from, to)) = stretches.pop() {
        let off = |index| nearest_on([point(from), point(to)], point(index)).distance(point(index));
        let farthest = (from + 1..to).max_by(|&a, &b| off(a).total_cmp(&off(b)));
        match farthest.filter(|&index| off(index) > tolerance) {
            Some(index) => stretches.extend([(index, to), (from, index)]),
            None => kept.push(point(from)),
        }
    }
    kept
}
