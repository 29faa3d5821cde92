//! Utility: one choice among 20 actions × 10 targets × 5 considerations, loaded from JSON, against
//! the same scoring written by hand.
//!
//! Each of 2,000 units is in a random situation of its own, which is too many for the processor to
//! learn. The work is a unit in and its best action and target out. Wits and the code by hand both drop
//! a candidate as soon as it cannot win; the code by hand is also timed without that. The picks must be
//! the same, or the run fails. Only where two scores tie within rounding may they differ.

mod actions;
mod by_hand;
mod game;
mod wits;

use std::collections::BTreeSet;
use std::hint::black_box;

use anyhow::{Result, ensure};
use wits_core::AgentId;
use wits_decide::{Chooser, Hub, Pick};

use self::game::{Game, Unit};
use crate::run::Run;
use crate::table::{Speedup, Table, time, verdict};
use crate::timing::{Side, race, side, timed};

const UNITS: usize = 2_000;
const UNITS_IN_A_PIECE: usize = 100;
const MAX_RATIO: f64 = 2.0;
/// Wits has its own `exp`, `ln` and `cos`, which give the same bits on every platform.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
struct Choice {
    action: &'static str,
    target: u32,
    score: f32,
}

impl Choice {
    const NONE: Self = Self { action: "", target: 0, score: 0.0 };

    fn of(pick: &Pick) -> Self {
        let target = pick.arguments[0].agent().map_or(u32::MAX, |agent| agent.to_bits() as u32);
        Self { action: pick.option.as_str(), target, score: pick.score }
    }
}

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Case",
        "Inputs",
        "Wits, a choice",
        "By hand",
        "Time",
        "Target",
        "Result",
        "By hand, no early exit",
        "Time",
        "Same picks",
        "Actions picked",
    ];
    let mut table = Table::new("Utility", &headings);
    let game = Game::new(UNITS as u32);
    for (name, shares_inputs) in [("shared", true), ("separate", false)] {
        if run.includes(name) {
            table.row(row(run, &game, name, shares_inputs)?);
        }
    }
    Ok(table)
}

fn row(run: &Run, game: &Game, name: &str, shares_inputs: bool) -> Result<Vec<String>> {
    let (utility, inputs) = wits::load(shares_inputs)?;
    let mut hub = Hub::default();
    let mut choosers: Vec<Chooser> =
        (0..UNITS as u64).map(|unit| Chooser::new(AgentId::from_bits(unit))).collect();
    let ours = side(|piece| {
        let (time, ()) = timed(|| {
            let mut turn = hub.next_turn(game);
            for chooser in &mut choosers[piece * UNITS_IN_A_PIECE..][..UNITS_IN_A_PIECE] {
                black_box(utility.choose(chooser, &mut turn));
            }
            Ok(())
        })?;
        Ok(time)
    });
    let sides = [
        ours,
        by_hand_side(game, by_hand::choose::<true>).filter(|_| run.with_peers),
        by_hand_side(game, by_hand::choose::<false>).filter(|_| run.with_peers),
    ];
    let times = race(run.budget, UNITS / UNITS_IN_A_PIECE, sides)?;
    let [wits, early, full] = times.map(|times| times.map(|times| times.total() / UNITS as f64));

    let picks = choosers.iter().map(|chooser| chooser.pick().map_or(Choice::NONE, Choice::of));
    let picks: Vec<Choice> = picks.collect();
    let actions: BTreeSet<&str> = picks.iter().map(|pick| pick.action).collect();
    Ok(vec![
        name.into(),
        inputs.to_string(),
        time(wits),
        time(early),
        Speedup::new(early, wits).ratio(),
        format!("at most {MAX_RATIO}×"),
        verdict(wits.zip(early).map(|(wits, early)| wits <= MAX_RATIO * early)),
        time(full),
        Speedup::new(full, wits).ratio(),
        format!("{} of {UNITS}", count_same(game, &picks)?),
        actions.len().to_string(),
    ])
}

fn by_hand_side<'a>(
    game: &'a Game,
    choose: impl Fn(&Game, &Unit) -> Choice + 'a,
) -> Option<Side<'a>> {
    side(move |piece| {
        let (time, ()) = timed(|| {
            for unit in &game.units[piece * UNITS_IN_A_PIECE..][..UNITS_IN_A_PIECE] {
                black_box(choose(game, unit));
            }
            Ok(())
        })?;
        Ok(time)
    })
}

/// How many picks are those of both forms by hand. It is an error if any other is not a tie.
fn count_same(game: &Game, picks: &[Choice]) -> Result<usize> {
    let mut same = 0;
    for (unit, pick) in game.units.iter().zip(picks) {
        let others = [by_hand::choose::<true>(game, unit), by_hand::choose::<false>(game, unit)];
        ensure!(
            others.iter().all(|other| (other.score - pick.score).abs() <= ROUNDING),
            "Wits picked {pick:?}, and the code by hand {others:?}"
        );
        let is_same = |other: &Choice| (other.action, other.target) == (pick.action, pick.target);
        same += usize::from(others.iter().all(is_same));
    }
    ensure!(same >= UNITS - UNITS / 200, "too many picks differ for ties to be the cause");
    Ok(same)
}
