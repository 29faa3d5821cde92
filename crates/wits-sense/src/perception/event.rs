//! What perception reports.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Name, Vec3};

/// Something that an agent came to know in a step. Match a variant with `..`, since it may gain
/// fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SenseEvent {
    /// It began to see a body.
    #[non_exhaustive]
    Saw {
        /// Who saw.
        agent: AgentId,
        /// Who was seen.
        other: AgentId,
    },
    /// It no longer sees a body, and now remembers it.
    #[non_exhaustive]
    LostSight {
        /// Who saw.
        agent: AgentId,
        /// Who was seen.
        other: AgentId,
    },
    /// It heard a noise.
    #[non_exhaustive]
    Heard {
        /// Who heard.
        agent: AgentId,
        /// What it sounded like.
        kind: Name,
        /// Where it was made.
        position: Vec3,
        /// Whom it gave away.
        source: Option<AgentId>,
    },
    /// It felt damage.
    #[non_exhaustive]
    Damaged {
        /// Who was hurt.
        agent: AgentId,
        /// By whom.
        attacker: Option<AgentId>,
        /// How much, in the game's own unit.
        amount: f32,
    },
    /// A teammate told it of a body that it had no recent news of.
    #[non_exhaustive]
    Told {
        /// Who was told.
        agent: AgentId,
        /// Of whom.
        other: AgentId,
        /// Who told.
        by: AgentId,
    },
    /// It forgot a contact.
    #[non_exhaustive]
    Forgot {
        /// Who forgot.
        agent: AgentId,
        /// Who was forgotten.
        other: AgentId,
    },
}

impl SenseEvent {
    /// The agent that it happened to.
    pub fn agent(&self) -> AgentId {
        let (Self::Saw { agent, .. }
        | Self::LostSight { agent, .. }
        | Self::Heard { agent, .. }
        | Self::Damaged { agent, .. }
        | Self::Told { agent, .. }
        | Self::Forgot { agent, .. }) = *self;
        agent
    }

    /// The body that it is about, if one is known.
    pub fn other(&self) -> Option<AgentId> {
        match *self {
            Self::Saw { other, .. }
            | Self::LostSight { other, .. }
            | Self::Told { other, .. }
            | Self::Forgot { other, .. } => Some(other),
            Self::Heard { source: other, .. } | Self::Damaged { attacker: other, .. } => other,
        }
    }

    /// The word that logs use, such as `lost_sight`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Saw { .. } => "saw",
            Self::LostSight { .. } => "lost_sight",
            Self::Heard { .. } => "heard",
            Self::Damaged { .. } => "damaged",
            Self::Told { .. } => "told",
            Self::Forgot { .. } => "forgot",
        }
    }
}
