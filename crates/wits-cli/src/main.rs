//! The `wits` command. `docs/command-line.md` is its reference.

mod bake_flags;
mod commands;

mod failure;
mod flag_values;
mod islands;
mod lines;
mod outputs;
mod picture;
mod progress;
mod queries;
mod reasons;
mod runs;
mod setting_notes;
mod stray_features;
mod text_map;
mod wording;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use wits::Error;

use crate::commands::{bake, check, explain, new, path, run, schema, settings, sweep, tune};
use crate::failure::Failure;
use crate::lines::Lines;

/// Game AI that is tied to no engine: bake navmeshes, find paths, run games and scenarios
#[derive(Parser)]
#[command(name = "wits", version, arg_required_else_help = true)]
#[command(after_help = "To see it work: wits run --picture siege.png")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print only JSON, one object a line
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// How many threads to use; results do not depend on it [default: one per core]
    #[arg(
        long,
        global = true,
        display_order = 100,
        value_name = "N",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Bake a level into a navmesh, and report its polygons, area and islands
    Bake(bake::Flags),
    /// Find the best path between two points, or answer a file of queries
    Path(path::Flags),
    /// Run a game or a scenario without a window
    Run(run::Flags),
    /// Run many seeds on all cores, and compare settings on the same seeds
    Sweep(sweep::Flags),
    /// Search for the values that meet a goal, check them on fresh seeds, and write them as assets
    Tune(tune::Flags),
    /// List the values of a game that --set can change
    Settings(settings::Flags),
    /// Write files to edit: a scenario for your own level, or a copy of a built-in game or scenario
    New(new::Flags),
    /// Say what an agent of a recorded run did, what else it weighed, and why
    Explain(explain::Flags),
    /// Check assets and other files, and report every fault with its file and line
    Check(check::Flags),
    /// Write a JSON Schema for each kind of asset, so that an editor completes and checks them
    Schema(schema::Flags),
    /// Print the script that completes commands and flags in a shell
    Completions { shell: Shell },
}

fn main() -> ExitCode {
    execute(Arguments::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn execute(Arguments { command, json, threads }: Arguments) -> Result<(), Failure> {
    if let Some(threads) = threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global()
            .map_err(|cause| Error::invalid(format!("cannot start {threads} threads: {cause}")))?;
    }
    match command {
        Command::Bake(flags) => bake::execute(&flags, json),
        Command::Path(flags) => path::execute(&flags, json),
        Command::Run(flags) => run::execute(&flags, json),
        Command::Sweep(flags) => sweep::execute(&flags, json),
        Command::Tune(flags) => tune::execute(&flags, json),
        Command::Settings(flags) => settings::execute(&flags, json),
        Command::New(flags) => new::execute(&flags, json),
        Command::Explain(flags) => explain::execute(&flags, json),
        Command::Check(flags) => check::execute(&flags, json),
        Command::Schema(flags) => schema::execute(&flags, json),
        Command::Completions { shell } => Ok(print_completions(shell, json)?),
    }
}

fn print_completions(shell: Shell, json: bool) -> Result<(), Error> {
    let (mut script, mut out) = (Vec::new(), Lines::standard_output());
    clap_complete::generate(shell, &mut Arguments::command(), "wits", &mut script);
    let script = String::from_utf8_lossy(&script);
    match json {
        true => out.json(&serde_json::json!({"script": script}))?,
        false => out.part(&script)?,
    }
    out.finish()
}
