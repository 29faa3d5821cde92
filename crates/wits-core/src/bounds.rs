use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A box along the axes. Its faces belong to it, so a box with no thickness is not empty.
///
/// ```
/// use wits_core::{Bounds, Vec3};
///
/// let floor = Bounds::of([Vec3::ZERO, Vec3::new(4.0, 0.0, 2.0)]);
/// assert!(floor.contains(Vec3::X));
/// assert!(floor.grown(Vec3::Y).contains(Vec3::ONE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box that holds no point.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The box from `min` to `max`. It is empty if `min` is above `max` on any axis.
    #[inline]
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    /// The smallest box that holds all the points.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| Self {
            min: bounds.min.min(point),
            max: bounds.max.max(point),
        })
    }

    /// Whether the box holds no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if other.is_empty() {
            self
        } else if self.is_empty() {
            other
        } else {
            Self { min: self.min.min(other.min), max: self.max.max(other.max) }
        }
    }

    /// The smallest box that holds this one and the point.
    #[inline]
    #[must_use]
    pub fn including(self, point: Vec3) -> Self {
        self.union(Self::new(point, point))
    }

    /// The box with each face moved out by the margin of its axis. An empty box stays empty.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: Vec3) -> Self {
        if self.is_empty() { self } else { Self::new(self.min - margin, self.max + margin) }
    }

    /// Whether the boxes share a point. Touching counts.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let reaches = self.min.cmple(other.max) & other.min.cmple(self.max);
        reaches.all() && !self.is_empty() && !other.is_empty()
    }

    /// Whether the point is inside the box or on it.
    #[inline]
    pub fn contains(self, point: Vec3) -> bool {
        (self.min.cmple(point) & point.cmple(self.max)).all()
    }

    /// The length of each side; zero for an empty box.
    #[inline]
    pub fn size(self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.max - self.min }
    }

    /// The middle; the origin for an empty box.
    #[inline]
    pub fn center(self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.min * 0.5 + self.max * 0.5 }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}
