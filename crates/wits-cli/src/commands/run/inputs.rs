//! Finds and loads what `run` reads, and keeps its outputs off that.

use std::path::{Path, PathBuf};

use wits::scenario::{Run, Scenario};
use wits::{Error, asset, files};

use super::Flags;
use crate::failure::Failure;
use crate::outputs::{self, Output};
use crate::picture;
use crate::runs::{Session, Subject};

pub(super) fn check_flags(flags: &Flags) -> Result<(), Error> {
    if flags.watch && flags.ticks.is_none() && (flags.save.is_some() || flags.picture.is_some()) {
        let error =
            Error::invalid("--save and --picture are written at the end, and --watch has none");
        return Err(error.with_help("add --ticks N"));
    }
    let of_scenarios = [
        ("--save", flags.save.is_some()),
        ("--resume", flags.resume.is_some()),
        ("--watch", flags.watch),
    ];
    match (flags.subject.source().game(), of_scenarios.iter().find(|(_, is_given)| *is_given)) {
        (Some((game, _)), Some((flag, _))) => {
            let error =
                Error::invalid(format!("{flag} is for scenarios, and {} is a game", game.name));
            Err(error.with_help("to try it on a built-in scenario, run `wits run keep`"))
        }
        (None, _) if flags.play => {
            Err(Error::invalid("--play is for games").with_help("try `wits run siege --play`"))
        }
        _ => check_outputs(flags),
    }
}

fn check_outputs(flags: &Flags) -> Result<(), Error> {
    let own = flags.subject.source().inputs();
    let inputs = own.iter().chain(&flags.resume).map(PathBuf::as_path);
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

/// The run at its first tick, or where a save left it.
pub(super) fn start(flags: &Flags) -> Result<(Subject, Session), Failure> {
    let save = flags.resume.as_ref().map(files::read).transpose()?;
    let subject = flags.subject.load_with(&flags.subject.set)?;
    let session = match (subject.scenario(), flags.resume.as_ref().zip(save)) {
        (Some(scenario), Some((path, save))) => {
            let run = resume(scenario, &save, flags).map_err(|error| error.in_file(path))?;
            Session::Scenario(Box::new(run))
        }
        _ => {
            flags.subject.warn_of(&subject)?;
            subject.start(flags.seed.unwrap_or(0))?
        }
    };
    Ok((subject, session))
}

fn resume(scenario: &Scenario, save: &[u8], flags: &Flags) -> Result<Run, Error> {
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
