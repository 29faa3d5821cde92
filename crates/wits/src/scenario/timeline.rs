//! Goes through a scenario's timeline in advance, so that a fault shows when the file is loaded and
//! not in the middle of a run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wits_core::{Error, ErrorKind};
use wits_nav::{Level, Obstacle};

use super::cast::Cast;
use super::change::{Change, Cue};
use super::source::Source;
use super::timeline_keys::TimelineEntry;
use crate::AgentId;
use crate::world::settings::check_amount;

const CHANGES: &str = "add_area, add_obstacle, move_obstacle, remove, switch_link, remove_part, set_goal, \
                       warp, noise, damage, send, set_key, pause or remove_agent";

/// What a name stands for at some time.
enum Named {
    Area,
    /// `None` if its shape is at fault.
    Obstacle(Option<Obstacle>),
    Link,
}

/// The level whose parts the timeline may remove.
pub(super) enum Parts {
    Of(Level),
    /// It cannot be baked again.
    Fixed,
    /// It has faults of its own.
    Unread,
}

pub(super) struct Rehearsal<'a> {
    pub(super) source: &'a Source,
    pub(super) cast: &'a Cast<'a>,
    pub(super) removed: BTreeSet<AgentId>,
    /// The tick in which each paused agent goes on.
    pub(super) paused: BTreeMap<AgentId, u64>,
    names: BTreeMap<Arc<str>, Named>,
    parts: Parts,
}

/// The file's timeline, in order of time.
pub(super) fn compile(cast: &Cast<'_>, parts: Parts) -> Vec<Cue> {
    let (source, file) = (cast.source, &cast.source.file);
    let (removed, paused, names) = Default::default();
    let mut rehearsal = Rehearsal { source, cast, removed, paused, names, parts };
    for (index, area) in file.areas.iter().enumerate() {
        rehearsal.introduce(&format!("areas[{index}]"), &area.name, Named::Area);
    }
    for (index, entry) in file.obstacles.iter().enumerate() {
        let named = Named::Obstacle(entry.obstacle().ok());
        rehearsal.introduce(&format!("obstacles[{index}]"), &entry.name, named);
    }
    for (index, link) in file.links.iter().enumerate() {
        rehearsal.introduce(&format!("links[{index}]"), &link.name, Named::Link);
    }

    let mut entries: Vec<_> = file.timeline.iter().enumerate().collect();
    entries.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
    let mut cues = Vec::new();
    for (index, entry) in entries {
        let (key, tick) = (format!("timeline[{index}]"), file.tick_rate.ticks_in(entry.time));
        source.note_at(&format!("{key}.time"), check_amount("time", entry.time));
        let is_late =
            |duration: &f32| *duration > 0.0 && tick >= file.tick_rate.ticks_in(*duration);
        if let Some(duration) = file.duration.filter(is_late) {
            let message = format!("the run ends at {duration} s, before this change is made");
            source.warn_at(&format!("{key}.time"), Error::invalid(message));
        }
        cues.extend(rehearsal.end_pauses(tick));
        cues.extend(rehearsal.change(&key, entry, tick).map(|change| Cue { tick, change }));
    }
    cues.extend(rehearsal.end_pauses(u64::MAX));
    cues
}

