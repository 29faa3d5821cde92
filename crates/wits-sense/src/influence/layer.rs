//! Reading a layer.

use wide::f32x4;
use wits_core::glam::UVec2;
use wits_core::{Name, Vec2, Vec3};

use super::lanes::load;
use super::walls::open_lanes;
use super::{InfluenceMap, Layer, LayerSettings, Region};

/// One layer of an [`InfluenceMap`], to read.
#[derive(Clone, Copy, Debug)]
pub struct InfluenceLayer<'a> {
    pub(super) map: &'a InfluenceMap,
    pub(super) layer: &'a Layer,
}

impl<'a> InfluenceLayer<'a> {
    /// Its name.
    pub fn name(&self) -> Name {
        self.layer.name
    }

    /// How it decays and spreads.
    pub fn settings(&self) -> LayerSettings {
        self.layer.settings
    }

    /// Every cell's value, row by row.
    pub fn cells(&self) -> &'a [f32] {
        &self.layer.cells
    }

    /// One cell's value; 0 outside the grid.
    pub fn at(&self, cell: UVec2) -> f32 {
        self.map.grid.index(cell).map_or(0.0, |index| self.layer.cells[index])
    }

    /// The value at a position, blended from the four nearest cells; 0 outside the grid. Cells that
    /// are blocked, or behind a wall from the position's own cell, are left out of the blend.
    pub fn sample(&self, position: Vec3) -> f32 {
        let map = self.map;
        let Some(own) = map.grid.cell_at(position) else { return 0.0 };
        let offset = map.grid.in_cells(position) - (own.as_vec2() + 0.5);
        let (toward, far) = (offset.signum().as_ivec2(), offset.abs());
        let (mut sum, mut total) = (0.0, 0.0);
        for corner in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
            let cell = own.wrapping_add_signed(toward * corner.as_ivec2());
            let is_near = cell == own || map.is_blocked(own) || map.is_open_between(own, cell);
            if is_near && !map.is_blocked(cell) {
                let shares = Vec2::select(corner.cmpeq(UVec2::ONE), far, 1.0 - far);
                sum += self.at(cell) * (shares.x * shares.y);
                total += shares.x * shares.y;
            }
        }
        if total > 0.0 { sum / total } else { 0.0 }
    }

    /// The sum of a region's cells.
    pub fn sum(&self, region: Region) -> f32 {
        let row = |values: &[f32]| {
            let fours = (0..values.len()).step_by(4).map(|at| load(values, at));
            let [a, b, c, d] = fours.fold(f32x4::ZERO, |sum, four| sum + four).to_array();
            f64::from((a + b) + (c + d))
        };
        self.map.grid.spans(region).fold(0.0, |sum, span| sum + row(&self.cells()[span])) as f32
    }

    /// The center and the value of a region's highest open cell. Of equal cells it is the first,
    /// row by row.
    pub fn highest(&self, region: Region) -> Option<(Vec3, f32)> {
        self.best(region, 1.0)
    }

    /// As [`highest`](Self::highest), for the lowest.
    pub fn lowest(&self, region: Region) -> Option<(Vec3, f32)> {
        self.best(region, -1.0)
    }

    fn best(&self, region: Region, sign: f32) -> Option<(Vec3, f32)> {
        let (grid, mut best, mut record) = (self.map.grid, None, f32::NEG_INFINITY);
        for span in grid.spans(region) {
            let values = &self.cells()[span.clone()];
            let flags = &self.map.walls.flags()[span.clone()];
            for at in (0..values.len()).step_by(4) {
                let signed = load(values, at) * f32x4::splat(sign);
                if !(signed.simd_gt(f32x4::splat(record)) & open_lanes(flags, at)).any() {
                    continue;
                }
                for (index, value) in (span.start + at..span.end).zip(signed.to_array()) {
                    if value > record && !self.map.walls.is_blocked(index) {
                        (best, record) = (Some(index), value);
                    }
                }
            }
        }
        best.map(|index| (grid.center(grid.cell(index)), self.cells()[index]))
    }
}
