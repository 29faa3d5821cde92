//! The height of the ground in one layer of a tile, kept apart from the polygons so that cutting
//! them loses no detail.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::plane::rect::Rect;

const BLOCK: usize = 8;
const LEVEL: u32 = u32::MAX;

/// Eight by eight cells. Heights are in millimeters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Block(
    /// Which cells have ground.
    u64,
    /// The lowest height.
    i32,
    /// The highest height.
    i32,
    /// Where its 64 rises above the lowest start, or [`LEVEL`] if it needs none.
    u32,
);

/// Heights at the centers of a rectangle of cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HeightGrid {
    corner: DVec2,
    cell_size: f64,
    blocks_wide: u32,
    blocks: Vec<Block>,
    rises: Vec<u16>,
}

impl HeightGrid {
    /// The mark of a cell with no ground.
    pub(crate) const NO_GROUND: i32 = i32::MIN;

    /// Packs rows of `width` heights in millimeters, whose first cell starts at `corner`.
    pub(crate) fn new(corner: DVec2, cell_size: f64, width: usize, millimeters: &[i32]) -> Self {
        let depth = millimeters.len() / width;
        let blocks_wide = width.div_ceil(BLOCK);
        let mut grid = Self {
            corner,
            cell_size,
            blocks_wide: blocks_wide as u32,
            blocks: Vec::new(),
            rises: Vec::new(),
        };
        for top in (0..depth).step_by(BLOCK) {
            for left in (0..width).step_by(BLOCK) {
                let mut cells = [Self::NO_GROUND; BLOCK * BLOCK];
                let count = BLOCK.min(width - left);
                for (z, row) in (top..depth).zip(cells.chunks_mut(BLOCK)) {
                    row[..count].copy_from_slice(&millimeters[z * width + left..][..count]);
                }
                grid.push_block(&cells);
            }
        }
        grid
    }

    fn push_block(&mut self, cells: &[i32; BLOCK * BLOCK]) {
        let (mut mask, mut low, mut high) = (0, i32::MAX, i32::MIN);
        for (bit, &height) in
            cells.iter().enumerate().filter(|(_, height)| **height != Self::NO_GROUND)
        {
            (mask, low, high) = (mask | 1 << bit, low.min(height), high.max(height));
        }
        let start = if low < high { self.rises.len() as u32 } else { LEVEL };
        if low < high {
            self.rises.extend(
                cells.iter().map(|height| height.saturating_sub(low).clamp(0, 0xffff) as u16),
            );
        }
        self.blocks.push(Block(mask, low, high, start));
    }

    /// Whether the numbers fit together, as those from a file might not.
    pub(crate) fn is_sound(&self) -> bool {
        let fits = |&Block(.., start): &Block| {
            start == LEVEL || start as usize + BLOCK * BLOCK <= self.rises.len()
        };
        self.corner.is_finite()
            && self.cell_size > 0.0
            && self.blocks_wide > 0
            && self.blocks.iter().all(fits)
    }

    #[inline]
    fn cell(&self, x: i32, z: i32) -> Option<f64> {
        let (x, z) = (usize::try_from(x).ok()?, usize::try_from(z).ok()?);
        let wide = self.blocks_wide as usize;
        let &Block(mask, low, _, start) =
            self.blocks.get(z / BLOCK * wide + x / BLOCK).filter(|_| x / BLOCK < wide)?;
        let bit = z % BLOCK * BLOCK + x % BLOCK;
        (mask >> bit & 1 == 1).then(|| {
            f64::from(low)
                + if start == LEVEL { 0.0 } else { self.rises[start as usize + bit].into() }
        })
    }

    /// The height at a point, blended from the cells around it that have ground.
    pub(crate) fn sample(&self, point: DVec2) -> Option<f32> {
        // The offset makes truncation round down for the few cells before the corner.
        let place =
            ((point - self.corner) / self.cell_size + 3.5).min(DVec2::splat(1e6)).max(DVec2::ZERO);
        let (x, z) = (place.x as i32, place.y as i32);
        let part = place - DVec2::new(x.into(), z.into());
        let blend = |reach: i32| {
            let (mut sum, mut weights) = (0.0, 0.0);
            for dz in 1 - reach..=reach {
                for dx in 1 - reach..=reach {
                    if let Some(height) = self.cell(x - 4 + dx, z - 4 + dz) {
                        let nearness =
                            f64::from(reach) - (DVec2::new(dx.into(), dz.into()) - part).abs();
                        let weight = nearness.element_product() + 1e-9;
                        (sum, weights) = (sum + height * weight, weights + weight);
                    }
                }
            }
            (weights > 0.0).then(|| (sum / (weights * 1000.0)) as f32)
        };
        // A simplified outline can pass more than a cell from the nearest center.
        blend(1).or_else(|| blend(2))
    }

    /// Heights between which all ground in `rect` lies.
    pub(crate) fn range(&self, rect: Rect) -> [f32; 2] {
        let block_at =
            |point: DVec2| ((point - self.corner) / (self.cell_size * BLOCK as f64)).as_uvec2();
        let rect = rect.grown(self.cell_size);
        let (first, last) = (block_at(rect.min), block_at(rect.max));
        let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
        for row in self
            .blocks
            .chunks(self.blocks_wide as usize)
            .take(last.y as usize + 1)
            .skip(first.y as usize)
        {
            for &Block(_, low, high, _) in
                row.iter().take(last.x as usize + 1).skip(first.x as usize)
            {
                (lowest, highest) = (lowest.min(low), highest.max(high));
            }
        }
        [lowest as f32 / 1000.0, highest as f32 / 1000.0]
    }
}
