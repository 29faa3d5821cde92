//! Writing a trace file.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, mem};

use super::block::{Head, LARGEST_BLOCK};

use super::packer::Packing;
use super::{FORMAT, Header, LONGEST_HEADER, entry};

use crate::trace::poses::Poses;
use crate::trace::{Record, State, StepKind};
use crate::{Error, ErrorKind, files};

/// A block ends when it spans this long, which is the most that a crash loses.
const BLOCK_SECONDS: f32 = 10.0;
/// Or when it has this many bytes, and the state that it starts with is a small share of them.
const BLOCK_BYTES: usize = 256 << 10;
const STATE_SHARE: usize = 32;

/// Appends ticks to a trace file, a block at a time. State that has not changed is left out, and
/// large blocks are compressed on another thread.
///
/// ```
/// use wits_core::trace::{Header, Note, Reader, Record, Writer};
///
/// let mut writer = Writer::new(Vec::new(), &Header::new("duel", 7, Default::default()))?;
/// writer.write(1, &[Record::Note(Note::new(None, "en garde"))])?;
/// let reader = Reader::from_bytes(writer.finish()?)?;
/// assert_eq!((reader.header().seed, reader.ticks()), (7, Some(1..=1)));
/// # Ok::<(), wits_core::Error>(())
/// ```
pub struct Writer<W: Write = File> {
    /// `None` once it is finished, or a write has failed.
    output: Option<W>,
    path: Option<PathBuf>,
    /// The state is in these two. Where both have a pose, the first is the older.
    state: State,
    poses: Poses,

    /// The ticks of the open block, and its number.
    head: Head,
    /// The open block's entries, and how many of their bytes are the state before its first tick.
    block: Vec<u8>,
    state_length: usize,
    /// The block before the open one until it is written, and the buffer of its entries.
    packing: Option<Packing>,
    spare: Arc<Vec<u8>>,
    packed: Vec<u8>,
    block_ticks: u64,
    last_tick: Option<u64>,
}

impl Writer {
    /// Starts a file, in place of any that is there.
    pub fn create(path: impl AsRef<Path>, header: &Header) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::create(path).map_err(|cause| files::io_error("write", path, &cause))?;
        let mut writer = Self::new(file, header).map_err(|error| error.in_file(path))?;
        writer.path = Some(path.to_owned());
        Ok(writer)
    }
}

impl<W: Write> Writer<W> {
    /// Starts a trace in any output. That needs no buffer of its own.
    pub fn new(mut output: W, header: &Header) -> Result<Self, Error> {
        let start = FORMAT.encode(header)?;
        if start.len() > LONGEST_HEADER {
            return Err(Error::new(ErrorKind::TooLarge, "the trace's name is too long"));
        }
        output.write_all(&start).map_err(|cause| unwritable(&cause))?;
        Ok(Self {
            output: Some(output),
            path: None,
            state: State::new(),
            poses: Poses::default(),

            head: Head::default(),
            block: Vec::new(),
            state_length: 0,
            packing: None,
            spare: Arc::default(),
            packed: Vec::new(),
            block_ticks: header.tick_rate.ticks_in(BLOCK_SECONDS),
            last_tick: None,
        })
    }

