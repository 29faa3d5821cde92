//! When the index comes into use.
//!
//! Two equally short paths may be told apart differently with and without it, so that moment is
//! state: the work granted so far. The half-built index follows from that number, and snapshots
//! share it.

use std::sync::{Arc, Mutex, PoisonError};

use super::Index;
use super::builder::Builder;
use crate::mesh::NavMesh;

/// The work that stands for a finished build.
const FINISHED: u64 = u64::MAX;

#[derive(Clone, Default)]
pub(crate) struct IndexSchedule {
    granted: u64,
    builder: Arc<Mutex<Option<Builder>>>,
    ready: Option<Arc<Index>>,
}

impl IndexSchedule {
    pub(crate) fn granted(&self) -> u64 {
        self.granted
    }

    #[inline]
    pub(crate) fn ready(&self) -> Option<&Index> {
        self.ready.as_deref()
    }
}

impl NavMesh {
    /// Whether the path index is up to date. Paths are right without it, and faster with it.
    pub fn has_index(&self) -> bool {
        self.index.granted == FINISHED
    }

    /// Builds the path index now. A freshly baked mesh already has it.
    pub fn build_index(&mut self) {
        self.grant_index_work(FINISHED);
    }

    /// Builds the path index for about `work` units, of some 40 ns each, and returns whether it is
    /// up to date. Call it once a tick after a change, so that no tick stalls.
    pub fn advance_index(&mut self, work: u32) -> bool {
        self.grant_index_work(work.into());
        self.has_index()
    }

    pub(crate) fn grant_index_work(&mut self, work: u64) {
        if self.has_index() || work == 0 {
            return;
        }
        let granted = self.index.granted.saturating_add(work);
        // The lock is not held while building, which may wait for other threads that want it too.
        let slot = || self.index.builder.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = slot().take();
        let mut builder = taken.unwrap_or_else(|| Builder::new(self));
        let outcome = builder.run(self, granted);
        *slot() = Some(builder);
        self.index.granted = granted;
        if let Some(ready) = outcome {
            (self.index.granted, self.index.ready) = (FINISHED, ready);
            self.restamp();
        }
    }
}
