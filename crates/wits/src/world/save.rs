//! Snapshots, the state hash, and saves.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::stored::Format;
use wits_core::{Error, ErrorKind, Handle, files, state_hash};
use wits_decide::{Host, Library, SavedBrain};
use wits_sense::LevelGeometry;

use super::{Minds, Scratch, State, World, handle_of, id_of};

const FORMAT: Format = Format { name: "world save", magic: *b"WITSWRLD", version: 1 };

/// A [`World`] as it was, kept in memory for rollback. It shares the meshes with the world until
/// one of them is changed.
pub struct Snapshot<H: Host = ()>(World<H>);

/// The body of a save, borrowed to write it and owned to read it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored<S, M> {
    state: S,
    minds: M,
}

pub(crate) type Loaded<H> = Stored<State, Minds<H, SavedBrain>>;

impl World {
    /// The world in a save in which no agent has a behavior. It goes on exactly as the saved one
    /// would have.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_stored(FORMAT.decode(bytes)?, None)
    }

    /// Reads a save in which no agent has a behavior.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&files::read(&path)?).map_err(|error| error.in_file(path))
    }
}

impl<H: Host> World<H> {
    /// The world as it is now, half-done searches and all.
    pub fn snapshot(&self) -> Snapshot<H> {
        Snapshot(self.clone())
    }

    /// Goes back to a snapshot. The ids that were valid then are valid again. No action is ended, and
    /// commands that have not been drained are dropped.
    pub fn restore(&mut self, snapshot: &Snapshot<H>) {
        self.state.clone_from(&snapshot.0.state);
        self.minds.clone_from(&snapshot.0.minds);
        self.state.is_untouched = false;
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
            frames,
            agents,
            companies,
            engagements,
            searches,
            level,
            perception,
            influence,
            events,
            is_untouched: _,
            look: _,
            tags: _,
            bearings: _,
        } = &self.state;
        state_hash(&(
            settings,
            tick,
            navigation.state_hash(),
            revisions,
            changed_at,
            crossings,
            frames.state_hash(),
            agents,
            companies,
            engagements,
            searches.state_hash(),
            level.as_ref().map(LevelGeometry::state_hash),
            perception,
            influence,
            events,
            &self.minds,
        ))
    }

    /// The bytes of a save. It holds the meshes and the level too, but of behaviors only their names.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        FORMAT.encode(&self.stored())
    }

    /// The world in a save, with its agents' behaviors from a library. It goes on exactly as the saved
    /// one would have; where a behavior has been edited since, as far as [that](crate::Brain::restore)
    /// allows.
    pub fn from_bytes_with(bytes: &[u8], library: &mut Library<H>) -> Result<Self, Error> {
        Self::from_stored(FORMAT.decode(bytes)?, Some(library))
    }

    /// Writes a save. If that fails, a file that was there stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write_atomically(path, &self.to_bytes()?)
    }

    /// Reads a save, as [`from_bytes_with`](Self::from_bytes_with) does.
    pub fn load_with(path: impl AsRef<Path>, library: &mut Library<H>) -> Result<Self, Error> {
        Self::from_bytes_with(&files::read(&path)?, library).map_err(|error| error.in_file(path))
    }

    pub(crate) fn stored(&self) -> impl Serialize {
        Stored { state: &self.state, minds: &self.minds }
    }

    pub(crate) fn from_stored(
        mut stored: Loaded<H>,
        library: Option<&mut Library<H>>,
    ) -> Result<Self, Error> {
        stored.check()?;
        let minds = stored.minds.restore(library)?;
        Ok(Self { state: stored.state, minds, scratch: Scratch::default() })
    }
}

impl<H: Host> Clone for World<H> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), minds: self.minds.clone(), scratch: Scratch::default() }
    }
}

impl<H: Host> Clone for Snapshot<H> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<H: Host> fmt::Debug for Snapshot<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.0.tick()).finish_non_exhaustive()
    }
}

impl<H: Host> Loaded<H> {
    /// Checks a world save as far as can be done without its behaviors.
    #[cfg(feature = "scenario")]
    pub(crate) fn check_bytes(bytes: &[u8]) -> Result<(), Error> {
        FORMAT.decode::<Self>(bytes)?.check()
    }

    pub(crate) fn check(&mut self) -> Result<(), Error> {
        let agents =
            self.minds.seats.iter().map(|seat| Some(handle_of(seat.as_ref()?.brain.agent())));
        let is_seated = |(slot, agent): (usize, Option<Handle<_>>)| {
            agent.is_none_or(|agent| agent.slot() == slot && self.state.agents.contains(agent))
        };
        let checked = match agents.enumerate().all(is_seated) {
            true => self.state.check(),
            false => Err(Error::invalid("the brains do not match the agents")),
        };
        checked.map_err(|cause| {
            Error::new(
                ErrorKind::Damaged,
                format!("the saved world is not valid: {}", cause.message()),
            )
        })
    }
}

impl State {
    /// Checks what was read from a file, and rebuilds what follows from it.
    fn check(&mut self) -> Result<(), Error> {
        self.settings.check()?;
        if self.tick > self.settings.tick_rate.ticks_in(f32::INFINITY) {
            return Err(Error::invalid("its tick is later than any run can come"));
        }
        self.frames.check()?;
        let mut tags = BTreeMap::new();
        for (handle, walker) in self.agents.iter() {
            walker.check()?;
            self.frames.require(walker.frame)?;
            if walker.tag.is_some_and(|tag| tags.insert(tag, id_of(handle)).is_some()) {
                return Err(Error::invalid("two agents have one tag"));
            }
        }
        self.tags = Arc::new(tags);
        self.check_companies()?;
        if self.searches.accounts_for(&self.agents) {
            return Ok(());
        }
        Err(Error::invalid("the search queue does not match the agents"))
    }
}
