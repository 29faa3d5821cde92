//! Geometry that answers from a navmesh, for a level that has no walls of its own.

use wits_core::glam::Vec3Swizzles;
use wits_core::{Geometry, Vec3};
use wits_nav::{Filter, Location, NavMesh, SnapRange};

/// A [`Geometry`] in which every edge of a navmesh is a wall as high as the sky. It serves a tile
/// map, an authored mesh or a navmesh file.
///
/// It cannot tell a wall from a ledge, a pond or a low crate, so nobody sees across those either.
/// Between two points that both have no ground near them, it finds nothing.
#[derive(Clone, Copy, Debug)]
pub struct MeshGeometry<'a> {
    mesh: &'a NavMesh,
}

impl<'a> MeshGeometry<'a> {
    /// It borrows the mesh, and costs nothing to make.
    pub fn new(mesh: &'a NavMesh) -> Self {
        Self { mesh }
    }

    /// The ground under a point, which may be in the strip that baking took off along a wall.
    fn ground_under(&self, point: Vec3) -> Option<Location> {
        let settings = self.mesh.settings();
        let strip = match self.mesh.radius() {
            0.0 => 0.01,
            radius if settings.authored => 1.5 * radius,
            radius => 1.5 * (radius + settings.cell_size),
        };
        let range = SnapRange { horizontal: strip, ..self.mesh.snap_range() };
        // An eye may be nearer to the story above than to its own floor.
        self.mesh.nearest_within(point - Vec3::Y * 0.45 * settings.height, range, &Filter::new())
    }

    /// The share of the way at which a ray is stopped, given the ground under its ends.
    fn stop(&self, from: Vec3, to: Vec3, start: Location, goal: Option<Location>) -> Option<f32> {
        let aim = goal.map_or(to, |goal| goal.position());
        let walk = self.mesh.walk_ray(start, aim, &Filter::new());
        let end = walk.end.position();
        let share = if walk.hit.is_some() {
            from.xz().distance(end.xz()) / from.xz().distance(to.xz())
        } else if (aim.y - end.y).abs() > 0.5 * self.mesh.settings().height && goal.is_some() {
            // The walk ended on another story, so the upper floor lies between.
            (aim.y.max(end.y) - from.y) / (to.y - from.y)
        } else if to.y < end.y - self.mesh.settings().climb {
            (end.y - from.y) / (to.y - from.y)
        } else {
            return None;
        };
        Some(if share >= 0.0 { share.min(1.0) } else { 0.0 })
    }
}

impl Geometry for MeshGeometry<'_> {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let length = Some(from.distance(to)).filter(|length| length.is_finite())?;
        let share = match (self.ground_under(from), self.ground_under(to)) {
            (Some(start), goal) => self.stop(from, to, start, goal)?,
            (None, Some(goal)) => 1.0 - self.stop(to, from, goal, None)?,
            (None, None) => return None,
        };
        Some(share * length)
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        if !center.is_finite() || !radius.is_finite() {
            return false;
        }
        let Some(ground) = self.ground_under(center) else { return true };
        // The level's own wall is an agent's radius beyond the edge.
        let reach = radius - self.mesh.radius() + ground.offset_to(center).xz().length();
        (center.y - ground.position().y).abs() <= radius
            || (reach >= 0.0 && self.mesh.nearest_wall(ground, reach).is_some())
    }
}
