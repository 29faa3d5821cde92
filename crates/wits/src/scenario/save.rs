//! A run as the bytes of a save.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::stored::Format;
use wits_core::{Error, ErrorKind};

use super::change::Change;
use super::run::Record;
use super::{Run, Script};
use crate::World;
use crate::world::Loaded;

const FORMAT: Format = Format { name: "scenario save", magic: *b"WITSSAVE", version: 1 };

/// The body of a save, borrowed to write it and owned to read it.
#[derive(Serialize, Deserialize)]
struct Saved<Name, R, W> {
    scenario: Name,
    fingerprint: u64,
    record: R,
    world: W,
}

impl Run {
    pub(super) fn resume(script: Arc<Script>, bytes: &[u8]) -> Result<Self, Error> {
        let Saved::<String, Record, Loaded<()>> { scenario, fingerprint, record, world } =
            FORMAT.decode(bytes)?;
        if fingerprint != script.fingerprint {
            let message = match scenario == script.name {
                true => format!(
                    "the save is from another scenario named {scenario:?}, or this one has changed since"
                ),
                false => format!(
                    "the save is from the scenario {scenario:?}, not from {:?}",
                    script.name
                ),
            };
            return Err(Error::invalid(message).with_help(
                "resume it with the scenario file, level and overrides that it was saved with",
            ));
        }
        let mut world = World::from_stored(world, Some(&mut (*script.library).clone()))?;
        let done = script.timeline.get(..record.cues_done as usize);
        let is_removed = |id| {
            let mut done = done.into_iter().flatten();
            done.any(|cue| matches!(cue.change, Change::RemoveAgent(removed) if removed == id))
        };
        let cast = script.members.iter().map(|member| member.id).filter(|&id| !is_removed(id));
        let is_whole = world.agents().map(|agent| agent.id()).eq(cast)
            && record.tallies.len() == script.members.len()
            && record.expectations.len() == script.expectations.len();
        let Some(done) = done.filter(|_| is_whole) else {
            return Err(Error::new(ErrorKind::Damaged, "the save does not match its own scenario"));
        };
        let mut level = script.level.clone();
        for cue in done {
            if let (Change::RemovePart(name), Some(level)) = (&cue.change, &mut level) {
                level.remove(name)?;
            }
        }
        level.iter().for_each(|level| world.show_level(level));
        Ok(Self {
            library: script.library.clone(),
            outlines: script.outlines.clone(),
            script,
            world,
            level,
            record,
            events: Vec::new(),
            cues: Default::default(),
        })
    }

    /// What can be checked of a save without its scenario.
    pub(crate) fn check_save(bytes: &[u8]) -> Result<(), Error> {
        FORMAT.decode::<Saved<String, Record, Loaded<()>>>(bytes)?.world.check()
    }

    /// The bytes of a save, for [`Scenario::resume`](super::Scenario::resume).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let Script { name, fingerprint, .. } = &*self.script;
        FORMAT.encode(&Saved {
            scenario: name,
            fingerprint: *fingerprint,
            record: &self.record,
            world: self.world.stored(),
        })
    }
}
