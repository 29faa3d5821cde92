//! The voxel grid of a bake, and the agent measured in its cells.

use glam::{DVec2, IVec2, Vec3};
use wits_core::Error;

use super::settings::BakeSettings;
use crate::plane::lattice::{coarse, flatten, floor, snap_coarse};
use crate::plane::rect::Rect;

/// Keeps a length that is a whole number of cells from being rounded to the next.
const ROUNDING: f32 = 1e-4;
const MOST_RADIUS_CELLS: f32 = 256.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// On the coarse lattice, as is `cell_size`, so that all cell corners are.
    pub(crate) origin: DVec2,
    pub(crate) origin_y: f32,
    pub(crate) cell_size: f64,
    pub(crate) cell_height: f32,
    pub(crate) tile_cells: i32,
    tiles_per_meter: f64,
    pub(crate) radius: i32,
    pub(crate) height: i32,
    /// Less than `height`, so that a cell has at most one neighbor on each side.
    pub(crate) climb: i32,
    /// The least upward part of a walkable surface's normal.
    pub(crate) flatness: f32,
    /// Islands with fewer cells are too small to keep.
    pub(crate) island_cells: usize,
}

impl Grid {
    pub(crate) fn new(settings: &BakeSettings) -> Result<Self, Error> {
        let &BakeSettings { cell_size, cell_height, .. } = settings;
        let radius = (settings.radius.unwrap_or(0.0) / cell_size - ROUNDING).ceil();
        if radius > MOST_RADIUS_CELLS {
            return Err(Error::invalid(format!(
                "the radius is {radius} cells, but may be at most {MOST_RADIUS_CELLS}"
            ))
            .with_help("raise cell_size; half the radius suits most levels"));
        }
        let origin = settings.origin.unwrap_or(Vec3::ZERO);
        let height = ((settings.height / cell_height - ROUNDING).ceil() as i32).max(1);
        Ok(Self {
            origin: snap_coarse(flatten(origin)),
            origin_y: origin.y,
            cell_size: coarse(cell_size.into()),
            cell_height,
            tile_cells: settings.tile_cells as i32,
            tiles_per_meter: 1.0 / (coarse(cell_size.into()) * f64::from(settings.tile_cells)),
            radius: radius as i32,
            height,
            climb: ((settings.climb / cell_height + ROUNDING) as i32).min(height - 1),
            flatness: libm::cosf(settings.slope.to_radians()),
            island_cells: (settings.min_island_area.unwrap_or(0.0) / (cell_size * cell_size))
                as usize,
        })
    }

    /// How many cells around a tile decide what is in it and in the ring just outside.
    pub(crate) fn border(&self) -> i32 {
        self.radius + 2
    }

    /// The width in cells of a tile with its border.
    pub(crate) fn window(&self) -> usize {
        (self.tile_cells + 2 * self.border()) as usize
    }

    /// Where a tile's window starts.
    pub(crate) fn window_corner(&self, tile: IVec2) -> DVec2 {
        self.origin + (tile * self.tile_cells - self.border()).as_dvec2() * self.cell_size
    }

    /// The first and last tile whose window may overlap `rect`.
    #[inline]
    pub(crate) fn tiles_near(&self, rect: Rect) -> [IVec2; 2] {
        let rect = rect.grown((f64::from(self.border()) + 0.01) * self.cell_size);
        [rect.min, rect.max].map(|corner| {
            let tile = (corner - self.origin) * self.tiles_per_meter;
            IVec2::new(floor(tile.x), floor(tile.y))
        })
    }
}
