//! All that brains are lent, and the names that the game adds to the library's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits::asset::{Form, Param};
use wits::flight::{Craft, Order, Pilot};
use wits::steer::Blip;
use wits::{AgentId, Ask, Flying, Host, Registry, Status};

use super::field::{Field, Rock};
use super::kit::Kit;
use super::ship::{BUTTONS, Ship, Side};

#[derive(Clone)]
pub(super) struct Sky {
    pub(super) kit: Arc<Kit>,
    pub(super) tick: u64,
    /// By id.
    pub(super) ships: Vec<Ship>,
    /// Theirs. A search among the ships themselves would miss the cache at every step.
    pub(super) ids: Vec<AgentId>,
    pub(super) field: Field,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Command {
    Fly(Order),
    Press(u32),
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        Self::Fly(order)
    }
}

impl Host for Sky {
    type Context<'a> = Self;
    type Command = Command;
}

impl Flying for Sky {
    fn pilot<'a>(sky: &'a Self::Context<'_>, agent: AgentId) -> Option<(&'a Pilot, &'a Craft)> {
        sky.ship(agent).map(|it| (&it.pilot, &it.craft))
    }

    fn blip(sky: &Self, agent: AgentId, other: AgentId) -> Option<Blip> {
        sky.sensed(sky.ship(agent)?, other)
    }
}

impl Sky {
    #[inline]
    pub(super) fn place_of(&self, id: AgentId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    #[inline]
    pub(super) fn ship(&self, id: AgentId) -> Option<&Ship> {
        self.place_of(id).map(|place| &self.ships[place])
    }

    pub(super) fn of(&self, side: Side) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(move |it| it.side == side)
    }

    /// What a ship's radar shows of a ship or an asteroid. It is the same for every ship.
    #[inline]
    pub(super) fn sensed(&self, ship: &Ship, other: AgentId) -> Option<Blip> {
        let blip =
            self.field.rock(other).map(|it| it.blip).or_else(|| Some(self.ship(other)?.blip()))?;
        let range = self.kit.settings.radar;
        (blip.position.distance_squared(ship.craft.position) <= range * range).then_some(blip)
    }
}

pub(super) fn registry() -> Registry<Sky> {
    fn own<'a>(sky: &'a Sky, ask: &Ask<'_>) -> Option<&'a Ship> {
        sky.ship(ask.me())
    }
    let mut registry = Sky::registry();
    registry
        .action_fn("hold", |_, act| {
            let button = BUTTONS.iter().position(|&it| act.name("button") == Some(it.into()));
            button.into_iter().for_each(|button| act.command(Command::Press(button as u32)));
            Status::Running
        })
        .about("Holds a button down, without end.")
        .param(Param::new("button", Form::Word(BUTTONS), "Which."));
    registry
        .input("hull", |sky, ask| {
            own(sky, ask).map(|it| it.hull / sky.kit.settings.of(it.class).hull)
        })
        .about("The share of its hull that is left.");
    registry
        .input("ward", |sky, ask| own(sky, ask)?.ward.filter(|&it| sky.ship(it).is_some()))
        .about("The worker that it is to escort.");
    registry
        .input("waypoint", |sky, ask| Some(own(sky, ask)?.waypoint))
        .about("A point across the field. It changes when it is reached.");
    registry
        .input("yard", |sky, _| sky.field.yard)
        .about("Where crystals are delivered, beside the gate.");
    registry
        .input("field_radius", |sky, _| sky.kit.settings.field.radius)
        .unit("meters")
        .about("That of the asteroid field, around the origin.");
    registry
        .input("has_crystal", |sky, ask| own(sky, ask).is_some_and(|it| it.has_crystal))
        .about("Whether it carries a crystal.");
    registry
        .input("ore", |sky, ask| {
            let (ship, share) = (own(sky, ask)?, ask.me().to_bits() % 4);
            // Each looks first among its own quarter of them, so that they do not all crowd one.
            let rank = |it: &&Rock| {
                (
                    it.blip.id.to_bits() % 4 != share,
                    it.blip.position.distance(ship.craft.position).to_bits(),
                )
            };
            sky.field.rocks.iter().filter(|it| it.ore > 0).min_by_key(rank).map(|it| it.blip.id)
        })
        .about("A near asteroid that has crystals left.");
    registry
}
