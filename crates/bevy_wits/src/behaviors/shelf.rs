//! A `Library` reads files at once, and Bevy loads them when it can. So a file that is not there yet is
//! asked for, and the error that came of its absence is held back until it has loaded or failed to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_asset::{AssetPath, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use wits::asset::Files;
use wits::{Behavior, Error, ErrorKind, Library, Registry, Reloaded};

use super::BehaviorFile;
use crate::Bevy;

#[derive(Default)]
struct Texts {
    /// What each file that has been loaded holds, or why it could not be.
    known: BTreeMap<String, Result<Arc<[u8]>, String>>,
    wanted: BTreeSet<String>,
}

#[derive(Resource)]
pub(crate) struct Shelf {
    library: Library<Bevy>,
    texts: Arc<Mutex<Texts>>,
    /// They keep the files loaded, since the library may read any of them again.
    handles: BTreeMap<String, Handle<BehaviorFile>>,
    /// The behaviors that did not load, until a file changes.
    failures: BTreeMap<String, Error>,
    /// The faults of edits, until no file is awaited.
    held: Vec<Error>,
}

fn lock(texts: &Mutex<Texts>) -> MutexGuard<'_, Texts> {
    texts.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An asset's source becomes its first folder, so that the files which it names come from there too.
fn name_of(handle: &Handle<BehaviorFile>) -> String {
    let Some(path) = handle.path() else { return handle.id().to_string() };
    let source = path.source().as_str().map(|source| format!("{source}:/")).unwrap_or_default();
    wits::asset::resolve("", &format!("{source}{}", path.path().display()))
}

impl Shelf {
    pub(crate) fn new(registry: Registry<Bevy>) -> Self {
        let texts = Arc::new(Mutex::new(Texts::default()));
        let shared = texts.clone();
        let files = Files::new().with_reader(move |name| {
            let Texts { known, wanted } = &mut *lock(&shared);
            let cause = match known.get(name) {
                Some(Ok(bytes)) => return Ok(bytes.to_vec()),
                Some(Err(cause)) => cause.as_str(),
                None => {
                    wanted.insert(name.to_owned());
                    "it has not been loaded"
                }
            };
            Err(Error::new(ErrorKind::Io, format!("cannot read the file: {cause}")))
        });
        let (handles, failures, held) = Default::default();
        Self { library: Library::with_files(registry, files), texts, handles, failures, held }
    }

    pub(super) fn track(&mut self, handle: &Handle<BehaviorFile>) {
        self.handles.entry(name_of(handle)).or_insert_with(|| handle.clone());
    }

    fn awaits_files(&self) -> bool {
        !lock(&self.texts).wanted.is_empty()
    }

    /// Takes in what Bevy has loaded, and gives the running behaviors that this changes or breaks.
    pub(super) fn refresh(
        &mut self,
        files: &Assets<BehaviorFile>,
        server: &AssetServer,
    ) -> Vec<Reloaded<Bevy>> {
        let (mut changes, mut broken) = (Vec::new(), Vec::new());
        if self.take_in(files, server) {
            self.failures.clear();
            // A file that fails to load is no change to the library, so the fault that waited for it stands.
            for change in self.library.refresh() {
                match change {
                    Reloaded::Broken(error) => broken.push(error),
                    change => changes.push(change),
                }
            }
            if broken.len() + changes.len() > 0 {
                self.held = broken;
            }
        }
        if !self.awaits_files() {
            changes.extend(self.held.drain(..).map(Reloaded::Broken));
        }
        changes
    }

    fn take_in(&mut self, files: &Assets<BehaviorFile>, server: &AssetServer) -> bool {
        let (Texts { known, wanted }, mut is_changed) = (&mut *lock(&self.texts), false);
        for name in wanted
            .iter()
            .filter(|name| !self.handles.contains_key(*name))
            .cloned()
            .collect::<Vec<_>>()
        {
            match AssetPath::try_parse(&name.replacen(":/", "://", 1)) {
                Ok(path) => drop(self.handles.insert(name, server.load(path.into_owned()))),
                Err(cause) => is_changed |= known.insert(name, Err(cause.to_string())).is_none(),
            }
        }
        for (name, handle) in &self.handles {
            let text = match (files.get(handle), known.get(name)) {
                (Some(file), Some(Ok(old))) if Arc::ptr_eq(&file.0, old) => continue,
                (Some(file), _) => Ok(file.0.clone()),
                (None, Some(_)) => continue,
                (None, None) => match server.load_state(handle) {
                    bevy_asset::LoadState::Failed(cause) => Err(cause.to_string()),
                    _ => continue,
                },
            };
            known.insert(name.clone(), text);
            is_changed = true;
        }
        wanted.retain(|name| !known.contains_key(name));
        is_changed
    }

    /// `None` while it, or a file that it names, is still loading.
    pub(super) fn behavior(
        &mut self,
        handle: &Handle<BehaviorFile>,
    ) -> Option<Result<Behavior<Bevy>, Error>> {
        let name = name_of(handle);
        let error = match self.failures.get(&name) {
            Some(error) => error.clone(),
            None => match self.library.load(&name) {
                Ok(behavior) => return Some(Ok(behavior)),
                Err(error) => self.failures.entry(name).or_insert(error).clone(),
            },
        };
        (!self.awaits_files()).then_some(Err(error))
    }
}
