//! The XZ plane, on which 2D games play and upright bodies turn.
//!
//! ```
//! use wits_core::{Vec2, Vec3, planar};
//!
//! assert_eq!(planar::to_world(Vec2::new(3.0, 4.0)), Vec3::new(3.0, 0.0, 4.0));
//! assert_eq!(planar::from_world(Vec3::new(3.0, 9.0, 4.0)), Vec2::new(3.0, 4.0));
//!
//! let facing = planar::direction(2.0);
//! assert!((planar::angle(facing) - 2.0).abs() < 1e-6);
//! assert!((planar::rotation(facing) * Vec3::NEG_Z).distance(planar::to_world(facing)) < 1e-6);
//! ```

use glam::{Quat, Vec2, Vec3};

/// The point or direction at height 0 whose X and Z are the 2D game's X and Y.
#[inline]
pub fn to_world(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// A point or direction seen from above: its X and Z.
#[inline]
pub fn from_world(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// The direction at an angle from +X toward +Z, with the same bits on every platform.
#[inline]
pub fn direction(radians: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(radians);
    Vec2::new(cosine, sine)
}

/// The angle of a [`direction`], from -π to π.
#[inline]
pub fn angle(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x)
}

/// The rotation of a body that stands upright and faces this way. It takes -Z there.
#[inline]
pub fn rotation(facing: Vec2) -> Quat {
    let (sine, cosine) = libm::sincosf(libm::atan2f(-facing.x, -facing.y) / 2.0);
    Quat::from_xyzw(0.0, sine, 0.0, cosine)
}
