//! The run loop.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Session;
use crate::failure::Failure;

/// Without `--ticks`, a scenario that never finishes stops after this long on its own clock. A game
/// has a time limit of its own.
const MOST_SECONDS: f32 = 3600.0;
/// And this long after nothing is left that could finish it.
const ENDLESS_SECONDS: f32 = 60.0;

/// What follows a run, tick by tick.
pub(crate) trait Watcher {
    /// Takes note of a tick. Its time counts toward the tick's total.
    fn note(&mut self, _session: &Session) -> Result<(), Failure> {
        Ok(())
    }

    /// Does what is not timed after a tick, and says whether to go on.
    fn pause(&mut self, session: &mut Session) -> Result<bool, Failure>;

    /// Whether the run goes on after it is over.
    fn holds_open(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub(crate) ai_ms_per_tick: f32,
    pub(crate) total_ms_per_tick: f32,
    pub(crate) worst_tick_ms: f32,
    /// The longest that the AI held one tick up, also by waiting for another thread.
    pub(crate) worst_think_ms: f32,
}

/// Runs until it is over, until the tick `ticks`, or until the watcher stops it.
#[expect(clippy::disallowed_methods, reason = "the time is only reported")]
pub(crate) fn drive(
    session: &mut Session,
    ticks: Option<u64>,
    watcher: &mut impl Watcher,
) -> Result<Timing, Failure> {
    let (rate, first, is_open) = (session.tick_rate(), session.tick(), watcher.holds_open());
    let mut last = ticks.unwrap_or(u64::MAX);
    let [mut thinking, mut total, mut worst, mut worst_thought] = [Duration::ZERO; 4];
    while session.tick() < last && (is_open || !session.is_over()) {
        if let Some(run) = session.scenario().filter(|_| ticks.is_none() && !is_open) {
            let seconds = if run.is_endless() { ENDLESS_SECONDS } else { MOST_SECONDS };
            last = last.min(session.tick() + rate.ticks_in(seconds));
        }
        let start = Instant::now();
        session.think()?;
        let thought = start.elapsed();
        (thinking, worst_thought) = (thinking + thought, worst_thought.max(thought));
        session.apply()?;
        watcher.note(session)?;
        let whole = start.elapsed();
        (total, worst) = (total + whole, worst.max(whole));
        if !watcher.pause(session)? {
            break;
        }
    }
    let per_tick =
        |sum: Duration| sum.as_secs_f32() * 1000.0 / (session.tick() - first).max(1) as f32;
    Ok(Timing {
        ai_ms_per_tick: per_tick(thinking),
        total_ms_per_tick: per_tick(total),
        worst_tick_ms: worst.as_secs_f32() * 1000.0,
        worst_think_ms: worst_thought.as_secs_f32() * 1000.0,
    })
}
