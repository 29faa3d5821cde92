//! A trace file, of which only a moment and a short stretch after it are held.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Instant;

use wits::trace::{Header, Reader, Record};
use wits::{AgentId, Error, Value};

use super::{LINGER, Marks, Moment, has_passed};

/// About so many records are read ahead.
const READ_AHEAD: u64 = 60_000;

pub(crate) struct Recording {
    reader: Reader,
    ticks: RangeInclusive<u64>,
    pub(super) moment: Moment,
    /// The records after the moment, up to the tick `read`.
    ahead: VecDeque<(u64, Record)>,
    read: u64,
    marks: Marks,
    /// The marks so far, from a thread that reads the whole file.
    scan: Receiver<Marks>,
    has_warned: [bool; 2],
}

impl Recording {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let reader = Reader::open(path)?;
        let ticks = reader.ticks().ok_or_else(|| {
            let error = Error::invalid("the trace has no ticks to show").in_file(path);
            error.with_help(
                "a recording that was cut off keeps only its whole blocks, of up to 10 s each",
            )
        })?;
        let ((sender, scan), own) = (sync_channel(1), path.to_owned());
        std::thread::spawn(move || find_marks(own, &sender));
        let moment = Moment::new(reader.header().tick_rate);
        let (ahead, marks) = Default::default();
        let mut recording =
            Self { reader, ticks, moment, ahead, read: 0, marks, scan, has_warned: [false; 2] };
        recording.jump(*recording.ticks.start())?;
        Ok(recording)
    }

    pub(super) fn header(&self) -> &Header {
        self.reader.header()
    }

    pub(super) fn moment(&self) -> &Moment {
        &self.moment
    }

    pub(super) fn marks(&self) -> &Marks {
        &self.marks
    }

    pub(super) fn ticks(&self) -> RangeInclusive<u64> {
        self.ticks.clone()
    }

    /// Each is given once.
    pub(crate) fn new_warnings(&mut self) -> impl Iterator<Item = String> {
        let cut = "The recording was cut off, or is still being made. It is shown up to its last whole block.";
        let newer = "The recording has records that only a later version knows. They are left out.";
        [(self.reader.is_cut_off(), cut), (self.reader.has_skipped(), newer)]
            .into_iter()
            .zip(&mut self.has_warned)
            .filter_map(|((holds, text), had)| {
                (holds && !std::mem::replace(had, true)).then(|| text.to_owned())
            })
    }

    /// Takes the marks that have been found, or waits for all.
    pub(crate) fn collect_marks(&mut self, waits: bool) {
        let latest = if waits { self.scan.iter().last() } else { self.scan.try_iter().last() };
        latest.into_iter().for_each(|marks| self.marks = marks);
    }

    pub(super) fn seek(&mut self, tick: u64, deadline: Option<Instant>) -> Result<bool, Error> {
        let tick = tick.clamp(*self.ticks.start(), *self.ticks.end());
        if tick < self.moment.tick || tick - self.moment.tick > self.lead() {
            self.jump(tick)?;
        }
        while self.moment.tick < tick {
            let next = self.moment.tick + 1;
            if next > self.read {
                self.read = next.saturating_add(self.stretch()).min(*self.ticks.end());
                self.reader.replay(next..=self.read, |tick, record| {
                    self.ahead.push_back((tick, record))
                })?;
            }
            self.moment.turn_to(next);
            while let Some((_, record)) = self.ahead.pop_front_if(|(at, _)| *at <= next) {
                self.moment.take(next, &record);
            }
            if has_passed(deadline) {
                break;
            }
        }
        Ok(self.moment.tick == tick)
    }

    /// The ticks that hold about as many records as are read ahead.
    fn stretch(&self) -> u64 {
        READ_AHEAD / (2 * self.moment.actor_count() as u64 + 50)
    }

    /// The ticks before a moment that are read for what lingers in it. A crowd gets fewer.
    fn lead(&self) -> u64 {
        self.moment.rate.ticks_in(LINGER).min(8 * self.stretch() + 2)
    }

    fn jump(&mut self, tick: u64) -> Result<(), Error> {
        let start = tick.saturating_sub(self.lead()).max(*self.ticks.start());
        let mut moment = Moment::new(self.moment.rate);
        if start > *self.ticks.start() {
            let state = self.reader.state_at(start - 1)?;
            state.records().for_each(|(made_at, record)| moment.take(made_at, record));
        }
        self.reader.replay(start..=tick, |tick, record| {
            moment.turn_to(tick);
            moment.take(tick, &record);
        })?;
        moment.turn_to(tick);
        (self.moment, self.read) = (moment, tick);
        self.ahead.clear();
        Ok(())
    }
}

/// It stops when the recording is closed, or at a fault, which going there then reports.
fn find_marks(path: PathBuf, sender: &SyncSender<Marks>) -> Option<()> {
    let mut reader = path.is_file().then(|| Reader::open(path).ok())??;
    let (mut first, last) = reader.ticks()?.into_inner();
    let (mut marks, mut names) = (Marks::default(), BTreeMap::new());
    let stride = reader.header().tick_rate.ticks_in(60.0).max((last - first) / 200);
    loop {
        let end = first.saturating_add(stride).min(last);
        let visit = |tick: u64, record: Record| match record {
            Record::Identity(it) if !it.name.is_empty() => drop(names.insert(it.agent, it.name)),
            Record::Removed(agent) => drop(names.remove(&agent)),
            _ => marks.note(tick, &record, |id: AgentId| {
                names.get(&id).cloned().unwrap_or_else(|| Value::Agent(id).to_string())
            }),
        };
        reader.replay(first..=end, visit).ok()?;
        sender.send(marks.clone()).ok()?;
        first = end.checked_add(1).filter(|&next| next <= last)?;
    }
}
