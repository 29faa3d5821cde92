//! Adds a round patch of influence.

use std::sync::Arc;

use wide::f32x4;
use wits_core::glam::UVec2;
use wits_core::{Error, Vec3};
use wits_decide::Curve;

use super::walls::open_lanes;
use super::{Blend, InfluenceMap, Region, checked, lanes};

/// How a [`Stamp`] weakens from its center to its rim.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Falloff<'a> {
    /// It does not.
    Constant,
    /// In a straight line, to 0.
    #[default]
    Linear,
    /// By a curve of nearness, which is 1 at the center and 0 at the rim.
    Curve(&'a Curve),
}

/// A round patch of influence.
///
/// ```
/// use wits_core::Vec3;
/// use wits_sense::{Blend, Falloff, Stamp};
///
/// let archer = Stamp::new(Vec3::ZERO, 20.0, 1.0).falloff(Falloff::Constant).stopped_by_walls();
/// let strongest_wins = archer.blend(Blend::Max);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stamp<'a> {
    center: Vec3,
    radius: f32,
    strength: f32,
    falloff: Falloff<'a>,
    blend: Blend,
    is_stopped_by_walls: bool,
}

impl<'a> Stamp<'a> {
    /// A stamp that adds `strength` at its center, falls off in a straight line, and reaches
    /// through walls. A negative strength takes away.
    pub fn new(center: Vec3, radius: f32, strength: f32) -> Self {
        let (falloff, blend) = (Falloff::Linear, Blend::Sum);
        Self { center, radius, strength, falloff, blend, is_stopped_by_walls: false }
    }

    /// With another falloff.
    pub fn falloff(self, falloff: Falloff<'a>) -> Self {
        Self { falloff, ..self }
    }

    /// With another way to join what the cells hold.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// It reaches only the cells that no wall hides from its center's cell.
    pub fn stopped_by_walls(self) -> Self {
        Self { is_stopped_by_walls: true, ..self }
    }

    #[inline(always)]
    fn at(&self, nearness: f32x4) -> f32x4 {
        let share = match self.falloff {
            Falloff::Constant => f32x4::ONE,
            Falloff::Linear => nearness,
            Falloff::Curve(curve) => f32x4::from_array(nearness.to_array().map(|x| curve.at(x))),
        };
        share * f32x4::splat(self.strength)
    }
}

impl InfluenceMap {
    /// Stamps the open cells whose centers are within the stamp's radius. One that is too small to
    /// be sure of holding a center, under 0.75 cells, puts its whole strength in the cell it is in.
    pub fn stamp(&mut self, layer: &str, stamp: &Stamp<'_>) -> Result<(), Error> {
        let (index, grid, walls) = (self.find(layer)?, self.grid, &*self.walls);
        checked("a stamp's strength", stamp.strength)?;
        let Stamp { mut center, mut radius, .. } = *stamp;
        if !(center.is_finite() && radius.is_finite() && radius >= 0.0) {
            let message = format!("a stamp at {center} cannot have the radius {radius}");
            return Err(Error::invalid(message).with_help("use finite numbers, and 0 or more"));
        }
        let source = grid.cell_at(center);
        let mut per_cell = grid.cell_size() / radius;
        if radius < 0.75 * grid.cell_size() {
            let Some(cell) = source else { return Ok(()) };
            (center, radius, per_cell) = (grid.center(cell), 0.5 * grid.cell_size(), 0.0);
        }
        let middle = grid.in_cells(center);
        let eye = middle.as_uvec2().min(grid.size() - 1);
        let cells = Arc::make_mut(&mut self.layers[index].cells);
        for span in grid.spans(Region::Circle(center, radius)) {
            let (first, flags) = (grid.cell(span.start), &walls.flags()[span.clone()]);
            let across = f32x4::splat(first.y as f32 + 0.5 - middle.y);
            lanes::update(&mut cells[span], |at, old| {
                let columns = [0, 1, 2, 3].map(|lane| first.x + at as u32 + lane);
                let along =
                    f32x4::from_array(columns.map(|x| x as f32 + 0.5)) - f32x4::splat(middle.x);
                let distance = (along * along + across * across).sqrt() * f32x4::splat(per_cell);
                let nearness = (f32x4::ONE - distance) & distance.simd_lt(f32x4::ONE);
                let mut is_reached = open_lanes(flags, at);
                if stamp.is_stopped_by_walls {
                    let sees = |x| walls.is_in_sight(&grid, eye, UVec2::new(x, first.y));
                    is_reached &=
                        f32x4::from_array(columns.map(sees).map(f32::from)).simd_eq(f32x4::ONE);
                }
                stamp.blend.of(old, stamp.at(nearness)) & is_reached | old & !is_reached
            });
        }
        Ok(())
    }
}
