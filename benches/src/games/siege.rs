//! A siege with 5,000 troops at once, against real time.
//!
//! Each case is seed 0 with the settings given, from the muster to the runestone's fall or for one
//! minute of the game, whichever is less. All of a tick is timed: senses, brains, formations, the
//! crowd, the commander and the rules. A piece is one second of the game.

use std::time::Duration;

use anyhow::Result;
use wits_games::{Game, Options};

use crate::run::Run;
use crate::table::Table;
use crate::timing::{race, side, timed};

const TICKS_PER_SECOND: usize = 60;
const MOST_SECONDS: usize = 60;

const CASES: [(&str, &[(&str, u32)]); 3] = [
    ("many squads", &[("squads", 100), ("squad_size", 50)]),
    ("large squads", &[("squads", 5), ("squad_size", 1000)]),
    (
        "large fortress",
        &[
            ("squads", 80),
            ("squad_size", 50),
            ("defenders", 1000),
            ("fortress.post_size", 25),
            ("fortress.outer.radius", 70),
            ("fortress.outer.towers", 24),
            ("fortress.inner.radius", 28),
        ],
    ),
];

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Case",
        "Troops at first",
        "At the end",
        "Game time",
        "A tick",
        "Speed",
        "In the slowest second",
    ];
    let mut table = Table::new("Siege", &headings);
    for (name, settings) in CASES.into_iter().filter(|(name, _)| run.includes(name)) {
        let options =
            settings.iter().fold(Options::default(), |all, (key, value)| all.set(key, value));
        let mut game = wits_games::find("siege")?.load(&options)?.start(0)?;
        let start = game.snapshot();
        let mut troops = Vec::new();
        while troops.len() < MOST_SECONDS && game.outcome().is_none() {
            play_a_second(&mut *game)?;
            troops.push(game.log().agents.len());
        }
        let wits = side(|second| {
            if second == 0 {
                game = start.snapshot();
            }
            play_a_second(&mut *game)
        });
        let [Some(times)] = race(run.budget, troops.len(), [wits])? else { continue };
        table.row([
            name.to_owned(),
            troops[0].to_string(),
            troops[troops.len() - 1].to_string(),
            format!("{} s", troops.len()),
            format!("{:.1} ms", 1e3 * times.mean() / TICKS_PER_SECOND as f64),
            format!("{:.2}×", 1.0 / times.mean()),
            format!("{:.2}×", 1.0 / times.worst()),
        ]);
    }
    Ok(table)
}

fn play_a_second(game: &mut dyn Game) -> Result<Duration> {
    Ok(timed(|| Ok((0..TICKS_PER_SECOND).try_for_each(|_| game.step())?))?.0)
}
