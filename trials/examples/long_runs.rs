//! Plays the games for long, and fails on a panic, a number that is not finite, an agent that is stuck
//! for good, or growth in memory.
//!
//! ```text
//! cargo run --release -p wits-trials --example long_runs [-- GAME...]
//! ```

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use clap::Parser;
use peak_alloc::PeakAlloc;
use rayon::prelude::*;
use wits::Error;
use wits_games::{CATALOG, Options, Rules, Title};
use wits_trials::audit::Audit;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Memory is taken so many times in a run of seeds.
const BATCHES: u64 = 8;

/// Plays the games for long, and checks that nothing goes wrong
#[derive(Parser)]
struct Arguments {
    /// The games to play [default: all]
    games: Vec<String>,
    /// The first seed
    #[arg(long, default_value = "0")]
    seed: u64,
    /// How many seeds of each game that ends
    #[arg(long, default_value = "1000")]
    seeds: u64,
    /// How many game hours of the sea
    #[arg(long, default_value = "24")]
    hours: u64,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let titles: Result<Vec<&Title>, Error> = match arguments.games.is_empty() {
        true => Ok(CATALOG.iter().collect()),
        false => arguments.games.iter().map(|name| wits_games::find(name)).collect(),
    };
    let play = |title: &Title| match title.name {
        "sea" => sail(title, &arguments),
        _ => play_seeds(title, &arguments),
    };
    let faults = titles.and_then(|all| all.into_iter().map(play).collect::<Result<Vec<_>, _>>());
    match faults.map(|faults| faults.concat()) {
        Ok(faults) => {
            faults.iter().for_each(|fault| println!("FAULT: {fault}"));
            ExitCode::from(u8::from(!faults.is_empty()))
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

/// Gives the faults. Memory is taken between games, when none is left.
fn play_seeds(title: &Title, arguments: &Arguments) -> Result<Vec<String>, Error> {
    let (rules, name, &Arguments { seed: first, seeds, .. }) =
        (title.load(&Options::default())?, title.name, arguments);
    let (mut faults, mut memory, mut outcomes) = (Vec::new(), Vec::new(), BTreeMap::new());
    let mut longest = (0.0, "nobody".to_owned());
    for batch in 0..BATCHES {
        let [from, to] = [batch, batch + 1].map(|at| first + seeds * at / BATCHES);
        let results: Vec<_> =
            (from..to).into_par_iter().map(|seed| (seed, play_one(&rules, seed))).collect();
        for (seed, result) in results {
            match result {
                Ok((outcome, (seconds, words))) => {
                    *outcomes.entry(outcome).or_insert(0) += 1;
                    if seconds > longest.0 {
                        longest = (seconds, format!("{words} of seed {seed}"));
                    }
                }
                Err(fault) => faults.push(format!("{name}, seed {seed}: {fault}")),
            }
        }
        memory.push(HEAP.current_usage());
    }
    println!("{name}: {seeds} seeds from {first}: {outcomes:?}");
    Ok([faults, conclude(name, &longest, &memory)].concat())
}

/// Its outcome, and the longest that an agent was held up.
fn play_one(rules: &Rules, seed: u64) -> Result<(&'static str, (f32, String)), String> {
    let play = || {
        let (mut game, mut audit) =
            (rules.start(seed).map_err(|error| error.to_string())?, Audit::default());
        audit.play(&mut *game, u64::MAX)?;
        match game.outcome().unwrap_or_default() {
            "timeout" => Err("nobody had won at the time limit".to_owned()),
            outcome => Ok((outcome, audit.longest)),
        }
    };
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| Err("it panicked".to_owned()))
}

/// Memory is the least of each hour, since encounters come and go.
fn sail(title: &Title, arguments: &Arguments) -> Result<Vec<String>, Error> {
    let &Arguments { seed, hours, .. } = arguments;
    let mut game = title.load(&Options::default().set("duration", 3600 * hours))?.start(seed)?;
    let (mut audit, mut memory, minute) =
        (Audit::default(), Vec::new(), game.tick_rate().ticks_in(60.0));
    for hour in 1..=hours {
        let (sold, mut least) = (game.metrics()["treasures_sold"], usize::MAX);
        for _ in 0..60 {
            if let Err(fault) = audit.play(&mut *game, minute) {
                return Ok(vec![format!("sea, seed {seed}: {fault}")]);
            }
            least = least.min(HEAP.current_usage());
        }
        let sold = game.metrics()["treasures_sold"] - sold;
        println!("sea: hour {hour}: {sold} treasures sold, {} kB", least / 1000);
        if sold == 0.0 {
            return Ok(vec![format!("sea, seed {seed}: no crew sold anything in hour {hour}")]);
        }
        memory.push(least);
    }
    println!("sea: {hours} hours of seed {seed}: {:?}", game.metrics());
    Ok(conclude("sea", &audit.longest, &memory))
}

/// Buffers take a while to reach their size, so the last quarter is compared with the second.
fn conclude(name: &str, (seconds, who): &(f32, String), memory: &[usize]) -> Vec<String> {
    println!("  held up longest, for {seconds} s: {who}");
    println!("  kB in use: {:?}", memory.iter().map(|bytes| bytes / 1000).collect::<Vec<_>>());
    let quarter = memory.len() / 4;
    let [early, late] = [quarter, memory.len() - quarter]
        .map(|from| memory[from..][..quarter].iter().sum::<usize>());
    let has_grown = late > early + early / 20 + 50_000 * quarter;
    has_grown.then(|| format!("{name}: its memory grows")).into_iter().collect()
}
