//! Prepares a level's triangles for baking, and sorts them into tiles.

use glam::{IVec2, Vec3};
use wits_core::{Error, ErrorKind};

use super::grid::Grid;
use super::palette::Palette;
use super::solids::closed_triangles;
use crate::level::Level;
use crate::plane::lattice::flatten;
use crate::plane::rect::Rect;

/// The most cells in the rectangle of one bake: 9.8 km square with the default settings.
const MOST_CELLS: i64 = 1 << 30;
/// The most pairs of a triangle and a tile that it may touch.
const MOST_PAIRS: u64 = 1 << 27;

pub(crate) struct Triangle {
    pub(crate) corners: [Vec3; 3],
    pub(crate) ground: u16,
    pub(crate) walkable: bool,
    /// Part of a closed solid that is to have no mesh inside.
    pub(crate) closed: bool,
}

/// The triangles near each tile of a rectangle of tiles.
pub(crate) struct TileBins {
    triangles: Vec<Triangle>,
    bins: Vec<(IVec2, Vec<u32>)>,
}

impl TileBins {
    pub(crate) fn new(
        level: &Level,
        grid: &Grid,
        palette: &Palette,
        fill_solids: bool,
        [first, last]: [IVec2; 2],
    ) -> Result<Self, Error> {
        let size = (last - first + 1).as_i64vec2();
        if size.element_product() > MOST_CELLS / i64::from(grid.tile_cells.max(64)).pow(2) {
            return Err(too_large(level, grid));
        }
        let tiles =
            (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
        let mut this =
            Self { triangles: Vec::new(), bins: tiles.map(|tile| (tile, Vec::new())).collect() };
        let reach = |low: Vec3, high: Vec3| {
            let [from, to] = grid.tiles_near(Rect { min: flatten(low), max: flatten(high) });
            Some([from.max(first), to.min(last)]).filter(|[from, to]| from.cmple(*to).all())
        };

        let closed = if fill_solids { closed_triangles(level) } else { Vec::new() };
        let (mut earlier, mut pairs) = (0, 0);
        for part in level.parts() {
            let closed = closed.get(earlier..).unwrap_or_default();
            earlier += part.triangles().len();
            if part.bounds().is_empty() || reach(part.bounds().min, part.bounds().max).is_none() {
                continue;
            }
            let ground_of = palette.numbers(part);
            for (number, indices) in part.triangles().iter().enumerate() {
                let corners @ [a, b, c] = indices.map(|index| part.vertices()[index as usize]);
                let Some([from, to]) = reach(a.min(b).min(c), a.max(b).max(c)) else { continue };
                pairs += (to - from + 1).element_product() as u64;
                if pairs > MOST_PAIRS {
                    return Err(too_large(level, grid));
                }
                for z in from.y - first.y..=to.y - first.y {
                    for x in from.x - first.x..=to.x - first.x {
                        this.bins[(z * size.x as i32 + x) as usize]
                            .1
                            .push(this.triangles.len() as u32);
                    }
                }
                let normal = (b - a).cross(c - a);
                // The allowance keeps level ground walkable at a slope of 0, and a ramp at its own angle.
                let walkable =
                    normal.y > 0.0 && normal.y >= (grid.flatness - 1e-6) * normal.length();
                let closed = closed.get(number) == Some(&true);
                this.triangles.push(Triangle {
                    corners,
                    ground: ground_of(number),
                    walkable,
                    closed,
                });
            }
        }
        Ok(this)
    }

    /// Each tile, with the numbers of its triangles.
    pub(crate) fn tiles(&self) -> &[(IVec2, Vec<u32>)] {
        &self.bins
    }

    pub(crate) fn triangle(&self, number: u32) -> &Triangle {
        &self.triangles[number as usize]
    }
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
