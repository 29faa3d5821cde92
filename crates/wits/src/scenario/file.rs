//! The keys of a scenario file, as they are written. The comments on them are what an editor shows,
//! since the schema is made from these types.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use wits_core::{Error, TickRate, Vec2, Vec3};
use wits_motion::Limits;
use wits_nav::{Area, BakeSettings, Link, Material, Obstacle, UpAxis};

use super::crowd_keys::{AvoidanceEntry, CompanyEntry};
use super::expect::ExpectEntry;
use super::frame_keys::{FrameEntry, GangwayEntry};
use super::json::Json;
use super::mind_keys::{InfluenceEntry, RelationEntry, SensesEntry, TeamEntry};
use super::schema::{self, Point, Polygon};
use super::timeline_keys::TimelineEntry;
use crate::Crossing;
use crate::world::settings::check_amount;

/// A level, what lies on it, agents and timed changes. Lengths are in meters and times in seconds.
#[derive(Deserialize, JsonSchema)]
pub(super) struct ScenarioFile {
    /// The version of this format.
    #[serde(rename = "version")]
    #[schemars(with = "Option<u32>", range(min = 1, max = 1))]
    _version: Option<Version>,
    /// An .obj, .gltf, .glb, .map or .navmesh file, relative to this one. It may be left out when there are
    /// frames.
    pub(super) level: Option<String>,
    /// Levels that move.
    #[serde(default)]
    pub(super) frames: Vec<FrameEntry>,
    /// Ways from frame to frame, and between a frame and the level.
    #[serde(default)]
    pub(super) gangways: Vec<GangwayEntry>,
    /// The ticks in a second.
    #[serde(default)]
    #[schemars(with = "u32", range(min = 1, max = 10_000))]
    pub(super) tick_rate: TickRate,
    /// The units of work that path searches get in a tick.
    #[schemars(range(min = 1), extend("default" = crate::WorldSettings::default().search_budget))]
    pub(super) search_budget: Option<u32>,
    /// The units of work that behaviors get in a tick.
    #[schemars(range(min = 1), extend("default" = crate::WorldSettings::default().think_budget))]
    pub(super) think_budget: Option<u32>,
    /// The units of work that spatial queries get in a tick.
    #[schemars(range(min = 1), extend("default" = crate::WorldSettings::default().query_budget))]
    pub(super) query_budget: Option<u32>,
    /// The rays that sight and hearing get in a tick.
    #[schemars(range(min = 1), extend("default" = crate::WorldSettings::default().ray_budget))]
    pub(super) ray_budget: Option<u32>,
    /// How many seconds a run lasts.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub(super) duration: Option<f32>,
    /// How the level is baked. A .navmesh takes none of this.
    #[serde(default)]
    pub(super) navigation: NavigationEntry,
    /// Ground of another cost or kind. Where areas overlap, the later one holds.
    #[serde(default)]
    pub(super) areas: Vec<AreaEntry>,
    /// Things in the way.
    #[serde(default)]
    pub(super) obstacles: Vec<ObstacleEntry>,
    /// Jumps, ladders, doors and teleporters.
    #[serde(default)]
    pub(super) links: Vec<LinkEntry>,
    /// What the agents of each team share, by the team's name.
    #[serde(default)]
    pub(super) teams: BTreeMap<String, TeamEntry>,
    /// How teams regard each other, if not as enemies: {"keep": {"town": "friendly"}}.
    #[serde(default)]
    pub(super) relations: BTreeMap<String, BTreeMap<String, RelationEntry>>,
    /// Layers of numbers on the ground, for behaviors to stamp and to read.
    pub(super) influence: Option<InfluenceEntry>,
    /// Who is there.
    #[serde(default)]
    pub(super) agents: Vec<AgentEntry>,
    /// Who marches in formation.
    #[serde(default)]
    pub(super) companies: Vec<CompanyEntry>,
    /// Changes at set times.
    #[serde(default)]
    pub(super) timeline: Vec<TimelineEntry>,
    /// What must happen, or must not. A run in which one is not met has failed.
    #[serde(default)]
    pub(super) expect: Vec<ExpectEntry>,
}

/// A version that this program reads.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Version;

impl TryFrom<u32> for Version {
    type Error = Error;

