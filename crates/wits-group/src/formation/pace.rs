//! How fast the leader may go, and whom it waits for.

use serde::{Deserialize, Serialize};
use wits_core::planar::from_world;
use wits_core::{AgentId, Error};

use super::company::{Company, Upset};
use super::{Member, Phase};

/// The share of `straggle` within which a member counts as being with its slot.
const SLACK: f32 = 0.25;
/// A member slower than this share of the leader does not set the pace, but is left behind.
const LAME: f32 = 0.2;
/// The share of its top speed at which a member is on its way, and of the patience that it then uses.
const UNDER_WAY: f32 = 0.25;
/// The share of the slowest member's top speed that a slot may move at.
const FASTEST_SLOT: f32 = 0.95;

/// How fast a leader may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pace {
    /// In meters a second. It is 0 while the leader should stand and wait.
    pub speed: f32,
    /// Why that is less than the pace of the march.
    pub hold: Option<Hold>,
}

/// Why a leader goes slowly, or stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hold {
    /// A member is far from its slot.
    #[non_exhaustive]
    Straggler {
        /// The one that is farthest.
        member: AgentId,
        /// How far, in meters.
        distance: f32,
    },
    /// Some have farther to go than the leader: on the outside of a turn, or to form again after a gap.
    Maneuver,
    /// Another company is ahead on the same way.
    #[non_exhaustive]
    Behind {
        /// Its leader.
        leader: AgentId,
    },
}

/// What the members that are keeping their slots can do.
pub(super) struct Muster {
    /// The top speed of the slowest, if there is any.
    pub(super) speed: Option<f32>,
    straggler: Option<(AgentId, f32)>,
}

impl Company {
    /// Reads the members, and gives up those that the leader has waited for long enough.
    pub(super) fn muster(
        &mut self,
        mut read: impl FnMut(AgentId) -> Member,
        leader_speed: f32,
    ) -> Result<Muster, Error> {
        let (rules, seconds) = (&*self.formation.0, self.tick_rate.seconds_per_tick());
        let (mut slowest, mut straggler, mut has_changed) = (f32::MAX, None, false);
        let slack = SLACK * rules.straggle;
        let mut farthest = slack;
        for troop in &mut self.troops {
            let member = read(troop.id);
            if !member.is_finite() {
                let id = troop.id.to_bits();
                return Err(Error::invalid(format!("member {id} is not finite: {member:?}")));
            }
            let before = std::mem::replace(&mut troop.position, member.position);
            let was_away = std::mem::replace(&mut troop.is_away, member.is_away);
            if member.is_away {
                troop.waited = 0.0;
                continue;
            }
            let lag = troop.slot.map_or(0.0, |slot| slot.lag(member.position));
            let was_lost = troop.is_lost;
            if lag <= slack {
                (troop.waited, troop.is_lost) = (0.0, false);
            } else if lag > 2.0 * slack && self.phase == Phase::March && !was_lost {
                let speed = from_world(member.position - before).length() / seconds;
                troop.waited +=
                    seconds * if speed > UNDER_WAY * member.speed { UNDER_WAY } else { 1.0 };
                troop.is_lost = member.is_cut_off || troop.waited >= rules.patience;
            }
            has_changed |= troop.is_lost != was_lost || was_away && lag > slack;
            if !troop.is_lost && member.speed >= LAME * leader_speed {
                slowest = slowest.min(member.speed);
            }
            if !troop.is_lost && lag > farthest {
                (farthest, straggler) = (lag, Some((troop.id, lag)));
            }
        }
        if has_changed {
            self.upset(Upset::Regrouped);
        }
        Ok(Muster { speed: (slowest < f32::MAX).then_some(slowest), straggler })
    }

    /// Learns from how fast the trail's head and the fastest slot have just moved.
    pub(super) fn note_speeds(&mut self, head: f32, fastest: f32, muster: &Muster) {
        /// The seconds in which the safe speed falls, and in which it recovers.
        const EASE: [f32; 2] = [0.25, 0.8];
        /// The share of the members' speed that no maneuver slows the leader below.
        const CRAWL: f32 = 0.15;
        let Some(top) = muster.speed else { return self.safe_speed = f32::MAX };
        let spare = FASTEST_SLOT * top / fastest.max(1e-3);
        let safe = (head.max(CRAWL * top) * spare).max(CRAWL * top).min(top);
        let ease = EASE[usize::from(safe > self.safe_speed)];
        let share = (self.tick_rate.seconds_per_tick() / ease).min(1.0);
        let before = self.safe_speed.min(top);
        self.safe_speed = before + (safe - before) * share;
    }

    pub(super) fn set_pace(&mut self, leader_speed: f32, muster: &Muster) {
        /// A leader that may go at less than this share of the march stands instead.
        const HALT: f32 = 0.1;
        let rules = &*self.formation.0;
        let march = muster.speed.map_or(leader_speed, |top| leader_speed.min(top * rules.pace));
        self.pace = Pace { speed: march, hold: None };
        if self.safe_speed < march {
            let hold = (self.safe_speed < 0.9 * march).then_some(Hold::Maneuver);
            self.pace = Pace { speed: self.safe_speed, hold };
        }
        if let Some((member, distance)) = muster.straggler.filter(|_| self.phase == Phase::March) {
            let share = (1.0 - distance / rules.straggle) / (1.0 - SLACK);
            let speed = if share < HALT { 0.0 } else { share * march };
            if speed < self.pace.speed {
                self.pace = Pace { speed, hold: Some(Hold::Straggler { member, distance }) };
            }
        }
    }
}
