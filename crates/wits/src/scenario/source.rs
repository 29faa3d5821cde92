//! A scenario file with its overrides, and errors that point into it.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use wits_core::{Error, asset, nearest_name, state_hash};

use super::file::ScenarioFile;
use super::json::Json;

const MOST_FAULTS: usize = 300;

pub(super) struct Source {
    pub(super) file: ScenarioFile,
    path: PathBuf,
    bytes: Vec<u8>,
    /// The file without overrides, parsed when a fault first needs its place.
    written: OnceCell<asset::Json>,
    tree: Json,
    /// Each override's key path, and the override as it was typed.
    overrides: Vec<(String, String)>,
    faults: RefCell<Vec<Error>>,
    warnings: RefCell<Vec<Error>>,
}

impl Source {
    pub(super) fn parse(
        path: &Path,
        bytes: Vec<u8>,
        overrides: &[(String, String)],
    ) -> Result<Self, Error> {
        let file = asset::parse(&bytes).map_err(|error| error.in_file(path))?;
        let tree = asset::parse(&bytes).map_err(|error| error.in_file(path))?;
        let (path, (written, faults, warnings)) = (path.to_owned(), Default::default());
        let mut source =
            Self { file, path, bytes, written, tree, overrides: Vec::new(), faults, warnings };
        for (key, value) in overrides {
            let typed = format!("{key}={value}");
            let key_path = source
                .set(key, value)
                .map_err(|error| reworded(&error, &format!("cannot set {typed}")))?;
            source.overrides.push((key_path, typed));
        }
        Ok(source)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<String, Error> {
        let key_path = self.tree.set(key, Json::typed(value))?;
        let text =
            serde_json::to_vec(&self.tree).map_err(|cause| Error::invalid(cause.to_string()))?;
        self.file = asset::parse(&text)?;
        Ok(key_path)
    }

    /// Notes a fault, so that loading can go on and find the others.
    pub(super) fn note<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.fault(error)).ok()
    }

    /// Notes a fault that has its place already.
    pub(super) fn fault(&self, error: Error) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MOST_FAULTS {
            faults.push(error);
        } else if faults.len() == MOST_FAULTS {
            faults.push(Error::invalid("there may be more faults than these").in_file(&self.path));
        }
    }

    /// As [`unknown_name`], but with no search for what was meant once faults are no longer kept.
    pub(super) fn unknown<'a>(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Error {
        let most = if self.faults.borrow().len() < MOST_FAULTS { usize::MAX } else { 0 };
        unknown_name(what, name, known.into_iter().take(most))
    }

    fn locate(&self, key_path: &str) -> Option<(u32, u32)> {
        let file = self.written.get_or_init(|| asset::Json::parse(&self.bytes).unwrap_or_default());
        file.at(key_path).map(|value| (value.line(), value.column()))
    }

    /// Notes a fault at a key.
    pub(super) fn note_at<T>(&self, key_path: &str, result: Result<T, Error>) -> Option<T> {
        self.note(result.map_err(|error| self.blame(key_path, error)))
    }

    /// As [`Self::note_at`], for a reader that then has nothing to give.
    pub(super) fn fail<T>(&self, key_path: &str, error: Error) -> Option<T> {
        self.note_at(key_path, Err(error))
    }

    /// Notes what is most likely a mistake, but can be meant.
    pub(super) fn warn(&self, warning: Error) {
        self.warnings.borrow_mut().push(warning);
    }

    /// Notes a warning at a key.
    pub(super) fn warn_at(&self, key_path: &str, warning: Error) {
        self.warn(self.lay(key_path, warning, "with"));
    }

    /// Each warning once, by file and line.
    pub(super) fn warnings(&self) -> Vec<Error> {
        Error::all(self.warnings.take()).iter().flat_map(Error::faults).collect()
    }

    /// What was made if no fault has been noted, and otherwise all of those.
    pub(super) fn finish<T>(&self, made: Option<T>) -> Result<T, Error> {
        match (Error::all(self.faults.take()), made) {
            (None, Some(made)) => Ok(made),
            (error, _) => {
                Err(error.unwrap_or_else(|| Error::invalid("the scenario cannot be read")))
            }
        }
    }

    /// A hash of what the file says, however it is laid out.
    pub(super) fn fingerprint(&self) -> u64 {
        state_hash(&self.tree)
    }

    pub(super) fn text(&self) -> String {
        let json = serde_json::to_vec(&self.tree).ok().and_then(|it| asset::Json::parse(&it).ok());
        format!("{:#}\n", json.unwrap_or_default())
    }

    /// The same, but for what a run can [take up](super::Run::adopt): its agents' limits and senses.
    pub(super) fn layout(&self) -> u64 {
        let mut tree = self.tree.clone();
        let Json::Object(file) = &mut tree else { return self.fingerprint() };
        for (key, json) in file {
            let entries: Vec<&mut Json> = match (key.as_str(), json) {
                ("agents", Json::List(agents)) => agents.iter_mut().collect(),
                ("teams", Json::Object(teams)) => teams.values_mut().collect(),
                _ => continue,
            };
            for entry in entries {
                let Json::Object(entry) = entry else { continue };
                entry.retain(|key, _| {
                    !matches!(key.as_str(), "speed" | "acceleration" | "turn_rate" | "senses")
                });
            }
        }
        state_hash(&tree)
    }

    /// Lays an error at a key: at its line, or at the override that set it. One that names another
    /// file already is that file's fault.
    pub(super) fn blame(&self, key_path: &str, error: Error) -> Error {
        self.lay(key_path, error, "cannot set")
    }

    /// `lead` goes before an override.
    fn lay(&self, key_path: &str, error: Error, lead: &str) -> Error {
        if error.file().is_some() {
            return error;
        }
        let is_within = |outer: &str| {
            key_path
                .strip_prefix(outer)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        // What is not in the file at all has come with an override of something within it.
        let is_added = |inner: &str| {
            inner.strip_prefix(key_path).is_some_and(|rest| rest.starts_with('.'))
                && self.locate(key_path).is_none()
        };
        let set = self.overrides.iter().rfind(|(path, _)| is_within(path) || is_added(path));
        if let Some((_, typed)) = set {
            return reworded(&error, &format!("{lead} {typed}"));
        }
        let error = reworded(&error, key_path).in_file(&self.path);
        // A key that was left out has no place, but what should hold it has.
        let mut outward =
            std::iter::successors(Some(key_path), |path| Some(&path[..path.rfind(['.', '['])?]));
        match outward.find_map(|path| self.locate(path)) {
            Some((line, column)) => error.at(line, column),
            None => error,
        }
    }

    /// As [`Self::blame`], but at the object's own key if the message starts with one, as in
    /// "speed is -1".
    pub(super) fn blame_within(&self, key_path: &str, error: Error) -> Error {
        let inner = format!("{key_path}.{}", error.message().split(' ').next().unwrap_or_default());
        let exists =
            self.locate(&inner).is_some() || self.overrides.iter().any(|(path, _)| *path == inner);
        self.blame(if exists { &inner } else { key_path }, error)
    }
}

/// The error with a lead-in, and without its place.
pub(super) fn reworded(error: &Error, lead: &str) -> Error {
    let reworded = Error::new(error.kind(), format!("{lead}: {}", error.message()));
    error.help().into_iter().fold(reworded, Error::with_help)
}

/// The error for a name that nothing has, with the nearest that something does have.
pub(super) fn unknown_name<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    const MOST_LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().collect();
    let error = Error::invalid(format!("there is no {what} named {name:?}"));
    match nearest_name(name, known.iter().copied()) {
        Some(nearest) => error.with_help(format!("did you mean {nearest:?}?")),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            error.with_help(format!("expected one of \"{}\"", known.join("\", \"")))
        }
        None => error,
    }
}
