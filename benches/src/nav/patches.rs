//! Convex patches of ground with a cost, and what a path over them costs by the benchmark's own sum.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use wits_core::Random;

/// A best path often runs along the edge of a patch. Within this many meters of an edge it pays for
/// the cheaper side, so that rounding does not decide.
const EDGE_TOLERANCE: f64 = 0.01;

pub struct Patch {
    /// Convex, with the inside to the left of each edge.
    pub outline: Vec<Vec2>,
    pub cost: f32,
    center: DVec2,
    radius: f64,
}

impl Patch {
    /// Four to seven corners, unevenly spaced on a circle.
    pub fn random(center: Vec2, radius: f32, cost: f32, random: &mut Random) -> Self {
        let corners = 4 + random.below(4);
        let turn = random.range(0.0, TAU);
        let corner = |index: u32| {
            let share = (index as f32 + random.range(0.0, 0.6)) / corners as f32;
            center + Vec2::from_angle(turn + share * TAU) * radius
        };
        let outline = (0..corners).map(corner).collect();
        Self { outline, cost, center: center.into(), radius: radius.into() }
    }

    /// The shares of the way from `from` to `to` at which that segment enters and leaves the patch.
    fn span(&self, from: DVec2, to: DVec2) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (index, corner) in self.outline.iter().enumerate() {
            let corner = corner.as_dvec2();
            let edge = self.outline[(index + 1) % self.outline.len()].as_dvec2() - corner;
            let (first, last) = (edge.perp_dot(from - corner), edge.perp_dot(to - corner));
            match (first < 0.0, last < 0.0) {
                (true, true) => return None,
                (true, false) => enters = enters.max(first / (first - last)),
                (false, true) => leaves = leaves.min(first / (first - last)),
                (false, false) => {}
            }
        }
        (enters <= leaves).then_some([enters, leaves])
    }

    fn contains(&self, point: DVec2) -> bool {
        self.span(point, point).is_some()
    }
}

/// Length in plan view times the cost of the ground. Where patches overlap, the later one holds.
pub fn path_cost(patches: &[Patch], points: &[Vec3]) -> f64 {
    points
        .windows(2)
        .map(|ends| segment_cost(patches, ends[0].xz().into(), ends[1].xz().into()))
        .sum()
}

pub fn segment_cost(patches: &[Patch], from: DVec2, to: DVec2) -> f64 {
    let (length, middle) = (from.distance(to), from.midpoint(to));
    let reach = length / 2.0 + EDGE_TOLERANCE;
    let is_near =
        |patch: &&Patch| patch.center.distance_squared(middle) <= (patch.radius + reach).powi(2);
    let near: Vec<&Patch> = patches.iter().filter(is_near).collect();
    if near.is_empty() {
        return length;
    }
    let cost_at = |point| {
        near.iter().rfind(|patch| patch.contains(point)).map_or(1.0, |patch| f64::from(patch.cost))
    };
    let crossings = near.iter().filter_map(|patch| patch.span(from, to)).flatten();
    let mut cuts: Vec<f64> = crossings.chain([0.0, 1.0]).collect();
    cuts.sort_by(f64::total_cmp);
    let aside = (to - from).perp().normalize_or_zero() * EDGE_TOLERANCE;
    let stretch_cost = |ends: &[f64]| {
        let middle = from.lerp(to, ends[0].midpoint(ends[1]));
        let cost = cost_at(middle).min(cost_at(middle + aside)).min(cost_at(middle - aside));
        (ends[1] - ends[0]) * length * cost
    };
    cuts.windows(2).map(stretch_cost).sum()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Covers `low..high` in x, and far more than the tests use in z.
    pub fn strip(low: f32, high: f32, cost: f32) -> Patch {
        let outline = [(low, -99.0), (high, -99.0), (high, 99.0), (low, 99.0)].map(Vec2::from);
        Patch { outline: outline.into(), cost, center: DVec2::ZERO, radius: 200.0 }
    }

    #[test]
    fn later_patch_holds_where_two_overlap() {
        let patches = [strip(2.0, 6.0, 5.0), strip(4.0, 8.0, 0.5)];
        let cost = segment_cost(&patches, DVec2::ZERO, DVec2::new(10.0, 0.0));
        assert!((cost - (2.0 + 2.0 * 5.0 + 4.0 * 0.5 + 2.0)).abs() < 1e-9);
    }

    #[test]
    fn path_along_an_edge_pays_for_the_cheaper_side() {
        let along = |x, cost| {
            segment_cost(&[strip(2.0, 6.0, cost)], DVec2::new(x, 0.0), DVec2::new(x, 10.0))
        };
        assert_eq!([along(2.001, 5.0), along(1.999, 0.5), along(2.1, 5.0)], [10.0, 5.0, 50.0]);
    }

    #[test]
    fn random_patch_holds_its_center() {
        let random = &mut Random::new(1);
        assert!((0..100).all(|_| Patch::random(Vec2::ONE, 3.0, 2.0, random).contains(DVec2::ONE)));
    }
}
