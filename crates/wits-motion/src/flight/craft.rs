//! The one flight model.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Controls, Error, Quat, Vec3};

use crate::steer::{Blip, RESPONSE};

/// The button that fires a craft's guns.
pub const FIRE: u32 = 0;
/// The button that cuts its engines, so that it coasts one way while it faces another.
pub const CLUTCH: u32 = 1;

/// What one type of craft can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Airframe {
    /// In kilograms. Default 1,000.
    pub mass: f32,
    /// The most newtons sideways, up or down, and ahead. Default 50,000, 50,000 and 80,000.
    pub thrust: Vec3,
    /// The same backward. Default 50,000.
    pub reverse_thrust: f32,
    /// The meters a second that a full stick asks for. Default 80.
    pub speed: f32,
    /// The most degrees a second of pitch, yaw and roll. Default 120, 120 and 180.
    pub turn_rate: Vec3,
    /// The most that those change in a second. Default 600.
    pub turn_acceleration: f32,
    /// In meters. Default 4.
    pub radius: f32,
}

impl Default for Airframe {
    fn default() -> Self {
        Self {
            mass: 1e3,
            thrust: Vec3::new(5e4, 5e4, 8e4),
            reverse_thrust: 5e4,
            speed: 80.0,
            turn_rate: Vec3::new(120.0, 120.0, 180.0),
            turn_acceleration: 600.0,
            radius: 4.0,
        }
    }
}

impl Airframe {
    /// Refuses a number that is not above 0, or beyond all reason.
    pub fn check(&self) -> Result<(), Error> {
        let Self { mass, thrust, reverse_thrust, speed, turn_rate, turn_acceleration, radius } =
            *self;
        let numbers =
            [("mass", mass), ("reverse_thrust", reverse_thrust), ("speed", speed)].into_iter();
        let numbers = numbers.chain([("turn_acceleration", turn_acceleration), ("radius", radius)]);
        let axes = |name, axes: Vec3| axes.to_array().map(|it| (name, it));
        check_positive(numbers.chain(axes("thrust", thrust)).chain(axes("turn_rate", turn_rate)))
    }
}

pub(crate) fn check_positive(
    numbers: impl IntoIterator<Item = (&'static str, f32)>,
) -> Result<(), Error> {
    numbers.into_iter().find(|(_, it)| !(1e-6..=1e12).contains(it)).map_or(
        Ok(()),
        |(name, value)| {
            Err(Error::invalid(format!("{name} is {value}, but must be above 0 and at most 1e12")))
        },
    )
}

/// Where a craft is, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Craft {
    /// Of its middle.
    pub position: Vec3,
    /// In meters a second.
    pub velocity: Vec3,
    /// It takes -Z to the nose.
    pub rotation: Quat,
    /// In radians a second, about the world's axes.
    pub spin: Vec3,
}

impl Craft {
    /// At rest, with its nose along -Z.
    pub fn at(position: Vec3) -> Self {
        Self { position, velocity: Vec3::ZERO, rotation: Quat::IDENTITY, spin: Vec3::ZERO }
    }

    /// With its nose along a direction.
    #[must_use]
    pub fn facing(self, direction: Vec3) -> Self {
        let ahead = direction.normalize_or(Vec3::NEG_Z);
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        let axes = wits_core::glam::Mat3::from_cols(right, right.cross(ahead), -ahead);
        Self { rotation: Quat::from_mat3(&axes).normalize(), ..self }
    }

    /// The way that it points.
    #[inline]
    pub fn nose(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// As others sense it.
    pub fn blip(&self, id: AgentId, radius: f32) -> Blip {
        Blip { facing: self.nose(), ..Blip::new(id, self.position, radius).velocity(self.velocity) }
    }

    /// Runs the engines for one tick, and leaves the craft where it is. This is for a game whose physics moves it.
    ///
    /// The engines thrust toward the velocity that the stick asks for, each within its limit, unless the
    /// [`CLUTCH`] is held. Controls that are not finite count as centered.
    #[inline]
    pub fn accelerate(&mut self, controls: &Controls, frame: &Airframe, seconds: f32) {
        let (inward, finite) =
            (self.rotation.conjugate(), |it: Vec3| if it.is_finite() { it } else { Vec3::ZERO });
        if !controls.is_pressed(CLUTCH) {
            let wanted = finite(finite(controls.movement).clamp_length_max(1.0)) * frame.speed;
            let force = (wanted - inward * self.velocity) * frame.mass / RESPONSE.max(seconds);
            let force = force.max(-frame.thrust).min(frame.thrust.with_z(frame.reverse_thrust));
            self.velocity += self.rotation * force * (seconds / frame.mass);
        }
        let wanted = finite(controls.turn).clamp(Vec3::NEG_ONE, Vec3::ONE)
            * frame.turn_rate
            * 1_f32.to_radians();
        self.spin += (self.rotation * wanted - self.spin)
            .clamp_length_max(frame.turn_acceleration.to_radians() * seconds);
    }

    /// [`accelerate`](Self::accelerate), and then a move through empty space.
    pub fn step(&mut self, controls: &Controls, frame: &Airframe, seconds: f32) {
        self.accelerate(controls, frame, seconds);
        self.position += self.velocity * seconds;
        let (sine, cosine) = libm::sincosf(self.spin.length() * seconds / 2.0);
        let turn = Quat::from_vec4((self.spin.normalize_or_zero() * sine).extend(cosine));
        self.rotation = (turn * self.rotation).normalize();
    }
}
