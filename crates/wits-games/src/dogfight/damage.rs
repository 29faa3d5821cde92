//! Crashes, hits, deaths and wreckage.

use rapier3d::prelude::ColliderBuilder;
use serde::Serialize;
use wits::trace::Record;
use wits::{AgentId, Vec3};

use super::field::{TURNS, in_sphere};
use super::physics::{Body, Layer};
use super::ship::Side;
use super::{Dogfight, RATE, SECONDS, ticks};

/// A collision that changes a ship's velocity by more meters a second than this is a crash.
const CRASH: f32 = 10.0;
/// What each further meter a second takes from its hull.
const CRASH_DAMAGE: f32 = 0.8;
const WRECKAGE_LIFE: f32 = 15.0;

/// A piece of wreckage, or a loose crystal.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Debris {
    pub(super) id: AgentId,
    #[serde(skip)]
    pub(super) body: Body,
    /// Half of each side.
    pub(super) size: Vec3,
    pub(super) gone_at: u64,
    /// The ship that is drawing it in, if it is a crystal.
    pub(super) taker: Option<AgentId>,
}

impl Dogfight {
    /// Takes each ship's state from its body. What the engines did not do, a collision has.
    pub(super) fn follow_ships(&mut self) {
        let (kit, tick) = (self.sky.kit.clone(), self.sky.tick);
        for place in 0..self.sky.ships.len() {
            let ship = &mut self.sky.ships[place];
            let driven = std::mem::replace(&mut ship.craft, self.physics.state(ship.body)).velocity;
            let before = std::mem::replace(&mut ship.last_velocity, ship.craft.velocity);
            ship.limbs.step(
                &kit.model(ship.class).skeleton,
                ship.craft.rotation,
                ship.craft.velocity - before,
            );
            let shock = ship.craft.velocity.distance(driven);
            if shock > CRASH {
                let (id, side, here) = (ship.id, ship.side, ship.craft.position);
                // One crash can take a few ticks.
                if ship.crashed_at.replace(tick).is_none_or(|last| tick > last + RATE / 4) {
                    self.annals.now(tick).crashes[side as usize] += 1;
                    self.annals.marks.push((here, false));
                    self.announce("crashed", id, None);
                }
                self.hurt(id, None, (shock - CRASH) * CRASH_DAMAGE);
            }
        }
    }

    pub(super) fn hurt(&mut self, id: AgentId, by: Option<AgentId>, damage: f32) {
        let Some(ship) =
            self.sky.place_of(id).map(|it| &mut self.sky.ships[it]).filter(|it| it.hull > 0.0)
        else {
            return;
        };
        ship.limbs.writhe();
        ship.hull -= if ship.is_dummy { 0.0 } else { damage.min(ship.hull) };
        if ship.hull <= 0.0 {
            self.announce("killed", id, by);
        }
    }

    pub(super) fn clear_away(&mut self) {
        let count = self.sky.ships.len();
        while let Some(place) = self.sky.ships.iter().position(|it| it.hull <= 0.0) {
            self.destroy(place);
        }
        if self.sky.ships.len() < count {
            self.spread_missiles();
        }
        let (tick, mut gone) = (self.sky.tick, Vec::new());
        gone.extend(self.debris.extract_if(.., |it| it.gone_at <= tick).map(|it| (it.id, it.body)));
        gone.extend(
            self.orbitals
                .extract_if(.., |it| self.sky.ship(it.owner).is_none())
                .map(|it| (it.id, it.body)),
        );
        for (id, body) in gone {
            self.physics.remove(body);
            self.show_gone(id);
        }
        for debris in self.debris.iter().filter(|_| tick.is_multiple_of(TURNS as u64)) {
            self.physics
                .settle(debris.body, TURNS as f32 * SECONDS / self.sky.kit.settings.field.settling);
        }
    }

    fn destroy(&mut self, place: usize) {
        self.brains.remove(place).stop(&mut self.hub.turn(&self.sky));
        let ship = self.sky.ships.remove(place);
        self.sky.ids.remove(place);
        self.physics.remove(ship.body);
        self.annals.now(self.sky.tick).kills += u32::from(ship.side == Side::Enemy);
        self.annals.marks.push((ship.craft.position, true));
        self.show_burst(ship.craft.position, 4.0 * ship.radius);
        self.journal.record(|| Record::Figure(ship.figure(&self.sky.kit)));
        self.show_gone(ship.id);
        for side in [-1.0, 1.0] {
            let (way, mut piece) = (ship.craft.rotation * Vec3::X * side, ship.craft);
            let size = Vec3::new(0.3, self.random.range(0.08, 0.2), self.random.range(0.45, 0.7))
                * ship.radius;
            (piece.position, piece.spin) =
                (piece.position + way * 0.5 * ship.radius, in_sphere(&mut self.random) * 3.0);
            piece.velocity += way * 6.0 + in_sphere(&mut self.random) * 3.0;
            let shape = ColliderBuilder::cuboid(size.x, size.y, size.z)
                .mass(0.1 * self.sky.kit.settings.of(ship.class).mass);
            let (id, body) = (self.next_id(), self.physics.add(&piece, shape, Layer::Solid));
            self.debris.push(Debris {
                id,
                body,
                size,
                gone_at: self.sky.tick + ticks(WRECKAGE_LIFE),
                taker: None,
            });
        }
    }
}
