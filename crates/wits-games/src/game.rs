//! The one trait that every game has.

use std::collections::BTreeMap;

use wits::trace::Trace;
use wits::{AgentId, Controls, Error, TickRate};

use crate::{Log, Offer, Order, Overview, Prompt, Rules};

/// A game being played. The same assets, settings, seed and orders always give the same
/// [`state_hash`](Self::state_hash).
///
/// A tick is [`think`](Self::think) and then [`apply`](Self::apply). A game reads no clock, so a
/// caller who wants to know what the AI costs times the two halves. Everything else is called
/// between ticks.
pub trait Game: Send + 'static {
    /// How many ticks have been run.
    fn tick(&self) -> u64;

    /// How many ticks make a second.
    fn tick_rate(&self) -> TickRate;

    /// Whether the next tick can run without waiting for thinking on another thread. A window asks
    /// this, and goes on drawing until it is so. Asking changes no result.
    fn is_ready(&mut self) -> bool {
        true
    }

    /// The AI's half of a tick: sensing, deciding and steering.
    fn think(&mut self) -> Result<(), Error>;

    /// The rules' half of a tick, which carries out what the AI and the player asked for.
    fn apply(&mut self) -> Result<(), Error>;

    /// Runs a whole tick.
    fn step(&mut self) -> Result<(), Error> {
        self.think()?;
        self.apply()
    }

    /// How it ended, or `None` while it goes on.
    fn outcome(&self) -> Option<&'static str>;

    /// What the rules have counted so far. Every run of a game has the same keys.
    fn metrics(&self) -> BTreeMap<String, f64>;

    /// A hash of the state, to find out whether two runs have drifted apart.
    fn state_hash(&self) -> u64;

    /// A copy that goes on exactly as this game would. It is cheap enough to take every second.
    fn snapshot(&self) -> Box<dyn Game>;

    /// Has each tick record what the AI considered, and why. That changes no result, and is not
    /// part of a snapshot.
    fn set_tracing(&mut self, is_on: bool);

    /// Has traces tell of these agents' minds and senses alone, or with `None` of everyone's.
    fn set_traced_agents(&mut self, _agents: Option<&[AgentId]>) {}

    /// The records of the last tick, while tracing is on.
    fn traces(&self) -> Vec<&Trace>;

    /// The scene as it stands, as records. It takes no tick, so it also shows a game that has not begun.
    fn describe(&self) -> Trace {
        Trace::new()
    }

    /// Has a person's controls drive a character from the next tick, until others are given. `None`
    /// hands it back to its AI.
    fn set_controls(&mut self, _agent: AgentId, _controls: Option<Controls>) -> Result<(), Error> {
        Err(Error::invalid("this game's characters cannot be taken over"))
    }

    /// Goes on by its rules as they have been loaded anew. If they would have begun another game, as
    /// with another map, this gives false and does nothing.
    fn adopt(&mut self, _rules: &Rules) -> Result<bool, Error> {
        Ok(false)
    }

    /// Where everyone is, and what happened in the last tick.
    fn log(&self) -> Log<'_>;

    /// What has happened so far, for people.
    fn story(&self) -> Story;

    /// The game as it stands, seen from above.
    fn overview(&self) -> Overview;

    /// The side to which a person can give orders, such as `the defense`, if there is one.
    fn side(&self) -> Option<&'static str> {
        None
    }

    /// The character that a person plays by [controls](Self::set_controls), in a game that has one.
    fn hero(&self) -> Option<AgentId> {
        None
    }

    /// Hands the player's side to a person, or back to the game.
    fn set_played(&mut self, _is_played: bool) {}

    /// What the game asks of the person who plays, if it waits for orders now. The next tick ends
    /// the wait.
    fn prompt(&self) -> Option<Prompt> {
        None
    }

    /// What one of the prompt's [pieces](Prompt::pieces) can do.
    fn offers(&self, _piece: AgentId) -> Vec<Offer> {
        Vec::new()
    }

    /// Carries out an order, and says what came of it. One that is refused changes nothing.
    fn order(&mut self, _order: &Order) -> Result<String, Error> {
        Err(Error::invalid("this game takes no orders"))
    }
}

/// What has happened in a game, for people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// Its waves or rounds, in order.
    pub chapters: Vec<Chapter>,
    /// A sentence on how it ended, or on how it stands.
    pub ending: String,
}

/// One part of a [`Story`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chapter {
    /// Such as `Wave 3`.
    pub title: String,
    /// A sentence or two.
    pub text: String,
}
