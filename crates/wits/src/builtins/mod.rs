//! The actions and inputs that let a behavior in a [`World`](crate::World) do without Rust.

mod deeds;
mod engaging;
mod errands;
mod fighting;
mod fleeing;
mod flying;
mod footwork;
mod formation;
mod inputs;
mod inquiry;
mod looking;
mod patrol;
mod queries;
mod stock;
mod vetting;
mod walking;

use wits_core::Kind;
use wits_core::asset::Param;
use wits_decide::{Host, Registry};
use wits_sense::Query;

pub use self::fighting::Fighting;
pub use self::flying::Flying;

/// Gives a [`Registry`] the actions, inputs and lists that work in a [`World`](crate::World), such as
/// `patrol`, `chase` and `can_see`.  They know only what the agent's senses hold.
///
/// ```
/// use wits::prelude::*;
///
/// let stroll = r#"{"do": {"wander": 5}}"#;
/// assert!(Library::new(Registry::<()>::new()).parse("stroll", stroll).is_err());
/// assert!(Library::new(Registry::<()>::with_builtins()).parse("stroll", stroll).is_ok());
/// ```
pub trait Builtins {
    /// A registry with all of them. The host's own may then be added, or take their place.
    fn with_builtins() -> Self;
}

impl<H: Host> Builtins for Registry<H> {
    fn with_builtins() -> Self {
        let mut registry = Self::new();
        walking::register(&mut registry);
        patrol::register(&mut registry);
        looking::register(&mut registry);
        errands::register(&mut registry);
        fleeing::register(&mut registry);
        queries::register(&mut registry);
        deeds::register(&mut registry);
        engaging::register(&mut registry);
        footwork::register(&mut registry);
        formation::register(&mut registry);
        inputs::register(&mut registry);
        registry.add_grammar(Query::grammar());
        registry
    }
}

const NO_WORLD: &str = "the agent is not in a world";
const NO_PLACE: &str = "the place is not set, or is an agent that it does not know of (a friend is known \
                        within friend_range, or by sight with notices_friends)";
const NO_TARGET: &str = "it does not know where the target is (a friend is known within friend_range, or by \
                         sight with notices_friends)";

fn place(name: &'static str, about: &'static str) -> Param {
    Param::value(name, Kind::Place, about).default("$target")
}

fn agent(about: &'static str) -> Param {
    Param::value("target", Kind::Agent, about).default("$target")
}

fn amount(name: &'static str, default: f32, about: &'static str) -> Param {
    Param::value(name, Kind::Number, about).default(default).range(0.0, 1e6)
}

fn pace(default: f32) -> Param {
    amount("pace", default, "The share of its top speed to go at.").range(0.01, 1.0)
}
