//! Finished runs, kept in a file so that long work can be stopped and taken up again.
//!
//! Each line is that of `run --json`, with a `key` that stands for all that the run depends on. So the
//! order of the lines is of no account, files can be joined, and a run whose assets have been edited since
//! is simply not found.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use wits::{Error, ErrorKind, files, state_hash};

use super::{RunLine, Session, Variant, Watcher, drive};
use crate::failure::Failure;

const LINE_START: &str = "{\"key\":";

#[derive(Default)]
pub(crate) struct Ledger {
    /// The most ticks of each run.
    ticks: Option<u64>,
    /// Those that were in the file when it was opened.
    earlier: BTreeMap<String, RunLine>,
    file: Option<(PathBuf, Mutex<File>)>,
    reused: AtomicUsize,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    #[serde(flatten)]
    line: RunLine,
}

/// Ends a run early once nobody wants its result.
struct Stop<'a>(&'a AtomicBool);

impl Watcher for Stop<'_> {
    fn pause(&mut self, _: &mut Session) -> Result<bool, Failure> {
        Ok(!self.0.load(Ordering::Relaxed))
    }
}

impl Ledger {
    /// The file is made if it is not there. With none, nothing is kept.
    pub(crate) fn open(path: Option<&Path>, ticks: Option<u64>) -> Result<Self, Error> {
        let Some(path) = path else { return Ok(Self { ticks, ..Self::default() }) };
        let open = || {
            let opened = OpenOptions::new().read(true).append(true).create(true).open(path);
            opened.map_err(|cause| unwritable(path, &cause))
        };
        let (mut file, mut bytes) = (open()?, Vec::new());
        file.read_to_end(&mut bytes).map_err(|cause| unwritable(path, &cause))?;

        // A crash can leave zeros in it, which are no text.
        let text = files::decode_text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes));
        let mut earlier = BTreeMap::new();
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            // A line may have been cut off anywhere, and another file's first joined to it.
            if !line.starts_with(LINE_START) && !LINE_START.starts_with(line.trim()) {
                let error = Error::invalid("this is not a file of finished runs").in_file(path);
                return Err(error.at(number, 1).with_help("name a new file, or one that --resume has written; the lines of --json will not do"));
            }
            let last = &line[line.rfind(LINE_START).unwrap_or(0)..];
            earlier.extend(serde_json::from_str(last).map(|it: Entry| (it.key, it.line)));
        }
        // PowerShell joins files as UTF-16, to which no UTF-8 can be added.
        if bytes.contains(&0) && !text.contains('\0') {
            files::write_atomically(path, text.as_bytes())?;
            file = open()?;
        }
        if !text.is_empty() && !text.ends_with('\n') {
            file.write_all(b"\n").map_err(|cause| unwritable(path, &cause))?;
        }
        let file = Some((path.to_owned(), Mutex::new(file)));
        Ok(Self { ticks, earlier, file, reused: AtomicUsize::new(0) })
    }

    /// The line of a run, which is played unless it is in the file. A run that `is_stopped` is not kept.
    pub(crate) fn run(
        &self,
        variant: &Variant,
        seed: u64,
        is_stopped: &AtomicBool,
    ) -> Result<RunLine, Failure> {
        let (version, name) = (env!("CARGO_PKG_VERSION"), variant.subject.name());
        let key =
            format!("{:016x}", state_hash(&(version, name, variant.fingerprint, self.ticks, seed)));
        if let Some(line) = self.earlier.get(&key) {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return Ok(RunLine::clone(line));
        }
        let mut line = self.play(variant, seed, is_stopped).map_err(|failure| match failure {
            Failure::Input(error, _) => {
                let note = format!("in the run with seed {seed} {}", variant.name);
                Failure::Input(error, Some(note.trim_end().to_owned()))
            }
            other => other,
        })?;
        line.settings = Some(variant.settings());
        let entry = Entry { key, line };
        if let Some((path, file)) =
            self.file.as_ref().filter(|_| !is_stopped.load(Ordering::Relaxed))
        {
            append(lock(file), &entry).map_err(|cause| unwritable(path, &cause))?;
        }
        Ok(entry.line)
    }

    fn play(
        &self,
        variant: &Variant,
        seed: u64,
        is_stopped: &AtomicBool,
    ) -> Result<RunLine, Failure> {
        let mut session = variant.subject.start(seed)?;
        let timing = drive(&mut session, self.ticks, &mut Stop(is_stopped))?;
        Ok(RunLine::new(variant.subject.name(), seed, &session, timing))
    }

    /// Says how much the file has saved, if it held any run.
    pub(crate) fn saving(&self) -> Option<String> {
        let (path, _) = self.file.as_ref().filter(|_| !self.earlier.is_empty())?;
        Some(match self.reused.load(Ordering::Relaxed) {
            0 => {
                format!("No run in {} has these assets, settings, seeds and ticks.", path.display())
            }
            runs => format!("Of these runs, {runs} were taken from {}.", path.display()),
        })
    }
}

fn lock(file: &Mutex<File>) -> MutexGuard<'_, File> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In one write, so that the lines of several processes do not mix.
fn append(mut file: MutexGuard<'_, File>, entry: &Entry) -> io::Result<()> {
    let mut line = serde_json::to_vec(entry)?;
    line.push(b'\n');
    file.write_all(&line)
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot keep finished runs in the file: {cause}"))
        .in_file(path)
}
