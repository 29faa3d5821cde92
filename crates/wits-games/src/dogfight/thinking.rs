//! The AI's half of a tick: radars, brains and pilots. All that comes of it is each ship's controls.

use wits::flight::Radar;
use wits::steer::Blip;
use wits::{AgentId, Vec3};

use super::nearby::Nearby;
use super::orbitals::orbit_radius;
use super::settings::Class;
use super::ship::{Ship, Side};
use super::sky::Command;
use super::{Dogfight, SECONDS};

/// Each pilot looks, and each brain thinks, once in so many ticks.
pub(super) const LOOKS: u64 = 6;

/// What radars show. The solids are as they were a few ticks ago, and all else is made anew in each.
#[derive(Clone, Default)]
pub(super) struct Scopes {
    solids: Nearby,
    ships: Nearby,
    /// By side.
    pub(super) blips: [Vec<Blip>; 2],
    lists: [Vec<Blip>; 5],
}

impl Dogfight {
    pub(super) fn think_all(&mut self) {
        self.sweep();
        for place in 0..self.sky.ships.len() {
            let Ship { id, played, .. } = self.sky.ships[place];
            if (self.sky.tick + id.to_bits()).is_multiple_of(LOOKS) && played.is_none() {
                self.look(place);
                self.sky.ships[place].pressed = 0;
                self.brains[place].wake();
            }
        }
        let mut turn = self.hub.next_turn(&self.sky).traced(self.journal.trace.as_mut());
        self.brains.iter_mut().for_each(|brain| _ = brain.tick(&mut turn));
        for (id, command) in self.hub.drain_commands() {
            match (self.sky.place_of(id).map(|place| &mut self.sky.ships[place]), command) {
                (Some(ship), Command::Fly(order)) => _ = ship.pilot.set_order(order),
                (Some(ship), Command::Press(button)) => ship.pressed |= 1 << button,
                (None, _) => {}
            }
        }
        for place in 0..self.sky.ships.len() {
            let ship = &self.sky.ships[place];
            let target = ship.pilot.order().target.and_then(|it| self.sky.sensed(ship, it));
            let ship = &mut self.sky.ships[place];
            ship.controls = ship.played.unwrap_or_else(|| {
                let mut controls = ship.pilot.steer(&ship.craft, target.as_ref(), SECONDS);
                (controls.buttons, controls.target) =
                    (controls.buttons | ship.pressed, target.map(|it| it.id));
                controls
            });
        }
    }

    pub(super) fn list_blips(&mut self) {
        self.scopes.blips.iter_mut().for_each(Vec::clear);
        self.sky
            .ships
            .iter()
            .for_each(|ship| self.scopes.blips[ship.side as usize].push(ship.blip()));
    }

    fn sweep(&mut self) {
        self.list_blips();
        let (Scopes { solids, ships, blips, lists: [all, ..] }, settings) =
            (&mut self.scopes, &self.sky.kit.settings);
        if self.sky.tick.is_multiple_of(LOOKS) {
            let wreckage = self.debris.iter().filter(|it| it.taker.is_none());
            all.clear();
            all.extend(
                self.sky
                    .field
                    .rocks
                    .iter()
                    .map(|it| it.blip)
                    .chain(self.sky.field.gate_blips.iter().copied()),
            );
            all.extend(
                wreckage.map(|it| self.physics.state(it.body).blip(it.id, it.size.length())),
            );
            solids.fill(settings.field.radius, all);
        }
        all.clear();
        for (side, blips) in Side::BOTH.into_iter().zip(&*blips) {
            // As obstacles, ships are told apart by side, and take in their orbitals.
            all.extend(blips.iter().map(|&(mut blip)| {
                let kind = settings.of(Class::ALL[blip.sort as usize]);
                (blip.sort, blip.radius) = (
                    side as u32,
                    if kind.orbitals > 0 { orbit_radius(blip.radius) + 3.0 } else { blip.radius },
                );
                blip
            }));
        }
        ships.fill(settings.field.radius, all);
    }

    fn look(&mut self, place: usize) {
        let (ship, settings) = (&mut self.sky.ships[place], &self.sky.kit.settings);
        let (Scopes { solids, ships, blips, lists }, here) =
            (&mut self.scopes, ship.craft.position);
        lists.iter_mut().for_each(Vec::clear);
        let ([obstacles, friends, enemies, shots, missiles], other) =
            (lists, ship.side.other() as usize);
        solids.visit(here, |it| obstacles.push(*it));
        ships.visit(here, |it| match it.sort == ship.side as u32 {
            true => friends.push(*it),
            // A target that is to fly straight does not swerve for those who attack it.
            false => obstacles.extend((!ship.is_dummy).then_some(it)),
        });
        let is_within = |point: Vec3, range: f32| point.distance_squared(here) <= range * range;
        enemies.extend(blips[other].iter().filter(|it| is_within(it.position, settings.radar)));
        let sensed = |position: Vec3, velocity: Vec3| {
            is_within(position, settings.missile_radar)
                .then(|| Blip::new(AgentId::from_bits(0), position, 0.0).velocity(velocity))
        };
        shots.extend(self.shots[other].iter().filter_map(|it| sensed(it.position, it.velocity)));
        missiles.extend(
            self.missiles[other].flying().iter().filter_map(|it| sensed(it.position, it.velocity)),
        );

        let mut radar = Radar::default();
        (radar.obstacles, radar.friends, radar.enemies) = (obstacles, friends, enemies);
        (radar.shots, radar.missiles) = (shots, missiles);
        ship.pilot.look(&ship.craft, &radar, &self.physics);
    }
}
