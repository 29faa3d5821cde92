//! Safe wrappers over the calls into Recast and the Detour libraries.
//!
//! A `Vec3` is three floats in C layout, so a pointer to some serves as the libraries' `float*`.

mod batch;
mod crowd;
mod detour;
mod ground;
mod owned;
mod tile_cache;
mod tile_cache_hooks;
mod tile_data;

use anyhow::{Result, ensure};
use recastnavigation_sys::{DT_FAILURE, dtStatus};

pub use batch::Batch;
pub use crowd::{DetourCrowd, Quality};
pub use detour::Detour;
pub use ground::{Ground, Marks, Window};
pub use tile_cache::TileCache;
pub use tile_data::{MAX_CORNERS, NO_INDEX, PolygonRecord, TileData};

/// The polygon flag that Detour's default filter lets through.
const WALKABLE: u16 = 1;
/// RecastDemo's limit on how far an outline may stray from the cells, in cells.
const MAX_EDGE_ERROR: f32 = 1.3;

fn check(status: dtStatus, call: &str) -> Result<()> {
    ensure!(status & DT_FAILURE == 0, "{call} failed with status {status:#x}");
    Ok(())
}
