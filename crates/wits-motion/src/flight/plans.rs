//! What each maneuver wants in one tick.

use serde::{Deserialize, Serialize};
use wits_core::{Random, Vec3};

use super::lookout::passing;
use super::pilot::MARGIN;
use super::{Craft, Maneuver, Pilot};
use crate::aim::within_sphere;
use crate::steer::{Blip, Mover, RESPONSE, Wander};

/// The least and the most seconds between two swerves of a jink.
const JINK: [f32; 2] = [0.45, 1.2];
/// The same before a missile arrives, when the break comes.
const BREAK: [f32; 2] = [0.5, 1.3];

pub(super) struct Plan {
    pub(super) acceleration: Vec3,
    /// Unless it is firing, and has a shot.
    pub(super) facing: Vec3,
    pub(super) is_firing: bool,
    pub(super) is_coasting: bool,
    pub(super) is_grouping: bool,
}

/// What a pilot draws for itself in each maneuver, so that no two go alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Habits {
    /// The side that it favors, a meter long.
    side: Vec3,
    /// From 0 to 1.
    nerve: f32,
    /// The seconds until it draws another side, in a jink.
    swerves_in: f32,
    wander: Wander,
    pub(super) shelter: Option<Blip>,
}

impl Habits {
    pub(super) fn new(random: &mut Random) -> Self {
        Self {
            side: within_sphere(random).normalize_or(Vec3::X),
            nerve: random.unit(),
            ..Self::default()
        }
    }

    /// Its side, made square to a direction. It stays so as that turns.
    fn across(&mut self, way: Vec3) -> Vec3 {
        self.side = square_to(self.side, way, || way.any_orthogonal_vector());
        self.side
    }
}

