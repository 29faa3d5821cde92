//! Finds the triangles that belong to closed solids.
//!
//! Only those say what is inside: the space under a one-sided bridge is not.

use glam::Vec3;

use crate::disjoint_sets::DisjointSets;
use crate::level::Level;

/// A vertex's position in millimeters, so that split vertices compare equal.
type Place = [i32; 3];

/// One triangle's use of an edge: its ends in order, the triangle, and its direction as 1 or -1.
type Use = ([Place; 2], u32, i32);

/// The solid that a triangle is part of.
#[derive(Clone, Copy)]
pub(crate) struct Solid {
    /// The height in millimeters of the flat bottom at which it is open, if it is.
    pub(crate) opening: Option<i32>,
}

/// For each of the level's triangles, its shell if that is closed or open only at a flat bottom.
pub(crate) fn solids(level: &Level) -> Vec<Option<Solid>> {
    let place = |point: Vec3| (point * 1000.0).round().as_ivec3().to_array();
    let mut uses: Vec<Use> = Vec::new();
    for (corners, triangle) in level.triangles().zip(0..) {
        let [a, b, c] = corners.map(place);
        let sides = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to);
        uses.extend(sides.map(|(from, to)| {
            ([from.min(to), from.max(to)], triangle, if from < to { 1 } else { -1 })
        }));
    }
    uses.sort_unstable();

    // Boxes that share an edge close only when taken together; a box that shares its bottom edges
    // with an uneven floor closes only when taken apart from it.
    let together = closed_shells(&uses, level.triangle_count(), usize::MAX);
    let apart = closed_shells(&uses, level.triangle_count(), 2);
    together.iter().zip(apart).map(|(&together, apart)| together.or(apart)).collect()
}

/// Judges the shells that form when edges with at most `most_sharing` triangles join them.
fn closed_shells(uses: &[Use], count: usize, most_sharing: usize) -> Vec<Option<Solid>> {
    let edges = || uses.chunk_by(|a, b| a.0 == b.0);
    let mut sets = DisjointSets::new(count);
    for edge in edges().filter(|edge| edge.len() <= most_sharing) {
        edge.iter().for_each(|other| sets.join(edge[0].1, other.1));
    }
    let (shell_of, shells) = sets.into_numbers();
    let mut bottoms = vec![i32::MAX; shells as usize];
    let mut highest_openings = vec![i32::MIN; shells as usize];
    for edge in edges() {
        for &([a, b], triangle, _) in edge {
            let shell = shell_of[triangle as usize];
            let balance: i32 = edge
                .iter()
                .filter(|other| shell_of[other.1 as usize] == shell)
                .map(|other| other.2)
                .sum();
            let shell = shell as usize;
            bottoms[shell] = bottoms[shell].min(a[1]).min(b[1]);
            if balance != 0 {
                highest_openings[shell] = highest_openings[shell].max(a[1]).max(b[1]);
            }
        }
    }
    // A flat sheet is all opening and encloses nothing.
    let mut tops = vec![i32::MIN; shells as usize];
    for &([a, b], triangle, _) in uses {
        let top = &mut tops[shell_of[triangle as usize] as usize];
        *top = (*top).max(a[1]).max(b[1]);
    }
    let closed = |shell: usize| {
        tops[shell] > bottoms[shell] && highest_openings[shell] <= bottoms[shell].saturating_add(1)
    };
    let solid =
        |shell: usize| Solid { opening: Some(highest_openings[shell]).filter(|&y| y != i32::MIN) };
    shell_of.iter().map(|&shell| closed(shell as usize).then(|| solid(shell as usize))).collect()
}
