//! Splits a face of any outline into triangles.

use glam::{DVec2, DVec3, Vec3};

/// Clipping ears takes quadratic time, which beyond this many corners would look like a hang.
pub(super) const MOST_CORNERS: usize = 10_000;

/// Appends triangles that cover the face and wind as it does.
///
/// A corner on a straight side stays a corner of a triangle with area: a finished navmesh has it
/// there because a neighboring face ends there.
pub(super) fn triangulate(vertices: &[Vec3], face: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let &[a, b, c] = face {
        return triangles.push([a, b, c]);
    }
    match flatten(vertices, face) {
        Some(points) if !is_plainly_convex(&points) => {
            Ring::new(face, &points).clip_ears(triangles)
        }
        // The fan is what other tools make of a bent quad, so it is what the artist saw.
        _ => triangles.extend(face.windows(2).skip(1).map(|side| [face[0], side[0], side[1]])),
    }
}

/// The corners in the face's own plane, counter-clockwise; nothing if the face has no area.
fn flatten(vertices: &[Vec3], face: &[u32]) -> Option<Vec<DVec2>> {
    let origin = vertices[*face.first()? as usize].as_dvec3();
    let offset = |index: u32| vertices[index as usize].as_dvec3() - origin;
    let normal: DVec3 = face.windows(2).map(|side| offset(side[0]).cross(offset(side[1]))).sum();
    let axis = normal.try_normalize()?.abs().max_position();
    // Dropping an axis, unlike rotating, keeps collinear corners exactly collinear.
    let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
    let (u, v) = if normal[axis] > 0.0 { (u, v) } else { (v, u) };
    Some(
        face.iter()
            .map(|&index| offset(index))
            .map(|point| DVec2::new(point[u], point[v]))
            .collect(),
    )
}

/// Whether every corner turns left by more than the rounding of a file's numbers could explain.
fn is_plainly_convex(points: &[DVec2]) -> bool {
    const LEAST_SINE: f64 = 0.05;
    let side = |from: usize| points[(from + 1) % points.len()] - points[from % points.len()];
    (0..points.len()).all(|corner| {
        let (before, after) = (side(corner), side(corner + 1));
        before.perp_dot(after) > LEAST_SINE * before.length() * after.length()
    })
}

/// The corners that are not yet clipped, in order.
struct Ring(Vec<Corner>);

struct Corner {
    vertex: u32,
    point: DVec2,
    /// How good an ear this is; see [`Ring::merit`].
    merit: f64,
}

impl Ring {
    fn new(face: &[u32], points: &[DVec2]) -> Self {
        let corners =
            face.iter().zip(points).map(|(&vertex, &point)| Corner { vertex, point, merit: 0.0 });
        let mut ring = Self(corners.collect());
        (0..face.len()).for_each(|corner| ring.0[corner].merit = ring.merit(corner));
        ring
    }

    /// Clips the best ear each time. An outline that crosses itself runs out of true ears, and
    /// then gives up its least bad corners.
    fn clip_ears(mut self, triangles: &mut Vec<[u32; 3]>) {
        while self.0.len() >= 3 {
            let better = |best: usize, other: usize| {
                if self.0[other].merit > self.0[best].merit { other } else { best }
            };
            let best = (1..self.0.len()).fold(0, better);
            let [a, b, c] = self.ear(best);
            if (b.point - a.point).perp_dot(c.point - a.point) != 0.0 {
                triangles.push([a.vertex, b.vertex, c.vertex]);
            }
            self.0.remove(best);
            let count = self.0.len();
            for neighbor in [(best + count - 1) % count, best % count] {
                self.0[neighbor].merit = self.merit(neighbor);
            }
        }
    }

    fn ear(&self, corner: usize) -> [&Corner; 3] {
        let count = self.0.len();
        [corner + count - 1, corner, corner + 1].map(|index| &self.0[index % count])
    }

    /// For a true ear, the thinnest gap that clipping it makes: its own height, or the distance from
    /// the cut to another corner. Preferring wide gaps avoids slivers where a side is straight only
    /// up to rounding, and needs no tolerance. Any other corner gets 0 or less.
    fn merit(&self, corner: usize) -> f64 {
        const BLOCKED: f64 = -1.0;
        const REFLEX: f64 = -2.0;
        let [a, b, c] = self.ear(corner).map(|corner| corner.point);
        // A repeated corner, or the slit that led to a hole, goes first and leaves no triangle.
        if a == b || b == c || a == c {
            return f64::INFINITY;
        }
        let double_area = (b - a).perp_dot(c - a);
        if double_area <= 0.0 {
            return if double_area < 0.0 { REFLEX } else { 0.0 };
        }
        let cut = a - c;
        let longest_squared =
            cut.length_squared().max(a.distance_squared(b)).max(b.distance_squared(c));
        let mut gap_squared = double_area * double_area / longest_squared;
        for point in
            self.0.iter().map(|other| other.point).filter(|point| ![a, b, c].contains(point))
        {
            let is_left = |from: DVec2, to: DVec2| (to - from).perp_dot(point - from) >= 0.0;
            if is_left(c, a) && is_left(a, b) && is_left(b, c) {
                return BLOCKED;
            }
            let along = ((point - c).dot(cut) / cut.length_squared()).clamp(0.0, 1.0);
            gap_squared = gap_squared.min(point.distance_squared(c + cut * along));
        }
        gap_squared.sqrt()
    }
}
