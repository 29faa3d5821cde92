//! Straight walks, and moves that slide along walls.

use glam::{DVec2, Vec3};

use super::location::Location;
use super::walk::{PUBLIC_SLACK, SLACK, Stop};
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::{cross, flatten, lift, nearest_on_segment};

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
        let Some(start) = self.refresh(from) else {
            return WalkRay { end: from, hit: Some(Vec3::ZERO), cost: 0.0 };
        };
        let target = flatten(to);
        // A `Vec3` far from the origin is coarser than the usual slack.
        let slack = PUBLIC_SLACK.max(start.point.abs().max_element() * f64::from(f32::EPSILON));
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
        let Some(mut here) = self.refresh(from) else { return from };
        let filter =
            if self.rate(here.polygon, filter).is_finite() { filter } else { &Filter::new() };
        let target = here.point + DVec2::new(by.x.into(), by.z.into());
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
