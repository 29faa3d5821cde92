//! What one agent senses at one tick, in full.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{AgentId, Name};

/// What one agent senses and remembers after a tick, as [`State::sensed`](super::State::sensed) gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sensed {
    /// Who.
    pub agent: AgentId,
    /// Where it looks from.
    pub eye: Vec3,
    /// The way it looks.
    pub facing: Vec3,
    /// How far it sees, in meters.
    pub sight_range: f32,
    /// The whole angle of its cone of sight, in degrees.
    pub field_of_view: f32,
    /// Those that it knows of, by id.
    pub contacts: Vec<Known>,
    /// The noises that it remembers, the latest last.
    pub noises: Vec<KnownNoise>,
    /// The bodies near it that it does not see, by id.
    pub unseen: Vec<Unseen>,
}

/// Someone that an agent sees or remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    /// Who is known.
    pub id: AgentId,
    /// `hostile`, `neutral` or `friendly`.
    pub relation: String,
    /// What the latest news came by: `sight`, `hearing`, `damage` or `team`.
    pub sense: String,
    /// Whether it is seen now.
    pub is_visible: bool,
    /// Where it was last known to be.
    pub position: Vec3,
    /// How it was moving then.
    pub velocity: Vec3,
    /// How many seconds ago that was.
    pub age: f32,
    /// From 1 when fresh to 0 when forgotten.
    pub confidence: f32,
}

/// A noise that an agent remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownNoise {
    /// What it sounded like.
    pub kind: Name,
    /// Who made it, if the noise told.
    pub source: Option<AgentId>,
    /// Where it was made.
    pub position: Vec3,
    /// How many seconds ago.
    pub age: f32,
    /// From 1 at the ear to 0 at the edge of hearing.
    pub strength: f32,
}

/// A body that an agent does not see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unseen {
    /// Who is not seen.
    pub id: AgentId,
    /// How far away it truly is, which the agent does not know.
    pub distance: f32,
    /// How near the agent is to noticing it, from 0 to 1.
    pub awareness: f32,
    /// Why it is not seen.
    pub reason: UnseenReason,
}

/// Why a body is not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UnseenReason {
    /// It is a friend or a neutral, and the agent is set not to notice those.
    Ignored,
    /// It is too far away.
    OutOfRange,
    /// It is within range, but its visibility is too low for this distance.
    Concealed,
    /// It is outside the field of view.
    OutsideView,
    /// Something stands between them.
    Blocked,
    /// The tick's rays ran out before its turn.
    WaitingForRay,
    /// It is in plain view, and awareness is still building.
    BuildingAwareness,
    /// It has been noticed, and the reaction delay has not passed.
    Reacting,
}

impl UnseenReason {
    /// The reason in words, such as `outside the field of view`.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Ignored => "ignored for its team",
            Self::OutOfRange => "out of range",
            Self::Concealed => "too well concealed",
            Self::OutsideView => "outside the field of view",
            Self::Blocked => "the line of sight is blocked",
            Self::WaitingForRay => "waiting for a ray",
            Self::BuildingAwareness => "still building awareness",
            Self::Reacting => "noticed, and about to react",
        }
    }
}
