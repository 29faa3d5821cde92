//! A game or a scenario being played, as the run loop sees either.

use std::collections::BTreeMap;

use wits::scenario::Run;
use wits::{Error, TickRate};
use wits_games::{Game, Log, LogEvent};

pub(crate) enum Session {
    Game(Box<dyn Game>),
    Scenario(Box<Run>),
}

impl Session {
    pub(crate) fn scenario(&self) -> Option<&Run> {
        if let Self::Scenario(run) = self { Some(run) } else { None }
    }

    pub(crate) fn tick(&self) -> u64 {
        match self {
            Self::Game(game) => game.tick(),
            Self::Scenario(run) => run.world().tick(),
        }
    }

    pub(crate) fn tick_rate(&self) -> TickRate {
        match self {
            Self::Game(game) => game.tick_rate(),
            Self::Scenario(run) => run.world().tick_rate(),
        }
    }

    /// The AI's half of a tick. A scenario has no rules, so this is all of its tick.
    pub(crate) fn think(&mut self) -> Result<(), Error> {
        match self {
            Self::Game(game) => game.think(),
            Self::Scenario(run) => run.step(),
        }
    }

    pub(crate) fn apply(&mut self) -> Result<(), Error> {
        if let Self::Game(game) = self { game.apply() } else { Ok(()) }
    }

    pub(crate) fn is_over(&self) -> bool {
        match self {
            Self::Game(game) => game.outcome().is_some(),
            Self::Scenario(run) => run.is_finished(),
        }
    }

    /// The outcome, if it stops now.
    pub(crate) fn outcome(&self) -> &'static str {
        match self {
            Self::Game(game) => game.outcome().unwrap_or("timeout"),
            Self::Scenario(run) => run.outcome(),
        }
    }

    pub(crate) fn metrics(&self) -> BTreeMap<String, f64> {
        match self {
            Self::Game(game) => game.metrics(),
            Self::Scenario(run) => run.metrics(),
        }
    }

    pub(crate) fn state_hash(&self) -> u64 {
        match self {
            Self::Game(game) => game.state_hash(),
            Self::Scenario(run) => run.state_hash(),
        }
    }

    pub(crate) fn snapshot(&self) -> Self {
        match self {
            Self::Game(game) => Self::Game(game.snapshot()),
            Self::Scenario(run) => Self::Scenario(run.clone()),
        }
    }

    pub(crate) fn log(&self) -> Log<'_> {
        let run = match self {
            Self::Game(game) => return game.log(),
            Self::Scenario(run) => run,
        };
        let mut log = Log::of(run.world());
        log.events.extend(run.events().iter().map(|event| {
            let own = event.agent().into_iter().fold(LogEvent::new(event.kind()), LogEvent::agent);
            event.name().into_iter().fold(own, LogEvent::name)
        }));
        log
    }
}
