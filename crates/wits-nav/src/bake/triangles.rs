//! Prepares a level's triangles for baking, and sorts them into tiles.

use std::ops::Range;

use glam::{IVec2, Vec3, Vec3Swizzles};
use wits_core::{Error, ErrorKind};

use super::grid::Grid;
use super::palette::Palette;
use super::solids::{Solid, solids};
use crate::level::{Level, Part};
use crate::plane::rect::Rect;
use crate::threads;

/// The most cells in the rectangle of one bake: 9.8 km square with the default settings.
const MOST_CELLS: i64 = 1 << 30;
/// The most pairs of a triangle and a tile that it may touch.
const MOST_PAIRS: u64 = 1 << 27;

/// The triangles that one thread prepares at a time.
const BATCH: usize = 512;

pub(crate) struct Triangle {
    pub(crate) corners: [Vec3; 3],
    pub(crate) ground: u16,
    pub(crate) walkable: bool,
    /// The solid that it bounds, if that is to have no mesh inside.
    pub(crate) solid: Option<Solid>,
}

/// The triangles of a run of one part, each with the first and last tile that it may touch.
type Batch = Vec<(Triangle, [IVec2; 2])>;

/// The triangles near each tile of a rectangle of tiles.
pub(crate) struct TileBins {
    batches: Vec<Batch>,
    /// Each tile's triangles, numbered as if every batch were full.
    bins: Vec<(IVec2, Vec<u32>)>,
}

impl TileBins {
    pub(crate) fn new(
        level: &Level,
        grid: &Grid,
        palette: &Palette,
        fill_solids: bool,
        tiles @ [first, last]: [IVec2; 2],
    ) -> Result<Self, Error> {
        let size = (last - first + 1).as_i64vec2();
        if size.x * size.y > MOST_CELLS / i64::from(grid.tile_cells.max(64)).pow(2) {
            return Err(too_large(level, grid));
        }
        let closed = if fill_solids { solids(level) } else { Vec::new() };
        let (mut runs, mut earlier) = (Vec::new(), 0);
        for part in level.parts() {
            let (bounds, count) = (part.bounds(), part.triangles().len());
            if count > 0 && tiles_touched(grid, bounds.min, bounds.max, tiles).is_some() {
                let closed = closed.get(earlier..).unwrap_or_default();
                runs.extend(
                    (0..count)
                        .step_by(BATCH)
                        .map(|start| (part, start..count.min(start + BATCH), closed)),
                );
            }
            earlier += count;
        }
        let batches = threads::map_light(&runs, |(part, run, closed)| {
            prepare(part, run.clone(), closed, grid, palette, tiles)
        });
        let pairs: u64 = batches
            .iter()
            .flatten()
            .map(|(_, [from, to])| (to - from + 1).element_product() as u64)
            .sum();
        if pairs > MOST_PAIRS || batches.len() > u32::MAX as usize / BATCH {
            return Err(too_large(level, grid));
        }

        let places =
            (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
        let mut bins: Vec<_> = places.map(|tile| (tile, Vec::new())).collect();
        for (batch, start) in batches.iter().zip((0..).step_by(BATCH)) {
            for ((_, [from, to]), number) in batch.iter().zip(start..) {
                for z in from.y - first.y..to.y - first.y + 1 {
                    for x in from.x - first.x..to.x - first.x + 1 {
                        bins[(z * size.x as i32 + x) as usize].1.push(number);
                    }
                }
            }
        }
        // With the fullest first, no thread is left with a long tile at the end.
        bins.sort_by_key(|(_, numbers)| std::cmp::Reverse(numbers.len()));
        Ok(Self { batches, bins })
    }

    /// Each tile, with the numbers of its triangles.
    pub(crate) fn tiles(&self) -> &[(IVec2, Vec<u32>)] {
        &self.bins
    }

    #[inline]
    pub(crate) fn triangle(&self, number: u32) -> &Triangle {
        &self.batches[number as usize / BATCH][number as usize % BATCH].0
    }
}

/// The first and last of `tiles` that a box may touch.
#[inline]
fn tiles_touched(
    grid: &Grid,
    low: Vec3,
    high: Vec3,
    [first, last]: [IVec2; 2],
) -> Option<[IVec2; 2]> {
    let [from, to] = grid.tiles_near(Rect { min: low.xz().as_dvec2(), max: high.xz().as_dvec2() });
    Some([from.max(first), to.min(last)]).filter(|[from, to]| from.cmple(*to).all())
}

fn prepare(
    part: &Part,
    run: Range<usize>,
    closed: &[Option<Solid>],
    grid: &Grid,
    palette: &Palette,
    tiles: [IVec2; 2],
) -> Batch {
    let (ground_of, vertices) = (palette.numbers(part), part.vertices());
    let mut batch = Vec::with_capacity(run.len());
    for (indices, number) in part.triangles()[run.clone()].iter().zip(run) {
        let corners @ [a, b, c] = indices.map(|index| vertices[index as usize]);
        if let Some(touched) = tiles_touched(grid, a.min(b).min(c), a.max(b).max(c), tiles) {
            let normal = (b - a).cross(c - a);
            // The allowance keeps level ground walkable at a slope of 0, and a ramp at its own angle.
            let walkable = normal.y > 0.0 && normal.y >= (grid.flatness - 1e-6) * normal.length();
            let solid = closed.get(number).copied().flatten();
            batch.push((Triangle { corners, ground: ground_of(number), walkable, solid }, touched));
        }
    }
    batch
}

fn too_large(level: &Level, grid: &Grid) -> Error {
    let size = level.bounds().size();
    let message = format!(
        "the level is {:.0} by {:.0} m, too large to bake with cells of {:.3} m",
        size.x, size.z, grid.cell_size
    );
    Error::new(ErrorKind::TooLarge, message)
        .with_help("if it is in centimeters, set scale to 0.01; else look for a stray vertex, or raise cell_size")
}
