//! Straightens the stair steps of traced chains, without closing a gap or losing a hole.

use glam::DVec2;

use super::plan::Chain;
use crate::plane::lattice::{nearest_on_segment, orient, segments_cross};
use crate::plane::outline::encloses;
use crate::plane::rect::Rect;

/// How far, in cells, a straightened wall may give up floor.
const INWARD: f64 = 1.3;
/// How far, in cells, it may reach past the floor's edge. Under one cell, no obstacle is lost.
const MOST_OUTWARD: f64 = 0.9;
/// How much of the agent's radius that may take up.
const SHARE_OF_RADIUS: f64 = 0.45;

/// A straight line that stands for the corners from `first` to `last`.
#[derive(Clone, Copy)]
struct Shortcut {
    chain: usize,
    first: usize,
    last: usize,
    ends: [DVec2; 2],
    bounds: Rect,
    /// It has been checked against all that are settled too.
    settled: bool,
}

struct Simplifier<'a> {
    chains: &'a [Chain],
    corners: Vec<Vec<DVec2>>,
    shortcuts: Vec<Shortcut>,
    outward: f64,
}

/// Drops the corners that are not needed. Borders keep theirs, so that they meet their other side.
pub(crate) fn simplify(chains: &mut [Chain], radius_cells: i32) {
    let corners = chains
        .iter()
        .map(|chain| chain.points.iter().map(|point| point.as_dvec2()).collect())
        .collect();
    let outward = (SHARE_OF_RADIUS * f64::from(radius_cells)).clamp(1e-3, MOST_OUTWARD);
    let mut simplifier = Simplifier { chains, corners, shortcuts: Vec::new(), outward };
    for (number, chain) in chains.iter().enumerate() {
        simplifier.fit(number, 0, chain.points.len() - 1, false);
    }
    while simplifier.untangle() {}

    let mut shortcuts = simplifier.shortcuts;
    shortcuts.sort_unstable_by_key(|shortcut| (shortcut.chain, shortcut.first));
    for (chain, kept) in chains.iter_mut().zip(shortcuts.chunk_by(|a, b| a.chain == b.chain)) {
        chain.points = std::iter::once(0)
            .chain(kept.iter().map(|shortcut| shortcut.last))
            .map(|i| chain.points[i])
            .collect();
    }
}

impl Simplifier<'_> {
    /// Covers a stretch with shortcuts, splitting it at its worst corner while that is too far off.
    fn fit(&mut self, chain: usize, first: usize, last: usize, must_split: bool) {
        let corners = &self.corners[chain];
        let ends @ [a, b] = [corners[first], corners[last]];
        let divide = self.chains[chain].divide;
        let mut worst = (-1.0, first);
        for (index, &corner) in corners.iter().enumerate().take(last).skip(first + 1) {
            // A corner on the floor's side of the line is a piece of wall that the line covers.
            let far_side = divide.grounds[usize::from(orient(a, b, corner) > 0.0)];
            let allowed = if far_side.is_none() { self.outward } else { INWARD };
            let error = nearest_on_segment(a, b, corner).distance(corner) / allowed;
            if error > worst.0 {
                worst = (error, index);
            }
        }
        if worst.1 != first && (worst.0 > 1.0 || must_split || divide.border || a == b) {
            self.fit(chain, first, worst.1, false);
            self.fit(chain, worst.1, last, false);
        } else {
            let bounds = Rect::of(corners[first..=last].iter().copied());
            self.shortcuts.push(Shortcut { chain, first, last, ends, bounds, settled: false });
        }
    }

    /// Splits the shortcuts that run into others. Returns whether there were any.
    fn untangle(&mut self) -> bool {
        let mut tangled = Vec::new();
        for (index, one) in
            self.shortcuts.iter().enumerate().filter(|(_, one)| one.last > one.first + 1)
        {
            let mut near = (self.shortcuts.iter().enumerate()).filter(|&(number, other)| {
                !(one.settled && other.settled)
                    && number != index
                    && one.bounds.overlaps(other.bounds)
            });
            if near.any(|(_, other)| self.disturbs(one, other)) {
                tangled.push(index);
            }
        }
        self.shortcuts.iter_mut().for_each(|shortcut| shortcut.settled = true);
        let removed: Vec<_> =
            tangled.iter().rev().map(|&index| self.shortcuts.swap_remove(index)).collect();
        for Shortcut { chain, first, last, .. } in removed {
            self.fit(chain, first, last, true);
        }
        !tangled.is_empty()
    }

    /// Whether taking shortcut `one` crosses, touches or sweeps over `other`.
    fn disturbs(&self, one: &Shortcut, other: &Shortcut) -> bool {
        let swept = &self.corners[one.chain][one.first..=one.last];
        other.ends.iter().all(|end| one.ends.contains(end))
            || segments_cross(one.ends, other.ends)
            || other.ends.iter().any(|end| {
                !one.ends.contains(end) && one.bounds.contains(*end) && encloses(swept, *end)
            })
    }
}
