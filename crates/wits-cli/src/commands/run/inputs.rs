//! Finds and loads what `run` reads, and keeps its outputs off that.

use std::path::{Path, PathBuf};

use wits::scenario::{Run, Scenario, ScenarioOptions};
use wits::{Error, ErrorKind, asset, files};

use super::Flags;
use crate::embedded::{self, SCENARIO_FILE};
use crate::failure::warn;
use crate::outputs::{self, Output};
use crate::{picture, progress};

pub(super) fn check_outputs(flags: &Flags) -> Result<(), Error> {
    if flags.watch && flags.ticks.is_none() && (flags.save.is_some() || flags.picture.is_some()) {
        let error =
            Error::invalid("--save and --picture are written at the end, and --watch has none");
        return Err(error.with_help("add --ticks N"));
    }
    let file = scenario_file(&flags.scenario);
    let modded =
        flags.assets.as_ref().map(|assets| assets.join(file.file_name().unwrap_or_default()));
    let own = embedded::find(&flags.scenario).is_none().then_some(&file);
    let inputs =
        [own, modded.as_ref(), flags.resume.as_ref()].into_iter().flatten().map(PathBuf::as_path);
    let wanted = [
        Output { flag: "--log", path: &flags.log, extensions: &[] },
        Output { flag: "--record", path: &flags.record, extensions: &[] },
        Output { flag: "--save", path: &flags.save, extensions: &[] },
        Output { flag: "--picture", path: &flags.picture, extensions: picture::EXTENSIONS },
    ];
    let assets =
        wanted.iter().filter_map(|output| output.path.as_deref()).filter(|path| is_asset(path));
    outputs::check(&wanted, &inputs.chain(assets).collect::<Vec<_>>())
}

/// Whether a file is a behavior or a query, which the scenario may turn out to use.
fn is_asset(path: &Path) -> bool {
    let json = || asset::Json::parse(&files::read(path).ok()?).ok();
    outputs::has_extension(path, &["json", "jsonc"])
        && path.is_file()
        && json().is_some_and(|json| json.get("do").or(json.get("generate")).is_some())
}

fn scenario_file(given: &Path) -> PathBuf {
    if given.is_dir() || embedded::find(given).is_some() {
        given.join(SCENARIO_FILE)
    } else {
        given.to_owned()
    }
}

pub(super) fn load(flags: &Flags) -> Result<Scenario, Error> {
    let given = &flags.scenario;
    let mut options = ScenarioOptions::default();
    options.overrides.clone_from(&flags.set);
    options.assets.clone_from(&flags.assets);
    if let Some(assets) = flags.assets.as_ref().filter(|assets| !assets.is_dir()) {
        return Err(
            Error::new(ErrorKind::Io, "--assets must name a folder that exists").in_file(assets)
        );
    }
    if outputs::has_extension(given, outputs::LEVEL_EXTENSIONS) && !given.is_dir() {
        let help = "`wits new DIR --level FILE` writes a scenario for it";
        return Err(Error::invalid("this is a level, but `wits run` takes a scenario")
            .in_file(given)
            .with_help(help));
    }
    if embedded::find(given).is_some()
        && given.join(SCENARIO_FILE).is_file()
        && flags.assets.is_none()
    {
        let folder = given.display();
        warn(&format!(
            "running the built-in {folder}; for the folder of that name, run ./{folder}"
        ));
    }
    let _spinner = progress::spinner("Baking");
    match embedded::find(given) {
        Some(embedded) => embedded.load(&options),
        None if given.extension().is_none() && !given.exists() => {
            Err(Error::invalid(format!("{given:?} is neither a file nor a built-in scenario"))
                .with_help(embedded::known_names()))
        }
        None => Scenario::load_with(scenario_file(given), &options),
    }
}

pub(super) fn resume(scenario: &Scenario, save: &[u8], flags: &Flags) -> Result<Run, Error> {
    let run = scenario.resume(save)?;
    let (seed, tick) = (run.seed(), run.world().tick());
    if let Some(given) = flags.seed.filter(|&given| given != seed) {
        let error =
            Error::invalid(format!("--seed is {given}, but the save is of a run with seed {seed}"));
        return Err(error.with_help("leave --seed out"));
    }
    if let Some(given) = flags.ticks.filter(|&given| given < tick) {
        let error =
            Error::invalid(format!("--ticks is {given}, but the save is at tick {tick} already"));
        return Err(error.with_help(format!(
            "--ticks counts from the start of the first run, so {given} more is --ticks {}",
            tick + given
        )));
    }
    Ok(run)
}
