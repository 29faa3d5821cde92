//! What recording costs: the default siege to its end, with and without all of it written to a file.
//!
//! A piece is a whole game, so the thread that compresses never runs beside the side that does not
//! record. Closing the file is timed too. Under `taskset -c 0`, that thread has no core of its own.

use anyhow::{Result, ensure};
use wits::trace::{Header, Trace, Writer};
use wits_games::Options;

use crate::run::Run;
use crate::table::Table;
use crate::timing::{race, side, timed};

pub fn measure(run: &Run) -> Result<Table> {
    let headings = ["Seed", "A tick", "Recorded", "Ratio", "A minute of the game"];
    let mut table = Table::new("Recording", &headings);
    let rules = wits_games::find("siege")?.load(&Options::default())?;
    let path = std::env::temp_dir().join(format!("wits-bench-{}.trace", std::process::id()));
    for seed in 0..3 {
        let play = |is_recorded: bool| {
            let mut game = rules.start(seed)?;
            let header = Header::new("siege", seed, game.tick_rate());
            let mut writer = is_recorded.then(|| Writer::create(&path, &header)).transpose()?;
            game.set_tracing(is_recorded);
            let (time, ()) = timed(|| {
                while game.outcome().is_none() {
                    game.step()?;
                    if let Some(writer) = &mut writer {
                        writer.write(game.tick(), game.traces().into_iter().flat_map(Trace::records))?;
                    }
                }
                Ok(writer.take().map(Writer::finish).transpose().map(drop)?)
            })?;
            anyhow::Ok((time, game.tick(), game.state_hash()))
        };
        let ((_, ticks, hash), (.., recorded_hash)) = (play(false)?, play(true)?);
        ensure!(hash == recorded_hash, "recording changed the hash of seed {seed}");
        let sides = [false, true].map(|is_recorded| side(move |_| Ok(play(is_recorded)?.0)));
        let [Some(plain), Some(recorded)] = race(run.budget, 1, sides)? else { continue };
        let megabytes = std::fs::metadata(&path)?.len() as f64 / 1e6;
        std::fs::remove_file(&path)?;
        table.row([
            seed.to_string(),
            format!("{:.1} µs", 1e6 * plain.mean() / ticks as f64),
            format!("{:.1} µs", 1e6 * recorded.mean() / ticks as f64),
            format!("{:.2}×", recorded.mean() / plain.mean()),
            format!("{:.1} MB", megabytes * 3600.0 / ticks as f64),
        ]);
    }
    Ok(table)
}
