//! Arrows, from the bow to where they come down.

use std::f32::consts::TAU;

use serde::Serialize;
use wits::planar::{direction, from_world, to_world};
use wits::trace::{Flight, Record};
use wits::{AgentId, Error, Geometry, Vec3};

use super::Siege;
use super::combat::Blow;
use super::structure::structure_id;

/// The height that archers aim at.
pub(super) const CHEST: f32 = 1.2;
/// The height of a troop's eyes, and of its bow.
pub(super) const EYE: f32 = 1.6;
/// An arrow that ends this near to a structure has hit it.
const STRUCTURE_MARGIN: f32 = 0.2;

/// An arrow in flight. It hits whoever is there when it comes down.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Arrow {
    /// Where it was loosed.
    pub(super) from: Vec3,
    /// Where it will come down, or meet a wall.
    pub(super) to: Vec3,
    /// The tick in which it was loosed.
    pub(super) loosed_at: u64,
    /// The tick in which its flight ends.
    pub(super) lands_at: u64,
    blow: Blow,
}

impl Arrow {
    pub(super) fn flight(&self) -> Flight {
        /// As a share of its length.
        const RISE: f32 = 0.05;
        let ticks = (self.lands_at - self.loosed_at) as u32;
        let mut flight = Flight::new("arrow".into(), self.from, self.to, ticks);
        flight.rise = RISE * self.from.distance(self.to);
        flight
    }

    /// Where it is after so many ticks of the game, which need not be whole.
    pub(super) fn position(&self, tick: f64) -> Vec3 {
        self.flight().position((tick - self.loosed_at as f64) as f32)
    }
}

impl Siege {
    /// Does nothing unless the troop has a bow that is ready, and the point is in range.
    pub(super) fn shoot(&mut self, archer: AgentId, aim: Vec3) -> Result<(), Error> {
        let Some(troop) = self.battle.troops.get(&archer) else { return Ok(()) };
        let (settings, body) = (&self.battle.settings, self.world.agent(archer)?);
        let from = body.position() + Vec3::Y * body.senses().map_or(EYE, |eyes| eyes.eye_height);
        let distance = from_world(aim - from).length();
        let (scatter, speed) = (settings.arrows.scatter, settings.arrows.speed);
        let reach = distance.max((aim.y - from.y).abs());
        if !(troop.kind.shoots() && reach <= settings.arms(troop.kind).range) {
            return Ok(());
        }
        let Some(blow) = self.spend_blow(archer) else { return Ok(()) };

        let stray = direction(self.random.range(0.0, TAU)) * self.random.unit();
        let mut to = aim + to_world(stray * scatter * distance);
        if let Some(meters) = self.world.geometry().cast_ray(from, to) {
            to = from + (to - from).normalize_or_zero() * meters;
        }
        let loosed_at = self.battle.tick;
        let lands_at =
            loosed_at + self.world.tick_rate().ticks_in(from.distance(to) / speed).max(1);
        let arrow = Arrow { from, to, loosed_at, lands_at, blow };
        self.journal.trace.iter_mut().for_each(|trace| trace.push(Record::Flight(arrow.flight())));
        self.arrows.push(arrow);
        Ok(())
    }

    pub(super) fn land_arrows(&mut self) -> Result<(), Error> {
        let (tick, reach) = (self.battle.tick, self.battle.settings.arrows.radius);
        if self.arrows.iter().all(|arrow| arrow.lands_at > tick) {
            return Ok(());
        }
        let bodies = self.world.agents().map(|body| (body.id(), from_world(body.position())));
        self.grid.fill(bodies, reach);
        let mut arrows = std::mem::take(&mut self.arrows);
        for arrow in arrows.extract_if(.., |arrow| arrow.lands_at <= tick) {
            if let Some(victim) = self.victim_of(&arrow, reach) {
                self.hurt(victim, &arrow.blow)?;
            }
        }
        self.arrows = arrows;
        Ok(())
    }

    fn victim_of(&self, arrow: &Arrow, reach: f32) -> Option<AgentId> {
        let (point, structures) = (from_world(arrow.to), &self.battle.structures);
        let struck =
            structures.iter().position(|it| it.stands() && it.distance(point) <= STRUCTURE_MARGIN);
        let is_enemy = |id| self.battle.troops.get(&id).is_some_and(|it| arrow.blow.can_hurt(it));
        struck.map(structure_id).or_else(|| self.grid.nearest(point, reach, is_enemy))
    }
}
