//! What the kraken's overlord knows and orders, and what its tentacles do.

use wits::asset::{Form, Param};
use wits::{Registry, Status};

use super::target;
use crate::sea::kraken::{SEIZE, SLAM};
use crate::sea::state::{Command, Sea};

pub(super) fn register(registry: &mut Registry<Sea>) {
    registry
        .input("since_attack", |sea, ask| {
            let kraken = sea.kraken(ask.me())?;
            Some(
                kraken
                    .coordinator
                    .last_attack()
                    .map_or(sea.seconds_since(kraken.born_at), |(_, seconds)| seconds),
            )
        })
        .unit("seconds")
        .about("How long ago the kraken's last attack began, or it rose.");
    registry
        .input("last_attack", |sea, ask| {
            Some(sea.kraken(ask.me())?.coordinator.last_attack()?.0.kind)
        })
        .about("\"slam\" or \"seize\".");
    registry
        .input("next_victim", |sea, ask| sea.kraken(ask.me()).and_then(|it| it.coordinator.next_victim(it.sailors(sea))))
        .about("Of the sailors on deck in its water, the one that has been left alone longest. Those with a respite do not count.");
    registry
        .input("next_ship", |sea, ask| {
            let ships = sea.kraken(ask.me())?.ships(sea);
            ships.min_by_key(|ship| ship.leaks().count()).map(|ship| ship.id)
        })
        .about("Of the ships in its water that it may attack, the one with the fewest holes.");
    registry
        .action_fn("order_attack", |sea, act| {
            let (kraken, order) = (sea.kraken(act.me()), act.name("kind").zip(act.agent("target")));
            let Some((kraken, (kind, target))) = kraken.zip(order) else { return act.fail("there is no target") };
            if let Err(reason) = kraken.attack(kind, target, sea) {
                return act.fail(reason);
            }
            act.command(Command::Order { kind, target });
            Status::Succeeded
        })
        .about("Sends the nearest free tentacle the message of an attack, if the coordinator allows it.")
        .param(Param::new("kind", Form::Word(&[SLAM, SEIZE]), "At a ship, or at a sailor."))
        .param(target("The ship or the sailor."));
    let commands = [
        (
            "land_blow",
            Command::Strike,
            "A tentacle holes the ship, or drags the sailor into the water, that it was sent against.",
        ),
        (
            "end_attack",
            Command::Release,
            "A tentacle is free again, and its victim's respite begins.",
        ),
    ];
    for (name, command, about) in commands {
        registry
            .action_fn(name, move |_, act| {
                act.command(command);
                Status::Succeeded
            })
            .about(about);
    }
}
