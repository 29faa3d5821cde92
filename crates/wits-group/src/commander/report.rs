//! What a commander hears.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Vec3};

/// What a game tells commanders on a [`Bus`](wits_core::Bus), of both sides. Each commander knows
/// which ids are its own troops and which its targets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Report {
    /// Someone or something was hit.
    #[non_exhaustive]
    Damage {
        /// Who was hit.
        to: AgentId,
        /// Who did it, if that is known.
        by: Option<AgentId>,
        /// The health that was lost.
        amount: f32,
        /// Where the one who was hit is.
        at: Vec3,
    },
    /// Someone died.
    #[non_exhaustive]
    Death {
        /// Who.
        who: AgentId,
        /// The killer, if that is known.
        by: Option<AgentId>,
        /// Where the one who died was.
        at: Vec3,
    },
    /// A target was destroyed.
    #[non_exhaustive]
    Destruction {
        /// Which.
        target: AgentId,
        /// Who struck last, if that is known.
        by: Option<AgentId>,
    },
}

impl Report {
    /// [`Report::Damage`].
    pub fn damage(to: AgentId, by: Option<AgentId>, amount: f32, at: Vec3) -> Self {
        Self::Damage { to, by, amount, at }
    }

    /// [`Report::Death`].
    pub fn death(who: AgentId, by: Option<AgentId>, at: Vec3) -> Self {
        Self::Death { who, by, at }
    }

    /// [`Report::Destruction`].
    pub fn destruction(target: AgentId, by: Option<AgentId>) -> Self {
        Self::Destruction { target, by }
    }
}
