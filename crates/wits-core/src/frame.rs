//! Spaces that move, such as a ship's: their names, their poses, and points in them.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::{AgentId, Error, Quat, Vec3};

/// Names a moving frame. A `World` hands these out, and never the same one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FrameId(NonZeroU32);

impl FrameId {
    /// The id with this number, for a host that uses a part alone.
    pub const fn new(number: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(number))
    }

    /// The number that it was made from.
    pub const fn number(self) -> u32 {
        self.0.get() - 1
    }

    /// A point in its coordinates.
    pub const fn at(self, position: Vec3) -> FramePoint {
        FramePoint { frame: Some(self), position }
    }

    /// The id that stands for it in a trace, and that no agent of a `World` has.
    pub const fn as_agent(self) -> AgentId {
        AgentId::from_bits(1 << 30 | self.number() as u64)
    }
}

/// A point that moves with a frame, or one of the world. A [`Vec3`] converts to the latter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FramePoint {
    /// `None` is the still ground.
    pub frame: Option<FrameId>,
    /// In that frame's coordinates.
    pub position: Vec3,
}

impl From<Vec3> for FramePoint {
    fn from(position: Vec3) -> Self {
        Self { frame: None, position }
    }
}

/// Where a frame is in the world, and how it is turned.
///
/// ```
/// use wits_core::{Placement, Quat, Vec3};
///
/// let ship = Placement::new(Vec3::new(100.0, 0.0, 0.0), Quat::from_rotation_y(std::f32::consts::PI));
/// let bow = ship.to_world(Vec3::new(0.0, 2.0, -10.0));
/// assert!(bow.distance(Vec3::new(100.0, 2.0, 10.0)) < 1e-4);
/// assert!((ship.to_local(bow).z + 10.0).abs() < 1e-4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Where its origin is.
    pub position: Vec3,
    /// The turn that takes its axes to the world's. It has length 1.
    pub rotation: Quat,
}

impl Placement {
    /// That of the world itself.
    pub const IDENTITY: Self = Self::new(Vec3::ZERO, Quat::IDENTITY);

    /// A placement.
    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// Where one of its points is in the world.
    #[inline]
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// Which of its points is at a point of the world.
    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.turn_to_local(point - self.position)
    }

    /// A direction of the world, in its axes. For the other way, multiply by [`rotation`](Self::rotation).
    #[inline]
    pub fn turn_to_local(&self, direction: Vec3) -> Vec3 {
        self.rotation.conjugate() * direction
    }

    /// Refuses a position that is not finite, and a rotation whose length is not 1.
    pub fn check(&self) -> Result<(), Error> {
        let Self { position, rotation } = self;
        if !position.length_squared().is_finite() {
            let message =
                format!("the position is {position:?}, which is too large or not a number");
            return Err(Error::invalid(message));
        }
        if (rotation.length() - 1.0).abs() < 0.01 {
            return Ok(());
        }
        Err(Error::invalid(format!("the rotation is {rotation}, but must have length 1")))
    }
}

/// Not turned.
impl From<Vec3> for Placement {
    fn from(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }
}
