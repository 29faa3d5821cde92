//! Ships, asteroids and the jump gate. Each is a meter across, around the origin.

use std::f32::consts::{FRAC_PI_2, TAU};

use wits::glam::Vec3;

use super::{chance, moved, scaled, turned};
use crate::render::{Mesh, Paint};

const HULL: Paint = Paint::Plain([206, 210, 218]);
const SHELL: Paint = Paint::Plain([92, 86, 104]);
const TEAM: Paint = Paint::Tint(255);
const EYE: Paint = Paint::Glow([255, 190, 70]);
const ORE: Paint = Paint::Glow([70, 190, 160]);

/// A shape that is turned about the way ahead. Each level is how far ahead it is, and a radius.
fn spindle(mesh: &mut Mesh, [x, y]: [f32; 2], flatness: f32, levels: &[[f32; 2]], paint: Paint) {
    let place = moved(x, y, 0.0) * scaled(1.0, flatness, 1.0) * turned(-FRAC_PI_2, 0.0, 0.0);
    mesh.at(place, |mesh| mesh.lathe(6, levels, paint));
}

/// A thin face, and its twin on the other side.
fn wings(mesh: &mut Mesh, corners: &[[f32; 3]], paint: Paint) {
    for side in [-1.0, 1.0] {
        let corners: Vec<Vec3> =
            corners.iter().map(|&[x, y, z]| Vec3::new(side * x, y, z)).collect();
        mesh.sheet(&corners, paint);
    }
}

fn eyes(mesh: &mut Mesh, [x, y, z]: [f32; 3], size: f32) {
    [-x, x].into_iter().for_each(|x| mesh.cuboid([x, y, z], [size, size, 2.0 * size], EYE));
}

pub(super) fn fighter(mesh: &mut Mesh) {
    spindle(mesh, [0.0, 0.0], 0.75, &[[-0.42, 0.09], [-0.2, 0.14], [0.15, 0.1], [0.6, 0.0]], HULL);
    spindle(
        mesh,
        [0.0, 0.07],
        0.9,
        &[[-0.12, 0.0], [0.0, 0.06], [0.14, 0.05], [0.28, 0.0]],
        Paint::Plain([24, 44, 72]),
    );
    wings(
        mesh,
        &[[0.08, 0.0, -0.12], [0.52, -0.07, 0.22], [0.52, -0.07, 0.38], [0.08, 0.0, 0.34]],
        TEAM,
    );
    wings(
        mesh,
        &[[0.14, 0.03, 0.12], [0.24, 0.24, 0.4], [0.24, 0.24, 0.48], [0.14, 0.03, 0.38]],
        TEAM,
    );
    for x in [-1.0, 1.0] {
        spindle(mesh, [0.16 * x, 0.0], 1.0, &[[-0.46, 0.055], [-0.3, 0.075], [0.0, 0.05]], SHELL);
        spindle(mesh, [0.52 * x, -0.07], 1.0, &[[-0.4, 0.025], [-0.1, 0.025], [0.15, 0.0]], HULL);
    }
}

pub(super) fn worker(mesh: &mut Mesh) {
    spindle(
        mesh,
        [0.0, 0.0],
        0.85,
        &[[-0.45, 0.12], [-0.25, 0.38], [0.1, 0.4], [0.3, 0.22]],
        Paint::Plain([196, 150, 60]),
    );
    spindle(mesh, [0.0, 0.0], 0.85, &[[-0.14, 0.42], [0.0, 0.43]], TEAM);
    spindle(mesh, [0.0, -0.05], 1.0, &[[0.3, 0.13], [0.62, 0.0]], HULL);
    eyes(mesh, [0.13, 0.15, -0.24], 0.07);
}

pub(super) fn warrior(mesh: &mut Mesh) {
    spindle(mesh, [0.0, 0.0], 0.7, &[[-0.45, 0.1], [-0.15, 0.34], [0.15, 0.3], [0.55, 0.0]], SHELL);
    spindle(mesh, [0.0, 0.12], 0.6, &[[-0.5, 0.0], [-0.15, 0.3], [0.1, 0.26], [0.4, 0.0]], TEAM);
    eyes(mesh, [0.13, 0.02, -0.33], 0.07);
}

/// What an elite has beside a warrior's hull.
pub(super) fn blades(mesh: &mut Mesh) {
    wings(
        mesh,
        &[[0.2, 0.05, -0.1], [0.75, 0.16, 0.5], [0.2, 0.05, 0.25]],
        Paint::Plain([240, 196, 84]),
    );
}

