//! How one missile flies. Its motor pushes only along its nose, and that turns only so fast, so it can miss.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, Vec3};

use super::craft::check_positive;
use crate::aim::lead;
use crate::steer::Blip;

/// How hard it leans against the part of its velocity that is off course.
const GAIN: f32 = 3.0;
/// With its target inside its turn for so many seconds, it is caught in a scissors.
const SCISSORS: f32 = 1.5;

/// What one type of missile can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MissileType {
    /// The meters a second at which drag equals its thrust. Default 200.
    pub speed: f32,
    /// What its motor gives it, in meters a second each second. Default 200.
    pub acceleration: f32,
    /// In degrees a second. Default 150.
    pub turn_rate: f32,
    /// The seconds that its fuel lasts. Default 8.
    pub life: f32,
    /// The meters within which it can take a new target. Default 400.
    pub reach: f32,
    /// The meters from a target's edge at which it goes off. Default 1.
    pub fuse: f32,
}

impl Default for MissileType {
    fn default() -> Self {
        Self {
            speed: 200.0,
            acceleration: 200.0,
            turn_rate: 150.0,
            life: 8.0,
            reach: 400.0,
            fuse: 1.0,
        }
    }
}

impl MissileType {
    /// Refuses a number that is not above 0, or beyond all reason.
    pub fn check(&self) -> Result<(), Error> {
        let Self { speed, acceleration, turn_rate, life, reach, fuse } = *self;
        let names = ["speed", "acceleration", "turn_rate", "life", "reach", "fuse"];
        check_positive(names.into_iter().zip([speed, acceleration, turn_rate, life, reach, fuse]))
    }
}

/// What a missile is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Guidance {
    /// It was fired at a target behind its launcher, and spreads out before it turns back.
    Fanning,
    /// It is turning onto a target that it has not yet had a chance to hit.
    Acquiring,
    /// It can hit its target.
    Homing,
    /// It could not, and is coming around for another pass.
    Returning,
    /// It is flying off, to get room for that.
    Extending,
    /// It has no target.
    Lost,
}

/// One missile in flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Missile {
    /// It counts up from 0 among its [`Missiles`](super::Missiles).
    pub number: u64,
    /// Who fired it.
    pub owner: AgentId,
    /// The game's own number, from its volley.
    pub tag: u32,
    /// Where it is.
    pub position: Vec3,
    /// In meters a second.
    pub velocity: Vec3,
    /// The way that its motor pushes.
    pub nose: Vec3,
    /// Whom it is after.
    pub target: Option<AgentId>,
    /// What it is doing.
    pub guidance: Guidance,
    pub(super) kind: MissileType,
    /// The type of its target.
    pub(super) sort: u32,
    pub(super) age: f32,
    /// The age at which its guidance began.
    pub(super) since: f32,
}

impl Missile {
    pub(super) fn switch(&mut self, guidance: Guidance) {
        if self.guidance != guidance {
            (self.guidance, self.since) = (guidance, self.age);
        }
    }

    fn turn_radius(&self) -> f32 {
        let (kind, speed) = (&self.kind, self.velocity.length());
        (speed * speed / kind.acceleration).max(speed / kind.turn_rate.to_radians())
    }

    /// The way to where it would meet a target, and the seconds until then.
    fn meeting(&self, target: &Blip) -> (Vec3, f32) {
        let (offset, speed) =
            (target.position - self.position, self.velocity.length().max(0.7 * self.kind.speed));
        let meeting = lead(offset, target.velocity, speed, Vec3::ZERO);
        meeting
            .map_or((offset, f32::INFINITY), |it| (it.direction * speed * it.seconds, it.seconds))
    }

    /// Whether it can turn tightly enough to meet a target on this pass, before its fuel is gone.
    pub(super) fn can_hit(&self, target: &Blip) -> bool {
        let ((way, seconds), ahead) = (self.meeting(target), self.velocity.normalize_or(self.nose));
        let aside = (way.cross(ahead).length() - target.radius - self.kind.fuse).max(0.0);
        way.dot(ahead) > 0.0
            && way.length_squared() >= 2.0 * self.turn_radius() * aside
            && self.age + seconds <= self.kind.life
    }

    /// Goes on to the guidance that suits how things stand with its target.
    pub(super) fn review(&mut self, target: &Blip) {
        /// The seconds for which it fans out.
        const FAN: f32 = 0.45;
        let (lasted, room) =
            (self.age - self.since, self.position.distance(target.position) / self.turn_radius());
        self.switch(match self.guidance {
            Guidance::Fanning if lasted < FAN => Guidance::Fanning,
            Guidance::Extending if room < 1.5 && lasted < 2.0 => Guidance::Extending,
            _ if self.can_hit(target) => Guidance::Homing,
            Guidance::Returning | Guidance::Acquiring if lasted > SCISSORS && room < 1.0 => {
                Guidance::Extending
            }
            Guidance::Homing | Guidance::Returning => Guidance::Returning,
            _ => Guidance::Acquiring,
        });
    }

    pub(super) fn fly(&mut self, target: Option<&Blip>, seconds: f32) {
        let wanted = match (self.guidance, target) {
            (Guidance::Fanning, _) | (_, None) => self.nose,
            (Guidance::Extending, Some(target)) => self.position - target.position + self.velocity,
            (_, Some(target)) => {
                let way = self.meeting(target).0.normalize_or(self.nose);
                way * self.kind.speed - (self.velocity - way * self.velocity.dot(way)) * GAIN
            }
        };
        let (wanted, most) =
            (wanted.normalize_or(self.nose), self.kind.turn_rate.to_radians() * seconds);
        let (sine, cosine) = libm::sincosf(most.min(std::f32::consts::PI));
        let aside = (wanted - self.nose * wanted.dot(self.nose))
            .normalize_or(self.nose.any_orthonormal_vector());
        self.nose = if wanted.dot(self.nose) >= cosine {
            wanted
        } else {
            (self.nose * cosine + aside * sine).normalize()
        };
        let share = (self.kind.acceleration * seconds / self.kind.speed).min(1.0);
        self.velocity = self.velocity.lerp(self.nose * self.kind.speed, share);
        (self.position, self.age) = (self.position + self.velocity * seconds, self.age + seconds);
    }

    /// Whether it has come within its fuse of something in the last tick.
    pub(super) fn has_reached(&self, other: &Blip, seconds: f32) -> bool {
        let (way, back) =
            (other.position - self.position, (other.velocity - self.velocity) * seconds);
        let share = (way.dot(back) / back.length_squared().max(1e-9)).clamp(0.0, 1.0);
        (way - back * share).length_squared()
            <= (other.radius + self.kind.fuse) * (other.radius + self.kind.fuse)
    }
}
