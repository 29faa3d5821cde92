//! An expectation, as it is written.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::scenario::json::Json;
use crate::scenario::schema::Point;

/// An agent or a team, one thing about it, and when that must hold.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct ExpectEntry {
    /// What "after" and --set call it.
    pub(super) name: Option<String>,
    /// The name of the agent that it is about.
    pub(super) agent: Option<String>,
    /// Or a team, of which any agent will do.
    pub(super) team: Option<String>,

    /// It has this agent in sight.
    pub(super) sees: Option<String>,
    /// It hears a noise of this kind, or one that gives this agent away.
    pub(super) hears: Option<String>,
    /// It stops seeing this agent.
    pub(super) loses_sight_of: Option<String>,
    /// It forgets this agent.
    pub(super) forgets: Option<String>,
    /// It feels damage from this agent.
    pub(super) damaged_by: Option<String>,
    /// A node, state, option or action of this name runs, however briefly. So may "wait", "await" or "idle".
    pub(super) doing: Option<String>,
    /// It is within "distance" of a point or an agent: by default 0.5.
    #[schemars(with = "Option<Place>")]
    pub(super) at: Option<Json>,
    /// It is within "distance" of a point or an agent: by default 2.
    #[schemars(with = "Option<Place>")]
    pub(super) near: Option<Json>,
    /// For "at" and "near", in meters.
    #[schemars(range(min = 0))]
    pub(super) distance: Option<f32>,
    /// The frame that the point of "at" or "near" is on, or "level". By default, where the agent starts.
    pub(super) frame: Option<String>,
    /// With true, it reaches its goal.
    pub(super) arrives: Option<bool>,
    /// This key, or "team.KEY", has the value of "is". Without that, it is set and not false.
    pub(super) key: Option<String>,
    /// For "key". An agent is given by its name.
    #[serde(default, deserialize_with = "even_null")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub(super) is: Option<Json>,
    /// A message of this name reaches it.
    pub(super) gets: Option<String>,
    /// A message of this name arrives from it.
    pub(super) sends: Option<String>,

    /// When its window opens: at a time, or when the earlier expectation of this name is met.
    #[schemars(with = "Option<Moment>")]
    pub(super) after: Option<Json>,
    /// Its window opens when the expectation before it is met.
    #[serde(default)]
    pub(super) then: bool,
    /// How long its window is open, if not to the end of the "duration", or with none for 60 seconds.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub(super) within: Option<f32>,
    /// It must not hold at any time in the window.
    #[serde(default)]
    pub(super) never: bool,
    /// It must hold all through the window.
    #[serde(default)]
    pub(super) always: bool,
    /// It must begin to hold in the window, and go on for so many seconds.
    #[serde(rename = "for")]
    #[schemars(range(min = 0))]
    pub(super) lasting: Option<f32>,
}

impl ExpectEntry {
    /// The message that it looks out for.
    pub(in crate::scenario) fn message(&self) -> Option<&str> {
        self.gets.as_deref().or(self.sends.as_deref())
    }
}

/// `"is": null` asks for a key that holds nothing, which is not the same as leaving it out.
fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(deserializer).map(Some)
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum Place {
    Point(Point),
    Agent(String),
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum Moment {
    Seconds(f32),
    Name(String),
}
