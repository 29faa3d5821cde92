//! The ground that a target covers.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use wits_core::{Error, Vec2, Vec3, planar};

/// The farthest that a footprint may reach from its center, in meters.
const LARGEST: f32 = 1000.0;
const MOST_CORNERS: usize = 256;

/// The ground that a target covers, seen from above: a circle, or an outline such as a wall's.
///
/// ```
/// use wits_core::{Vec2, Vec3};
/// use wits_group::Footprint;
///
/// let wall = Footprint::rectangle(Vec2::new(0.0, 10.0), Vec2::new(8.0, 12.0), 0.0);
/// assert_eq!(wall.nearest(Vec3::new(3.0, 0.0, 4.0)), Vec3::new(3.0, 0.0, 10.0));
/// assert_eq!(wall.distance(Vec3::new(3.0, 0.0, 4.0)), 6.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    center: Vec3,
    shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Circle(f32),
    /// From the center, with the inside on the left of each edge.
    Outline(Vec<Vec2>),
}

/// A point beside a footprint, and the point of its edge that it faces. Both are from the center.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Beside {
    pub(crate) point: Vec2,
    pub(crate) aim: Vec2,
}

impl Footprint {
    /// A circle around a point on the ground. The radius may be 0.
    pub fn circle(center: Vec3, radius: f32) -> Self {
        Self { center, shape: Shape::Circle(radius) }
    }

    /// A rectangle between two opposite corners, on ground at the height `y`.
    pub fn rectangle(min: Vec2, max: Vec2, y: f32) -> Self {
        Self::outline([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], y)
    }

    /// An outline in X and Z, running either way, on ground at the height `y`.
    pub fn outline(points: impl IntoIterator<Item = Vec2>, y: f32) -> Self {
        let mut corners: Vec<Vec2> = points.into_iter().collect();
        corners.dedup();
        let middle = corners.iter().sum::<Vec2>() / corners.len().max(1) as f32;
        corners.iter_mut().for_each(|corner| *corner -= middle);
        if signed_area(&corners) < 0.0 {
            corners.reverse();
        }
        Self { center: planar::to_world(middle).with_y(y), shape: Shape::Outline(corners) }
    }

    /// Its middle, on the ground.
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// The point of its edge that is nearest to a position.
    pub fn nearest(&self, from: Vec3) -> Vec3 {
        let from = self.offset_of(from);
        self.at(match &self.shape {
            Shape::Circle(radius) => from.normalize_or(Vec2::X) * *radius,
            Shape::Outline(corners) => edges(corners)
                .map(|edge| nearest_on(edge, from))
                .min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
                .unwrap_or_default(),
        })
    }

    /// How far a position is from it, seen from above; 0 inside it.
    pub fn distance(&self, from: Vec3) -> f32 {
        let offset = self.offset_of(from);
        match &self.shape {
            Shape::Circle(radius) => (offset.length() - radius).max(0.0),
            Shape::Outline(corners) if encloses(corners, offset) => 0.0,
            Shape::Outline(_) => planar::from_world(self.nearest(from) - from).length(),
        }
    }

    /// Gives the error that making it a target would.
    pub fn check(&self) -> Result<(), Error> {
        let fault = |what: String| Err(Error::invalid(format!("a footprint {what}")));
        match &self.shape {
            _ if !self.center.is_finite() => {
                fault(format!("is at {}, which is no place", self.center))
            }
            Shape::Circle(radius) if !(0.0..=LARGEST).contains(radius) => {
                fault(format!("has the radius {radius}, but it must be from 0 to {LARGEST}"))
            }
            Shape::Circle(_) => Ok(()),
            Shape::Outline(corners) if !(3..=MOST_CORNERS).contains(&corners.len()) => {
                fault(format!("has {} corners, but needs from 3 to {MOST_CORNERS}", corners.len()))
            }
            Shape::Outline(corners) if corners.iter().any(|corner| corner.length() > LARGEST) => {
                fault(format!("reaches more than {LARGEST} m from its center"))
            }
            Shape::Outline(corners) if signed_area(corners) < 1e-6 => {
                fault("encloses nothing, as its corners lie on one line".to_owned())
            }
            Shape::Outline(_) => Ok(()),
        }
    }

    pub(crate) fn is_round(&self) -> bool {
        matches!(self.shape, Shape::Circle(_))
    }

    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.shape == other.shape
    }

    pub(crate) fn move_to(&mut self, center: Vec3) {
        self.center = center;
    }

    pub(crate) fn at(&self, offset: Vec2) -> Vec3 {
        self.center + planar::to_world(offset)
    }

    pub(crate) fn offset_of(&self, position: Vec3) -> Vec2 {
        planar::from_world(position - self.center)
    }

    /// Visits points `distance` from its edge and at least `spacing` apart, in order around it. An
    /// outline has them only straight out from its edges, so those of walls in a row do not overlap.
    pub(crate) fn around(&self, distance: f32, spacing: f32, mut visit: impl FnMut(Beside)) {
        match &self.shape {
            Shape::Circle(radius) => {
                let ring = radius + distance;
                let half_angle = libm::asinf((0.5 * spacing / ring).min(1.0));
                let count = (0.5 * TAU / half_angle + 1e-3) as u32;
                for index in 0..count {
                    let (y, x) = libm::sincosf(TAU * index as f32 / count as f32);
                    visit(Beside { point: Vec2::new(x, y) * ring, aim: Vec2::new(x, y) * *radius });
                }
            }
            Shape::Outline(corners) => {
                for [from, to] in edges(corners) {
                    let (along, length) = (to - from).normalize_and_length();
                    let count = ((length / spacing + 1e-3) as u32).max(u32::from(length > 0.0));
                    for index in 0..count {
                        let aim = from.lerp(to, (index as f32 + 0.5) / count as f32);
                        let point = aim - along.perp() * distance;
                        // In a notch, another edge is nearer.
                        if self.distance(self.at(point)) >= 0.99 * distance {
                            visit(Beside { point, aim });
                        }
                    }
                }
            }
        }
    }
}

/// The edges of a closed outline.
pub(crate) fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Positive if the inside is on the left of each edge.
pub(crate) fn signed_area(corners: &[Vec2]) -> f32 {
    let first = corners.first().copied().unwrap_or_default();
    edges(corners).fold(0.0, |sum, [from, to]| sum + (from - first).perp_dot(to - first)) / 2.0
}

pub(crate) fn nearest_on([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let (along, length) = (to - from).normalize_and_length();
    from + along * along.dot(point - from).max(0.0).min(length)
}

fn encloses(corners: &[Vec2], point: Vec2) -> bool {
    let passes = |[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && ((*to - *from).perp_dot(point - *from) > 0.0) == (to.y > from.y)
    };
    edges(corners).filter(passes).count() % 2 == 1
}
