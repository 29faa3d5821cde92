//! The peer for navigation: Recast, Detour, DetourTileCache and DetourCrowd, set up to do their best.
//!
//! `ffi` holds every call into the C++; the files beside it prepare its input.

mod baker;
#[allow(unsafe_code)]
mod ffi;
mod finished;
mod geometry;

pub use baker::{TiledBaker, bake_solo};
pub use ffi::{Detour, DetourCrowd, Marks, Quality, TileCache};
pub use finished::load_finished;
pub use geometry::{Bounds, Geometry};

// RecastDemo's defaults, in meters and degrees, which are also those of Wits.
const CELL_SIZE: f32 = 0.3;
const CELL_HEIGHT: f32 = 0.2;
const AGENT_HEIGHT: f32 = 2.0;
pub const AGENT_RADIUS: f32 = 0.6;
const AGENT_CLIMB: f32 = 0.9;
const AGENT_SLOPE: f32 = 45.0;

/// The side of a tile in cells, as in Wits.
const TILE_CELLS: i32 = 64;
