//! The rules of a fight: which commands count, and what damage does.

use serde::Serialize;
use wits::planar::{from_world, to_world};
use wits::trace::{Pressed, Record};
use wits::{AgentId, AgentView, Controls, Error, Geometry, Noise, Report, Standing, Vec2, Vec3};

use super::Siege;
use super::arrows::CHEST;
use super::battle::ATTACK;
use super::structure::{StructureKind, structure_id, structure_index};
use super::troop::{Troop, TroopKind};

/// How far inside a fallen wall defenders take the breach to be.
const BREACH_DEPTH: f32 = 3.0;

/// A sword stroke or an arrow. It outlives the one who dealt it.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Blow {
    /// A troop, or a tower.
    by: AgentId,
    kind: TroopKind,
    squad: Option<usize>,
}

impl Blow {
    pub(super) fn can_hurt(&self, victim: &Troop) -> bool {
        victim.kind != TroopKind::Crew && victim.kind.is_attacker() != self.kind.is_attacker()
    }
}

/// Whether a troop holds one of a target's slots, be it there yet or not.
pub(super) fn has_turn(troop: &AgentView<'_>, target: AgentId) -> bool {
    troop.post().is_some_and(|post| {
        post.target == target
            && matches!(post.standing, Standing::Attacking | Standing::Approaching)
    })
}

impl Siege {
    /// Does what the rules allow of a troop's controls, be they its brain's or a person's.
    pub(super) fn obey(&mut self, id: AgentId, controls: Controls) -> Result<(), Error> {
        let troop = self.battle.troops.get(&id).filter(|_| controls.is_pressed(ATTACK));
        let Some(&Troop { kind, ready_at, .. }) = troop else { return Ok(()) };
        match (kind.shoots(), controls.aim, controls.target) {
            (true, Some(aim), _) => self.shoot(id, aim)?,
            (true, None, _) => {}
            (false, _, Some(target)) => self.strike(id, target)?,
            // A stroke at the air tires the arm too.
            (false, _, None) => drop(self.spend_blow(id)),
        }
        if self.battle.troops.get(&id).is_some_and(|troop| troop.ready_at != ready_at) {
            self.journal.record(Record::Pressed(Pressed::new(id, controls)));
        }
        Ok(())
    }

    /// Does nothing unless it is the troop's turn, and the target is in reach.
    fn strike(&mut self, attacker: AgentId, target: AgentId) -> Result<(), Error> {
        let body = self.world.agent(attacker)?;
        let is_fair = has_turn(&body, target) && self.gap_in_reach(&body, target).is_some();
        match is_fair.then(|| self.spend_blow(attacker)).flatten() {
            Some(blow) => self.hurt(target, &blow),
            None => Ok(()),
        }
    }

    /// The way from a troop to a target, if its sword reaches that and no wall is between.
    pub(super) fn gap_in_reach(&self, body: &AgentView<'_>, target: AgentId) -> Option<Vec2> {
        let (here, battle) = (body.position(), &self.battle);
        let range = battle.settings.arms(battle.troops.get(&body.id())?.kind).range;
        if let Some(structure) = battle.standing(target) {
            let (here, gap) = (from_world(here), structure.distance(from_world(here)));
            let way = (structure.nearest_on_axis(here) - here).normalize_or_zero();
            return (gap <= range).then_some(way * gap);
        }
        let there = self.world.agent(target).ok()?.position();
        let [from, to] = [here, there].map(|feet| feet + Vec3::Y * CHEST);
        let reaches = from.distance(to) <= range && self.world.geometry().is_clear(from, to);
        reaches.then(|| from_world(to - from))
    }

    /// Starts a troop's cooldown, if the last is over.
    pub(super) fn spend_blow(&mut self, id: AgentId) -> Option<Blow> {
        let tick = self.battle.tick;
        let troop = self.battle.troops.get_mut(&id).filter(|troop| troop.ready_at <= tick)?;
        let cooldown = self.battle.settings.arms(troop.kind).cooldown;
        troop.ready_at = tick + self.world.tick_rate().ticks_in(cooldown);
        let by = if troop.kind == TroopKind::Crew { structure_id(troop.home as usize) } else { id };
        Some(Blow { by, kind: troop.kind, squad: troop.squad() })
    }

    /// Blows do nothing to their own side.
    pub(super) fn hurt(&mut self, victim: AgentId, blow: &Blow) -> Result<(), Error> {
        let amount = match structure_index(victim) {
            Some(index) => self.hurt_structure(index, blow)?,
            None => self.hurt_troop(victim, blow)?,
        };
        self.journal.note_change(victim);
        if let Some(squad) = blow.squad.filter(|_| amount > 0.0) {
            self.battle.squads[squad].struck_at = self.battle.tick;
        }
        Ok(())
    }

    fn hurt_troop(&mut self, id: AgentId, blow: &Blow) -> Result<f32, Error> {
        let Some(troop) = self.battle.troops.get_mut(&id).filter(|troop| blow.can_hurt(troop))
        else {
            return Ok(0.0);
        };
        let amount = self.battle.settings.arms(blow.kind).damage.min(troop.health);
        let at = self.world.agent(id)?.position();
        troop.health -= amount;
        self.bus.send(Report::damage(id, Some(blow.by), amount, at));
        if troop.health > 0.0 {
            let attacker = Some(blow.by).filter(|_| blow.kind != TroopKind::Crew);
            self.world.report_damage(id, attacker, amount)?;
            return Ok(amount);
        }
        let wave = troop.squad().map(|squad| self.battle.squads[squad].wave);
        self.annals.count_death(wave, blow.kind, from_world(at));
        self.bus.send(Report::death(id, Some(blow.by), at));
        self.announce("killed", id, Some(blow.by));
        self.remove_troop(id)?;
        Ok(amount)
    }

    fn hurt_structure(&mut self, index: usize, blow: &Blow) -> Result<f32, Error> {
        let (structure, settings) = (&mut self.battle.structures[index], &self.battle.settings);
        let amount = settings.arms(blow.kind).siege_damage.min(structure.health);
        let Some(squad) = blow.squad.filter(|_| amount > 0.0) else { return Ok(0.0) };
        (structure.health, structure.hit_at) = (structure.health - amount, self.battle.tick);
        let (id, at) = (structure_id(index), to_world(structure.middle()));
        self.bus.send(Report::damage(id, Some(blow.by), amount, at));

        let is_breached = structure.kind.is_barrier() && !structure.stands();
        let is_sacrilege = structure.kind == StructureKind::Runestone && !blow.kind.shoots();
        if is_breached || is_sacrilege {
            let place = at - to_world(structure.outward() * BREACH_DEPTH);
            let kind = if is_breached { "breach" } else { "runestone" };
            self.world.make_noise(Noise::new(kind, place, settings.fortress.alarm_range))?;
        }
        if !structure.stands() {
            self.annals.count_fall(self.battle.squads[squad].wave, index);
            self.bus.send(Report::destruction(id, Some(blow.by)));
            self.announce("destroyed", id, Some(blow.by));
            self.raze(index)?;
        }
        Ok(amount)
    }
}
