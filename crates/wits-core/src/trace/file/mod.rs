//! Trace files. `docs/debugging.md` gives the format.

mod block;
mod entry;
mod packer;
mod reader;
mod rows;
mod writer;

use serde::{Deserialize, Serialize};

pub use self::reader::Reader;
pub use self::writer::Writer;
use crate::TickRate;
use crate::stored::Format;

/// A trace starts as a stored file that holds its [`Header`], and its blocks follow.
const FORMAT: Format = Format { name: "trace", magic: *b"WITSTRCE", version: 1 };

/// The most bytes of a header.
const LONGEST_HEADER: usize = 1 << 16;

/// What a trace file is a recording of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Header {
    /// The game's or scenario's name.
    pub name: String,
    /// The seed of the run.
    pub seed: u64,
    /// How many ticks make a second.
    pub tick_rate: TickRate,
}

impl Header {
    /// A header.
    pub fn new(name: impl Into<String>, seed: u64, tick_rate: TickRate) -> Self {
        Self { name: name.into(), seed, tick_rate }
    }
}
