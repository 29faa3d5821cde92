//! Finds the game or the scenario that a name or a path stands for.

use std::path::{Path, PathBuf};

use wits::files::as_saved;
use wits::scenario::{Scenario, ScenarioOptions};
use wits::{Error, ErrorKind};

use crate::{CATALOG, Options, SAMPLES, SCENARIO_FILE, Sample, Subject, Title};

/// A game or a scenario as a command names it, before it is loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: PathBuf,
    assets: Option<PathBuf>,
}

impl Title {
    /// The game whose tuning files a folder holds, unless it is a scenario's folder.
    pub fn in_folder(folder: &Path) -> Option<&'static Self> {
        let holds = |title: &&Self| {
            let mut signs: Vec<_> = title
                .files
                .iter()
                .filter_map(|it| Some((it.name().rsplit_once('/')?.0, it.sign?)))
                .collect();
            signs.dedup();
            let mut own = title.files.iter().filter(|it| it.is_tuned() && it.sign.is_none());
            own.any(|asset| as_saved(folder.join(asset.name())).is_file())
                || signs.into_iter().any(|(shelf, key)| all_mention(&folder.join(shelf), key))
        };
        CATALOG.iter().find(holds).filter(|_| !as_saved(folder.join(SCENARIO_FILE)).exists())
    }

    /// Whether a file has the name of one that tunes it, and nothing of a scenario in it.
    fn is_tuned_by(&self, path: &Path) -> bool {
        let json = || wits::asset::Json::parse(&wits::files::read(path).ok()?).ok();
        self.files.iter().any(|asset| asset.is_tuned() && path.ends_with(asset.name()))
            && json().is_some_and(|json| json.get("level").or(json.get("agents")).is_none())
    }
}

/// Whether a folder has JSON files, and all have a key. One that has a fault is to count too.
fn all_mention(folder: &Path, key: &str) -> bool {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files = paths
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")))
        .peekable();
    let has_key = |path: PathBuf| {
        let bytes = wits::files::read(path).unwrap_or_default();
        match wits::asset::Json::parse(&bytes) {
            Ok(json) => json.get(key).is_some(),
            Err(_) => wits::files::decode_text(&bytes)
                .is_ok_and(|text| text.contains(&format!("\"{key}\""))),
        }
    };
    files.peek().is_some() && files.all(has_key)
}

impl Source {
    /// The extensions of the files that levels are made of.
    pub const LEVEL_EXTENSIONS: &[&str] = &["obj", "mtl", "gltf", "glb", "map", "navmesh"];

    /// A built-in game or scenario, a scenario's file, or a folder of either's files. The files of
    /// `assets` are laid over its own.
    pub fn new(name: impl Into<PathBuf>, assets: Option<PathBuf>) -> Self {
        Self { name: name.into(), assets }
    }

    /// The help for a name that is not built in.
    pub fn known_names() -> String {
        let samples: Vec<&str> = SAMPLES.iter().map(|sample| sample.name).collect();
        let games: Vec<&str> = CATALOG.iter().map(|title| title.name).collect();
        let [games, samples] = [games, samples].map(|names| names.join(", "));
        format!("the games are: {games}; the built-in scenarios are: {samples}")
    }

