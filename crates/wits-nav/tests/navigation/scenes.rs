//! Small levels, and checks that many tests share.

use std::sync::LazyLock;

use wits_core::{Random, Vec2, Vec3};
use wits_nav::{BakeSettings, Filter, Level, NavMesh, Part, Path, PathStatus};

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub(crate) fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

pub(crate) fn level(parts: impl IntoIterator<Item = Part>) -> Level {
    let mut level = Level::new();
    for (number, part) in parts.into_iter().enumerate() {
        level.add(&format!("part {number}"), part).unwrap();
    }
    level
}

pub(crate) fn floor(min: [f32; 2], max: [f32; 2], y: f32) -> Part {
    Part::floor(min.into(), max.into(), y)
}

pub(crate) fn block(min: [f32; 3], max: [f32; 3]) -> Part {
    Part::cuboid(min.into(), max.into())
}

/// A slope that rises along X.
pub(crate) fn ramp(x: [f32; 2], z: [f32; 2], y: [f32; 2]) -> Part {
    Part::quad(
        [[x[0], y[0], z[0]], [x[0], y[0], z[1]], [x[1], y[1], z[1]], [x[1], y[1], z[0]]]
            .map(Vec3::from),
    )
}

pub(crate) fn bake(parts: impl IntoIterator<Item = Part>) -> NavMesh {
    NavMesh::bake(&level(parts), &BakeSettings::default()).unwrap()
}

/// An open floor from 0 to 100, over 36 tiles.
pub(crate) fn plain() -> NavMesh {
    static PLAIN: LazyLock<NavMesh> = LazyLock::new(|| bake([floor([0.0; 2], [100.0; 2], 0.0)]));
    PLAIN.clone()
}

/// A floor of 60 by 40 with a bridge over it at height 4, from x = 20 to 40, and a ramp at each end.
pub(crate) fn bridge() -> NavMesh {
    let z = [17.0, 23.0];
    let deck = floor([20.0, z[0]], [40.0, z[1]], 4.0);
    bake([
        floor([0.0; 2], [60.0, 40.0], 0.0),
        ramp([10.0, 20.0], z, [0.0, 4.0]),
        deck,
        ramp([40.0, 50.0], z, [4.0, 0.0]),
    ])
}

pub(crate) fn tile_map(rows: &[&str]) -> Level {
    let text = format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}\n",
        rows.len(),
        rows[0].len(),
        rows.join("\n")
    );
    Level::from_tile_map(text.as_bytes(), &Default::default()).unwrap()
}

/// A floor of 40 by 40 with turned boxes, platforms, ramps and stairs at random.
pub(crate) fn random_level(random: &mut Random) -> Level {
    let mut parts = vec![floor([0.0; 2], [40.0; 2], 0.0)];
    for _ in 0..4 + random.below(20) {
        let (width, depth, height) =
            (random.range(0.2, 7.0), random.range(0.2, 7.0), random.range(0.2, 5.0));
        let group = match random.below(6) {
            0 => vec![
                ramp([-2.0 * height, 0.0], [0.0, 4.0], [0.0, height]),
                floor([0.0, -depth], [width + 3.0, 4.0], height),
            ],
            1 => (0..8)
                .map(|step| step as f32)
                .map(|step| block([0.5 * step, 0.0, 0.0], [9.0, 0.3 * step + 0.3, 4.0]))
                .collect(),
            2 => vec![block([0.0; 3], [width / 8.0, 3.0, depth / 8.0])],
            _ => vec![block([0.0; 3], [width, height, depth])],
        };
        let (angle, place) = (
            random.range(0.0, 6.3) * random.below(2) as f32,
            at(random.range(2.0, 38.0), random.range(2.0, 38.0)),
        );
        let turn = Vec2::new(libm::cosf(angle), libm::sinf(angle));
        for part in group {
            let moved = part.vertices().iter().map(|&point| {
                place + at(turn.rotate(flat(point)).x, turn.rotate(flat(point)).y).with_y(point.y)
            });
            parts.push(Part::new(moved.collect(), part.triangles().to_vec()).unwrap());
        }
    }
    level(parts)
}

/// A star-shaped outline around `center`, often concave.
pub(crate) fn blob(random: &mut Random, center: Vec2, radius: f32) -> Vec<Vec2> {
    let count = 3 + random.below(6);
    let start = random.range(0.0, 6.3);
    let angles = (0..count).map(|i| start + std::f32::consts::TAU * i as f32 / count as f32);
    angles
        .map(|angle| {
            center
                + Vec2::new(libm::cosf(angle), libm::sinf(angle)) * radius * random.range(0.4, 1.0)
        })
        .collect()
}

pub(crate) fn plan_length(path: &Path) -> f32 {
    path.points().windows(2).map(|pair| flat(pair[0]).distance(flat(pair[1]))).sum()
}

/// The same mesh with no index, as just after a change.
pub(crate) fn without_index(mesh: &NavMesh) -> NavMesh {
    let mut mesh = mesh.clone();
    let far_off = mesh.add(wits_nav::Link::new(Vec3::splat(-9e3), Vec3::splat(-8e3))).unwrap();
    mesh.remove(far_off).unwrap();
    assert!(!mesh.has_index());
    mesh
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Asserts that every segment but the links can be walked, and ends on the story of its end.
#[track_caller]
pub(crate) fn assert_walkable(mesh: &NavMesh, path: &Path, filter: &Filter) {
    assert!(matches!(path.status(), PathStatus::Complete | PathStatus::Partial), "{path:?}");
    for (pair, segment) in path.points().windows(2).zip(0..) {
        if path.links().iter().all(|link| link.segment != segment) {
            let start = mesh.nearest_within(pair[0], mesh.snap_range(), filter).unwrap();
            assert!(
                flat(start.position()).distance(flat(pair[0])) < 0.002,
                "{} is off the mesh",
                pair[0]
            );
            let end = mesh.walk_ray(start, pair[1], filter).end.position();
            assert!(
                flat(end).distance(flat(pair[1])) < 0.01 && (end.y - pair[1].y).abs() < 0.9,
                "{pair:?} stops at {end}"
            );
        }
    }
}
