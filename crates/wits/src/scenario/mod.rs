//! Scenario files: a level, what lies on it, agents and timed changes, all in JSON.
//!
//! ```
//! use wits::scenario::{Scenario, ScenarioOptions};
//!
//! let json = br#"{
//!   "level": "yard.obj",
//!   "agents": [{"name": "runner", "position": [1, 0, 1], "goal": [9, 0, 9]}]
//! }"#;
//! let yard = |_: &str| Ok(b"v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4".to_vec());
//! let scenario = Scenario::from_files("yard", json, &yard, &ScenarioOptions::default())?;
//!
//! let mut run = scenario.start(0)?;
//! while !run.is_finished() {
//!     run.step()?;
//! }
//! assert_eq!(run.outcome(), "complete");
//! # Ok::<(), wits::Error>(())
//! ```

mod cast;
mod file;
mod json;
mod props;
mod report;
mod run;
pub(crate) mod schema;
mod source;
mod terrain;
mod timeline;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wits_core::{Error, ErrorKind, files, state_hash};
use wits_nav::Level;

use self::cast::Cast;
use self::props::Props;
pub use self::report::{AgentSummary, RunEvent};
pub use self::run::Run;
use self::source::Source;
use self::terrain::{Home, Terrain, overlaid};
use self::timeline::Cue;
use crate::{World, WorldSettings};

/// What errors and a folder of assets call a scenario that is not read from a path.
const USUAL_FILE: &str = "scenario.json";

/// Changes to a scenario that are not in its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScenarioOptions {
    /// Dotted keys, such as `navigation.radius` or `agents.runner.speed`, each with its new value.
    pub overrides: Vec<(String, String)>,
    /// A folder whose files are read in place of the scenario's own of the same name.
    pub assets: Option<PathBuf>,
}

/// A scenario file that has been checked, with its level baked. It can be started many times, and
/// cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Script>);

/// What all runs of a scenario share.
#[derive(Debug)]
struct Script {
    name: String,
    /// A hash of the file and its level, by which a save knows its scenario.
    fingerprint: u64,
    level: Option<Level>,
    /// As they are before the first tick.
    world: World,
    props: Props,
    timeline: Vec<Cue>,
}

impl Scenario {
    /// Reads a scenario file, and bakes its level.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, &ScenarioOptions::default())
    }

    /// As [`load`](Self::load), with options.
    pub fn load_with(path: impl AsRef<Path>, options: &ScenarioOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let overlay =
            overlaid(options.assets_folder()?, path.file_name().unwrap_or(USUAL_FILE.as_ref()));
        let file = overlay.as_deref().unwrap_or(path);
        let source = Source::parse(file, files::read(file)?, &options.overrides)?;
        let name = name_of(path);
        Self::build(&name, &source, Home::Folder(path.parent().unwrap_or(Path::new(""))), options)
    }

    /// A scenario that is not on disk. `read` gives the bytes of each file that it names.
    pub fn from_files(
        name: &str,
        scenario_json: &[u8],
        read: &dyn Fn(&str) -> Result<Vec<u8>, Error>,
        options: &ScenarioOptions,
    ) -> Result<Self, Error> {
        let source = match overlaid(options.assets_folder()?, USUAL_FILE) {
            Some(path) => Source::parse(&path, files::read(&path)?, &options.overrides)?,
            None => Source::parse(USUAL_FILE.as_ref(), scenario_json.to_vec(), &options.overrides)?,
        };
        Self::build(name, &source, Home::Host(read), options)
    }

    fn build(
        name: &str,
        source: &Source,
        home: Home<'_>,
        options: &ScenarioOptions,
    ) -> Result<Self, Error> {
        let Terrain { level, navigation, radius, fingerprint } =
            Terrain::load(source, home, options.assets.as_deref())?;
        let usual = WorldSettings::default();
        let search_budget = source.file.search_budget.unwrap_or(usual.search_budget);
        let settings = WorldSettings { tick_rate: source.file.tick_rate, search_budget, ..usual };
        let mut world = World::with_settings(navigation, &settings)
            .map_err(|error| source.blame("search_budget", error))?;

        let props = props::place(source, &mut world)?;
        // An authored mesh is only ground, however steep a piece of it is.
        if let Some(level) = level.as_ref().filter(|_| !source.file.navigation.authored) {
            world.set_level(level);
        }
        let cast = Cast::spawn(source, radius, &mut world)?;
        let timeline = timeline::compile(source, &cast, &world, &props, level.as_ref())?;
        world.navigation_mut().build_index();
        let fingerprint = state_hash(&(source.fingerprint(), fingerprint));
        Ok(Self(Arc::new(Script {
            name: name.to_owned(),
            fingerprint,
            level,
            world,
            props,
            timeline,
        })))
    }

    /// Its file's name without the extension, or the name that it was given. A file called
    /// `scenario.json` is named after its folder.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The level as it is at the start, unless the file names a navmesh.
    pub fn level(&self) -> Option<&Level> {
        self.0.level.as_ref()
    }

    /// A run at tick 0.
    pub fn start(&self, seed: u64) -> Result<Run, Error> {
        Ok(Run::new(self.0.clone(), seed))
    }

    /// The run in a save from [`Run::to_bytes`]. It goes on exactly as the saved one would have.
    ///
    /// # Errors
    ///
    /// If the save is damaged, or was made with another scenario, level or overrides. The file's
    /// name, comments and layout may have changed.
    pub fn resume(&self, save: &[u8]) -> Result<Run, Error> {
        Run::resume(self.0.clone(), save)
    }
}

fn name_of(path: &Path) -> String {
    let folder = path.parent().filter(|_| path.ends_with(USUAL_FILE)).and_then(|folder| {
        // A folder such as `..` has to be looked up to learn its name.
        let looked_up =
            || Some(Path::new(".").join(folder).canonicalize().ok()?.file_name()?.to_owned());
        folder.file_name().map(ToOwned::to_owned).or_else(looked_up)
    });
    folder.as_deref().or(path.file_stem()).unwrap_or_default().to_string_lossy().into_owned()
}

impl ScenarioOptions {
    fn assets_folder(&self) -> Result<Option<&Path>, Error> {
        match self.assets.as_deref() {
            Some(folder) if !folder.is_dir() => {
                Err(Error::new(ErrorKind::Io, "there is no such folder of assets").in_file(folder))
            }
            folder => Ok(folder),
        }
    }
}
