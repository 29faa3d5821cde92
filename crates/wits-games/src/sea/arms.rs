//! Swords, pistols and cannons.

use serde::Serialize;
use wits::trace::{Flight, Record};
use wits::{AgentId, Controls, Error, Geometry, Noise, Vec3, aim};

use super::hulls::DECK;
use super::settings::Weapon;
use super::{SECONDS, Voyage, ticks};

const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
/// How far above one's feet shots start, and are aimed at.
pub(super) const CHEST: f32 = 1.2;
/// A ball hurts those within so many meters of where it strikes a ship.
const SPLINTERS: f32 = 3.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Ball {
    ship: AgentId,
    position: Vec3,
    velocity: Vec3,
}

/// A cannon's shot at a point that moves, if that is within its range.
pub(super) fn cannon_shot(cannon: Weapon, offset: Vec3, velocity: Vec3) -> Option<(Vec3, f32)> {
    // Fast enough to reach its range on a low arc.
    let speed = (2.0 * cannon.range * -GRAVITY.y).sqrt();
    let lead =
        aim::lead(offset, velocity, speed, GRAVITY).filter(|_| offset.length() <= cannon.range)?;
    Some((lead.direction * speed, lead.seconds))
}

impl Voyage {
    /// Whether a weapon is ready. If so, it is used.
    fn draw(&mut self, place: usize, weapon: usize, reload: f32) -> bool {
        let (tick, used_at) = (self.sea.tick, &mut self.sea.people[place].used_at[weapon]);
        let is_ready = used_at.is_none_or(|at| tick >= at + ticks(reload));
        *used_at = if is_ready { Some(tick) } else { *used_at };
        is_ready
    }

    pub(super) fn swing(&mut self, place: usize, controls: &Controls) -> Result<(), Error> {
        let sword = self.sea.kit.settings.sword;
        if !self.draw(place, 0, sword.reload) {
            return Ok(());
        }
        let (sea, person) = (&self.sea, &self.sea.people[place]);
        let facing = self.world.agent(person.id)?.rotation() * Vec3::NEG_Z;
        let foes = sea
            .people
            .iter()
            .filter(|other| person.can_hurt(other))
            .map(|it| (it.id, it.position, 0.0));
        let monsters = sea.monsters().map(|it| (it.id, it.position, it.radius));
        let gaps = foes.chain(monsters).filter_map(|(id, position, radius)| {
            let offset = position - person.position;
            let gap = offset.length() - radius;
            (gap <= sword.range && offset.dot(facing) >= 0.0).then_some((id, gap))
        });
        let rank =
            |(id, gap): (AgentId, f32)| (Some(id) != controls.target, gap.max(0.0).to_bits());
        let damage = sword.damage * sea.kit.settings.body(person.kind).strength;
        let (by, victim) = (person.id, gaps.min_by_key(|&it| rank(it)));
        victim.map_or(Ok(()), |(victim, _)| self.wound(victim, damage, by))
    }

    pub(super) fn shoot(&mut self, place: usize, controls: &Controls) -> Result<(), Error> {
        let pistol = self.sea.kit.settings.pistol;
        let aim = controls.aim.filter(|_| self.sea.people[place].kind.is_upright());
        let Some(aim) = aim.filter(|_| self.draw(place, 1, pistol.reload)) else { return Ok(()) };
        let (sea, person) = (&self.sea, &self.sea.people[place]);
        let (by, from) = (person.id, person.position + Vec3::Y * CHEST);
        let way = (aim - from).normalize_or(Vec3::Y);
        let range =
            self.world.geometry().cast_ray(from, from + way * pistol.range).unwrap_or(pistol.range);
        let foes = sea.people.iter().filter(|other| person.can_hurt(other));
        let foes = foes.map(|it| {
            (it.id, it.position + Vec3::Y * if it.kind.is_upright() { CHEST } else { 0.5 }, 0.75)
        });
        let hits = foes.chain(sea.monsters().map(|it| (it.id, it.position, it.radius))).filter_map(
            |(id, center, radius)| {
                let along = (center - from).dot(way);
                ((0.0..=range + radius).contains(&along)
                    && center.distance(from + way * along) <= radius)
                    .then_some((id, along))
            },
        );
        let hit = hits.min_by(|a, b| a.1.total_cmp(&b.1));
        let damage = pistol.damage * sea.kit.settings.body(person.kind).strength;
        self.world.make_noise(Noise::new("shot", person.position, 30.0).by(by))?;
        let to = from + way * hit.map_or(range, |(_, along)| along);
        self.journal.record(|| Record::Flight(Flight::new("bullet".into(), from, to, 8)));
        hit.map_or(Ok(()), |(victim, _)| self.wound(victim, damage, by))
    }

