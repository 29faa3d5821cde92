//! The game or scenario that a command names, with its assets and overrides.

use std::path::{Path, PathBuf};

use clap::Args;
use wits::scenario::{Scenario, ScenarioOptions};
use wits::{Error, ErrorKind};
use wits_games::{CATALOG, Options, Rules, Title};

use super::Session;
use crate::embedded::{self, SCENARIO_FILE};
use crate::failure::{Failure, warn};
use crate::{flag_values, outputs, progress, setting_notes, stray_features};

#[derive(Args)]
pub(crate) struct SubjectFlags {
    /// A game or a built-in scenario by name, a scenario file, or a folder that `wits new` wrote
    #[arg(default_value = embedded::DEFAULT, value_name = "GAME_OR_SCENARIO")]
    name: PathBuf,
    /// Change a value, such as learning=false or agents.guard.speed=6; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = flag_values::key_value)]
    pub(crate) set: Vec<(String, String)>,
    /// Lay the files in this folder over the game's or the scenario's own
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

/// Checked and ready to start from any seed.
pub(crate) enum Subject {
    Game(&'static Title, Rules),
    Scenario(Scenario),
}

/// The game whose tuning files a folder holds, unless it is a scenario's folder.
pub(crate) fn game_in(folder: &Path) -> Option<&'static Title> {
    let holds = |title: &&Title| {
        title.files.iter().any(|asset| asset.is_tuned() && folder.join(asset.name()).is_file())
    };
    CATALOG.iter().find(holds).filter(|_| !folder.join(SCENARIO_FILE).exists())
}

impl SubjectFlags {
    fn named_game(&self) -> Option<&'static Title> {
        CATALOG.iter().find(|title| self.name.as_os_str() == title.name)
    }

    fn is_built_in(&self) -> bool {
        self.named_game().is_some() || embedded::find(&self.name).is_some()
    }

    /// The game that it names, and the folder of assets for that.
    pub(crate) fn game(&self) -> Option<(&'static Title, Option<&Path>)> {
        match self.is_built_in() {
            true => Some((self.named_game()?, self.assets.as_deref())),
            false => Some((game_in(&self.name)?, Some(&self.name))),
        }
    }

    /// The files that it is known to read before it is loaded.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        if let Some((title, folder)) = self.game() {
            return title.files.iter().filter_map(|it| Some(folder?.join(it.name()))).collect();
        }
        let file = self.scenario_file();
        let modded = self.assets.iter().map(|it| it.join(file.file_name().unwrap_or_default()));
        modded.chain((!self.is_built_in()).then(|| file.clone())).collect()
    }

    fn scenario_file(&self) -> PathBuf {
        match self.name.is_dir() || self.is_built_in() {
            true => self.name.join(SCENARIO_FILE),
            false => self.name.clone(),
        }
    }

    /// Loads it with these overrides in place of those of `--set`.
    pub(crate) fn load_with(&self, overrides: &[(String, String)]) -> Result<Subject, Failure> {
        if let Some(assets) = self.assets.as_ref().filter(|assets| !assets.is_dir()) {
            let error = Error::new(ErrorKind::Io, "--assets must name a folder that exists");
            return Err(error.in_file(assets).into());
        }
        let Some((title, folder)) = self.game() else {
            let scenario = self.load_scenario(overrides);
            return scenario.map(Subject::Scenario).map_err(setting_notes::as_scenario_keys);
        };
        if self.assets.is_some() && !self.is_built_in() {
            let message = format!("this folder holds assets of {}, as does --assets", title.name);
            let help = "a game takes one folder of assets; put the files together";
            return Err(Error::invalid(message).in_file(&self.name).with_help(help).into());
        }
        let mut options = Options::default();
        (options.overrides, options.assets) = (overrides.to_vec(), folder.map(Path::to_owned));
        Ok(Subject::Game(title, title.load(&options)?))
    }

    fn load_scenario(&self, overrides: &[(String, String)]) -> Result<Scenario, Error> {
        let given = &self.name;
        let mut options = ScenarioOptions::default();
        (options.overrides, options.assets) = (overrides.to_vec(), self.assets.clone());
        if outputs::has_extension(given, outputs::LEVEL_EXTENSIONS) && !given.is_dir() {
            let error = Error::invalid("this is a level, but a run takes a game or a scenario");
            let help = "`wits new DIR --level FILE` writes a scenario for it";
            return Err(error.in_file(given).with_help(help));
        }
        if let Some(title) = CATALOG.iter().find(|title| is_tuning_file(given, title)) {
            let error =
                Error::invalid(format!("this file tunes {}, and is no scenario", title.name));
            return Err(error.in_file(given).with_help("name the folder that holds it"));
        }
        let _spinner = progress::spinner("Baking");
        match embedded::find(given) {
            Some(embedded) => embedded.load(&options),
            None if given.extension().is_none() && !given.exists() => {
                let message =
                    format!("{given:?} is neither a file nor a built-in game or scenario");
                Err(Error::invalid(message).with_help(embedded::known_names()))
            }
            None => Scenario::load_with(self.scenario_file(), &options),
        }
    }

    /// Warns of what is allowed, but is most likely a mistake.
    pub(crate) fn warn_of(&self, subject: &Subject) -> Result<(), Error> {
        let has_namesake = self.name.join(SCENARIO_FILE).is_file() || game_in(&self.name).is_some();
        if self.is_built_in() && has_namesake && self.assets.is_none() {
            let name = self.name.display();
            warn(&format!(
                "running the built-in {name}; for the folder of that name, run ./{name}"
            ));
        }
        match subject {
            Subject::Game(_, rules) => {
                rules.unused_files().iter().for_each(|unused| warn(&unused.to_string()));
                Ok(())
            }
            Subject::Scenario(scenario) => {
                scenario.warnings().iter().for_each(|warning| warn(&warning.to_string()));
                stray_features::warn_of(scenario.start(0)?.world().navigation().meshes())
            }
        }
    }
}

/// Whether a file has the name of one that tunes the game, and nothing of a scenario in it.
fn is_tuning_file(path: &Path, title: &Title) -> bool {
    let json = || wits::asset::Json::parse(&wits::files::read(path).ok()?).ok();
    title.files.iter().any(|asset| asset.is_tuned() && path.ends_with(asset.name()))
        && json().is_some_and(|json| json.get("level").or(json.get("agents")).is_none())
}

impl Subject {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Game(title, _) => title.name,
            Self::Scenario(scenario) => scenario.name(),
        }
    }

    pub(crate) fn scenario(&self) -> Option<&Scenario> {
        if let Self::Scenario(scenario) = self { Some(scenario) } else { None }
    }

    pub(crate) fn start(&self, seed: u64) -> Result<Session, Error> {
        match self {
            Self::Game(_, rules) => rules.start(seed).map(Session::Game),
            Self::Scenario(scenario) => Ok(Session::Scenario(Box::new(scenario.start(seed)?))),
        }
    }
}
