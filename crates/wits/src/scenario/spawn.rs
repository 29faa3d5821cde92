//! Puts a scenario's agents into its world.

use std::collections::BTreeSet;

use wits_core::{Error, Vec3};
use wits_motion::{Avoidance, Limits};
use wits_nav::{Filter, Link, NavMeshSet};

use super::cast::Cast;
use super::file::AgentEntry;
use super::frames::ground;
use super::source::{Source, unknown_name};
use crate::{Agent, World};

const USUAL_GROUP: &str = "default";

/// Spawns the agents in the file's order, so that each gets the id that the cast has for it. The radii
/// are the level's, and then each frame's.
pub(super) fn spawn(cast: &Cast<'_>, usual_radii: &[f32], world: &mut World) {
    let (source, mut is_whole) = (cast.source, true);
    let decks = world.frames().map(|frame| frame.deck().navigation());
    let kinds = decks.chain([world.navigation()]).flat_map(|it| kinds(source, it)).collect();
    let groups = groups(source);
    for (index, (entry, member)) in source.file.agents.iter().zip(&cast.members).enumerate() {
        let key = format!("agents[{index}]");
        let filter = source.note(filter(source, &key, entry, &kinds)).unwrap_or_else(Filter::new);
        let Some(frame) =
            source.note(ground(source, &format!("{key}.frame"), entry.frame.as_deref()))
        else {
            is_whole = false;
            continue;
        };
        let usual_radius = usual_radii[frame.map_or(0, |frame| 1 + frame.number() as usize)];
        let mut agent =
            define(entry).aboard(frame).radius(entry.radius.unwrap_or(usual_radius)).filter(filter);
        agent = agent.avoidance(avoidance(source, &key, entry, &groups));
        agent = member.senses.into_iter().fold(agent, Agent::senses);
        if let Some(role) = &member.role {
            agent = agent.behavior(&role.behavior).think_every(member.think_every);
            agent =
                member.keys.iter().fold(agent, |agent, (key, value)| agent.key(key, value.clone()));
        }
        let spawned = world.spawn(agent).map_err(|error| {
            let deck = frame.and_then(|frame| Some(world.frame(frame).ok()?.deck().navigation()));
            match deck.unwrap_or(world.navigation()).size_for(entry.radius.unwrap_or(0.0)) {
                Some(_) => source.blame_within(&key, error),
                None => source.blame(&format!("{key}.radius"), error),
            }
        });
        let id = source.note(spawned);
        is_whole &= id.is_some();
        if let Some((id, visibility)) = id.zip(entry.visibility) {
            source.note_at(&format!("{key}.visibility"), world.set_visibility(id, visibility));
        }
    }
    for member in cast.members.iter().filter(|_| is_whole) {
        source.note(member.goal.map_or(Ok(()), |goal| world.set_goal(member.id, goal)));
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
    let agent = entry.role.as_deref().into_iter().fold(agent, Agent::role);
    entry.team.as_deref().into_iter().fold(agent, Agent::team)
}

/// The avoidance groups, by their numbers.
fn groups(source: &Source) -> Vec<&str> {
    let mut groups = vec![USUAL_GROUP];
    for (index, entry) in source.file.agents.iter().enumerate() {
        match entry.avoidance.group.as_deref().filter(|group| !groups.contains(group)) {
            Some(_) if groups.len() == usize::from(Avoidance::GROUPS) => {
                let message = format!("there can be {} groups, with {USUAL_GROUP:?}", groups.len());
                source.fail::<()>(
                    &format!("agents[{index}].avoidance.group"),
                    Error::invalid(message),
                );
            }
            group => groups.extend(group),
        }
    }
    groups
}

fn avoidance(source: &Source, key: &str, entry: &AgentEntry, groups: &[&str]) -> Avoidance {
    let entry = &entry.avoidance;
    let number = |name: &str| groups.iter().position(|group| *group == name).map(|it| it as u8);
    let mut avoidance =
        Avoidance::new().group(entry.group.as_deref().and_then(number).unwrap_or(0));
    avoidance = entry.priority.into_iter().fold(avoidance, Avoidance::priority);
    for (index, name) in entry.ignores.iter().enumerate() {
        let group = number(name).ok_or_else(|| unknown_name("group", name, groups.iter().copied()));
        let group = source.note_at(&format!("{key}.avoidance.ignores[{index}]"), group);
        avoidance = group.into_iter().fold(avoidance, Avoidance::ignoring);
    }
    match (entry.enabled, entry.holds_ground) {
        (Some(false), _) => Avoidance::NONE,
        (_, true) => avoidance.holding_ground(),
        _ => avoidance,
    }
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
    let gangways = file.gangways.iter().filter_map(|gangway| gangway.kind.as_deref());
    let kinds: BTreeSet<&str> =
        materials.chain(areas).chain(links).chain(gangways).chain(grounds).collect();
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
