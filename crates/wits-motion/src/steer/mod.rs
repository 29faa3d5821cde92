//! Steering with no path, in the plane or in space. Each behavior of a [`Mover`] gives an acceleration, and
//! [`Requests`] shares out what the mover has among them, by priority.
//!
//! ```
//! use wits_core::{AgentId, Vec3};
//! use wits_motion::steer::{Blip, Mover, Requests};
//!
//! let rock = Blip::new(AgentId::from_bits(1), Vec3::X * 20.0, 4.0);
//! let mut bee = Mover::new(Vec3::ZERO, 8.0, 20.0).planar();
//! for _ in 0..600 {
//!     let mut requests = Requests::new(bee.acceleration);
//!     requests.add("avoid", bee.avoid([rock], 1.5, 0.5));
//!     requests.add("arrive", bee.arrive(Vec3::X * 40.0, Vec3::ZERO));
//!     bee.step(requests.total(), 1.0 / 60.0);
//!     assert!(bee.position.distance(rock.position) > 4.0);
//! }
//! assert!(bee.position.distance(Vec3::X * 40.0) < 0.01);
//! ```

mod avoiding;
mod flocking;
mod requests;
mod seeking;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Vec3};

pub use self::requests::{Request, Requests};
pub use self::seeking::Wander;

/// The seconds in which a mover would reach the velocity that it wants, if it kept on as it starts.
pub(crate) const RESPONSE: f32 = 0.3;

/// Something that steers.
///
/// See [the module](self) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mover {
    /// Where it is.
    pub position: Vec3,
    /// In meters a second.
    pub velocity: Vec3,
    /// The speed that it travels at.
    pub speed: f32,
    /// The most that its velocity changes in a second.
    pub acceleration: f32,
    /// Its size. Default 0.
    pub radius: f32,
    /// Whether it keeps to the XZ plane, and takes no notice of heights.
    pub is_planar: bool,
}

/// Something else, as far as it can be sensed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blip {
    /// Who or what it is.
    pub id: AgentId,
    /// Where its middle is.
    pub position: Vec3,
    /// In meters a second.
    pub velocity: Vec3,
    /// The way that it points, a meter long.
    pub facing: Vec3,
    /// That of a sphere around it.
    pub radius: f32,
    /// The game's number for its type.
    pub sort: u32,
}

impl Blip {
    /// One that is at rest, and faces -Z.
    pub fn new(id: AgentId, position: Vec3, radius: f32) -> Self {
        Self { id, position, velocity: Vec3::ZERO, facing: Vec3::NEG_Z, radius, sort: 0 }
    }

    /// With a velocity.
    #[must_use]
    pub fn velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// As it will be, if it keeps its velocity.
    #[must_use]
    pub fn after(self, seconds: f32) -> Self {
        Self { position: self.position + self.velocity * seconds, ..self }
    }
}

impl Mover {
    /// One that is at rest, in space.
    pub fn new(position: Vec3, speed: f32, acceleration: f32) -> Self {
        Self { position, velocity: Vec3::ZERO, speed, acceleration, radius: 0.0, is_planar: false }
    }

    /// In the plane.
    #[must_use]
    pub fn planar(self) -> Self {
        Self { is_planar: true, ..self }
    }

    /// Moves it as a point, within its limits. A craft has its own [flight model](crate::flight::Craft).
    pub fn step(&mut self, acceleration: Vec3, seconds: f32) {
        let change = self.flat(acceleration).clamp_length_max(self.acceleration) * seconds;
        if change.is_finite() {
            self.velocity = (self.velocity + change).clamp_length_max(self.speed);
            self.position += self.velocity * seconds;
        }
    }

    /// Takes on a velocity.
    #[inline]
    pub fn match_velocity(&self, velocity: Vec3) -> Vec3 {
        (self.flat(velocity - self.velocity) / RESPONSE).clamp_length_max(self.acceleration)
    }

    #[inline]
    fn flat(&self, way: Vec3) -> Vec3 {
        if self.is_planar { way.with_y(0.0) } else { way }
    }

    /// Some direction that is square to another, and that the mover can go in.
    fn beside(&self, way: Vec3) -> Vec3 {
        way.cross(Vec3::Y).normalize_or(Vec3::X)
    }
}
