//! Behaviors as assets.

mod shelf;

use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetId, AssetLoader, AssetServer, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use wits::{Reloaded, Value};

pub(crate) use self::shelf::Shelf;
use crate::{Ai, AiAgent, ToWits};

/// The text of a behavior, or of a subtree or a query that one names. Those are loaded as they are needed.
///
/// When one changes, as with Bevy's `file_watcher`, running agents go over to it. For one with a fault,
/// they keep what they had.
#[derive(Asset, Clone, Debug, TypePath)]
pub struct BehaviorFile(Arc<[u8]>);

impl BehaviorFile {
    /// One that is not in a file.
    pub fn new(json: impl AsRef<[u8]>) -> Self {
        Self(json.as_ref().into())
    }
}

#[derive(TypePath)]
pub(crate) struct BehaviorLoader;

impl AssetLoader for BehaviorLoader {
    type Asset = BehaviorFile;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<BehaviorFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(BehaviorFile::new(bytes))
    }

    /// A `Handle<BehaviorFile>` loads from a file of any name. Plain `json` is left to other loaders.
    fn extensions(&self) -> &[&str] {
        &["wits.json"]
    }
}

/// What an agent decides by. Another file starts its brain over; other keys are only written.
///
/// ```
/// # use bevy_asset::prelude::*;
/// # use bevy_math::prelude::*;
/// use bevy_wits::prelude::*;
///
/// fn guard(assets: &AssetServer) -> AiBehavior {
///     let route = [Vec3::ZERO, Vec3::X * 9.0];
///     AiBehavior::new(assets.load("guard.json")).key("bold", true).points("route", route)
/// }
/// ```
#[derive(Clone, Component, Debug)]
#[require(AiAgent)]
#[non_exhaustive]
#[must_use]
pub struct AiBehavior {
    /// Its file.
    pub file: Handle<BehaviorFile>,
    /// Values for its parameters and its blackboard. On a frame, points are in that frame's coordinates.
    pub keys: Vec<(String, Value)>,
    /// The seconds between its thoughts. What it senses wakes it at once.
    pub think_every: f32,
}

impl AiBehavior {
    /// One with no keys, which thinks in every tick.
    pub fn new(file: Handle<BehaviorFile>) -> Self {
        Self { file, keys: Vec::new(), think_every: 0.0 }
    }

    /// With a value for a key.
    pub fn key(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.keys.retain(|(old, _)| old != name);
        self.keys.push((name.to_owned(), value.into()));
        self
    }

    /// With a point for a key.
    pub fn point(self, name: &str, point: bevy_math::Vec3) -> Self {
        self.key(name, point.to_wits())
    }

    /// With a list of points for a key.
    pub fn points(self, name: &str, points: impl IntoIterator<Item = bevy_math::Vec3>) -> Self {
        self.key(name, points.into_iter().map(ToWits::to_wits).collect::<Vec<_>>())
    }
}

/// What an agent's brain was given.
pub(crate) struct Seated {
    file: AssetId<BehaviorFile>,
    /// Without those that it refused, which an edit to the file may yet give it.
    keys: Vec<(String, Value)>,
}

pub(crate) fn read_files(
    ai: ResMut<Ai>,
    mut shelf: ResMut<Shelf>,
    behaviors: Query<&AiBehavior, Changed<AiBehavior>>,
    (files, server): (Res<Assets<BehaviorFile>>, Res<AssetServer>),
) {
    let ai = ai.into_inner();
    behaviors.iter().for_each(|behavior| shelf.track(&behavior.file));
    for change in shelf.refresh(&files, &server) {
        match change {
            Reloaded::Behavior(behavior) => drop(ai.world.reload(&behavior)),
            Reloaded::Broken(error) => drop(ai.faults.note::<()>(None, Err(error))),
            _ => {}
        }
    }
}

pub(crate) fn read_behaviors(
    ai: ResMut<Ai>,
    mut shelf: ResMut<Shelf>,
    behaviors: Query<Ref<AiBehavior>>,
) {
    let Ai { world, agents, faults, .. } = ai.into_inner();
    for (&entity, own) in agents {
        let Some(id) = own.id else { continue };
        let Ok(given) = behaviors.get(entity) else {
            faults.note(
                entity,
                own.mind.take().map_or(Ok(()), |_| world.set_behavior(id, None, &[])),
            );
            continue;
        };
        match own.mind.as_mut().filter(|seated| seated.file == given.file.id()) {
            Some(seated) if !given.is_changed() && seated.keys.len() == given.keys.len() => {
                continue;
            }
            Some(seated) => {
                let old = std::mem::replace(&mut seated.keys, given.keys.clone());
                seated.keys.retain(|it| {
                    old.contains(it)
                        || faults.note(entity, world.set_key(id, &it.0, it.1.clone())).is_some()
                });
            }
            None => {
                let Some(behavior) =
                    shelf.behavior(&given.file).and_then(|it| faults.note(None, it))
                else {
                    continue;
                };
                let keys: Vec<_> =
                    given.keys.iter().map(|(key, it)| (key.as_str(), it.clone())).collect();
                if faults.note(entity, world.set_behavior(id, &behavior, &keys)).is_none() {
                    continue;
                }
                own.mind = Some(Seated { file: given.file.id(), keys: given.keys.clone() });
            }
        }
        faults.note(entity, world.set_think_interval(id, given.think_every));
    }
}
