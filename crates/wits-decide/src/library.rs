//! Loading behaviors, and loading them again when their files change.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use wits_core::asset::{self, Files, Reading, Sources};
use wits_core::{Error, ErrorKind};

use crate::compile::{Compiler, Sort};
use crate::grammar::Grammar;
use crate::program::Program;
use crate::{Behavior, Brain, Host, Registry, SavedBrain, Turn, Utility};

/// A game's behaviors and utility sets: it checks their files against a [`Registry`], compiles each
/// once, and notices edits. An error holds every [fault](Error::faults) of a file and its subtrees.
///
/// ```
/// use wits_decide::{Library, Registry, Reloaded};
///
/// let mut library = Library::new(Registry::<()>::new());
/// library.add("nap.json", r#"{"do": {"wait": 1}}"#);
/// let nap = library.load("nap.json")?;
///
/// library.add("nap.json", r#"{"do": {"wiat": 2}}"#);
/// assert!(matches!(library.refresh()[..], [Reloaded::Broken(_)]));
/// assert_eq!(library.load("nap.json")?.outline(), nap.outline());
/// # Ok::<(), wits_core::Error>(())
/// ```
pub struct Library<H: Host = ()> {
    registry: Arc<Registry<H>>,
    grammar: Arc<Grammar>,
    files: Files,
    loaded: BTreeMap<(Sort, String), Loaded<H>>,
}

/// The last good program of a file, and the files as they were at the last try.
type Loaded<H> = (Arc<Program<H>>, Sources);

/// What [`Library::refresh`] found.
#[derive(Debug)]
#[non_exhaustive]
pub enum Reloaded<H: Host = ()> {
    /// A behavior has changed. [`reload`](crate::Brain::reload) the brains that run one of its name.
    Behavior(Behavior<H>),
    /// A utility set has changed.
    Utility(Utility<H>),
    /// A file has changed and has faults. The old version stays.
    Broken(Error),
}

impl<H: Host> Library<H> {
    /// A library that reads files by their paths, from the current folder.
    pub fn new(registry: Registry<H>) -> Self {
        Self::with_files(registry, Files::folder(""))
    }

    /// A library that reads these files.
    pub fn with_files(registry: Registry<H>, files: Files) -> Self {
        let grammar = Arc::new(Grammar::new(&registry));
        Self { registry: Arc::new(registry), grammar, files, loaded: BTreeMap::new() }
    }

    /// The names that its files may use.
    pub fn registry(&self) -> &Registry<H> {
        &self.registry
    }

    /// A hash of every file that it has loaded, to tell whether two machines run the same behaviors.
    pub fn fingerprint(&self) -> u64 {
        let files = self.loaded.values().map(|(_, sources)| sources.fingerprint());
        files.fold(0, |all, one| wits_core::state_hash(&(all, one)))
    }

    /// Lays JSON text, or a [builder](crate::build), over the files, under a name.
    pub fn add(&mut self, name: &str, source: impl Display) {
        self.files.insert(name, source.to_string());
    }

    /// The behavior in a file. It is read only the first time.
    pub fn load(&mut self, name: &str) -> Result<Behavior<H>, Error> {
        self.program(Sort::Behavior, name, false).map(Behavior)
    }

    /// [Adds](Self::add) a behavior, and loads it anew.
    pub fn parse(&mut self, name: &str, source: impl Display) -> Result<Behavior<H>, Error> {
        self.add(name, source);
        self.program(Sort::Behavior, name, true).map(Behavior)
    }

    /// The utility set in a file. It is read only the first time.
    pub fn load_utility(&mut self, name: &str) -> Result<Utility<H>, Error> {
        self.program(Sort::Utility, name, false).map(Utility)
    }

    /// [Adds](Self::add) a utility set, and loads it anew.
    pub fn parse_utility(&mut self, name: &str, source: impl Display) -> Result<Utility<H>, Error> {
        self.add(name, source);
        self.program(Sort::Utility, name, true).map(Utility)
    }

    /// Loads again whatever depends on a file that has changed. Each change is reported once. It
    /// reads every file in use, so call it about once a second, and not in every tick.
    pub fn refresh(&mut self) -> Vec<Reloaded<H>> {
        let changed =
            self.loaded.iter().filter(|(_, (_, sources))| sources.have_changed(&self.files));
        let changed: Vec<(Sort, String)> = changed.map(|(key, _)| key.clone()).collect();
        let reload = |(sort, name): (Sort, String)| match (sort, self.program(sort, &name, true)) {
            (Sort::Behavior, Ok(program)) => Reloaded::Behavior(Behavior(program)),
            (Sort::Utility, Ok(program)) => Reloaded::Utility(Utility(program)),
            (_, Err(error)) => Reloaded::Broken(error),
        };
        changed.into_iter().map(reload).collect()
    }

    /// Does a [`refresh`](Self::refresh), and [reloads](Brain::reload) those of these brains whose
    /// behavior has changed.
    pub fn reload<'a>(
        &mut self,
        brains: impl IntoIterator<Item = &'a mut Brain<H>>,
        turn: &mut Turn<'_, '_, H>,
    ) -> Vec<Reloaded<H>> {
        let changes = self.refresh();
        for brain in brains {
            for change in &changes {
                if let Reloaded::Behavior(new) = change
                    && new.name() == brain.behavior().name()
                {
                    brain.reload(new, turn);
                }
            }
        }
        changes
    }

    /// [Restores](Brain::restore) saved brains, each into the behavior of its name.
    pub fn restore(&mut self, saved: &[SavedBrain]) -> Result<Vec<Brain<H>>, Error> {
        saved.iter().map(|saved| Ok(Brain::restore(&self.load(saved.behavior())?, saved))).collect()
    }

    fn program(&mut self, sort: Sort, name: &str, is_anew: bool) -> Result<Arc<Program<H>>, Error> {
        let key = (sort, asset::resolve("", name));
        if let Some((program, _)) = self.loaded.get(&key).filter(|_| !is_anew) {
            return Ok(program.clone());
        }
        if let Some(clash) = Grammar::clash(&self.registry) {
            return Err(Error::invalid(clash).with_help("register it under another name"));
        }
        let mut reading = Reading::new(&self.files);
        let program = reading.open(name, |reading, file| {
            Compiler::compile(reading, &self.grammar, &self.registry, file, sort)
        });
        let sources = reading.sources().clone();
        if let Some((_, seen)) = self.loaded.get_mut(&key) {
            seen.clone_from(&sources);
        }
        let mut program = reading.finish(program)?;
        if !program.lay_out() {
            return Err(
                Error::new(ErrorKind::TooLarge, "the behavior has too much state").in_file(name)
            );
        }
        let program = Arc::new(program);
        self.loaded.insert(key, (program.clone(), sources));
        Ok(program)
    }
}

impl<H: Host> Clone for Library<H> {
    fn clone(&self) -> Self {
        let Self { registry, grammar, files, loaded } = self;
        Self {
            registry: registry.clone(),
            grammar: grammar.clone(),
            files: files.clone(),
            loaded: loaded.clone(),
        }
    }
}

impl<H: Host> fmt::Debug for Library<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&String> = self.loaded.keys().map(|(_, name)| name).collect();
        f.debug_struct("Library").field("files", &self.files).field("loaded", &names).finish()
    }
}
