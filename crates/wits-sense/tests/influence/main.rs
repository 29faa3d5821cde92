//! Influence maps, against formulas and a plain version that takes one cell at a time.

mod formulas;
mod scalar;
mod state;
mod walls;

use wits_core::{Bounds, Vec3};
use wits_sense::{InfluenceMap, LayerSettings};

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// A map from the origin, with the layers `a`, `b` and `c`.
fn map(width: f32, depth: f32, cell_size: f32) -> InfluenceMap {
    let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, at(width, depth)), cell_size).unwrap();
    for name in ["a", "b", "c"] {
        map.add_layer(name, LayerSettings::default()).unwrap();
    }
    map
}

fn sample(map: &InfluenceMap, x: f32, z: f32) -> f32 {
    map.layer("a").unwrap().sample(at(x, z))
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-4 * expected.abs().max(1.0), "{found}, not {expected}");
}
