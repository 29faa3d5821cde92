//! Loads a game anew, on another thread, whenever one of its files is saved or a value is tuned.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use wits::Error;
use wits_games::{Source, Subject};

const POLL: Duration = Duration::from_millis(200);
/// So many entries of the folders are looked at, the shallowest first.
const MOST_ENTRIES: usize = 4000;

/// Dotted keys, each with its value as typed.
pub(crate) type Overrides = Vec<(String, String)>;

/// A game, and the warnings about it.
type Loaded = (Subject, Vec<String>);

/// Each file, when it was written, and its length.
type Stamps = Vec<(PathBuf, Option<SystemTime>, u64)>;

pub(crate) struct Workshop {
    overrides: Overrides,
    requests: Sender<Overrides>,
    results: Receiver<Result<Loaded, Error>>,
}

impl Workshop {
    /// Also gives the game as it is now.
    pub(crate) fn open(source: Source, overrides: Overrides) -> Result<(Self, Loaded), Error> {
        let mut seen = stamps(&source, &[]);
        let (subject, warnings) = load(&source, &overrides)?;
        let named = subject.scenario().map_or(Vec::new(), |scenario| scenario.paths().to_vec());
        seen.extend(named.iter().filter_map(|path| stamp(path)));
        let ((requests, inbox), (outbox, results)) = (channel(), channel());
        let mut latest = overrides.clone();
        std::thread::spawn(move || {
            loop {
                let asked = match inbox.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    asked => inbox.try_iter().last().or(asked.ok()),
                };
                let mut now = stamps(&source, &named);
                if asked.is_none() && now == seen {
                    continue;
                }
                // An editor may save in several steps.
                while asked.is_none() && std::mem::replace(&mut seen, now) != seen {
                    std::thread::sleep(POLL / 4);
                    now = stamps(&source, &named);
                }
                latest = asked.unwrap_or(latest);
                let _ = outbox.send(load(&source, &latest));
            }
        });
        Ok((Self { overrides, requests, results }, (subject, warnings)))
    }

    pub(crate) fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    /// `None` goes back to the value in the files.
    pub(crate) fn set(&mut self, key: &str, value: Option<String>) {
        self.overrides.retain(|(known, _)| known != key);
        self.overrides.extend(value.map(|value| (key.to_owned(), value)));
        // The thread runs for as long as this is here.
        let _ = self.requests.send(self.overrides.clone());
    }

    /// The latest load since this was last asked.
    pub(crate) fn news(&self) -> Option<Result<Loaded, Error>> {
        self.results.try_iter().last()
    }
}

fn load(source: &Source, overrides: &Overrides) -> Result<Loaded, Error> {
    let subject = source.load(overrides)?;
    let warnings = source.warnings(&subject).iter().map(ToString::to_string).collect();
    Ok((subject, warnings))
}

fn stamp(path: &Path) -> Option<(PathBuf, Option<SystemTime>, u64)> {
    path.metadata().ok().map(|file| (path.to_owned(), file.modified().ok(), file.len()))
}

fn stamps(source: &Source, named: &[PathBuf]) -> Stamps {
    let (mut paths, mut next) = (source.folders(), 0);
    while let Some(folder) = paths.get(next).filter(|_| paths.len() < MOST_ENTRIES) {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let mut found: Vec<PathBuf> =
            entries.take(MOST_ENTRIES).map(|entry| entry.path()).collect();
        found.sort();
        paths.append(&mut found);
        next += 1;
    }
    let is_asset = |path: &&PathBuf| {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        matches!(&*extension, "json" | "jsonc") || Source::LEVEL_EXTENSIONS.contains(&&*extension)
    };
    paths.iter().filter(is_asset).chain(named).filter_map(|path| stamp(path)).collect()
}
