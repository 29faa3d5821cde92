//! What stands in an arena: boxes and columns, each from the ground up.

use wits::planar::{from_world, to_world};
use wits::{Obstacle, Part, Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Rampart,
    Wall,
    Pillar,
    /// The ledge, or a step up to it. It lies along the axes.
    Terrace,
}

/// As seen from above, it is all within a radius of a rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solid {
    pub(super) sort: Sort,
    pub(super) center: Vec2,
    /// The direction of the rectangle's first side, and half of each side.
    pub(super) axis: Vec2,
    pub(super) half: Vec2,
    pub(super) radius: f32,
    pub(super) top: f32,
}

impl Solid {
    pub(super) fn slab(sort: Sort, center: Vec2, axis: Vec2, size: Vec2, top: f32) -> Self {
        Self { sort, center, axis, half: size / 2.0, radius: 0.0, top }
    }

    pub(super) fn pillar(center: Vec2, radius: f32, top: f32) -> Self {
        Self { sort: Sort::Pillar, center, axis: Vec2::X, half: Vec2::ZERO, radius, top }
    }

    /// How far a point is outside it, which is below 0 within, and the way out there.
    pub(super) fn gap(&self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.center;
        let own = Vec2::new(offset.dot(self.axis), self.axis.perp_dot(offset));
        let beyond = own.abs() - self.half;
        let (gap, way) = match beyond.max(Vec2::ZERO).try_normalize() {
            Some(way) => (beyond.max(Vec2::ZERO).length(), way),
            None => (beyond.max_element(), if beyond.x > beyond.y { Vec2::X } else { Vec2::Y }),
        };
        (gap - self.radius, self.axis.rotate(way * own.signum()))
    }

    pub(super) fn corners(&self) -> [Vec2; 4] {
        [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)]
            .map(|corner| self.center + self.axis.rotate(corner * self.half))
    }

    /// How far two are apart, unless they cross.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        let from = |one: &Self, to: &Self| {
            let [a, b, c, d] = one.corners();
            let points =
                (0..=8).flat_map(|at| [a.lerp(b, at as f32 / 8.0), c.lerp(d, at as f32 / 8.0)]);
            points.map(|point| to.gap(point).0 - one.radius).fold(f32::MAX, f32::min)
        };
        from(self, other).min(from(other, self))
    }

    /// Whether it is in the way of a straight line.
    pub(super) fn hides(&self, from: Vec3, to: Vec3) -> bool {
        const TOUCH: f32 = 0.01;
        let (length, mut along) = (from_world(to - from).length(), 0.0);
        while along < length && self.top > from.y.min(to.y) {
            let point = from.lerp(to, along / length);
            let (gap, _) = self.gap(from_world(point));
            if gap < TOUCH && point.y < self.top {
                return true;
            }
            along += gap.max(TOUCH);
        }
        false
    }

    /// Its triangles, if it can be walked on.
    pub(super) fn part(&self) -> Option<Part> {
        let [max, _, min, _] = self.corners().map(to_world);
        (self.sort == Sort::Terrace)
            .then(|| Part::cuboid(min.min(max), min.max(max).with_y(self.top)))
    }

    /// What keeps paths out of it, if it cannot.
    pub(super) fn obstacle(&self) -> Option<Obstacle> {
        match self.sort {
            Sort::Terrace => None,
            Sort::Pillar => Some(Obstacle::cylinder(
                to_world(self.center).with_y(self.top / 2.0),
                self.radius,
                self.top,
            )),
            _ => Some(Obstacle::prism(self.corners(), 0.0, self.top)),
        }
    }
}
