//! Bodies, path following and crowds, without a world.

use wits::prelude::*;
use wits::{Body, Crowd, PathFollower, Pedestrian};

use super::{call, navigation};
use crate::Dice;

pub(super) fn limits(dice: &mut Dice<'_>) -> Limits {
    let mut limits = Limits::default();
    dice.vary(&mut [&mut limits.speed, &mut limits.acceleration, &mut limits.turn_rate]);
    limits
}

pub(super) fn drive(dice: &mut Dice<'_>) {
    let (mut mesh, filter, mut crowd) =
        (navigation::yard(), navigation::filter(dice), Crowd::new());
    let walker = |dice: &mut Dice<'_>| {
        let body =
            Body::new(mesh.nearest(dice.point() * 0.3 + Vec3::new(3.0, 0.0, 6.0))?, limits(dice))
                .ok()?;
        Some((dice.agent(), body, PathFollower::new(), Pedestrian::new(dice.number(1.0))))
    };
    let mut walkers: Vec<_> = dice.several(12, walker).into_iter().flatten().collect();
    while !dice.is_spent() && !walkers.is_empty() {
        let place = dice.below(walkers.len());
        let (_, body, follower, pedestrian) = &mut walkers[place];
        match dice.below(12) {
            0 => call(mesh.add(navigation::obstacle(dice))),
            1 => call(mesh.add(navigation::link(dice))),
            2 => body.set_velocity(dice.vector(9.0)),
            3 => body.set_facing(dice.vector(1.0)),
            4 => call(body.set_limits(limits(dice))),
            5 => body.step(
                Intent::moving(dice.vector(9.0)).facing(dice.vector(1.0)),
                &mesh,
                &filter,
                dice.seconds(),
            ),
            6 => dice.vary(&mut [
                &mut follower.stop_distance,
                &mut follower.tolerance,
                &mut pedestrian.radius,
            ]),
            7 => follower.leave_link(),
            _ => follower.follow(&mesh.path(body.position(), dice.point()), &mesh, &filter),
        }
        let seconds = dice.seconds();
        crowd.gather(walkers.iter().map(|(id, body, _, pedestrian)| {
            pedestrian.passerby(*id, body.position(), body.velocity(), body.limits())
        }));
        for (id, body, follower, pedestrian) in &mut walkers {
            let steering = follower.steer(body, &mesh, &filter, seconds);
            let intent = pedestrian.avoid(*id, &crowd, &steering, body, (&mesh, &filter), seconds);
            body.step(intent, &mesh, &filter, seconds);
            assert!(body.position().is_finite(), "a body is at {}", body.position());
        }
    }
}
