//! Where the cells are, and which of them a region holds.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wits_core::glam::UVec2;
use wits_core::{Bounds, Error, ErrorKind, Vec2, Vec3, planar};

use super::InfluenceMap;

/// The square cells of an [`InfluenceMap`]. A cell is named by its column, along X, and its row,
/// along Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InfluenceGrid {
    corner: Vec3,
    cell_size: f32,
    size: UVec2,
}

/// A part of a map, seen from above. It holds the cells whose centers are in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Region {
    /// The whole map.
    Everywhere,
    /// A circle, by its center and its radius.
    Circle(Vec3, f32),
    /// A box, whose heights do not matter.
    Box(Bounds),
}

impl InfluenceGrid {
    pub(super) fn covering(bounds: Bounds, cell_size: f32) -> Result<Self, Error> {
        if bounds.is_empty() || !bounds.size().is_finite() {
            return Err(Error::invalid("an influence map's bounds must be finite, and not empty"));
        }
        let size = (planar::from_world(bounds.size()) / cell_size).ceil().as_uvec2();
        let grid = Self { corner: bounds.min, cell_size, size: size.max(UVec2::ONE) };
        grid.check().map(|()| grid)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { corner, cell_size, size: UVec2 { x, y } } = *self;
        let most = InfluenceMap::MOST_CELLS;
        if !(1e-3..=1e6).contains(&cell_size) {
            let message = format!("the cell size is {cell_size}, but must be from 0.001 to 1e6");
            Err(Error::invalid(message))
        } else if !corner.is_finite() || x == 0 || y == 0 {
            Err(Error::invalid("an influence map's bounds must be finite, and not empty"))
        } else if u64::from(x) * u64::from(y) > u64::from(most) {
            let message = format!("an influence map of {x} by {y} cells has more than {most}");
            Err(Error::new(ErrorKind::TooLarge, message).with_help("use larger cells"))
        } else {
            Ok(())
        }
    }

    /// The number of columns and of rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The side of a cell, in meters.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The lowest corner of the first cell.
    pub fn corner(&self) -> Vec3 {
        self.corner
    }

    /// The middle of a cell, at the height of the [`corner`](Self::corner).
    pub fn center(&self, cell: UVec2) -> Vec3 {
        self.corner + planar::to_world((cell.as_vec2() + 0.5) * self.cell_size)
    }

    /// The cell that a position is over, if any.
    pub fn cell_at(&self, position: Vec3) -> Option<UVec2> {
        let place = self.in_cells(position);
        let is_inside = place.cmpge(Vec2::ZERO).all() && place.cmple(self.size.as_vec2()).all();
        is_inside.then(|| place.as_uvec2().min(self.size - 1))
    }

    /// A position in cells from the corner.
    pub(super) fn in_cells(&self, position: Vec3) -> Vec2 {
        planar::from_world(position - self.corner) / self.cell_size
    }

    pub(super) fn len(&self) -> usize {
        self.width() * self.size.y as usize
    }

    pub(super) fn width(&self) -> usize {
        self.size.x as usize
    }

    pub(super) fn index(&self, cell: UVec2) -> Option<usize> {
        cell.cmplt(self.size).all().then(|| cell.y as usize * self.width() + cell.x as usize)
    }

    pub(super) fn cell(&self, index: usize) -> UVec2 {
        UVec2::new((index % self.width()) as u32, (index / self.width()) as u32)
    }

    /// The indices of a region's cells, a row at a time.
    pub(super) fn spans(self, region: Region) -> impl Iterator<Item = Range<usize>> {
        let (low, high) = match region {
            Region::Everywhere => (Vec2::ZERO, self.size.as_vec2()),
            Region::Box(bounds) => (self.in_cells(bounds.min), self.in_cells(bounds.max)),
            Region::Circle(center, radius) => {
                (self.in_cells(center - radius), self.in_cells(center + radius))
            }
        };
        centers_between(low.y, high.y, self.size.y).filter_map(move |row| {
            let (left, right) = if let Region::Circle(center, radius) = region {
                let (center, radius) = (self.in_cells(center), radius / self.cell_size);
                let across = row as f32 + 0.5 - center.y;
                let half = (radius * radius - across * across).sqrt();
                (center.x - half, center.x + half)
            } else {
                (low.x, high.x)
            };
            let Range { start, end } = centers_between(left, right, self.size.x);
            (start < end).then(|| row * self.width() + start..row * self.width() + end)
        })
    }
}

fn centers_between(low: f32, high: f32, count: u32) -> Range<usize> {
    let cell = |place: f32| (place as u32).min(count) as usize;
    if low <= high { cell((low - 0.5).ceil())..cell((high + 0.5).floor()) } else { 0..0 }
}
