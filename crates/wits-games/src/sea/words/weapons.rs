//! Fighting by hand and by cannon.

use wits::{Act, ActWorld, AskWorld, Controls, Registry, Status, Vec3, aim};

use super::crew::{NOT_ABOARD, aboard, attend, choose};
use super::{NOT_IN_SIGHT, sighted, target};
use crate::sea::arms::{CHEST, cannon_shot};
use crate::sea::person::{ATTACK, PISTOL, Person, Station, USE};
use crate::sea::ship::Ship;
use crate::sea::state::{Sea, Sighting};

pub(super) fn register(registry: &mut Registry<Sea>) {
    registry
        .action_fn("swing", |_, act| {
            let Some((body, there)) = act.body().zip(act.locate(act.value("target"))) else {
                return act.fail(NOT_IN_SIGHT);
            };
            let way = (there - body.position()).with_y(0.0);
            act.look_at(there);
            if way.dot(body.rotation() * Vec3::NEG_Z) > 0.0 {
                act.control(
                    act.agent("target")
                        .into_iter()
                        .fold(Controls::default().pressing(ATTACK), Controls::locked_on),
                );
            }
            Status::Running
        })
        .about("Faces someone and strikes with sword or fangs, without end.")
        .param(target("Whom."));
    registry
        .action_fn("shoot", shoot)
        .about("Fires its pistol at someone that it sees, or at a monster, without end.")
        .param(target("Whom."));
    registry
        .input("is_loaded", |sea, ask| {
            let is_loaded = |at| sea.seconds_since(at) >= sea.kit.settings.pistol.reload;
            sea.person(ask.me())
                .is_some_and(|me| me.kind.is_upright() && me.used_at[1].is_none_or(is_loaded))
        })
        .about("Whether it has a pistol that is ready.");
    registry
        .input("has_cannon_for", |sea, ask| {
            aboard(sea, ask)
                .zip(sighted(sea, ask))
                .and_then(|((me, ship), foe)| cannon_for(sea, me, ship, foe))
                .is_some()
        })
        .about("Whether a cannon that no mate has called bears on a ship or a monster in range.")
        .param(target("Which."));
    registry
        .action_fn("man_cannon", man_cannon)
        .about("Goes to a cannon that bears on a ship or a monster, and fires ahead of that. It fails when none bears.")
        .param(target("Which."));
}

fn spread(sea: &Sea, act: &mut Act<'_, Sea>, distance: f32) -> Vec3 {
    let degrees = sea.person(act.me()).map_or(0.0, |me| sea.kit.settings.body(me.kind).aim_error);
    aim::error(degrees, act.random()) * distance
}

fn shoot(sea: &Sea, act: &mut Act<'_, Sea>) -> Status {
    let Some(body) = act.body() else { return act.fail(NOT_IN_SIGHT) };
    let seen = act.agent("target").and_then(|it| body.contact(it)).filter(|it| it.is_visible);
    let local = |point| body.frame().map_or(point, |frame| frame.placement().to_local(point));
    let monster = || Some(local(sighted(sea, act)?.position));
    let Some(there) = seen.map(|it| it.position + Vec3::Y * CHEST).or_else(monster) else {
        return act.fail(NOT_IN_SIGHT);
    };
    let aim = there + spread(sea, act, there.distance(body.position()));
    act.look_at(there);
    act.control(Controls::default().aiming_at(aim).pressing(PISTOL));
    Status::Running
}

fn cannon_for(sea: &Sea, me: &Person, ship: &Ship, foe: Sighting) -> Option<Station> {
    let is_in_range = foe.position.distance(ship.vessel.position) <= sea.kit.settings.cannon.range;
    let bears = |station: &Station| matches!(*station, Station::Cannon(it) if is_in_range && ship.bears(it, foe.position));
    choose(sea, me, ship, ship.cannons().filter(bears))
}

fn man_cannon(sea: &Sea, act: &mut Act<'_, Sea>) -> Status {
    let Some((me, ship)) = aboard(sea, act) else { return act.fail(NOT_ABOARD) };
    let Some(foe) = sighted(sea, act) else { return act.fail(NOT_IN_SIGHT) };
    let Some(station @ Station::Cannon(cannon)) = cannon_for(sea, me, ship, foe) else {
        return act.fail("no free cannon bears on it");
    };
    let offset = foe.position - ship.muzzle(cannon);
    let mut controls =
        Controls::default().pressing(USE).facing(ship.placement.turn_to_local(offset).with_y(0.0));
    if let Some((_, seconds)) = cannon_shot(sea.kit.settings.cannon, offset, foe.velocity) {
        let aim = foe.position + foe.velocity * seconds + spread(sea, act, offset.length());
        controls = controls.aiming_at(ship.placement.to_local(aim)).pressing(ATTACK);
    }
    attend(act, ship, station, controls)
}
