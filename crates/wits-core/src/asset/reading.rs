//! Reading an asset and the files that it names, and gathering every fault on the way.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Files, Json, resolve};
use crate::{Error, ErrorKind, state_hash};

/// How many files may be open inside each other.
const DEEPEST_FILES: usize = 32;
/// Nobody reads more, and each may cost a search for the name that was meant.
const MOST_FAULTS: usize = 300;

/// One asset being read. A fault is noted and reading goes on, so that one run reports them all.
///
/// ```
/// use wits_core::asset::{Files, Form, Group, Param, Reading};
///
/// let speed = Param::new("speed", Form::Number, "In meters a second.").default(3).at_least(0.0);
/// let runner = Group::new("runner", "Someone who runs.", [speed]);
/// let files = Files::new().with_file("hare.json", r#"{"speed": -1, "nmae": "Hare"}"#);
///
/// let mut reading = Reading::new(&files);
/// let speed = reading.open("hare.json", |reading, json| reading.fields(json, &runner)?.number("speed"));
/// assert_eq!(reading.finish(speed).unwrap_err().faults().count(), 2);
/// ```
#[derive(Debug)]
pub struct Reading<'a> {
    files: &'a Files,
    /// The files that are open, outermost first: each one's name and its path.
    open: Vec<(String, PathBuf)>,
    parsed: BTreeMap<String, Result<(PathBuf, Arc<Json>), Error>>,
    sources: Sources,
    faults: Vec<Error>,
}

/// The files that an asset was read from, as they were then.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(BTreeMap<String, Option<u64>>);

impl Sources {
    /// Whether any of them has been edited, removed or added since. It reads them all.
    pub fn have_changed(&self, files: &Files) -> bool {
        self.0.iter().any(|(name, hash)| hash_of(&files.read(name)) != *hash)
    }

    /// A hash of their names and contents.
    pub fn fingerprint(&self) -> u64 {
        crate::state_hash(&self.0)
    }

    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

fn hash_of(read: &Result<(PathBuf, Vec<u8>), Error>) -> Option<u64> {
    read.as_ref().ok().map(|(_, bytes)| state_hash(bytes))
}

impl<'a> Reading<'a> {
    /// Starts to read from these files.
    pub fn new(files: &'a Files) -> Self {
        let (parsed, sources) = (BTreeMap::new(), Sources::default());
        Self { files, open: Vec::new(), parsed, sources, faults: Vec::new() }
    }

