//! People in robes.

use super::palette::{GOLD, LINEN, RUNE, TIMBER};
use super::soldier::{arm, holding_arm, trunk};
use super::{moved, turned};
use crate::render::Mesh;
use crate::render::Paint::{Glow, Plain, Tint};

pub(super) fn mage(mesh: &mut Mesh) {
    trunk(mesh);
    holding_arm(mesh);
    mesh.lathe(7, &[[0.14, 0.42], [0.9, 0.24]], Tint(190));
    mesh.lathe(8, &[[1.62, 0.46], [1.68, 0.22], [2.3, 0.0]], Tint(215));
    mesh.lathe(8, &[[1.68, 0.235], [1.76, 0.21]], Plain(GOLD));
    mesh.stack([0.0, -0.17], &[[1.14, 0.04, 0.04], [1.46, 0.22, 0.08]], Plain(LINEN));
}

pub(super) fn cleric(mesh: &mut Mesh) {
    trunk(mesh);
    holding_arm(mesh);
    mesh.lathe(7, &[[0.12, 0.4], [0.9, 0.25]], Plain(LINEN));
    mesh.stack(
        [0.0, 0.05],
        &[[1.34, 0.5, 0.38], [1.46, 0.34, 0.28], [1.72, 0.34, 0.32], [1.82, 0.14, 0.14]],
        Plain(LINEN),
    );
    mesh.cuboid([0.0, 0.6, -0.3], [0.2, 0.7, 0.08], Tint(255));
    mesh.lathe(8, &[[1.92, 0.22], [1.95, 0.22]], Glow(GOLD));
}

/// The staff stands upright when the arm hangs a little forward.
pub(super) fn staff_arm(mesh: &mut Mesh) {
    arm(mesh);
    mesh.at(moved(0.0, -0.5, 0.0) * turned(-0.65, 0.0, 0.0), |staff| {
        staff.stack([0.0; 2], &[[-0.8, 0.05, 0.05], [0.9, 0.06, 0.06]], Plain(TIMBER));
        staff.lathe(4, &[[0.86, 0.0], [1.0, 0.13], [1.2, 0.0]], Glow(RUNE));
    });
}
