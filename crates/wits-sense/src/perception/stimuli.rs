//! What the host hands over to be sensed: bodies and noises.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, FramePoint, Name, Quat, Vec3};

use super::Aboard;
use super::senses::check_amount;

/// One body in one tick: something that can be seen, and that senses if its id was given
/// [`Senses`](super::Senses).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Presence {
    /// The host's id for it.
    pub id: AgentId,
    /// The side that it is on.
    pub team: Option<Name>,
    /// Where its feet are, or the middle of a ship. Ranges and angles are measured between these.
    pub position: Vec3,
    /// In meters a second, over the ground that it is on.
    pub velocity: Vec3,
    /// The same two on the moving frame that it is on.
    pub aboard: Option<Aboard>,
    /// The turn that takes -Z to the way it faces, and Y to its own up.
    pub rotation: Quat,
    /// From 0 to 1. It multiplies the range at which it is seen, and how fast it is noticed.
    pub visibility: f32,
    /// How far above its position the point is that others must have a clear line to.
    pub visible_height: f32,
}

impl Presence {
    /// A body with no team, at rest, facing -Z, and fully visible at a height of 1.6.
    pub fn new(id: AgentId, position: Vec3) -> Self {
        Self {
            id,
            team: None,
            position,
            velocity: Vec3::ZERO,
            aboard: None,
            rotation: Quat::IDENTITY,
            visibility: 1.0,
            visible_height: 1.6,
        }
    }

    /// On this team.
    pub fn team(self, team: impl Into<Option<Name>>) -> Self {
        Self { team: team.into(), ..self }
    }

    /// With this velocity.
    pub fn velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// On a moving frame.
    pub fn aboard(self, aboard: impl Into<Option<Aboard>>) -> Self {
        Self { aboard: aboard.into(), ..self }
    }

    /// With this rotation.
    pub fn rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// With this visibility.
    pub fn visibility(self, visibility: f32) -> Self {
        Self { visibility, ..self }
    }

    /// Seen at this height.
    pub fn visible_height(self, meters: f32) -> Self {
        Self { visible_height: meters, ..self }
    }

    /// With every number in range, or `None` if it is nowhere.
    pub(super) fn mended(self) -> Option<Self> {
        let is_turn = self.rotation.length_squared().is_normal();
        self.position.is_finite().then(|| Self {
            velocity: if self.velocity.is_finite() { self.velocity } else { Vec3::ZERO },
            rotation: if is_turn { self.rotation.normalize() } else { Quat::IDENTITY },
            aboard: self.aboard.filter(|it| (it.position + it.velocity).is_finite()),
            visibility: if self.visibility < 1.0 { self.visibility.max(0.0) } else { 1.0 },
            visible_height: if self.visible_height.is_finite() { self.visible_height } else { 0.0 },
            ..self
        })
    }

    /// The point this far along its own up.
    pub(super) fn above(&self, height: f32) -> Vec3 {
        self.position + self.rotation * Vec3::Y * height
    }
}

/// A sound at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Noise {
    /// What it sounds like, such as `footstep`.
    pub kind: Name,
    /// Where it is made.
    pub position: Vec3,
    /// The same on the moving frame that it is made on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aboard: Option<Aboard>,
    /// Its loudness: how many meters away ordinary ears hear it in the open.
    pub range: f32,
    /// Whom it gives away. Those who hear it take that body to be at the noise.
    pub source: Option<AgentId>,
}

impl Noise {
    /// A noise that gives nobody away, such as a thrown stone.
    pub fn new(kind: impl Into<Name>, position: Vec3, range: f32) -> Self {
        Self { kind: kind.into(), position, aboard: None, range, source: None }
    }

    /// Made by this body, which does not hear it itself.
    pub fn by(self, source: AgentId) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Remembered at this spot of a frame, which should be where it is made. A noise whose source is on
    /// a frame needs none.
    pub fn aboard(self, spot: FramePoint) -> Self {
        Self {
            aboard: spot.frame.map(|frame| Aboard::new(frame, spot.position, Vec3::ZERO)),
            ..self
        }
    }

    /// Gives the error that making it would.
    ///
    /// # Errors
    ///
    /// If its position or range is not finite, or the range is negative.
    pub fn check(&self) -> Result<(), Error> {
        if !self.position.is_finite() || self.aboard.is_some_and(|it| !it.position.is_finite()) {
            let message = format!("the noise is at {}, which is not finite", self.position);
            return Err(Error::invalid(message));
        }
        check_amount("the noise's range", self.range)
    }
}
