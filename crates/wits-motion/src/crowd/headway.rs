//! Whether a walker is getting anywhere.

use serde::{Deserialize, Serialize};
use wits_core::Vec2;

/// A walker is held up below this share of the speed that it wants.
const SLOW: f32 = 0.5;
/// After walking freely for this many seconds, it gives up its place in the order.
const CLEAR_AFTER: f32 = 1.5;
/// The ground that it must gain to count as getting on.
const GAIN: f32 = 0.4;
/// The seconds without that after which it is stuck: alone, and in a queue.
const PATIENCE: [f32; 2] = [5.0, 60.0];
/// The seconds for which it may have the right of way in vain.
const TURN: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Headway {
    last_position: Option<Vec2>,
    /// The ticks since others first held it up. It is 0 once it is clear.
    pub(super) age: u32,
    clear_for: f32,
    in_vain_for: f32,
    /// The seconds for which it has been slow, less the time since.
    pub(super) slow_for: f32,
    /// The ground gained and wished for since it last got on, and the seconds since then.
    gained: f32,
    wished: f32,
    pub(super) stalled_for: f32,
    /// The seconds since it last waited for another walker.
    unqueued_for: f32,
    pub(super) is_stuck: bool,
}

impl Headway {
    /// Takes in the last tick's move. Positions tell that also of a body which the host moves.
    pub(super) fn record(&mut self, position: Vec2, heading: Vec2, seconds: f32) {
        let moved = position - self.last_position.replace(position).unwrap_or(position);
        let speed = heading.length();
        let (gained, wished) = (moved.dot(heading) / speed.max(1e-6), speed * seconds);
        self.slow_for = match gained < SLOW * wished {
            true => (self.slow_for + seconds).min(1.0),
            false => (self.slow_for - 2.0 * seconds).max(0.0),
        };
        // One who is pushed far back is getting on as soon as it walks again.
        self.gained = (self.gained + gained).max(-10.0 * GAIN);
        (self.wished, self.stalled_for) = (self.wished + wished, self.stalled_for + seconds);
        if self.gained > GAIN.min(SLOW * self.wished) {
            (self.gained, self.wished, self.stalled_for, self.is_stuck) = (0.0, 0.0, 0.0, false);
        }
        self.is_stuck |=
            self.stalled_for > PATIENCE[1] || self.stalled_for.min(self.unqueued_for) > PATIENCE[0];
    }

    /// Takes in how the others bear on this tick.
    pub(super) fn note(&mut self, is_hindered: bool, is_by_walker: bool, seconds: f32) {
        let is_held = is_hindered && self.slow_for > 0.0;
        self.clear_for = if is_held { 0.0 } else { self.clear_for + seconds };
        self.unqueued_for = if is_held && is_by_walker { 0.0 } else { self.unqueued_for + seconds };
        let keeps_place = is_held || self.age > 0 && self.clear_for < CLEAR_AFTER;
        self.age = if keeps_place { self.age.saturating_add(1) } else { 0 };
    }

    /// One who has had the right of way for a while, and got nowhere, goes to the back of the order.
    pub(super) fn insist(&mut self, has_right_of_way: bool, seconds: f32) {
        let is_in_vain = has_right_of_way && self.stalled_for > 0.0;
        self.in_vain_for = if is_in_vain { self.in_vain_for + seconds } else { 0.0 };
        if self.in_vain_for > TURN {
            (self.age, self.in_vain_for) = (0, 0.0);
        }
    }

    pub(super) fn is_queuing(&self) -> bool {
        self.age > 0 && self.slow_for > 0.5 && self.unqueued_for < 0.5
    }
}
