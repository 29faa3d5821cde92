//! What is fixed to ships and islands. Each stands on the origin, and fills a box of a meter each way.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use wits::glam::Vec3;

use super::palette::{AUTUMN, GOLD, LEATHER, LINEN, TIMBER};
use super::{moved, scaled, turned};
use crate::render::Mesh;
use crate::render::Paint::{Plain, Tint};

pub(super) fn boxed(mesh: &mut Mesh) {
    mesh.cuboid([0.0, 0.5, 0.0], [1.0; 3], Tint(255));
}

pub(super) fn cannon(mesh: &mut Mesh) {
    mesh.stack([0.0, 0.15], &[[0.0, 0.9, 0.5], [0.68, 0.6, 0.3]], Plain(LEATHER));
    mesh.at(
        moved(0.0, 0.8, 0.0) * scaled(1.8, 1.0, 1.0) * turned(0.12 - FRAC_PI_2, 0.0, 0.0),
        |barrel| {
            barrel.lathe(
                7,
                &[[-0.42, 0.08], [-0.34, 0.17], [0.5, 0.11], [0.52, 0.14], [0.6, 0.14]],
                Tint(255),
            );
        },
    );
}

pub(super) fn wheel(mesh: &mut Mesh) {
    mesh.cuboid([0.0, 0.33, -0.3], [0.18, 0.66, 0.6], Tint(200));
    for turn in (0..8u8).map(|it| f32::from(it) * TAU / 8.0) {
        mesh.at(moved(0.0, 0.66, 0.2) * scaled(1.0, 0.73, 1.0) * turned(0.0, 0.0, turn), |spoke| {
            spoke.cuboid([0.0, 0.26, 0.0], [0.05, 0.52, 0.2], Plain(GOLD));
            spoke.cuboid([0.0, 0.36, 0.0], [0.32, 0.07, 0.3], Tint(255));
        });
    }
}

pub(super) fn ladder(mesh: &mut Mesh) {
    [-0.45, 0.45]
        .into_iter()
        .for_each(|x| mesh.cuboid([x, 0.5, 0.0], [0.1, 1.0, 1.0], Plain(LINEN)));
    (1..10u8).for_each(|rung| {
        mesh.cuboid([0.0, f32::from(rung) / 10.0, 0.0], [0.9, 0.018, 1.0], Plain(LINEN))
    });
}

/// It bellies toward its front.
pub(super) fn sail(mesh: &mut Mesh) {
    let edge = |step: u8, side: f32| {
        let y = f32::from(step) / 5.0;
        Vec3::new(side * (0.5 - 0.06 * y), y, -(y * PI * 0.9 + 0.3).sin())
    };
    for step in 0..5 {
        let corners =
            [edge(step, -1.0), edge(step, 1.0), edge(step + 1, 1.0), edge(step + 1, -1.0)];
        mesh.sheet(&corners, if step % 2 == 0 { Tint(255) } else { Plain(LINEN) });
    }
    mesh.cuboid([0.0, 1.0, 0.0], [1.0, 0.035, 0.14], Plain(LEATHER));
}

pub(super) fn hole(mesh: &mut Mesh) {
    mesh.at(moved(0.0, 0.5, 0.0) * turned(FRAC_PI_2, 0.0, 0.0), |gap| {
        gap.lathe(5, &[[-0.5, 0.5], [0.5, 0.5]], Tint(255))
    });
    mesh.at(moved(0.0, 0.4, 0.4) * turned(FRAC_PI_2 + 0.12, 0.0, 0.0), |jet| {
        jet.lathe(4, &[[0.0, 0.12], [3.0, 0.22]], Plain([190, 228, 240]));
    });
}

pub(super) fn palm(mesh: &mut Mesh) {
    mesh.lathe(5, &[[-0.05, 0.06], [0.4, 0.04], [0.9, 0.03]], Plain(TIMBER));
    for leaf in 0..7u8 {
        mesh.at(moved(0.0, 0.9, 0.0) * turned(0.0, f32::from(leaf) * TAU / 7.0, 0.0), |frond| {
            let [root, left, right, tip] =
                [[0.0; 3], [-0.1, 0.08, 0.27], [0.1, 0.08, 0.27], [0.0, -0.1, 0.55]]
                    .map(Vec3::from);
            frond.sheet(&[root, left, right], Tint(255));
            frond.sheet(&[left, tip, right], Tint(220));
        });
    }
}

pub(super) fn hut(mesh: &mut Mesh) {
    mesh.cuboid([0.0, 0.3, 0.0], [1.0, 0.6, 1.0], Tint(255));
    mesh.cuboid([0.0, 0.28, -0.5], [0.18, 0.5, 0.02], Plain(LEATHER));
    mesh.stack([0.0; 2], &[[0.6, 1.2, 1.25], [1.1, 0.6, 0.0]], Plain(AUTUMN));
}

pub(super) fn cross(mesh: &mut Mesh) {
    for turn in [0.6, -0.6] {
        mesh.at(turned(0.0, turn, 0.0), |bar| {
            bar.cuboid([0.0, 0.0, 0.0], [1.0, 0.6, 0.16], Tint(255))
        });
    }
}
