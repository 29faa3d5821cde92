//! Axis-aligned rectangles.

use glam::DVec2;

/// A closed rectangle in plan view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
}

impl Default for Rect {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Rect {
    pub(crate) const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub(crate) fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(Self::at(point)))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub(crate) fn contains(self, point: DVec2) -> bool {
        self.overlaps(Self::at(point))
    }

    #[inline]
    pub(crate) fn distance_squared(self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO).length_squared()
    }

    pub(crate) fn corners(self) -> [DVec2; 4] {
        let Self { min, max } = self;
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }
}
