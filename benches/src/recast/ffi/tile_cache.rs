//! DetourTileCache, which keeps each tile's walkable cells and rebuilds only its polygons.

use std::{mem, ptr, slice};

use anyhow::Result;
use glam::{IVec2, Vec3};
use recastnavigation_sys::*;

use super::detour::empty_mesh;
use super::owned::Owned;
use super::tile_cache_hooks::Hooks;
use super::{Detour, Ground, MAX_EDGE_ERROR, check};
use crate::recast::{
    AGENT_CLIMB, AGENT_HEIGHT, AGENT_RADIUS, Bounds, CELL_HEIGHT, CELL_SIZE, TILE_CELLS,
};

/// Room for stories, on average over the tiles.
const LAYERS_PER_TILE: usize = 16;

pub struct TileCache {
    detour: Detour,
    cache: Owned<dtTileCache>,
    _hooks: Hooks,
}

impl TileCache {
    pub(in crate::recast) fn new(
        origin: Vec3,
        tiles: usize,
        grounds: impl Iterator<Item = Result<Ground>>,
        reach: Vec3,
    ) -> Result<Self> {
        let params = dtTileCacheParams {
            orig: origin.into(),
            cs: CELL_SIZE,
            ch: CELL_HEIGHT,
            width: TILE_CELLS,
            height: TILE_CELLS,
            walkableHeight: AGENT_HEIGHT,
            walkableRadius: AGENT_RADIUS,
            walkableClimb: AGENT_CLIMB,
            maxSimplificationError: MAX_EDGE_ERROR,
            maxTiles: (tiles * LAYERS_PER_TILE) as i32,
            maxObstacles: 4,
        };
        let mesh = empty_mesh(origin, TILE_CELLS as f32 * CELL_SIZE, tiles * LAYERS_PER_TILE)?;
        let hooks = Hooks::new();
        // SAFETY: the cache is paired with its own free function, and is dropped before the hooks
        // that it points to. A layer set holds as many layers as it says.
        unsafe {
            let cache = Owned::new(dtAllocTileCache(), dtFreeTileCache);
            let Hooks { allocator, compressor, finisher, .. } = &hooks;
            let status = dtTileCache_init(
                cache.get(),
                &params,
                allocator.get(),
                compressor.get(),
                finisher.get(),
            );
            check(status, "dtTileCache::init")?;
            for ground in grounds {
                let (tile, layers) = ground?.into_layers()?;
                let set = &*layers.get();
                if set.nlayers == 0 {
                    continue;
                }
                for (story, layer) in
                    (0..).zip(slice::from_raw_parts(set.layers, set.nlayers as usize))
                {
                    let stored = store(&cache, &hooks, header(tile, story, layer), layer)?;
                    check(
                        dtTileCache_buildNavMeshTile(cache.get(), stored, mesh.get()),
                        "buildNavMeshTile",
                    )?;
                }
            }
            Ok(Self { detour: Detour::ready(mesh, reach)?, cache, _hooks: hooks })
        }
    }

    pub fn path(&mut self, from: Vec3, to: Vec3) -> Option<&[Vec3]> {
        self.detour.path(from, to)
    }

    /// Adds a box and brings the mesh up to date.
    pub fn add(&mut self, obstacle: Bounds) -> Result<dtObstacleRef> {
        // The cached cells are already eroded, so the box itself must keep agents at a distance.
        let Bounds { min, max } = obstacle.widened(AGENT_RADIUS);
        let (min, max) = (min.as_ref().as_ptr(), max.as_ref().as_ptr());
        let mut id = 0;
        // SAFETY: the cache is set up, and the corners outlive the call.
        let status = unsafe { dtTileCache_addBoxObstacle(self.cache.get(), min, max, &mut id) };
        check(status, "addBoxObstacle")?;
        self.update().map(|()| id)
    }

    /// Removes a box and brings the mesh up to date.
    pub fn remove(&mut self, id: dtObstacleRef) -> Result<()> {
        // SAFETY: the cache is set up, and checks the id itself.
        check(unsafe { dtTileCache_removeObstacle(self.cache.get(), id) }, "removeObstacle")?;
        self.update()
    }

    fn update(&mut self) -> Result<()> {
        let (cache, mesh) = (self.cache.get(), self.detour.mesh.get());
        let mut done = false;
        while !done {
            // SAFETY: the cache and the mesh are set up, with the same grid of tiles.
            let status = unsafe { dtTileCache_update(cache, 0.0, mesh, &mut done) };
            check(status, "dtTileCache::update")?;
        }
        Ok(())
    }
}

fn header(tile: IVec2, story: i32, layer: &rcHeightfieldLayer) -> dtTileCacheLayerHeader {
    dtTileCacheLayerHeader {
        magic: DT_TILECACHE_MAGIC,
        version: DT_TILECACHE_VERSION,
        tx: tile.x,
        ty: tile.y,
        tlayer: story,
        bmin: layer.bmin,
        bmax: layer.bmax,
        hmin: layer.hmin as u16,
        hmax: layer.hmax as u16,
        width: layer.width as u8,
        height: layer.height as u8,
        minx: layer.minx as u8,
        maxx: layer.maxx as u8,
        miny: layer.miny as u8,
        maxy: layer.maxy as u8,
    }
}

/// # Safety
/// The cache is set up, Recast has built `layer`, and `header` describes it.
unsafe fn store(
    cache: &Owned<dtTileCache>,
    hooks: &Hooks,
    mut header: dtTileCacheLayerHeader,
    layer: &rcHeightfieldLayer,
) -> Result<dtCompressedTileRef> {
    let (mut bytes, mut size, mut stored) = (ptr::null_mut(), 0, 0);
    let rcHeightfieldLayer { heights, areas, cons, .. } = *layer;
    // SAFETY: the arrays have the header's size. The result comes from `dtAlloc`, and the cache
    // owns it once `addTile` has succeeded.
    unsafe {
        let status = dtBuildTileCacheLayer(
            hooks.compressor.get(),
            &mut header,
            heights,
            areas,
            cons,
            &mut bytes,
            &mut size,
        );
        check(status, "dtBuildTileCacheLayer")?;
        let data = Owned::new(bytes.cast(), dtFree);
        let flags = dtCompressedTileFlags_DT_COMPRESSEDTILE_FREE_DATA as u8;
        check(
            dtTileCache_addTile(cache.get(), bytes, size, flags, &mut stored),
            "dtTileCache::addTile",
        )?;
        mem::forget(data);
    }
    Ok(stored)
}
