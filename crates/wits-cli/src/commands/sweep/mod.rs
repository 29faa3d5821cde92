//! `wits sweep`.

mod grid;
mod shard;
mod sheet;

use std::path::PathBuf;
use std::slice;
use std::time::Instant;

use clap::Args;

use self::shard::Shard;
use crate::failure::Failure;
use crate::lines::Lines;
use crate::outputs::{self, Output};
use crate::progress;
use crate::runs::summary::{self, Tally};
use crate::runs::{Ledger, Seeds, SubjectFlags, Variant, pool};
use crate::wording::{count, duration};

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
    /// Run only part I of N, for a job array; the parts' lines, in order, are the whole sweep's
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Keep each finished run in this file, and do not repeat those that it holds
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Write a row for each run, for a spreadsheet
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
}

#[expect(clippy::disallowed_methods, reason = "the time is only reported")]
pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    let start = Instant::now();
    let table = Output { flag: "--csv", path: &flags.csv, extensions: &["csv"] };
    outputs::check(&[table], flags.resume.as_deref().as_slice())?;
    let variants = grid::load(&flags.subject)?;
    flags.subject.warn_of(&variants[0].subject)?;
    let all = pool::plan(&variants, &flags.seeds)?;
    let jobs = flags.shard.map_or(&all[..], |shard| shard.of(&all));
    let ledger = Ledger::open(flags.resume.as_deref(), flags.ticks)?;

    let mut out = Lines::standard_output();
    let mut tallies = vec![Tally::default(); variants.len()];
    let mut rows = Vec::new();
    let bar = progress::estimate("Sweeping", jobs.len() as u64);
    pool::run(&variants, jobs, &ledger, &bar, |job, mut line| {
        tallies[job.variant].add(&line);
        rows.extend(flags.csv.as_ref().map(|_| (&variants[job.variant], line.clone())));
        if json {
            line.settings = Some(variants[job.variant].settings());
            bar.suspend(|| out.json(&line).and_then(|()| out.flush()))?;
        }
        Ok(!out.is_closed() || flags.csv.is_some())
    })?;
    drop(bar);
    flags.csv.iter().try_for_each(|path| sheet::write(path, &rows))?;

    if !json {
        out.text(format_args!(
            "{}: {} {}on seeds {}{}, in {}",
            variants[0].subject.name(),
            count(jobs.len(), "run"),
            flags.shard.map(|it| format!("as {it} of a sweep ")).unwrap_or_default(),
            flags.seeds,
            Variant::shared_by(&variants),
            duration(start.elapsed().as_secs_f64())
        ))?;
        let table = match jobs.len() == all.len() {
            true => summary::table(&variants, &tallies),
            false => apart(&variants, &tallies),
        };
        ledger.saving().iter().chain(&table).try_for_each(|line| out.text(line))?;
        out.wrote(&[&flags.csv])?;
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

/// A shard has other seeds of each variant, so it cannot compare them.
fn apart(variants: &[Variant], tallies: &[Tally]) -> Vec<String> {
    let run = variants.iter().zip(tallies).filter(|(_, tally)| !tally.is_empty());
    run.flat_map(|(it, tally)| summary::table(slice::from_ref(it), slice::from_ref(tally)))
        .collect()
}
