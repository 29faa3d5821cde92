//! Bakes a level with Recast, as one mesh or in tiles, and rebakes tiles after a change.

use anyhow::{Context, Result};
use glam::{IVec2, Vec3, Vec3Swizzles};

use super::ffi::{Batch, Detour, Ground, Marks, TileCache, TileData, Window};
use super::{AGENT_CLIMB, AGENT_RADIUS, Bounds, CELL_SIZE, Geometry, TILE_CELLS};

const TILE_WIDTH: f32 = TILE_CELLS as f32 * CELL_SIZE;
/// The cells that a tile sees of its neighbors: the agent's radius and three more, as in RecastDemo.
const BORDER_CELLS: i32 = 5;
const BORDER_WIDTH: f32 = BORDER_CELLS as f32 * CELL_SIZE;
/// How far from a position Detour looks for a polygon. RecastDemo's (2, 4, 2) is slower.
const REACH: Vec3 = Vec3::new(AGENT_RADIUS, AGENT_CLIMB, AGENT_RADIUS);

/// Bakes the whole level as one tile.
pub fn bake_solo(geometry: &Geometry, marks: &Marks) -> Result<Detour> {
    let bounds = Bounds::of(geometry.vertices().iter().copied());
    let cells = ((bounds.max - bounds.min).xz() / CELL_SIZE).round().as_ivec2();
    let window = Window { bounds, cells, border: 0, tile: IVec2::ZERO };
    let tile = Ground::new(&Batch::whole(geometry), window, marks)?.into_tile()?;
    Detour::solo(tile.context("Recast found no ground")?, REACH)
}

/// A level with its triangles sorted into the tiles that see them.
pub struct TiledBaker<'a> {
    bounds: Bounds,
    size: IVec2,
    batches: Vec<Batch<'a>>,
}

impl<'a> TiledBaker<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let bounds = Bounds::of(geometry.vertices().iter().copied());
        let size = ((bounds.max - bounds.min).xz() / TILE_WIDTH).ceil().as_ivec2().max(IVec2::ONE);
        let grid = Self { bounds, size, batches: Vec::new() };
        let batches = Batch::whole(geometry).split(size.element_product() as usize, |corners| {
            let seen_from = Bounds::of(corners).widened(BORDER_WIDTH);
            grid.tiles_under(seen_from).map(|tile| grid.slot(tile))
        });
        Self { batches, ..grid }
    }

    pub fn bake(&self, marks: &Marks) -> Result<Detour> {
        let mut tiles = Vec::new();
        for tile in self.tiles_under(self.bounds) {
            tiles.extend(self.bake_tile(tile, marks)?);
        }
        Detour::tiled(self.bounds.min, TILE_WIDTH, self.batches.len(), tiles, REACH)
    }

    pub fn tiles_touched(&self, change: &Marks) -> impl Iterator<Item = IVec2> + use<> {
        self.tiles_under(change.footprint())
    }

    /// Bakes the tiles that `change` touches, now with `marks`, and swaps them into `mesh`.
    pub fn rebake(&self, mesh: &mut Detour, change: &Marks, marks: &Marks) -> Result<()> {
        self.tiles_touched(change)
            .try_for_each(|tile| mesh.replace_tile(tile, self.bake_tile(tile, marks)?))
    }

    pub fn tile_cache(&self) -> Result<TileCache> {
        let tiles = self.tiles_under(self.bounds);
        let grounds = tiles.filter_map(|tile| self.ground(tile, &Marks::default()).transpose());
        // Its tiles have no detail mesh, so their heights are further from the ground.
        TileCache::new(self.bounds.min, self.batches.len(), grounds, REACH.with_y(4.0))
    }

    fn bake_tile(&self, tile: IVec2, marks: &Marks) -> Result<Option<TileData>> {
        self.ground(tile, marks)?.map_or(Ok(None), Ground::into_tile)
    }

    fn ground(&self, tile: IVec2, marks: &Marks) -> Result<Option<Ground>> {
        let batch = &self.batches[self.slot(tile)];
        if batch.is_empty() {
            return Ok(None);
        }
        let corner = |tile: IVec2| self.bounds.min + tile.extend(0).xzy().as_vec3() * TILE_WIDTH;
        let bounds = Bounds { min: corner(tile), max: corner(tile + 1).with_y(self.bounds.max.y) };
        let window = Window {
            bounds: bounds.widened(BORDER_WIDTH),
            cells: IVec2::splat(TILE_CELLS + 2 * BORDER_CELLS),
            border: BORDER_CELLS,
            tile,
        };
        Ground::new(batch, window, marks).map(Some)
    }

    fn tiles_under(&self, bounds: Bounds) -> impl Iterator<Item = IVec2> + use<> {
        // The cast rounds toward zero, which differs from rounding down only outside the grid.
        let tile_at = |point: Vec3| ((point - self.bounds.min).xz() / TILE_WIDTH).as_ivec2();
        let first = tile_at(bounds.min).max(IVec2::ZERO);
        let last = tile_at(bounds.max).min(self.size - 1);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    fn slot(&self, tile: IVec2) -> usize {
        (tile.y * self.size.x + tile.x) as usize
    }
}
