//! `wits tune`.

mod folder;
mod goal;
mod parameter;
mod report;
mod search;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use wits::Error;

use self::goal::{Goal, GoalFlags};
use self::parameter::Parameter;
use self::report::Verdict;
use self::search::Search;
use crate::failure::{Failure, warn};
use crate::lines::Lines;
use crate::progress;
use crate::runs::{Ledger, Seeds, SubjectFlags, Variant, pool};
use crate::wording::{count, duration};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "\
A FIGURE is a metric, \"ticks\", or the name of an outcome, which stands for its share of the runs.
Without --vary, the siege tunes its commander's weights, and without a goal, to lose the fewest troops.
To go on after a stop, give the same command again.

  wits tune siege --set 'commander.weights.*=1'
  wits tune duel --set body=axe_knight --vary axe_knight.health=50..900 --target player=50%")]
pub(crate) struct Flags {
    #[command(flatten)]
    subject: SubjectFlags,
    /// A value to search for, and its range; * in a game's key stands for any text; may be repeated
    #[arg(long, value_name = "KEY=LOW..HIGH", value_parser = parameter::Range::parse)]
    vary: Vec<parameter::Range>,
    #[command(flatten)]
    goal: GoalFlags,
    /// The folder of assets to write, which also keeps the finished runs
    #[arg(short, long, value_name = "DIR", default_value = "tuned")]
    output: PathBuf,
    /// The seeds to tune on; each generation takes the next of them
    #[arg(long, value_name = "SEEDS", default_value = "0..10000", value_parser = Seeds::parse)]
    seeds: Seeds,
    /// The seeds to check the winner on, which must be others
    #[arg(long, value_name = "SEEDS", default_value = "1000000..1000100", value_parser = Seeds::parse)]
    check_seeds: Seeds,
    /// How many generations to search for
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    generations: u16,
    /// The candidates in each [default: 8, or more for many values]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(4..=4096))]
    population: Option<u16>,
    /// How many seeds each candidate is run on
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The seed of the search's own random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most ticks of each run
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
}

#[expect(clippy::disallowed_methods, reason = "the time is only reported")]
pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    let started = Instant::now();
    if let Some(seed) = flags.seeds.shared_with(&flags.check_seeds) {
        let error =
            Error::invalid(format!("the seed {seed} is among both --seeds and --check-seeds"));
        return Err(error.with_help("a check counts only on seeds that were not tuned on").into());
    }
    let source = flags.subject.source();
    let fixed = parameter::spelled_out(&flags.subject)?;
    let start = Variant::new(flags.subject.load_with(&fixed)?, fixed, "before".to_owned())?;
    flags.subject.warn_of(&start.subject)?;
    let goal = Goal::new(&flags.goal, &start.subject)?;
    let parameters = Parameter::all(&flags.vary, &source, &start)?;
    let checks = flags.check_seeds.count().saturating_mul(2);
    let ledger =
        Ledger::open(Some(&folder::claim(&flags.output, &source, &start.subject)?), flags.ticks)?;

    let search = Search::new(flags, &source, &start, &parameters, &goal, &ledger);
    let bar = progress::estimate("Tuning", search.runs().saturating_add(checks));
    let winner = search.run(&bar)?;
    let (pair, mut lines) = ([start, winner], [Vec::new(), Vec::new()]);
    pool::run(&pair, &pool::plan(&pair, &flags.check_seeds)?, &ledger, &bar, |job, line| {
        lines[job.variant].push(line);
        Ok(true)
    })?;
    let runs = bar.position();
    drop(bar);
    let files = folder::write(&flags.output, &source, &pair[1].subject)?;

    let verdict = Verdict::new(flags, &goal, &parameters, &pair, &lines);
    let mut out = Lines::standard_output();
    if json {
        out.json(&verdict.object(runs, &files))?;
    } else {
        let (name, time) = (pair[0].subject.name(), duration(started.elapsed().as_secs_f64()));
        out.text(format_args!("{name}: {} for {goal}, in {time}", count(runs as usize, "run")))?;
        ledger.saving().iter().chain(&verdict.text(&files)).try_for_each(|line| out.text(line))?;
    }
    verdict.doubt().iter().for_each(|doubt| warn(doubt));
    Ok(out.finish()?)
}