    /// Reads the outermost file.
    pub fn open<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Self, &Json) -> Option<T>,
    ) -> Option<T> {
        let name = resolve("", name);
        let (path, json) = self.parse(&name).map_err(|error| self.note(error)).ok()?;
        self.within(name, path, |reading| read(reading, &json))
    }

    /// Reads a value that is not in a file, such as a builder's, as if it were in one of this name.
    pub fn pretend<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.within(resolve("", name), name.into(), read)
    }

    /// Reads the file whose name is the text `at`, relative to the open one. A file that is missing
    /// or that leads back to itself is a fault at that text.
    pub fn include<T>(
        &mut self,
        at: &Json,
        read: impl FnOnce(&mut Self, &Json) -> Option<T>,
    ) -> Option<T> {
        let json = self.enter(at)?;
        let value = read(self, &json);
        self.leave();
        value
    }

    /// The first half of [`include`](Self::include), for a reader that cannot work in a closure.
    /// If it gives the file's value, call [`leave`](Self::leave) when that has been read.
    pub fn enter(&mut self, at: &Json) -> Option<Arc<Json>> {
        let Some(written) = at.text() else { return self.expected(at, "a file's name") };
        let name = resolve(self.open.last().map_or("", |(name, _)| name), written);
        if let Some(first) = self.open.iter().position(|(open, _)| *open == name) {
            let names: Vec<&str> = self.open[first..].iter().map(|(name, _)| &**name).collect();
            let cycle = format!("a cycle of files: {} -> {name}", names.join(" -> "));
            let help =
                "a file cannot use itself, even through others; a behavior loops with \"repeat\"";
            return self.fail(at, Error::invalid(cycle).with_help(help));
        }
        if self.open.len() >= DEEPEST_FILES {
            let message = format!("files use each other more than {DEEPEST_FILES} deep");
            return self.fail(at, Error::new(ErrorKind::TooLarge, message));
        }
        match self.parse(&name) {
            Ok((path, json)) => {
                self.open.push((name, path));
                Some(json)
            }
            Err(error) if error.kind() == ErrorKind::Io => {
                let fault = Error::new(ErrorKind::Io, format!("{written:?}: {}", error.message()));
                self.fail(at, error.help().into_iter().fold(fault, Error::with_help))
            }
            Err(error) => {
                self.note(error);
                None
            }
        }
    }

    /// Goes back to the file that named the open one.
    pub fn leave(&mut self) {
        self.open.pop();
    }

    fn within<T>(&mut self, name: String, path: PathBuf, read: impl FnOnce(&mut Self) -> T) -> T {
        self.open.push((name, path));
        let value = read(self);
        self.leave();
        value
    }

    fn parse(&mut self, name: &str) -> Result<(PathBuf, Arc<Json>), Error> {
        let parse = || {
            let read = self.files.read(name);
            self.sources.0.insert(name.to_owned(), hash_of(&read));
            let (path, bytes) = read?;
            let json = Json::parse(&bytes).map_err(|error| error.in_file(&path))?;
            Ok((path, Arc::new(json)))
        };
        self.parsed.entry(name.to_owned()).or_insert_with(parse).clone()
    }

    /// The name of the open file.
    pub fn file_name(&self) -> &str {
        self.open.last().map_or("", |(name, _)| name)
    }

    /// The path of the open file, as errors give it.
    pub fn file_path(&self) -> &Path {
        self.open.last().map_or(Path::new(""), |(_, path)| path)
    }

    /// Notes a fault at a value of the open file.
    pub fn fault(&mut self, at: &Json, error: Error) {
        self.fault_at(at.place, error);
    }

    /// Notes a fault at the key of a value of the open file.
    pub fn fault_at_key(&mut self, at: &Json, error: Error) {
        self.fault_at(at.key_place, error);
    }

    fn fault_at(&mut self, (line, column): (u32, u32), error: Error) {
        let error = error.in_file(self.file_path());
        self.note(if line > 0 { error.at(line, column) } else { error });
    }

    fn note(&mut self, error: Error) {
        if self.has_given_up() || self.faults.contains(&error) {
            return;
        }
        self.faults.push(error);
        if self.has_given_up() {
            let more = Error::invalid("there may be more faults than these");
            self.faults.push(more.in_file(self.file_path()));
        }
    }

    /// Whether it has so many faults that it notes no more. [`fields`](Self::fields) then gives nothing.
    pub fn has_given_up(&self) -> bool {
        self.faults.len() >= MOST_FAULTS
    }

    /// As [`fault`](Self::fault), for a reader that then has nothing to give.
    pub fn fail<T>(&mut self, at: &Json, error: Error) -> Option<T> {
        self.fault(at, error);
        None
    }

    /// Notes that a value is not what was expected.
    pub fn expected<T>(&mut self, at: &Json, expected: &str) -> Option<T> {
        self.fail(at, Error::invalid(format!("expected {expected}, found {}", at.in_words())))
    }

    /// The files that have been read so far, and those that were missing.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The asset if there was no fault, and otherwise one error that holds them all.
    pub fn finish<T>(self, asset: Option<T>) -> Result<T, Error> {
        match (Error::all(self.faults), asset) {
            (None, Some(asset)) => Ok(asset),
            (error, _) => Err(error.unwrap_or_else(|| Error::invalid("the asset cannot be read"))),
        }
    }
}
