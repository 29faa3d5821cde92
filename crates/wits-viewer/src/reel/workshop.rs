//! Loads a game anew, on another thread, whenever one of its files is saved or a value is tuned.

use std::hash::{DefaultHasher, Hash, Hasher};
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

pub(crate) enum News {
    Loaded(Loaded),
    /// The files have a fault.
    Broken(Error),
    /// A tuned value cannot be, so the overrides stay these.
    Refused(Error, Overrides),
}

pub(crate) struct Workshop {
    overrides: Overrides,
    requests: Sender<Overrides>,
    results: Receiver<News>,
}

/// The other thread's side.
struct Loader {
    source: Source,
    overrides: Overrides,
    /// A scenario's own file and its level's, which may lie outside its folders.
    named: Vec<PathBuf>,
    stamps: Stamps,
    contents: u64,
}

impl Workshop {
    /// Also gives the game as it is now.
    pub(crate) fn open(source: Source, overrides: Overrides) -> Result<(Self, Loaded), Error> {
        let mut stamps = stamps(&source, &[]);
        let (subject, warnings) = load(&source, &overrides)?;
        let named = subject.scenario().map_or(Vec::new(), |scenario| scenario.paths().to_vec());
        stamps.extend(named.iter().filter_map(|path| stamp(path)));
        let ((requests, inbox), (outbox, results)) = (channel(), channel());
        let mut loader = Loader {
            source,
            overrides: overrides.clone(),
            named,
            contents: contents(&stamps),
            stamps,
        };
        std::thread::spawn(move || {
            loop {
                let news = match inbox.recv_timeout(POLL) {
                    Ok(asked) => Some(loader.tune(inbox.try_iter().last().unwrap_or(asked))),
                    Err(RecvTimeoutError::Timeout) => loader.look(),
                    Err(RecvTimeoutError::Disconnected) => return,
                };
                let _ = news.map(|news| outbox.send(news));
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

    pub(crate) fn news(&mut self) -> Option<News> {
        let news = self.results.try_recv().ok()?;
        if let News::Refused(_, kept) = &news {
            self.overrides.clone_from(kept);
        }
        Some(news)
    }
}

impl Loader {
    fn tune(&mut self, asked: Overrides) -> News {
        match load(&self.source, &asked) {
            Err(error) if self.source.load(&self.overrides).is_ok() => {
                News::Refused(error, self.overrides.clone())
            }
            loaded => {
                self.overrides = asked;
                loaded.map_or_else(News::Broken, News::Loaded)
            }
        }
    }

    fn look(&mut self) -> Option<News> {
        let mut is_saved = false;
        // An editor may save in several steps.
        while std::mem::replace(&mut self.stamps, stamps(&self.source, &self.named)) != self.stamps
        {
            is_saved = true;
            std::thread::sleep(POLL / 4);
        }
        let is_changed = is_saved
            && std::mem::replace(&mut self.contents, contents(&self.stamps)) != self.contents;
        is_changed
            .then(|| load(&self.source, &self.overrides).map_or_else(News::Broken, News::Loaded))
    }
}

/// A hash of what the files hold. A large one counts as changed whenever it is written.
fn contents(stamps: &Stamps) -> u64 {
    const LARGE: u64 = 1 << 20;
    let mut hasher = DefaultHasher::new();
    for (path, written, length) in stamps {
        (path, (*length < LARGE).then(|| std::fs::read(path).ok()).ok_or(written))
            .hash(&mut hasher);
    }
    hasher.finish()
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
