//! What comes of the strikes in a tick. All are judged before any lands, so two can hit each other.

use wits::ability::{Defense, Phase, Strike};
use wits::planar::from_world;
use wits::{Error, Vec3};

use super::Duel;
use super::annals::Deed;
use super::fighter::Fighter;
use super::movement::RADIUS;

/// The most that the feet of two fighters can differ in height, for one to hit the other.
const HEIGHT: f32 = 1.3;
/// How high one must be in the air for a low strike to pass under it.
const HURDLE: f32 = 0.3;

#[derive(Clone, Copy)]
struct Blow {
    /// Their places among the fighters.
    striker: usize,
    victim: usize,
    strike: Strike,
    defense: Defense,
    /// Whether the victim was recovering from a strike or a guard that had met nothing.
    is_punishment: bool,
}

impl Duel {
    pub(super) fn land_blows(&mut self) -> Result<(), Error> {
        let count = self.fight.fighters.len();
        let pairs = (0..count).flat_map(|striker| (0..count).map(move |victim| (striker, victim)));
        let blows: Vec<Blow> =
            pairs.filter_map(|(striker, victim)| self.blow(striker, victim)).collect();
        blows.into_iter().try_for_each(|blow| self.land(blow))?;
        while let Some(place) = self.fight.fighters.iter().position(|it| it.health <= 0.0) {
            let id = self.fight.fighters[place].id;
            self.show_fall(place);
            self.fight.fighters.remove(place);
            self.fight.fighters.iter_mut().for_each(|it| it.watcher.forget(id));
            self.world.despawn(id)?;
            self.world.forget(id);
        }
        Ok(())
    }

    fn blow(&self, striker: usize, victim: usize) -> Option<Blow> {
        let [one, other] = [striker, victim].map(|place| &self.fight.fighters[place]);
        let strike = *one
            .performer
            .strike()
            .filter(|_| one.side != other.side && !one.met.contains(&other.id))?;
        let (here, there) = (one.frame.position, other.frame.position);
        let is_reached = strike.covers(one.frame.rotation(), there - here, RADIUS)
            && (there.y - here.y).abs() <= HEIGHT;
        (is_reached && self.arena.is_clear(here, there)).then(|| {
            let ahead = from_world(other.frame.rotation() * Vec3::NEG_Z);
            let least = libm::cosf(self.kit.settings.guard_arc.to_radians() / 2.0);
            let is_facing = ahead.dot(from_world(here - there).normalize_or_zero()) >= least;
            let defense = match strike.is_low && other.frame.clearance(&self.arena) > HURDLE {
                true => Defense::Invulnerable,
                false => other.performer.defense(&strike, is_facing),
            };
            Blow { striker, victim, strike, defense, is_punishment: has_missed(other) }
        })
    }

    fn land(
        &mut self,
        Blow { striker, victim, strike, defense, is_punishment }: Blow,
    ) -> Result<(), Error> {
        let (settings, tick) = (&self.kit.settings, self.fight.tick);
        let Ok([one, other]) = self.fight.fighters.get_disjoint_mut([striker, victim]) else {
            return Ok(());
        };
        let (by, whom) = (one.id, other.id);
        if defense == Defense::Invulnerable {
            if !one.passed.contains(&whom) {
                one.passed.push(whom);
                self.note(whom, Deed::Evasion, Some(by));
            }
            return Ok(());
        }
        one.met.push(whom);
        one.performer.note_contact();
        let (damage, push, stagger, deed) = match defense {
            Defense::Parry => {
                other.performer.note_contact();
                one.stagger(settings.parry_stagger, tick);
                (0.0, 0.0, 0.0, (whom, Deed::Parry))
            }
            Defense::Block(share) if other.performer.drain(strike.drain) => {
                other.performer.note_contact();
                (strike.damage * (1.0 - share), strike.push / 2.0, 0.0, (whom, Deed::Block))
            }
            Defense::Block(_) => {
                (strike.damage / 2.0, strike.push, settings.guard_break, (by, Deed::GuardBreak))
            }
            Defense::Armor => (strike.damage, 0.0, 0.0, (by, Deed::Hit)),
            _ => (strike.damage, strike.push, strike.stagger, (by, Deed::Hit)),
        };
        let damage = damage.min(other.health);
        other.health -= damage;
        other.stagger(stagger, tick);
        other.frame.push +=
            from_world(other.frame.position - one.frame.position).normalize_or_zero() * push;
        let (is_fatal, place) = (damage > 0.0 && other.health <= 0.0, other.frame.position);

        self.note(deed.0, deed.1, Some(if deed.0 == by { whom } else { by }));
        if is_punishment && deed.1 == Deed::Hit {
            self.note(by, Deed::Punishment, Some(whom));
        }
        if damage > 0.0 {
            self.annals.note_wound(by, tick, place, damage);
            self.show_wound(whom, damage, deed.1 == Deed::Block);
            self.world.report_damage(whom, Some(by), damage)?;
        }
        if is_fatal {
            self.note(whom, Deed::Death, Some(by));
        }
        Ok(())
    }
}

fn has_missed(fighter: &Fighter) -> bool {
    let is_a_try = fighter.performer.tell().is_some_and(|it| it.strike.is_some() || it.is_guard);
    is_a_try
        && fighter
            .performer
            .doing()
            .is_some_and(|it| it.phase == Phase::Recovery && !it.has_contact)
}

impl Fighter {
    fn stagger(&mut self, seconds: f32, tick: u64) {
        self.performer.stagger(seconds);
        self.staggered_at = if seconds > 0.0 { tick } else { self.staggered_at };
    }
}
