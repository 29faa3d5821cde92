//! The changes that a scenario makes while it runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use wits_core::{Error, ErrorKind, Vec3};
use wits_nav::{Area, Level, Obstacle};

use super::cast::Cast;
use super::file::TimelineEntry;
use super::props::{Prop, Props, name_taken};
use super::source::{Source, unknown_name};
use crate::world::agent::check_vector;
use crate::world::settings::check_amount;
use crate::{AgentId, Goal, World};

/// A change, and the tick that starts with it.
#[derive(Debug)]
pub(super) struct Cue {
    pub(super) tick: u64,
    pub(super) change: Change,
}

#[derive(Debug)]
pub(super) enum Change {
    AddArea(Option<Arc<str>>, Area),
    AddObstacle(Option<Arc<str>>, Obstacle),
    /// The obstacle as it is after the move.
    MoveObstacle(Arc<str>, Obstacle),
    Remove(Arc<str>),
    SwitchLink(Arc<str>, bool),
    RemovePart(Arc<str>),
    SetGoal(AgentId, Option<Goal>),
    Warp(AgentId, Vec3),
}

impl Change {
    pub(super) fn apply(
        &self,
        world: &mut World,
        props: &mut Props,
        level: &mut Option<Level>,
    ) -> Result<(), Error> {
        // The timeline was checked against the names, so only a forged save can lack one.
        let lost = |name: &str| {
            Error::new(ErrorKind::Damaged, format!("the run has lost track of {name:?}"))
        };
        match self {
            Self::AddArea(name, area) => {
                let id = world.navigation_mut().add(area.clone())?;
                props.extend(name.clone().map(|name| (name, Prop::Area(id))));
            }
            Self::AddObstacle(name, obstacle) => {
                let id = world.navigation_mut().add(obstacle.clone())?;
                props.extend(name.clone().map(|name| (name, Prop::Obstacle(id))));
            }
            Self::MoveObstacle(name, obstacle) => match props.get(name) {
                Some(&Prop::Obstacle(id)) => world.navigation_mut().set(id, obstacle.clone())?,
                _ => return Err(lost(name)),
            },
            Self::Remove(name) => match props.remove(name).ok_or_else(|| lost(name))? {
                Prop::Area(id) => drop(world.navigation_mut().remove(id)?),
                Prop::Obstacle(id) => drop(world.navigation_mut().remove(id)?),
                Prop::Link(id) => drop(world.navigation_mut().remove(id)?),
            },
            Self::SwitchLink(name, enabled) => match props.get(name) {
                Some(&Prop::Link(id)) => world.navigation_mut().switch_link(id, *enabled)?,
                _ => return Err(lost(name)),
            },
            Self::RemovePart(name) => {
                let level = level.as_mut().ok_or_else(|| lost(name))?;
                let changed = level.remove(name)?;
                world.navigation_mut().rebake(level, changed)?;
                world.set_level(level);
            }
            Self::SetGoal(agent, Some(goal)) => world.set_goal(*agent, *goal)?,
            Self::SetGoal(agent, None) => world.stop(*agent)?,
            Self::Warp(agent, position) => world.warp(*agent, *position)?,
        }
        Ok(())
    }

    /// Its key in the file, and what and whom it concerns.
    pub(super) fn summary(&self) -> (&'static str, Option<&Arc<str>>, Option<AgentId>) {
        match self {
            Self::AddArea(name, _) => ("add_area", name.as_ref(), None),
            Self::AddObstacle(name, _) => ("add_obstacle", name.as_ref(), None),
            Self::MoveObstacle(name, _) => ("move_obstacle", Some(name), None),
            Self::Remove(name) => ("remove", Some(name), None),
            Self::SwitchLink(name, _) => ("switch_link", Some(name), None),
            Self::RemovePart(name) => ("remove_part", Some(name), None),
            Self::SetGoal(agent, _) => ("set_goal", None, Some(*agent)),
            Self::Warp(agent, _) => ("warp", None, Some(*agent)),
        }
    }
}

/// What a name stands for at some time.
enum Named {
    Area,
    Obstacle(Obstacle),
    Link,
}

/// Goes through the timeline in advance, so that a fault shows when the file is loaded and not in
/// the middle of a run.
struct Rehearsal<'a> {
    source: &'a Source,
    cast: &'a Cast<'a>,
    names: BTreeMap<Arc<str>, Named>,
    /// `None` if the level cannot be baked again.
    level: Option<Level>,
}

/// The file's timeline, in order of time.
pub(super) fn compile(
    source: &Source,
    cast: &Cast<'_>,
    world: &World,
    props: &Props,
    level: Option<&Level>,
) -> Result<Vec<Cue>, Error> {
    let named = |prop: Prop| match prop {
        Prop::Area(_) => Some(Named::Area),
        Prop::Obstacle(id) => world.navigation().get(id).cloned().map(Named::Obstacle),
        Prop::Link(_) => Some(Named::Link),
    };
    let names =
        props.iter().filter_map(|(name, &prop)| Some((name.clone(), named(prop)?))).collect();
    let level = level.filter(|_| !world.navigation().meshes()[0].settings().authored).cloned();
    let mut rehearsal = Rehearsal { source, cast, names, level };

    let mut entries: Vec<_> = source.file.timeline.iter().enumerate().collect();
    entries.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
    let cue = |(index, entry): (usize, &TimelineEntry)| {
        let key = format!("timeline[{index}]");
        check_amount("time", entry.time).map_err(|error| source.blame_within(&key, error))?;
        Ok(Cue {
            tick: world.tick_rate().ticks_in(entry.time),
            change: rehearsal.change(&key, entry)?,
        })
    };
    entries.into_iter().map(cue).collect()
}

