//! The number system that keeps the mesh's geometry exact.
//!
//! Every coordinate is a multiple of 2^-34 m and smaller than 2^17 m, so the difference of two is
//! exact in an `f64`. Rounding is monotonic, so [`cross`] of two differences never has the wrong
//! sign, and is zero for collinear points. Baked vertices lie on a coarser lattice of 2^-16 m, which
//! leaves 2^18 fine points exactly on each baked edge for run-time cuts to use.

use glam::{DVec2, Vec3};

/// How far from the origin a coordinate may lie, in meters.
pub(crate) const WORLD_LIMIT: f32 = 100_000.0;

const COARSE: f64 = (1_u64 << 16) as f64;
const FINE: f64 = (1_u64 << 34) as f64;

/// Added to a number below 2^51, this leaves the nearest whole number in the sum's low bits.
const SHIFT: f64 = (3_u64 << 51) as f64;

/// Rounds to the nearest whole number, without a call into the math library.
#[inline]
fn round(value: f64) -> f64 {
    (value + SHIFT) - SHIFT
}

/// Rounds down a number that fits an `i32`; one within 1e-8 below a whole number counts as that.
/// Unlike a cast it has no branches, which the rasterizer feels.
#[inline]
pub(crate) fn floor(value: impl Into<f64>) -> i32 {
    (value.into() - 0.499_999_99 + SHIFT).to_bits() as i32
}

/// The nearest coordinate that a baked vertex may have.
pub(crate) fn coarse(value: f64) -> f64 {
    round(value * COARSE) / COARSE
}

/// The nearest point that a baked vertex may have.
pub(crate) fn snap_coarse(point: DVec2) -> DVec2 {
    DVec2::new(coarse(point.x), coarse(point.y))
}

/// The nearest point for which the predicates are exact.
#[inline]
pub(crate) fn snap(point: DVec2) -> DVec2 {
    DVec2::new(round(point.x * FINE), round(point.y * FINE)) / FINE
}

/// A world position seen from above.
#[inline]
pub(crate) fn flatten(point: Vec3) -> DVec2 {
    snap(DVec2::new(point.x.into(), point.z.into()))
}

/// The world position of a plan-view point at height `y`.
#[inline]
pub(crate) fn lift(point: DVec2, y: f32) -> Vec3 {
    Vec3::new(point.x as f32, y, point.y as f32)
}

/// Whether a position is finite and within [`WORLD_LIMIT`].
#[inline]
pub(crate) fn in_world(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(WORLD_LIMIT)).all()
}

/// Positive when `b` points to the left of `a`.
#[inline]
pub(crate) fn cross(a: DVec2, b: DVec2) -> f64 {
    a.x * b.y - a.y * b.x
}

/// Positive when `point` lies left of the line from `a` to `b`.
#[inline]
pub(crate) fn orient(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    cross(b - a, point - a)
}

/// Whether an outline that arrives along `into` turns right, or right around, to leave along `out`.
pub(crate) fn is_past_straight(into: DVec2, out: DVec2) -> bool {
    cross(into, out) < 0.0 || (cross(into, out) == 0.0 && into.dot(out) < 0.0)
}

/// Orders points by X and then Z, which also orders collinear points along their line.
pub(crate) fn compare(a: DVec2, b: DVec2) -> std::cmp::Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(std::cmp::Ordering::Equal)
}

/// Where along the segment from `a` to `b` it comes nearest to `point`, from 0 to 1.
#[inline]
pub(crate) fn nearest_fraction(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let along = b - a;
    let fraction = (point - a).dot(along) / along.length_squared();
    if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
#[inline]
pub(crate) fn nearest_on_segment(a: DVec2, b: DVec2, point: DVec2) -> DVec2 {
    a + (b - a) * nearest_fraction(a, b, point)
}

/// Whether two segments cross at a point inside both.
pub(crate) fn segments_cross([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    orient(a, b, c) * orient(a, b, d) < 0.0 && orient(c, d, a) * orient(c, d, b) < 0.0
}

/// Where a cut meets a baked edge, as a point exactly on that edge.
///
/// The answer does not depend on the edge's direction, and for an edge along an axis not on its
/// ends either, so the polygons on both sides agree on it even in different tiles.
pub(crate) fn cut_point(edge: [DVec2; 2], [a, b]: [DVec2; 2]) -> Option<DVec2> {
    let [p, q] = if compare(edge[0], edge[1]).is_le() { edge } else { [edge[1], edge[0]] };
    let (side_p, side_q) = (orient(a, b, p), orient(a, b, q));
    let (side_a, side_b) = (orient(p, q, a), orient(p, q, b));
    if side_p * side_q > 0.0 || side_a * side_b > 0.0 || side_p == side_q {
        return None;
    }
    let touching = [(side_p, p), (side_q, q), (side_a, a), (side_b, b)];
    if let Some(&(_, point)) = touching.iter().find(|(side, _)| *side == 0.0) {
        return Some(point);
    }
    let point = if p.x == q.x {
        DVec2::new(p.x, coarse(a.y + (b.y - a.y) * (p.x - a.x) / (b.x - a.x)))
    } else if p.y == q.y {
        DVec2::new(coarse(a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)), p.y)
    } else {
        let units = (q - p) * FINE;
        let spare_bits = (units.x as i64 | units.y as i64).trailing_zeros().min(24);
        let steps = f64::from(1_u32 << spare_bits);
        p + (q - p) / steps * round(side_p / (side_p - side_q) * steps)
    };
    Some(point.clamp(p.min(q), p.max(q)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_cut_lands_exactly_on_the_edge(numbers in prop::array::uniform8(-90.0..90.0_f64), far in 0.0..9e4_f64) {
            let point = |i: usize| snap_coarse(DVec2::new(numbers[i], numbers[i + 1]) + far);
            let (edge, cut) = ([point(0), point(2)], [point(4), point(6)]);
            let found = cut_point(edge, cut);
            prop_assert_eq!(found.is_some(), segments_cross(edge, cut));
            prop_assert_eq!(found, cut_point([edge[1], edge[0]], cut));
            if let Some(found) = found {
                prop_assert_eq!(orient(edge[0], edge[1], found), 0.0);
                prop_assert!(nearest_on_segment(cut[0], cut[1], found).distance(found) < 1e-3);
            }
        }
    }
}
