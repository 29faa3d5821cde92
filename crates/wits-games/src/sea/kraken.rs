//! The kraken: black water, a ring of tentacles, and an overlord with no body.

use serde::Serialize;
use wits::{
    AgentId, Attack, AttackRules, Audience, Coordinator, Encounter, EncounterId, Error, Message,
    Name, Vec3,
};

use super::sailing::INK_DRAG;
use super::ship::Ship;
use super::state::{Sea, Sighting};
use super::{Voyage, bearing, ticks};
use crate::journal::HARM;

/// The least and the most meters from a ship's end to a tentacle.
pub(super) const RING: [f32; 2] = [5.0, 12.0];
/// The radius of the black water, in which no ship makes way and all are in reach.
pub(super) const INK: f32 = 42.0;
/// The seconds that a tentacle takes to rise or to go under, and to drag a sailor into the water.
pub(super) const RISING: f32 = 3.0;
const DRAGGING: f32 = 3.0;
pub(super) const HEIGHT: f32 = 13.0;
pub(super) const SLAM: &str = "slam";
pub(super) const SEIZE: &str = "seize";

#[derive(Clone, Debug, Serialize)]
pub(super) struct Kraken {
    pub(super) id: AgentId,
    pub(super) name: Name,
    pub(super) encounter: EncounterId,
    pub(super) color: [u8; 3],
    pub(super) center: Vec3,
    pub(super) tentacles: Vec<Tentacle>,
    /// Where those rise that are only scenery.
    pub(super) scenery: Vec<Vec3>,
    pub(super) coordinator: Coordinator,
    pub(super) health: f32,
    pub(super) born_at: u64,
    pub(super) left_at: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Tentacle {
    pub(super) id: AgentId,
    pub(super) name: Name,
    pub(super) position: Vec3,
    pub(super) health: f32,
    /// The tick in which it began to go under.
    pub(super) sunk_at: Option<u64>,
    /// What it was told to attack and when, and when it landed its blow.
    pub(super) target: Option<(AgentId, u64)>,
    pub(super) struck_at: Option<u64>,
}

impl Tentacle {
    pub(super) fn sighting(&self) -> Option<Sighting> {
        let position = self.position.with_y(0.35 * HEIGHT);
        self.sunk_at.is_none().then_some(Sighting {
            id: self.id,
            position,
            velocity: Vec3::ZERO,
            radius: 2.2,
        })
    }
}

impl Kraken {
    pub(super) fn tentacle(&self, id: AgentId) -> Option<&Tentacle> {
        self.tentacles.iter().find(|tentacle| tentacle.id == id)
    }

    pub(super) fn holds(&self, point: Vec3) -> bool {
        self.left_at.is_none() && point.with_y(0.0).distance(self.center) <= INK
    }

    /// The ships in its water that it may attack.
    pub(super) fn ships<'a>(&'a self, sea: &'a Sea) -> impl Iterator<Item = &'a Ship> {
        let is_in_reach = |ship: &&Ship| ship.is_afloat() && self.holds(ship.vessel.position);
        sea.ships
            .iter()
            .filter(is_in_reach)
            .filter(|ship| sea.director.attacks(self.encounter, ship.encounter()))
    }

    /// The sailors who stand in the open on those.
    pub(super) fn sailors<'a>(&'a self, sea: &'a Sea) -> impl Iterator<Item = AgentId> {
        let on_deck = |ship: &'a Ship| {
            sea.people
                .iter()
                .filter(|it| it.crew().is_some() && it.is_on(ship.id) && !it.is_below())
        };
        self.ships(sea).flat_map(on_deck).map(|sailor| sailor.id)
    }

    /// The attack by the nearest tentacle that is free, or why there can be none.
    pub(super) fn attack(&self, kind: Name, target: AgentId, sea: &Sea) -> Result<Attack, String> {
        let is_fit = if kind == SEIZE {
            self.sailors(sea).any(|it| it == target)
        } else {
            self.ships(sea).any(|it| it.id == target)
        };
        let there =
            sea.position_of(target).filter(|_| is_fit).ok_or("the target is not in its reach")?;
        let free = self.tentacles.iter().filter(|it| it.sunk_at.is_none() && it.target.is_none());
        let nearest = free
            .min_by_key(|it| it.position.distance(there).to_bits())
            .ok_or("no tentacle is free")?;
        let attack = Attack::new(nearest.id, kind, (kind == SEIZE).then_some(target));
        self.coordinator.allows(attack).map(|()| attack).map_err(|refusal| refusal.to_string())
    }

    fn release(&mut self, id: AgentId) {
        self.coordinator.end(id);
        self.tentacles
            .iter_mut()
            .filter(|it| it.id == id)
            .for_each(|it| (it.target, it.struck_at) = (None, None));
    }
}

impl Voyage {
    /// Around where a ship will have come to rest.
    pub(super) fn raise_kraken(
        &mut self,
        encounter: &Encounter,
        berth: usize,
        id: AgentId,
        color: [u8; 3],
    ) -> Result<(), Error> {
        let (kit, hull, mut rules) =
            (self.sea.kit.clone(), self.sea.ships[berth].hull(), AttackRules::default());
        let (arms, name) = (&kit.settings.kraken, self.christen("kraken"));
        let center = hull.position + hull.heading * hull.speed * hull.speed / (2.0 * INK_DRAG);
        let (count, first) = (arms.tentacles + arms.scenery, self.random.unit());
        let (mut tentacles, mut scenery) = (Vec::new(), Vec::new());
        for number in 0..count {
            let way = bearing(first + (number as f32 + self.random.range(0.0, 0.5)) / count as f32);
            let position =
                center + way * (0.5 * hull.length + self.random.range(RING[0], RING[1] - 2.0));
            // Those that fight are spread evenly among the others.
            if (number + 1) * arms.tentacles / count == number * arms.tentacles / count {
                scenery.push(position);
                continue;
            }
            let (id, name) = (self.new_id(), self.christen("tentacle"));
            tentacles.push(Tentacle {
                id,
                name,
                position,
                health: arms.tentacle_health,
                sunk_at: None,
                target: None,
                struck_at: None,
            });
            self.adopt_brain(kit.tentacle_brain(id));
        }
        (rules.gap, rules.respite) = (arms.gap, arms.respite);
        let coordinator = Coordinator::new(rules, self.world.tick_rate())?;
        let (encounter, health, born_at) = (encounter.id, arms.health, self.sea.tick);
        self.sea.krakens.push(Kraken {
            id,
            name,
            encounter,
            color,
            center,
            tentacles,
            scenery,
            coordinator,
            health,
            born_at,
            left_at: None,
        });
        Ok(())
    }

