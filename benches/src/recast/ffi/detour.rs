//! A Detour mesh with its query object and buffers.

use std::{mem, ptr};

use anyhow::Result;
use glam::{IVec2, Vec3};
use recastnavigation_sys::*;

use super::owned::Owned;
use super::{TileData, WALKABLE, check};

/// A polygon reference has this many bits for the tile and the polygon together.
const REFERENCE_BITS: u32 = 22;
const FREE_DATA: i32 = dtTileFlags_DT_TILE_FREE_DATA as i32;

pub struct Detour {
    query: Owned<dtNavMeshQuery>,
    pub(super) mesh: Owned<dtNavMesh>,
    filter: dtQueryFilter,
    reach: Vec3,
    corridor: Vec<dtPolyRef>,
    corners: Vec<Vec3>,
}

impl Detour {
    /// A mesh of one tile. `reach` is how far from a position its polygon is looked for.
    pub(in crate::recast) fn solo(tile: TileData, reach: Vec3) -> Result<Self> {
        // SAFETY: the tile is Detour's own data, and the mesh owns it once `init` has succeeded.
        unsafe {
            let mesh = Owned::new(dtAllocNavMesh(), dtFreeNavMesh);
            let status = dtNavMesh_init1(mesh.get(), tile.bytes.get().cast(), tile.size, FREE_DATA);
            check(status, "dtNavMesh::init")?;
            mem::forget(tile);
            Self::ready(mesh, reach)
        }
    }

    pub(in crate::recast) fn tiled(
        origin: Vec3,
        tile_width: f32,
        max_tiles: usize,
        tiles: Vec<TileData>,
        reach: Vec3,
    ) -> Result<Self> {
        let mesh = empty_mesh(origin, tile_width, max_tiles)?;
        tiles.into_iter().try_for_each(|tile| add_tile(&mesh, tile))?;
        Self::ready(mesh, reach)
    }

