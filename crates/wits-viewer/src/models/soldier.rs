//! People, 1.8 m tall, and what they carry.

use std::f32::consts::FRAC_PI_2;

use wits::glam::Vec3;

use super::palette::{GOLD, IRON, LEATHER, LINEN, SKIN, STEEL, TIMBER};
use super::{moved, turned};
use crate::render::Mesh;
use crate::render::Paint::{Plain, Tint};

/// Where the right leg and the right arm hang from.
pub(crate) const HIP: Vec3 = Vec3::new(0.12, 0.72, 0.0);
pub(crate) const SHOULDER: Vec3 = Vec3::new(0.32, 1.3, 0.0);
/// The top of a standard's pole.
pub(crate) const POLE: Vec3 = Vec3::new(-0.4, 3.5, -0.16);

pub(super) fn trunk(mesh: &mut Mesh) {
    mesh.stack(
        [0.0; 2],
        &[[0.56, 0.5, 0.36], [0.88, 0.4, 0.28], [1.28, 0.52, 0.33], [1.38, 0.36, 0.24]],
        Tint(255),
    );
    mesh.cuboid([0.0, 0.88, 0.0], [0.44, 0.08, 0.32], Plain(LEATHER));
    mesh.cuboid([0.0, 1.52, 0.0], [0.26, 0.3, 0.26], Plain(SKIN));
}

fn helmet(mesh: &mut Mesh) {
    mesh.lathe(6, &[[1.57, 0.225], [1.7, 0.205], [1.87, 0.0]], Plain(STEEL));
    mesh.cuboid([0.0, 1.52, -0.15], [0.05, 0.14, 0.04], Plain(STEEL));
    mesh.cuboid([0.0, 1.47, 0.06], [0.3, 0.2, 0.2], Plain(IRON));
}

/// The left arm, bent forward.
pub(super) fn holding_arm(mesh: &mut Mesh) {
    mesh.at(moved(-SHOULDER.x, SHOULDER.y, 0.0) * turned(0.45, 0.0, -0.1), arm);
}

pub(super) fn swordsman(mesh: &mut Mesh) {
    trunk(mesh);
    helmet(mesh);
    holding_arm(mesh);
    mesh.at(moved(-0.36, 0.98, -0.3) * turned(-FRAC_PI_2, 0.5, 0.0), |shield| {
        shield.lathe(8, &[[-0.02, 0.33], [0.0, 0.33]], Plain(TIMBER));
        shield.lathe(8, &[[0.0, 0.38], [0.04, 0.38]], Plain(LINEN));
        shield.lathe(8, &[[0.04, 0.32], [0.09, 0.0]], Tint(235));
        shield.lathe(5, &[[0.06, 0.1], [0.15, 0.0]], Plain(GOLD));
    });
}

pub(super) fn archer(mesh: &mut Mesh) {
    trunk(mesh);
    mesh.stack(
        [0.0, 0.05],
        &[[1.3, 0.56, 0.4], [1.44, 0.32, 0.28], [1.7, 0.32, 0.3], [1.84, 0.0, 0.0]],
        Tint(165),
    );
    mesh.at(moved(SHOULDER.x, SHOULDER.y, 0.0) * turned(0.5, 0.3, 0.0), arm);
    mesh.at(moved(0.0, 0.85, 0.24) * turned(0.0, 0.0, -0.35), |quiver| {
        quiver.cuboid([0.0, 0.28, 0.0], [0.14, 0.56, 0.14], Plain(LEATHER));
        quiver.stack([0.0; 2], &[[0.56, 0.07, 0.07], [0.78, 0.16, 0.14]], Plain(LINEN));
    });
}

