//! Reads a file as a game would, and gathers its faults.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use wits_core::asset::{self, Files, Json, Reading};
use wits_core::{Error, ErrorKind, files, trace};
use wits_decide::ability::Moveset;
use wits_decide::{Host, Library, Registry};
use wits_group::{Doctrine, Formation, Repertoire};
use wits_nav::{Area, Level, Link, NavMesh, Obstacle};
use wits_sense::{HostNames, Query};

use super::FileKind;
use super::features::parse_features;
use crate::scenario::{Run, Scenario, ScenarioOptions, ensemble};
use crate::world::Loaded;

/// Checks files of any kind against a game's names.
pub struct Checker<H: Host = ()> {
    /// It loads nothing itself, so that no check is answered from an earlier one.
    library: Library<H>,
}

impl<H: Host> Checker<H> {
    /// A checker for files that use this registry.
    pub fn new(registry: Registry<H>) -> Self {
        Self { library: Library::new(registry) }
    }

    /// Checks one file and those that it names, and says what kind it is. The error holds every
    /// [fault](Error::faults).
    ///
    /// A scenario's level is baked. A trace that a crash cut off is a fault here, though it opens.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<FileKind, Error> {
        self.check_and_warn(path, &mut Vec::new())
    }

    /// As [`check`](Self::check), and adds to `warnings` what is most likely a mistake but can be
    /// meant, whether or not there are faults.
    pub fn check_and_warn(
        &self,
        path: impl AsRef<Path>,
        warnings: &mut Vec<Error>,
    ) -> Result<FileKind, Error> {
        let (path, mut found) = (path.as_ref(), Vec::new());
        let checked = match FileKind::unless_json(path) {
            Some(kind @ FileKind::Level) => Level::load(path).map(|level| {
                let doubts = level.doubts(&Default::default());
                found.extend(doubts.into_iter().map(|doubt| doubt.in_file(path)));
                kind
            }),
            Some(kind @ FileKind::NavMesh) => NavMesh::load(path).map(|_| kind),
            Some(kind @ FileKind::Trace) => check_trace(path).map(|()| kind),
            Some(kind) => check_save(&files::read(path)?).map(|()| kind),
            None => self.check_json(path, &files::read(path)?, &mut found),
        };
        warnings.append(&mut found);
        checked.map_err(|error| error.in_file(path))
    }

    fn check_json(
        &self,
        path: &Path,
        bytes: &[u8],
        warnings: &mut Vec<Error>,
    ) -> Result<FileKind, Error> {
        let json = Json::parse(bytes)?;
        let kind =
            FileKind::of_json(&json).map_err(|error| error.at(json.line(), json.column()))?;
        let name = path.to_string_lossy();
        let checked = match kind {
            // Outside a scenario, the messages of the senses' names may be a game's own.
            FileKind::Behavior => self.library.clone().load(&name).map(|behavior| {
                warnings.extend(behavior.mentions().iter().filter_map(ensemble::misfit));
            }),
            FileKind::UtilitySet => self.library.clone().load_utility(&name).map(drop),
            FileKind::Rubric => self.check_rubric(&name),
            FileKind::Query => self.check_query(&name),
            FileKind::Formation => Formation::load(&Files::folder(""), &name).map(drop),
            FileKind::Doctrine => Doctrine::load(&Files::folder(""), &name).map(drop),
            FileKind::Moveset => Moveset::load(&Files::folder(""), &name, &[]).map(drop),
            FileKind::Repertoire => Repertoire::load(&Files::folder(""), &name, &[]).map(drop),
            FileKind::Areas => parse_features(bytes, Area::check).map(drop),
            FileKind::Obstacles => parse_features(bytes, Obstacle::check).map(drop),
            FileKind::Links => parse_features(bytes, Link::check).map(drop),
            _ => Scenario::load_and_warn(path, &ScenarioOptions::default(), warnings)
                .map(drop)
                .map_err(|error| self.with_named_files(error, &name, &json)),
        };
        checked.map(|()| kind)
    }

    /// Its keys are those of whatever option names it, so they are checked only there.
    fn check_rubric(&self, name: &str) -> Result<(), Error> {
        let option = Json::object().with("name", "option").with("rubric", name);
        let keys = Json::object().with("target", "any");
        let set = Json::object().with("parameters", keys).with_item("options", option);
        let faults = self.library.clone().parse_utility("set", set).err();
        let faults = faults.iter().flat_map(Error::faults);
        let own = faults.filter(|fault| !fault.message().starts_with("unknown key \"$"));
        Error::all(own).map_or(Ok(()), Err)
    }

    /// As in a behavior, the registry's lists are the host's generators, and its inputs the tests.
    fn check_query(&self, name: &str) -> Result<(), Error> {
        let [lists, inputs] = [true, false].map(|is_list| {
            let direct = self.library.registry().direct().filter(|it| it.is_list() == is_list);
            direct.map(|it| it.name()).collect::<Vec<_>>()
        });
        Query::load(&Files::folder(""), name, &HostNames::new(&lists, &inputs)).map(drop)
    }

    /// A scenario that cannot be read never comes to the files that it names, so they are checked here.
    fn with_named_files(&self, error: Error, name: &str, scenario: &Json) -> Error {
        let agents = scenario.get("agents").map_or(&[][..], Json::items);
        let behaviors = agents.iter().filter_map(|agent| Some((agent.get("behavior")?, true)));
        let grounds = scenario.get("frames").map_or(&[][..], Json::items).iter().chain([scenario]);
        let named = behaviors.chain(grounds.filter_map(|it| Some((it.get("level")?, false))));

        let (files, name) = (Files::folder(""), asset::resolve("", name));
        let mut reading = Reading::new(&files);
        let (mut faults, mut seen) = (vec![error.clone()], BTreeSet::new());
        for (at, is_behavior) in named {
            let Some(written) = at.text() else { continue };
            let file = asset::resolve(&name, written);
            let says_so =
                |fault: Error| fault.kind() == ErrorKind::Io && fault.message().contains(written);
            if !seen.insert(file.clone()) || error.faults().any(says_so) {
            } else if !files::as_saved(&file).exists() {
                reading.pretend(&name, |reading| reading.include(at, |_, _| Some(())));
            } else if is_behavior {
                faults.extend(self.library.clone().load(&file).err());
            }
        }
        Error::all(faults.into_iter().chain(reading.finish(Some(())).err())).unwrap_or(error)
    }
}

impl<H: Host> fmt::Debug for Checker<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Checker").field(self.library.registry()).finish()
    }
}

fn check_save(bytes: &[u8]) -> Result<(), Error> {
    let is_another_kind = |error: &Error| error.kind() == ErrorKind::Parse;
    match Run::check_save(bytes) {
        Err(error) if is_another_kind(&error) => match Loaded::<()>::check_bytes(bytes) {
            Err(error) if is_another_kind(&error) => {
                Err(Error::new(ErrorKind::Parse, "this is not a save"))
            }
            checked => checked,
        },
        checked => checked,
    }
}

fn check_trace(path: &Path) -> Result<(), Error> {
    let mut reader = trace::Reader::open(path)?;
    reader.replay(0..=u64::MAX, |_, _| {})?;
    if !reader.is_cut_off() {
        return Ok(());
    }
    let last =
        reader.ticks().map_or("its header".to_owned(), |ticks| format!("tick {}", ticks.end()));
    Err(Error::new(ErrorKind::Damaged, format!("the trace is cut off after {last}"))
        .with_help("its writer crashed or is still running; it opens up to there"))
}
