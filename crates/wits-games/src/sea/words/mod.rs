//! The inputs and actions that the sea adds to the library's.

mod crew;
mod hunter;
mod kraken;
mod seamanship;
mod weapons;

use wits::asset::Param;
use wits::{Ask, Builtins, Kind, Registry, Status};

use super::state::{Command, Sea, Sighting};

const NOT_IN_SIGHT: &str = "the target is not in sight";

pub(super) fn registry() -> Registry<Sea> {
    let mut registry = Registry::<Sea>::with_builtins();
    crew::register(&mut registry);
    weapons::register(&mut registry);
    seamanship::register(&mut registry);
    hunter::register(&mut registry);
    kraken::register(&mut registry);
    registry
        .input("health", |sea, ask| {
            let (id, settings) = (ask.me(), &sea.kit.settings);
            let beast = || sea.beast(id).map(|it| it.health / it.body(&sea.kit).health);
            let kraken = || sea.kraken(id).map(|it| it.health / settings.kraken.health);
            sea.person(id)
                .map(|it| it.health / settings.body(it.kind).health)
                .or_else(beast)
                .or_else(kraken)
        })
        .about("The share of its health that a person or a monster has left.");
    registry
        .input("age", |sea, ask| {
            let monster = || {
                sea.beast(ask.me())
                    .map(|it| it.born_at)
                    .or_else(|| Some(sea.kraken(ask.me())?.born_at))
            };
            sea.ship(ask.me())
                .map(|it| it.launched_at)
                .or_else(monster)
                .map(|it| sea.seconds_since(it))
        })
        .unit("seconds")
        .about("How long a ship or a monster has been there.");
    registry
        .input("range_to", |sea, ask| {
            Some(sighted(sea, ask)?.position.distance(sea.position_of(ask.me())?))
        })
        .unit("meters")
        .about("The distance to a ship, a swimmer or a monster that is in sight.")
        .param(target("Which."));
    registry
        .action_fn("go_under", |_, act| {
            act.command(Command::Leave);
            Status::Running
        })
        .about("A monster or a skeleton ship leaves for good, which ends its encounter.");
    registry
}

fn target(about: &'static str) -> Param {
    Param::value("target", Kind::Agent, about)
}

fn amount(name: &'static str, default: f32, about: &'static str) -> Param {
    Param::value(name, Kind::Number, about).default(default).range(0.0, 1e4)
}

fn sighted(sea: &Sea, ask: &Ask<'_>) -> Option<Sighting> {
    sea.sighted_by(ask.me(), ask.agent("target")?)
}