    fn try_from(version: u32) -> Result<Self, Error> {
        match version {
            1 => Ok(Self),
            0 => Err(Error::invalid("versions start at 1")),
            _ => Err(Error::invalid(format!(
                "the scenario has version {version}, newer than the 1 that this program reads"
            ))
            .with_help("open it with a newer release of Wits")),
        }
    }
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
pub(super) struct NavigationEntry {
    /// The usual agent's radius. For a tile map or an authored mesh the default is 0.
    #[schemars(range(min = 0, max = 1000), extend("default" = 0.6))]
    pub(super) radius: Option<f32>,
    /// The headroom that an agent needs.
    #[schemars(range(min = 0.001, max = 1000), extend("default" = BakeSettings::default().height))]
    pub(super) height: Option<f32>,
    /// The highest step that it takes.
    #[schemars(range(min = 0, max = 1000), extend("default" = BakeSettings::default().climb))]
    pub(super) climb: Option<f32>,
    /// The steepest ground that it walks, in degrees.
    #[schemars(range(min = 0, max = 89.9), extend("default" = BakeSettings::default().slope))]
    pub(super) slope: Option<f32>,
    /// The width of a voxel. Half the radius suits most levels.
    #[schemars(range(min = 0.001, max = 100), extend("default" = BakeSettings::default().cell_size))]
    pub(super) cell_size: Option<f32>,
    /// The height of a voxel.
    #[schemars(range(min = 0.001, max = 100), extend("default" = BakeSettings::default().cell_height))]
    pub(super) cell_height: Option<f32>,
    /// The width of a tile, in cells.
    #[schemars(range(min = 8, max = 512), extend("default" = BakeSettings::default().tile_cells))]
    pub(super) tile_cells: Option<u32>,
    /// Islands of fewer square meters are left out.
    #[schemars(range(min = 0, max = 1e9))]
    pub(super) min_island_area: Option<f32>,
    /// Leaves no mesh inside closed solids.
    #[serde(default)]
    pub(super) fill_solids: bool,
    /// Takes the level's faces as the finished navmesh.
    #[serde(default)]
    pub(super) authored: bool,
    /// The meters in a unit of the level's file.
    #[schemars(extend("exclusiveMinimum" = 0, "default" = 1))]
    pub(super) scale: Option<f32>,
    /// The axis that points up in the level's file.
    #[serde(default)]
    #[schemars(with = "schema::UpAxis")]
    pub(super) up: UpAxis,
    /// The materials that mark a kind of ground, by name.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, schema::Material>")]
    pub(super) materials: BTreeMap<String, Material>,
}

// Entries repeat the keys of the features, because `flatten` would let unknown keys through.
/// An outline within which ground has another cost.
#[derive(Deserialize, JsonSchema)]
pub(super) struct AreaEntry {
    /// What the timeline calls it.
    pub(super) name: Option<String>,
    /// Its outline, as [x, z] points.
    #[schemars(with = "Polygon", length(min = 3))]
    polygon: Vec<Vec2>,
    /// The cost of a meter.
    #[schemars(range(min = 0.0001, max = 1e9), extend("default" = 1))]
    cost: Option<f32>,
    /// The name that filters know it by.
    pub(super) kind: Option<String>,
    /// The lowest and highest ground that it covers, if not every story.
    y: Option<[f32; 2]>,
    /// Whether the cost multiplies that of the ground under it, which keeps its kind.
    #[serde(default)]
    multiplies: bool,
}

impl AreaEntry {
    pub(super) fn area(&self) -> Result<Area, Error> {
        let mut area = Area::new(self.polygon.iter().copied(), self.cost.unwrap_or(1.0));
        (area.kind, area.y, area.multiplies) = (self.kind.clone(), self.y, self.multiplies);
        area.check().map(|()| area)
    }
}

/// Something in the way: one of a box, a cylinder and an outline.
#[derive(Deserialize, JsonSchema)]
pub(super) struct ObstacleEntry {
    /// What the timeline calls it.
    pub(super) name: Option<String>,
    /// A box, which may be turned.
    #[serde(rename = "box")]
    cuboid: Option<BoxEntry>,
    /// An upright cylinder.
    cylinder: Option<CylinderEntry>,
    /// Any outline, with upright sides.
    outline: Option<OutlineEntry>,
}

#[derive(Deserialize, JsonSchema)]
struct BoxEntry {
    /// Its middle.
    #[schemars(with = "Point")]
    center: Vec3,
    /// Its width, height and depth.
    #[schemars(with = "Point")]
    size: Vec3,
    /// Its turn about the up axis, in degrees.
    #[serde(default)]
    yaw: f32,
}

#[derive(Deserialize, JsonSchema)]
struct CylinderEntry {
    /// Its middle.
    #[schemars(with = "Point")]
    center: Vec3,
    /// Its radius.
    #[schemars(range(min = 0))]
    radius: f32,
    /// Its whole height.
    #[schemars(range(min = 0))]
    height: f32,
}

#[derive(Deserialize, JsonSchema)]
struct OutlineEntry {
    /// Its outline, as [x, z] points.
    #[schemars(with = "Polygon", length(min = 3))]
    polygon: Vec<Vec2>,
    /// Its bottom and top, unless it reaches through every story.
    y: Option<[f32; 2]>,
}

impl ObstacleEntry {
    pub(super) fn obstacle(&self) -> Result<Obstacle, Error> {
        let obstacle = match (&self.cuboid, &self.cylinder, &self.outline) {
            (Some(shape), None, None) => {
                Obstacle::turned_cuboid(shape.center, shape.size, shape.yaw)
            }
            (None, Some(shape), None) => {
                Obstacle::cylinder(shape.center, shape.radius, shape.height)
            }
            (None, None, Some(OutlineEntry { polygon, y: None })) => {
                Obstacle::outline(polygon.clone())
            }
            (None, None, Some(OutlineEntry { polygon, y: Some([low, high]) })) => {
                Obstacle::prism(polygon.clone(), *low, *high)
            }
            _ => {
                return Err(Error::invalid(
                    "expected exactly one of the keys \"box\", \"cylinder\", \"outline\"",
                ));
            }
        };
        obstacle.check().map(|()| obstacle)
    }
}

/// A way across that is not walked.
#[derive(Deserialize, JsonSchema)]
pub(super) struct LinkEntry {
    /// What the timeline calls it.
    pub(super) name: Option<String>,
    /// Where it starts, near ground.
    #[schemars(with = "Point")]
    pub(super) from: Vec3,
    /// Where it ends, near ground.
    #[schemars(with = "Point")]
    pub(super) to: Vec3,
    /// Whether it can be taken backward too.
    #[schemars(extend("default" = true))]
    two_way: Option<bool>,
    /// The cost of taking it, if not its length.
    #[schemars(range(min = 0, max = 1e9))]
    cost: Option<f32>,
    /// The name that filters know it by.
    pub(super) kind: Option<String>,
    /// Whether paths may use it.
    #[schemars(extend("default" = true))]
    enabled: Option<bool>,
    /// The seconds to cross it, if not at the agent's speed.
    #[schemars(range(min = 0))]
    duration: Option<f32>,
}

impl LinkEntry {
    pub(super) fn link(&self) -> Result<Link, Error> {
        let mut link = Link::new(self.from, self.to);
        (link.two_way, link.enabled) = (self.two_way.unwrap_or(true), self.enabled.unwrap_or(true));
        (link.cost, link.kind) = (self.cost, self.kind.clone());
        check_amount("duration", self.duration.unwrap_or(0.0))?;
        link.check().map(|()| link)
    }

