//! Setting a ship's course, for a skeleton ship itself or for the sailor at a helm.

use wits::asset::Param;
use wits::sea::Course;
use wits::{Act, Kind, Registry, Status};

use super::{NOT_IN_SIGHT, amount, sighted, target};
use crate::sea::ship::Owner;
use crate::sea::state::{Command, Sea};

pub(super) fn register(registry: &mut Registry<Sea>) {
    registry
        .action_fn("sail_to", |_, act| match act.point("place") {
            Some(place) => set(act, Course::To { place, within: act.number("within") }),
            None => act.fail("there is no place"),
        })
        .about("Sets a course for a point of the sea, and anchors there. It does not end.")
        .param(Param::value("place", Kind::Point, "Where."))
        .param(amount("within", 15.0, "How near is near enough, in meters."));
    registry
        .action_fn("broadside", |sea, act| {
            match sighted(sea, act).filter(|it| sea.ship(it.id).is_some()) {
                Some(foe) => {
                    set(act, Course::Broadside { target: foe.id, range: act.number("range") })
                }
                None => act.fail(NOT_IN_SIGHT),
            }
        })
        .about("Keeps another ship abeam, without end.")
        .param(target("Which."))
        .param(amount("range", 50.0, "In meters."));
    registry
        .action_fn("ram", |sea, act| {
            let rammed_at = sea.own_ship(act.me()).and_then(|ship| ship.rammed_at);
            match sighted(sea, act).filter(|it| sea.ship(it.id).is_some()) {
                _ if rammed_at.is_some_and(|at| sea.seconds_since(at) < act.elapsed()) => {
                    Status::Succeeded
                }
                Some(foe) => set(act, Course::Ram(foe.id)),
                None => act.fail(NOT_IN_SIGHT),
            }
        })
        .about("Runs into another ship, and succeeds when it has struck one.")
        .param(target("Which."));
    registry
        .action_fn("drop_anchor", |_, act| set(act, Course::Stop))
        .about("Stops the ship. It does not end.");

    registry
        .input("sea_enemy", |sea, ask| sea.own_ship(ask.me())?.foe)
        .about("The nearest ship or monster in sight that its ship takes for an enemy.");
    registry
        .input("is_ship", |sea, ask| sighted(sea, ask).is_some_and(|it| sea.ship(it.id).is_some()))
        .about("Whether something in sight is a ship.")
        .param(target("Which."));
    registry
        .input("is_adrift", |sea, ask| {
            let ship = sighted(sea, ask).and_then(|it| sea.ship(it.id));
            ship.is_some_and(|it| {
                it.vessel.speed < 0.1
                    && it.vessel.sail == 0.0
                    && !it.is_held
                    && sea.seconds_since(it.launched_at) > 20.0
            })
        })
        .about("Whether a ship in sight lies still with no sail set, and has not only just risen.")
        .param(target("Which."));
    registry
        .input("is_held", |sea, ask| sea.own_ship(ask.me()).is_some_and(|ship| ship.is_held))
        .about("Whether its ship lies in a kraken's black water.");
    registry
        .input("destination", |sea, ask| {
            let ship = sea.own_ship(ask.me())?;
            Some(if let Owner::Crew(crew) = ship.owner { sea.crews[crew].anchorage } else { ship.waypoint })
        })
        .about("Where a crew is bound. For a skeleton ship, a point of its round, which changes when it is reached.");
    registry
        .input("from_site", |sea, ask| {
            let ship = sea.own_ship(ask.me())?;
            Some(ship.site.map_or(0.0, |site| site.distance(ship.vessel.position)))
        })
        .unit("meters")
        .about("How far its ship is from the site that it guards, or 0 if it guards none.");
}

fn set(act: &mut Act<'_, Sea>, course: Course) -> Status {
    act.command(Command::Course(course));
    Status::Running
}
