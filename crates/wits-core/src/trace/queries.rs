//! The records of spatial queries.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Vec3};

/// A spatial query weighed its points. Each fallback that it then tries has a record of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryRecord {
    /// Who asked.
    pub agent: AgentId,
    /// Where the asker stood.
    pub origin: Vec3,
    /// The query's file, with its line if it is part of another asset.
    pub name: String,
    /// 0 for the query itself, 1 for its fallback, and so on.
    pub fallback: u32,
    /// The generator in one line, such as `ring 6 count 12`.
    pub generator: String,
    /// Each test in one line, such as `cover $threat`, in the order written.
    pub tests: Vec<String>,
    /// Every point, in the generator's order.
    pub points: Vec<QueryPoint>,
}

/// One point of a [`QueryRecord`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryPoint {
    /// Where it is.
    pub position: Vec3,
    /// The agent that it stands for, if any.
    pub agent: Option<AgentId>,
    /// From 0 to 1. It is 0 for a point that was rejected or off the mesh.
    pub score: f32,
    /// What each test measured, with 1 for yes and 0 for no. `None` if the test had no answer, or
    /// did not run because the point was already out.
    pub values: Vec<Option<f32>>,
    /// What became of it.
    pub fate: Fate,
}

/// What became of a query's point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It is the answer, or one of the answers.
    Chosen,
    /// No test has rejected it, but it was not picked.
    Passed,
    /// The test at this place in the written order rejected it.
    Rejected(u32),
    /// It passed, but this agent had claimed the spot.
    Claimed(AgentId),
    /// It was to be projected onto the mesh, and no ground is near.
    OffMesh,
}
