//! Prepares a level's triangles for baking, and sorts them into tiles.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec3, Vec3Swizzles};
use wits_core::Error;

use super::diagnosis::explain_extent;
use super::grid::Grid;
use super::palette::Palette;
use super::solids::{Solid, solids};
use crate::level::{Level, Part};
use crate::plane::rect::Rect;
use crate::threads;

/// The most cells in the rectangle of one bake: 9.8 km square with the default settings.
const MOST_CELLS: i64 = 1 << 30;
/// The most pairs of a triangle and a tile that it may touch, beyond the first few of each.
const MOST_PAIRS: u64 = 1 << 25;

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
        let mut pairs = 0;
        for (triangle, touched) in batches.iter().flatten() {
            let count: usize =
                rows_touched(grid, triangle, *touched).map(|(_, row)| row.len()).sum();
            pairs += count.saturating_sub(4) as u64;
            if pairs > MOST_PAIRS {
                let message = "the level has too many large triangles that lie over each other";
                return Err(explain_extent(level, message.to_owned()));
            }
        }
        if batches.len() > u32::MAX as usize / BATCH {
            return Err(too_large(level, grid));
        }

        let places =
            (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
        let mut bins: Vec<_> = places.map(|tile| (tile, Vec::new())).collect();
        for (batch, start) in batches.iter().zip((0..).step_by(BATCH)) {
            for ((triangle, touched), number) in batch.iter().zip(start..) {
                for (z, row) in rows_touched(grid, triangle, *touched) {
                    for x in row {
                        bins[((z - first.y) * size.x as i32 + x - first.x) as usize].1.push(number);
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

/// The tiles of each row that a triangle may touch. A long one, as to a stray vertex, touches few of
/// the tiles of its box.
#[inline]
fn rows_touched(
    grid: &Grid,
    triangle: &Triangle,
    [from, to]: [IVec2; 2],
) -> impl Iterator<Item = (i32, Range<i32>)> {
    let is_small = (to - from).min_element() < 2;
    (from.y..to.y + 1).map(move |z| {
        if is_small {
            return (z, from.x..to.x + 1);
        }
        let near = grid.window_corner(IVec2::new(0, z)).y - grid.cell_size;
        let far = near + (grid.window() + 2) as f64 * grid.cell_size;
        let corners = triangle.corners.map(|corner| corner.xz().as_dvec2());
        let mut within = Rect::EMPTY;
        for (a, b) in [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (corners[a], corners[b])) {
            if a.y.max(b.y) >= near && a.y.min(b.y) <= far {
                let cut = |end: DVec2| match end.y.clamp(near, far) {
                    z if z == end.y => end,
                    z => a.lerp(b, (z - a.y) / (b.y - a.y)),
                };
                within = within.union(Rect::of([cut(a), cut(b)]));
            }
        }
        if within.is_empty() {
            return (z, 0..0);
        }
        let [left, right] = grid.tiles_near(within.grown(grid.cell_size));
        (z, left.x.max(from.x)..right.x.min(to.x) + 1)
    })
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
    explain_extent(level, message)
}
