//! Sailors and skeletons, 1.8 m tall, and animals that fill a box of a meter each way.

use std::f32::consts::FRAC_PI_2;

use wits::glam::Vec3;

use super::palette::{GOLD, IRON, LEATHER, LINEN, SKIN, STEEL};
use super::soldier::trunk;
use super::{moved, turned};
use crate::render::Paint::{Glow, Plain, Tint};
use crate::render::{Mesh, Rgb};

const BONE: Rgb = [230, 226, 206];

pub(super) fn sailor(mesh: &mut Mesh) {
    trunk(mesh);
    mesh.cuboid([0.0, 1.12, -0.14], [0.16, 0.42, 0.08], Plain(LINEN));
    mesh.cuboid([0.0, 1.66, 0.01], [0.29, 0.12, 0.3], Tint(215));
    mesh.cuboid([0.0, 1.56, 0.18], [0.08, 0.2, 0.06], Tint(215));
    mesh.cuboid([0.0, 1.41, -0.12], [0.2, 0.1, 0.06], Plain(LEATHER));
    mesh.cuboid([0.0, 1.52, -0.14], [0.05, 0.06, 0.05], Plain(SKIN));
}

pub(super) fn bones(mesh: &mut Mesh) {
    mesh.cuboid([0.0, 1.05, 0.05], [0.07, 0.72, 0.07], Plain(BONE));
    for (y, width) in [(1.0, 0.3), (1.1, 0.38), (1.2, 0.42), (1.31, 0.6)] {
        mesh.cuboid([0.0, y, 0.0], [width, 0.05, 0.24], Plain(BONE));
    }
    mesh.stack([0.0; 2], &[[0.56, 0.42, 0.28], [0.82, 0.34, 0.22]], Tint(220));
    mesh.stack([0.0; 2], &[[1.4, 0.16, 0.18], [1.5, 0.26, 0.27], [1.68, 0.24, 0.25]], Plain(BONE));
    [-0.06, 0.06]
        .into_iter()
        .for_each(|x| mesh.cuboid([x, 1.56, -0.13], [0.07, 0.07, 0.03], Glow([60, 170, 110])));
}

pub(super) fn bone_arm(mesh: &mut Mesh) {
    mesh.cuboid([0.0, -0.24, 0.0], [0.06, 0.56, 0.06], Plain(BONE));
}

pub(super) fn bone_leg(mesh: &mut Mesh) {
    mesh.cuboid([0.0, -0.34, 0.0], [0.07, 0.68, 0.07], Plain(BONE));
    mesh.cuboid([0.0, -0.69, -0.06], [0.1, 0.06, 0.22], Plain(BONE));
}

pub(super) fn tricorn(mesh: &mut Mesh) {
    mesh.lathe(3, &[[1.66, 0.3], [1.8, 0.46], [1.74, 0.2], [1.88, 0.12]], Plain([36, 32, 40]));
    mesh.stack([0.0, 0.14], &[[0.4, 0.56, 0.12], [1.36, 0.62, 0.1]], Plain([128, 30, 36]));
}

/// In the hand of an arm.
pub(super) fn cutlass(mesh: &mut Mesh) {
    mesh.at(moved(0.0, -0.5, 0.0) * turned(-FRAC_PI_2, 0.0, 0.0), |blade| {
        blade.cuboid([0.0, 0.08, 0.0], [0.1, 0.05, 0.16], Plain(GOLD));
        blade.stack(
            [0.0; 2],
            &[[0.1, 0.03, 0.06], [0.6, 0.03, 0.11], [0.75, 0.0, 0.0]],
            Plain(STEEL),
        );
    });
}

pub(super) fn pig(mesh: &mut Mesh) {
    mesh.cuboid([0.0, 0.6, 0.08], [1.0, 0.66, 0.7], Tint(255));
    mesh.cuboid([0.0, 0.64, -0.34], [0.7, 0.5, 0.2], Tint(245));
    mesh.cuboid([0.0, 0.56, -0.47], [0.34, 0.22, 0.08], Tint(200));
    for side in [-0.3, 0.3] {
        mesh.cuboid([side, 0.95, -0.3], [0.18, 0.16, 0.05], Tint(210));
        [-0.15, 0.32]
            .into_iter()
            .for_each(|z| mesh.cuboid([side, 0.14, z], [0.22, 0.28, 0.11], Tint(215)));
    }
}

pub(super) fn chicken(mesh: &mut Mesh) {
    mesh.stack([0.0, 0.05], &[[0.25, 0.5, 0.4], [0.45, 1.0, 0.8], [0.65, 0.6, 0.6]], Tint(255));
    mesh.cuboid([0.0, 0.74, -0.28], [0.42, 0.3, 0.28], Tint(255));
    mesh.cuboid([0.0, 0.95, -0.28], [0.1, 0.12, 0.22], Plain([210, 40, 36]));
    mesh.cuboid([0.0, 0.74, -0.47], [0.14, 0.08, 0.14], Plain(GOLD));
    mesh.cuboid([0.0, 0.72, 0.42], [0.2, 0.34, 0.16], Tint(215));
    [-0.16, 0.16]
        .into_iter()
        .for_each(|x| mesh.cuboid([x, 0.13, 0.05], [0.07, 0.26, 0.06], Plain(GOLD)));
}

pub(super) fn snake(mesh: &mut Mesh) {
    mesh.lathe(7, &[[0.0, 0.46], [0.09, 0.52], [0.18, 0.42]], Tint(255));
    mesh.lathe(7, &[[0.18, 0.3], [0.26, 0.36], [0.34, 0.26]], Plain(IRON));
    mesh.stack([0.0, -0.1], &[[0.3, 0.18, 0.14], [0.7, 0.36, 0.1], [0.88, 0.18, 0.12]], Tint(255));
    mesh.cuboid([0.0, 0.92, -0.22], [0.22, 0.14, 0.3], Tint(220));
}

/// Its middle is at the origin.
pub(super) fn shark(mesh: &mut Mesh) {
    let girth = [[-0.4, 0.04], [-0.12, 0.22], [0.15, 0.26], [0.38, 0.18], [0.5, 0.0]];
    mesh.at(turned(-FRAC_PI_2, 0.0, 0.0), |body| body.lathe(6, &girth, Tint(255)));
    let mut fin = |corners: [[f32; 3]; 3]| mesh.sheet(&corners.map(Vec3::from), Tint(225));
    for side in [-1.0, 1.0] {
        fin([[0.0, 0.2, -0.16], [side * 0.05, 0.2, 0.06], [0.0, 0.7, 0.08]]);
        fin([[0.0, 0.0, 0.34], [0.0, 0.0, 0.43], [0.0, 0.1 + side * 0.36, 0.52]]);
        fin([[side * 0.18, -0.08, -0.22], [side * 0.18, -0.08, -0.08], [side * 0.55, -0.2, 0.0]]);
    }
}

/// One length of it, a meter each way.
pub(super) fn tentacle(mesh: &mut Mesh) {
    mesh.lathe(7, &[[-0.15, 0.3], [0.05, 0.5], [1.0, 0.42], [1.15, 0.2]], Tint(255));
    for (turn, y) in [(0.0, 0.3), (0.5, 0.7), (3.1, 0.3), (3.6, 0.7)] {
        mesh.at(turned(0.0, turn, 0.0), |it| {
            it.cuboid([0.0, y, 0.42], [0.2, 0.16, 0.14], Plain([226, 186, 190]))
        });
    }
}
