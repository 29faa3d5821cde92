//! Where a search may cross from one cost to another.

use glam::DVec2;

use crate::plane::lattice::{cross, snap};

/// The most points on one edge.
const MOST_POINTS: f64 = 64.0;

/// Points `step` apart within `radius` of `center`, and beyond that farther apart in proportion.
/// The error is then a like share of any path's cost, however long the edges are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spacing {
    pub(crate) center: DVec2,
    pub(crate) radius: f64,
    pub(crate) step: f64,
}

impl Spacing {
    pub(crate) fn for_trip(from: DVec2, to: DVec2) -> Self {
        let radius = from.distance(to).max(0.1);
        Self { center: from.midpoint(to), radius, step: (radius / 24.0).min(3.0) }
    }

    /// The points between the ends of an edge, in order.
    pub(crate) fn points(self, [a, b]: [DVec2; 2]) -> impl ExactSizeIterator<Item = DVec2> {
        let (along, length) = (b - a).normalize_and_length();
        let foot = (self.center - a).dot(along);
        let scale = DVec2::new(self.radius, cross(along, self.center - a)).length();
        let [first, last] = [0.0, length].map(|end| libm::asinh((end - foot) / scale));
        let count = ((last - first) * self.radius / self.step).min(MOST_POINTS) as u32;
        (1..count + 1).map(move |point| {
            let share = f64::from(point) / f64::from(count + 1);
            snap(a + along * (foot + scale * libm::sinh(first + (last - first) * share)))
        })
    }
}
