//! A game or a scenario, loaded and being played, as a command or a viewer sees either.

use std::collections::BTreeMap;

use wits::scenario::{Run, Scenario};
use wits::trace::Trace;
use wits::{AgentId, Controls, Error, TickRate};

use crate::{Game, Log, LogEvent, Rules, Title};

/// A game or a scenario that is checked, and ready to start from any seed. Cloning it is cheap.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A game.
    Game(&'static Title, Rules),
    /// A scenario.
    Scenario(Scenario),
}

/// A [`Subject`] being played.
pub enum Session {
    /// A game.
    Game(Box<dyn Game>),
    /// A scenario.
    Scenario(Box<Run>),
}

impl Subject {
    /// What commands call it.
    pub fn name(&self) -> &str {
        match self {
            Self::Game(title, _) => title.name,
            Self::Scenario(scenario) => scenario.name(),
        }
    }

    /// The scenario, if it is one.
    pub fn scenario(&self) -> Option<&Scenario> {
        if let Self::Scenario(scenario) = self { Some(scenario) } else { None }
    }

    /// A hash of all that it was loaded from. With the same, a seed gives the same run.
    pub fn fingerprint(&self) -> Result<u64, Error> {
        match self {
            Self::Game(title, rules) => {
                let own: Vec<&str> = title.files.iter().map(|asset| asset.text()).collect();
                Ok(wits::state_hash(&(own, rules.edited_files()?)))
            }
            Self::Scenario(scenario) => Ok(scenario.fingerprint()),
        }
    }

    /// A session at tick 0.
    pub fn start(&self, seed: u64) -> Result<Session, Error> {
        match self {
            Self::Game(_, rules) => rules.start(seed).map(Session::Game),
            Self::Scenario(scenario) => Ok(Session::Scenario(Box::new(scenario.start(seed)?))),
        }
    }
}

impl Session {
    /// The run, if it is a scenario's.
    pub fn scenario(&self) -> Option<&Run> {
        if let Self::Scenario(run) = self { Some(run) } else { None }
    }

    /// How many ticks have been run.
    pub fn tick(&self) -> u64 {
        match self {
            Self::Game(game) => game.tick(),
            Self::Scenario(run) => run.world().tick(),
        }
    }

    /// How many ticks make a second.
    pub fn tick_rate(&self) -> TickRate {
        match self {
            Self::Game(game) => game.tick_rate(),
            Self::Scenario(run) => run.world().tick_rate(),
        }
    }

    /// As [`Game::is_ready`].
    pub fn is_ready(&mut self) -> bool {
        if let Self::Game(game) = self { game.is_ready() } else { true }
    }

    /// The AI's half of a tick. A scenario has no rules, so this is all of its tick.
    pub fn think(&mut self) -> Result<(), Error> {
        match self {
            Self::Game(game) => game.think(),
            Self::Scenario(run) => run.step(),
        }
    }

    /// The rules' half of a tick.
    pub fn apply(&mut self) -> Result<(), Error> {
        if let Self::Game(game) = self { game.apply() } else { Ok(()) }
    }

    /// Runs a whole tick.
    pub fn step(&mut self) -> Result<(), Error> {
        self.think()?;
        self.apply()
    }

    /// As [`Game::set_tracing`].
    pub fn set_tracing(&mut self, is_on: bool) {
        match self {
            Self::Game(game) => game.set_tracing(is_on),
            Self::Scenario(run) => run.set_tracing(is_on),
        }
    }

    /// As [`Game::traces`].
    pub fn traces(&self) -> Vec<&Trace> {
        match self {
            Self::Game(game) => game.traces(),
            Self::Scenario(run) => run.traces(),
        }
    }

    /// As [`Game::describe`].
    pub fn describe(&self) -> Trace {
        match self {
            Self::Game(game) => game.describe(),
            Self::Scenario(run) => run.world().describe(),
        }
    }

    /// As [`Game::set_controls`].
    pub fn set_controls(&mut self, id: AgentId, controls: Option<Controls>) -> Result<(), Error> {
        match self {
            Self::Game(game) => game.set_controls(id, controls),
            Self::Scenario(run) => run.set_controls(id, controls),
        }
    }

    /// As [`Game::adopt`].
    pub fn adopt(&mut self, subject: &Subject) -> Result<bool, Error> {
        match (self, subject) {
            (Self::Game(game), Subject::Game(_, rules)) => game.adopt(rules),
            (Self::Scenario(run), Subject::Scenario(scenario)) => Ok(run.adopt(scenario)),
            _ => Ok(false),
        }
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        match self {
            Self::Game(game) => game.outcome().is_some(),
            Self::Scenario(run) => run.is_finished(),
        }
    }

    /// The outcome, if it stops now.
    pub fn outcome(&self) -> &'static str {
        match self {
            Self::Game(game) => game.outcome().unwrap_or("timeout"),
            Self::Scenario(run) => run.outcome(),
        }
    }

    /// What has been counted so far.
    pub fn metrics(&self) -> BTreeMap<String, f64> {
        match self {
            Self::Game(game) => game.metrics(),
            Self::Scenario(run) => run.metrics(),
        }
    }

    /// A hash of the state.
    pub fn state_hash(&self) -> u64 {
        match self {
            Self::Game(game) => game.state_hash(),
            Self::Scenario(run) => run.state_hash(),
        }
    }

    /// A copy that goes on exactly as this would, with tracing off.
    pub fn snapshot(&self) -> Self {
        match self {
            Self::Game(game) => Self::Game(game.snapshot()),
            Self::Scenario(run) => Self::Scenario(run.clone()),
        }
    }

    /// Where everyone is, and what happened in the last tick.
    pub fn log(&self) -> Log<'_> {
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
