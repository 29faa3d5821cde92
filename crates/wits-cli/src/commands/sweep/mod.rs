//! `wits sweep`.

mod grid;
mod pool;
mod seeds;
mod statistics;
mod summary;

use std::time::Instant;

use clap::Args;
use wits::Error;

use self::grid::Variant;
use self::pool::Job;
use self::seeds::Seeds;
use self::summary::Tally;
use crate::failure::Failure;
use crate::lines::Lines;
use crate::progress;
use crate::runs::SubjectFlags;
use crate::wording::{count, duration};

/// More runs than this are most likely a slip, and their list would not fit in memory.
const MOST_RUNS: usize = 10_000_000;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "\
A list compares values on the same seeds: --set learning=true,false. Several lists make a grid.
Put a value that holds commas in brackets or quotes: --set agents.runner.goal=[1,0,2],[9,0,9]")]
pub(crate) struct Flags {
    #[command(flatten)]
    subject: SubjectFlags,
    /// The seeds to run: 0..100 (without 100), 1..=5, or a list such as 3,7,20..30
    #[arg(long, value_name = "SEEDS", default_value = "0..20", value_parser = Seeds::parse)]
    seeds: Seeds,
    /// The most ticks of each run
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
}

#[expect(clippy::disallowed_methods, reason = "the time is only reported")]
pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    let start = Instant::now();
    let variants = grid::load(&flags.subject)?;
    flags.subject.warn_of(&variants[0].subject)?;
    let jobs = plan(&variants, &flags.seeds)?;

    let mut out = Lines::standard_output();
    let mut tallies = vec![Tally::default(); variants.len()];
    let bar = progress::estimate("Sweeping", jobs.len() as u64);
    pool::run(&variants, &jobs, flags.ticks, &bar, |job, mut line| {
        tallies[job.variant].add(&line);
        if json {
            line.settings = Some(variants[job.variant].settings());
            bar.suspend(|| out.json(&line).and_then(|()| out.flush()))?;
        }
        Ok(!out.is_closed())
    })?;
    drop(bar);

    if !json {
        out.text(format_args!(
            "{}: {} on seeds {}{}, in {}",
            variants[0].subject.name(),
            count(jobs.len(), "run"),
            flags.seeds,
            Variant::shared_by(&variants),
            duration(start.elapsed().as_secs_f64())
        ))?;
        summary::table(&variants, &tallies).iter().try_for_each(|line| out.text(line))?;
    }
    out.finish()?;
    match tallies.iter().map(|tally| tally.count_of("failed")).sum() {
        0 => Ok(()),
        failed => {
            let runs = count(jobs.len(), "run");
            Err(Failure::Check(format!("an expectation failed in {failed} of {runs}")))
        }
    }
}

/// Every run, in the order in which they are reported: all seeds of one variant, then the next.
fn plan(variants: &[Variant], seeds: &Seeds) -> Result<Vec<Job>, Error> {
    if seeds.count().saturating_mul(variants.len() as u64) > MOST_RUNS as u64 {
        let error = Error::invalid(format!("a sweep has at most {MOST_RUNS} runs"));
        return Err(error.with_help("give --seeds a shorter range"));
    }
    let of_variant = |variant| seeds.iter().map(move |seed| Job { variant, seed });
    Ok((0..variants.len()).flat_map(of_variant).collect())
}
