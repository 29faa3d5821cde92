//! The record of a sea.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::{Vec2, Vec3};

/// A sea at height 0, which reaches to the horizon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Water {
    /// They add up.
    pub waves: Vec<Wave>,
    /// The way that the wind blows, with its speed.
    pub wind: Vec3,
    /// Where it is black: centers and radii.
    pub stains: Vec<(Vec3, f32)>,
}

/// One train of waves in the [`Water`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wave {
    /// The way that it runs, in X and Z, over the meters from crest to crest.
    pub crests: Vec2,
    /// How many crests pass in a second.
    pub frequency: f32,
    /// How far a crest is above the calm.
    pub height: f32,
}

impl Wave {
    /// One that is so many meters long, and runs as fast as such a wave does in deep water.
    pub fn new(direction: Vec2, length: f32, height: f32) -> Self {
        let frequency = (9.81 / (std::f32::consts::TAU * length)).sqrt();
        Self { crests: direction.normalize_or_zero() / length, frequency, height }
    }
}

impl Water {
    /// How high the surface is at a point, so many seconds after tick 0.
    pub fn height(&self, point: Vec3, seconds: f64) -> f32 {
        let rise = |wave: &Wave| {
            let along = wave.crests.x * point.x + wave.crests.y * point.z;
            let turns = f64::from(along) - f64::from(wave.frequency) * seconds;
            wave.height * libm::sinf((turns.fract() * TAU) as f32)
        };
        self.waves.iter().map(rise).sum()
    }
}
