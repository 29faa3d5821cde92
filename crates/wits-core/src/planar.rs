//! Conversions for 2D games, which play on the XZ plane.
//!
//! ```
//! use wits_core::{Vec2, Vec3, planar};
//!
//! assert_eq!(planar::to_world(Vec2::new(3.0, 4.0)), Vec3::new(3.0, 0.0, 4.0));
//! assert_eq!(planar::from_world(Vec3::new(3.0, 9.0, 4.0)), Vec2::new(3.0, 4.0));
//! ```

use glam::{Vec2, Vec3};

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
