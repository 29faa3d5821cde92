//! What a player or the AI asks of a body.

use serde::{Deserialize, Serialize};
use wits_core::Vec3;

/// How a character wants to move in this tick. The default is to stand still.
///
/// ```
/// use wits_core::Vec3;
/// use wits_motion::Intent;
///
/// let back_away = Intent::moving(Vec3::Z * 2.0).facing(Vec3::NEG_Z);
/// assert_eq!(back_away.facing, Some(Vec3::NEG_Z));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Intent {
    /// In meters a second. A walker ignores its Y.
    pub velocity: Vec3,
    /// The direction to turn toward. `None` keeps the present one.
    pub facing: Option<Vec3>,
}

impl Intent {
    /// Come to rest, and do not turn.
    pub const STOP: Self = Self { velocity: Vec3::ZERO, facing: None };

    /// Move at this velocity, and face along it.
    pub fn moving(velocity: Vec3) -> Self {
        Self { velocity, facing: velocity.try_normalize() }
    }

    /// Face this way, whatever the velocity.
    #[must_use]
    pub fn facing(self, direction: Vec3) -> Self {
        Self { facing: direction.try_normalize(), ..self }
    }
}