impl Rehearsal<'_> {
    fn change(&mut self, key: &str, entry: &TimelineEntry, tick: u64) -> Option<Change> {
        let at = |inner: &str| format!("{key}.{inner}");
        let changes = [
            entry.add_area.as_ref().map(|added| {
                let name = self.introduce(&at("add_area"), &added.name, Named::Area);
                Some(Change::AddArea(name, self.source.note_at(&at("add_area"), added.area())?))
            }),
            entry.add_obstacle.as_ref().map(|added| {
                let obstacle = self.source.note_at(&at("add_obstacle"), added.obstacle());
                let name = self.introduce(
                    &at("add_obstacle"),
                    &added.name,
                    Named::Obstacle(obstacle.clone()),
                );
                Some(Change::AddObstacle(name, obstacle?))
            }),
            entry.move_obstacle.as_ref().map(|moved| {
                let is_obstacle = |named: &Named| matches!(named, Named::Obstacle(_));
                let name =
                    self.find(&at("move_obstacle.name"), "obstacle", &moved.name, is_obstacle)?;
                let Named::Obstacle(Some(obstacle)) = self.names.get_mut(&name)? else {
                    return None;
                };
                *obstacle = obstacle.moved_by(moved.by);
                self.source.note_at(&at("move_obstacle.by"), obstacle.check())?;
                Some(Change::MoveObstacle(name, obstacle.clone()))
            }),
            entry.remove.as_ref().map(|name| {
                let name = self.find(&at("remove"), "area, obstacle or link", name, |_| true)?;
                self.names.remove(&name).map(|_| Change::Remove(name))
            }),
            entry.switch_link.as_ref().map(|switched| {
                let is_link = |named: &Named| matches!(named, Named::Link);
                let name = self.find(&at("switch_link.name"), "link", &switched.name, is_link)?;
                Some(Change::SwitchLink(name, switched.enabled))
            }),
            entry.remove_part.as_ref().map(|name| self.remove_part(&at("remove_part"), name)),
            entry.set_goal.as_ref().map(|order| self.set_goal(&at("set_goal"), order)),
            entry.warp.as_ref().map(|warp| self.warp(&at("warp"), warp)),
            entry.noise.as_ref().map(|noise| self.noise(&at("noise"), noise)),
            entry.damage.as_ref().map(|damage| self.damage(&at("damage"), damage)),
            entry.send.as_ref().map(|send| self.send(&at("send"), send)),
            entry.set_key.as_ref().map(|set| self.set_key(&at("set_key"), set)),
            entry.pause.as_ref().map(|pause| self.pause(&at("pause"), pause, tick)),
            entry.remove_agent.as_ref().map(|name| self.remove_agent(&at("remove_agent"), name)),
        ];
        let mut changes: Vec<Option<Change>> = changes.into_iter().flatten().collect();
        if changes.len() == 1 {
            return changes.pop()?;
        }
        let error =
            Error::invalid(format!("expected one change beside \"time\", found {}", changes.len()));
        self.source.fail(key, error.with_help(format!("each entry has one of {CHANGES}")))
    }

    fn introduce(&mut self, key: &str, name: &Option<String>, named: Named) -> Option<Arc<str>> {
        let name = Arc::<str>::from(name.as_deref()?);
        if self.names.insert(name.clone(), named).is_none() {
            return Some(name);
        }
        let message = format!("another area, obstacle or link is already named {name:?}");
        self.source.fail(&format!("{key}.name"), Error::invalid(message))
    }

    fn remove_part(&mut self, key: &str, name: &str) -> Option<Change> {
        let removed = match &mut self.parts {
            Parts::Of(level) => level.remove(name).map(drop),
            Parts::Unread => Ok(()),
            Parts::Fixed => Err(Error::new(
                ErrorKind::Unsupported,
                "a navmesh, a tile map or an authored mesh cannot be baked again",
            )
            .with_help("add an obstacle, and remove that instead")),
        };
        self.source.note_at(key, removed).map(|()| Change::RemovePart(name.into()))
    }

    /// The name, if it stands for something that fits at this time.
    fn find(
        &self,
        key: &str,
        what: &str,
        name: &str,
        fits: impl Fn(&Named) -> bool,
    ) -> Option<Arc<str>> {
        if self.names.get(name).is_some_and(&fits) {
            return Some(name.into());
        }
        let known = self.names.iter().filter(|(_, named)| fits(named)).map(|(name, _)| &**name);
        let error = self.source.unknown(what, name, known);
        let timed = Error::invalid(format!("at that time {}", error.message()));
        self.source.fail(key, error.help().into_iter().fold(timed, Error::with_help))
    }
}
