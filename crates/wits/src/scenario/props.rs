//! A scenario's areas, obstacles and links, and their names.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{Error, ErrorKind};
use wits_nav::{Area, Feature, FeatureId, Link, NavMeshSet, Obstacle};

use super::file::{AreaEntry, LinkEntry, ObstacleEntry};
use super::frame_keys::FrameEntry;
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
pub(super) fn place(source: &Source, world: &mut World) -> Props {
    let (file, mut props) = (&source.file, Props::new());
    let mut name = |name: &Option<String>, prop: Prop| {
        props.extend(name.as_deref().map(|name| (name.into(), prop)));
    };
    // Links go first, so that an obstacle may stand on the end of one until it is removed.
    let links =
        add(source, "links", file.links.iter().map(LinkEntry::link), world.navigation_mut());
    for (index, id) in links {
        let entry = &file.links[index];
        source.note(check_ends(source, &format!("links[{index}]"), entry, id, world.navigation()));
        source.note(entry.crossing().map_or(Ok(()), |crossing| world.set_crossing(id, crossing)));
        name(&entry.name, Prop::Link(id));
    }
    for (index, id) in
        add(source, "areas", file.areas.iter().map(AreaEntry::area), world.navigation_mut())
    {
        name(&file.areas[index].name, Prop::Area(id));
    }
    let obstacles = file.obstacles.iter().map(ObstacleEntry::obstacle);
    for (index, id) in add(source, "obstacles", obstacles, world.navigation_mut()) {
        name(&file.obstacles[index].name, Prop::Obstacle(id));
    }
    props
}

/// The same for the frame at a key, on which nothing changes later.
pub(super) fn furnish(source: &Source, key: &str, frame: &FrameEntry, navigation: &mut NavMeshSet) {
    let links = frame.links.iter().map(LinkEntry::link);
    for (index, id) in add(source, &format!("{key}.links"), links, navigation) {
        let (path, entry) = (format!("{key}.links[{index}]"), &frame.links[index]);
        source.note(check_ends(source, &path, entry, id, navigation));
        if entry.crossing().is_some() {
            let error = Error::invalid("a link on a frame is crossed at the agent's speed");
            source.fail::<()>(&format!("{path}.duration"), error);
        }
    }
    add(source, &format!("{key}.areas"), frame.areas.iter().map(AreaEntry::area), navigation);
    let obstacles = frame.obstacles.iter().map(ObstacleEntry::obstacle);
    add(source, &format!("{key}.obstacles"), obstacles, navigation);
}

/// Adds those that are sound, and gives each one's place in the list.
fn add<F: Feature>(
    source: &Source,
    list: &str,
    features: impl Iterator<Item = Result<F, Error>>,
    navigation: &mut NavMeshSet,
) -> Vec<(usize, FeatureId<F>)> {
    let sound = |(index, feature): (usize, Result<F, Error>)| {
        let blame = |error| source.blame_within(&format!("{list}[{index}]"), error);
        Some((index, source.note(feature.map_err(blame))?))
    };
    let (places, features): (Vec<usize>, Vec<F>) = features.enumerate().filter_map(sound).unzip();
    if features.is_empty() {
        // Even an empty edit would cost the meshes their index.
        return Vec::new();
    }
    let ids = source.note_at(list, navigation.add_all(features));
    places.into_iter().zip(ids.unwrap_or_default()).collect()
}

/// A link that is too tight for some sizes is fine, but one that nobody can use is a mistake.
fn check_ends(
    source: &Source,
    path: &str,
    entry: &LinkEntry,
    id: FeatureId<Link>,
    navigation: &NavMeshSet,
) -> Result<(), Error> {
    let meshes = navigation.meshes();
    if meshes.iter().any(|mesh| mesh.link_ends(id).is_some()) {
        return Ok(());
    }
    let has_start = meshes.iter().any(|mesh| mesh.nearest(entry.from).is_some());
    let (key, end) = if has_start { ("to", entry.to) } else { ("from", entry.from) };
    let error = Error::new(ErrorKind::NoGround, format!("there is no walkable ground near {end}"));
    let nearest =
        meshes[0].nearest_within(end, wits_nav::SnapRange::ANYWHERE, &wits_nav::Filter::new());
    let help = nearest.map(|nearest| format!("the nearest is at {:.2}", nearest.position()));
    Err(source.blame(&format!("{path}.{key}"), help.into_iter().fold(error, Error::with_help)))
}
