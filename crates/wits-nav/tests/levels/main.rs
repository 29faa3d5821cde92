//! A level holds the triangles that its file or its maker describes, facing the same way. A file
//! that cannot be read gives an error that says where and why, never a panic.

mod from_code;
mod from_path;
mod gltf;
mod obj;
mod tile_map;

use proptest::prelude::*;
use wits_core::{Bounds, Error, ErrorKind, Random, Vec2, Vec3};
use wits_nav::{ImportSettings, Level, Part, UpAxis};

/// The sum of the triangles' normals, each as long as its triangle is large.
fn facing(level: &Level) -> Vec3 {
    level.triangles().map(|[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}

fn area(level: &Level) -> f32 {
    level.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn names(level: &Level) -> Vec<&str> {
    level.parts().map(Part::name).collect()
}

fn bounds(min: [f32; 3], max: [f32; 3]) -> Bounds {
    Bounds::new(min.into(), max.into())
}

fn settings(scale: f32, up: UpAxis) -> ImportSettings {
    let mut settings = ImportSettings::default();
    (settings.scale, settings.up) = (scale, up);
    settings
}

#[track_caller]
fn assert_says(result: Result<impl std::fmt::Debug, Error>, words: &str) -> Error {
    let error = result.unwrap_err();
    assert!(error.to_string().contains(words), "{words:?} is not in: {error}");
    error
}

/// Reads the file with each byte in turn changed, and cut off at each length.
fn survives_damage(file: &[u8], read: fn(&[u8], &ImportSettings) -> Result<Level, Error>) {
    let mut random = Random::new(1);
    let mut refused = 0;
    for place in 0..file.len() {
        let changes = [b'0', b'9', b'-', b'\\', b'\n', 0xff, random.below(256) as u8];
        let changed = changes.map(|byte| [&file[..place], &[byte], &file[place + 1..]].concat());
        for bytes in changed.iter().map(Vec::as_slice).chain([&file[..place]]) {
            match read(bytes, &ImportSettings::default()) {
                Ok(level) => assert!(level.triangles().flatten().all(Vec3::is_finite)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > file.len());
}
