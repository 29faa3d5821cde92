//! Steering, aiming, pilots and missiles.

use wits::flight::{
    Airframe, Autopilot, Craft, Gun, Maneuver, MissileType, Missiles, Order, Pilot, Radar, Skill,
    Volley,
};
use wits::steer::{Blip, Mover, Requests, Wander};
use wits::{OpenSpace, Random, aim};

use super::call;
use crate::Dice;

fn blip(dice: &mut Dice<'_>) -> Blip {
    Blip::new(dice.agent(), dice.vector(200.0), dice.number(20.0)).velocity(dice.vector(60.0))
}

pub(super) fn steer(dice: &mut Dice<'_>) {
    let (mut random, mut wander) = (Random::new(0), Wander::default());
    while !dice.is_spent() {
        let mut mover = Mover::new(dice.point(), dice.number(9.0), dice.number(9.0));
        (mover.velocity, mover.is_planar) = (dice.vector(9.0), dice.flag());
        let (point, one, all, amount) =
            (dice.point(), blip(dice), dice.several(3, blip), dice.number(4.0));
        let mut requests = Requests::new(dice.number(9.0));
        for asked in [
            mover.seek(point),
            mover.flee(point),
            mover.arrive(point, one.velocity),
            mover.pursue(&one),
            mover.evade(&one),
            mover.follow_path(&dice.several(3, Dice::point), &mut (dice.count(3) as usize), amount),
            mover.follow_leader(&one, point),
            mover.hide(&one, all.clone(), amount),
            mover.avoid(all.clone(), dice.number(3.0), amount),
            mover.separate(all.clone(), amount),
            mover.align(all.clone()),
            mover.cohere(all),
            wander.steer(&mover, amount, dice.seconds(), &mut random),
        ] {
            requests.add("any", asked);
        }
        call(requests.winner());
        mover.step(requests.total(), dice.seconds());
        call(aim::lead(one.position, one.velocity, dice.number(99.0), dice.vector(9.0)));
        call(aim::error(amount, &mut random));
    }
}

fn pilot(dice: &mut Dice<'_>) -> Option<(Airframe, Pilot)> {
    let (mut frame, mut skill) = (Airframe::default(), Skill::default());
    let Airframe {
        mass, thrust, reverse_thrust, speed, turn_rate, turn_acceleration, radius, ..
    } = &mut frame;
    dice.vary(&mut [
        mass,
        &mut thrust.x,
        reverse_thrust,
        speed,
        &mut turn_rate.y,
        turn_acceleration,
        radius,
    ]);
    dice.vary(&mut [
        &mut skill.aim_error,
        &mut skill.agility,
        &mut skill.foresight,
        &mut skill.reaction,
    ]);
    let gun = dice.maybe(|dice| Gun::new(dice.number(400.0), dice.number(400.0)));
    Some((frame, Pilot::new(dice.agent(), frame, gun, skill, Random::new(0)).ok()?))
}

pub(super) fn fly(dice: &mut Dice<'_>) {
    let Some((frame, mut pilot)) = pilot(dice) else { return };
    let (mut craft, mut missiles) = (Craft::at(dice.point()), Missiles::default());
    while !dice.is_spent() {
        let blips = dice.several(3, blip);
        match dice.below(8) {
            0 => craft = Craft::at(dice.point()).facing(dice.vector(1.0)),
            1 => craft.step(&dice.controls(), &frame, dice.seconds()),
            2 => call(Autopilot::default().steer(
                &craft,
                &frame,
                dice.vector(60.0),
                dice.vector(1.0),
                dice.seconds(),
            )),
            3 => {
                let mut kind = MissileType::default();
                let MissileType { speed, acceleration, turn_rate, life, reach, fuse, .. } =
                    &mut kind;
                dice.vary(&mut [speed, acceleration, turn_rate, life, reach, fuse]);
                let mut volley = Volley::new(dice.agent(), dice.maybe(Dice::agent), kind);
                (volley.count, volley.interval) = (dice.count(6), dice.number(0.1));
                call(missiles.fire(volley));
            }
            _ => {
                let mut order =
                    Order::new(Maneuver::named(dice.pick(Maneuver::NAMES)).expect("it is listed"));
                (order.target, order.place) =
                    (blips.first().map(|it| it.id), dice.maybe(Dice::point));
                (order.distance, order.slack) = (dice.number(200.0), dice.number(1.0));
                pilot.set_order(order);
            }
        }
        let mut radar = Radar::default();
        let lists = [
            &mut radar.obstacles,
            &mut radar.friends,
            &mut radar.enemies,
            &mut radar.shots,
            &mut radar.missiles,
        ];
        lists.into_iter().for_each(|list| *list = &blips[dice.below(blips.len())..]);
        pilot.look(&craft, &radar, &OpenSpace);
        let seconds = dice.seconds();
        craft.step(&pilot.steer(&craft, blips.first(), seconds), &frame, seconds);
        missiles.step(|_| Some(craft), &blips, seconds, |_, _| {});
        missiles.spread(&blips, |_, _| {});
    }
}
