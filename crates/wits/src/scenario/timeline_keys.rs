//! The entries of a scenario's timeline, as they are written.

use schemars::JsonSchema;
use serde::Deserialize;
use wits_core::Vec3;

use super::file::{AreaEntry, ObstacleEntry};
use super::json::Json;
use super::schema::Point;

/// A time, and one change.
#[derive(Deserialize, JsonSchema)]
pub(super) struct TimelineEntry {
    /// In seconds from the start.
    #[schemars(range(min = 0))]
    pub(super) time: f32,
    /// Lays an area.
    pub(super) add_area: Option<AreaEntry>,
    /// Puts something in the way.
    pub(super) add_obstacle: Option<ObstacleEntry>,
    /// Moves an obstacle.
    pub(super) move_obstacle: Option<MoveEntry>,
    /// The name of an area, obstacle or link to remove.
    pub(super) remove: Option<String>,
    /// Opens or closes a link.
    pub(super) switch_link: Option<SwitchEntry>,
    /// The name of a part of the level to remove.
    pub(super) remove_part: Option<String>,
    /// Gives an agent a goal or a leader. With neither, it stops.
    pub(super) set_goal: Option<GoalEntry>,
    /// Puts an agent somewhere else.
    pub(super) warp: Option<WarpEntry>,
    /// Makes a noise.
    pub(super) noise: Option<NoiseEntry>,
    /// Has an agent feel damage.
    pub(super) damage: Option<DamageEntry>,
    /// Sends a message to behaviors.
    pub(super) send: Option<SendEntry>,
    /// Writes to an agent's or a team's blackboard.
    pub(super) set_key: Option<KeyEntry>,
    /// Stuns an agent: its behavior stands still, and then goes on.
    pub(super) pause: Option<PauseEntry>,
    /// The name of an agent to take out of the world.
    pub(super) remove_agent: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct MoveEntry {
    /// The obstacle's name.
    pub(super) name: String,
    /// How far it moves.
    #[schemars(with = "Point")]
    pub(super) by: Vec3,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SwitchEntry {
    /// The link's name.
    pub(super) name: String,
    /// Whether paths may use it from now on.
    pub(super) enabled: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct GoalEntry {
    /// The agent's name.
    pub(super) agent: String,
    /// A point to walk to.
    #[schemars(with = "Option<Point>")]
    pub(super) goal: Option<Vec3>,
    /// The name of the frame that the goal is on, or "level", if not the agent's own.
    pub(super) goal_frame: Option<String>,
    /// The name of an agent to follow.
    pub(super) follow: Option<String>,
    /// How far from its goal or leader it stops.
    #[schemars(range(min = 0))]
    pub(super) stop_distance: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct WarpEntry {
    /// The agent's name.
    pub(super) agent: String,
    /// The name of the frame that it is put on, or "level", if not the one that it is on.
    pub(super) frame: Option<String>,
    /// Where it is put.
    #[schemars(with = "Point")]
    pub(super) position: Vec3,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct NoiseEntry {
    /// What it sounds like.
    #[schemars(extend("default" = "noise"))]
    pub(super) kind: Option<String>,
    /// Where it is made, if not where the agent of "by" is.
    #[schemars(with = "Option<Point>")]
    pub(super) at: Option<Vec3>,
    /// The name of the agent that it gives away.
    pub(super) by: Option<String>,
    /// How far it carries.
    #[schemars(range(min = 0), extend("default" = 15))]
    pub(super) range: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DamageEntry {
    /// The victim's name.
    pub(super) agent: String,
    /// The attacker's name.
    pub(super) by: Option<String>,
    /// How much.
    #[schemars(range(min = 0), extend("default" = 1))]
    pub(super) amount: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SendEntry {
    /// Its name.
    pub(super) message: String,
    /// The one agent that gets it. With neither this nor "team", all do.
    pub(super) agent: Option<String>,
    /// The team that gets it.
    pub(super) team: Option<String>,
    /// What it carries. An agent's name stands for that agent.
    #[schemars(with = "Option<serde_json::Value>")]
    pub(super) value: Option<Json>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct KeyEntry {
    /// The agent whose key it is.
    pub(super) agent: Option<String>,
    /// Or the team.
    pub(super) team: Option<String>,
    /// The key's name.
    pub(super) key: String,
    /// What it is set to.
    #[schemars(with = "serde_json::Value")]
    pub(super) value: Json,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PauseEntry {
    /// The agent's name.
    pub(super) agent: String,
    /// How many seconds it lasts, if not to the end.
    #[serde(rename = "for")]
    #[schemars(range(min = 0))]
    pub(super) seconds: Option<f32>,
}