impl Pilot {
    pub(super) fn plan(
        &mut self,
        mover: &Mover,
        craft: &Craft,
        target: Option<&Blip>,
        seconds: f32,
    ) -> Plan {
        let (order, age) = (self.order, self.lookout.age);
        let at = |velocity: Vec3| mover.match_velocity(velocity.clamp_length_max(mover.speed));
        let along = |way: Vec3| at(way.normalize_or_zero() * mover.speed);
        let flying = |acceleration: Vec3| Plan {
            acceleration,
            // It looks where it is going, and a little into the turn.
            facing: Some(craft.velocity + acceleration * 3.0 * RESPONSE)
                .filter(|it| it.length() > 3.0)
                .unwrap_or(craft.nose()),
            is_firing: false,
            is_coasting: false,
            is_grouping: false,
        };
        let gap = target
            .map(|it| it.position - craft.position)
            .or(order.place.map(|it| it - craft.position));
        let (distance, toward) =
            gap.map_or((0.0, craft.nose()), |gap| (gap.length(), gap.normalize_or(craft.nose())));
        let firing =
            |acceleration| Plan { facing: toward, is_firing: true, ..flying(acceleration) };

        match (order.maneuver, target) {
            (Maneuver::Cruise, _) => {
                let short = order.distance + target.map_or(0.0, |it| it.radius + mover.radius);
                let velocity = target.map_or(Vec3::ZERO, |it| it.velocity);
                flying(
                    mover.arrive(craft.position + toward * (distance - short).max(0.0), velocity),
                )
            }
            (Maneuver::Patrol, _) => {
                let wander = self.habits.wander.steer(mover, 3.0, seconds, &mut self.random);
                let straying = (4.0 * (distance / order.distance.max(1.0) - 0.75)).clamp(0.0, 1.0);
                Plan { is_grouping: true, ..flying(wander.lerp(along(toward), straying)) }
            }
            (Maneuver::Escort, Some(leader)) => {
                let station = self.habits.side.with_z(self.habits.side.z.abs())
                    * (order.distance + leader.radius);
                flying(mover.follow_leader(leader, station))
            }
            (Maneuver::AttackRun, Some(target)) => firing(mover.pursue(target)),
            (Maneuver::BreakAway, Some(_)) => {
                flying(along(self.habits.across(toward) - toward * 0.6))
            }
            (Maneuver::Strafe, Some(target)) => {
                let closing = (distance - order.distance).clamp(-mover.speed, mover.speed);
                firing(at(target.velocity
                    + toward * closing
                    + self.habits.across(toward) * 0.8 * mover.speed))
            }
            (Maneuver::FlyBackward, Some(_)) => {
                firing(along(self.habits.across(toward) * 0.4 - toward))
            }
            (Maneuver::ClutchTurn, Some(_)) => Plan { is_coasting: true, ..firing(Vec3::ZERO) },
            (Maneuver::DodgeShot, _) => {
                if let Some(shot) = self.lookout.shot.map(|it| it.after(age)) {
                    let (_, miss) = passing(&shot, craft);
                    let line = (shot.velocity - craft.velocity).normalize_or(Vec3::X);
                    // At top speed it can only turn or brake, so it goes against its own velocity if it can.
                    let bias = self.habits.across(line) - craft.velocity / mover.speed;
                    self.habits.side = square_to(miss + bias * 0.5 * mover.radius, line, || bias);
                }
                firing(self.habits.side * mover.acceleration)
            }
            (Maneuver::LeaveLineOfFire, Some(enemy)) => {
                let out = square_to(craft.velocity * 0.5 - toward * distance, enemy.facing, || {
                    self.habits.side
                });
                flying(along(square_to(out - enemy.facing * 0.3, toward, || out)))
            }
            (Maneuver::EvadeMissile, _) => {
                flying(self.lookout.missile.map(|it| it.after(age)).map_or_else(
                    || along(craft.velocity),
                    |missile| {
                        let line = (craft.position - missile.position).normalize_or(Vec3::X);
                        let beam = square_to(craft.velocity, line, || self.habits.side);
                        if passing(&missile, craft).0
                            > BREAK[0] + (BREAK[1] - BREAK[0]) * self.habits.nerve
                        {
                            self.habits.side = beam;
                            along(beam + line * 0.5)
                        } else {
                            (self.habits.across(line).cross(line) - self.habits.side)
                                .normalize_or_zero()
                                * mover.acceleration
                        }
                    },
                ))
            }
            (Maneuver::Jink, _) => {
                let way =
                    order.place.map_or(if target.is_some() { -toward } else { toward }, |it| {
                        it - craft.position
                    });
                flying(along(self.jink(way, seconds)))
            }
            (Maneuver::Gather, Some(target)) => {
                let rally = target.position - target.facing * order.distance
                    + self.habits.side * 2.0 * ELBOWS;
                // It goes around the target, and not through its guns.
                let berth = (1.0 - distance / order.distance.max(1.0)).max(0.0) * order.distance;
                Plan {
                    is_grouping: true,
                    ..flying(mover.arrive(rally - toward * 2.0 * berth, target.velocity))
                }
            }
            (Maneuver::Hide, Some(threat)) => {
                let shelter = mover.shelter(
                    threat,
                    self.habits.shelter.map(|it| it.after(age)),
                    2.0 * MARGIN,
                );
                match shelter {
                    Some((spot, rock))
                        if spot.distance(craft.position) < mover.speed + rock.radius =>
                    {
                        flying(mover.arrive(spot, rock.velocity))
                    }
                    _ => flying(along(self.jink(
                        shelter.map_or(-toward, |(spot, _)| spot - craft.position),
                        seconds,
                    ))),
                }
            }
            (Maneuver::EnterSights, Some(target)) => {
                let ahead = distance.min(order.distance).max(0.6 * order.distance);
                let spot = target.position + target.facing * ahead + self.habits.side * ELBOWS;
                flying(mover.arrive(spot, target.velocity * 0.5))
            }
            (_, None) => flying(at(craft.velocity)),
        }
    }

    /// A direction that swerves about a way. Each swerve goes to a side that is far from the last.
    fn jink(&mut self, way: Vec3, seconds: f32) -> Vec3 {
        let (habits, way) = (&mut self.habits, way.normalize_or(Vec3::NEG_Z));
        habits.swerves_in -= seconds;
        if habits.swerves_in <= 0.0 {
            habits.side = within_sphere(&mut self.random) * 1.5 - habits.side * 0.7;
            habits.swerves_in = self.random.range(JINK[0], JINK[1]);
        }
        way + habits.across(way) * 0.9
    }
}

/// The meters by which pilots who make for one spot keep their own.
const ELBOWS: f32 = 22.0;

/// The part of a vector that is square to a direction, a meter long. With none, it is that of another.
fn square_to(vector: Vec3, way: Vec3, other: impl FnOnce() -> Vec3) -> Vec3 {
    let part = |it: Vec3| {
        Some(it - way * it.dot(way)).filter(|it| it.length_squared() > 1e-6).map(Vec3::normalize)
    };
    part(vector)
        .or_else(|| part(other()))
        .unwrap_or_else(|| way.normalize_or(Vec3::X).any_orthonormal_vector())
}
