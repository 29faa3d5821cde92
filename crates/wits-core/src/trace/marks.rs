//! What a host adds to a trace for its own debugging. Each lasts one tick.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Name, Vec3};

/// A line to draw in the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The name by which it is shown or hidden with others of its sort.
    pub layer: Name,
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// The agent that it is about.
    pub agent: Option<AgentId>,
}

impl Line {
    /// A white line that is about nobody.
    pub fn new(layer: Name, from: Vec3, to: Vec3) -> Self {
        Self { layer, from, to, color: [u8::MAX; 3], agent: None }
    }
}

/// A remark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The agent that it is about.
    pub agent: Option<AgentId>,
    /// What it says.
    pub text: String,
    /// The place that it is about.
    pub position: Option<Vec3>,
}

impl Note {
    /// A remark about an agent, or about the world.
    pub fn new(agent: Option<AgentId>, text: impl Into<String>) -> Self {
        Self { agent, text: text.into(), position: None }
    }
}
