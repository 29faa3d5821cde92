//! What all of a scenario's agents share: budgets, relations, team blackboards and influence.

use wits_core::{Bounds, Error, Name, Value};
use wits_nav::{Filter, Level};
use wits_sense::{InfluenceMap, Region, Relation};

use super::cast::Cast;
use super::source::Source;
use crate::{World, WorldSettings};

/// The file's settings, with the default in place of each that is at fault.
pub(super) fn settings(source: &Source) -> WorldSettings {
    let (file, usual) = (&source.file, WorldSettings::default());
    let budget = |key: &str, given: Option<u32>| match given {
        Some(0) => {
            source.fail(key, Error::invalid("the budget is 0, so that work would never be done"))
        }
        given => given,
    };
    WorldSettings {
        tick_rate: file.tick_rate,
        search_budget: budget("search_budget", file.search_budget).unwrap_or(usual.search_budget),
        think_budget: budget("think_budget", file.think_budget).unwrap_or(usual.think_budget),
        query_budget: budget("query_budget", file.query_budget).unwrap_or(usual.query_budget),
        ray_budget: budget("ray_budget", file.ray_budget).unwrap_or(usual.ray_budget),
        ..usual
    }
}

/// What the file says of its teams.
#[derive(Default)]
pub(super) struct Teams {
    relations: Vec<(Name, Name, Relation)>,
    values: Vec<(Name, Name, Value)>,
}

impl Teams {
    pub(super) fn read(cast: &Cast<'_>) -> Self {
        let (source, mut teams) = (cast.source, Self::default());
        let known =
            |key: &str, team: &str| source.note_at(key, cast.team(team)).map(|_| Name::new(team));
        for (name, entry) in &source.file.teams {
            let Some(team) = known(&format!("teams.{name}"), name) else { continue };
            for (key, json) in &entry.keys {
                let value = cast.team_key(name, key).and_then(|(kind, _)| cast.value(json, kind));
                let value = source.note_at(&format!("teams.{name}.keys.{key}"), value);
                teams.values.extend(value.map(|value| (team, Name::new(key), value)));
            }
        }
        for (name, others) in &source.file.relations {
            let team = known(&format!("relations.{name}"), name);
            for (other, &relation) in others {
                let key = format!("relations.{name}.{other}");
                let back = source.file.relations.get(other).and_then(|others| others.get(name));
                if name > other && back.is_some_and(|&back| back != relation) {
                    let message = format!(
                        "relations.{other}.{name} says otherwise, and a relation holds both ways"
                    );
                    source.fail::<()>(&key, Error::invalid(message));
                }
                let pair = team.zip(known(&key, other));
                teams.relations.extend(pair.map(|(team, other)| (team, other, relation.into())));
            }
        }
        teams
    }

    pub(super) fn apply(self, world: &mut World) {
        self.relations.into_iter().for_each(|(a, b, relation)| world.set_relation(a, b, relation));
        self.values
            .into_iter()
            .for_each(|(team, key, value)| world.set_team_value(team, key, value));
    }
}

/// Gives the world the file's influence map, over all ground that the level has or may come to have.
pub(super) fn lay_influence(
    source: &Source,
    level: Option<&Level>,
    world: &mut World,
) -> Option<()> {
    let entry = source.file.influence.as_ref()?;
    let meshes = world.navigation().meshes().iter().map(|mesh| mesh.bounds());
    let ground = meshes.fold(Bounds::EMPTY, Bounds::union);
    // A distant backdrop must not make the map huge.
    let near = ground.grown(ground.size() * 0.1 + 2.0);
    let corners = level.map(Level::bounds).into_iter().flat_map(|level| [level.min, level.max]);
    let mut bounds =
        ground.union(Bounds::of(corners.map(|corner| corner.max(near.min).min(near.max))));
    bounds.min.y = entry.y.unwrap_or(ground.min.y);
    bounds.max.y = bounds.max.y.max(bounds.min.y);

    let map = InfluenceMap::new(bounds, entry.cell_size.unwrap_or(1.0));
    let mut map = source.note_at("influence.cell_size", map)?;
    for (name, layer) in &entry.layers {
        let blame = |error| source.blame_within(&format!("influence.layers.{name}"), error);
        source.note(map.add_layer(name, layer.settings()).map_err(blame));
    }
    world.set_influence(map);
    take_walls(world)
}

/// Reads the influence map's walls anew from the mesh for the smallest agents.
pub(super) fn take_walls(world: &mut World) -> Option<()> {
    let mut map = world.influence()?.clone();
    map.take_walls(world.navigation().meshes().first()?, &Filter::new(), Region::Everywhere);
    world.set_influence(map);
    Some(())
}
