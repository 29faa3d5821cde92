//! Going toward things and away from them.

use serde::{Deserialize, Serialize};
use wits_core::{Random, Vec3};

use super::{Blip, Mover, RESPONSE};
use crate::aim::{lead, within_sphere};

/// The share of its acceleration that a mover plans to brake with.
const BRAKING: f32 = 0.35;

impl Mover {
    /// Heads for a point at its speed.
    pub fn seek(&self, point: Vec3) -> Vec3 {
        self.match_velocity(self.flat(point - self.position).normalize_or_zero() * self.speed)
    }

    /// Heads away from a point.
    pub fn flee(&self, point: Vec3) -> Vec3 {
        self.match_velocity(self.flat(self.position - point).normalize_or(Vec3::X) * self.speed)
    }

    /// Comes to rest at a point, which may move at a velocity, and does not overshoot.
    pub fn arrive(&self, point: Vec3, velocity: Vec3) -> Vec3 {
        let way = self.flat(point - self.position);
        // The second limit makes the last meters critically damped.
        let speed = (2.0 * BRAKING * self.acceleration * way.length()).sqrt();
        let speed = (speed - BRAKING * self.acceleration * RESPONSE).max(speed / 2.0);
        let speed = speed.min(way.length() / (4.0 * RESPONSE));
        self.match_velocity(
            (velocity + way.normalize_or_zero() * speed).clamp_length_max(self.speed),
        )
    }

    /// Heads for where it will meet another, or if it cannot, for where that soon will be.
    pub fn pursue(&self, other: &Blip) -> Vec3 {
        let meeting = lead(
            self.flat(other.position - self.position),
            self.flat(other.velocity),
            self.speed,
            Vec3::ZERO,
        );
        self.seek(other.after(meeting.map_or(1.0, |it| it.seconds)).position)
    }

    /// Flees from where another will be, halfway to their nearest.
    pub fn evade(&self, other: &Blip) -> Vec3 {
        let seconds = self.position.distance(other.position)
            / (self.speed + other.velocity.length()).max(1e-3);
        self.flee(other.after(seconds.min(4.0) / 2.0).position)
    }

    /// Goes through points in order, and stops at the last. `next` is the place of the one that it is bound
    /// for, and moves on when it is within so many meters.
    pub fn follow_path(&self, points: &[Vec3], next: &mut usize, within: f32) -> Vec3 {
        while *next + 1 < points.len()
            && self.flat(points[*next] - self.position).length() <= within
        {
            *next += 1;
        }
        match points.get(*next..).unwrap_or_default() {
            [] => self.match_velocity(Vec3::ZERO),
            &[last] => self.arrive(last, Vec3::ZERO),
            &[point, ..] => self.seek(point),
        }
    }

    /// Keeps a station by a leader: so far to its right, above it and behind it.
    pub fn follow_leader(&self, leader: &Blip, station: Vec3) -> Vec3 {
        let ahead = self.flat(leader.facing).normalize_or(Vec3::NEG_Z);
        let right = self.beside(ahead);
        self.arrive(
            leader.position + right * station.x + right.cross(ahead) * station.y
                - ahead * station.z,
            leader.velocity,
        )
    }

    /// Goes behind the nearest obstacle that is wider than itself, as seen from a threat, and stays so many
    /// meters from it. With none, it evades.
    pub fn hide(&self, threat: &Blip, obstacles: impl IntoIterator<Item = Blip>, gap: f32) -> Vec3 {
        let shelter = self.shelter(threat, obstacles, gap);
        shelter.map_or_else(
            || self.evade(threat),
            |(spot, obstacle)| self.arrive(spot, obstacle.velocity),
        )
    }

    /// The spot that [`hide`](Self::hide) goes to, and its obstacle.
    pub(crate) fn shelter(
        &self,
        threat: &Blip,
        obstacles: impl IntoIterator<Item = Blip>,
        gap: f32,
    ) -> Option<(Vec3, Blip)> {
        let spots = obstacles.into_iter().filter(|it| it.radius > 2.0 * self.radius).map(|it| {
            let behind = self.flat(it.position - threat.position).normalize_or(Vec3::X);
            (it.position + behind * (it.radius + self.radius + gap), it)
        });
        spots.min_by(|a, b| {
            a.0.distance_squared(self.position).total_cmp(&b.0.distance_squared(self.position))
        })
    }
}

/// A heading that drifts at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wander {
    bend: Vec3,
}

impl Wander {
    /// Goes on at the mover's speed, in curves that take about so many seconds to change.
    pub fn steer(
        &mut self,
        mover: &Mover,
        patience: f32,
        seconds: f32,
        random: &mut Random,
    ) -> Vec3 {
        let share = (seconds / patience).clamp(0.0, 1.0);
        self.bend = self.bend * (1.0 - share) + within_sphere(random) * (2.0 * share).sqrt();
        let ahead = mover.flat(mover.velocity).normalize_or(Vec3::NEG_Z);
        let way = mover.flat(ahead + self.bend * 0.5).normalize_or(ahead);
        mover.match_velocity(way * mover.speed)
    }
}
