//! Behavior trees: 10,000 agents on one tree, against bonsai-bt, for three trees of unlike character.
//!
//! Each side plays its own copy of one game. The timed work is one tick of every agent, in the order
//! of their ids, up to a list of commands; applying those and moving the world on is not timed. Play
//! goes on for half a minute first, so that agents are spread over the tree. Afterward the checksums
//! of every command of every tick, and the bodies, must be equal, or the run fails.
//!
//! Bytes are an agent's own size and what it holds on the heap after that half minute, without the
//! list of commands. Allocations are counted over all of it, from the first tick.

mod bonsai;
mod game;
mod wits;

use anyhow::{Result, ensure};
use wits_core::AgentId;

use self::bonsai::{Tree, Trees};
use self::game::{Deed, Game, TICKS_PER_SECOND};
use self::wits::Brains;
use crate::allocations::counted;
use crate::run::Run;
use crate::table::{Speedup, Table, cell, time, verdict};
use crate::timing::{Side, race, side, timed};

const AGENTS: usize = 10_000;
const SETTLING_TICKS: u32 = 30 * TICKS_PER_SECOND;
const TICKS_IN_A_ROUND: usize = 32;
const TARGET_SPEED: f64 = 8.0;
const MAX_BYTES: f64 = 256.0;

/// One side's agents.
trait Agents {
    fn think(&mut self, game: &Game);
    fn commands(&mut self) -> impl Iterator<Item = (AgentId, Deed)>;
}

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Tree",
        "Nodes",
        "Wits, an agent",
        "bonsai-bt",
        "Speed",
        "Target",
        "Result",
        "Bytes an agent, Wits / bonsai-bt",
        "Allocations in a tick",
        "Result for 256 bytes and none",
    ];
    let mut table = Table::new("Behavior trees", &headings);
    let trees = [
        ("guard", include_str!("guard.json"), bonsai::guard()),
        ("worker", include_str!("worker.json"), bonsai::worker()),
        ("animal", include_str!("animal.json"), bonsai::animal()),
    ];
    for (name, json, tree) in trees.iter().filter(|(name, ..)| run.includes(name)) {
        table.row(row(run, name, json, tree)?);
    }
    Ok(table)
}

fn row(run: &Run, name: &str, json: &str, tree: &Tree) -> Result<Vec<String>> {
    let (behavior, hub) = (wits::load(json)?, Brains::hub(AGENTS)?);
    let mut ours = Play::settled(|| Brains::new(&behavior, hub, AGENTS));
    let commands = Vec::with_capacity(4 * AGENTS);
    let mut theirs = run.peer(|| Ok(Play::settled(|| Trees::new(tree, commands, AGENTS))))?;

    let sides = [ours.side(), theirs.as_mut().and_then(Play::side)];
    let times = race(run.budget, TICKS_IN_A_ROUND, sides)?;
    let [wits, peer] = times.map(|times| times.map(|times| times.mean() / AGENTS as f64));
    if let Some(Play { game, .. }) = &theirs {
        ensure!(
            game.checksum == ours.game.checksum && game.bodies == ours.game.bodies,
            "Wits and bonsai-bt gave different commands on the {name}'s tree"
        );
    }

    let pair =
        |ours: f64, theirs: Option<f64>| format!("{ours:.0} / {}", cell(theirs.map(f64::round)));
    let mut cells = vec![name.into(), behavior.outline().nodes.len().to_string()];
    cells.extend([time(wits), time(peer)]);
    cells.extend(Speedup::new(wits, peer).against(TARGET_SPEED));
    cells.extend([
        pair(ours.bytes, theirs.as_ref().map(|play| play.bytes)),
        pair(ours.allocations, theirs.as_ref().map(|play| play.allocations)),
        verdict(Some(ours.bytes <= MAX_BYTES && ours.allocations == 0.0)),
    ]);
    Ok(cells)
}

struct Play<A> {
    agents: A,
    game: Game,
    /// Of one agent.
    bytes: f64,
    /// In one tick of all agents.
    allocations: f64,
}

impl<A: Agents> Play<A> {
    fn settled(make: impl FnOnce() -> A) -> Self {
        let mut game = Game::new(AGENTS);
        let (made, mut agents) = counted(make);
        let (played, ()) = counted(|| {
            for _ in 0..SETTLING_TICKS {
                agents.think(&game);
                game.step(agents.commands());
            }
        });
        let bytes = (made.bytes + played.bytes) as f64 / AGENTS as f64;
        Self { agents, game, bytes, allocations: played.count as f64 / f64::from(SETTLING_TICKS) }
    }

    fn side(&mut self) -> Option<Side<'_>> {
        side(|_| {
            let (time, ()) = timed(|| {
                self.agents.think(&self.game);
                Ok(())
            })?;
            self.game.step(self.agents.commands());
            Ok(time)
        })
    }
}
