//! How a fight begins, how a ship joins it, and how it takes up edited assets.

use std::sync::Arc;

use rapier3d::prelude::ColliderBuilder;
use wits::flight::{Craft, Pilot};
use wits::{AgentId, Brain, Error, Random, Vec3};

use super::Dogfight;
use super::field::{Field, in_sphere};
use super::kit::Kit;
use super::limbs::Limbs;
use super::physics::{Layer, Physics};
use super::settings::{Class, Flyer, Settings, Special};
use super::ship::{Ship, Side};
use super::sky::Sky;

/// The squadrons in a carrier.
const SQUADRONS: f32 = 3.0;

impl Dogfight {
    pub(super) fn new(kit: Arc<Kit>, seed: u64) -> Result<Self, Error> {
        const WARRIORS: [Class; 6] =
            [Class::Light, Class::Heavy, Class::Elite, Class::Light, Class::Heavy, Class::Light];
        let (mut game, settings) = (Self::empty(kit.clone(), seed), &kit.settings);
        let (radius, gate) = (settings.field.radius, game.sky.field.gate);
        for number in 0..settings.players {
            let (around, spread) =
                if number == 0 { (Vec3::Z * 0.75 * radius, 80.0) } else { (Vec3::ZERO, radius) };
            game.bring_in(Side::Player, settings.ship, around, spread)?;
        }
        let workers =
            (0..settings.workers).map(|_| game.bring_in(Side::Enemy, Class::Worker, gate, 250.0));
        let workers = workers.collect::<Result<Vec<_>, _>>()?;
        for _ in 0..settings.carriers {
            game.bring_in(Side::Enemy, Class::Carrier, gate, 300.0)?;
        }
        for (number, class) in (0..settings.enemies as usize).zip(WARRIORS.into_iter().cycle()) {
            game.bring_in(Side::Enemy, class, Vec3::ZERO, radius)?;
            // One in three escorts a worker, while there are any without.
            let ward = workers.get(number / 3).filter(|_| number % 3 == 0);
            game.sky.ships.last_mut().into_iter().for_each(|ship| ship.ward = ward.copied());
        }
        Ok(game)
    }

    /// With its asteroids, and no ships.
    pub(super) fn empty(kit: Arc<Kit>, seed: u64) -> Self {
        let (mut physics, mut random) = (Physics::default(), Random::stream(seed, 0));
        let field = Field::generate(&kit.settings, &mut physics, &mut random);
        let (brains, hub, scopes, shots, missiles, orbitals, debris, annals, outcome, journal) =
            Default::default();
        let sky = Sky { kit, tick: 0, ships: Vec::new(), ids: Vec::new(), field };
        Self {
            sky,
            brains,
            hub,
            scopes,
            physics,
            shots,
            missiles,
            orbitals,
            debris,
            serial: 0,
            seed,
            random,
            annals,
            outcome,
            journal,
        }
    }

    /// Somewhere free within a sphere, and well away from the other side. The sphere grows if it must.
    fn bring_in(
        &mut self,
        side: Side,
        class: Class,
        around: Vec3,
        mut spread: f32,
    ) -> Result<AgentId, Error> {
        let room = self.sky.kit.settings.of(class).radius + 25.0;
        loop {
            let place = around + in_sphere(&mut self.random) * spread;
            let is_clear = |it: &Ship| {
                it.craft.position.distance(place)
                    > it.radius + if it.side == side { room } else { 300.0 }
            };
            if self.sky.field.has_room(place, room) && self.sky.ships.iter().all(is_clear) {
                return self.add_ship(side, class, Craft::at(place).facing(-place));
            }
            spread += 1.0;
        }
    }

    pub(super) fn next_id(&mut self) -> AgentId {
        self.serial += 1;
        AgentId::from_bits(self.serial)
    }

    pub(super) fn add_ship(
        &mut self,
        side: Side,
        class: Class,
        craft: Craft,
    ) -> Result<AgentId, Error> {
        let (kit, id) = (self.sky.kit.clone(), self.next_id());
        let (model, kind, random) =
            (kit.model(class), kit.settings.of(class), Random::stream(self.seed, id.to_bits()));
        let name = self.annals.christen(side, class, kit.settings.players);
        let is_dummy = side == Side::Player && kit.settings.player != Flyer::Ace;
        let layer = if is_dummy { Layer::Dummy } else { Layer::Ship(side) };
        let (pressed, played, controls, ready_at, has_crystal, crashed_at, ward) =
            Default::default();
        self.sky.ids.push(id);
        self.sky.ships.push(Ship {
            id,
            name,
            side,
            class,
            radius: kind.radius,
            body: self.physics.add(
                &craft,
                ColliderBuilder::ball(kind.radius).mass(kind.mass),
                layer,
            ),
            craft,
            last_velocity: craft.velocity,
            pilot: Pilot::new(id, model.frame, model.gun, kit.skill(side, class), random)?,
            pressed,
            played,
            controls,
            hull: kind.hull,
            is_dummy,
            ready_at,
            volleys: kind.volleys,
            store: match kind.special {
                Special::Lightning => kit.settings.lightning.charge,
                Special::Squadrons => SQUADRONS,
                _ => 0.0,
            },
            has_crystal,
            limbs: Limbs::at_rest(&model.skeleton, craft.rotation),
            crashed_at,
            ward,
            waypoint: -craft.position.normalize_or(Vec3::Z) * kit.settings.field.radius,
        });
        let mut brain = Brain::new(kit.behavior(side, class), id);
        brain.set_team(side.name());
        brain.set_seed(self.seed);
        // It thinks when its pilot has looked.
        brain.set_interval(u32::MAX);
        self.brains.push(brain);
        self.add_orbitals(self.sky.ships.len() - 1, if is_dummy { 0 } else { kind.orbitals });
        Ok(id)
    }

    pub(super) fn retune(&mut self, kit: Arc<Kit>) -> Result<bool, Error> {
        let start = |it: &Settings| {
            let hulls = Class::ALL.map(|class| it.of(class)).map(|it| {
                (it.radius, it.mass, it.orbitals, it.special, it.limbs.clone(), it.behavior.clone())
            });
            (
                [it.enemies, it.workers, it.carriers, it.players],
                it.player,
                it.ship,
                it.field.clone(),
                it.mining.clone(),
                hulls,
            )
        };
        if start(&kit.settings) != start(&self.sky.kit.settings) {
            return Ok(false);
        }
        let old = std::mem::replace(&mut self.sky.kit, kit.clone());
        for ship in &mut self.sky.ships {
            let model = kit.model(ship.class);
            ship.hull *= kit.settings.of(ship.class).hull / old.settings.of(ship.class).hull;
            ship.pilot.refit(model.frame, model.gun, kit.skill(ship.side, ship.class))?;
        }
        for (brain, ship) in self.brains.iter_mut().zip(&self.sky.ships) {
            brain.reload(kit.behavior(ship.side, ship.class), &mut self.hub.turn(&self.sky));
        }
        Ok(true)
    }
}