    /// Sizes the search to the mesh. Detour clears a hash table of a quarter of its nodes before
    /// each search, so four nodes to a polygon are ample, collide seldom and clear quickly.
    pub(super) fn ready(mesh: Owned<dtNavMesh>, reach: Vec3) -> Result<Self> {
        let nodes = (4 * count_polygons(&mesh)).clamp(128, usize::from(u16::MAX));
        // SAFETY: the query is paired with its own free function, and is dropped before the mesh.
        let query = unsafe {
            let query = Owned::new(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
            check(
                dtNavMeshQuery_init(query.get(), mesh.get(), nodes as i32),
                "dtNavMeshQuery::init",
            )?;
            query
        };
        let filter =
            dtQueryFilter { m_areaCost: [1.0; 64], m_includeFlags: WALKABLE, m_excludeFlags: 0 };
        let (corridor, corners) = (vec![0; nodes], vec![Vec3::ZERO; nodes + 2]);
        Ok(Self { query, mesh, filter, reach, corridor, corners })
    }

    pub fn polygons(&self) -> usize {
        count_polygons(&self.mesh)
    }

    /// Sets the cost of plain ground, and of the areas with ids 1, 2 and so on.
    pub fn set_costs(&mut self, plain: f32, areas: impl IntoIterator<Item = f32>) {
        self.filter.m_areaCost.fill(plain);
        self.filter.m_areaCost[1..].iter_mut().zip(areas).for_each(|(slot, cost)| *slot = cost);
    }

    pub(in crate::recast) fn replace_tile(
        &mut self,
        place: IVec2,
        tile: Option<TileData>,
    ) -> Result<()> {
        // SAFETY: the mesh is set up, and frees the data of a tile that it removes.
        unsafe {
            let old = dtNavMesh_getTileRefAt(self.mesh.get(), place.x, place.y, 0);
            if old != 0 {
                let status =
                    dtNavMesh_removeTile(self.mesh.get(), old, ptr::null_mut(), ptr::null_mut());
                check(status, "dtNavMesh::removeTile")?;
            }
        }
        tile.map_or(Ok(()), |tile| add_tile(&self.mesh, tile))
    }

    /// The corners of the path, or `None` if an end is off the mesh or the path is partial.
    ///
    /// # Panics
    /// If Detour ran out of nodes or buffer, which would make the comparison unfair.
    pub fn path(&mut self, from: Vec3, to: Vec3) -> Option<&[Vec3]> {
        let ((first, start), (last, goal)) = (self.nearest(from)?, self.nearest(to)?);
        let (start, goal) = (start.as_ref().as_ptr(), goal.as_ref().as_ptr());
        let (mut polygons, mut corners) = (0, 0);
        // SAFETY: the query is set up, each buffer is passed with its own length, and the outputs
        // that are null are optional.
        let status = unsafe {
            dtNavMeshQuery_findPath(
                self.query.get(),
                first,
                last,
                start,
                goal,
                &self.filter,
                self.corridor.as_mut_ptr(),
                &mut polygons,
                self.corridor.len() as i32,
            ) | dtNavMeshQuery_findStraightPath(
                self.query.get(),
                start,
                goal,
                self.corridor.as_ptr(),
                polygons,
                self.corners.as_mut_ptr().cast(),
                ptr::null_mut(),
                ptr::null_mut(),
                &mut corners,
                self.corners.len() as i32,
                0,
            )
        };
        assert!(status & (DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL) == 0, "Detour ran out of room");
        (status & (DT_FAILURE | DT_PARTIAL_RESULT) == 0).then(|| &self.corners[..corners as usize])
    }

    pub(super) fn nearest(&self, position: Vec3) -> Option<(dtPolyRef, Vec3)> {
        let (mut polygon, mut point) = (0, Vec3::ZERO);
        // SAFETY: the query is set up, and every pointer is to a value that outlives the call.
        unsafe {
            dtNavMeshQuery_findNearestPoly(
                self.query.get(),
                position.as_ref().as_ptr(),
                self.reach.as_ref().as_ptr(),
                &self.filter,
                &mut polygon,
                point.as_mut().as_mut_ptr(),
            );
        }
        (polygon != 0).then_some((polygon, point))
    }
}

pub(super) fn empty_mesh(
    origin: Vec3,
    tile_width: f32,
    max_tiles: usize,
) -> Result<Owned<dtNavMesh>> {
    // Detour hashes tiles into a quarter as many buckets as it has room for tiles.
    let tile_bits = (4 * max_tiles).next_power_of_two().ilog2().min(14);
    let params = dtNavMeshParams {
        orig: origin.into(),
        tileWidth: tile_width,
        tileHeight: tile_width,
        maxTiles: 1 << tile_bits,
        maxPolys: 1 << (REFERENCE_BITS - tile_bits),
    };
    // SAFETY: the mesh is paired with its own free function, and copies the parameters.
    unsafe {
        let mesh = Owned::new(dtAllocNavMesh(), dtFreeNavMesh);
        check(dtNavMesh_init(mesh.get(), &params), "dtNavMesh::init")?;
        Ok(mesh)
    }
}

fn add_tile(mesh: &Owned<dtNavMesh>, tile: TileData) -> Result<()> {
    let bytes = tile.bytes.get().cast();
    // SAFETY: the tile is Detour's own data, and the mesh owns it once the call has succeeded.
    let status =
        unsafe { dtNavMesh_addTile(mesh.get(), bytes, tile.size, FREE_DATA, 0, ptr::null_mut()) };
    check(status, "dtNavMesh::addTile")?;
    mem::forget(tile);
    Ok(())
}

fn count_polygons(mesh: &Owned<dtNavMesh>) -> usize {
    // SAFETY: every slot below the maximum exists, and its header is null or a live tile's.
    unsafe {
        let slots = 0..dtNavMesh_getMaxTiles(mesh.get());
        let headers =
            slots.filter_map(|slot| (*dtNavMesh_getTile(mesh.get(), slot)).header.as_ref());
        headers.map(|header| header.polyCount as usize).sum()
    }
}
