//! One step of spreading.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use wide::f32x4;
use wits_core::Error;

use super::lanes::{having, load, load_flags, tidy, update};
use super::walls::STEPS;
use super::{InfluenceMap, LayerSettings, Spread};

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
                let kept = [1.0, SQRT_2].map(kept).map(f32x4::splat);
                self.sweep::<8>(index, |own, around| {
                    let (mut high, mut low) = (own, own);
                    for (step, (value, is_open)) in around.into_iter().enumerate() {
                        let arriving = (value & is_open) * kept[step / 4];
                        (high, low) = (high.fast_max(arriving), low.fast_min(arriving));
                    }
                    let is_positive = high.simd_ge(-low);
                    high & is_positive | low & !is_positive
                });
            }
            Spread::Blur(share) => {
                let part = f32x4::splat(share / 5.0);
                self.sweep::<4>(index, |own, around| {
                    let [a, b, c, d] = around.map(|(value, is_open)| (value - own) & is_open);
                    own + ((a + b) + (c + d)) * part
                });
            }
        }
    }

    /// Replaces each value by a function of it and of its first `N` neighbors, each with a mask of
    /// whether the way there is open. All of them are read as they were before the sweep.
    #[inline(always)]
    fn sweep<const N: usize>(
        &mut self,
        index: usize,
        new: impl Fn(f32x4, [(f32x4, f32x4); N]) -> f32x4,
    ) {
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
            update(&mut cells[row * width..][..width], |at, own| {
                let exits = load_flags(exits, at);
                let mut around = [(own, own); N];
                for (bit, [x, z]) in STEPS.into_iter().enumerate().take(N) {
                    let values = load(rows[(1 + z) as usize], at + (1 + x) as usize);
                    around[bit] = (values, having(exits, 1 << bit));
                }
                tidy(new(own, around))
            });
        }
    }
}
