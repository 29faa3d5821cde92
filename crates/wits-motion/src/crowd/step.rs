//! From the velocity that an agent would like to one that is safe, and that makes room where it must.

use wits_core::Vec2;
use wits_core::planar::from_world;
use wits_nav::{Filter, NavMesh};

use super::Passerby;
use super::borders::Borders;
use super::brakes::Brakes;
use super::planes::{Plane, Planes};
use super::rank::Rank;
use super::view::{Neighbor, Press, View};
use crate::Body;

pub(super) struct Step<'a> {
    pub(super) me: &'a Passerby,
    pub(super) view: &'a View<'a>,
    pub(super) press: Option<Press>,
    /// Its own, or the one that it has borrowed.
    pub(super) rank: Rank,
    pub(super) body: &'a Body,
    pub(super) mesh: &'a NavMesh,
    pub(super) filter: &'a Filter,
    /// Whether it may step on dearer ground.
    pub(super) wades: bool,
    pub(super) seconds: f32,
}

pub(super) struct Choice<'a> {
    /// `None` if it can do just what it would alone.
    pub(super) velocity: Option<Vec2>,
    pub(super) drive: Vec2,
    pub(super) hindrance: Option<&'a Passerby>,
}

impl<'a> Step<'a> {
    pub(super) fn choose(&self, wish: Vec2, alone: Vec2) -> Choice<'a> {
        let Self { me, body, seconds, .. } = *self;
        let (brakes, heading) = (Brakes::new(me, seconds), me.signals.heading);
        let squeeze = if me.signals.is_walking { 0.0 } else { self.view.squeeze() };
        let limits =
            || self.view.near().iter().map(|near| (near, brakes.toward(me, near, squeeze)));
        let is_free = |velocity: Vec2| {
            limits().all(|(_, plane)| velocity.dot(plane.toward) <= plane.speed + 1e-4)
        };
        if self.press.is_none() && wish.distance_squared(heading) < 1e-6 && is_free(alone) {
            return Choice { velocity: None, drive: heading, hindrance: None };
        }

        let top_speed = body.limits().speed;
        let fastest = if self.press.is_some() { top_speed } else { wish.length() };
        let ground = (self.mesh, self.filter, body.location());
        let pace = (brakes, fastest.max(me.velocity.length()));
        let mut borders = Borders::around(ground, pace, heading, self.wades);

        // First what it would do if its juniors were gone, which is what it asks of them.
        let (mut planes, mut juniors) = (Planes::default(), Planes::default());
        for (&Neighbor { other, .. }, plane) in limits() {
            let yields = !other.is_firm_to(me) && other.signals.rank < self.rank;
            if yields { &mut juniors } else { &mut planes }.push(plane);
        }
        let drive = borders.solve(&mut planes, |planes| match self.press {
            Some(Press { toward, speed, .. }) => {
                let demand = Plane { toward, speed: -speed.min(top_speed) };
                let sideways = (wish.length() + 3.0 * speed).min(top_speed);
                planes.nearest_meeting(demand, wish, sideways).clamp_length_max(top_speed)
            }
            None => planes.nearest(wish),
        });
        planes.extend(&juniors);
        let target = borders.solve(&mut planes, |planes| planes.nearest(drive));

        // Its acceleration goes to what is safe before it goes to what it wants.
        let most = body.limits().acceleration * seconds;
        let now = from_world(body.velocity());
        let velocity = planes.nearest(now + (target - now).clamp_length_max(most));
        Choice { velocity: Some(velocity), drive, hindrance: self.hindrance() }
    }

    /// Whoever presses it, or else is most in its way.
    fn hindrance(&self) -> Option<&'a Passerby> {
        let (near, heading) = (self.view.near().iter(), self.me.signals.heading);
        let neighbor = match self.press {
            Some(press) => near.clone().find(|near| near.other.id == press.by),
            None => near
                .filter(|near| near.toward.dot(heading) > 0.0)
                .min_by(|a, b| a.gap.total_cmp(&b.gap)),
        };
        neighbor.map(|neighbor| neighbor.other)
    }
}
