//! Timing on a machine that is busy with other things.
//!
//! The work is cut into short pieces. In a round, each side in turn does all the pieces; rounds
//! repeat until the budget is spent, and at least three times. A side's time for a piece is its best
//! of all rounds, since noise only adds time, and a short piece is seldom disturbed in every round.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;

const MIN_ROUNDS: usize = 3;

/// Does the piece of work with the given number, and returns how long its timed part took.
pub type Side<'a> = Box<dyn FnMut(usize) -> Result<Duration> + 'a>;

/// A side's best time for each piece, in seconds.
pub struct Times(Vec<f64>);

impl Times {
    pub fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        self.total() / self.0.len() as f64
    }

    pub fn worst(&self) -> f64 {
        self.0.iter().copied().fold(0.0, f64::max)
    }
}

/// Times the sides that are present.
pub fn race<const SIDES: usize>(
    budget: Duration,
    pieces: usize,
    sides: [Option<Side>; SIDES],
) -> Result<[Option<Times>; SIDES]> {
    let mut lanes = sides.map(|side| side.map(|side| (side, vec![f64::INFINITY; pieces])));
    let start = Instant::now();
    let mut rounds = 0;
    while rounds < MIN_ROUNDS || start.elapsed() < budget {
        for (side, best) in lanes.iter_mut().flatten() {
            for (piece, best) in best.iter_mut().enumerate() {
                *best = best.min(side(piece)?.as_secs_f64());
            }
        }
        rounds += 1;
    }
    Ok(lanes.map(|lane| lane.map(|(_, best)| Times(best))))
}

pub fn side<'a>(work: impl FnMut(usize) -> Result<Duration> + 'a) -> Option<Side<'a>> {
    Some(Box::new(work))
}

/// Times `work`, but not the dropping of its result.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(Duration, T)> {
    let start = Instant::now();
    let result = black_box(work()?);
    Ok((start.elapsed(), result))
}
