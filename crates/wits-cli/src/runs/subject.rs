//! The game or scenario that a command names, with its assets and overrides.

use std::path::PathBuf;

use clap::Args;
use wits::Error;
use wits_games::{Source, Subject};

use crate::failure::{Failure, warn};
use crate::{flag_values, progress, setting_notes, stray_features};

#[derive(Args)]
pub(crate) struct SubjectFlags {
    /// A game or a built-in scenario by name, a scenario file, or a folder that `wits new` wrote
    #[arg(default_value = "siege", value_name = "GAME_OR_SCENARIO")]
    name: PathBuf,
    /// Change a value, such as learning=false or agents.guard.speed=6; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = flag_values::key_value)]
    pub(crate) set: Vec<(String, String)>,
    /// Lay the files in this folder over the game's or the scenario's own
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

impl SubjectFlags {
    pub(crate) fn source(&self) -> Source {
        Source::new(&self.name, self.assets.clone())
    }

    /// Loads it with these overrides in place of those of `--set`.
    pub(crate) fn load_with(&self, overrides: &[(String, String)]) -> Result<Subject, Failure> {
        let source = self.source();
        if source.game().is_some() {
            return Ok(source.load(overrides)?);
        }
        let _spinner = progress::spinner("Baking");
        source.load(overrides).map_err(setting_notes::as_scenario_keys)
    }

    /// Warns of what is allowed, but is most likely a mistake.
    pub(crate) fn warn_of(&self, subject: &Subject) -> Result<(), Error> {
        self.source().warnings(subject).iter().for_each(|warning| warn(&warning.to_string()));
        let Some(scenario) = subject.scenario() else { return Ok(()) };
        stray_features::warn_of(scenario.start(0)?.world().navigation().meshes())
    }
}
