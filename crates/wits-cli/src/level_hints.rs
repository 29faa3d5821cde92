//! Spots a level that baked, but most likely in the wrong unit or on its side.

use wits::{Level, UpAxis, Vec3};

use crate::bake_flags::BakeFlags;
use crate::failure::warn;
use crate::wording::number;

pub(crate) fn warn_of_import(level: &Level, flags: &BakeFlags) {
    let is_on_its_side = is_on_its_side(level);
    if is_on_its_side {
        let advice = match flags.up() {
            UpAxis::Y => "if the file is Z-up, add --up z",
            UpAxis::Z => "if the file is Y-up, leave out --up z",
        };
        warn(&format!("most faces point along Z, so the level seems to lie on its side; {advice}"));
    }
    if is_giant(level, if is_on_its_side { Vec3::Z } else { Vec3::Y }) && flags.scale() == 1.0 {
        warn(&format!(
            "the level is {} m across and has giant walls; if the file is in centimeters, add --scale 0.01",
            number(level.bounds().size().max_element())
        ));
    }
}

/// As long as twice the triangle's area.
fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn is_on_its_side(level: &Level) -> bool {
    let seen_along: Vec3 = level.triangles().map(|corners| normal(corners).abs()).sum();
    let size = level.bounds().size();
    seen_along.z > 3.0 * seen_along.y && seen_along.z > seen_along.x && size.z < size.y
}

/// Width alone does not tell: a landscape is wide too, but has few upright faces, and low ones.
fn is_giant(level: &Level, up: Vec3) -> bool {
    const LEAST_WIDTH: f32 = 500.0;
    const GIANT_WALL: f32 = 50.0;
    let (mut all, mut walls, mut giant_walls) = (0.0, 0.0, 0.0);
    for corners in level.triangles() {
        let area = normal(corners).length();
        all += area;
        if normal(corners).dot(up).abs() < 0.05 * area {
            let heights = Vec3::from(corners.map(|corner| corner.dot(up)));
            walls += area;
            if heights.max_element() - heights.min_element() >= GIANT_WALL {
                giant_walls += area;
            }
        }
    }
    level.bounds().size().max_element() >= LEAST_WIDTH
        && giant_walls > 0.25 * walls
        && giant_walls > 0.01 * all
}