pub(super) fn carrier(mesh: &mut Mesh) {
    spindle(
        mesh,
        [0.0, 0.0],
        0.8,
        &[[-0.5, 0.14], [-0.3, 0.36], [0.15, 0.4], [0.42, 0.26], [0.52, 0.1]],
        SHELL,
    );
    for at in [-0.26, -0.06, 0.14] {
        spindle(mesh, [0.0, 0.03], 0.85, &[[at - 0.05, 0.38], [at, 0.44], [at + 0.08, 0.38]], TEAM);
    }
    [-0.14, 0.0, 0.14]
        .into_iter()
        .for_each(|x| mesh.cuboid([x, -0.2, -0.3], [0.1, 0.08, 0.2], EYE));
}

pub(super) fn boss(mesh: &mut Mesh) {
    spindle(
        mesh,
        [0.0, 0.0],
        1.0,
        &[[-0.5, 0.08], [-0.3, 0.38], [0.0, 0.48], [0.3, 0.4], [0.42, 0.24]],
        SHELL,
    );
    spindle(mesh, [0.0, 0.0], 1.0, &[[0.42, 0.17], [0.52, 0.0]], EYE);
    for plate in 0..6_u8 {
        mesh.at(turned(0.0, 0.0, TAU * f32::from(plate) / 6.0), |mesh| {
            spindle(
                mesh,
                [0.0, 0.38],
                0.8,
                &[[-0.45, 0.0], [-0.1, 0.18], [0.2, 0.15], [0.6, 0.0]],
                TEAM,
            );
        });
    }
}

pub(super) fn asteroid(mesh: &mut Mesh) {
    const LEVELS: [[f32; 2]; 6] =
        [[-0.5, 0.12], [-0.36, 0.36], [-0.13, 0.48], [0.13, 0.48], [0.36, 0.36], [0.5, 0.12]];
    let corner = |level: usize, side: u8| {
        let ([y, radius], turn) =
            (LEVELS[level], (f32::from(side) + 0.4 * (level % 2) as f32) / 9.0);
        Vec3::new(radius, y, 0.0).rotate_y(TAU * turn)
            * (0.84 + 0.24 * chance(level as u64 + 1, side.into()))
    };
    let rings: Vec<Vec<Vec3>> =
        (0..LEVELS.len()).map(|level| (0..9).map(|side| corner(level, side)).collect()).collect();
    mesh.loft(&rings, TEAM);
}

/// The crystals that stick out of an asteroid.
pub(super) fn ore(mesh: &mut Mesh) {
    for number in 0..4 {
        let way = turned(TAU * chance(7, number), TAU * chance(8, number), 0.0);
        mesh.at(way, |mesh| mesh.lathe(4, &[[0.3, 0.03], [0.5, 0.035], [0.57, 0.0]], ORE));
    }
}

pub(super) fn gem(mesh: &mut Mesh) {
    mesh.lathe(6, &[[-0.5, 0.0], [-0.25, 0.43], [0.25, 0.43], [0.5, 0.0]], TEAM);
}

/// Its ring faces along Z.
pub(super) fn gate(mesh: &mut Mesh) {
    for piece in 0..16_u8 {
        mesh.at(turned(0.0, 0.0, TAU * f32::from(piece) / 16.0) * moved(0.43, 0.0, 0.0), |mesh| {
            let paint = if piece % 2 == 0 { SHELL } else { HULL };
            mesh.lathe(6, &[[-0.095, 0.055], [-0.05, 0.072], [0.05, 0.072], [0.095, 0.055]], paint);
            mesh.cuboid([-0.065, 0.0, 0.0], [0.015, 0.08, 0.03], Paint::Glow([170, 110, 255]));
        });
    }
}

pub(super) fn missile(mesh: &mut Mesh) {
    spindle(mesh, [0.0, 0.0], 1.0, &[[-0.5, 0.09], [0.3, 0.09], [0.5, 0.0]], HULL);
    wings(mesh, &[[0.05, 0.0, 0.2], [0.28, 0.0, 0.5], [0.05, 0.0, 0.5]], TEAM);
}

/// One link of a limb, from the origin up.
pub(super) fn link(mesh: &mut Mesh) {
    mesh.lathe(5, &[[-0.05, 0.3], [0.2, 0.55], [1.0, 0.28]], TEAM);
}
