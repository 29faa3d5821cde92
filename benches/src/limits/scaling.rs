//! The same work on some input and on ten times as much. Memory is the most heap that the work holds at
//! once, on this thread and beyond its input.

use anyhow::Result;

use super::inputs::{CASES, Work};
use crate::allocations::counted;
use crate::run::Run;
use crate::table::{Table, megabytes, time};
use crate::timing::{race, side, timed};

pub fn measure(run: &Run) -> Result<Table> {
    let headings = ["Work", "Input", "Time", "With ten times", "Memory", "With ten times"];
    let mut table = Table::new("Ten times the input", &headings);
    for (name, input, prepare) in CASES.iter().filter(|(name, ..)| run.includes(name)) {
        let works = [prepare(1)?, prepare(10)?];
        let [small, large] = works.each_ref().map(|work| {
            let (heap, result) = counted(work);
            result.map(|()| heap.peak)
        });
        let (small, large) = (small?, large?);
        let sides = works.map(|work: Work| side(move |_| Ok(timed(&work)?.0)));
        let [Some(short), Some(long)] = race(run.budget, 1, sides)? else { continue };
        table.row([
            name.to_string(),
            input.to_string(),
            time(Some(short.total())),
            format!("{:.1}×", long.total() / short.total()),
            megabytes(small),
            format!("{:.1}×", large as f64 / small as f64),
        ]);
    }
    Ok(table)
}
