//! When an agent stops trying to get nearer to a place where others stand.

use serde::{Deserialize, Serialize};
use wits_core::Vec2;

use super::Passerby;
use super::view::{Neighbor, View};

/// The seconds of getting nowhere after which it settles behind one who stands at its goal.
const SETTLE_AFTER: f32 = 0.8;
/// The seconds of jostling near its place after which it stops where it is, if there is no room for all.
const TIRE_AFTER: f32 = 6.0;
/// What is near its place, in its own radii.
const VICINITY: f32 = 5.0;
/// Above this speed it is walking, and not jostling.
const JOSTLING_SPEED: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Settling {
    /// The seconds for which it has been right behind one who stands at its goal.
    crowded_for: f32,
    /// For how long it has jostled, and for which place.
    jostled_for: f32,
    place: Vec2,
    /// Whether it has given up asking for room at its place. Without this, those whose places interlock
    /// would push each other out in turn for ever.
    pub(super) is_resigned: bool,
    pub(super) is_crowded_out: bool,
}

impl Settling {
    pub(super) fn tire(&mut self, me: &Passerby, view: &View<'_>, is_aside: bool, seconds: f32) {
        if self.place.distance_squared(me.signals.spot) > 4.0 * me.radius * me.radius {
            (self.place, self.jostled_for) = (me.signals.spot, 0.0);
        }
        let is_restless = me.signals.is_walking || is_aside || self.is_crowded_out;
        let is_at_it = is_restless && is_near_place(me);
        let is_slow = me.velocity.length_squared() < JOSTLING_SPEED * JOSTLING_SPEED;
        self.jostled_for = match is_at_it && is_slow {
            true => (self.jostled_for + seconds).min(2.0 * TIRE_AFTER),
            false if view.near().is_empty() || !is_slow => (self.jostled_for - seconds).max(0.0),
            false => self.jostled_for,
        };
        let blocks = |&Neighbor { other, toward, gap }: &Neighbor<'_>| {
            let belongs = !other.signals.is_walking || is_near_place(other);
            gap < 0.3 && belongs && toward.dot(me.signals.spot - me.position) > 0.0
        };
        let contends = |near: &Neighbor<'_>| {
            near.other.shares_spot_with(me) || near.other.signals.is_displaced
        };
        self.is_resigned = is_at_it
            && self.jostled_for >= TIRE_AFTER
            && view.near().iter().any(contends)
            && view.near().iter().any(blocks);
    }

    /// Stops short of a goal where others stand, and goes on when they have left. Each who is crowded
    /// out is near the goal, or leans on one who is nearer to it, so no ring of them can hold itself up.
    pub(super) fn review(
        &mut self,
        me: &Passerby,
        view: &View<'_>,
        stalled_for: f32,
        seconds: f32,
    ) {
        if self.is_resigned {
            (self.crowded_for, self.is_crowded_out) = (SETTLE_AFTER, true);
            return;
        }
        let within = if self.is_crowded_out { 0.45 } else { 0.15 };
        let left = |agent: &Passerby| agent.position.distance_squared(me.signals.spot);
        let is_behind_one = view.near().iter().any(|&Neighbor { other, gap, .. }| {
            let touching = (me.radius + other.radius) * (me.radius + other.radius);
            gap < within && other.occupies_goal_of(me) && left(other) < left(me).max(touching)
        });
        self.crowded_for = match (is_behind_one, self.is_crowded_out) {
            (true, _) => (self.crowded_for + seconds).min(SETTLE_AFTER),
            (false, true) => self.crowded_for - seconds,
            (false, false) => 0.0,
        };
        self.is_crowded_out = match self.is_crowded_out {
            true => self.crowded_for > 0.0,
            false => self.crowded_for.min(stalled_for) >= SETTLE_AFTER,
        };
    }
}

fn is_near_place(agent: &Passerby) -> bool {
    let vicinity = VICINITY * agent.radius;
    agent.position.distance_squared(agent.signals.spot) < vicinity * vicinity
}