    /// Adds the records of one tick, which must be later than the last.
    pub fn write<'a>(
        &mut self,
        tick: u64,
        records: impl IntoIterator<Item = &'a Record>,
    ) -> Result<(), Error> {
        if let Some(last) = self.last_tick.filter(|&last| tick <= last) {
            let error = Error::invalid(format!("tick {tick} cannot follow tick {last} in a trace"));
            return Err(error.with_help("after going back to a snapshot, start another trace"));
        }
        if self.block.is_empty() {
            self.open_block(tick)?;
        }
        (self.head.last_tick, self.last_tick) = (tick, Some(tick));
        entry::write_tick(&mut self.block, tick);
        let (mut run, mut records) = (None, records.into_iter().peekable());
        while let Some(record) = records.next() {
            if let Record::Pose(pose) = record {
                if self.poses.set(tick, pose).unwrap_or_else(|| self.state.apply(tick, record)) {
                    entry::write_pose(&mut self.block, &mut run, pose);
                }
            } else if let Some(end) = records.next_if(|next| ends_at_once(record, next)) {
                // The two leave the state as it was.
                [record, end]
                    .into_iter()
                    .try_for_each(|it| entry::write_record(&mut self.block, it))?;
                run = None;
            } else if self.state.apply(tick, record) {
                if let Record::Removed(agent) = record {
                    self.poses.remove(*agent);
                }
                self.state.link(record, [self.head.number, self.block.len() as u32]);
                entry::write_record(&mut self.block, record)?;
                run = None;
            }
        }
        let enough = self.state_length.saturating_mul(STATE_SHARE);
        let is_full = self.block.len() >= enough.clamp(BLOCK_BYTES, LARGEST_BLOCK / 4);
        if is_full || tick - self.head.first_tick >= self.block_ticks - 1 {
            self.close_block()?;
        }
        if self.packing.as_ref().is_some_and(Packing::is_done) {
            self.write_packed()
        } else {
            Ok(())
        }
    }

    /// Starts a block with the whole state, so that it can be read without replaying those before it.
    fn open_block(&mut self, first_tick: u64) -> Result<(), Error> {
        let (block, number, mut previous) = (&mut self.block, self.head.number, None);
        for is_bulky in [true, false] {
            for (tick, record, link) in self.state.linked().filter(|it| it.1.is_bulky() == is_bulky)
            {
                if previous.replace(tick) != Some(tick) {
                    entry::write_tick(block, tick);
                }
                let here = [number, block.len() as u32];
                match *link {
                    Some(link) if is_bulky => entry::write_link(block, link),
                    // The last block has it, and copying is faster than encoding.
                    Some([_, place]) => {
                        block.extend_from_slice(entry::bytes_at(&self.spare, place));
                        *link = Some(here);
                    }
                    None => entry::write_record(block, record)?,
                }
            }
        }
        for (tick, pose) in self.poses.iter() {
            entry::write_tick(&mut self.block, *tick);
            entry::write_pose(&mut self.block, &mut None, pose);
        }
        (self.head.first_tick, self.state_length) = (first_tick, self.block.len());
        Ok(())
    }

    /// Ends the open block and writes it, so that the ticks so far outlast a crash.
    pub fn flush(&mut self) -> Result<(), Error> {
        if !self.block.is_empty() {
            self.close_block()?;
        }
        self.write_packed()
    }

    /// Writes the last block and the mark of a whole file, and gives the output back. Dropping the
    /// writer does the same, but cannot tell of an error.
    pub fn finish(mut self) -> Result<W, Error> {
        self.end()
    }

    fn end(&mut self) -> Result<W, Error> {
        self.flush()?;
        self.close_block()?;
        self.write_packed()?;
        self.output.take().ok_or_else(broken)
    }

    /// Starts to compress the open block. With no entries, that is the mark of the end.
    fn close_block(&mut self) -> Result<(), Error> {
        let written = self.write_packed();
        let mut next = Arc::into_inner(mem::take(&mut self.spare)).unwrap_or_default();
        next.clear();
        self.spare = Arc::new(mem::replace(&mut self.block, next));
        written?;
        if self.spare.len() > LARGEST_BLOCK {
            self.output = None;
            let (tick, most) = (self.head.last_tick, LARGEST_BLOCK >> 20);
            let message = format!("the records of tick {tick} overfill a block of {most} MB");
            return Err(self
                .path
                .iter()
                .fold(Error::new(ErrorKind::TooLarge, message), Error::in_file));
        }
        let next = Head { number: self.head.number.wrapping_add(1), ..Head::default() };
        self.packing = Some(Packing::start(
            mem::replace(&mut self.head, next),
            self.spare.clone(),
            mem::take(&mut self.packed),
        ));
        Ok(())
    }

    fn write_packed(&mut self) -> Result<(), Error> {
        let Some(packing) = self.packing.take() else { return Ok(()) };
        // After a failure the output stays taken, since more blocks would make a cut-off file a
        // damaged one.
        let mut output = self.output.take().ok_or_else(broken)?;
        let bytes = packing.wait().ok_or_else(|| unwritable(&"a block cannot be compressed"));
        let written = bytes.and_then(|(bytes, length)| {
            self.packed = bytes;
            output
                .write_all(&self.packed[..length])
                .and_then(|()| output.flush())
                .map_err(|it| unwritable(&it))
        });
        written.map_err(|error| self.path.iter().fold(error, Error::in_file))?;
        self.output = Some(output);
        Ok(())
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        // A panic's trace keeps its last ticks, but is not marked as whole.
        let _ = if std::thread::panicking() { self.flush() } else { self.end().map(drop) };
    }
}

impl<W: Write> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Writer");
        fields.field("path", &self.path).field("last_tick", &self.last_tick).finish_non_exhaustive()
    }
}

fn ends_at_once(record: &Record, next: &Record) -> bool {
    let (Record::Step(start), Record::Step(end)) = (record, next) else { return false };
    (start.agent, start.outline, start.node) == (end.agent, end.outline, end.node)
        && start.kind == StepKind::Entered
        && end.kind != StepKind::Entered
}

fn unwritable(cause: &dyn fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the trace: {cause}"))
}

fn broken() -> Error {
    unwritable(&"an earlier write failed")
}