    pub(super) fn crossing(&self) -> Option<Crossing> {
        self.duration.map(Crossing::Timed)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct AgentEntry {
    /// What the file, logs and traces call it. No two may have the same.
    pub(super) name: String,
    /// The name of the frame that it starts on. Its position, facing and goal, and the points of its
    /// behavior, are then in that frame's coordinates.
    pub(super) frame: Option<String>,
    /// Where its feet are.
    #[schemars(with = "Point")]
    pub(super) position: Vec3,
    /// The way it faces.
    #[schemars(with = "Option<Point>", extend("default" = [0, 0, -1]))]
    pub(super) facing: Option<Vec3>,
    /// Its top speed, in meters a second.
    #[schemars(range(min = 0), extend("default" = Limits::default().speed))]
    pub(super) speed: Option<f32>,
    /// In meters a second, each second.
    #[schemars(range(min = 0), extend("default" = Limits::default().acceleration))]
    pub(super) acceleration: Option<f32>,
    /// In degrees a second.
    #[schemars(range(min = 0), extend("default" = Limits::default().turn_rate))]
    pub(super) turn_rate: Option<f32>,
    /// Its size, if not the navigation radius.
    #[schemars(range(min = 0))]
    pub(super) radius: Option<f32>,
    /// How it treats the others in its way.
    #[serde(default)]
    pub(super) avoidance: AvoidanceEntry,
    /// What decides its place in a formation, such as "archer".
    pub(super) role: Option<String>,
    /// The side that it is on.
    pub(super) team: Option<String>,
    /// The file of its behavior, relative to this one.
    pub(super) behavior: Option<String>,
    /// Values for its behavior's parameters and blackboard keys. An agent is given by its name.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub(super) keys: BTreeMap<String, Json>,
    /// The seconds between its thoughts. What it senses wakes it at once.
    #[schemars(range(min = 0), extend("default" = 0))]
    pub(super) think_every: Option<f32>,
    /// Its senses, where they differ from its team's or from the defaults.
    pub(super) senses: Option<SensesEntry>,
    /// How easy it is to see, from 0 for not at all.
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub(super) visibility: Option<f32>,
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
    /// Its own view of the kinds of ground and link.
    #[serde(default)]
    pub(super) filter: FilterEntry,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct FilterEntry {
    /// What each kind costs it.
    pub(super) costs: BTreeMap<String, f32>,
    /// The kinds that it never uses.
    pub(super) forbid: Vec<String>,
}
