//! The actions and inputs with which a behavior fights by [abilities](wits_decide::ability).

mod pressing;
mod reading;

use wits_core::AgentId;
use wits_core::asset::{Form, Param};
use wits_decide::ability::{Performer, Watcher};
use wits_decide::{Ask, Host, Registry};

use super::Builtins;

/// A game whose characters have abilities. Its brains get only a player's buttons, and know of others'
/// abilities only what their [`Watcher`] does. The manual's page on abilities has a whole example.
pub trait Fighting: Host + Sized {
    /// What behaviors and movesets call the buttons of its [`Controls`](crate::Controls), from button 0.
    const BUTTONS: &'static [&'static str];

    /// An agent's own abilities, and its reading of the others'.
    fn fighter<'a>(
        game: &'a Self::Context<'_>,
        agent: AgentId,
    ) -> Option<(&'a Performer, &'a Watcher)>;

    /// The [built-in](Builtins) names, and those for fighting, such as `use` and `blow_in`.
    fn registry() -> Registry<Self> {
        let mut registry = Registry::with_builtins();
        pressing::register(&mut registry);
        reading::register(&mut registry);
        registry
    }
}

fn button<H: Fighting>() -> Param {
    Param::new("button", Form::Word(H::BUTTONS), "Which.")
}

/// The asker's own performer, and the button that is asked about.
fn own<'a, H: Fighting>(game: &'a H::Context<'_>, ask: &Ask<'_>) -> Option<(&'a Performer, u32)> {
    let name = ask.name("button")?;
    let button = H::BUTTONS.iter().position(|&it| name == it)?;
    Some((H::fighter(game, ask.me())?.0, button as u32))
}
