//! Scenario files: a level, what lies on it, agents and their behaviors, timed changes, and what is
//! expected to happen, all in JSON.
//!
//! ```
//! use wits::asset::Files;
//! use wits::scenario::{Scenario, ScenarioOptions};
//!
//! let json = br#"{
//!   "level": "yard.obj",
//!   "agents": [{"name": "runner", "position": [1, 0, 1], "behavior": "errand.json"}],
//!   "expect": [{"agent": "runner", "near": [9, 0, 9], "within": 5}]
//! }"#;
//! let files = Files::new()
//!     .with_file("yard.obj", "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4")
//!     .with_file("errand.json", r#"{"do": {"go_to": [9, 0, 9]}}"#);
//! let scenario = Scenario::from_files("yard", json, &files, &ScenarioOptions::default())?;
//!
//! let mut run = scenario.start(0)?;
//! while !run.is_finished() {
//!     run.step()?;
//! }
//! assert_eq!(run.outcome(), "passed");
//! # Ok::<(), wits::Error>(())
//! ```

mod agent_cues;
mod cast;
mod change;
mod companies;
mod crowd_keys;
mod edits;
pub(crate) mod ensemble;
mod expect;
mod file;
mod frame_keys;
mod frames;
mod json;
mod layers;
mod mind_keys;
mod props;
mod report;
mod roles;
mod run;
mod save;
pub(crate) mod schema;
mod source;
mod spawn;
mod stage;
mod terrain;
mod timeline;
mod timeline_keys;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wits_core::asset::Files;
use wits_core::{Error, ErrorKind, FrameId, files, state_hash};
use wits_decide::Library;
use wits_nav::Level;

use self::cast::{Cast, Member};
use self::change::Cue;
use self::companies::Companies;
use self::expect::{Expectation, Outlines};
pub use self::expect::{ExpectationStatus, ExpectationSummary};
use self::frames::Fleet;
use self::props::Props;
pub use self::report::{AgentSummary, RunEvent};
use self::roles::Roles;
pub use self::run::Run;
use self::source::Source;
use self::stage::Teams;
use self::terrain::{Home, Terrain, overlaid};
use self::timeline::Parts;
use crate::World;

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
///
/// See [the module](self) for an example.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Script>);

/// What all runs of a scenario share.
#[derive(Debug)]
struct Script {
    name: String,
    text: String,
    /// A hash of the file and its level, by which a save knows its scenario.
    fingerprint: u64,
    /// The same, without what a run can take up as it goes.
    layout: u64,
    level: Option<Level>,
    paths: Vec<PathBuf>,
    warnings: Vec<Error>,
    /// As they are before the first tick.
    world: World,
    props: Props,
    fleet: Fleet,
    library: Arc<Library>,
    outlines: Arc<Outlines>,
    members: Vec<Member>,
    timeline: Vec<Cue>,
    expectations: Vec<Expectation>,
    /// The last tick.
    duration: Option<u64>,
}

