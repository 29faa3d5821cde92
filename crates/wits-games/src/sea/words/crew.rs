//! What those who walk know of their ship, and the stations that they work.

use wits::{Act, ActWorld, Ask, AskWorld, Controls, FramePoint, Registry, Status, Vec3};

use super::{NOT_IN_SIGHT, sighted, target};
use crate::sea::person::{ANCHOR, BAIL, Home, Person, REACH, Station, USE};
use crate::sea::ship::Ship;
use crate::sea::state::{Command, Sea};

pub(super) const NOT_ABOARD: &str = "it is not aboard its ship";

pub(super) fn register(registry: &mut Registry<Sea>) {
    register_facts(registry);
    registry
        .action_fn("take_helm", |sea, act| {
            let Some((_, ship)) = aboard(sea, act) else { return act.fail(NOT_ABOARD) };
            let wheel = Controls::default().turning(ship.advice.turn).pressing(USE);
            let wheel = if ship.advice.is_pressed(wits::sea::ANCHOR) {
                wheel.pressing(ANCHOR)
            } else {
                wheel
            };
            attend(act, ship, Station::Helm, wheel.facing(Vec3::NEG_Z))
        })
        .about("Stands at the helm, without end, and steers the course that was last set.");
    registry
        .action_fn("mend", |sea, act| {
            match aboard(sea, act).and_then(|(me, ship)| Some((ship, leak_for(sea, me, ship)?))) {
                Some((ship, leak)) => attend(act, ship, leak, Controls::default().pressing(USE)),
                None => Status::Succeeded,
            }
        })
        .about("Mends holes with its own planks, until there is none that it can mend.");
    registry
        .action_fn("bail", |sea, act| match aboard(sea, act) {
            Some((_, ship)) if ship.flood <= 0.0 => Status::Succeeded,
            Some((me, ship)) => {
                act.control(if me.is_below() { Controls::default().pressing(BAIL) } else { Controls::default() });
                keep_at(act, ship.frame.at(ship.layout.bilge), 1.5)
            }
            None => act.fail(NOT_ABOARD),
        })
        .about("Goes below and bails, until the ship is dry. Without a bucket, as for a skeleton, nothing comes of it.");
    registry
        .action_fn("dig", |sea, act| {
            let me = sea.person(act.me());
            let Some((me, spot)) =
                me.and_then(|me| Some((me, sea.crews[me.crew()?].treasure(&sea.map)?)))
            else {
                return Status::Succeeded;
            };
            if me.place.frame == spot.frame
                && me.place.position.distance(spot.position) < 2.0 * REACH
            {
                act.control(Controls::default().pressing(USE));
            }
            keep_at(act, spot, REACH)
        })
        .about("Goes to its crew's treasure, through the water if need be, and digs it up.");
    registry
        .action_fn("board", |sea, act| {
            let (me, own) = (sea.person(act.me()), sea.own_ship(act.me()));
            let ship = if act.is_given("target") {
                sighted(sea, act).and_then(|it| sea.ship(it.id))
            } else {
                own
            };
            match me.zip(ship) {
                Some((me, ship)) if me.is_on(ship.id) => Status::Succeeded,
                Some((_, ship)) => {
                    keep_at(act, ship.frame.at(ship.layout.helm + Vec3::NEG_Z * 2.5), 1.0)
                }
                None => act.fail(NOT_IN_SIGHT),
            }
        })
        .about("Gets onto a ship, through the water if need be.")
        .param(target("Which, if not its own.").optional());
}

