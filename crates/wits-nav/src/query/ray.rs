//! Straight walks, and moves that slide along walls.

use glam::{DVec2, Vec3};

use super::location::Location;
use super::walk::{PUBLIC_SLACK, SLACK, Stop};
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::{cross, flatten, lift, nearest_on_segment, snap};

/// How many walls one slide may follow.
const MOST_SLIDES: usize = 16;

/// How a straight walk ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkRay {
    /// Where it stopped. With stories, compare its height to that of the target.
    pub end: Location,
    /// If it was stopped, the direction from the wall toward the ground. That is zero where there
    /// was no ground to start from.
    pub hit: Option<Vec3>,
    /// The cost of the ground up to `end`.
    pub cost: f32,
}

impl NavMesh {
    /// Walks straight toward `to`, up and down with the ground, until a wall or forbidden ground
    /// stops it. The height of `to` is not used. A corner that it only grazes does not stop it.
    pub fn walk_ray(&self, from: Location, to: Vec3, filter: &Filter) -> WalkRay {
        let target = flatten(to);
        // A `Vec3` far from the origin is coarser than the usual slack.
        let slack = PUBLIC_SLACK.max(from.point.abs().max_element() * f64::from(f32::EPSILON));
        if let Some((end, rate)) = self.step_within(from, target, 4.0 * slack, filter) {
            let cost = (f64::from(rate) * from.point.distance(target)) as f32;
            return WalkRay { end, hit: None, cost };
        }
        let Some(start) = self.refresh(from) else {
            return WalkRay { end: from, hit: Some(Vec3::ZERO), cost: 0.0 };
        };
        let stop = self.walk(start, target, slack, filter, |_| {});
        let end = self.settle(stop.polygon, self.closest_in(stop.polygon, stop.point));
        let hit = stop.blocked.then(|| {
            let mut best = (0.0, DVec2::ZERO);
            self.for_barriers(&stop, 2.0 * slack, filter, |_, [a, b]| {
                let along = (b - a).normalize();
                let squareness = cross(target - start.point, along);
                best = if squareness > best.0 { (squareness, along.perp()) } else { best };
            });
            lift(best.1, 0.0)
        });
        WalkRay { end, hit, cost: stop.cost as f32 }
    }

    /// Moves by the horizontal part of `by`, sliding along any walls and forbidden ground in the
    /// way, and returns the new place at the ground's height. From forbidden ground it may walk out.
    pub fn slide(&self, from: Location, by: Vec3, filter: &Filter) -> Location {
        let by = DVec2::new(by.x.into(), by.z.into());
        if let Some((end, _)) = self.step_within(from, from.point + by, PUBLIC_SLACK, filter) {
            return end;
        }
        let Some(mut here) = self.refresh(from) else { return from };
        let filter =
            if self.rate(here.polygon, filter).is_finite() { filter } else { &Filter::new() };
        let target = here.point + by;
        for _ in 0..MOST_SLIDES {
            let stop = self.walk(here, target, SLACK, filter, |_| {});
            let mut best = (stop.polygon, stop.point);
            if stop.blocked {
                self.for_barriers(&stop, 4.0 * SLACK, filter, |polygon, [a, b]| {
                    let point = nearest_on_segment(a, b, target);
                    best = if point.distance_squared(target) < best.1.distance_squared(target) {
                        (polygon, point)
                    } else {
                        best
                    };
                });
            }
            here = self.settle(best.0, best.1);
            if best.1.distance(stop.point) <= 4.0 * SLACK {
                break;
            }
        }
        here
    }

    /// The end of a walk that stays `margin` inside its polygon, as most of an agent's do, and the cost
    /// of a meter there. It takes one look at the sides, where a whole walk takes four.
    #[inline]
    fn step_within(
        &self,
        from: Location,
        to: DVec2,
        margin: f64,
        filter: &Filter,
    ) -> Option<(Location, f32)> {
        let is_clear_of = |(_, _, [a, b]): (_, _, [DVec2; 2])| {
            let [start, end] = [from.point, to].map(|point| cross(b - a, point - a));
            let least = margin * margin * a.distance_squared(b);
            (start * start.abs() > least) & (end * end.abs() > least)
        };
        if !(self.is_on_story(from) && self.sides(from.polygon).all(is_clear_of)) {
            return None;
        }
        let rate = self.rate(from.polygon, filter);
        (rate.is_finite() && self.is_shown(from.polygon))
            .then(|| (self.place(from.polygon, snap(to)), rate))
    }

    /// Visits the sides that cannot be crossed where a walk stopped.
    fn for_barriers(
        &self,
        stop: &Stop,
        slack: f64,
        filter: &Filter,
        mut visit: impl FnMut(crate::tile::PolygonRef, [DVec2; 2]),
    ) {
        let fan = self.fan(stop.polygon, stop.point, slack, filter);
        for (side, _, ends) in self
            .sides_near(&fan, stop.point, slack)
            .filter(|(_, edge, _)| self.open_beyond(edge, filter).is_none())
        {
            visit(self.polygon_of(side), ends);
        }
    }
}
