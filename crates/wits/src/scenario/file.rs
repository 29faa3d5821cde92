//! The keys of a scenario file, as they are written.

use std::collections::BTreeMap;

use serde::Deserialize;
use wits_core::{Error, TickRate, Vec2, Vec3};
use wits_nav::{Area, Link, Material, Obstacle, UpAxis};

use crate::Crossing;
use crate::world::settings::check_amount;

#[derive(Deserialize)]
pub(super) struct ScenarioFile {
    #[serde(rename = "version")]
    _version: Option<Version>,
    pub(super) level: String,
    #[serde(default)]
    pub(super) tick_rate: TickRate,
    pub(super) search_budget: Option<u32>,
    #[serde(default)]
    pub(super) navigation: NavigationEntry,
    #[serde(default)]
    pub(super) areas: Vec<AreaEntry>,
    #[serde(default)]
    pub(super) obstacles: Vec<ObstacleEntry>,
    #[serde(default)]
    pub(super) links: Vec<LinkEntry>,
    #[serde(default)]
    pub(super) agents: Vec<AgentEntry>,
    #[serde(default)]
    pub(super) timeline: Vec<TimelineEntry>,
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

#[derive(Default, PartialEq, Deserialize)]
pub(super) struct NavigationEntry {
    pub(super) radius: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) climb: Option<f32>,
    pub(super) slope: Option<f32>,
    pub(super) cell_size: Option<f32>,
    pub(super) cell_height: Option<f32>,
    pub(super) tile_cells: Option<u32>,
    pub(super) min_island_area: Option<f32>,
    #[serde(default)]
    pub(super) fill_solids: bool,
    #[serde(default)]
    pub(super) authored: bool,
    pub(super) scale: Option<f32>,
    #[serde(default)]
    pub(super) up: UpAxis,
    #[serde(default)]
    pub(super) materials: BTreeMap<String, Material>,
}

// Entries repeat the keys of the features, because `flatten` would let unknown keys through.
#[derive(Deserialize)]
pub(super) struct AreaEntry {
    pub(super) name: Option<String>,
    polygon: Vec<Vec2>,
    cost: Option<f32>,
    pub(super) kind: Option<String>,
    y: Option<[f32; 2]>,
}

impl AreaEntry {
    pub(super) fn area(&self) -> Result<Area, Error> {
        let mut area = Area::new(self.polygon.iter().copied(), self.cost.unwrap_or(1.0));
        (area.kind, area.y) = (self.kind.clone(), self.y);
        area.check().map(|()| area)
    }
}

#[derive(Deserialize)]
pub(super) struct ObstacleEntry {
    pub(super) name: Option<String>,
    #[serde(rename = "box")]
    cuboid: Option<BoxEntry>,
    cylinder: Option<CylinderEntry>,
    outline: Option<OutlineEntry>,
}

#[derive(Deserialize)]
struct BoxEntry {
    center: Vec3,
    size: Vec3,
    #[serde(default)]
    yaw: f32,
}

#[derive(Deserialize)]
struct CylinderEntry {
    center: Vec3,
    radius: f32,
    height: f32,
}

#[derive(Deserialize)]
struct OutlineEntry {
    polygon: Vec<Vec2>,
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

#[derive(Deserialize)]
pub(super) struct LinkEntry {
    pub(super) name: Option<String>,
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    two_way: Option<bool>,
    cost: Option<f32>,
    pub(super) kind: Option<String>,
    enabled: Option<bool>,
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

#[derive(Deserialize)]
pub(super) struct AgentEntry {
    pub(super) name: String,
    pub(super) position: Vec3,
    pub(super) facing: Option<Vec3>,
    pub(super) speed: Option<f32>,
    pub(super) acceleration: Option<f32>,
    pub(super) turn_rate: Option<f32>,
    pub(super) radius: Option<f32>,
    pub(super) team: Option<String>,
    pub(super) goal: Option<Vec3>,
    pub(super) follow: Option<String>,
    pub(super) stop_distance: Option<f32>,
    #[serde(default)]
    pub(super) filter: FilterEntry,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct FilterEntry {
    pub(super) costs: BTreeMap<String, f32>,
    pub(super) forbid: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct TimelineEntry {
    pub(super) time: f32,
    pub(super) add_area: Option<AreaEntry>,
    pub(super) add_obstacle: Option<ObstacleEntry>,
    pub(super) move_obstacle: Option<MoveEntry>,
    pub(super) remove: Option<String>,
    pub(super) switch_link: Option<SwitchEntry>,
    pub(super) remove_part: Option<String>,
    pub(super) set_goal: Option<GoalEntry>,
    pub(super) warp: Option<WarpEntry>,
}

#[derive(Deserialize)]
pub(super) struct MoveEntry {
    pub(super) name: String,
    pub(super) by: Vec3,
}

#[derive(Deserialize)]
pub(super) struct SwitchEntry {
    pub(super) name: String,
    pub(super) enabled: bool,
}

#[derive(Deserialize)]
pub(super) struct GoalEntry {
    pub(super) agent: String,
    pub(super) goal: Option<Vec3>,
    pub(super) follow: Option<String>,
    pub(super) stop_distance: Option<f32>,
}

#[derive(Deserialize)]
pub(super) struct WarpEntry {
    pub(super) agent: String,
    pub(super) position: Vec3,
}
