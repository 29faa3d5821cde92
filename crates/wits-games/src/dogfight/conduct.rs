//! Turns each ship's controls into thrust and fire. It cannot tell who gave them.

use wits::{Error, Vec3};

use super::field::in_sphere;
use super::settings::{Class, Special};
use super::ship::SPECIAL;
use super::{Dogfight, SECONDS, ticks};

/// In seconds.
const LAUNCH_PAUSE: f32 = 20.0;
const SQUADRON: u8 = 3;

impl Dogfight {
    pub(super) fn obey_controls(&mut self) -> Result<(), Error> {
        let kit = self.sky.kit.clone();
        for place in 0..self.sky.ships.len() {
            let (special, controls) = (
                kit.settings.of(self.sky.ships[place].class).special,
                self.sky.ships[place].controls,
            );
            if controls.buttons != 0 {
                self.fire_guns(place);
                self.fire_missiles(place)?;
            }
            let is_held = controls.is_pressed(SPECIAL) && !self.sky.ships[place].is_dummy;
            match special {
                Special::Lightning => self.run_lightning(place, is_held),
                Special::Drill => self.run_drill(place, is_held),
                Special::Squadrons => self.launch_squadron(place)?,
                Special::Tractor if is_held => self.run_tractor(place),
                Special::Tentacles => self.run_tentacles(place),
                _ => {}
            }
        }
        for ship in &mut self.sky.ships {
            ship.craft.accelerate(&ship.controls, &kit.model(ship.class).frame, SECONDS);
            let body = self.physics.body(ship.body);
            body.set_linvel(ship.craft.velocity, false);
            body.set_angvel(ship.craft.spin, false);
            if ship.waypoint.distance_squared(ship.craft.position) < 120.0 * 120.0 {
                let across =
                    in_sphere(&mut self.random) * 0.4 - ship.waypoint.normalize_or(Vec3::Z);
                ship.waypoint = across.normalize() * kit.settings.field.radius;
            }
        }
        Ok(())
    }

    fn launch_squadron(&mut self, place: usize) -> Result<(), Error> {
        let carrier = &mut self.sky.ships[place];
        if carrier.store < 1.0 || !carrier.triggers(SPECIAL, self.sky.tick, ticks(LAUNCH_PAUSE)) {
            return Ok(());
        }
        carrier.store -= 1.0;
        let (id, side, craft, radius) = (carrier.id, carrier.side, carrier.craft, carrier.radius);
        for number in 0..SQUADRON {
            let way = craft.rotation * Vec3::new(f32::from(number) - 1.0, -0.6, -0.8).normalize();
            let mut start = craft.facing(way);
            (start.position, start.velocity) =
                (craft.position + way * (radius + 12.0), craft.velocity + way * 25.0);
            if self.sky.field.has_room(start.position + way * 15.0, 22.0) {
                self.add_ship(side, Class::Light, start)?;
                // If a mod has made it a carrier, it comes empty, or there would be no end to them.
                let is_carrier =
                    self.sky.kit.settings.of(Class::Light).special == Special::Squadrons;
                self.sky
                    .ships
                    .last_mut()
                    .filter(|_| is_carrier)
                    .into_iter()
                    .for_each(|it| it.store = 0.0);
            }
        }
        self.annals.now(self.sky.tick).squadrons += 1;
        self.announce("launched", id, None);
        Ok(())
    }
}
