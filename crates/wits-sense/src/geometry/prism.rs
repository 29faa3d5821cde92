//! Rays and spheres against one obstacle.

use wits_core::glam::Vec3Swizzles;
use wits_core::{Bounds, Vec2, Vec3};
use wits_nav::Obstacle;

use super::shapes::{Segment, Shape};

/// An outline in X and Z, convex or not, with upright sides and flat ends.
pub(super) struct Prism {
    outline: Vec<Vec2>,
    bottom: f32,
    top: f32,
}

impl Prism {
    /// `None` if the obstacle has no height, or is not valid.
    pub(super) fn of(obstacle: &Obstacle) -> Option<Self> {
        obstacle.check().ok()?;
        let [bottom, top] = match *obstacle {
            Obstacle::Box { center, size: Vec3 { y: height, .. }, .. }
            | Obstacle::Cylinder { center, height, .. } => {
                [center.y - height / 2.0, center.y + height / 2.0]
            }
            Obstacle::Outline { y, .. } => y?.map(|y| y.clamp(-1e6, 1e6)),
            _ => return None,
        };
        Some(Self { outline: obstacle.footprint(), bottom, top })
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.outline.iter().copied().zip(self.outline.iter().copied().cycle().skip(1))
    }

    fn covers(&self, point: Vec2) -> bool {
        let is_crossed = |&(a, b): &(Vec2, Vec2)| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.sides().filter(is_crossed).count() % 2 == 1
    }
}

impl Shape for Prism {
    fn bounds(&self) -> Bounds {
        let ends = |point: &Vec2| [self.bottom, self.top].map(|y| Vec3::new(point.x, y, point.y));
        Bounds::of(self.outline.iter().flat_map(ends))
    }

    fn hit(&self, segment: &Segment) -> Option<f32> {
        let Segment { from, along, .. } = *segment;
        let sides = self.sides().filter_map(|(a, b)| {
            let (a, b) = (a - from.xz(), b - from.xz());
            let (left, right) = (along.xz().perp_dot(a), along.xz().perp_dot(b));
            let share = a.perp_dot(b) / (right - left);
            let is_level = (self.bottom..=self.top).contains(&(from.y + along.y * share));
            (left * right <= 0.0 && is_level).then_some(share)
        });
        let ends = [self.bottom, self.top].map(|y| (y - from.y) / along.y).into_iter();
        let ends = ends.filter(|&at| segment.spans(at) && self.covers((from + along * at).xz()));
        sides.filter(|&share| segment.spans(share)).chain(ends).reduce(f32::min)
    }

    fn distance(&self, point: Vec3) -> f32 {
        let flat = point.xz();
        let to_side = |(a, b): (Vec2, Vec2)| {
            let share = (flat - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
            flat.distance(a.lerp(b, share.clamp(0.0, 1.0)))
        };
        let beside = match self.covers(flat) {
            true => 0.0,
            false => self.sides().map(to_side).fold(f32::INFINITY, f32::min),
        };
        Vec2::new(beside, (self.bottom - point.y).max(point.y - self.top).max(0.0)).length()
    }
}
