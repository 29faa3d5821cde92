//! The records of how agents are steered, and what they press.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Controls, Name, Vec3};

/// What an agent's body is asked to do, and why. It is [sampled](super::Trace::samples).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Steering {
    /// Whose.
    pub agent: AgentId,
    /// What its AI or its player asks.
    pub controls: Controls,
    /// Whether that is a player.
    pub is_played: bool,
    /// The velocities that make up the movement, each with what asked for it, such as `path` or
    /// `avoidance`.
    pub requests: Vec<(Name, Vec3)>,
    /// Where requests have priorities: the one that got most, and what each asked for before it was cut.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<(Name, Vec<Vec3>)>,
}

impl Steering {
    /// An AI's controls, with no requests.
    pub fn new(agent: AgentId, controls: Controls) -> Self {
        Self { agent, controls, is_played: false, requests: Vec::new(), contest: None }
    }
}

/// A press of a button has taken effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pressed {
    /// Whose.
    pub agent: AgentId,
    /// The controls at that time.
    pub controls: Controls,
}

impl Pressed {
    /// A press.
    pub fn new(agent: AgentId, controls: Controls) -> Self {
        Self { agent, controls }
    }
}

/// A company's slots. They are [sampled](super::Trace::samples), and hold until the next sample.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranks {
    /// Who leads it.
    pub leader: AgentId,
    /// By rank, and from left to right.
    pub slots: Vec<RankSlot>,
}

impl Ranks {
    /// A leader's slots.
    pub fn new(leader: AgentId, slots: Vec<RankSlot>) -> Self {
        Self { leader, slots }
    }
}

/// One slot of the [`Ranks`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankSlot {
    /// Whose.
    pub agent: AgentId,
    /// Where it is.
    pub position: Vec3,
    /// How it moves. Y is 0.
    pub velocity: Vec3,
    /// Whether its member has broken off to do something else.
    pub is_away: bool,
    /// Whether its member has been left behind.
    pub is_lost: bool,
}