    /// A point beyond its range is shot toward.
    pub(super) fn fire(&mut self, berth: usize, cannon: usize, gunner: AgentId, aim: Option<Vec3>) {
        let (weapon, tick, ship) =
            (self.sea.kit.settings.cannon, self.sea.tick, &mut self.sea.ships[berth]);
        let aim = aim.filter(|&aim| {
            ship.is_afloat() && tick >= ship.loaded_at[cannon] && ship.bears(cannon, aim)
        });
        let (id, from) = (ship.id, ship.muzzle(cannon));
        let Some(offset) = aim.map(|aim| (aim - from).clamp_length_max(0.999 * weapon.range))
        else {
            return;
        };
        let Some((velocity, seconds)) = cannon_shot(weapon, offset, Vec3::ZERO) else { return };
        ship.loaded_at[cannon] = tick + ticks(weapon.reload);
        self.balls.push(Ball { ship: id, position: from, velocity });
        self.annals.count(tick, "cannon_shots");
        self.announce("fired", gunner, Some(id));
        self.journal.record(|| {
            let mut flight =
                Flight::new("cannonball".into(), from, from + offset, ticks(seconds) as u32);
            (flight.rise, flight.burst) = (-GRAVITY.y * seconds * seconds / 8.0, 1.5);
            Record::Flight(flight)
        });
    }

    pub(super) fn move_balls(&mut self) -> Result<(), Error> {
        for mut ball in std::mem::take(&mut self.balls) {
            ball.position += (ball.velocity + 0.5 * GRAVITY * SECONDS) * SECONDS;
            ball.velocity += GRAVITY * SECONDS;
            let (sea, point, damage) =
                (&self.sea, ball.position, self.sea.kit.settings.cannon.damage);
            let is_struck = |ship: &super::ship::Ship| {
                ship.id != ball.ship
                    && ship.is_afloat()
                    && point.y < DECK + 1.5
                    && ship.hull().distance(point) < 0.0
            };
            let monster = sea.monsters().find(|it| it.position.distance(point) < it.radius + 1.0);
            if let Some(berth) = sea.ships.iter().position(is_struck) {
                let near = sea.people.iter().filter(|it| it.position.distance(point) < SPLINTERS);
                for victim in near.map(|person| person.id).collect::<Vec<_>>() {
                    self.hurt(victim, 0.4 * damage, ball.ship)?;
                }
                self.hole(berth, point, ball.ship);
            } else if let Some(monster) = monster {
                self.wound(monster.id, damage, ball.ship)?;
            } else {
                self.balls.extend((point.y > -1.5).then_some(ball));
                continue;
            }
            self.annals.count(self.sea.tick, "cannon_hits");
        }
        Ok(())
    }

    /// Hurts a person, a beast or a tentacle.
    fn wound(&mut self, victim: AgentId, damage: f32, by: AgentId) -> Result<(), Error> {
        self.wound_beast(victim, damage, by);
        self.wound_tentacle(victim, damage);
        self.hurt(victim, damage, by)
    }
}
