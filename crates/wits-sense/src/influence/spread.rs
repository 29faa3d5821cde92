//! One step of spreading.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use wide::{f32x4, i32x4};
use wits_core::Error;

use super::lanes::{having, load, load_flags, tidy, update};
use super::walls::STEPS;
use super::{InfluenceMap, LayerSettings, Spread};

/// The cells around four in a row. Each neighbor is named by its place in [`STEPS`].
struct Neighbors<'a> {
    /// Six cells of each of three rows.
    rows: [&'a [f32]; 3],
    exits: i32x4,
}

impl Neighbors<'_> {
    #[inline(always)]
    fn value(&self, step: usize) -> f32x4 {
        let [x, z] = STEPS[step];
        load(self.rows[(1 + z) as usize], (1 + x) as usize)
    }

    #[inline(always)]
    fn is_open(&self, step: usize) -> f32x4 {
        having(self.exits, 1 << step)
    }

    /// The highest and the lowest of four neighbors, with 0 for those behind walls.
    #[inline(always)]
    fn extremes(&self, first: usize) -> [f32x4; 2] {
        let open = |step| self.value(first + step) & self.is_open(first + step);
        let [a, b, c, d] = [open(0), open(1), open(2), open(3)];
        [a.fast_max(b).fast_max(c.fast_max(d)), a.fast_min(b).fast_min(c.fast_min(d))]
    }
}

impl InfluenceMap {
    /// Spreads a layer by one cell.
    pub fn spread(&mut self, layer: &str, spread: Spread) -> Result<(), Error> {
        let index = self.find(layer)?;
        LayerSettings::default().spread(spread).check()?;
        self.spread_at(index, spread);
        Ok(())
    }

    pub(super) fn spread_at(&mut self, index: usize, spread: Spread) {
        match spread {
            Spread::Flow(meters) => {
                let kept = |cells: f32| libm::exp2f(-cells * self.grid.cell_size() / meters);
                let [straight, diagonal] = [1.0, SQRT_2].map(kept).map(f32x4::splat);
                self.sweep(
                    index,
                    #[inline(always)]
                    |own, around| {
                        let [side_high, side_low] = around.extremes(0);
                        let [corner_high, corner_low] = around.extremes(4);
                        let high =
                            own.fast_max(side_high * straight).fast_max(corner_high * diagonal);
                        let low = own.fast_min(side_low * straight).fast_min(corner_low * diagonal);
                        let is_positive = high.simd_ge(-low);
                        high & is_positive | low & !is_positive
                    },
                );
            }
            Spread::Blur(share) => {
                let part = f32x4::splat(share / 5.0);
                self.sweep(
                    index,
                    #[inline(always)]
                    |own, around| {
                        let gain = |step| (around.value(step) - own) & around.is_open(step);
                        own + ((gain(0) + gain(1)) + (gain(2) + gain(3))) * part
                    },
                );
            }
        }
    }

    /// Replaces each value by a function of it and of its neighbors, as they were before the sweep.
    #[inline(always)]
    fn sweep(&mut self, index: usize, new: impl Fn(f32x4, &Neighbors<'_>) -> f32x4) {
        let cells = &mut self.layers[index].cells;
        if cells.iter().all(|&value| value == 0.0) {
            return;
        }
        let (cells, width) = (Arc::make_mut(cells), self.grid.width());
        // Copies of three rows, with room on both sides so that no load needs a special case.
        let padded = width + 5;
        let (before, rest) = self.rows.zeros(3 * padded).split_at_mut(padded);
        let (middle, after) = rest.split_at_mut(padded);
        let mut rows = [before, middle, after];
        rows[2][1..=width].copy_from_slice(&cells[..width]);
        for (row, exits) in self.walls.exits().chunks(width).enumerate() {
            rows.rotate_left(1);
            if let Some(next) = cells.get((row + 1) * width..(row + 2) * width) {
                rows[2][1..=width].copy_from_slice(next);
            }
            let [before, middle, after] = [&*rows[0], &*rows[1], &*rows[2]];
            update(
                &mut cells[row * width..][..width],
                #[inline(always)]
                |at, own| {
                    let rows = [&before[at..at + 6], &middle[at..at + 6], &after[at..at + 6]];
                    tidy(new(own, &Neighbors { rows, exits: load_flags(exits, at) }))
                },
            );
        }
    }
}
