//! A game before it is started: what it declares, and the rules that come of loading it.

use std::any::Any;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use wits::Error;

use crate::{Asset, Assets, Game, Setting};

/// One game of the [catalog](crate::CATALOG).
#[derive(Clone, Copy, Debug)]
pub struct Title {
    /// What commands call it.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Its built-in files.
    pub files: &'static [Asset],
    /// The ways in which it can end.
    pub outcomes: &'static [&'static str],
    /// Reads and checks all of its assets. It may be called several times to find which override
    /// is to blame for a fault, so slow work waits for the start.
    pub load: fn(&Assets) -> Result<Rules, Error>,
}

/// Changes to a game's built-in assets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Dotted keys, such as `squads` or `commander.weights.threat`, each with its value as typed.
    pub overrides: Vec<(String, String)>,
    /// A modder's folder. Its settings are laid over the built-in ones key by key, and any other
    /// file is read in place of the built-in one of its name.
    pub assets: Option<PathBuf>,
}

type Start = dyn Fn(u64) -> Result<Box<dyn Game>, Error> + Send + Sync;

/// A game's checked assets and settings. It can be started many times, and cloning it is cheap.
#[derive(Clone)]
pub struct Rules {
    start: Arc<Start>,
    kit: Arc<dyn Any + Send + Sync>,
    assets: Arc<Assets>,
}

impl Title {
    /// Reads and checks its assets. The error holds all the [faults](Error::faults) that were found.
    pub fn load(&self, options: &Options) -> Result<Rules, Error> {
        let with = |overrides: &[(String, String)]| {
            let assets = Assets::gather(self.files, options.assets.as_deref(), overrides)?;
            let loaded = (self.load)(&assets);
            let faults = assets.faults.iter().chain(loaded.as_ref().err()).cloned();
            Error::all(faults).map_or(Ok(()), Err)?;
            Ok(Rules { assets: Arc::new(assets), ..loaded? })
        };
        let all = &options.overrides[..];
        with(all).map_err(|mut error: Error| {
            // One override may mend what an earlier one broke, so look from the end.
            for (kept, (key, value)) in all.iter().enumerate().rev() {
                match with(&all[..kept]) {
                    Ok(_) => return blame_override(&error, key, value),
                    Err(earlier) => error = earlier,
                }
            }
            error
        })
    }
}

fn blame_override(error: &Error, key: &str, value: &str) -> Error {
    let reworded = error.faults().map(|fault| {
        let message = fault.message();
        let message = message.strip_prefix(&format!("{key}: ")).unwrap_or(message);
        let reworded = Error::new(fault.kind(), format!("cannot set {key}={value}: {message}"));
        fault.help().into_iter().fold(reworded, Error::with_help)
    });
    Error::all(reworded).unwrap_or_else(|| error.clone())
}

impl Options {
    /// With one more override.
    #[must_use]
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.overrides.push((key.to_owned(), value.to_string()));
        self
    }

    /// With a modder's folder.
    #[must_use]
    pub fn assets(self, folder: impl Into<PathBuf>) -> Self {
        Self { assets: Some(folder.into()), ..self }
    }
}

impl Rules {
    /// Rules that start a game from a seed, and from a kit: whatever the game has made of its assets.
    pub fn new<K: Any + Send + Sync, G: Game>(
        kit: K,
        start: fn(Arc<K>, u64) -> Result<G, Error>,
    ) -> Self {
        let kit = Arc::new(kit);
        Self {
            kit: kit.clone(),
            start: Arc::new(move |seed| Ok(Box::new(start(kit.clone(), seed)?))),
            assets: Arc::default(),
        }
    }

    /// Their kit, unless they are another game's.
    pub fn kit<K: Any + Send + Sync>(&self) -> Option<Arc<K>> {
        self.kit.clone().downcast().ok()
    }

    /// A game at tick 0.
    pub fn start(&self, seed: u64) -> Result<Box<dyn Game>, Error> {
        (self.start)(seed)
    }

    /// Every tuning value, in the order of the files.
    pub fn settings(&self) -> Vec<Setting> {
        self.assets.list()
    }

    /// The name and contents of each file that a modder or an override has changed. As a folder of
    /// assets, they give these rules again.
    pub fn edited_files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        self.assets.edited_files()
    }

    /// A warning for each file of the modder's that the game has no use for.
    pub fn unused_files(&self) -> Vec<Error> {
        self.assets.unused()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").field("files", self.assets.files()).finish_non_exhaustive()
    }
}
