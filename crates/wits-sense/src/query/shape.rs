//! The generators that are pure geometry.

use std::f32::consts::TAU;

use wits_core::Vec3;

/// The share of a turn between two points of a sunflower.
const GOLDEN_TURN: f64 = 0.381_966_011_250_105_1;

/// A pattern of points, whose sizes are either as written or known numbers of 0 or more.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape<N> {
    Rings { radius: N, inner: Option<N>, rings: N, count: N },
    Grid { radius: N, spacing: N },
    Cone { radius: N, angle: N, rings: N, count: N },
    Sphere { radius: N, shells: N, count: N },
}

impl<N: Copy> Shape<N> {
    /// The shape with its sizes known, if they all are.
    pub(super) fn with(self, known: impl Fn(N) -> Option<f32>) -> Option<Shape<f32>> {
        let whole = |number| known(number).map(f32::floor);
        Some(match self {
            Self::Rings { radius, inner, rings, count } => Shape::Rings {
                radius: known(radius)?,
                inner: inner.map_or(Some(None), |inner| known(inner).map(Some))?,
                rings: whole(rings)?,
                count: whole(count)?,
            },
            Self::Grid { radius, spacing } => {
                Shape::Grid { radius: known(radius)?, spacing: known(spacing)?.max(0.001) }
            }
            Self::Cone { radius, angle, rings, count } => Shape::Cone {
                radius: known(radius)?,
                angle: known(angle)?.min(360.0),
                rings: whole(rings)?,
                count: whole(count)?,
            },
            Self::Sphere { radius, shells, count } => Shape::Sphere {
                radius: known(radius)?,
                shells: whole(shells)?,
                count: whole(count)?,
            },
        })
    }
}

/// The points of a grid's row on each side of its middle. The slack keeps 0.9 / 0.3 from being 2.
fn steps(radius: f32, spacing: f32) -> u64 {
    (radius / spacing + 1e-4) as u64
}

impl Shape<f32> {
    pub(super) fn count(&self) -> u64 {
        match *self {
            Self::Grid { radius, spacing } => (2 * steps(radius, spacing) + 1).pow(2),
            Self::Rings { rings, count, .. }
            | Self::Cone { rings, count, .. }
            | Self::Sphere { shells: rings, count, .. } => rings as u64 * count as u64,
        }
    }

    /// The way from the center to one of its points. `ahead` has a length of 1.
    pub(super) fn offset(&self, index: u32, ahead: Vec3) -> Vec3 {
        let forward = ahead.with_y(0.0).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Y);
        let turned = |angle: f32| forward * libm::cosf(angle) + right * libm::sinf(angle);
        let split = |count: f32| ((index / count as u32) as f32, (index % count as u32) as f32);
        match *self {
            Self::Rings { radius, inner, rings, count } => {
                let (ring, step) = split(count);
                let inner = inner.unwrap_or(radius / rings);
                let inward = (rings - 1.0 - ring) / (rings - 1.0).max(1.0);
                turned(TAU * step / count) * (radius - (radius - inner) * inward)
            }
            Self::Grid { radius, spacing } => {
                let middle = steps(radius, spacing) as f32;
                let (row, column) = split(2.0 * middle + 1.0);
                (forward * (row - middle) + right * (column - middle)) * spacing
            }
            Self::Cone { radius, angle, rings, count } => {
                let (ring, step) = split(count);
                let share = (step - 0.5 * (count - 1.0)) / (count - 1.0).max(1.0);
                turned(angle.to_radians() * share) * (radius * (ring + 1.0) / rings)
            }
            Self::Sphere { radius, shells, count } => {
                let (shell, step) = split(count);
                // Even steps along the axis cut a sphere into bands of equal area.
                let along = 1.0 - (2.0 * step + 1.0) / count;
                let angle = TAU * (f64::from(step) * GOLDEN_TURN).fract() as f32;
                let aside = right * libm::cosf(angle) + right.cross(ahead) * libm::sinf(angle);
                let direction = ahead * along + aside * (1.0 - along * along).sqrt();
                direction * (radius * (shell + 1.0) / shells)
            }
        }
    }
}
