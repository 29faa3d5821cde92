//! What stands on one tile. Each fills a box of a meter each way.

use std::f32::consts::FRAC_PI_2;

use super::palette::{DARK_STONE, IRON, LEAVES, RUNE, SLATE, STONE, TIMBER};
use super::{chance, moved, turned};
use crate::render::Paint::{Glow, Plain, Tint};
use crate::render::{Mesh, mix};

/// Courses of stones, the top one broken.
pub(super) fn ruin(mesh: &mut Mesh) {
    for (course, stone) in (0..4_u8).flat_map(|course| (0..2_u8).map(move |stone| (course, stone)))
    {
        let own = chance(course.into(), stone.into());
        let (height, side) = (
            if course == 3 { 0.12 + 0.13 * f32::from(stone) } else { 0.245 },
            f32::from(stone) - 0.5,
        );
        let color = mix(
            mix(STONE, DARK_STONE, 0.45 + 0.5 * own),
            LEAVES,
            if course == 0 { 0.2 } else { 0.0 },
        );
        mesh.at(turned(0.0, FRAC_PI_2 * f32::from(course), 0.0), |mesh| {
            let middle = [side * 0.5, 0.25 * f32::from(course) + height / 2.0, 0.0];
            mesh.cuboid(middle, [0.485, height, 0.99 - 0.05 * own], Plain(color));
        });
    }
}

/// Crates and a barrel.
pub(super) fn barricade(mesh: &mut Mesh) {
    for [x, z, turn, height] in
        [[-0.22, -0.2, 0.1, 1.0], [0.23, -0.18, -0.15, 0.75], [-0.18, 0.25, 0.3, 0.7]]
    {
        mesh.at(moved(x, 0.0, z) * turned(0.0, turn, 0.0), |mesh| {
            mesh.cuboid(
                [0.0, height / 2.0, 0.0],
                [0.4, height, 0.4],
                Plain(mix(TIMBER, STONE, 0.3 * height - 0.1)),
            );
            mesh.cuboid(
                [0.0, height / 2.0, 0.0],
                [0.42, height + 0.02, 0.07],
                Plain(mix(TIMBER, IRON, 0.5)),
            );
        });
    }
    mesh.at(moved(0.25, 0.0, 0.26), |barrel| {
        barrel.lathe(8, &[[0.0, 0.17], [0.45, 0.22], [0.9, 0.17]], Plain(TIMBER));
        barrel.lathe(8, &[[0.4, 0.228], [0.5, 0.228]], Plain(IRON));
    });
}

pub(super) fn teleporter(mesh: &mut Mesh) {
    mesh.lathe(8, &[[0.0, 0.54], [0.1, 0.5]], Plain(SLATE));
    mesh.lathe(8, &[[0.1, 0.4], [0.14, 0.38]], Tint(255));
    for quarter in [0.5, 1.5, 2.5, 3.5] {
        mesh.at(turned(0.0, FRAC_PI_2 * quarter, 0.0), |post| {
            post.stack([0.42, 0.0], &[[0.08, 0.16, 0.16], [0.5, 0.11, 0.11]], Plain(DARK_STONE));
            post.stack([0.42, 0.0], &[[0.5, 0.17, 0.17], [0.64, 0.0, 0.0]], Tint(255));
        });
    }
    mesh.lathe(5, &[[0.3, 0.0], [0.62, 0.2], [1.0, 0.0]], Glow(RUNE));
}

pub(super) fn pillar(mesh: &mut Mesh) {
    mesh.lathe(10, &[[0.0, 0.54], [0.07, 0.54], [0.1, 0.46]], Plain(DARK_STONE));
    for drum in 0..4_u8 {
        let (bottom, color) =
            (0.1 + 0.2 * f32::from(drum), mix(STONE, DARK_STONE, 0.4 * chance(drum.into(), 3)));
        let radius = 0.47 - 0.015 * f32::from(drum);
        mesh.lathe(10, &[[bottom, radius], [bottom + 0.2, radius - 0.01]], Plain(color));
    }
    mesh.lathe(10, &[[0.9, 0.42], [0.95, 0.54]], Plain(STONE));
    mesh.cuboid([0.0, 0.975, 0.0], [1.1, 0.05, 1.1], Plain(mix(STONE, DARK_STONE, 0.5)));
}
