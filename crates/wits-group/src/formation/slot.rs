//! What a company is told in each tick, and what it gives a member.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{AgentId, Vec2, Vec3};
use wits_motion::{Intent, Limits};
use wits_nav::Filter;

/// A leader, as its [`Company`](super::Company) reads it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Leader<'a> {
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    pub(super) facing: Vec3,
    pub(super) speed: f32,
    pub(super) route: &'a [Vec3],
    pub(super) filter: Option<&'a Filter>,
    pub(super) behind: Option<(AgentId, f32)>,
}

impl<'a> Leader<'a> {
    /// A leader that stands at a position and faces -Z, with the default top speed.
    pub fn at(position: Vec3) -> Self {
        let speed = Limits::default().speed;
        Self {
            position,
            velocity: Vec3::ZERO,
            facing: Vec3::NEG_Z,
            speed,
            route: &[],
            filter: None,
            behind: None,
        }
    }

    /// With this velocity.
    pub fn velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// The way that it faces, which the shape takes if it is first formed at a stand.
    pub fn facing(self, direction: Vec3) -> Self {
        Self { facing: direction, ..self }
    }

    /// Its top speed.
    pub fn speed(self, meters_per_second: f32) -> Self {
        Self { speed: meters_per_second, ..self }
    }

    /// The points of its path that are still ahead. With them the ranks wheel and narrow in good time.
    /// Without, as for a player, the leader is taken to go straight on.
    pub fn route(self, points: &'a [Vec3]) -> Self {
        Self { route: points, ..self }
    }

    /// Slots keep off the ground that this forbids, as they keep out of walls.
    pub fn filter(self, filter: &'a Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// It keeps behind another leader's company, at the speed that
    /// [`Company::speed_behind`](super::Company::speed_behind) gave.
    pub fn behind(self, leader: AgentId, speed: f32) -> Self {
        Self { behind: Some((leader, speed)), ..self }
    }

    pub(super) fn is_finite(&self) -> bool {
        [self.position, self.velocity, self.facing].iter().chain(self.route).all(is_finite)
            && (0.0..f32::INFINITY).contains(&self.speed)
    }
}

/// A member, as its [`Company`](super::Company) reads it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Member {
    pub(super) position: Vec3,
    pub(super) speed: f32,
    pub(super) is_away: bool,
    pub(super) is_cut_off: bool,
}

impl Member {
    /// A member that is keeping its slot, with the default top speed.
    pub fn at(position: Vec3) -> Self {
        Self { position, speed: Limits::default().speed, is_away: false, is_cut_off: false }
    }

    /// Its top speed.
    pub fn speed(self, meters_per_second: f32) -> Self {
        Self { speed: meters_per_second, ..self }
    }

    /// Whether it has broken off, as to fight. It still has a slot, but is not waited for.
    pub fn away(self, is_away: bool) -> Self {
        Self { is_away, ..self }
    }

    /// Whether no path leads to its slot. The leader then gives it up at once.
    pub fn cut_off(self, is_cut_off: bool) -> Self {
        Self { is_cut_off, ..self }
    }

    pub(super) fn is_finite(&self) -> bool {
        is_finite(&self.position) && (0.0..f32::INFINITY).contains(&self.speed)
    }
}

pub(super) fn is_finite(vector: &Vec3) -> bool {
    vector.length_squared().is_finite()
}

/// Where a member should be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slot {
    /// On the mesh, seen from above. On uneven ground the height is only near.
    pub position: Vec3,
    /// How the slot moves. Y is 0.
    pub velocity: Vec3,
    /// The way that its rank faces.
    pub facing: Vec3,
}

impl Slot {
    /// How a body with a clear way to the slot should move, to get there and stay with it. One that is
    /// ahead of a moving slot lets it come.
    pub fn approach(&self, position: Vec3, limits: Limits) -> Intent {
        /// This near, in meters, it is there.
        const THERE: f32 = 0.02;
        /// The share of a short way that it makes up in a second.
        const EAGERNESS: f32 = 4.0;
        /// Slower than this, in meters a second, it steps without turning.
        const SHUFFLE: f32 = 0.8;

        let (offset, own) = (from_world(self.position - position), from_world(self.velocity));
        let (distance, mut velocity) = (offset.length(), own);
        if distance > THERE {
            let closing = (EAGERNESS * distance).min((limits.acceleration * distance).sqrt());
            velocity += offset * (closing.min(limits.speed) / distance);
            let backward = velocity.dot(own);
            if backward < 0.0 && own.length_squared() > 0.1 {
                velocity -= own * (backward / own.length_squared());
            }
        }
        let speed = velocity.length();
        let facing = if speed > SHUFFLE { to_world(velocity / speed) } else { self.facing };
        if speed > limits.speed {
            velocity *= limits.speed / speed;
        }
        let mut intent = Intent::STOP;
        (intent.velocity, intent.facing) = (to_world(velocity), Some(facing));
        intent
    }

    /// How far a member has to go, but for what the slot will come toward it.
    pub(super) fn lag(&self, position: Vec3) -> f32 {
        /// Heights that differ by less, in meters, are of one story.
        const STORY: f32 = 2.0;
        let (offset, facing) = (self.position - position, from_world(self.facing));
        let plan = from_world(offset);
        let plan = plan - facing * plan.dot(facing).min(0.0);
        Vec2::new(plan.length(), (offset.y.abs() - STORY).max(0.0)).length()
    }
}
