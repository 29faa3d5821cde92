//! The records of who is there, where they are going, and what happens to them.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Name, Quat, Value, Vec3};

/// An agent is there from now on, or has another name, team or size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Identity {
    /// Who.
    pub agent: AgentId,
    /// What tools call it. If it is empty, they use its id.
    pub name: String,
    /// The side that it is on.
    pub team: Option<String>,
    /// Its size, in meters.
    pub radius: f32,
}

impl Identity {
    /// An agent of no team and no size.
    pub fn new(agent: AgentId, name: impl Into<String>) -> Self {
        Self { agent, name: name.into(), team: None, radius: 0.0 }
    }
}

/// Where an agent is after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// Whose.
    pub agent: AgentId,
    /// Where its feet are.
    pub position: Vec3,
    /// In meters a second.
    pub velocity: Vec3,
    /// The turn that takes -Z to the way it faces.
    pub rotation: Quat,
}

impl Pose {
    /// A pose.
    pub fn new(agent: AgentId, position: Vec3, velocity: Vec3, rotation: Quat) -> Self {
        Self { agent, position, velocity, rotation }
    }
}

/// Where an agent is going after a tick, or why it is not moving.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// Whose.
    pub agent: AgentId,
    /// Such as `moving` or `unreachable`.
    pub status: Name,
    /// A point, an agent that it follows, or nothing.
    pub goal: Value,
    /// The points of its path that are still ahead.
    pub points: Vec<Vec3>,
    /// The agent that holds it up, or that it gives way to.
    #[serde(default)]
    pub hindrance: Option<AgentId>,
}

impl Route {
    /// A status, with no goal and no path.
    pub fn new(agent: AgentId, status: Name) -> Self {
        Self { agent, status, goal: Value::Nothing, points: Vec::new(), hindrance: None }
    }
}

/// Something happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// What, such as `arrived`.
    pub kind: Name,
    /// To whom, unless it happened to the world.
    pub agent: Option<AgentId>,
    /// Whom else it concerns, such as the one who was seen.
    pub other: Option<AgentId>,
    /// What else there is to say, such as the name of a link. It may be empty.
    pub detail: String,
}

impl Event {
    /// An event with no detail.
    pub fn new(kind: Name, agent: Option<AgentId>) -> Self {
        Self { kind, agent, other: None, detail: String::new() }
    }
}
