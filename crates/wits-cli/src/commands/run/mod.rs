//! `wits run`.

mod log;
mod record;
mod report;
mod trails;
mod verify;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use wits::scenario::{Run, Scenario, ScenarioOptions};
use wits::{Error, ErrorKind, files};

use self::record::Recorder;
use self::report::{Report, Timing};
use self::trails::Trails;
use self::verify::Verifier;
use crate::embedded::{self, SCENARIO_FILE};
use crate::failure::{Failure, warn};
use crate::lines::Lines;
use crate::outputs::{self, Output};
use crate::{flag_values, picture, progress, setting_notes, stray_features};

/// Without `--ticks`, a run that never finishes stops after this long on its own clock.
const MOST_SECONDS: f32 = 3600.0;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Flags {
    /// A scenario file, a folder with a scenario.json, or the name of a built-in scenario
    #[arg(default_value = embedded::DEFAULT)]
    scenario: PathBuf,
    /// The most ticks to run, counted from the start of the first run [default: an hour's]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// The seed of all random choices [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change a value of the scenario, such as agents.scout.speed=6; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = flag_values::key_value)]
    set: Vec<(String, String)>,
    /// Use the files in this folder in place of the scenario's own
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// Draw the agents' trails from above
    #[arg(long, value_name = "FILE.png|svg")]
    picture: Option<PathBuf>,
    /// Write a line of JSON for each tick
    #[arg(long, value_name = "FILE.jsonl")]
    log: Option<PathBuf>,
    /// Record what every agent sensed, weighed and did, for `wits explain`
    #[arg(long, value_name = "FILE.trace")]
    record: Option<PathBuf>,
    /// Save the run where it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save of the same scenario
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Replay from snapshots and saves at intervals, and exit with 1 if a hash differs
    #[arg(long)]
    verify: bool,
}

/// What watches a run, tick by tick.
struct Watchers<'a> {
    log: Option<Lines>,
    recorder: Option<Recorder>,
    trails: Option<Trails>,
    verifier: Option<Verifier<'a>>,
}

pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    check_outputs(flags)?;
    let save = flags.resume.as_ref().map(files::read).transpose()?;
    let scenario = load(flags).map_err(setting_notes::as_scenario_keys)?;
    let mut run = match (&flags.resume, save) {
        (Some(path), Some(save)) => {
            resume(&scenario, &save, flags).map_err(|error| error.in_file(path))?
        }
        _ => scenario.start(flags.seed.unwrap_or(0))?,
    };
    if flags.resume.is_none() {
        stray_features::warn_of(run.world().navigation().meshes())?;
    }

    let recorder = flags.record.as_ref().map(|path| Recorder::start(path, &scenario, &mut run));
    let mut watchers = Watchers {
        recorder: recorder.transpose()?,
        log: flags.log.as_deref().map(Lines::create).transpose()?,
        trails: flags.picture.as_ref().map(|_| Trails::new(&run)),
        verifier: flags.verify.then(|| Verifier::new(&scenario, &run)),
    };
    let timing = play(&mut run, flags.ticks, &mut watchers)?;
    watchers.log.map(Lines::finish).transpose()?;
    watchers.recorder.map(Recorder::finish).transpose()?;
    let verified = watchers.verifier.map(Verifier::finish).transpose()?;
    if let Some(path) = &flags.save {
        files::write_atomically(path, &run.to_bytes()?)?;
    }
    if let Some((path, trails)) = flags.picture.as_ref().zip(watchers.trails) {
        trails.picture(&scenario, &run).save(path)?;
    }

    let report = Report::new(&scenario, &run, timing, verified);
    let mut out = Lines::standard_output();
    if json {
        out.json(&report)?;
    } else {
        report.describe(&run).iter().try_for_each(|line| out.text(line))?;
        out.wrote(&[&flags.log, &flags.record, &flags.save, &flags.picture])?;
    }
    Ok(out.finish()?)
}

fn check_outputs(flags: &Flags) -> Result<(), Error> {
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
    outputs::check(&wanted, &inputs.collect::<Vec<_>>())
}

fn scenario_file(given: &Path) -> PathBuf {
    if given.is_dir() || embedded::find(given).is_some() {
        given.join(SCENARIO_FILE)
    } else {
        given.to_owned()
    }
}

fn load(flags: &Flags) -> Result<Scenario, Error> {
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

#[expect(clippy::disallowed_methods, reason = "the time is only reported")]
fn play(run: &mut Run, ticks: Option<u64>, watchers: &mut Watchers<'_>) -> Result<Timing, Failure> {
    let last = ticks.unwrap_or(run.world().tick() + run.world().tick_rate().ticks_in(MOST_SECONDS));
    let bar = ticks.map_or_else(
        || progress::counter("Running, tick"),
        |ticks| progress::bar("Running", ticks),
    );
    let mut timing = Timing::default();
    while run.world().tick() < last && !run.is_finished() {
        let start = Instant::now();
        run.step()?;
        let stepping = start.elapsed();
        if let Some(log) = &mut watchers.log {
            log.json(&log::Tick::of(run))?;
        }
        if let Some(recorder) = &mut watchers.recorder {
            recorder.follow(run)?;
        }
        if let Some(trails) = &mut watchers.trails {
            trails.follow(run);
        }
        timing.add(stepping, start.elapsed());
        if let Some(verifier) = &mut watchers.verifier {
            verifier.follow(run)?;
        }
        bar.set_position(run.world().tick());
    }
    Ok(timing)
}
