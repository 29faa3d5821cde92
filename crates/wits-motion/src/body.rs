//! The one movement model of everything that walks.

use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{Error, Quat, Vec2, Vec3};
use wits_nav::{Filter, Location, NavMesh};

use crate::Intent;

/// What a body can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// The top speed, in meters a second. Default 3.5.
    pub speed: f32,
    /// The most that velocity changes in a second, in any direction. Default 10.
    pub acceleration: f32,
    /// How fast it turns to face another way, in degrees a second. Default 720.
    pub turn_rate: f32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { speed: 3.5, acceleration: 10.0, turn_rate: 720.0 }
    }
}

impl Limits {
    /// Refuses limits that are negative, not finite or beyond all reason. A speed of 0 is allowed,
    /// and holds a body in place.
    pub fn check(&self) -> Result<(), Error> {
        let ranges = [
            ("speed", self.speed, 0.0, 1e4),
            ("acceleration", self.acceleration, 0.001, 1e6),
            ("turn_rate", self.turn_rate, 0.0, 1e6),
        ];
        match ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&value)) {
            Some((name, value, low, high)) => {
                Err(Error::invalid(format!("{name} is {value}, but must be from {low} to {high}")))
            }
            None => Ok(()),
        }
    }
}

/// Something that walks on a navmesh. It can step in any direction, whichever way it faces.
///
/// See [the crate](crate) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    location: Location,
    velocity: Vec2,
    /// Radians about Y, from facing -Z.
    yaw: f32,
    limits: Limits,
}

impl Body {
    /// A body at rest that faces -Z. It is an error if the limits fail their
    /// [`check`](Limits::check).
    pub fn new(location: Location, limits: Limits) -> Result<Self, Error> {
        limits.check()?;
        Ok(Self { location, velocity: Vec2::ZERO, yaw: 0.0, limits })
    }

    /// Its place on the mesh.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Where its feet are.
    pub fn position(&self) -> Vec3 {
        self.location.position()
    }

    /// Its velocity in plan view: Y is 0, also on a slope.
    pub fn velocity(&self) -> Vec3 {
        to_world(self.velocity)
    }

    /// The turn about Y that takes -Z to the way it faces.
    pub fn rotation(&self) -> Quat {
        let (sine, cosine) = libm::sincosf(self.yaw / 2.0);
        Quat::from_xyzw(0.0, sine, 0.0, cosine)
    }

    /// What it can do.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Changes what it can do, unless the limits fail their [`check`](Limits::check). A body that
    /// is now too fast brakes.
    pub fn set_limits(&mut self, limits: Limits) -> Result<(), Error> {
        limits.check()?;
        self.limits = limits;
        Ok(())
    }

    /// Puts it somewhere else, with the velocity that it has.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// Sets its velocity at once, as a blow or a landing does. One that is not finite counts as 0.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity = finite_or_zero(velocity);
    }

    /// Turns it at once. A direction with no length in plan view changes nothing.
    pub fn set_facing(&mut self, direction: Vec3) {
        self.yaw = yaw_of(direction).unwrap_or(self.yaw);
    }

    /// Does what it can of an intent for one tick: [`accelerate`](Self::accelerate), then a move
    /// along the ground. Walls, and ground that the filter forbids, take away the part of the
    /// velocity that goes into them.
    pub fn step(&mut self, intent: Intent, mesh: &NavMesh, filter: &Filter, seconds: f32) {
        self.accelerate(intent, seconds);
        if self.velocity == Vec2::ZERO || !is_duration(seconds) {
            return;
        }
        let (from, stride) = (self.location, self.velocity * seconds);
        self.location = mesh.slide(from, to_world(stride), filter);

        // Far from the origin two positions are too coarse to subtract, but offsets are exact.
        let mark = from.position();
        let moved = from_world(from.offset_to(mark) - self.location.offset_to(mark));
        if moved.distance(stride) > 1e-6 + 1e-4 * stride.length() {
            self.velocity = (moved / seconds).clamp_length_max(self.velocity.length());
        }
    }

    /// Brings velocity and facing as near to an intent as the limits allow in one tick, and leaves
    /// the body where it is. This is for a host that does the moving itself. A velocity that is not
    /// finite counts as 0.
    pub fn accelerate(&mut self, intent: Intent, seconds: f32) {
        if !is_duration(seconds) {
            return;
        }
        let wanted = finite_or_zero(intent.velocity).clamp_length_max(self.limits.speed);
        let (change, most) = (wanted - self.velocity, self.limits.acceleration * seconds);
        let length = change.length();
        self.velocity =
            if length > most { self.velocity + change * (most / length) } else { wanted };

        if let Some(yaw) = intent.facing.and_then(yaw_of) {
            let most = self.limits.turn_rate.to_radians() * seconds;
            self.yaw = wrap(self.yaw + wrap(yaw - self.yaw).min(most).max(-most));
        }
    }
}

fn is_duration(seconds: f32) -> bool {
    seconds > 0.0 && seconds.is_finite()
}

fn finite_or_zero(velocity: Vec3) -> Vec2 {
    let velocity = from_world(velocity);
    if velocity.length_squared().is_finite() { velocity } else { Vec2::ZERO }
}

fn yaw_of(direction: Vec3) -> Option<f32> {
    let direction = finite_or_zero(direction);
    (direction != Vec2::ZERO).then(|| libm::atan2f(-direction.x, -direction.y))
}

/// Brings an angle that is less than a full turn out of range back to -PI..=PI.
fn wrap(angle: f32) -> f32 {
    if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle }
}
