//! Turns each fighter's controls into abilities and movement. It cannot tell who gave them.

use wits::ability::{Lead, Phase};
use wits::planar::from_world;
use wits::{Controls, Error, Vec2, Vec3};

use super::Duel;
use super::annals::Deed;
use super::fighter::{Dash, Fighter};
use super::movement::{Frame, RADIUS, STEP};

/// A dodge that ends more than so many meters short has been cut short.
const SHORTFALL: f32 = 0.05;
const ELBOW_ROOM: f32 = 1.45;

impl Duel {
    /// All turn toward where the others stood, and none has the advantage of going first.
    pub(super) fn obey_controls(&mut self) -> Result<(), Error> {
        let before: Vec<Frame> = self.fight.fighters.iter().map(|it| it.frame).collect();
        let seconds = self.world.tick_rate().seconds_per_tick();
        for place in 0..before.len() {
            let controls = self.world.agent(self.fight.fighters[place].id)?.input();
            let facing = self.facing(place, &controls, &before);
            let fighter = &mut self.fight.fighters[place];
            let mut motion = fighter.performer.step(&controls, fighter.frame.rotation());
            if motion.has_begun {
                self.note_beginning(place, &before);
            }
            motion.travel = motion.travel.clamp_length_max(self.room_to_lunge(place, &before));
            let fighter = &mut self.fight.fighters[place];
            let walk = from_world(controls.movement).clamp_length_max(1.0)
                * self.kit.settings.of(fighter.kind).speed;
            fighter.frame.step(&self.arena, &motion, walk, facing, seconds);
        }
        self.part_bodies();
        for (place, before) in before.iter().enumerate() {
            let frame = &mut self.fight.fighters[place].frame;
            frame.velocity = (frame.position - before.position) / seconds;
            self.review_dash(place);
        }
        Ok(())
    }

    /// Toward the one that it has locked on to, unless a wall is between them.
    fn facing(&self, place: usize, controls: &Controls, frames: &[Frame]) -> Vec2 {
        let here = frames[place].position;
        let target = self.fight.fighters.iter().position(|it| Some(it.id) == controls.target);
        let there =
            target.map(|it| frames[it].position).filter(|&it| self.arena.is_clear(here, it));
        from_world(there.map(|it| it - here).or(controls.facing).unwrap_or(controls.movement))
    }

    /// A strike carries its fighter no nearer to a foe than leaves room to swing.
    fn room_to_lunge(&self, place: usize, frames: &[Frame]) -> f32 {
        let (fighter, frame) = (&self.fight.fighters[place], &frames[place]);
        let Some(strike) = fighter.performer.strike() else { return f32::INFINITY };
        let foes = self.fight.fighters.iter().zip(frames).filter(|(it, _)| it.side != fighter.side);
        let ahead = foes
            .map(|(_, it)| it.position - frame.position)
            .filter(|&it| strike.covers(frame.rotation(), it, RADIUS));
        ahead.map(|it| (it.length() - ELBOW_ROOM).max(0.0)).fold(f32::INFINITY, f32::min)
    }

    fn part_bodies(&mut self) {
        let frames: Vec<Frame> = self.fight.fighters.iter().map(|it| it.frame).collect();
        for (place, fighter) in self.fight.fighters.iter_mut().enumerate() {
            let earlier = frames[..place].iter().map(|other| -other.overlap(&frames[place]));
            let way: Vec2 =
                earlier.chain(frames[place + 1..].iter().map(|it| frames[place].overlap(it))).sum();
            if way != Vec2::ZERO {
                fighter.frame.slide(&self.arena, way);
            }
        }
    }

    fn note_beginning(&mut self, place: usize, frames: &[Frame]) {
        let fighter = &mut self.fight.fighters[place];
        let Some(doing) = fighter.performer.doing() else { return };
        let is_strike =
            |name| fighter.performer.moveset().get(name).is_some_and(|it| it.strike.is_some());
        let deeds = [
            doing.ability.strike.map(|_| Deed::Attack),
            matches!(doing.lead, Lead::Combo(last) if is_strike(last)).then_some(Deed::Combo),
            matches!(doing.lead, Lead::Cancel(last, Phase::WindUp) if is_strike(last))
                .then_some(Deed::Feint),
            doing.direction.map(Deed::Dodge),
        ];
        let way =
            doing.direction.map(|it| it.direction(fighter.frame.rotation()) * doing.ability.travel);
        let (id, name) = (fighter.id, doing.ability.name);
        fighter.began_at = self.fight.tick;
        fighter.met.clear();
        fighter.passed.clear();
        if let Some(way) = way {
            fighter.frame.plant();
            let (from, is_obstructed) =
                (frames[place].position, self.is_obstructed(place, way, frames));
            self.fight.fighters[place].dash = Some(Dash { from, way, is_obstructed });
        }
        self.announce("began", id, None, name.as_str());
        deeds.into_iter().flatten().for_each(|deed| self.note(id, deed, None));
    }

    /// Whether a solid or a body is on a straight way from where one stands.
    fn is_obstructed(&self, place: usize, way: Vec3, frames: &[Frame]) -> bool {
        const STRIDES: u8 = 40;
        let (mut ghost, start) = (frames[place], frames[place].position);
        for _ in 0..STRIDES {
            ghost.slide(&self.arena, from_world(way) / f32::from(STRIDES));
            ghost.position.y = self.arena.ground(ghost.position, ghost.position.y + STEP);
        }
        let is_on_the_way = |other: &Frame| {
            let (offset, way) = (from_world(other.position - start), from_world(way));
            let along = offset.dot(way) / way.length_squared();
            along > 0.0 && offset.distance(way * along.min(1.0)) < 2.0 * RADIUS
        };
        is_short(ghost.position - start, way) || frames.iter().any(is_on_the_way)
    }

    fn review_dash(&mut self, place: usize) {
        let Fighter { id, performer, frame, dash, .. } = &mut self.fight.fighters[place];
        let is_over = performer
            .doing()
            .is_none_or(|it| it.direction.is_none() || it.phase == Phase::Recovery);
        let Some(Dash { from, way, is_obstructed }) = dash.take_if(|_| is_over) else { return };
        let (id, to) = (*id, frame.position);
        self.annals.note_dodge(id, from, to);
        if is_obstructed && is_short(to - from, way) {
            self.note(id, Deed::BlockedDodge, None);
        }
    }
}

fn is_short(gone: Vec3, meant: Vec3) -> bool {
    gone.dot(meant.normalize_or_zero()) < meant.length() - SHORTFALL
}
