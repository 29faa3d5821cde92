//! 1,000 and 10,000 walking agents at equal density, timed as against DetourCrowd.

use anyhow::Result;

use super::scene::Scene;
use super::sides::{PIECES, TICKS_PER_PIECE, timing, wits};
use crate::run::Run;
use crate::table::{Speedup, Table, time, verdict};
use crate::timing::race;

const MAX_RATIO: f64 = 12.0;

type Make = fn(usize) -> Result<Scene>;
const SCENES: [(&str, Make); 2] = [("town", Scene::town), ("square", Scene::square)];

pub fn measure(run: &Run) -> Result<Table> {
    let headings = ["Scene", "A tick of 1,000", "Of 10,000", "Time", "Target", "Result"];
    let mut table = Table::new("Larger crowds", &headings);
    for (name, make) in SCENES.into_iter().filter(|(name, _)| run.includes(name)) {
        let scenes = [make(1_000)?, make(10_000)?];
        let sides = scenes.each_ref().map(|scene| timing(move || wits(scene)));
        let [small, large] = race(run.budget, PIECES, sides)?
            .map(|times| times.map(|times| times.mean() / TICKS_PER_PIECE as f64));
        table.row([
            name.to_owned(),
            time(small),
            time(large),
            Speedup::new(small, large).ratio(),
            format!("at most {MAX_RATIO}×"),
            verdict(small.zip(large).map(|(small, large)| large <= MAX_RATIO * small)),
        ]);
    }
    Ok(table)
}
