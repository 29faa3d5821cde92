//! The ways in which a cheapest path can go on from the line between two costs.

use glam::DVec2;

use super::corner::Corner;
use super::nodes::Leg;
use super::sight::Cone;
use crate::plane::lattice::cross;

/// A line that turns by less than this many radians is straight but for rounding.
const STRAIGHT: f64 = 1e-4;

/// A point with one cost on each side of a line through it.
pub(crate) struct Divide {
    /// The two directions in which the line leaves the point.
    pub(crate) directions: [DVec2; 2],
    /// The cost per meter to the left of each.
    pub(crate) rates: [f32; 2],
}

impl Divide {
    /// The directions worth taking into the ground that costs `rate`, for a path that came along
    /// `heading`. Following the line itself is always worth it.
    pub(crate) fn onward(&self, rate: f32, heading: DVec2, arrival: &Leg) -> Option<Cone> {
        // A path that has followed the line for a while may leave it to either side.
        if rate != arrival.rate || arrival.via.is_some() {
            return Some(Cone::ALL);
        }
        // Turning back into the same ground pays only around a corner of the other.
        let side = usize::from(rate != self.rates[0]);
        let (out, into) = (self.directions[side], -self.directions[1 - side]);
        let is_corner = cross(into, out) < 0.0
            && (into.dot(out) < 0.0 || -cross(into, out) > STRAIGHT * into.dot(out));
        // Nodes on the line are on it only to within rounding, which must not turn a path that
        // follows it into one that runs into the corner.
        let follows = |wall: &DVec2| cross(*wall, heading).abs() < STRAIGHT * wall.dot(heading);
        let heading = [into, -out].into_iter().find(follows).unwrap_or(heading);
        Corner { into, out }.taut(heading, arrival.seen_at_end).filter(|_| is_corner)
    }
}
