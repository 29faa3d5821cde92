//! Rays and spheres against one two-sided triangle.

use parry3d::query::PointQuery;
use parry3d::shape::Triangle;
use wits_core::{Bounds, Vec3};

use super::shapes::{Segment, Shape};

impl Shape for [Vec3; 3] {
    fn bounds(&self) -> Bounds {
        Bounds::of(*self)
    }

    #[inline]
    fn hit(&self, segment: &Segment) -> Option<f32> {
        // Two triangles work out the side of their shared edge from the same numbers, so no ray
        // slips between them. Parry's own test does not promise that.
        let [a, b, c] = self.map(|corner| (corner - segment.from).as_dvec3());
        let along = segment.along.as_dvec3();
        let across = b.cross(c);
        let (u, v, w) = (along.dot(across), along.dot(c.cross(a)), along.dot(a.cross(b)));
        let is_inside = (u >= 0.0 && v >= 0.0 && w >= 0.0) || (u <= 0.0 && v <= 0.0 && w <= 0.0);
        is_inside.then(|| (a.dot(across) / (u + v + w)) as f32).filter(|&at| segment.spans(at))
    }

    fn distance(&self, point: Vec3) -> f32 {
        Triangle::new(self[0], self[1], self[2]).distance_to_local_point(point, true)
    }
}
