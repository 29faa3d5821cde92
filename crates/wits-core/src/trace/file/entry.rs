//! The entries of a block: each is a tag, the length of its content, and the content.

use super::rows;
use crate::Error;
use crate::trace::{Appearance, Pose, Record};

/// The tick of the records that follow.
const TICK: u8 = b'T';
/// A record as CBOR, with its kind and its fields named.
const RECORD: u8 = b'R';
/// One or more poses, as plain numbers.
const POSE: u8 = b'P';
/// An appearance, likewise.
const APPEARANCE: u8 = b'B';
/// An awareness, likewise.
const AWARENESS: u8 = b'A';
/// A step, likewise.
const STEP: u8 = b'S';
/// An AI's steering, likewise.
const STEERING: u8 = b'W';
/// A company's ranks, likewise.
const RANKS: u8 = b'F';
/// A route to a point, likewise.
const ROUTE: u8 = b'G';
/// Where in an earlier block a record is.
const LINK: u8 = b'L';
const FRAME_LENGTH: usize = 5;

/// The number of a block, and the place of an entry among its plain bytes.
pub(super) type Link = [u32; 2];

pub(super) fn write_link(block: &mut Vec<u8>, link: Link) {
    block.extend_from_slice(&[LINK, 8, 0, 0, 0]);
    block.extend_from_slice(link.map(u32::to_le_bytes).as_flattened());
}

pub(super) fn write_tick(block: &mut Vec<u8>, tick: u64) {
    block.extend_from_slice(&[TICK, 8, 0, 0, 0]);
    block.extend_from_slice(&tick.to_le_bytes());
}

/// `run` is where the block's last entry starts, if that is one of poses. This adds to it.
#[inline]
pub(super) fn write_pose(block: &mut Vec<u8>, run: &mut Option<usize>, pose: &Pose) {
    let start = *run.get_or_insert_with(|| {
        block.extend_from_slice(&[POSE, 0, 0, 0, 0]);
        block.len() - FRAME_LENGTH
    });
    rows::write_pose(block, pose);
    close(block, start);
}

#[inline]
fn close(block: &mut [u8], start: usize) {
    let length = (block.len() - start - FRAME_LENGTH) as u32;
    block[start + 1..start + FRAME_LENGTH].copy_from_slice(&length.to_le_bytes());
}

pub(super) fn write_record(block: &mut Vec<u8>, record: &Record) -> Result<(), Error> {
    let start = block.len();
    block.extend_from_slice(&[0; FRAME_LENGTH]);
    let mut row = |tag: u8, write: &dyn Fn(&mut Vec<u8>)| {
        write(block);
        tag
    };
    let tag = match record {
        Record::Pose(it) => row(POSE, &|block| rows::write_pose(block, it)),
        Record::Appearance(it @ Appearance { pose: Some(pose), .. }) => {
            row(APPEARANCE, &|block| rows::write_appearance(block, it, pose))
        }
        Record::Awareness(it) => row(AWARENESS, &|block| rows::write_awareness(block, it)),
        Record::Step(it) => row(STEP, &|block| rows::write_step(block, it)),
        Record::Steering(it) if rows::is_plain(it) => {
            row(STEERING, &|block| rows::write_steering(block, it))
        }
        Record::Route(it) if rows::leads_to_point(it) => {
            row(ROUTE, &|block| rows::write_route(block, it))
        }
        Record::Ranks(it) => row(RANKS, &|block| rows::write_ranks(block, it)),
        _ => ciborium::into_writer(record, &mut *block)
            .map(|()| RECORD)
            .map_err(|cause| Error::invalid(format!("cannot encode a record: {cause}")))?,
    };
    block[start] = tag;
    close(block, start);
    Ok(())
}

/// The whole entry at a place in a block.
pub(super) fn bytes_at(block: &[u8], place: u32) -> &[u8] {
    let start = block.get(place as usize..).unwrap_or_default();
    &start[..Entry::take(&mut { start }).map_or(0, |entry| FRAME_LENGTH + entry.content.len())]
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

    pub(super) fn link(&self) -> Option<Link> {
        let words = self.content.as_chunks().0.first_chunk().filter(|_| self.tag == LINK)?;
        Some(words.map(u32::from_le_bytes))
    }

    pub(super) fn poses(&self) -> Option<impl Iterator<Item = Pose>> {
        let mut row = self.content;
        (self.tag == POSE).then(|| std::iter::from_fn(move || rows::take_pose(&mut row)))
    }

    /// `None` if it is of a kind that this version does not know.
    pub(super) fn record(&self) -> Option<Record> {
        let row = &mut { self.content };
        match self.tag {
            RECORD => ciborium::from_reader(self.content).ok(),
            ROUTE => rows::take_route(row).map(Record::Route),
            APPEARANCE => rows::take_appearance(row).map(Record::Appearance),
            AWARENESS => rows::take_awareness(row).map(Record::Awareness),
            STEP => rows::take_step(row).map(Record::Step),
            STEERING => rows::take_steering(row).map(Record::Steering),
            RANKS => rows::take_ranks(row).map(Record::Ranks),
            _ => None,
        }
    }
}
