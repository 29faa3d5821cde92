//! Fighters who are seen from near, without their arms, and their weapons. A weapon's grip is at the
//! origin, and it points along -Z.

use std::f32::consts::FRAC_PI_2;

use wits::glam::Vec3;

use super::palette::{GOLD, IRON, LEATHER, LINEN, STEEL, TIMBER};
use super::soldier::trunk;
use super::{SHOULDER, moved, turned};
use crate::render::Mesh;
use crate::render::Paint::{self, Plain, Tint};

fn pauldrons(mesh: &mut Mesh, size: f32, paint: Paint) {
    for side in [-1.0, 1.0] {
        mesh.at(
            moved(side * SHOULDER.x, SHOULDER.y - 0.04, 0.0) * turned(0.0, 0.0, -0.4 * side),
            |mesh| {
                mesh.lathe(7, &[[0.0, size], [0.6 * size, 0.8 * size], [size, 0.0]], paint);
            },
        );
    }
}

pub(super) fn knight(mesh: &mut Mesh) {
    trunk(mesh);
    pauldrons(mesh, 0.16, Plain(STEEL));
    mesh.lathe(8, &[[1.37, 0.21], [1.68, 0.215], [1.8, 0.1]], Plain(STEEL));
    mesh.cuboid([0.0, 1.58, -0.19], [0.25, 0.035, 0.06], Plain([16, 18, 22]));
    mesh.cuboid([0.0, 1.5, -0.21], [0.035, 0.24, 0.03], Plain(GOLD));
    mesh.stack([0.0, 0.08], &[[1.76, 0.05, 0.14], [1.96, 0.07, 0.4]], Tint(255));
    mesh.cuboid([0.0, 1.14, -0.155], [0.07, 0.3, 0.03], Plain(LINEN));
    mesh.cuboid([0.0, 1.19, -0.155], [0.24, 0.07, 0.03], Plain(LINEN));
    let cape = [[-0.24, 1.36, 0.17], [0.24, 1.36, 0.17], [0.3, 0.6, 0.3], [-0.3, 0.6, 0.3]];
    mesh.sheet(&cape.map(Vec3::from), Tint(170));
}

pub(super) fn brute(mesh: &mut Mesh) {
    trunk(mesh);
    pauldrons(mesh, 0.22, Plain(IRON));
    mesh.stack([0.0; 2], &[[0.98, 0.47, 0.34], [1.3, 0.56, 0.38]], Plain(IRON));
    mesh.lathe(6, &[[1.37, 0.22], [1.66, 0.23], [1.76, 0.12]], Plain(IRON));
    mesh.cuboid([0.0, 1.57, -0.2], [0.22, 0.04, 0.06], Tint(255));
    for side in [-1.0, 1.0] {
        mesh.at(moved(side * 0.17, 1.66, 0.0) * turned(0.0, 0.0, -0.7 * side), |horn| {
            horn.lathe(5, &[[0.0, 0.07], [0.3, 0.0]], Plain(LINEN));
        });
    }
}

pub(super) fn ruffian(mesh: &mut Mesh) {
    trunk(mesh);
    mesh.stack(
        [0.0, 0.05],
        &[[1.3, 0.54, 0.38], [1.44, 0.32, 0.27], [1.7, 0.31, 0.28], [1.8, 0.0, 0.0]],
        Plain(LEATHER),
    );
    mesh.cuboid([0.0, 1.44, -0.12], [0.28, 0.12, 0.06], Tint(170));
}

/// Builds along Y what is to point along -Z.
fn pointing(mesh: &mut Mesh, build: impl FnOnce(&mut Mesh)) {
    mesh.at(turned(-FRAC_PI_2, 0.0, 0.0), build);
}

pub(super) fn sword(mesh: &mut Mesh) {
    pointing(mesh, |sword| {
        sword.cuboid([0.0, -0.04, 0.0], [0.04, 0.22, 0.04], Plain(LEATHER));
        sword.cuboid([0.0, 0.09, 0.0], [0.06, 0.04, 0.3], Plain(GOLD));
        sword.stack(
            [0.0; 2],
            &[[0.1, 0.04, 0.11], [0.98, 0.035, 0.09], [1.15, 0.0, 0.0]],
            Plain(STEEL),
        );
    });
}

pub(super) fn axe(mesh: &mut Mesh) {
    pointing(mesh, |axe| {
        axe.cuboid([0.0, 0.45, 0.0], [0.05, 1.35, 0.05], Plain(TIMBER));
        for side in [-1.0, 1.0] {
            axe.at(moved(0.0, 0.95, 0.0) * turned(side * FRAC_PI_2, 0.0, 0.0), |blade| {
                blade.stack(
                    [0.0; 2],
                    &[[0.0, 0.08, 0.14], [0.22, 0.04, 0.42], [0.3, 0.0, 0.3]],
                    Plain(STEEL),
                );
            });
        }
    });
}

pub(super) fn club(mesh: &mut Mesh) {
    pointing(mesh, |club| {
        club.lathe(6, &[[-0.1, 0.03], [0.72, 0.09], [0.85, 0.05]], Plain(TIMBER));
        club.lathe(6, &[[0.6, 0.095], [0.66, 0.1]], Plain(IRON));
    });
}

pub(super) fn shield(mesh: &mut Mesh) {
    mesh.stack(
        [0.0, -0.08],
        &[[-0.45, 0.04, 0.05], [-0.1, 0.46, 0.05], [0.3, 0.54, 0.05]],
        Plain(STEEL),
    );
    mesh.stack(
        [0.0, -0.1],
        &[[-0.37, 0.02, 0.04], [-0.08, 0.38, 0.04], [0.26, 0.45, 0.04]],
        Tint(235),
    );
    mesh.cuboid([0.0, 0.03, -0.125], [0.1, 0.1, 0.03], Plain(GOLD));
}
