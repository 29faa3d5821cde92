//! Snapshots, the state hash, and saves.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use wits_core::stored::Format;
use wits_core::{Error, ErrorKind, files, state_hash};
use wits_sense::LevelGeometry;

use super::{Scratch, State, World, id_of};

const FORMAT: Format = Format { name: "world save", magic: *b"WITSWRLD", version: 1 };

/// A [`World`] as it was, kept in memory for rollback. It shares the meshes with the world until
/// one of them is changed.
#[derive(Clone, Debug)]
pub struct Snapshot(State);

impl World {
    /// The world as it is now, half-done searches and all.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
    }

    /// Goes back to a snapshot. The ids that were valid then are valid again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(&snapshot.0);
    }

    /// A hash of the state, to find out whether two runs have drifted apart.
    pub fn state_hash(&self) -> u64 {
        // Taken apart, so that a new field cannot be forgotten here.
        let State {
            settings,
            tick,
            navigation,
            revisions,
            changed_at,
            crossings,
            agents,
            searches,
            level,
            perception,
            influence,
            events,
            tags: _,
        } = &self.state;
        state_hash(&(
            settings,
            tick,
            navigation.state_hash(),
            revisions,
            changed_at,
            crossings,
            agents,
            searches.state_hash(),
            level.as_ref().map(LevelGeometry::state_hash),
            perception,
            influence,
            events,
        ))
    }

    /// The bytes of a save. It holds the meshes and the level too, so it needs no other file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        FORMAT.encode(&self.state)
    }

    /// The world in a save. It goes on exactly as the saved one would have.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_stored(FORMAT.decode(bytes)?)
    }

    /// Writes a save. If that fails, a file that was there stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write_atomically(path, &self.to_bytes()?)
    }

    /// Reads a save.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&files::read(&path)?).map_err(|error| error.in_file(path))
    }

    #[cfg(feature = "scenario")]
    pub(crate) fn stored(&self) -> &State {
        &self.state
    }

    pub(crate) fn from_stored(mut state: State) -> Result<Self, Error> {
        state.check().map_err(|cause| {
            Error::new(
                ErrorKind::Damaged,
                format!("the saved world is not valid: {}", cause.message()),
            )
        })?;
        Ok(Self { state, scratch: Scratch::default() })
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), scratch: Scratch::default() }
    }
}

impl State {
    /// Checks what was read from a file, and rebuilds what follows from it.
    fn check(&mut self) -> Result<(), Error> {
        self.settings.check()?;
        let mut tags = BTreeMap::new();
        for (handle, walker) in self.agents.iter() {
            walker.check()?;
            if walker.tag.is_some_and(|tag| tags.insert(tag, id_of(handle)).is_some()) {
                return Err(Error::invalid("two agents have one tag"));
            }
        }
        self.tags = Arc::new(tags);
        if self.searches.accounts_for(&self.agents) {
            return Ok(());
        }
        Err(Error::invalid("the search queue does not match the agents"))
    }
}
