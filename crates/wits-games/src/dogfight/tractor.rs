//! Tractor beams: a pull that falls with distance, on a ship or on the crystals of an asteroid.

use rapier3d::prelude::ColliderBuilder;
use wits::Vec3;
use wits::flight::Craft;

use super::damage::Debris;
use super::physics::Layer;
use super::settings::Tractor;
use super::{Dogfight, SECONDS, ticks};

const CRYSTAL_MASS: f32 = 12.0;

impl Tractor {
    /// The force on something, from which this is the way to the beam's source.
    pub(super) fn pull(&self, way: Vec3) -> Vec3 {
        let share = 1.0 / (1.0 + way.length_squared() / (self.falloff * self.falloff));
        if way.length() <= self.range {
            way.normalize_or_zero() * self.force * share
        } else {
            Vec3::ZERO
        }
    }
}

impl Dogfight {
    pub(super) fn run_tractor(&mut self, place: usize) {
        let (kit, ship) = (self.sky.kit.clone(), &self.sky.ships[place]);
        let (here, tractor) = (ship.craft.position, &kit.settings.tractor);
        if let Some(rock) = ship.controls.target.and_then(|it| self.sky.field.place_of(it)) {
            return self.mine_by_beam(place, rock);
        }
        let Some(victim) = self.lock_of(ship, tractor.range).and_then(|it| self.sky.place_of(it))
        else {
            return;
        };
        let there = self.sky.ships[victim].craft.position;
        let force = tractor.pull(here - there);
        if force != Vec3::ZERO && self.physics.cast(here, there - here).is_none() {
            for (place, force) in [(victim, force), (place, -force)] {
                let ship = &mut self.sky.ships[place];
                ship.push(force * SECONDS / kit.settings.of(ship.class).mass);
            }
            self.show_beam("tractor", [here, there]);
        }
    }

    /// It tears a crystal loose, which its beam then draws in.
    fn mine_by_beam(&mut self, place: usize, rock: usize) {
        let (settings, ship, rock) =
            (&self.sky.kit.settings, &mut self.sky.ships[place], &mut self.sky.field.rocks[rock]);
        let (here, taker) = (ship.craft.position, ship.id);
        let face =
            rock.blip.position + (here - rock.blip.position).normalize_or_zero() * rock.size.y;
        if rock.ore == 0 || settings.tractor.pull(here - face) == Vec3::ZERO {
            return;
        }
        ship.store += SECONDS;
        if ship.store >= settings.mining.time {
            (ship.store, rock.ore) = (0.0, rock.ore - 1);
            let body = self.physics.add(
                &Craft::at(face),
                ColliderBuilder::ball(1.5).mass(CRYSTAL_MASS),
                Layer::Ghost,
            );
            self.physics.body(body).set_linear_damping(1.0);
            let (id, gone_at) = (self.next_id(), self.sky.tick + ticks(30.0));
            self.debris.push(Debris {
                id,
                body,
                size: Vec3::splat(1.5),
                gone_at,
                taker: Some(taker),
            });
        }
        self.show_beam("tractor", [here, face]);
    }

    pub(super) fn draw_crystals_in(&mut self) {
        for place in 0..self.debris.len() {
            let Debris { body, taker, .. } = self.debris[place];
            let Some(ship) = taker.and_then(|it| self.sky.ship(it)) else { continue };
            let (id, here, there) =
                (ship.id, ship.craft.position, self.physics.state(body).position);
            if here.distance(there) < ship.radius {
                self.debris[place].gone_at = self.sky.tick;
                self.deliver(id);
            } else {
                self.physics.body(body).apply_impulse(
                    self.sky.kit.settings.tractor.pull(here - there) * SECONDS,
                    false,
                );
                self.show_beam("tractor", [here, there]);
            }
        }
    }
}
