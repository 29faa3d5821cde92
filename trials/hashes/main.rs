//! Prints the state hashes that must be the same on every platform. `.ci/platforms` compares them.

use std::fmt::Write;

use wits::Error;
use wits_games::{Session, Source};

/// Each run's name, seed, most ticks and overrides.
type Run = (&'static str, u64, u64, &'static [(&'static str, &'static str)]);

const RUNS: &[Run] = &[
    ("keep", 0, u64::MAX, &[]),
    ("travelers", 0, u64::MAX, &[]),
    ("siege", 0, u64::MAX, &[]),
    ("tactics", 0, u64::MAX, &[]),
    ("tactics", 1, u64::MAX, &[("blue", "random")]),
    ("duel", 0, u64::MAX, &[]),
    ("duel", 1, u64::MAX, &[("player", "axe_knight"), ("enemy", "fodder"), ("enemies", "4")]),
    ("dogfight", 0, u64::MAX, &[]),
    (
        "dogfight",
        1,
        3600,
        &[("player", "weaving"), ("difficulty", "nightmare"), ("mining.cost", "2")],
    ),
    ("sea", 0, 36_000, &[]),
];
/// A line tells of all the hashes so far, which are taken every so many ticks.
const HASH_EVERY: u64 = 60;
const LINE_EVERY: u64 = 6000;

fn report() -> Result<String, Error> {
    let mut text = String::new();
    for &(name, seed, ticks, overrides) in RUNS {
        let overrides: Vec<_> =
            overrides.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let mut session: Session = Source::new(name, None).load(&overrides)?.start(seed)?;
        let mut chain = session.state_hash();
        while !session.is_over() && session.tick() < ticks {
            session.step()?;
            let (tick, is_last) = (session.tick(), session.is_over() || session.tick() == ticks);
            if tick.is_multiple_of(HASH_EVERY) || is_last {
                chain = wits::state_hash(&(chain, session.state_hash()));
            }
            if tick.is_multiple_of(LINE_EVERY) || is_last {
                let _ = writeln!(
                    text,
                    "{name} seed {seed} tick {tick}: {:016x} {chain:016x}",
                    session.state_hash()
                );
            }
        }
    }
    Ok(text)
}

fn main() -> Result<(), Error> {
    print!("{}", report()?);
    Ok(())
}

/// WebAssembly has no standard output, so `run.mjs` asks for the report byte by byte, until a 0.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn report_byte(index: usize) -> u8 {
    static REPORT: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| report().unwrap_or_else(|error| error.to_string()));
    REPORT.as_bytes().get(index).copied().unwrap_or(0)
}
