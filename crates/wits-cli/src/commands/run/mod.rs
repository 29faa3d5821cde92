//! `wits run`.

mod activity;
mod backdrop;
mod followers;
mod inputs;
mod play;
mod record;
mod report;
mod scenes;
mod story;
mod tale;
mod telling;
mod trails;
mod typed;
mod verify;
mod watch;

use std::path::PathBuf;

use clap::Args;
use wits::files;
use wits::scenario::{ExpectationStatus, Run};

use self::followers::Followers;
use self::tale::Teller;
use crate::failure::{Failure, warn};
use crate::lines::Lines;
use crate::runs::{RunLine, Session, Subject, SubjectFlags, drive};
use crate::wording::count;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Flags {
    #[command(flatten)]
    subject: SubjectFlags,
    /// The most ticks to run, counted from the start of the first run
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// The seed of all random choices [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw what happened, from above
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
    /// Replay from snapshots and saves at intervals, and exit with 1 if a hash differs
    #[arg(long)]
    verify: bool,
    /// Play a game yourself, with orders typed or piped in; --picture is redrawn as you go
    #[arg(long)]
    play: bool,
    /// Save a scenario's run where it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save of the same scenario
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Run a scenario at real speed until --ticks or Ctrl-C, tell what happens, and take up edits to
    /// behaviors
    #[arg(long, conflicts_with = "verify")]
    watch: bool,
}

pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    inputs::check_flags(flags)?;
    let (subject, mut session) = inputs::start(flags)?;
    let seed = session.scenario().map_or(flags.seed.unwrap_or(0), Run::seed);
    let teller = Teller { name: subject.name(), seed, overrides: &flags.subject.set };

    let mut followers = Followers::new(flags, json, teller, &subject, &mut session)?;
    let timing = match followers.begin(&mut session)? {
        true => drive(&mut session, flags.ticks, &mut followers)?,
        false => Default::default(),
    };
    let mut line = RunLine::new(subject.name(), seed, &session, timing);
    line.verified = followers.finish()?;

    let mut summary = match (&subject, &session) {
        (Subject::Scenario(scenario), Session::Scenario(run)) => {
            if let Some(path) = &flags.save {
                files::write_atomically(path, &run.to_bytes()?)?;
            }
            let story = followers.story.as_ref();
            if let Some((path, trails)) = flags.picture.as_ref().zip(followers.trails) {
                let plot =
                    story.and_then(|story| scenes::plot(story, scenario, run, &trails.agents()));
                trails.picture(scenario, run).save_with(plot.as_ref(), path)?;
            }
            report::describe(scenario.name(), run, story, flags.watch)
        }
        (_, Session::Game(game)) => {
            flags.picture.iter().try_for_each(|path| teller.draw(&**game, path))?;
            teller.summary(&**game, followers.player.map_or(0, |player| player.told))
        }
        _ => Vec::new(),
    };
    summary.extend(report::footer(&line));

    let mut out = Lines::standard_output();
    if json {
        out.json(&line)?;
    } else {
        summary.iter().try_for_each(|line| out.text(line))?;
        out.wrote(&[&flags.log, &flags.record, &flags.save, &flags.picture])?;
    }
    out.finish()?;
    session.scenario().map_or(Ok(()), verdict)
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
