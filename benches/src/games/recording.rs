//! What recording costs: the default siege to its end, with and without all of it written to a file.
//!
//! A piece is one second of the game, and the last includes closing the file. Blocks are compressed on a
//! second thread; under `taskset -c 0`, that has no core of its own.

use std::path::Path;

use anyhow::{Result, ensure};
use wits::trace::{Header, Trace, Writer};
use wits_games::{Game, Options, Rules};

use crate::run::Run;
use crate::table::Table;
use crate::timing::{race, side, timed};

const PIECE: u64 = 60;

struct Take {
    game: Box<dyn Game>,
    writer: Option<Writer>,
}

pub fn measure(run: &Run) -> Result<Table> {
    let headings = ["Seed", "A tick", "Recorded", "Ratio", "A minute of the game"];
    let mut table = Table::new("Recording", &headings);
    let rules = wits_games::find("siege")?.load(&Options::default())?;
    let file = std::env::temp_dir().join(format!("wits-bench-{}.trace", std::process::id()));
    for seed in 0..3 {
        let (rules, paths) = (&rules, [None, Some(file.as_path())]);
        let mut ends = Vec::new();
        for path in paths {
            let mut take = Take::start(rules, seed, path)?;
            take.play(u64::MAX)?;
            ends.push((take.game.tick(), take.game.state_hash()));
        }
        ensure!(ends[0] == ends[1], "recording changed the hash of seed {seed}");
        let (ticks, bytes) = (ends[0].0, std::fs::metadata(&file)?.len());

        let sides = paths.map(|path| {
            let mut take = None;
            side(move |piece| {
                let take = match &mut take {
                    Some(take) if piece > 0 => take,
                    take => take.insert(Take::start(rules, seed, path)?),
                };
                Ok(timed(|| take.play(PIECE))?.0)
            })
        });
        let pieces = ticks.div_ceil(PIECE);
        let [Some(plain), Some(recorded)] = race(run.budget, pieces as usize, sides)? else {
            continue;
        };
        let a_tick = |piece: f64| format!("{:.1} µs", 1e6 * piece * pieces as f64 / ticks as f64);
        table.row([
            seed.to_string(),
            a_tick(plain.mean()),
            a_tick(recorded.mean()),
            format!("{:.2}×", recorded.mean() / plain.mean()),
            format!("{:.1} MB", bytes as f64 / 1e6 * 3600.0 / ticks as f64),
        ]);
    }
    std::fs::remove_file(&file)?;
    Ok(table)
}

impl Take {
    fn start(rules: &Rules, seed: u64, path: Option<&Path>) -> Result<Self> {
        let mut game = rules.start(seed)?;
        game.set_tracing(path.is_some());
        let header = Header::new("siege", seed, game.tick_rate());
        Ok(Self { game, writer: path.map(|path| Writer::create(path, &header)).transpose()? })
    }

    fn play(&mut self, ticks: u64) -> Result<()> {
        let Self { game, writer } = self;
        for _ in 0..ticks {
            game.step()?;
            if let Some(writer) = writer {
                writer.write(game.tick(), game.traces().into_iter().flat_map(Trace::records))?;
            }
            if game.outcome().is_some() {
                writer.take().map(Writer::finish).transpose()?;
                break;
            }
        }
        Ok(())
    }
}
