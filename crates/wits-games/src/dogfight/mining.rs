//! Workers cut crystals and deliver them, and enough of those build a boss.

use wits::flight::Craft;
use wits::{AgentId, Error, Random, Vec3};

use super::field::Rock;
use super::ship::{Ship, Side};
use super::{Dogfight, SECONDS};

/// The meters from an asteroid's sphere, and from the yard, within which a worker can work.
const DRILL_REACH: f32 = 30.0;
const YARD_REACH: f32 = 70.0;

impl Dogfight {
    pub(super) fn run_drill(&mut self, place: usize, is_held: bool) {
        let (ship, field) = (&mut self.sky.ships[place], &mut self.sky.field);
        let (id, here) = (ship.id, ship.craft.position);
        if ship.has_crystal {
            ship.has_crystal = here.distance(field.yard) > YARD_REACH;
            if !ship.has_crystal {
                self.deliver(id);
            }
            return;
        }
        let is_near = |it: &Rock| {
            it.ore > 0 && it.blip.position.distance(here) < it.blip.radius + DRILL_REACH
        };
        let Some(rock) = is_held.then(|| field.rocks.iter_mut().find(|it| is_near(it))).flatten()
        else {
            return ship.store = 0.0;
        };
        ship.store += SECONDS;
        if ship.store >= self.sky.kit.settings.mining.time {
            (ship.store, ship.has_crystal, rock.ore) = (0.0, true, rock.ore - 1);
        }
        let there = rock.blip.position;
        self.show_beam("drill", [here, there]);
    }

    pub(super) fn deliver(&mut self, by: AgentId) {
        self.annals.now(self.sky.tick).crystals += 1;
        self.annals.stock += 1;
        self.announce("delivered", by, None);
    }

    /// It comes out at the yard, as soon as that is clear.
    pub(super) fn build_boss(&mut self) -> Result<(), Error> {
        let (kit, built) = (self.sky.kit.clone(), self.annals.bosses.len());
        let (mining, place) = (&kit.settings.mining, self.sky.field.yard);
        if self.annals.stock < mining.cost || built >= mining.bosses.len() {
            return Ok(());
        }
        let first = Random::stream(self.seed, u64::MAX).below(mining.bosses.len() as u32) as usize;
        let class = mining.bosses[(first + built) % mining.bosses.len()];
        let is_clear = |it: &Ship| {
            it.craft.position.distance(place)
                > kit.settings.of(class).radius + it.radius + 10.0 + it.craft.velocity.length()
        };
        if self.sky.ships.iter().all(is_clear) {
            let id = self.add_ship(Side::Enemy, class, Craft::at(place).facing(Vec3::Z))?;
            self.annals.stock -= mining.cost;
            self.annals.bosses.push((self.sky.tick, class));
            self.announce("built", id, None);
        }
        Ok(())
    }
}
