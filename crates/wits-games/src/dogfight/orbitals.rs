//! Shields that circle a ship. Each is a free body, which only its own thrust keeps in its orbit.

use std::f32::consts::TAU;

use rapier3d::prelude::ColliderBuilder;
use serde::Serialize;
use wits::flight::Craft;
use wits::{AgentId, Vec3};

use super::physics::{Body, Layer};
use super::ship::Side;
use super::{Dogfight, RATE, SECONDS};

pub(super) const ORBITAL_RADIUS: f32 = 3.0;
const MASS: f32 = 6.0;
/// The most acceleration that its thrust gives, and how fast it takes away an error, each second.
const THRUST: f32 = 260.0;
const GAIN: f32 = 7.0;
/// The ticks for once around.
const PERIOD: u64 = 3 * RATE;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Orbital {
    pub(super) id: AgentId,
    pub(super) owner: AgentId,
    pub(super) side: Side,
    #[serde(skip)]
    pub(super) body: Body,
    pub(super) position: Vec3,
    /// The share of a turn by which it is ahead.
    lead: f32,
}

pub(super) fn orbit_radius(ship_radius: f32) -> f32 {
    1.6 * ship_radius + 6.0
}

impl Orbital {
    /// Where it should be, as seen from its owner, and how it should move.
    pub(super) fn slot(&self, ship_radius: f32, tick: u64) -> [Vec3; 2] {
        slot(self.lead, ship_radius, tick)
    }
}

fn slot(lead: f32, ship_radius: f32, tick: u64) -> [Vec3; 2] {
    let (sine, cosine) = libm::sincosf(TAU * ((tick % PERIOD) as f32 / PERIOD as f32 + lead));
    let rate = TAU / (PERIOD as f32 * SECONDS);
    [Vec3::new(cosine, 0.0, sine), Vec3::new(-sine, 0.0, cosine) * rate]
        .map(|it| it * orbit_radius(ship_radius))
}

impl Dogfight {
    pub(super) fn add_orbitals(&mut self, place: usize, count: u32) {
        for number in 0..count {
            let (id, ship, lead) =
                (self.next_id(), &self.sky.ships[place], number as f32 / count as f32);
            let [offset, velocity] = slot(lead, ship.radius, self.sky.tick);
            let mut craft = Craft::at(ship.craft.position + offset);
            craft.velocity = ship.craft.velocity + velocity;
            let body = self.physics.add(
                &craft,
                ColliderBuilder::ball(ORBITAL_RADIUS).mass(MASS),
                Layer::Orbital(ship.side),
            );
            self.orbitals.push(Orbital {
                id,
                owner: ship.id,
                side: ship.side,
                body,
                position: craft.position,
                lead,
            });
        }
    }

    pub(super) fn drive_orbitals(&mut self) {
        for orbital in &mut self.orbitals {
            let Some(ship) = self.sky.ship(orbital.owner) else { continue };
            let (state, [offset, velocity]) =
                (self.physics.state(orbital.body), orbital.slot(ship.radius, self.sky.tick));
            let error = ship.craft.position + offset - state.position;
            // From far off, it comes no faster than it can stop.
            let closing = (error * GAIN).clamp_length_max((THRUST * error.length()).sqrt());
            let turning = -offset * velocity.length_squared() / offset.length_squared();
            let thrust =
                turning + (ship.craft.velocity + velocity + closing - state.velocity) * 4.0 * GAIN;
            let body = self.physics.body(orbital.body);
            body.apply_impulse(thrust.clamp_length_max(THRUST) * MASS * SECONDS, false);
            orbital.position = state.position + body.linvel() * SECONDS;
        }
    }
}
