//! How a fighter's body walks, turns, jumps and collides. It is the same whoever holds the controls.

use std::f32::consts::{PI, TAU};

use serde::Serialize;
use wits::ability::Motion;
use wits::planar::{from_world, to_world};
use wits::{Quat, Vec2, Vec3};

use super::arena::Arena;

pub(super) const RADIUS: f32 = 0.4;
/// The highest edge that it walks up or down.
pub(super) const STEP: f32 = 0.3;
/// In meters a second, each second.
pub(super) const ACCELERATION: f32 = 30.0;
const GRAVITY: f32 = 22.0;
/// In degrees a second.
const TURN_RATE: f32 = 720.0;
/// The share of a push that is done in a tick.
const RECOIL: f32 = 0.18;
/// The meters in a tick by which one who has dropped beside an edge is eased off it.
const EASING: f32 = 0.05;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Frame {
    pub(super) position: Vec3,
    /// How it has moved in the last tick, from all causes.
    pub(super) velocity: Vec3,
    /// Radians about Y, from facing -Z.
    yaw: f32,
    walk: Vec2,
    /// Its upward speed, while it is in the air.
    flight: Option<f32>,
    /// How far it has yet to be thrown.
    pub(super) push: Vec2,
}

impl Frame {
    pub(super) fn new(position: Vec3, facing: Vec2) -> Self {
        let (velocity, walk, push) = Default::default();
        Self { position, velocity, yaw: yaw_of(facing), walk, flight: None, push }
    }

    pub(super) fn rotation(&self) -> Quat {
        let (sine, cosine) = libm::sincosf(self.yaw / 2.0);
        Quat::from_xyzw(0.0, sine, 0.0, cosine)
    }

    /// How high it is above what it would land on.
    pub(super) fn clearance(&self, arena: &Arena) -> f32 {
        self.position.y - arena.ground(self.position, self.position.y + STEP)
    }

    /// Ends its walk and any push, so that a dodge goes exactly where it is aimed.
    pub(super) fn plant(&mut self) {
        (self.walk, self.push) = (Vec2::ZERO, Vec2::ZERO);
    }

    pub(super) fn step(
        &mut self,
        arena: &Arena,
        motion: &Motion,
        walk: Vec2,
        facing: Vec2,
        seconds: f32,
    ) {
        if facing.length_squared() > 1e-8 {
            let most = motion.turn_rate.min(TURN_RATE).to_radians() * seconds;
            self.yaw = wrapped(self.yaw + wrapped(yaw_of(facing) - self.yaw).clamp(-most, most));
        }
        self.walk += (walk * motion.pace - self.walk).clamp_length_max(ACCELERATION * seconds);
        let thrown = if self.push.length() > 0.01 { self.push * RECOIL } else { self.push };
        self.push -= thrown;
        self.slide(arena, self.walk * seconds + from_world(motion.travel) + thrown);

        if motion.rise > 0.0 && self.flight.is_none() {
            self.flight = Some((2.0 * GRAVITY * motion.rise).sqrt());
        }
        let ground = arena.ground(self.position, self.position.y + STEP);
        let rising = self.flight.or((self.position.y - ground > STEP).then_some(0.0));
        let height = rising
            .map_or(ground, |speed| self.position.y + (speed - GRAVITY * seconds / 2.0) * seconds);
        self.flight =
            rising.filter(|&speed| height > ground || speed > 0.0).map(|it| it - GRAVITY * seconds);
        self.position.y = height.max(ground);
    }

    /// Moves it as far as the solids let it, and along them.
    pub(super) fn slide(&mut self, arena: &Arena, way: Vec2) {
        let strides = (way.length() / (RADIUS / 2.0)).ceil().max(1.0);
        let (stride, edge) = (way / strides, Vec2::splat(arena.reach - RADIUS));
        let mut place = from_world(self.position);
        for _ in 0..strides as u32 {
            place += stride;
            for solid in arena.solids.iter().filter(|it| it.top > self.position.y + STEP) {
                let (gap, out) = solid.gap(place);
                place += out * (RADIUS - gap).clamp(0.0, stride.length() + EASING);
            }
            place = place.clamp(-edge, edge);
        }
        self.position = to_world(place).with_y(self.position.y);
    }

    /// How far it must move to be clear of another, if that moves as far the other way.
    pub(super) fn overlap(&self, other: &Self) -> Vec2 {
        let offset = from_world(self.position - other.position);
        let is_level = (self.position.y - other.position.y).abs() < 1.5;
        let depth = if is_level { (2.0 * RADIUS - offset.length()).max(0.0) } else { 0.0 };
        offset.normalize_or(Vec2::X) * depth / 2.0
    }
}

fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(-direction.x, -direction.y)
}

fn wrapped(radians: f32) -> f32 {
    (radians + PI).rem_euclid(TAU) - PI
}
