//! Feels a way around a row of agents who will not move, with one hand on it.

use serde::{Deserialize, Serialize};
use wits_core::Vec2;

use super::view::Neighbor;

/// The gap within which it keeps in touch with the row.
const TOUCH: f32 = 0.3;
/// The seconds of standing after which it tries the other way, and of open way after which it is past.
const TURN_BACK: f32 = 0.6;
const PAST: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Skirt {
    /// 1 to go right, or -1.
    side: f32,
    stood_for: f32,
    open_for: f32,
}

impl Skirt {
    /// Starts to the side that `drift` leans to.
    pub(super) fn new(heading: Vec2, drift: Vec2) -> Self {
        Self { side: heading.perp_dot(drift).signum(), stood_for: 0.0, open_for: 0.0 }
    }

    /// The velocity along the row, or `None` once it is past.
    pub(super) fn steer<'a>(
        &mut self,
        heading: Vec2,
        row: impl Iterator<Item = &'a Neighbor<'a>> + Clone,
        speed: f32,
        seconds: f32,
    ) -> Option<Vec2> {
        let row = row.filter(|neighbor| neighbor.gap < TOUCH);
        let mut way = heading;
        for neighbor in row.clone().chain(row) {
            if way.dot(neighbor.toward) > 1e-3 {
                way = neighbor.toward.perp() * (self.side * 0.7 * heading.length());
            }
        }
        self.open_for = if way == heading { self.open_for + seconds } else { 0.0 };
        let is_standing = speed < 0.1 * heading.length();
        self.stood_for = if is_standing { self.stood_for + seconds } else { 0.0 };
        if self.stood_for > TURN_BACK {
            (self.side, self.stood_for) = (-self.side, 0.0);
        }
        (self.open_for < PAST).then_some(way)
    }
}
