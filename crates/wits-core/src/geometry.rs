//! What the senses and spatial queries ask about the solid world.

use glam::Vec3;

/// The solid world, as far as AI needs to know it. A game implements this to answer from its own
/// physics; `wits-sense` has an implementation that answers from a level's triangles.
///
/// Answer for what blocks sight, such as walls, ground and crates, and leave out the agents' own
/// bodies. A run replays only if the same question always gets the same answer.
///
/// ```
/// use wits_core::{Geometry, Vec3};
///
/// /// Nothing but the ground, at height zero.
/// struct Plain;
///
/// impl Geometry for Plain {
///     fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
///         (from.y * to.y < 0.0).then(|| from.distance(to) * from.y / (from.y - to.y))
///     }
///
///     fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
///         center.y.abs() <= radius
///     }
/// }
///
/// assert!(Plain.is_clear(Vec3::Y, Vec3::new(9.0, 1.0, 0.0)));
/// assert_eq!(Plain.cast_ray(Vec3::Y * 2.0, Vec3::NEG_Y), Some(2.0));
/// ```
pub trait Geometry {
    /// The distance in meters from `from` to the first thing on the way to `to`, or `None` if
    /// nothing lies between them.
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32>;

    /// Whether nothing lies between two points. Override it if any hit is cheaper to find than the
    /// first: sight and hearing ask nothing else.
    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.cast_ray(from, to).is_none()
    }

    /// Whether anything reaches into a sphere.
    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool;
}

/// A [`Geometry`] with nothing in it: open sky, sea or space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenSpace;

impl Geometry for OpenSpace {
    fn cast_ray(&self, _from: Vec3, _to: Vec3) -> Option<f32> {
        None
    }

    fn overlaps_sphere(&self, _center: Vec3, _radius: f32) -> bool {
        false
    }
}