pub(super) fn bearer(mesh: &mut Mesh) {
    trunk(mesh);
    helmet(mesh);
    holding_arm(mesh);
    mesh.stack([0.0, 0.03], &[[1.76, 0.06, 0.2], [2.02, 0.08, 0.44]], Plain(GOLD));
    mesh.cuboid([0.0, 1.34, 0.0], [0.76, 0.1, 0.3], Plain(GOLD));
    let cape = [[-0.28, 1.36, 0.17], [0.28, 1.36, 0.17], [0.38, 0.36, 0.42], [-0.38, 0.36, 0.42]];
    mesh.sheet(&cape.map(Vec3::from), Tint(160));
    mesh.stack([POLE.x, POLE.z], &[[0.3, 0.05, 0.05], [POLE.y, 0.05, 0.05]], Plain(TIMBER));
    let tip = [[POLE.y, 0.0, 0.0], [POLE.y + 0.08, 0.12, 0.12], [POLE.y + 0.34, 0.0, 0.0]];
    mesh.stack([POLE.x, POLE.z], &tip, Plain(GOLD));
}

pub(super) fn person(mesh: &mut Mesh) {
    trunk(mesh);
    mesh.cuboid([0.0, 1.58, 0.05], [0.29, 0.22, 0.22], Plain(LEATHER));
    mesh.lathe(6, &[[1.66, 0.2], [1.76, 0.17], [1.82, 0.0]], Tint(190));
    mesh.cuboid([0.0, 1.67, -0.2], [0.22, 0.03, 0.16], Tint(190));
}

pub(super) fn leg(mesh: &mut Mesh) {
    mesh.stack([0.0; 2], &[[-0.56, 0.14, 0.15], [0.0, 0.19, 0.21]], Plain(IRON));
    mesh.cuboid([0.0, -0.63, -0.04], [0.17, 0.18, 0.28], Plain(LEATHER));
}

pub(super) fn arm(mesh: &mut Mesh) {
    mesh.stack([0.0; 2], &[[-0.44, 0.12, 0.13], [0.05, 0.16, 0.18]], Tint(205));
    mesh.cuboid([0.0, -0.5, 0.0], [0.11, 0.12, 0.12], Plain(SKIN));
}

pub(super) fn sword_arm(mesh: &mut Mesh) {
    arm(mesh);
    mesh.at(moved(0.0, -0.5, 0.0) * turned(-FRAC_PI_2, 0.0, 0.0), |sword| {
        sword.cuboid([0.0, 0.09, 0.0], [0.06, 0.04, 0.26], Plain(GOLD));
        sword.stack(
            [0.0; 2],
            &[[0.1, 0.035, 0.1], [0.8, 0.03, 0.09], [0.95, 0.0, 0.0]],
            Plain(STEEL),
        );
    });
}

/// The bow stands upright when the arm is raised to the front.
pub(super) fn bow_arm(mesh: &mut Mesh) {
    arm(mesh);
    for side in [-1.0, 1.0] {
        mesh.at(moved(0.0, -0.54, 0.0) * turned(side * (FRAC_PI_2 - 0.32), 0.0, 0.0), |limb| {
            limb.stack([0.0; 2], &[[0.0, 0.05, 0.06], [0.72, 0.03, 0.03]], Plain(TIMBER));
        });
    }
    mesh.cuboid([0.0, -0.315, 0.0], [0.012, 0.012, 1.36], Plain(LINEN));
}

pub(super) fn speck(mesh: &mut Mesh) {
    mesh.stack([0.0; 2], &[[0.0, 0.36, 0.3], [1.38, 0.7, 0.42]], Tint(245));
    mesh.stack([0.0; 2], &[[1.38, 0.36, 0.36], [1.9, 0.0, 0.0]], Plain(STEEL));
}

/// Its point is at the origin.
pub(super) fn arrow(mesh: &mut Mesh) {
    mesh.cuboid([0.0, 0.0, 0.5], [0.04, 0.04, 0.9], Plain(LEATHER));
    mesh.at(turned(FRAC_PI_2, 0.0, 0.0), |along| {
        along.lathe(3, &[[-0.06, 0.0], [0.12, 0.06]], Plain(STEEL));
        along.lathe(3, &[[0.7, 0.0], [0.98, 0.11]], Plain(LINEN));
    });
}
