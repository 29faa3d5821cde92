//! A scenario's areas, obstacles and links, and their names.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{Error, ErrorKind};
use wits_nav::{Area, Feature, FeatureId, Link, NavMeshSet, Obstacle};

use super::file::LinkEntry;
use super::source::Source;
use crate::World;

/// A feature of any sort.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Prop {
    Area(FeatureId<Area>),
    Obstacle(FeatureId<Obstacle>),
    Link(FeatureId<Link>),
}

/// The features that have names and are on the mesh.
pub(super) type Props = BTreeMap<Arc<str>, Prop>;

/// Lays the file's features on the world's meshes.
pub(super) fn place(source: &Source, world: &mut World) -> Result<Props, Error> {
    let file = &source.file;
    // Links go first, so that an obstacle may stand on the end of one until it is removed.
    let links =
        add(source, "links", file.links.iter().map(LinkEntry::link), world.navigation_mut())?;
    for (index, (entry, &id)) in file.links.iter().zip(&links).enumerate() {
        check_ends(source, index, id, world.navigation())?;
        if let Some(crossing) = entry.crossing() {
            world.set_crossing(id, crossing)?;
        }
    }
    let areas =
        add(source, "areas", file.areas.iter().map(|entry| entry.area()), world.navigation_mut())?;
    let obstacles = add(
        source,
        "obstacles",
        file.obstacles.iter().map(|entry| entry.obstacle()),
        world.navigation_mut(),
    )?;

    let mut props = Props::new();
    let mut name = |list: &str, index: usize, name: &Option<String>, prop: Prop| match name {
        Some(name) if props.insert(name.as_str().into(), prop).is_some() => {
            Err(source.blame(&format!("{list}[{index}].name"), name_taken(name)))
        }
        _ => Ok(()),
    };
    for (index, id) in areas.into_iter().enumerate() {
        name("areas", index, &file.areas[index].name, Prop::Area(id))?;
    }
    for (index, id) in obstacles.into_iter().enumerate() {
        name("obstacles", index, &file.obstacles[index].name, Prop::Obstacle(id))?;
    }
    for (index, id) in links.into_iter().enumerate() {
        name("links", index, &file.links[index].name, Prop::Link(id))?;
    }
    Ok(props)
}

pub(super) fn name_taken(name: &str) -> Error {
    Error::invalid(format!("another area, obstacle or link is already named {name:?}"))
}

fn add<F: Feature>(
    source: &Source,
    list: &str,
    features: impl Iterator<Item = Result<F, Error>>,
    navigation: &mut NavMeshSet,
) -> Result<Vec<FeatureId<F>>, Error> {
    let blamed = |(index, feature): (usize, Result<F, Error>)| {
        feature.map_err(|error| source.blame_within(&format!("{list}[{index}]"), error))
    };
    let features: Vec<F> = features.enumerate().map(blamed).collect::<Result<_, _>>()?;
    if features.is_empty() {
        // Even an empty edit would cost the meshes their index.
        return Ok(Vec::new());
    }
    navigation.add_all(features).map_err(|error| source.blame(list, error))
}

/// A link that is too tight for some sizes is fine, but one that nobody can use is a mistake.
fn check_ends(
    source: &Source,
    index: usize,
    id: FeatureId<Link>,
    navigation: &NavMeshSet,
) -> Result<(), Error> {
    let (meshes, entry) = (navigation.meshes(), &source.file.links[index]);
    if meshes.iter().any(|mesh| mesh.link_ends(id).is_some()) {
        return Ok(());
    }
    let has_start = meshes.iter().any(|mesh| mesh.nearest(entry.from).is_some());
    let (key, end) = if has_start { ("to", entry.to) } else { ("from", entry.from) };
    let error = Error::new(ErrorKind::NoGround, format!("there is no walkable ground near {end}"));
    let nearest =
        meshes[0].nearest_within(end, wits_nav::SnapRange::ANYWHERE, &wits_nav::Filter::new());
    let help = nearest.map(|nearest| format!("the nearest is at {:.2}", nearest.position()));
    Err(source
        .blame(&format!("links[{index}].{key}"), help.into_iter().fold(error, Error::with_help)))
}
