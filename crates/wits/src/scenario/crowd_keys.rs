//! The keys of a scenario that concern avoidance and companies, as they are written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::json::Json;

/// How an agent treats the others in its way.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct AvoidanceEntry {
    /// Those of a lower priority do all the dodging, and give way.
    #[schemars(extend("default" = 100))]
    pub(super) priority: Option<u8>,
    /// The group that it is in, if not the one called "default".
    pub(super) group: Option<String>,
    /// The groups whose agents and it pass through each other. Its own may be one.
    pub(super) ignores: Vec<String>,
    /// While it has nowhere to go, it steps aside for nobody.
    pub(super) holds_ground: bool,
    /// With false it avoids nobody, and nobody avoids it.
    #[schemars(extend("default" = true))]
    pub(super) enabled: Option<bool>,
}

/// Members who march behind a leader.
#[derive(Deserialize, JsonSchema)]
pub(super) struct CompanyEntry {
    /// The name of the agent whose goal or behavior they follow.
    pub(super) leader: String,
    /// The names of the others.
    pub(super) members: Vec<String>,
    /// "line", "column", "wedge" or "square"; a formation's file; or what such a file would hold.
    #[schemars(with = "serde_json::Value")]
    pub(super) formation: Json,
}
