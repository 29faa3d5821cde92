//! How long it takes to refuse input that is past each limit, and the most heap that this holds at once.
//! Each is tried once, with its input made beforehand.

use anyhow::{Result, ensure};
use wits_trials::excess::EXCESSES;

use crate::allocations::counted;
use crate::run::Run;
use crate::table::{Table, megabytes, time, verdict};
use crate::timing::timed;

pub fn measure(run: &Run) -> Result<Table> {
    let mut table = Table::new("Refusals", &["Input", "Time", "Memory", "Under 1 s and 500 MB"]);
    for excess in EXCESSES.iter().filter(|excess| run.includes(excess.name)) {
        let folder = tempfile::tempdir()?;
        let attempt = (excess.prepare)(folder.path());
        let (took, (heap, result)) = timed(|| Ok(counted(attempt)))?;
        ensure!(result.is_err(), "{} is not refused", excess.name);
        let is_met = took.as_secs_f64() < 1.0 && heap.peak < 500_000_000;
        table.row([
            excess.name.into(),
            time(Some(took.as_secs_f64())),
            megabytes(heap.peak),
            verdict(Some(is_met)),
        ]);
    }
    Ok(table)
}
