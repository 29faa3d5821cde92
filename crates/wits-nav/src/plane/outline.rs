//! Closed outlines: area, containment and growing by a radius.

use glam::DVec2;

use super::lattice::{cross, nearest_on_segment, orient, segments_cross, snap_coarse};

/// The sides of an outline, in order.
pub(crate) fn sides(outline: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The area enclosed, positive for a counter-clockwise outline.
pub(crate) fn signed_area(outline: &[DVec2]) -> f64 {
    sides(outline).map(|[a, b]| orient(outline[0], a, b)).sum::<f64>() / 2.0
}

/// Whether the outline winds around `point` or passes through it.
pub(crate) fn encloses(outline: &[DVec2], point: DVec2) -> bool {
    let mut winding = 0;
    for [a, b] in sides(outline) {
        let side = orient(a, b, point);
        if side == 0.0 && (a - point).dot(b - point) <= 0.0 {
            return true;
        }
        winding += i32::from(a.y <= point.y && b.y > point.y && side > 0.0);
        winding -= i32::from(b.y <= point.y && a.y > point.y && side < 0.0);
    }
    winding != 0
}

/// Whether a segment comes within `margin` of what an outline encloses.
pub(crate) fn nears(outline: &[DVec2], segment: [DVec2; 2], margin: f64) -> bool {
    let close =
        |[a, b]: [DVec2; 2], point| nearest_on_segment(a, b, point).distance(point) <= margin;
    encloses(outline, segment[0])
        || sides(outline).any(|side| {
            segments_cross(side, segment)
                || close(segment, side[0])
                || close(side, segment[0])
                || close(side, segment[1])
        })
}

/// Whether an outline runs counter-clockwise, once, and never turns right or back.
pub(crate) fn is_convex(outline: &[DVec2]) -> bool {
    let count = outline.len();
    let mut laps = 0;
    let turns_left = (0..count).all(|i| {
        let [a, b, c] = [0, 1, 2].map(|step| outline[(i + step) % count]);
        let (before, after) = (b - a, c - b);
        laps += i32::from(before.y < 0.0 && after.y >= 0.0);
        cross(before, after) > 0.0 || (cross(before, after) == 0.0 && before.dot(after) > 0.0)
    });
    turns_left && laps == 1
}

/// Convex outlines whose union holds everything within `radius` of `outline`, and at most 8% more
/// at its corners.
pub(crate) fn grow(outline: &[DVec2], radius: f64) -> Vec<Vec<DVec2>> {
    let mut outline = outline.to_vec();
    if signed_area(&outline) < 0.0 {
        outline.reverse();
    }
    if radius <= 0.0 {
        return vec![outline];
    }
    if is_convex(&outline) {
        return vec![grow_convex(&outline, radius)];
    }
    let mut pieces: Vec<_> = sides(&outline).map(|side| grow_convex(&side, radius)).collect();
    pieces.push(outline);
    pieces
}

/// Grows a convex outline, or a segment, with tangents to a circle at most 45 degrees apart.
pub(crate) fn grow_convex(outline: &[DVec2], radius: f64) -> Vec<DVec2> {
    let count = outline.len();
    let mut grown = Vec::with_capacity(4 * count);
    for i in 0..count {
        let [a, b, c] = [0, 1, 2].map(|step| outline[(i + step) % count]);
        let (before, after) = ((b - a).normalize_or_zero(), (c - b).normalize_or_zero());
        round_corner(b, [-before.perp(), -after.perp()], radius, &mut grown);
    }
    grown.dedup();
    grown
}

fn round_corner(corner: DVec2, [from, to]: [DVec2; 2], radius: f64, grown: &mut Vec<DVec2>) {
    let cosine = from.dot(to);
    if cosine > 0.707 || from == DVec2::ZERO || to == DVec2::ZERO {
        grown.push(snap_coarse(corner + (from + to) * (radius / (1.0 + cosine))));
    } else {
        let middle = if cosine < -0.999_999 { from.perp() } else { (from + to).normalize() };
        round_corner(corner, [from, middle], radius, grown);
        round_corner(corner, [middle, to], radius, grown);
    }
}