    fn kraken_mut(&mut self, id: AgentId) -> Option<&mut Kraken> {
        self.sea.krakens.iter_mut().find(|it| it.id == id || it.tentacle(id).is_some())
    }

    pub(super) fn order_attack(
        &mut self,
        overlord: AgentId,
        kind: Name,
        target: AgentId,
    ) -> Option<()> {
        let (attack, tick) =
            (self.sea.kraken(overlord)?.attack(kind, target, &self.sea).ok()?, self.sea.tick);
        let kraken = self.kraken_mut(overlord)?;
        kraken.coordinator.begin(attack).ok()?;
        kraken.tentacles.iter_mut().find(|it| it.id == attack.part)?.target = Some((target, tick));
        let mut message = Message::new(kind, Audience::Agent(attack.part)).value(target);
        message.from = Some(overlord);
        self.hub.send(message);
        Some(())
    }

    /// It lands one blow for each order, and only on what is still in reach.
    pub(super) fn land_blow(&mut self, id: AgentId) -> Result<(), Error> {
        let (sea, tick) = (&self.sea, self.sea.tick);
        let Some((kraken, tentacle)) = sea.kraken(id).and_then(|it| Some((it, it.tentacle(id)?)))
        else {
            return Ok(());
        };
        let Some((target, _)) = tentacle.target.filter(|_| tentacle.struck_at.is_none()) else {
            return Ok(());
        };
        let ship =
            kraken.ships(sea).any(|it| it.id == target).then(|| sea.berth_of(target)).flatten();
        let (is_sailor, base) = (kraken.sailors(sea).any(|it| it == target), tentacle.position);
        let water = base + (kraken.center - base).normalize_or_zero() * 3.0;
        let tentacles = self.kraken_mut(id).into_iter().flat_map(|kraken| &mut kraken.tentacles);
        tentacles.filter(|it| it.id == id).for_each(|it| it.struck_at = Some(tick));
        if let Some(berth) = ship {
            self.announce("slammed", id, Some(target));
            self.note_blow_at(berth);
            self.hole(berth, base, id);
        } else if is_sailor {
            self.announce("seized", id, Some(target));
            self.annals.count(tick, "sailors_seized");
            self.world.leap(target, water, DRAGGING)?;
            self.hurt(target, self.sea.kit.settings.kraken.squeeze, id)?;
        }
        Ok(())
    }

    pub(super) fn end_attack(&mut self, tentacle: AgentId) {
        self.kraken_mut(tentacle).into_iter().for_each(|kraken| kraken.release(tentacle));
    }

    pub(super) fn wound_tentacle(&mut self, id: AgentId, damage: f32) {
        let tick = self.sea.tick;
        let Some(kraken) = self.kraken_mut(id) else { return };
        let Some(tentacle) =
            kraken.tentacles.iter_mut().find(|it| it.id == id && it.sunk_at.is_none())
        else {
            return;
        };
        (tentacle.health, kraken.health) = (tentacle.health - damage, kraken.health - damage);
        if tentacle.health <= 0.0 {
            tentacle.sunk_at = Some(tick);
            kraken.release(id);
        }
        self.call_out(id, || format!("-{}", damage.round()), HARM);
    }

    pub(super) fn sink_kraken(&mut self, id: AgentId) {
        let tick = self.sea.tick;
        let Some(kraken) =
            self.sea.krakens.iter_mut().find(|it| it.id == id && it.left_at.is_none())
        else {
            return;
        };
        let is_beaten =
            kraken.health <= 0.0 || kraken.tentacles.iter().all(|it| it.sunk_at.is_some());
        kraken.left_at = Some(tick);
        for tentacle in &mut kraken.tentacles {
            (tentacle.sunk_at, tentacle.target) = (tentacle.sunk_at.or(Some(tick)), None);
        }
        if is_beaten {
            self.annals.count(tick, "monsters_beaten");
        }
        self.announce(if is_beaten { "driven_off" } else { "left" }, id, None);
    }

    pub(super) fn run_krakens(&mut self) -> Result<(), Error> {
        for place in 0..self.sea.krakens.len() {
            let kraken = &mut self.sea.krakens[place];
            kraken.coordinator.step();
            if kraken.health <= 0.0 || kraken.tentacles.iter().all(|it| it.sunk_at.is_some()) {
                let id = kraken.id;
                self.sink_kraken(id);
            }
        }
        let is_gone =
            |it: &Kraken| it.left_at.is_some_and(|at| self.sea.tick >= at + ticks(RISING));
        if let Some(place) = self.sea.krakens.iter().position(is_gone) {
            let kraken = self.sea.krakens.remove(place);
            kraken
                .tentacles
                .iter()
                .map(|it| it.id)
                .chain([kraken.id])
                .for_each(|id| self.retire(id));
            self.sea.director.end(kraken.encounter)?;
        }
        Ok(())
    }
}
