//! The triangles of a level or of one tile, each marked as walkable or too steep.

use std::borrow::Cow;

use glam::Vec3;
use recastnavigation_sys::{
    RC_NULL_AREA, rcContext, rcHeightfield, rcMarkWalkableTriangles, rcRasterizeTriangles,
};

use super::owned::{Owned, quiet_context};
use crate::recast::{AGENT_SLOPE, Geometry};

/// Holds one area for each triangle, and only triangles of its own geometry.
#[derive(Clone)]
pub struct Batch<'a> {
    geometry: &'a Geometry,
    triangles: Cow<'a, [[i32; 3]]>,
    areas: Vec<u8>,
}

impl<'a> Batch<'a> {
    pub fn whole(geometry: &'a Geometry) -> Self {
        let (vertices, triangles) = (geometry.vertices(), geometry.triangles());
        let mut areas = vec![RC_NULL_AREA; triangles.len()];
        // SAFETY: the counts are those of the slices, and a geometry's indices are in range.
        unsafe {
            rcMarkWalkableTriangles(
                quiet_context().get(),
                AGENT_SLOPE,
                vertices.as_ptr().cast(),
                vertices.len() as i32,
                triangles.as_ptr().cast(),
                triangles.len() as i32,
                areas.as_mut_ptr(),
            );
        }
        Self { geometry, triangles: triangles.into(), areas }
    }

    /// Deals the triangles out to `count` batches: each goes to those that `slots_of` names.
    pub fn split<Slots: Iterator<Item = usize>>(
        &self,
        count: usize,
        slots_of: impl Fn([Vec3; 3]) -> Slots,
    ) -> Vec<Self> {
        let empty = Self { geometry: self.geometry, triangles: Cow::default(), areas: Vec::new() };
        let mut batches = vec![empty; count];
        for (&triangle, &area) in self.triangles.iter().zip(&self.areas) {
            for slot in slots_of(self.geometry.corners(triangle)) {
                batches[slot].triangles.to_mut().push(triangle);
                batches[slot].areas.push(area);
            }
        }
        batches
    }

    pub fn is_empty(&self) -> bool {
        self.triangles.is_empty()
    }

    /// # Safety
    /// `solid` has been set up by `rcCreateHeightfield`.
    pub(super) unsafe fn rasterize(
        &self,
        context: &Owned<rcContext>,
        solid: &Owned<rcHeightfield>,
        climb_cells: i32,
    ) -> bool {
        let vertices = self.geometry.vertices();
        // SAFETY: the counts are those of the slices, and a geometry's indices are in range.
        unsafe {
            rcRasterizeTriangles(
                context.get(),
                vertices.as_ptr().cast(),
                vertices.len() as i32,
                self.triangles.as_ptr().cast(),
                self.areas.as_ptr(),
                self.triangles.len() as i32,
                solid.get(),
                climb_cells,
            )
        }
    }
}
