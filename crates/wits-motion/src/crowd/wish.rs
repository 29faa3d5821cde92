//! The velocity that an agent would like, given the others, and the way that it faces.

use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3};

use super::rank::Rank;
use super::scan::HORIZON;
use super::skirt::Skirt;
use super::view::{Neighbor, View};
use super::{Passerby, Pedestrian};
use crate::Intent;

/// The seconds that one who waits looks ahead.
const WAITING_HORIZON: f32 = 0.5;
/// The seconds of getting nowhere after which it stops looking for a way around.
const SEARCH_FOR: f32 = 15.0;
/// Within this distance of its goal, it bears right less and less.
const HOME_STRETCH: f32 = 4.0;

impl Pedestrian {
    /// How many seconds ahead a dodge makes sense: not past its next turn, nor far while it waits.
    pub(super) fn foresight(&self, me: &Passerby) -> f32 {
        let patience = HORIZON - (HORIZON - WAITING_HORIZON) * self.headway.slow_for;
        match me.signals.is_walking {
            true => (me.signals.stretch / me.signals.heading.length() + 0.15).min(patience),
            false => HORIZON,
        }
    }

    pub(super) fn wish(
        &mut self,
        me: &Passerby,
        view: &View<'_>,
        rank: Rank,
        seconds: f32,
    ) -> Vec2 {
        let wish = match me.signals.is_walking {
            true => self
                .around(me, view, rank, seconds)
                .unwrap_or_else(|| self.onward(me, view, seconds)),
            false => me.signals.heading + view.dodge,
        };
        wish + view.separation()
    }

    /// The way along those who block it and will not move, if there are such.
    fn around(&mut self, me: &Passerby, view: &View<'_>, rank: Rank, seconds: f32) -> Option<Vec2> {
        let heading = me.signals.heading;
        let row = view.near().iter().filter(|Neighbor { other, .. }| {
            let is_standing = !other.signals.is_walking && other.signals.drive == Vec2::ZERO;
            is_standing
                && (other.is_firm_to(me) || other.signals.rank > rank)
                && !other.shares_spot_with(me)
        });
        let blocks = |near: &Neighbor<'_>| near.gap < 0.1 && near.toward.dot(heading) > 0.0;
        if self.skirt.is_none() && self.headway.slow_for > 0.3 && row.clone().any(blocks) {
            self.skirt = Some(Skirt::new(heading, view.dodge));
        }
        let way = self.skirt.as_mut()?.steer(heading, row, me.velocity.length(), seconds);
        self.skirt.take_if(|_| way.is_none());
        way.map(|way| if self.headway.stalled_for > SEARCH_FOR { heading } else { way })
    }

    fn onward(&mut self, me: &Passerby, view: &View<'_>, seconds: f32) -> Vec2 {
        let (heading, speed) = (me.signals.heading, me.signals.heading.length());
        let mut wish = heading * (view.following_speed(me) / speed).min(1.0);
        // When all in a jam bear right, it turns into lanes or a roundabout.
        let opposition = &mut self.signals.opposition;
        *opposition = opposition.max(view.opposition(me).min(*opposition + 4.0 * seconds));
        if *opposition > 0.0 {
            let room = (me.position.distance(me.signals.spot) / HOME_STRETCH).min(1.0);
            wish += heading.perp() * (*opposition * room * (2.0 * self.headway.slow_for).min(1.0));
        }
        (wish + view.dodge.clamp_length_max(speed)).clamp_length_max(speed)
    }
}

/// A walker turns half into a dodge, and keeps its eyes on its way when it waits or backs off.
pub(super) fn facing(alone: Intent, me: &Passerby, velocity: Vec2) -> Option<Vec3> {
    let (facing, heading) = (alone.facing?, me.signals.heading);
    let follows_path = from_world(facing).dot(heading) > 0.99 * heading.length();
    match follows_path && velocity.dot(heading) > 0.0 {
        true => to_world(heading + velocity).try_normalize(),
        false => Some(facing),
    }
}
