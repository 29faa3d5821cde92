//! The utility leader's decisions for 8 against 8, against scoring every option in full.
//!
//! Utility leaders play seeds 0 to 99 with squads of eight and no reinforcements. A piece is each
//! decision that is made while all 16 stand, and that has as many options as the row asks for. All of
//! it is timed, on this thread: what the side knows, the ranges, the list of options, the threats and
//! the scores. The peer is the same decision with tracing on, which scores every option in full. Its
//! time includes the trace. The choices are the same if the peer's has the highest of its scores, and
//! leads to the same state.

use anyhow::{Result, ensure};
use wits::trace::{Record, Verdict};
use wits_games::{Game, Options};

use crate::run::Run;
use crate::table::{Speedup, Table, time, verdict};
use crate::timing::{race, side, timed};

/// Each with its squad, the size of its map, and the fewest options that a decision must have. The usual map
/// never gives 2,000: that takes mages, who aim at tiles, with enemies in reach from the start.
const CASES: [(&str, &str, [u32; 2], usize); 2] = [
    (
        "four mages",
        r#"["knight","knight","archer","cleric","mage","mage","mage","mage"]"#,
        [12, 12],
        2000,
    ),
    (
        "two of each",
        r#"["knight","knight","archer","archer","cleric","cleric","mage","mage"]"#,
        [24, 16],
        500,
    ),
];
const SEEDS: u64 = 100;
/// The seconds that a decision is to take, on average and at worst.
const TARGETS: [f64; 2] = [1e-3, 5e-3];

/// A game just before the tick in which it decides.
struct Decision {
    game: Box<dyn Game>,
    options: usize,
}

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Squad",
        "Map",
        "Least options",
        "Decisions",
        "Mean options",
        "Most",
        "Mean",
        "Worst",
        "Within 1 and 5 ms",
        "Scored in full",
        "Speedup",
        "Same choice",
    ];
    let mut table = Table::new("Tactics", &headings);
    for (name, squad, map, least) in CASES.into_iter().filter(|(name, ..)| run.includes(name)) {
        let all = decisions(squad, map, least)?;
        ensure!(!all.is_empty(), "no decision has {least} options");
        let thinker = |is_traced| {
            let all = &all;
            side(move |piece| {
                let mut game = all[piece].game.snapshot();
                game.set_tracing(is_traced);
                Ok(timed(|| Ok(game.think()?))?.0)
            })
        };
        let sides = [thinker(false), thinker(true).filter(|_| run.with_peers)];
        let [Some(wits), full] = race(run.budget, all.len(), sides)? else { continue };
        let full = full.map(|times| times.mean());
        let same =
            all.iter().map(|it| it.is_as_in_full().map(usize::from)).sum::<Result<usize>>()?;
        let options = all.iter().map(|it| it.options);
        table.row([
            name.to_owned(),
            format!("{}×{}", map[0], map[1]),
            least.to_string(),
            all.len().to_string(),
            (options.clone().sum::<usize>() / all.len()).to_string(),
            options.max().unwrap_or(0).to_string(),
            time(Some(wits.mean())),
            time(Some(wits.worst())),
            verdict(Some(wits.mean() <= TARGETS[0] && wits.worst() <= TARGETS[1])),
            time(full),
            Speedup::new(Some(wits.mean()), full).ratio(),
            format!("{same} of {}", all.len()),
        ]);
    }
    Ok(table)
}

fn decisions(squad: &str, [width, height]: [u32; 2], least: usize) -> Result<Vec<Decision>> {
    let options = Options::default().set("squad", squad).set("teleporter.charges", 0);
    let options = options.set("map.width", width).set("map.height", height);
    let options = options.set("background", false).set("pace.think", 0);
    let (rules, mut all) = (wits_games::find("tactics")?.load(&options)?, Vec::new());
    let scored = |game: &dyn Game| game.metrics()["options_scored"] as usize;
    for seed in 0..SEEDS {
        let mut game = rules.start(seed)?;
        while game.log().agents.len() == 16 && game.outcome().is_none() {
            let before = game.snapshot();
            game.step()?;
            let options = scored(&*game) - scored(&*before);
            all.extend((options >= least).then_some(Decision { game: before, options }));
        }
    }
    Ok(all)
}

impl Decision {
    fn is_as_in_full(&self) -> Result<bool> {
        let [mut quick, mut full] = [(); 2].map(|()| self.game.snapshot());
        full.set_tracing(true);
        quick.step()?;
        full.step()?;
        let is_best = |record: &Record| {
            let Record::Choice(choice) = record else { return false };
            let chosen = choice.options.iter().find(|it| it.verdict == Verdict::Chosen);
            chosen.is_some_and(|chosen| choice.options.iter().all(|it| it.score <= chosen.score))
        };
        let has_best = full.traces().iter().flat_map(|trace| trace.records()).any(is_best);
        Ok(has_best && quick.state_hash() == full.state_hash())
    }
}