fn register_facts(registry: &mut Registry<Sea>) {
    registry
        .input("is_aboard", |sea, ask| aboard(sea, ask).is_some())
        .about("Whether it is on its own ship.");
    registry
        .input("is_on", |sea, ask| {
            sea.person(ask.me()).zip(ask.agent("target")).is_some_and(|(me, ship)| me.is_on(ship))
        })
        .about("Whether it is on a ship.")
        .param(target("Which."));
    registry
        .input("is_swimming", |sea, ask| {
            sea.person(ask.me()).is_some_and(|me| me.place.frame.is_none())
        })
        .about("Whether it is in the water.");
    registry
        .input("is_helmsman", |sea, ask| {
            aboard(sea, ask).and_then(|(_, ship)| helmsman(sea, ship)) == Some(ask.me())
        })
        .about(
            "Whether it is the first bot of its crew who is aboard, and no person has the helm.",
        );
    registry
        .input("rank", |sea, ask| match sea.person(ask.me())?.home {
            Home::Crew(_, rank) => Some(rank as f32),
            _ => None,
        })
        .about("A sailor's place in the crew, from 0.");
    registry
        .input("crew_aboard", |sea, ask| {
            sea.own_ship(ask.me())
                .map(|ship| sea.crew_of(ship).filter(|it| it.is_on(ship.id)).count() as f32)
        })
        .about("How many of its ship's crew are on it.");
    registry
        .input("needs_planks", |sea, ask| {
            sea.own_ship(ask.me()).is_some_and(|it| sea.is_short_of_planks(it))
        })
        .about("Whether its ship's crew has next to no planks left.");
    registry
        .input("crew_away", |sea, ask| {
            sea.own_ship(ask.me())
                .is_some_and(|ship| sea.crew_of(ship).any(|it| !it.is_on(ship.id)))
        })
        .about("Whether any of its ship's crew is alive and not on it.");
    registry
        .input("flood", |sea, ask| Some(aboard(sea, ask)?.1.flood))
        .about("The water in its ship, from 0 to 1, at which it sinks. It is known only aboard.");
    registry
        .input("can_mend", |sea, ask| {
            aboard(sea, ask).and_then(|(me, ship)| leak_for(sea, me, ship)).is_some()
        })
        .about("Whether it has a plank, and its ship a hole that no mate has called.");
    registry
        .input("menders", |sea, ask| {
            let (me, ship) = aboard(sea, ask)?;
            let is_mending =
                |it: &&Person| it.id != me.id && matches!(called(sea, it), Some(Station::Leak(_)));
            Some(sea.crew_of(ship).filter(is_mending).count() as f32)
        })
        .about("How many of its mates have called a hole.");
    registry
        .input("can_dig", |sea, ask| {
            let crew = sea.person(ask.me()).and_then(Person::crew).map(|crew| &sea.crews[crew]);
            crew.zip(sea.own_ship(ask.me())).is_some_and(|(crew, ship)| {
                crew.treasure(&sea.map).is_some() && crew.is_moored(ship)
            })
        })
        .about("Whether its ship lies off the island of its crew's treasure.");
    registry
        .input("post", |sea, ask| match sea.person(ask.me())?.home {
            Home::Island(post) => Some(post.position),
            _ => Some(ask.body()?.position()),
        })
        .about("Where on its island it belongs.");
}

pub(super) fn aboard<'a>(sea: &'a Sea, ask: &Ask<'_>) -> Option<(&'a Person, &'a Ship)> {
    sea.person(ask.me()).zip(sea.own_ship(ask.me())).filter(|(me, ship)| me.is_on(ship.id))
}

fn helmsman(sea: &Sea, ship: &Ship) -> Option<wits::AgentId> {
    let rank = |it: &&Person| if let Home::Crew(_, rank) = it.home { rank } else { 0 };
    let hands = sea.crew_of(ship).filter(|it| it.is_on(ship.id));
    let person = hands.clone().find(|it| it.is_played && it.station() == Some(Station::Helm));
    person.or_else(|| hands.filter(|it| !it.is_played).min_by_key(rank)).map(|it| it.id)
}

fn called(sea: &Sea, person: &Person) -> Option<Station> {
    let called = person.called.filter(|(_, until)| *until > sea.tick).map(|(station, _)| station);
    if person.is_played { person.station() } else { called }
}

/// The one that it has called, or else the nearest that no mate has. Of two who call one, the lower id keeps it.
pub(super) fn choose(
    sea: &Sea,
    me: &Person,
    ship: &Ship,
    stations: impl Iterator<Item = Station>,
) -> Option<Station> {
    let own = called(sea, me);
    let is_free = |&station: &Station| {
        let has_it = |mate: &&Person| mate.id != me.id && called(sea, mate) == Some(station);
        !sea.crew_of(ship)
            .filter(has_it)
            .any(|mate| own != Some(station) || mate.id < me.id || mate.is_played)
    };
    stations.filter(is_free).min_by_key(|&it| {
        (own != Some(it), ship.place_of(it).distance(me.place.position).to_bits())
    })
}

fn leak_for(sea: &Sea, me: &Person, ship: &Ship) -> Option<Station> {
    choose(sea, me, ship, ship.leaks().filter(|_| me.planks > 0))
}

/// Walks to a station, and holds controls once it is in reach.
pub(super) fn attend(
    act: &mut Act<'_, Sea>,
    ship: &Ship,
    station: Station,
    controls: Controls,
) -> Status {
    let place = ship.place_of(station);
    act.command(Command::Call(station));
    if act.body().is_some_and(|body| body.position().distance(place) < REACH) {
        act.control(controls);
    }
    keep_at(act, ship.frame.at(place), 0.3)
}

fn keep_at(act: &mut Act<'_, Sea>, place: FramePoint, within: f32) -> Status {
    match act.walk_to(place, within, 1.0) {
        Status::Failed => Status::Failed,
        _ => Status::Running,
    }
}
