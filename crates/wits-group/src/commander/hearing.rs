//! Turns reports into lessons.
//!
//! A death is held against three things: the place, the killer, and the target that the squad was
//! sent against. When the killer falls, the place and that target are forgiven.

use wits_core::{AgentId, Error, Vec3};

use super::heat::{DEATHS, GAINS};
use super::target::Victim;
use super::{Commander, Report};

/// A target counts as firing for this long after each hit, in seconds.
const BURST: f32 = 3.0;

impl Commander {
    pub(super) fn hear(&mut self, report: Report) -> Result<(), Error> {
        let fault = |what: String| Err(Error::invalid(format!("a report to the commander {what}")));
        match report {
            Report::Damage { at, .. } | Report::Death { at, .. } if !at.is_finite() => {
                return fault(format!("is from {at}, which is no place"));
            }
            Report::Damage { amount, .. } if !(0.0..=f32::MAX).contains(&amount) => {
                return fault(format!("has the damage {amount}, but it must be 0 or more"));
            }
            Report::Damage { to, by, at, .. } if self.roster.contains_key(&to) => {
                self.note_hit(by, at)
            }
            Report::Damage { to, by, amount, .. } => self.note_damage(to, by, amount)?,
            Report::Death { who, by, at } if self.roster.contains_key(&who) => {
                self.note_loss(who, by, at)?;
            }
            Report::Death { who, by, at } if !self.targets.contains_key(&who) => {
                if by.is_some_and(|by| self.roster.contains_key(&by)) {
                    self.mark(GAINS, at, 1.0)?;
                }
            }
            Report::Death { who: target, by, .. } | Report::Destruction { target, by } => {
                self.note_fall(target, by)?;
            }
        }
        Ok(())
    }

    /// A hit on one of its troops shows how far the attacker reaches.
    fn note_hit(&mut self, by: Option<AgentId>, at: Vec3) {
        let Some(known) = by.and_then(|by| self.targets.get_mut(&by)) else { return };
        let lesson = &mut known.lesson;
        let ticks = lesson.last_hit.replace(self.tick).map(|last| self.tick.saturating_sub(last));
        let seconds = ticks.map_or(BURST, |ticks| ticks as f32 * self.rate.seconds_per_tick());
        lesson.firing += seconds.min(BURST);
        lesson.reach = lesson.reach.max(known.target.footprint.offset_of(at).length().min(1e6));
        self.is_heat_stale = true;
    }

    fn note_loss(&mut self, who: AgentId, by: Option<AgentId>, at: Vec3) -> Result<(), Error> {
        let Some(squad) = self.roster.remove(&who) else { return Ok(()) };
        let against = self.target_of(squad);
        if let Some(assault) = self.assault_of(squad) {
            assault.lost += 1;
        }
        self.lose_member(squad);
        self.note_hit(by, at);

        let victim = Victim { at, against, weight: 1.0 };
        let mut weight = 1.0;
        if let Some(killer) = by.and_then(|by| self.targets.get_mut(&by)) {
            killer.lesson.kills += 1.0;
            match killer.has_fallen {
                // Its last arrow was still in the air.
                true => weight -= self.doctrine.0.numbers.forgiveness,
                false => killer.lesson.victims.push(victim),
            }
        }
        self.blame(victim, weight)
    }

    fn blame(&mut self, victim: Victim, weight: f32) -> Result<(), Error> {
        if let Some(known) = victim.against.and_then(|id| self.targets.get_mut(&id)) {
            known.lesson.lost = (known.lesson.lost + weight).max(0.0);
        }
        self.mark(DEATHS, victim.at, weight)
    }

    fn note_damage(&mut self, to: AgentId, by: Option<AgentId>, amount: f32) -> Result<(), Error> {
        let Some(known) = self.targets.get_mut(&to).filter(|known| !known.has_fallen) else {
            return Ok(());
        };
        let share = (amount / known.target.health).min(1.0 - known.damage);
        known.damage += share;
        let Some(&squad) = by.and_then(|by| self.roster.get(&by)) else { return Ok(()) };
        let gain = share * self.doctrine.0.numbers.worth;
        known.lesson.gained += gain;
        let (at, health) = (known.target.footprint.center(), known.target.health);
        if let Some(assault) = self.assault_of(squad) {
            assault.damage += share * health;
        }
        self.mark(GAINS, at, gain)
    }

    fn note_fall(&mut self, id: AgentId, by: Option<AgentId>) -> Result<(), Error> {
        // Whatever health it had left went with it.
        self.note_damage(id, by, f32::MAX)?;
        let Some(known) = self.targets.get_mut(&id).filter(|known| !known.has_fallen) else {
            return Ok(());
        };
        (known.has_fallen, self.is_heat_stale) = (true, true);
        for victim in std::mem::take(&mut known.lesson.victims) {
            self.blame(victim, -victim.weight * self.doctrine.0.numbers.forgiveness)?;
        }
        let sent = self.squads.keys().copied().find(|&squad| self.target_of(squad) == Some(id));
        let squad = by.and_then(|by| self.squad_of(by)).or(sent);
        if let Some(assault) = squad.and_then(|squad| self.assault_of(squad)) {
            assault.destroyed.push(id);
        }
        Ok(())
    }
}
