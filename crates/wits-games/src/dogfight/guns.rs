//! Shots. They fly straight, on top of their shooter's velocity.

use serde::Serialize;
use wits::flight::FIRE;
use wits::steer::Blip;
use wits::{AgentId, Vec3};

use super::orbitals::ORBITAL_RADIUS;
use super::ship::Side;
use super::{Dogfight, SECONDS, ticks};

/// A shot looks for solids on its way once in so many ticks.
const LOOKAHEAD: u32 = 8;
/// What it gives a solid for each point of damage, in ton-meters a second.
const KICK: f32 = 12.0;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Shot {
    pub(super) owner: AgentId,
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    damage: f32,
    age: u32,
    life: u32,
    /// Whether its shooter's target was a second's flight away or more.
    is_long: bool,
    is_near_solid: bool,
}

impl Dogfight {
    pub(super) fn fire_guns(&mut self, place: usize) {
        let (kit, tick) = (&self.sky.kit, self.sky.tick);
        let ship = &mut self.sky.ships[place];
        let kind = kit.settings.of(ship.class);
        if kind.damage == 0.0 || !ship.triggers(FIRE, tick, ticks(kind.reload)) {
            return;
        }
        let (ship, craft) = (&self.sky.ships[place], self.sky.ships[place].craft);
        let flight = ship.controls.target.and_then(|it| self.sky.ship(it)).and_then(|it| {
            wits::aim::lead(
                it.craft.position - craft.position,
                it.craft.velocity - craft.velocity,
                kind.shot_speed,
                Vec3::ZERO,
            )
        });
        let shot = Shot {
            owner: ship.id,
            position: craft.position,
            velocity: craft.velocity + craft.nose() * kind.shot_speed,
            damage: kind.damage,
            age: 0,
            life: ticks(kind.range / kind.shot_speed) as u32 + 1,
            is_long: flight.is_some_and(|it| it.seconds >= 1.0),
            is_near_solid: false,
        };
        let gunnery = &mut self.annals.now(tick).gunnery[ship.side as usize];
        (gunnery.shots, gunnery.long_shots) =
            (gunnery.shots + 1, gunnery.long_shots + u32::from(shot.is_long));
        self.shots[ship.side as usize].push(shot);
    }

    /// Call it after the bodies have moved.
    pub(super) fn move_shots(&mut self) {
        for side in Side::BOTH {
            let mut shots = std::mem::take(&mut self.shots[side as usize]);
            shots.retain_mut(|shot| self.move_shot(shot, side));
            self.shots[side as usize] = shots;
        }
    }

    /// Gives whether it flies on.
    fn move_shot(&mut self, shot: &mut Shot, side: Side) -> bool {
        let (from, way) = (shot.position, shot.velocity * SECONDS);
        if shot.age.is_multiple_of(LOOKAHEAD) {
            shot.is_near_solid = self.physics.cast(from, way * (LOOKAHEAD + 1) as f32).is_some();
        }
        (shot.position, shot.age) = (from + way, shot.age + 1);
        let solid = shot.is_near_solid.then(|| self.physics.cast(from, way)).flatten();
        let meets = |center: Vec3, velocity: Vec3, radius: f32| {
            let (end, way) = (shot.position - center, way - velocity * SECONDS);
            let back = (end.dot(way) / way.length_squared()).clamp(0.0, 1.0);
            ((end - way * back).length_squared() <= radius * radius).then_some(1.0 - back)
        };
        let shields = self.orbitals.iter().filter(|it| it.side != side);
        let shield = shields
            .filter_map(|it| Some((it.body, meets(it.position, Vec3::ZERO, ORBITAL_RADIUS)?)))
            .next();
        let stop = solid.or(shield);
        // Nearly every ship is far, and this tells so without a division.
        let reach = way.length();
        let is_near = |it: &&Blip| {
            let most = it.radius + reach + it.velocity.abs().element_sum() * SECONDS + 1.0;
            it.position.distance_squared(shot.position) <= most * most
        };
        let ships = self.scopes.blips[side.other() as usize].iter().filter(is_near);
        let hit = ships
            .filter_map(|it| Some((it.id, meets(it.position, it.velocity, it.radius)?)))
            .next();
        match (hit.filter(|hit| stop.is_none_or(|stop| hit.1 < stop.1)), stop) {
            (Some((victim, share)), _) => {
                let gunnery = &mut self.annals.now(self.sky.tick).gunnery[side as usize];
                (gunnery.hits, gunnery.long_hits) =
                    (gunnery.hits + 1, gunnery.long_hits + u32::from(shot.is_long));
                self.hurt(victim, Some(shot.owner), shot.damage);
                self.show_burst(from + way * share, 3.0);
            }
            (None, Some((body, share))) => {
                let impulse = way.normalize_or_zero() * KICK * shot.damage;
                self.physics.body(body).apply_impulse_at_point(impulse, from + way * share, false);
                self.show_burst(from + way * share, 2.0);
            }
            (None, None) => return shot.age < shot.life,
        }
        false
    }
}
