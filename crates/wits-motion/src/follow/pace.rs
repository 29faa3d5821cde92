//! How fast a body may go, and how it turns.

use wits_core::Vec2;

use super::route::Waypoint;
use crate::Limits;

/// The share of its acceleration that a body plans to brake or turn with. What is left corrects
/// its course in the meantime.
const PLANNED_SHARE: f32 = 0.8;

/// A body's limits at one length of tick.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) top_speed: f32,
    /// The most that velocity changes in one tick.
    pub(super) most_change: f32,
    braking: f32,
    seconds: f32,
}

impl Pace {
    pub(super) fn new(limits: Limits, seconds: f32) -> Self {
        Self {
            top_speed: limits.speed,
            most_change: limits.acceleration * seconds,
            braking: limits.acceleration * PLANNED_SHARE,
            seconds,
        }
    }

    /// The distance beyond which nothing bears on this tick's speed.
    pub(super) fn horizon(self, speed: f32) -> f32 {
        speed * speed / (2.0 * self.braking) + 2.0 * speed * self.seconds
    }

    /// The top speed at which the body can still slow to `end_speed` by the tick in which it passes
    /// a point this far ahead.
    pub(super) fn slowing_to(self, end_speed: f32, distance: f32) -> f32 {
        // Speed falls in steps, so the distance is a sum and not quite the area under a line.
        let half_step = 0.5 * self.braking * self.seconds;
        let rest = end_speed - half_step;
        let speed = (rest * rest + 2.0 * self.braking * distance.max(0.0)).sqrt() - half_step;
        speed.min(distance / self.seconds).max(end_speed)
    }

    /// The top speed at which a turn stays within its swing.
    pub(super) fn turning(self, waypoint: &Waypoint) -> f32 {
        (2.0 * self.braking * waypoint.radius).sqrt().min(waypoint.overrun / self.seconds)
    }

    /// How much of the way after a turn is of no use for braking, because the turn takes the grip.
    pub(super) fn lost_to_turn(self, waypoint: &Waypoint) -> f32 {
        waypoint.overrun.min(self.horizon(self.top_speed) * waypoint.share)
    }

    /// Whether the body can stop within about this distance.
    pub(super) fn stops_within(self, speed: f32, distance: f32) -> bool {
        speed <= self.most_change || speed * speed <= 2.0 * self.braking * distance
    }

    /// The velocity to ask for, to go along `direction` at up to `speed`.
    ///
    /// Asking for all of it at once would spend the acceleration on changing speed, and let the body
    /// drift wide. So while it still moves sideways, a good part goes into ending that.
    pub(super) fn toward(self, velocity: Vec2, direction: Vec2, speed: f32) -> Vec2 {
        // Three, four, five: the planned share goes to the turn, or else to the braking.
        const SPEEDING_UP: f32 = 3.0 / 4.0;
        const BRAKING: f32 = 4.0 / 3.0;
        let (forward, sideways) = (velocity.dot(direction), velocity.perp_dot(direction).abs());
        let spare = (self.most_change * self.most_change - sideways * sideways).max(0.0).sqrt();
        let fastest = forward.max(0.0) + spare.max(SPEEDING_UP * sideways);
        let slowest = forward - spare.max(BRAKING * sideways);
        direction * speed.min(fastest).max(slowest)
    }
}