impl Rehearsal<'_> {
    fn change(&mut self, key: &str, entry: &TimelineEntry) -> Result<Change, Error> {
        let (source, mut changes) = (self.source, Vec::new());
        let at = |inner: &str| format!("{key}.{inner}");
        if let Some(added) = &entry.add_area {
            let area = added.area().map_err(|error| source.blame(&at("add_area"), error))?;
            changes.push(Change::AddArea(
                self.introduce(&at("add_area.name"), &added.name, Named::Area)?,
                area,
            ));
        }
        if let Some(added) = &entry.add_obstacle {
            let obstacle =
                added.obstacle().map_err(|error| source.blame(&at("add_obstacle"), error))?;
            let name = self.introduce(
                &at("add_obstacle.name"),
                &added.name,
                Named::Obstacle(obstacle.clone()),
            )?;
            changes.push(Change::AddObstacle(name, obstacle));
        }
        if let Some(moved) = &entry.move_obstacle {
            let Some(Named::Obstacle(obstacle)) = self.names.get_mut(moved.name.as_str()) else {
                return Err(self.unknown(
                    &at("move_obstacle.name"),
                    "obstacle",
                    &moved.name,
                    |named| matches!(named, Named::Obstacle(_)),
                ));
            };
            *obstacle = obstacle.moved_by(moved.by);
            obstacle.check().map_err(|error| source.blame(&at("move_obstacle.by"), error))?;
            changes.push(Change::MoveObstacle(moved.name.as_str().into(), obstacle.clone()));
        }
        if let Some(name) = &entry.remove {
            let removed = self.names.remove_entry(name.as_str());
            let (name, _) = removed.ok_or_else(|| {
                self.unknown(&at("remove"), "area, obstacle or link", name, |_| true)
            })?;
            changes.push(Change::Remove(name));
        }
        if let Some(switched) = &entry.switch_link {
            let is_link = |named: &Named| matches!(named, Named::Link);
            if !self.names.get(switched.name.as_str()).is_some_and(is_link) {
                return Err(self.unknown(&at("switch_link.name"), "link", &switched.name, is_link));
            }
            changes.push(Change::SwitchLink(switched.name.as_str().into(), switched.enabled));
        }
        if let Some(name) = &entry.remove_part {
            self.remove_part(name).map_err(|error| source.blame(&at("remove_part"), error))?;
            changes.push(Change::RemovePart(name.as_str().into()));
        }
        if let Some(order) = &entry.set_goal {
            let agent = self.cast.find(&at("set_goal.agent"), &order.agent)?;
            let goal = self.cast.goal(
                &at("set_goal"),
                agent,
                order.goal,
                order.follow.as_deref(),
                order.stop_distance,
            )?;
            changes.push(Change::SetGoal(agent, goal));
        }
        if let Some(warp) = &entry.warp {
            check_vector("the position", warp.position)
                .map_err(|error| source.blame(&at("warp.position"), error))?;
            changes
                .push(Change::Warp(self.cast.find(&at("warp.agent"), &warp.agent)?, warp.position));
        }
        let count = changes.len();
        changes.pop().filter(|_| count == 1).ok_or_else(|| {
            let keys = "add_area, add_obstacle, move_obstacle, remove, switch_link, remove_part, set_goal or warp";
            let error = Error::invalid(format!("expected one change beside \"time\", found {count}"));
            source.blame(key, error.with_help(format!("each entry has one of {keys}")))
        })
    }

    fn introduce(
        &mut self,
        key: &str,
        name: &Option<String>,
        named: Named,
    ) -> Result<Option<Arc<str>>, Error> {
        let Some(name) = name.as_deref().map(Arc::<str>::from) else { return Ok(None) };
        match self.names.insert(name.clone(), named) {
            Some(_) => Err(self.source.blame(key, name_taken(&name))),
            None => Ok(Some(name)),
        }
    }

    fn remove_part(&mut self, name: &str) -> Result<(), Error> {
        let Some(level) = &mut self.level else {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "a navmesh, a tile map or an authored mesh cannot be baked again",
            )
            .with_help("add an obstacle, and remove that instead"));
        };
        level.remove(name).map(drop)
    }

    fn unknown(&self, key: &str, what: &str, name: &str, fits: impl Fn(&Named) -> bool) -> Error {
        let known = self.names.iter().filter(|(_, named)| fits(named)).map(|(name, _)| &**name);
        let error = unknown_name(what, name, known);
        let timed = Error::invalid(format!("at that time {}", error.message()));
        self.source.blame(key, error.help().into_iter().fold(timed, Error::with_help))
    }
}
