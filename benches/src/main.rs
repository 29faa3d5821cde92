//! Runs Wits and its peers on the same work, and prints a Markdown table for each group of work.
//!
//! ```text
//! cargo run --release --manifest-path benches/Cargo.toml [-- FILTER...]
//! ```
//!
//! A topic is a folder with a file to each group, whose header gives the method. `timing` says how
//! times are taken. Each peer has a folder or a file of its own.

mod allocations;
mod crowd;
mod decide;
mod games;
mod limits;
mod nav;
mod recast;
mod run;
mod sense;
mod table;
mod timing;
mod town;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use run::{Group, Run};

const TOPICS: [&[Group]; 6] =
    [nav::GROUPS, decide::GROUPS, sense::GROUPS, crowd::GROUPS, games::GROUPS, limits::GROUPS];

/// Runs Wits and its peers on the same work, and prints Markdown tables.
#[derive(Parser)]
#[command(after_help = format!("Groups: {}", group_names()))]
struct Arguments {
    /// Names of groups, and parts of names of maps, trees or cases [default: everything]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// The folder with levels/, navmeshes/ and tilemaps/ [default: ../shared/data beside the checkout]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Skips the peers and the reference solvers, for profiling
    #[arg(long, value_name = "SIDE")]
    only: Option<Only>,
    /// How long to go on repeating the work of one table row
    #[arg(long, default_value = "2", value_parser = parse_seconds)]
    seconds: Duration,
}

#[derive(Clone, ValueEnum)]
enum Only {
    Wits,
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::from(2)
}

fn run(arguments: Arguments) -> Result<()> {
    ensure!(!cfg!(debug_assertions), "times from a debug build mean nothing; add --release");
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let data = arguments.data.unwrap_or_else(beside_checkout);
    // All work stays on this thread, unless a group installs a pool of its own.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;

    let (names, maps): (Vec<String>, Vec<String>) =
        arguments.filters.into_iter().partition(|word| groups().any(|group| group.name == word));
    let is_chosen =
        |group: &&Group| names.is_empty() || names.iter().any(|name| name == group.name);
    ensure!(
        data.is_dir() || !nav::GROUPS.iter().any(|group| is_chosen(&group)),
        "no maps for navigation at {}; name their folder with --data",
        data.display()
    );
    let run = Run { data, maps, with_peers: arguments.only.is_none(), budget: arguments.seconds };
    let mut printed = false;
    for group in groups().filter(is_chosen) {
        let table = (group.measure)(&run)?;
        if !table.is_empty() {
            writeln!(io::stdout(), "{table}")?;
            printed = true;
        }
    }
    ensure!(
        printed,
        "no row of the chosen groups matches {:?}; the groups are {}",
        run.maps,
        group_names()
    );
    Ok(())
}

fn groups() -> impl Iterator<Item = &'static Group> {
    TOPICS.into_iter().flatten()
}

fn group_names() -> String {
    groups().map(|group| group.name).collect::<Vec<_>>().join(", ")
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
