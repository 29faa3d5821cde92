//! The records of moving frames. A frame goes by an [id](crate::FrameId::as_agent) as an agent does,
//! and has a [`Pose`](super::Pose).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{MeshPolygon, Surface};
use crate::{AgentId, Name, Vec3};

/// What all frames of one type share, in their own coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Deck {
    /// What a [`Frame`] knows it by.
    pub id: u64,
    /// Its triangles.
    pub surfaces: Arc<[Surface]>,
    /// Its navmesh for the smallest agents.
    pub polygons: Arc<[MeshPolygon]>,
}

/// A frame is there from now on, until it is [removed](super::Record::Removed).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Its id.
    pub agent: AgentId,
    /// What tools call it.
    pub name: String,
    /// The id of its [`Deck`].
    pub deck: u64,
}

impl Frame {
    /// A frame.
    pub fn new(agent: AgentId, name: impl Into<String>, deck: u64) -> Self {
        Self { agent, name: name.into(), deck }
    }
}

/// The frame that an agent is on. Its pose stays in the world's coordinates, and its
/// [`Route`](super::Route) is in the frame's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aboard {
    /// Who.
    pub agent: AgentId,
    /// `None` once it is back on the still ground.
    pub frame: Option<AgentId>,
}

impl Aboard {
    /// An agent on a frame, or on none.
    pub fn new(agent: AgentId, frame: Option<AgentId>) -> Self {
        Self { agent, frame }
    }
}

/// The things that are fixed to a frame or an agent, such as cannons and sails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fittings {
    /// Whose.
    pub agent: AgentId,
    /// All of them.
    pub items: Vec<Fitting>,
}

impl Fittings {
    /// Fittings.
    pub fn new(agent: AgentId, items: Vec<Fitting>) -> Self {
        Self { agent, items }
    }
}

/// One of the [`Fittings`], in its owner's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fitting {
    /// Such as `cannon`.
    pub model: Name,
    /// Where it stands.
    pub position: Vec3,
    /// The way that it faces.
    pub facing: Vec3,
    /// Its width, height and depth, in meters.
    pub size: Vec3,
    /// Red, green and blue.
    pub color: [u8; 3],
}

impl Fitting {
    /// One that faces -Z.
    pub fn new(model: Name, position: Vec3, size: Vec3, color: [u8; 3]) -> Self {
        Self { model, position, facing: Vec3::NEG_Z, size, color }
    }
}
