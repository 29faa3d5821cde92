//! Recast's pipeline with RecastDemo's defaults: triangles to walkable cells, and those to polygons.

use anyhow::{Result, ensure};
use glam::{IVec2, Vec2, Vec3};
use recastnavigation_sys::*;

use super::owned::{Owned, quiet_context};
use super::{Batch, MAX_CORNERS, MAX_EDGE_ERROR, TileData};
use crate::recast::{AGENT_CLIMB, AGENT_HEIGHT, AGENT_RADIUS, Bounds, CELL_HEIGHT, CELL_SIZE};

const HEIGHT_CELLS: i32 = (AGENT_HEIGHT / CELL_HEIGHT).ceil() as i32;
const CLIMB_CELLS: i32 = (AGENT_CLIMB / CELL_HEIGHT).floor() as i32;
const RADIUS_CELLS: i32 = (AGENT_RADIUS / CELL_SIZE).ceil() as i32;
const MAX_EDGE_CELLS: i32 = (12.0 / CELL_SIZE) as i32;
const MIN_REGION_CELLS: i32 = 8 * 8;
const MERGE_REGION_CELLS: i32 = 20 * 20;
const DETAIL_SPACING: f32 = 6.0 * CELL_SIZE;
const DETAIL_ERROR: f32 = CELL_HEIGHT;

/// The cells to bake: a tile with its border, or a whole level.
#[derive(Clone, Copy)]
pub struct Window {
    pub bounds: Bounds,
    pub cells: IVec2,
    pub border: i32,
    pub tile: IVec2,
}

/// What is laid on the ground.
#[derive(Default)]
pub struct Marks {
    /// Boxes that block the way. Agents keep their radius from them.
    pub obstacles: Vec<Bounds>,
    /// Convex outlines through all stories, each with its area id from 1 to 62. The later one holds.
    pub areas: Vec<(Vec<Vec2>, u8)>,
}

impl Marks {
    /// In plan view, the ground that the marks alter.
    pub fn footprint(&self) -> Bounds {
        let boxes = self.obstacles.iter().map(|obstacle| obstacle.widened(AGENT_RADIUS));
        let outlines = self.areas.iter().flat_map(|(outline, _)| lifted(outline));
        Bounds::of(boxes.flat_map(|bounds| [bounds.min, bounds.max]).chain(outlines))
    }
}

fn lifted(outline: &[Vec2]) -> impl Iterator<Item = Vec3> {
    outline.iter().map(|point| Vec3::new(point.x, 0.0, point.y))
}

/// The cells where an agent can stand.
pub struct Ground {
    context: Owned<rcContext>,
    cells: Owned<rcCompactHeightfield>,
    window: Window,
}

impl Ground {
    pub fn new(batch: &Batch, window: Window, marks: &Marks) -> Result<Self> {
        let context = quiet_context();
        let rc = context.get();
        let (min, max) = (window.bounds.min.to_array(), window.bounds.max.to_array());
        // SAFETY: each object is paired with its own free function, and is read only after the
        // step that fills it has succeeded. Points and outlines outlive the calls that read them.
        unsafe {
            let solid = Owned::new(rcAllocHeightfield(), rcFreeHeightField);
            let [width, depth] = window.cells.to_array();
            let (min, max) = (min.as_ptr(), max.as_ptr());
            ensure!(rcCreateHeightfield(
                rc,
                solid.get(),
                width,
                depth,
                min,
                max,
                CELL_SIZE,
                CELL_HEIGHT
            ));
            ensure!(batch.rasterize(&context, &solid, CLIMB_CELLS));
            rcFilterLowHangingWalkableObstacles(rc, CLIMB_CELLS, solid.get());
            rcFilterLedgeSpans(rc, HEIGHT_CELLS, CLIMB_CELLS, solid.get());
            rcFilterWalkableLowHeightSpans(rc, HEIGHT_CELLS, solid.get());

            let cells = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
            ensure!(rcBuildCompactHeightfield(
                rc,
                HEIGHT_CELLS,
                CLIMB_CELLS,
                solid.get(),
                cells.get()
            ));
            drop(solid);
            for Bounds { min, max } in &marks.obstacles {
                let (min, max) = (min.as_ref().as_ptr(), max.as_ref().as_ptr());
                rcMarkBoxArea(rc, min, max, RC_NULL_AREA, cells.get());
            }
            ensure!(rcErodeWalkableArea(rc, RADIUS_CELLS, cells.get()));
            let (low, high) = (window.bounds.min.y - 1.0, window.bounds.max.y + 1.0);
            for (outline, area) in &marks.areas {
                ensure!(outline.len() >= 3 && (1..RC_WALKABLE_AREA).contains(area));
                let points: Vec<Vec3> = lifted(outline).collect();
                let (first, count) = (points.as_ptr().cast(), points.len() as i32);
                rcMarkConvexPolyArea(rc, first, count, low, high, *area, cells.get());
            }
            Ok(Self { context, cells, window })
        }
    }

    /// Watershed regions, outlines, polygons, detail mesh and Detour's data. `None` without ground.
    pub fn into_tile(self) -> Result<Option<TileData>> {
        let (rc, cells) = (self.context.get(), self.cells.get());
        // SAFETY: `new` filled the cells. Each other object is paired with its own free function,
        // and is read only after the step that fills it has succeeded.
        unsafe {
            if (*cells).spanCount == 0 {
                return Ok(None);
            }
            ensure!(rcBuildDistanceField(rc, cells));
            ensure!(rcBuildRegions(
                rc,
                cells,
                self.window.border,
                MIN_REGION_CELLS,
                MERGE_REGION_CELLS
            ));
            let outlines = Owned::new(rcAllocContourSet(), rcFreeContourSet);
            let flags = rcBuildContoursFlags_RC_CONTOUR_TESS_WALL_EDGES as i32;
            ensure!(rcBuildContours(
                rc,
                cells,
                MAX_EDGE_ERROR,
                MAX_EDGE_CELLS,
                outlines.get(),
                flags
            ));
            if (*outlines.get()).nconts == 0 {
                return Ok(None);
            }
            let mesh = Owned::new(rcAllocPolyMesh(), rcFreePolyMesh);
            ensure!(rcBuildPolyMesh(rc, outlines.get(), MAX_CORNERS as i32, mesh.get()));
            if (*mesh.get()).npolys == 0 {
                return Ok(None);
            }
            let detail = Owned::new(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
            ensure!(rcBuildPolyMeshDetail(
                rc,
                mesh.get(),
                cells,
                DETAIL_SPACING,
                DETAIL_ERROR,
                detail.get()
            ));
            TileData::from_baked(&*mesh.get(), &*detail.get(), self.window.tile).map(Some)
        }
    }

    /// The tile's place, and its cells split into stories for the tile cache.
    pub(super) fn into_layers(self) -> Result<(IVec2, Owned<rcHeightfieldLayerSet>)> {
        let (rc, cells) = (self.context.get(), self.cells.get());
        // SAFETY: `new` filled the cells, and the layers are paired with their own free function.
        unsafe {
            let layers = Owned::new(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
            ensure!(rcBuildHeightfieldLayers(
                rc,
                cells,
                self.window.border,
                HEIGHT_CELLS,
                layers.get()
            ));
            Ok((self.window.tile, layers))
        }
    }
}
