//! The pieces of a fortress and a camp. Those that have a figure fill a box of a meter each way.

use std::f32::consts::{FRAC_PI_2, TAU};

use wits::glam::{Vec2, Vec3};

use super::palette::{DARK_STONE, EARTH, FIRE, IRON, LEATHER, LINEN, RUNE, SLATE, STONE, TIMBER};
use super::{chance, moved, scaled, turned};
use crate::render::Paint::{Glow, Ground, Plain, Tint};
use crate::render::{Mesh, mix};

pub(super) fn block(mesh: &mut Mesh) {
    mesh.cuboid([0.0; 3], [1.0; 3], Tint(255));
}

pub(super) fn cloth(mesh: &mut Mesh) {
    for (top, bottom, paint) in
        [(0.0, -0.4, Tint(255)), (-0.4, -0.6, Plain(LINEN)), (-0.6, -1.0, Tint(255))]
    {
        let corners = [[0.0, top], [0.0, bottom], [1.0, bottom], [1.0, top]];
        mesh.sheet(&corners.map(|corner| Vec2::from(corner).extend(0.0)), paint);
    }
}

/// Its flame is at the origin.
pub(super) fn torch(mesh: &mut Mesh) {
    mesh.stack([0.0; 2], &[[-0.9, 0.06, 0.06], [-0.2, 0.08, 0.08]], Plain(LEATHER));
    mesh.lathe(5, &[[-0.24, 0.06], [0.0, 0.16]], Plain(IRON));
}

pub(super) fn flame(mesh: &mut Mesh) {
    mesh.lathe(5, &[[-0.04, 0.08], [0.14, 0.18], [0.58, 0.0]], Glow(FIRE));
}

pub(super) fn runestone(mesh: &mut Mesh) {
    /// Each stroke's middle across and up, its tilt and its length.
    const RUNES: [[f32; 4]; 8] = [
        [-0.05, 0.62, -0.8, 0.15],
        [0.05, 0.62, 0.8, 0.15],
        [-0.05, 0.52, 0.8, 0.15],
        [0.05, 0.52, -0.8, 0.15],
        [0.0, 0.57, FRAC_PI_2, 0.03],
        [0.0, 0.76, FRAC_PI_2, 0.1],
        [0.0, 0.38, FRAC_PI_2, 0.22],
        [0.0, 0.3, FRAC_PI_2, 0.12],
    ];
    let levels = [[0.0, 0.5, 0.44], [0.2, 0.58, 0.44], [0.84, 0.42, 0.44], [1.0, 0.14, 0.2]];
    mesh.stack([0.0; 2], &levels, Plain(SLATE));
    for [x, y, tilt, length] in RUNES {
        mesh.at(moved(x, y, 0.0) * turned(0.0, 0.0, tilt), |stroke| {
            stroke.cuboid([0.0; 3], [0.024, length, 0.46], Glow(RUNE));
        });
    }
}

pub(super) fn tent(mesh: &mut Mesh) {
    mesh.lathe(8, &[[0.0, 0.52], [0.42, 0.47]], Plain(LINEN));
    mesh.lathe(8, &[[0.38, 0.55], [0.46, 0.53], [1.0, 0.0]], Tint(235));
    mesh.stack([0.0, -0.46], &[[0.0, 0.26, 0.06], [0.38, 0.08, 0.02]], Plain(LEATHER));
    mesh.stack([0.0; 2], &[[0.95, 0.02, 0.02], [1.2, 0.01, 0.01]], Plain(TIMBER));
}

/// Its edge is ragged, and its height is in meters.
pub(super) fn earth(mesh: &mut Mesh) {
    const CORNERS: u8 = 14;
    let corner = |number: u8| {
        let way = Vec2::from_angle(-TAU * f32::from(number) / f32::from(CORNERS));
        let way = way / way.abs().max_element().sqrt()
            * (0.44 + 0.1 * chance(3, (number % CORNERS).into()));
        Vec3::new(way.x, 0.02, way.y)
    };
    let fan: Vec<Vec3> = [Vec3::Y * 0.02].into_iter().chain((0..=CORNERS).map(corner)).collect();
    mesh.face(&fan, Ground(EARTH));
}

/// Rings of flagstones. Its height is in meters.
pub(super) fn paving(mesh: &mut Mesh) {
    const RINGS: u64 = 6;
    for (ring, count) in (1..=RINGS).map(|ring| (ring, 4 + 6 * ring)) {
        let radius = 0.46 * ring as f32 / RINGS as f32;
        for stone in (0..count).filter(|&stone| ring < RINGS - 1 || chance(ring, stone) < 0.7) {
            let angle = TAU * (stone as f32 + chance(ring, 99)) / count as f32;
            let size = scaled(0.9 * TAU * radius / count as f32, 1.0, 0.068);
            mesh.at(turned(0.0, angle, 0.0) * moved(0.0, 0.04, radius) * size, |flag| {
                let corners = [[-0.44, -0.5], [-0.52, 0.5], [0.52, 0.5], [0.44, -0.5]];
                let color = mix(STONE, DARK_STONE, 0.2 + 0.5 * chance(stone, ring));
                flag.face(&corners.map(|[x, z]| Vec3::new(x, 0.0, z)), Plain(color));
            });
        }
    }
}
