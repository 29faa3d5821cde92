//! Aiming, steering, the flight model, pilots and missiles, with no game.

mod aiming;
mod craft;
mod maneuvers;
mod missiles;
mod steering;

use wits_core::{AgentId, Random, Vec3};
use wits_motion::steer::Blip;

const TICK: f32 = 1.0 / 60.0;

fn id(number: u64) -> AgentId {
    AgentId::from_bits(number)
}

fn blip(number: u64, position: [f32; 3], radius: f32) -> Blip {
    Blip::new(id(number), position.into(), radius)
}

fn anywhere(random: &mut Random, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.range(-reach, reach)))
}
