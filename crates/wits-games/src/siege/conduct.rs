//! The inputs and actions that the siege adds to the built-in ones.

use wits::planar::{from_world, to_world};
use wits::prelude::*;

use super::arrows::CHEST;
use super::battle::{ATTACK, Battle};
use super::combat::has_turn;
use super::structure::structure_id;

pub(super) fn registry() -> Registry<Battle> {
    let whom = |about| Param::value("target", Kind::Agent, about).default("$target");
    let mut registry = Registry::<Battle>::with_builtins();
    registry
        .input("health", |battle, ask| {
            battle.troops.get(&ask.me()).map(|troop| troop.health / troop.full_health)
        })
        .about("The share of its health that the troop has left.");
    registry
        .input("squad_strength", |battle, ask| Some(battle.squad_of(ask.me())?.strength as f32))
        .about("How many of its squad are on the field.");
    registry
        .input("is_withdrawing", |battle, ask| {
            battle.squad_of(ask.me()).is_some_and(|squad| squad.leaves_at.is_some())
        })
        .about("Whether its squad has given up.");
    registry
        .input("rally_point", |battle, ask| Some(battle.squad_of(ask.me())?.rally))
        .about("Where its squad has been ordered to go.");
    registry
        .input("objective", |battle, ask| battle.squad_of(ask.me())?.objective.map(structure_id))
        .about("The structure that its squad has been ordered to destroy.");
    registry
        .input("objective_point", objective_point)
        .about("The ground just in front of the nearest point of that structure.");
    registry
        .action_fn("swing", swing)
        .about("Strikes whenever it has a turn and the reach, until the target is gone or out of sight.")
        .param(whom("An enemy in sight, or a structure."));
    registry
        .action_fn("shoot", shoot)
        .about("Looses one arrow as soon as it can. It fails if the target is out of range.")
        .param(whom("An enemy in sight, or a structure."));
    registry
}

fn objective_point(battle: &Battle, ask: &Ask<'_>) -> Option<Vec3> {
    const GAP: f32 = 0.3;
    let structure = &battle.structures[battle.squad_of(ask.me())?.objective?];
    let here = from_world(ask.body()?.position());
    let axis = structure.nearest_on_axis(here);
    Some(to_world(axis + (here - axis).normalize_or_zero() * (structure.radius + GAP)))
}

fn swing(battle: &Battle, act: &mut Act<'_, Battle>) -> Status {
    let (Some(target), Some(body)) = (act.agent("target"), act.body()) else {
        return act.fail("there is no target");
    };
    let Some(troop) = battle.troops.get(&act.me()) else { return Status::Failed };
    let gap = match (battle.standing(target), body.contact(target)) {
        (Some(structure), _) => structure.distance(from_world(body.position())),
        (_, Some(foe)) if foe.is_visible => foe.position.distance(body.position()),
        _ => return Status::Succeeded,
    };
    let is_ready = troop.ready_at <= battle.tick && gap <= battle.settings.arms(troop.kind).range;
    if is_ready && has_turn(&body, target) {
        act.command(Controls::default().pressing(ATTACK).locked_on(target));
    }
    Status::Running
}

fn shoot(battle: &Battle, act: &mut Act<'_, Battle>) -> Status {
    let (Some(target), Some(body)) = (act.agent("target"), act.body()) else {
        return act.fail("there is no target");
    };
    let Some(troop) = battle.troops.get(&act.me()) else { return Status::Failed };
    let (here, range) = (body.position(), battle.settings.arms(troop.kind).range);
    let aim = match (battle.standing(target), body.contact(target)) {
        (Some(structure), _) => to_world(structure.nearest_on_axis(from_world(here))),
        (_, Some(foe)) if foe.is_visible => {
            let flight = foe.position.distance(here) / battle.settings.arrows.speed;
            foe.position + foe.velocity * (foe.age + flight)
        }
        _ => return act.fail("the target is not in sight"),
    };
    if from_world(aim - here).length() > range {
        return act.fail("the target is out of range");
    }
    act.look_at(aim);
    if troop.ready_at > battle.tick {
        return Status::Running;
    }
    act.command(Controls::default().pressing(ATTACK).aiming_at(aim + Vec3::Y * CHEST));
    Status::Succeeded
}