    fn named_game(&self) -> Option<&'static Title> {
        CATALOG.iter().find(|title| self.name.as_os_str() == title.name)
    }

    fn sample(&self) -> Option<&'static Sample> {
        SAMPLES.iter().find(|sample| self.name.as_os_str() == sample.name)
    }

    fn is_built_in(&self) -> bool {
        self.named_game().is_some() || self.sample().is_some()
    }

    /// The game that it names, and the folder of assets for that.
    pub fn game(&self) -> Option<(&'static Title, Option<&Path>)> {
        match self.is_built_in() {
            true => Some((self.named_game()?, self.assets.as_deref())),
            false => Some((Title::in_folder(&self.name)?, Some(&self.name))),
        }
    }

    /// The files that it is known to read before it is loaded.
    pub fn inputs(&self) -> Vec<PathBuf> {
        if let Some((title, folder)) = self.game() {
            let paths = title.files.iter().filter_map(|it| Some(folder?.join(it.name())));
            return paths.map(as_saved).collect();
        }
        let file = self.scenario_file();
        let modded = self.assets.iter().map(|it| it.join(file.file_name().unwrap_or_default()));
        modded.chain((!self.is_built_in()).then(|| file.clone())).collect()
    }

    /// The name and contents of each file in the folder that is laid over its own.
    pub fn overlay(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let Some(folder) = &self.assets else { return Ok(Vec::new()) };
        let read = |name: String| {
            wits::files::read(as_saved(folder.join(&name))).map(|bytes| (name, bytes))
        };
        crate::assets::names_in(folder)?.into_iter().map(read).collect()
    }

    /// The folders that hold its files.
    pub fn folders(&self) -> Vec<PathBuf> {
        let own = (!self.is_built_in()).then(|| Path::new(".").join(self.scenario_file()));
        own.iter()
            .filter_map(|it| it.parent())
            .map(Path::to_owned)
            .chain(self.assets.clone())
            .collect()
    }

    /// The file that it names, if it is a scenario.
    pub fn scenario_file(&self) -> PathBuf {
        match self.name.is_dir() || self.is_built_in() {
            true => as_saved(self.name.join(SCENARIO_FILE)),
            false => self.name.clone(),
        }
    }

    /// Checks it, with dotted keys set to values as they were typed. A scenario's level is baked.
    pub fn load(&self, overrides: &[(String, String)]) -> Result<Subject, Error> {
        if let Some(assets) = self.assets.as_ref().filter(|assets| !assets.is_dir()) {
            let error = Error::new(ErrorKind::Io, "--assets must name a folder that exists");
            return Err(error.in_file(assets));
        }
        let Some((title, folder)) = self.game() else {
            return self.load_scenario(overrides).map(Subject::Scenario);
        };
        if self.assets.is_some() && !self.is_built_in() {
            let message = format!("this folder holds assets of {}, as does --assets", title.name);
            let help = "a game takes one folder of assets; put the files together";
            return Err(Error::invalid(message).in_file(&self.name).with_help(help));
        }
        let options = Options { overrides: overrides.to_vec(), assets: folder.map(Path::to_owned) };
        Ok(Subject::Game(title, title.load(&options)?))
    }

    fn load_scenario(&self, overrides: &[(String, String)]) -> Result<Scenario, Error> {
        let given = &self.name;
        let mut options = ScenarioOptions::default();
        (options.overrides, options.assets) = (overrides.to_vec(), self.assets.clone());
        let is_given =
            |it: &&str| given.extension().is_some_and(|own| own.eq_ignore_ascii_case(it));
        if Self::LEVEL_EXTENSIONS.iter().any(is_given) && !given.is_dir() {
            let error = Error::invalid("this is a level, but a run takes a game or a scenario");
            let help = "`wits new DIR --level FILE` writes a scenario for it";
            return Err(error.in_file(given).with_help(help));
        }
        if let Some(title) = CATALOG.iter().find(|title| title.is_tuned_by(given)) {
            let error =
                Error::invalid(format!("this file tunes {}, and is no scenario", title.name));
            return Err(error.in_file(given).with_help("name the folder that holds it"));
        }
        match self.sample() {
            Some(sample) => sample.load(&options),
            None if given.extension().is_none() && !given.exists() => {
                let message =
                    format!("{given:?} is neither a file nor a built-in game or scenario");
                Err(Error::invalid(message).with_help(Self::known_names()))
            }
            None => Scenario::load_with(self.scenario_file(), &options),
        }
    }

    /// A warning for each JSON file of the overlay that replaces none of a scenario's, and that no file names.
    fn unused_files(&self, scenario: &Scenario) -> Vec<Error> {
        let Some(folder) = &self.assets else { return Vec::new() };
        let (file, overlay) = (self.scenario_file(), self.overlay().unwrap_or_default());
        let mut own: Vec<String> = match self.sample() {
            Some(sample) => sample.files.iter().map(|(name, _)| name.to_string()).collect(),
            None => self
                .folders()
                .first()
                .and_then(|it| crate::assets::names_in(it).ok())
                .unwrap_or_default(),
        };
        own.extend(file.file_name().map(|name| name.to_string_lossy().into_owned()));
        let texts: Vec<_> =
            overlay.iter().filter_map(|(_, bytes)| wits::files::decode_text(bytes).ok()).collect();
        let is_unused = |name: &&String| {
            let last = name.rsplit('/').next().unwrap_or(name);
            let is_named =
                texts.iter().map(|it| &**it).chain([scenario.text()]).any(|it| it.contains(last));
            name.to_lowercase().ends_with(".json") && !own.contains(name) && !is_named
        };
        let warning = |name: &String| {
            let error =
                Error::invalid("this file replaces none of the scenario's, and nothing uses it");
            let help = wits::nearest_name(name, &own).map(|own| format!("did you mean {own:?}?"));
            help.into_iter().fold(error.in_file(folder.join(name)), Error::with_help)
        };
        overlay.iter().map(|(name, _)| name).filter(is_unused).map(warning).collect()
    }

    /// What is allowed, but is most likely a mistake, in it and in what it has loaded.
    pub fn warnings(&self, subject: &Subject) -> Vec<Error> {
        let has_namesake =
            self.name.join(SCENARIO_FILE).is_file() || Title::in_folder(&self.name).is_some();
        let namesake = (self.is_built_in() && has_namesake && self.assets.is_none()).then(|| {
            let name = self.name.display();
            Error::invalid(format!(
                "running the built-in {name}; for the folder of that name, run ./{name}"
            ))
        });
        let own = match subject {
            Subject::Game(_, rules) => rules.unused_files(),
            Subject::Scenario(scenario) => {
                [scenario.warnings(), &self.unused_files(scenario)].concat()
            }
        };
        namesake.into_iter().chain(own).collect()
    }
}