impl Scenario {
    /// Reads a scenario file and its behaviors, and bakes its level. The error holds all the
    /// [faults](Error::faults) that were found in them.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, &ScenarioOptions::default())
    }

    /// As [`load`](Self::load), with options.
    pub fn load_with(path: impl AsRef<Path>, options: &ScenarioOptions) -> Result<Self, Error> {
        Self::load_and_warn(path.as_ref(), options, &mut Vec::new())
    }

    /// It gives the warnings even of a scenario that has faults.
    pub(crate) fn load_and_warn(
        path: &Path,
        options: &ScenarioOptions,
        warnings: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let overlay =
            overlaid(options.assets_folder()?, path.file_name().unwrap_or(USUAL_FILE.as_ref()));
        let file = overlay.as_deref().unwrap_or(path);
        let home = Home::Folder(path.parent().unwrap_or(Path::new("")));
        Self::build(&name_of(path), file, &files::read(file)?, home, options, warnings)
    }

    /// A scenario that is not on disk. The level and the behaviors that it names are among `files`.
    pub fn from_files(
        name: &str,
        scenario_json: &[u8],
        files: &Files,
        options: &ScenarioOptions,
    ) -> Result<Self, Error> {
        let (home, warnings) = (Home::Host(files), &mut Vec::new());
        match overlaid(options.assets_folder()?, USUAL_FILE) {
            Some(path) => Self::build(name, &path, &files::read(&path)?, home, options, warnings),
            None => Self::build(name, USUAL_FILE.as_ref(), scenario_json, home, options, warnings),
        }
    }

    /// Each step notes its faults with the source, and the next goes on with what there is.
    fn build(
        name: &str,
        path: &Path,
        bytes: &[u8],
        home: Home<'_>,
        options: &ScenarioOptions,
        warnings: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let assets = options.assets.as_deref();
        let mut roles = Roles::new(home.files(assets));
        let source = &Source::parse(path, bytes.to_vec(), &options.overrides).map_err(|error| {
            Error::all(roles.faults_behind(bytes).into_iter().chain([error.clone()]))
                .unwrap_or(error)
        })?;
        let companies = Companies::read(source, &roles.files);
        let terrains = Terrain::load_all(source, home, assets, &companies);
        let parts = match terrains.as_ref().and_then(|all| all.first()) {
            Some(Terrain { level: Some(level), navigation, .. })
                if !navigation.meshes()[0].settings().authored =>
            {
                Parts::Of(level.clone())
            }
            Some(_) => Parts::Fixed,
            None => Parts::Unread,
        };
        let cast = Cast::read(source, &mut roles);
        ensemble::check(&cast);
        layers::check(&cast, &roles.files);
        let (settings, teams) = (stage::settings(source), Teams::read(&cast));
        let (timeline, expectations) = (timeline::compile(&cast, parts), expect::read(&cast));
        let duration =
            source.file.duration.and_then(|seconds| match seconds > 0.0 && seconds.is_finite() {
                true => Some(settings.tick_rate.ticks_in(seconds)),
                false => source
                    .fail("duration", Error::invalid("the time must be a finite number above 0")),
            });

        let is_on_disk = matches!(home, Home::Folder(_)) || overlaid(assets, USUAL_FILE).is_some();
        let level_paths = terrains.iter().flatten().filter_map(|terrain| terrain.path.clone());
        let mut paths: Vec<_> = is_on_disk.then(|| path.to_owned()).into_iter().collect();
        level_paths.for_each(|path| paths.extend((!paths.contains(&path)).then_some(path)));
        let staged = terrains.and_then(|mut terrains| {
            let radii: Vec<f32> = terrains.iter().map(|terrain| terrain.radius).collect();
            let Terrain { level, navigation, fingerprint, .. } = terrains.remove(0);
            let fingerprint =
                terrains.iter().fold(fingerprint, |all, it| state_hash(&(all, it.fingerprint)));
            let mut world = source.note(World::with_settings(navigation, &settings))?;
            let fleet = Fleet::launch(source, terrains, &mut world);
            let props = props::place(source, &mut world);
            // An authored mesh is only ground, however steep a piece of it is.
            if let Some(level) = level.as_ref().filter(|_| !source.file.navigation.authored) {
                world.set_level(level);
            }
            stage::lay_influence(source, level.as_ref(), &mut world);
            teams.apply(&mut world);
            spawn::spawn(&cast, &radii, &mut world);
            companies.form(&cast, &mut world);
            Some((world, props, fleet, level, fingerprint))
        });
        *warnings = source.warnings();
        let (mut world, props, fleet, level, fingerprint) = source.finish(staged)?;
        world.navigation_mut().build_index();
        let outlines =
            cast.roles().map(|it| (it.behavior.name().to_owned(), it.behavior.outline()));
        Ok(Self(Arc::new(Script {
            outlines: Arc::new(outlines.collect()),
            name: name.to_owned(),
            text: source.text(),
            fingerprint: state_hash(&(source.fingerprint(), fingerprint)),
            layout: state_hash(&(source.layout(), fingerprint)),
            level,
            paths,
            warnings: warnings.clone(),
            world,
            props,
            fleet,
            library: Arc::new(roles.library),
            members: cast.members,
            timeline,
            expectations,
            duration,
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

    /// A frame's level in its own coordinates, unless the file names a navmesh for it.
    pub fn level_of(&self, frame: FrameId) -> Option<&Level> {
        self.0.fleet.levels.get(frame.number() as usize)?.as_ref()
    }

    /// What is most likely a mistake but can be meant, such as a message that nobody sends.
    pub fn warnings(&self) -> &[Error] {
        &self.0.warnings
    }

    /// Its own file and its levels', as far as they are on disk. [`Run::reload`] does not read these.
    pub fn paths(&self) -> &[PathBuf] {
        &self.0.paths
    }

    /// Its file as JSON, with the overrides and without comments.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// A hash of all that it was loaded from. With the same, a seed gives the same run.
    pub fn fingerprint(&self) -> u64 {
        state_hash(&(self.0.fingerprint, self.0.library.fingerprint(), self.0.world.state_hash()))
    }

    /// A run at tick 0.
    pub fn start(&self, seed: u64) -> Result<Run, Error> {
        Ok(Run::new(self.0.clone(), seed))
    }

    /// The run in a save from [`Run::to_bytes`]. It goes on exactly as the saved one would have;
    /// where a behavior has been edited since, as far as [that](crate::Brain::restore) allows.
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
    let is_usual = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(USUAL_FILE));
    let folder = path.parent().filter(|_| is_usual).and_then(|folder| {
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
