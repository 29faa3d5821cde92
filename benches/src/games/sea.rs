//! Whole ticks of a server of six crews, against the clock.
//!
//! A piece is one second of the first half hour, so that every kind of encounter is in it.

use anyhow::Result;
use wits_games::Options;

use crate::run::Run;
use crate::table::{Table, time, verdict};
use crate::timing::{race, side, timed};

const SECONDS: usize = 1800;
/// How many times faster than real time it is to run.
const TARGET: f64 = 100.0;

pub fn measure(run: &Run) -> Result<Table> {
    let headings = ["Seed", "A tick", "In the worst second", "Times real time", "Target"];
    let mut table = Table::new("A sea of six crews", &headings);
    let options = Options::default().set("crews", 6).set("director.budget", 100);
    let rules = wits_games::find("sea")?.load(&options)?;
    for seed in (0..3).filter(|seed: &u64| run.includes(&seed.to_string())) {
        let start = rules.start(seed)?;
        let (mut game, rate) = (start.snapshot(), start.tick_rate().per_second());
        let wits = side(|piece| {
            if piece == 0 {
                game = start.snapshot();
            }
            Ok(timed(|| Ok((0..rate).try_for_each(|_| game.step())?))?.0)
        });
        let [Some(times)] = race(run.budget, SECONDS, [wits])? else { continue };
        let [mean, worst] =
            [times.mean(), times.worst()].map(|it| time(Some(it / f64::from(rate))));
        let speed = 1.0 / times.mean();
        table.row([
            seed.to_string(),
            mean,
            worst,
            format!("{speed:.0}×"),
            verdict(Some(speed >= TARGET)),
        ]);
    }
    Ok(table)
}
