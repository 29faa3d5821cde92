//! A scenario's moving frames and gangways, as they are written.

use schemars::JsonSchema;
use serde::Deserialize;
use wits_core::{Quat, Vec3};

use super::file::{AreaEntry, LinkEntry, NavigationEntry, ObstacleEntry};
use super::schema::Point;

/// A level that moves, such as a ship or a lift.
#[derive(Deserialize, JsonSchema)]
pub(super) struct FrameEntry {
    /// What the file, logs and traces call it. No two may have the same.
    pub(super) name: String,
    /// An .obj, .gltf, .glb, .map or .navmesh file in the frame's own coordinates.
    pub(super) level: String,
    /// How that is baked.
    #[serde(default)]
    pub(super) navigation: NavigationEntry,
    /// Where it is, in order of time. They are blended, and start over at the time of the last.
    #[serde(default)]
    pub(super) poses: Vec<PoseEntry>,
    /// Costs on its ground, in its own coordinates. The timeline cannot change these, or the next two.
    #[serde(default)]
    pub(super) areas: Vec<AreaEntry>,
    /// What stands on it.
    #[serde(default)]
    pub(super) obstacles: Vec<ObstacleEntry>,
    /// Its ladders and the like, which are crossed at the agent's speed.
    #[serde(default)]
    pub(super) links: Vec<LinkEntry>,
}

impl FrameEntry {
    pub(super) fn is_bare(&self) -> bool {
        self.areas.is_empty() && self.obstacles.is_empty() && self.links.is_empty()
    }
}

/// Where a frame is at one time.
#[derive(Deserialize, JsonSchema)]
pub(super) struct PoseEntry {
    /// In seconds from the start.
    #[serde(default)]
    #[schemars(range(min = 0))]
    pub(super) time: f32,
    /// Where its origin is.
    #[serde(default)]
    #[schemars(with = "Point")]
    pub(super) position: Vec3,
    /// How it is turned, as a quaternion [x, y, z, w].
    #[serde(default)]
    #[schemars(with = "[f32; 4]")]
    pub(super) rotation: Quat,
}

/// A way from one ground to another, which is open while its ends are close.
#[derive(Deserialize, JsonSchema)]
pub(super) struct GangwayEntry {
    /// What events call it.
    pub(super) name: Option<String>,
    /// Where it starts.
    pub(super) from: EndEntry,
    /// Where it ends. Without this, it leads to any other ground within reach.
    pub(super) to: Option<EndEntry>,
    /// How far apart its ends may be.
    #[schemars(range(min = 0), extend("default" = 3))]
    pub(super) reach: Option<f32>,
    /// Whether it can be taken backward too.
    #[schemars(extend("default" = true))]
    pub(super) two_way: Option<bool>,
    /// The name that filters know it by.
    pub(super) kind: Option<String>,
    /// The seconds to cross it, if not at the agent's speed.
    #[schemars(range(min = 0))]
    pub(super) duration: Option<f32>,
}

/// One end of a gangway.
#[derive(Deserialize, JsonSchema)]
pub(super) struct EndEntry {
    /// The name of the frame that it is on, if not on the level.
    pub(super) frame: Option<String>,
    /// In that frame's coordinates, near ground.
    #[schemars(with = "Point")]
    pub(super) position: Vec3,
}
