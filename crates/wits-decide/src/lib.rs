//! Behavior trees, state machines and utility AI, written as data and run on a game's own.
//!
//! - The game says what its context and its commands are, as a [`Host`], and gives names to its
//!   inputs and [`Action`]s in a [`Registry`].
//! - A [`Library`] checks JSON files, or what [`build`] makes, and compiles each to a [`Behavior`]
//!   that all its agents share.
//! - Each agent has a [`Brain`], which must be [stopped](Brain::stop) before it is dropped, or its
//!   actions never end. A [`Hub`] holds the clock, the team blackboards and the [`Message`]s that
//!   brains share, and the commands that they give.
//! - A [`Utility`] set also works alone, at once, in slices or as a background [`Thought`]. Its
//!   [`Scorer`] and [`Curve`]s score places as well.
//!
//! ```
//! use wits_core::AgentId;
//! use wits_decide::{Brain, Host, Hub, Library, Registry, Status};
//!
//! struct Game {
//!     health: f32,
//! }
//! impl Host for Game {
//!     type Context<'a> = Game;
//!     type Command = &'static str;
//! }
//!
//! let mut registry = Registry::<Game>::new();
//! registry.input("health", |game, _| game.health);
//! registry.action_fn("drink", |_, act| {
//!     act.command("drink a potion");
//!     Status::Succeeded
//! });
//! let knight = Library::new(registry).parse("knight", r#"{"do": {"reactive_selector": [
//!     {"drink": {}, "if": {"compare": "health", "below": 0.3}, "cooldown": 10},
//!     "idle"
//! ]}}"#)?;
//!
//! let (mut hub, mut brain) = (Hub::default(), Brain::new(&knight, AgentId::from_bits(1)));
//! for health in [1.0, 0.2, 0.2] {
//!     brain.tick(&mut hub.next_turn(&Game { health }));
//! }
//! assert_eq!(hub.drain_commands().count(), 1);
//! # Ok::<(), wits_core::Error>(())
//! ```

pub mod ability;
mod blackboard;
mod brain;
pub mod build;
mod compile;
mod expression;
mod grammar;
mod host;
mod hub;
mod library;
mod message;
mod program;
mod registry;
mod score;
mod thought;
mod utility;

pub use brain::{Brain, SavedBrain};
pub use host::Host;
pub use hub::{Hub, Turn};
pub use library::{Library, Reloaded};
pub use message::{Audience, Message};
pub use program::{Behavior, Mention, Role};
pub use registry::{Act, Action, Answer, Ask, Direct, Ending, Entry, Registry, Status, Targets};
pub use score::{Combine, Curve, Response, Scorer};
pub use thought::Thought;
pub use utility::{Chooser, Pick, Utility};
