//! What the parts considered, chose and rejected, and why.
//!
//! A part that is given a [`Trace`] adds [`Record`]s to it, and never reads them back, so tracing
//! changes no result. Records hold names and numbers only: reading them takes none of the game's
//! code or assets. A [`Writer`] appends them to a file, and a [`Reader`] gives the [`State`] at any
//! tick of one.

mod agents;
mod decisions;
mod file;
mod key;
mod marks;
mod messages;
mod queries;
mod record;
mod senses;
mod state;

pub use agents::{Event, Identity, Pose, Route};
pub use decisions::{
    Choice, Consideration, Mind, Outline, OutlineConsideration, OutlineNode, Scored, Step, StepKind,
    Verdict,
};
pub use file::{Header, Reader, Writer};
pub use marks::{Line, Note};
pub use messages::Sent;
pub use queries::{Fate, QueryPoint, QueryRecord};
pub use record::Record;
pub use senses::{Known, KnownNoise, Sensed, Unseen, UnseenReason};
pub use state::State;

/// The records of one tick, in the order in which things happened.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    records: Vec<Record>,
    /// The outlines that have been recorded, in this tick or an earlier one. Sorted.
    outlines: Vec<u64>,
}

impl Trace {
    /// A trace with no records.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a record.
    pub fn push(&mut self, record: Record) {
        self.records.push(record);
    }

    /// Adds the outline with this id, unless this trace has had it before.
    pub fn push_outline(&mut self, id: u64, outline: impl FnOnce() -> Outline) {
        if let Err(place) = self.outlines.binary_search(&id) {
            self.outlines.insert(place, id);
            self.push(Record::Outline(outline()));
        }
    }

    /// The records since the last [`clear`](Self::clear).
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Drops the records, to start the next tick.
    pub fn clear(&mut self) {
        self.records.clear();
    }
}
