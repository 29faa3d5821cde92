//! Reading a trace file.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::block::Head;
use super::entry::{Entry, Link};
use super::{FORMAT, Header, LONGEST_HEADER};
use crate::trace::{Record, State};
use crate::{Error, ErrorKind, files};

trait Input: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Input for T {}

/// Reads any tick of a trace file, and holds one block of it at a time.
///
/// Opening checks every block. A file that a crash cut off opens up to its last whole block. Another
/// kind of file is an [`ErrorKind::Parse`] error, a newer format is [`ErrorKind::Unsupported`], and
/// an altered file is [`ErrorKind::Damaged`].
pub struct Reader {
    input: Box<dyn Input>,
    path: Option<PathBuf>,
    header: Header,
    /// Each block's head, and the place of its compressed entries.
    blocks: Vec<(Head, u64)>,
    is_cut_off: bool,
    has_skipped: bool,
    /// What the last block that had links pointed to. The next one most likely points there too.
    linked: BTreeMap<Link, Record>,
}

impl Reader {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let input: Box<dyn Input> = match File::open(path) {
            Ok(file) if path.is_file() => Box::new(file),
            // A pipe cannot seek, so it is read whole. For anything else this gives the error.
            _ => Box::new(Cursor::new(files::read(path)?)),
        };
        let reader = Self::new(input).map_err(|error| error.in_file(path))?;
        Ok(Self { path: Some(path.to_owned()), ..reader })
    }

    /// Opens the bytes of a file.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::new(Box::new(Cursor::new(bytes.into())))
    }

    /// Whether the bytes start as a trace does. They may still be damaged.
    pub fn recognizes(bytes: &[u8]) -> bool {
        FORMAT.recognizes(bytes)
    }

    fn new(mut input: Box<dyn Input>) -> Result<Self, Error> {
        let start = read_at(&mut *input, 0, LONGEST_HEADER)?;
        let (header, length) = FORMAT.decode_start(&start)?;
        let (path, blocks, linked, has_skipped) = Default::default();
        let mut reader =
            Self { input, path, header, blocks, is_cut_off: true, has_skipped, linked };
        reader.find_blocks(length as u64)?;
        Ok(reader)
    }

    fn find_blocks(&mut self, mut place: u64) -> Result<(), Error> {
        while let Ok(bytes) = read_at(&mut *self.input, place, Head::LENGTH)?.try_into() {
            place += Head::LENGTH as u64;
            let Some(head) = Head::from_bytes(&bytes) else {
                return self.refuse_unless_blank(place - 1);
            };
            let follows =
                self.blocks.last().is_none_or(|(last, _)| last.last_tick < head.first_tick);
            let is_in_order = head.is_end() || follows && head.first_tick <= head.last_tick;
            if head.number as usize != self.blocks.len() || !is_in_order {
                return Err(self.altered("a block is missing or out of order"));
            } else if !head.has_likely_sizes() {
                return Err(self.altered("a block claims a size that it cannot have"));
            } else if head.is_end() {
                self.is_cut_off = false;
                return match read_at(&mut *self.input, place, 1)?.is_empty() {
                    true => Ok(()),
                    false => Err(self.altered("more follows its end")),
                };
            }
            let packed = read_at(&mut *self.input, place, head.packed_length as usize)?;
            let end = place + u64::from(head.packed_length);
            if packed.len() < head.packed_length as usize {
                break;
            } else if crc32fast::hash(&packed) != head.packed_checksum {
                return self.refuse_unless_blank(end.saturating_sub(1));
            }
            self.blocks.push((head, place));
            place = end;
        }
        Ok(())
    }

    /// A crash can leave a file at its full length, with zeros for what had not reached the disk.
    fn refuse_unless_blank(&mut self, mut place: u64) -> Result<(), Error> {
        let start = place;
        loop {
            let bytes = read_at(&mut *self.input, place, 1 << 16)?;
            if bytes.is_empty() && place - start > Head::LENGTH as u64 {
                return Ok(());
            } else if bytes.is_empty() || bytes.iter().any(|&byte| byte != 0) {
                return Err(self.altered("a checksum does not match"));
            }
            place += bytes.len() as u64;
        }
    }

    fn altered(&self, how: &str) -> Error {
        let place = self.ticks().map(|ticks| format!(" after tick {}", ticks.end()));
        damaged(&format!("{}: {how}", place.unwrap_or_default()))
    }

    /// What it is a recording of.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Its first and last tick, unless it has none.
    pub fn ticks(&self) -> Option<RangeInclusive<u64>> {
        Some(self.blocks.first()?.0.first_tick..=self.blocks.last()?.0.last_tick)
    }

    /// Whether it lacks the mark of a whole file: its writer crashed, or is still running.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// Whether any record read so far was skipped, because only a later version knows its kind.
    pub fn has_skipped(&self) -> bool {
        self.has_skipped
    }

    /// The state after a tick. It reads one block, and those that hold the ground which that refers to.
    pub fn state_at(&mut self, tick: u64) -> Result<State, Error> {
        let mut state = State::new();
        let begun = self.blocks.partition_point(|(head, _)| head.first_tick <= tick);
        if let Some(index) = begun.checked_sub(1) {
            self.read_block(index, &(0..=tick), &mut |tick, record| {
                state.apply(tick, &record);
            })?;
        }
        Ok(state)
    }

    /// Gives each record of these ticks, with its tick, in the order written. State comes only when
    /// it changes.
    pub fn replay(
        &mut self,
        ticks: RangeInclusive<u64>,
        mut visit: impl FnMut(u64, Record),
    ) -> Result<(), Error> {
        let (first, last) = ticks.into_inner();
        let from = self.blocks.partition_point(|(head, _)| head.last_tick < first);
        let to = self.blocks.partition_point(|(head, _)| head.first_tick <= last);
        (from..to).try_for_each(|index| {
            self.read_block(index, &(first.max(self.blocks[index].0.first_tick)..=last), &mut visit)
        })
    }

    fn read_block(
        &mut self,
        index: usize,
        ticks: &RangeInclusive<u64>,
        visit: &mut dyn FnMut(u64, Record),
    ) -> Result<(), Error> {
        let block = self.unpack(index)?;
        let (mut rest, mut tick, mut links) =
            (&block[..], self.blocks[index].0.first_tick, Vec::new());
        while !rest.is_empty() {
            let entry = Entry::take(&mut rest).ok_or_else(|| self.unreadable(index))?;
            if let Some(next) = entry.tick() {
                tick = next;
            } else if !ticks.contains(&tick) {
            } else if let Some(link) = entry.link() {
                links.push((link, tick));
            } else {
                // Links lead the block, so they are all known by its first record.
                self.follow_links(&mut links, visit)?;
                match (entry.poses(), entry.record()) {
                    (Some(poses), _) => poses.for_each(|pose| visit(tick, Record::Pose(pose))),
                    (_, Some(record)) => visit(tick, record),
                    _ => self.has_skipped = true,
                }
            }
        }
        self.follow_links(&mut links, visit)
    }

    fn follow_links(
        &mut self,
        links: &mut Vec<(Link, u64)>,
        visit: &mut dyn FnMut(u64, Record),
    ) -> Result<(), Error> {
        if links.is_empty() {
            return Ok(());
        }
        links.sort_unstable();
        let (mut known, mut open) = (std::mem::take(&mut self.linked), None);
        for (link, tick) in links.drain(..) {
            let [index, place] = link.map(|number| number as usize);
            let mut record = known.remove(&link);
            if record.is_none() {
                let block = match &mut open {
                    Some((number, block)) if *number == index => block,
                    open => &mut open.insert((index, self.unpack(index)?)).1,
                };
                let entry = block.get(place..).and_then(|mut rest| Entry::take(&mut rest));
                record = entry.ok_or_else(|| self.unreadable(index))?.record();
            }
            self.has_skipped |= record.is_none();
            record.iter().for_each(|record| visit(tick, record.clone()));
            self.linked.extend(record.map(|record| (link, record)));
        }
        Ok(())
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, Error> {
        let &(head, place) = self.blocks.get(index).ok_or_else(|| self.unreadable(index))?;
        let packed = read_at(&mut *self.input, place, head.packed_length as usize);
        let packed = packed.map_err(|error| self.path.iter().fold(error, Error::in_file))?;
        let block = lz4_flex::block::decompress(&packed, head.plain_length as usize).ok();
        // The file may have been written anew since it was opened.
        let is_same = crc32fast::hash(&packed) == head.packed_checksum;
        block.filter(|_| is_same).ok_or_else(|| self.unreadable(index))
    }

    fn unreadable(&self, index: usize) -> Error {
        let how = match self.blocks.get(index) {
            Some((head, _)) => format!(": tick {} cannot be read", head.first_tick),
            None => ": it refers to a block that it does not have".to_owned(),
        };
        self.path.iter().fold(damaged(&how), Error::in_file)
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reader");
        fields.field("header", &self.header).field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}

/// Up to so many bytes. Memory is taken only for those that are there.
fn read_at(input: &mut dyn Input, place: u64, length: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(length.min(1 << 20));
    let unreadable =
        |cause: io::Error| Error::new(ErrorKind::Io, format!("cannot read the trace: {cause}"));
    input.seek(SeekFrom::Start(place)).map_err(unreadable)?;
    input.take(length as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn damaged(how: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("the trace file was altered{how}"))
        .with_help("restore it from a copy, or record it again")
}
