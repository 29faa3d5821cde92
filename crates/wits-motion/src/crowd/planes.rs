//! The velocity nearest to a wish that a set of speed limits allows.

use wits_core::Vec2;

const MOST: usize = 32;
const SLACK: f32 = 1e-4;

/// A top speed in one direction. A negative one demands that much speed the other way.
#[derive(Clone, Copy, Default)]
pub(super) struct Plane {
    pub(super) toward: Vec2,
    pub(super) speed: f32,
}

impl Plane {
    #[inline]
    fn allows(self, velocity: Vec2) -> bool {
        velocity.dot(self.toward) <= self.speed + SLACK
    }
}

/// Limits that all allow standing still, so that there is always an answer.
#[derive(Default)]
pub(super) struct Planes {
    planes: [Plane; MOST],
    count: usize,
}

impl Planes {
    pub(super) fn push(&mut self, plane: Plane) {
        if let Some(place) = self.planes.get_mut(self.count) {
            *place = plane;
            self.count += 1;
        }
    }

    pub(super) fn extend(&mut self, others: &Self) {
        others.planes[..others.count].iter().for_each(|&plane| self.push(plane));
    }

    /// Takes the limits in turn: when one is broken, the best velocity so far lies on its edge.
    pub(super) fn nearest(&self, wish: Vec2) -> Vec2 {
        let planes = &self.planes[..self.count];
        planes.iter().enumerate().fold(wish, |best, (index, &plane)| match plane.allows(best) {
            true => best,
            false => on_edge(plane, &planes[..index], wish, f32::MAX).unwrap_or(Vec2::ZERO),
        })
    }

    /// As [`nearest`](Self::nearest), but also meets as much of a demand as `top_speed` and the limits
    /// leave room for.
    pub(super) fn nearest_meeting(&self, demand: Plane, wish: Vec2, top_speed: f32) -> Vec2 {
        let best = self.nearest(wish);
        for share in [1.0, 0.3, 0.05, 0.0] {
            let demand = Plane { speed: demand.speed * share, ..demand };
            if demand.allows(best) {
                return best;
            } else if let Some(met) = on_edge(demand, &self.planes[..self.count], wish, top_speed) {
                return met;
            }
        }
        Vec2::ZERO
    }
}

fn on_edge(plane: Plane, others: &[Plane], wish: Vec2, top_speed: f32) -> Option<Vec2> {
    let (origin, along) = (plane.toward * plane.speed, plane.toward.perp());
    let (mut low, mut high) = (-top_speed, top_speed);
    for other in others {
        let (slope, room) = (along.dot(other.toward), other.speed - origin.dot(other.toward));
        if slope > 1e-5 {
            high = high.min(room / slope);
        } else if slope < -1e-5 {
            low = low.max(room / slope);
        } else if room < -SLACK {
            return None;
        }
    }
    (low <= high + SLACK).then(|| origin + along * wish.dot(along).min(high).max(low))
}
