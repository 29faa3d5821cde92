//! A scenario's agents.

use std::collections::{BTreeMap, BTreeSet};

use wits_core::{Error, Vec3};
use wits_motion::Limits;
use wits_nav::{Filter, Link, NavMeshSet};

use super::file::AgentEntry;
use super::source::{Source, unknown_name};
use crate::world::agent::check_vector;
use crate::world::ids::slot_of;
use crate::world::settings::check_amount;
use crate::{Agent, AgentId, Goal, World};

/// The agents, by name.
pub(super) struct Cast<'a> {
    source: &'a Source,
    ids: BTreeMap<&'a str, AgentId>,
}

impl<'a> Cast<'a> {
    /// Spawns the file's agents, and gives them their goals.
    pub(super) fn spawn(
        source: &'a Source,
        usual_radius: f32,
        world: &mut World,
    ) -> Result<Self, Error> {
        let entries = || {
            source
                .file
                .agents
                .iter()
                .enumerate()
                .map(|(index, entry)| (format!("agents[{index}]"), entry))
        };
        let kinds = kinds(source, world.navigation());
        let mut cast = Self { source, ids: BTreeMap::new() };
        for (key, entry) in entries() {
            let agent = define(entry)
                .radius(entry.radius.unwrap_or(usual_radius))
                .filter(filter(source, &key, entry, &kinds)?);
            let id = world.spawn(agent).map_err(|error| {
                match world.navigation().size_for(entry.radius.unwrap_or(0.0)) {
                    Some(_) => source.blame_within(&key, error),
                    None => source.blame(&format!("{key}.radius"), error),
                }
            })?;
            if entry.name.is_empty() {
                return Err(
                    source.blame(&format!("{key}.name"), Error::invalid("the name is empty"))
                );
            } else if cast.ids.insert(&entry.name, id).is_some() {
                let error =
                    Error::invalid(format!("another agent is already named {:?}", entry.name));
                return Err(source.blame(&format!("{key}.name"), error));
            }
        }
        for (key, entry) in entries() {
            let id = cast.ids[entry.name.as_str()];
            if let Some(goal) =
                cast.goal(&key, id, entry.goal, entry.follow.as_deref(), entry.stop_distance)?
            {
                world.set_goal(id, goal)?;
            }
        }
        Ok(cast)
    }

    /// The agent whose name stands at a key.
    pub(super) fn find(&self, key: &str, name: &str) -> Result<AgentId, Error> {
        let unknown =
            || self.source.blame(key, unknown_name("agent", name, self.ids.keys().copied()));
        self.ids.get(name).copied().ok_or_else(unknown)
    }

    /// The goal that the keys `goal`, `follow` and `stop_distance` of one object give an agent.
    pub(super) fn goal(
        &self,
        key: &str,
        agent: AgentId,
        point: Option<Vec3>,
        leader: Option<&str>,
        stop_distance: Option<f32>,
    ) -> Result<Option<Goal>, Error> {
        let blame = |inner: &str, error: Error| self.source.blame(&format!("{key}.{inner}"), error);
        let goal = match (point, leader) {
            (Some(_), Some(_)) => {
                return Err(blame(
                    "follow",
                    Error::invalid("an agent has \"goal\" or \"follow\", not both"),
                ));
            }
            (Some(point), None) => check_vector("the goal", point)
                .map(|()| Goal::point(point))
                .map_err(|error| blame("goal", error))?,
            (None, Some(name)) => match self.find(&format!("{key}.follow"), name)? {
                leader if leader == agent => {
                    return Err(blame("follow", Error::invalid("an agent cannot follow itself")));
                }
                leader => Goal::agent(leader),
            },
            (None, None) if stop_distance.is_some() => {
                return Err(blame(
                    "stop_distance",
                    Error::invalid("there is no \"goal\" or \"follow\" to stop short of"),
                ));
            }
            (None, None) => return Ok(None),
        };
        // Nobody is despawned, so an agent's slot is its place in the file.
        if self.source.file.agents[slot_of(agent)].speed == Some(0.0) {
            let error =
                Error::invalid(format!("speed is 0, but {key} gives the agent somewhere to go"));
            return Err(self.source.blame(
                &format!("agents[{}].speed", slot_of(agent)),
                error.with_help("give it a speed above 0, or no \"goal\" or \"follow\""),
            ));
        }
        check_amount("stop_distance", stop_distance.unwrap_or(0.0))
            .map_err(|error| blame("stop_distance", error))?;
        Ok(Some(stop_distance.map_or(goal, |meters| goal.within(meters))))
    }
}

fn define(entry: &AgentEntry) -> Agent {
    let usual = Limits::default();
    let agent = Agent::at(entry.position)
        .name(&entry.name)
        .facing(entry.facing.unwrap_or(Vec3::NEG_Z))
        .speed(entry.speed.unwrap_or(usual.speed))
        .acceleration(entry.acceleration.unwrap_or(usual.acceleration))
        .turn_rate(entry.turn_rate.unwrap_or(usual.turn_rate));
    entry.team.as_deref().into_iter().fold(agent, Agent::team)
}

/// Every kind of ground or link that there is, or that the file says there may be.
fn kinds(source: &Source, navigation: &NavMeshSet) -> BTreeSet<String> {
    let (file, meshes) = (&source.file, navigation.meshes());
    let materials = meshes.iter().flat_map(|mesh| &mesh.settings().materials);
    let materials = materials.map(|(name, material)| material.kind.as_deref().unwrap_or(name));
    let later_areas = file.timeline.iter().filter_map(|entry| entry.add_area.as_ref());
    let areas = file.areas.iter().chain(later_areas).filter_map(|area| area.kind.as_deref());
    let links = meshes[0].features::<Link>().filter_map(|(_, link)| link.kind.as_deref());
    let grounds = meshes
        .iter()
        .flat_map(|mesh| mesh.polygons())
        .filter_map(|polygon| polygon.ground().kind());
    let kinds: BTreeSet<&str> = materials.chain(areas).chain(links).chain(grounds).collect();
    kinds.into_iter().map(str::to_owned).collect()
}

fn filter(
    source: &Source,
    key: &str,
    entry: &AgentEntry,
    kinds: &BTreeSet<String>,
) -> Result<Filter, Error> {
    let check_kind = |key: &str, kind: &str| match kinds.contains(kind) {
        true => Ok(()),
        false => Err(source.blame(
            key,
            unknown_name("kind of ground or link", kind, kinds.iter().map(String::as_str)),
        )),
    };
    let mut filter = Filter::new();
    for (kind, &cost) in &entry.filter.costs {
        let key = format!("{key}.filter.costs.{kind}");
        check_kind(&key, kind)?;
        if !(1e-4..=1e9).contains(&cost) {
            let error =
                Error::invalid(format!("the cost is {cost}, but must be from 0.0001 to 1e9"));
            return Err(source.blame(
                &key,
                error.with_help("to keep an agent off a kind, list it under \"forbid\""),
            ));
        }
        filter = filter.cost(kind, cost);
    }
    for (index, kind) in entry.filter.forbid.iter().enumerate() {
        check_kind(&format!("{key}.filter.forbid[{index}]"), kind)?;
        filter = filter.forbid(kind);
    }
    Ok(filter)
}
