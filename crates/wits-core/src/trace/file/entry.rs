//! The entries of a block: each is a tag, the length of its content, and the content.

use super::rows;
use crate::Error;
use crate::trace::Record;

/// The tick of the records that follow.
const TICK: u8 = b'T';
/// A record as CBOR, with its kind and its fields named.
const RECORD: u8 = b'R';
/// A pose as plain numbers.
const POSE: u8 = b'P';
/// An appearance, likewise.
const APPEARANCE: u8 = b'B';
/// An awareness, likewise.
const AWARENESS: u8 = b'A';
const FRAME_LENGTH: usize = 5;

pub(super) fn write_tick(block: &mut Vec<u8>, tick: u64) {
    block.extend_from_slice(&[TICK, 8, 0, 0, 0]);
    block.extend_from_slice(&tick.to_le_bytes());
}

pub(super) fn write_record(block: &mut Vec<u8>, record: &Record) -> Result<(), Error> {
    let start = block.len();
    block.extend_from_slice(&[0; FRAME_LENGTH]);
    let (tag, written) = match record {
        Record::Pose(pose) => {
            rows::write_pose(block, pose);
            (POSE, Ok(()))
        }
        Record::Appearance(appearance) => {
            rows::write_appearance(block, appearance);
            (APPEARANCE, Ok(()))
        }
        Record::Awareness(awareness) => {
            rows::write_awareness(block, awareness);
            (AWARENESS, Ok(()))
        }
        _ => (RECORD, ciborium::into_writer(record, &mut *block)),
    };
    written.map_err(|cause| Error::invalid(format!("cannot encode a record: {cause}")))?;
    block[start] = tag;
    let length = (block.len() - start - FRAME_LENGTH) as u32;
    block[start + 1..start + FRAME_LENGTH].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

pub(super) struct Entry<'a> {
    tag: u8,
    content: &'a [u8],
}

impl<'a> Entry<'a> {
    /// Takes the first entry off a block. `None` if there is no whole one.
    pub(super) fn take(block: &mut &'a [u8]) -> Option<Self> {
        let (&[tag, length @ ..], rest) = block.split_first_chunk::<FRAME_LENGTH>()?;
        let (content, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        *block = rest;
        Some(Self { tag, content })
    }

    pub(super) fn tick(&self) -> Option<u64> {
        self.content.first_chunk().filter(|_| self.tag == TICK).copied().map(u64::from_le_bytes)
    }

    /// `None` if it is of a kind that this version does not know.
    pub(super) fn record(&self) -> Option<Record> {
        let row = &mut { self.content };
        match self.tag {
            RECORD => ciborium::from_reader(self.content).ok(),
            POSE => rows::take_pose(row).map(Record::Pose),
            APPEARANCE => rows::take_appearance(row).map(Record::Appearance),
            AWARENESS => rows::take_awareness(row).map(Record::Awareness),
            _ => None,
        }
    }
}
