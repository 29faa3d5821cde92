//! Companies that go the same way take it one after the other, and do not merge.

use wits_core::planar::from_world;
use wits_core::{AgentId, Vec2};

use super::{Company, Hold, Pace, Phase};

/// The meters that a leader keeps behind the last rank of another company.
const GAP: f32 = 2.0;
/// How far ahead it looks, in meters, and in seconds for one that comes in from the side.
const LOOK: f32 = 8.0;
const MERGING: f32 = 1.5;
/// The least cosine between two ways that count as one.
const SAME_WAY: f32 = 0.3;

impl Company {
    /// If another company marches ahead in this one's way, the speed that keeps behind it. Give the
    /// least to [`Leader::behind`](super::Leader::behind). Of two, at most one keeps behind the other.
    pub fn speed_behind(&self, other: &Self) -> Option<f32> {
        let (way, lead) = (self.heading, from_world(other.leader_at - self.leader_at));
        let precedence = lead.dot(way + other.heading);
        let is_ahead = precedence > 0.0 || precedence == 0.0 && other.leader < self.leader;
        if !is_ahead || way.dot(other.heading) < SAME_WAY || self.phase != Phase::March {
            return None;
        }
        let (depth, width) = (self.extent()[1], self.half_width() + self.formation.0.spacing);
        if lead.length() > LOOK + depth + width + other.extent()[1] + other.half_width() {
            return None;
        }
        let ranks = other.troops.iter().filter(|troop| !troop.is_away && !troop.is_lost);
        let speeds = ranks.filter_map(|troop| troop.slot).filter_map(|slot| {
            let local = |vector: Vec2| Vec2::new(way.dot(vector), way.perp_dot(vector));
            let place = local(from_world(slot.position - self.leader_at));
            let velocity = local(from_world(slot.velocity));
            let aside = place.y.abs().min((place.y + velocity.y * MERGING).abs());
            let is_level = (slot.position.y - self.leader_at.y).abs() < LOOK / 2.0;
            (is_level && aside < width && (-depth..LOOK).contains(&place.x))
                .then_some((velocity.x + place.x - GAP).max(0.0))
        });
        speeds.reduce(f32::min)
    }

    /// A leader that has stood for long goes on regardless, so that no ring of companies locks.
    pub(super) fn keep_behind(&mut self, ahead: Option<(AgentId, f32)>) {
        /// Slower than this, in meters a second, it stands instead.
        const HALT: f32 = 0.4;
        let Some((leader, speed)) = ahead.filter(|&(_, speed)| speed < self.pace.speed) else {
            self.stood_behind = 0.0;
            return;
        };
        if self.stood_behind < 4.0 * self.formation.0.patience {
            let seconds = self.tick_rate.seconds_per_tick();
            self.stood_behind = if speed < HALT { self.stood_behind + seconds } else { 0.0 };
            let speed = if speed < HALT { 0.0 } else { speed };
            self.pace = Pace { speed, hold: Some(Hold::Behind { leader }) };
        }
    }
}
