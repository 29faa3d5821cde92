//! What a game looks like, as plain data for a viewer. `docs/viewer.md` lists the models.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Name, Vec3};

/// What holds for the whole scene. A game that gives one draws its obstacles as [`Figure`]s.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Stage {
    /// Whether it is dark.
    pub is_night: bool,
    /// The side that it is best seen from, as a direction. With zero, any will do.
    pub front: Vec3,
    /// What each button of the [`Controls`](crate::Controls) does, from button 0.
    pub buttons: Vec<Name>,
    /// What a player is shown, such as `Gold` and `160`.
    pub readouts: Vec<(Name, String)>,
}

/// What stands at an id's [`Pose`](super::Pose), until that is [removed](super::Record::Removed).
/// With no [`Identity`](super::Identity), it is only scenery.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// Whose.
    pub agent: AgentId,
    /// Such as `swordsman`.
    pub model: Name,
    /// The red, green and blue of its side.
    pub color: [u8; 3],
    /// Its width, height and depth, in meters.
    pub size: Vec3,
    /// How far above its pose it stands.
    pub lift: f32,
    /// The share of its health that is left, if it has any.
    pub health: Option<f32>,
}

impl Figure {
    /// One that stands on its pose, and has no health.
    pub fn new(agent: AgentId, model: Name, color: [u8; 3], size: Vec3) -> Self {
        Self { agent, model, color, size, lift: 0.0, health: None }
    }
}

/// Something was shot or thrown in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// Such as `arrow`.
    pub model: Name,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// How far above the straight line it is halfway.
    pub rise: f32,
    /// How long it takes.
    pub ticks: u32,
}

impl Flight {
    /// A straight one.
    pub fn new(model: Name, from: Vec3, to: Vec3, ticks: u32) -> Self {
        Self { model, from, to, rise: 0.0, ticks }
    }

    /// Where it is after so many ticks, which need not be whole.
    pub fn position(&self, ticks: f32) -> Vec3 {
        let share = (ticks / self.ticks.max(1) as f32).clamp(0.0, 1.0);
        self.from.lerp(self.to, share) + Vec3::Y * 4.0 * self.rise * share * (1.0 - share)
    }
}
