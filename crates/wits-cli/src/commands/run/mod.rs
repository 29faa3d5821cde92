//! `wits run`.

mod activity;
mod inputs;
mod log;
mod record;
mod report;
mod scenes;
mod story;
mod telling;
mod trails;
mod verify;
mod watch;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use wits::files;
use wits::scenario::{ExpectationStatus, Run};

use self::inputs::{check_outputs, load, resume};
use self::record::Recorder;
use self::report::{Report, Timing};
use self::story::Story;
use self::trails::Trails;
use self::verify::Verifier;
use self::watch::Watch;
use crate::failure::{Failure, warn};
use crate::lines::Lines;
use crate::wording::count;
use crate::{embedded, flag_values, progress, setting_notes, stray_features};

/// Without `--ticks`, a run that never finishes stops after this long on its own clock.
const MOST_SECONDS: f32 = 3600.0;
/// And this long after nothing is left that could finish it.
const ENDLESS_SECONDS: f32 = 60.0;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Flags {
    /// A scenario file, a folder with a scenario.json, or the name of a built-in scenario
    #[arg(default_value = embedded::DEFAULT)]
    scenario: PathBuf,
    /// The most ticks to run, counted from the start of the first run
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// The seed of all random choices [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change a value of the scenario, such as agents.guard.speed=6; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = flag_values::key_value)]
    set: Vec<(String, String)>,
    /// Use the files in this folder in place of the scenario's own
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// Draw the agents' trails and their story from above
    #[arg(long, value_name = "FILE.png|svg")]
    picture: Option<PathBuf>,
    /// Write a line of JSON for each tick
    #[arg(long, value_name = "FILE.jsonl")]
    log: Option<PathBuf>,
    /// Record what every agent sensed, weighed and did, for `wits explain`
    #[arg(long, value_name = "FILE.trace")]
    record: Option<PathBuf>,
    /// Record only this agent's mind and senses, and of the others where they are; may be repeated
    #[arg(long, value_name = "NAME", requires = "record")]
    record_agent: Vec<String>,
    /// Save the run where it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save of the same scenario
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Replay from snapshots and saves at intervals, and exit with 1 if a hash differs
    #[arg(long)]
    verify: bool,
    /// Run at real speed until --ticks or Ctrl-C, tell what happens, and take up edits to behaviors
    #[arg(long, conflicts_with = "verify")]
    watch: bool,
}

/// What watches a run, tick by tick.
struct Watchers<'a> {
    log: Option<Lines>,
    recorder: Option<Recorder>,
    trails: Option<Trails>,
    story: Option<Story>,
    verifier: Option<Verifier<'a>>,
    watch: Option<Watch>,
}

pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    check_outputs(flags)?;
    let save = flags.resume.as_ref().map(files::read).transpose()?;
    let scenario = load(flags).map_err(setting_notes::as_scenario_keys)?;
    scenario.warnings().iter().for_each(|warning| warn(&warning.to_string()));
    let mut run = match (&flags.resume, save) {
        (Some(path), Some(save)) => {
            resume(&scenario, &save, flags).map_err(|error| error.in_file(path))?
        }
        _ => scenario.start(flags.seed.unwrap_or(0))?,
    };
    if flags.resume.is_none() {
        stray_features::warn_of(run.world().navigation().meshes())?;
    }

    let recorder = flags
        .record
        .as_ref()
        .map(|path| Recorder::start(path, &flags.record_agent, &scenario, &mut run));
    let mut watchers = Watchers {
        recorder: recorder.transpose()?,
        log: flags.log.as_deref().map(Lines::create).transpose()?,
        trails: flags.picture.as_ref().map(|_| Trails::new(&run)),
        story: Story::of(&run).filter(|_| !json || flags.watch || flags.picture.is_some()),
        watch: flags.watch.then(|| Watch::new(json, &scenario)),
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
        let plot =
            watchers.story.as_ref().and_then(|story| scenes::plot(story, &run, &trails.agents()));
        trails.picture(&scenario, &run).save_with(plot.as_ref(), path)?;
    }

    let report = Report::new(&scenario, &run, timing, verified);
    let mut out = Lines::standard_output();
    if json {
        out.json(&report)?;
    } else {
        report
            .describe(&run, watchers.story.as_ref(), flags.watch)
            .iter()
            .try_for_each(|line| out.text(line))?;
        out.wrote(&[&flags.log, &flags.record, &flags.save, &flags.picture])?;
    }
    out.finish()?;
    verdict(&run)
}

/// One that the run was stopped short of has not failed, but must not pass in silence.
fn verdict(run: &Run) -> Result<(), Failure> {
    let all = count(run.expectations().count(), "expectation");
    match [ExpectationStatus::Failed, ExpectationStatus::Pending].map(|it| telling::tally(run, it))
    {
        [0, 0] => {}
        [0, open] => {
            warn(&format!("the run stopped with {open} of {all} not settled, so it has not passed"))
        }
        [failed, _] => return Err(Failure::Check(format!("{failed} of {all} failed"))),
    }
    Ok(())
}

#[expect(clippy::disallowed_methods, reason = "the time is only reported")]
fn play(run: &mut Run, ticks: Option<u64>, watchers: &mut Watchers<'_>) -> Result<Timing, Failure> {
    let (rate, is_watched) = (run.world().tick_rate(), watchers.watch.is_some());
    let usual =
        if is_watched { u64::MAX } else { run.world().tick() + rate.ticks_in(MOST_SECONDS) };
    let mut last = ticks.unwrap_or(usual);
    let bar = (!is_watched).then(|| {
        ticks.map_or_else(
            || progress::counter("Running, tick"),
            |ticks| progress::bar("Running", ticks),
        )
    });
    let mut timing = Timing::default();
    while run.world().tick() < last
        && watchers.watch.as_ref().map_or(!run.is_finished(), |watch| watch.is_read)
    {
        if ticks.is_none() && !is_watched && run.is_endless() {
            last = last.min(run.world().tick() + rate.ticks_in(ENDLESS_SECONDS));
        }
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
        if let Some(story) = &mut watchers.story {
            story.follow(run);
        }
        timing.add(stepping, start.elapsed());
        if let Some(verifier) = &mut watchers.verifier {
            verifier.follow(run)?;
        }
        if let Some(watch) = &mut watchers.watch {
            // It ends by an interrupt, which would cut a line short.
            watchers.log.as_mut().map(Lines::flush).transpose()?;
            watch.follow(run, watchers.story.as_mut(), watchers.trails.is_some())?;
        }
        bar.iter().for_each(|bar| bar.set_position(run.world().tick()));
    }
    Ok(timing)
}
