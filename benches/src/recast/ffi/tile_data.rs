//! One tile in Detour's format, with its bounding-volume tree.

use std::{mem, ptr};

use anyhow::{Result, ensure};
use glam::{IVec2, Vec3};
use recastnavigation_sys::*;

use super::WALKABLE;
use super::owned::Owned;
use crate::recast::{AGENT_CLIMB, AGENT_HEIGHT, AGENT_RADIUS, Bounds};

pub const MAX_CORNERS: usize = DT_VERTS_PER_POLYGON as usize;
/// Stands for an unused corner, and for the neighbor beyond a wall.
pub const NO_INDEX: u16 = RC_MESH_NULL_IDX;

/// A polygon as Detour's builder reads it.
#[repr(C)]
pub struct PolygonRecord {
    pub corners: [u16; MAX_CORNERS],
    pub neighbors: [u16; MAX_CORNERS],
}

pub struct TileData {
    pub(super) bytes: Owned<std::ffi::c_void>,
    pub(super) size: i32,
}

impl TileData {
    /// A tile of finished polygons, with the vertices exactly as given.
    pub fn from_polygons(vertices: &[Vec3], polygons: &[PolygonRecord]) -> Result<Self> {
        let below =
            |count: usize| move |&index: &u16| index == NO_INDEX || usize::from(index) < count;
        for polygon in polygons {
            ensure!(!polygon.corners[..3].contains(&NO_INDEX));
            ensure!(polygon.corners.iter().all(below(vertices.len())));
            ensure!(polygon.neighbors.iter().all(below(polygons.len())));
        }
        let Bounds { min, max } = Bounds::of(vertices.iter().copied());
        // Short of the 16-bit range, because Detour rounds its query boxes outward.
        let step = (max - min).max_element() / 65_000.0;
        let steps = |vertex: &Vec3| ((vertex - min) / step).round().as_u16vec3().to_array();
        let quantized: Vec<[u16; 3]> = vertices.iter().map(steps).collect();
        let areas = vec![RC_WALKABLE_AREA; polygons.len()];
        let params = dtNavMeshCreateParams {
            verts: quantized.as_ptr().cast(),
            vertCount: vertices.len() as i32,
            polys: polygons.as_ptr().cast(),
            polyAreas: areas.as_ptr(),
            polyCount: polygons.len() as i32,
            bmin: min.into(),
            bmax: max.into(),
            cs: step,
            ch: step,
            ..shared_params()
        };
        // SAFETY: the counts are those of the slices, and the indices were checked above. In a
        // tile, the vertices follow the header at once, as floats, in the order given.
        unsafe {
            let tile = Self::create(params)?;
            // Rounded vertices could turn slivers over and would move corners off the answers.
            let stored = tile.bytes.get().cast::<dtMeshHeader>().add(1).cast::<Vec3>();
            stored.copy_from_nonoverlapping(vertices.as_ptr(), vertices.len());
            Ok(tile)
        }
    }

    /// # Safety
    /// Recast has built `mesh`, and `detail` from it.
    pub(super) unsafe fn from_baked(
        mesh: &rcPolyMesh,
        detail: &rcPolyMeshDetail,
        tile: IVec2,
    ) -> Result<Self> {
        let params = dtNavMeshCreateParams {
            verts: mesh.verts,
            vertCount: mesh.nverts,
            polys: mesh.polys,
            polyAreas: mesh.areas,
            polyCount: mesh.npolys,
            detailMeshes: detail.meshes,
            detailVerts: detail.verts,
            detailVertsCount: detail.nverts,
            detailTris: detail.tris,
            detailTriCount: detail.ntris,
            tileX: tile.x,
            tileY: tile.y,
            bmin: mesh.bmin,
            bmax: mesh.bmax,
            cs: mesh.cs,
            ch: mesh.ch,
            ..shared_params()
        };
        // SAFETY: the arrays and their counts are Recast's own.
        unsafe { Self::create(params) }
    }

    /// # Safety
    /// The arrays of `params`, but for the flags, match their counts and hold valid indices.
    unsafe fn create(mut params: dtNavMeshCreateParams) -> Result<Self> {
        let flags = vec![WALKABLE; params.polyCount as usize];
        params.polyFlags = flags.as_ptr();
        let (mut bytes, mut size) = (ptr::null_mut(), 0);
        // SAFETY: the caller vouches for the arrays, and Detour allocates the result with `dtAlloc`.
        unsafe {
            ensure!(dtCreateNavMeshData(&mut params, &mut bytes, &mut size));
            Ok(Self { bytes: Owned::new(bytes.cast(), dtFree), size })
        }
    }
}

fn shared_params() -> dtNavMeshCreateParams {
    dtNavMeshCreateParams {
        nvp: DT_VERTS_PER_POLYGON,
        walkableHeight: AGENT_HEIGHT,
        walkableRadius: AGENT_RADIUS,
        walkableClimb: AGENT_CLIMB,
        buildBvTree: true,
        // SAFETY: the fields are numbers, flags and pointers, for which zero means none.
        ..unsafe { mem::zeroed() }
    }
}
