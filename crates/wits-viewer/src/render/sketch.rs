//! Lines and see-through faces, which take no light.

use std::cell::OnceCell;
use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use wits::glam::{Vec2, Vec3};
use wits::planar::to_world;

use super::Rgb;

/// A color, and how much of what is behind it that covers.
#[derive(Clone, Copy)]
pub(crate) struct Ink(pub(crate) Rgb, pub(crate) f32);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    position: [f32; 3],
    /// For a line, the way that it runs, and how many points to its side this is.
    along: [f32; 4],
    ink: [u8; 4],
}

#[derive(Default)]
pub(crate) struct Sketch {
    pub(super) vertices: Vec<Vertex>,
    pub(super) buffer: OnceCell<wgpu::Buffer>,
    /// Whether its lines show faintly through what hides them.
    pub(crate) shows_through: bool,
}

impl Sketch {
    fn add(&mut self, position: Vec3, along: [f32; 4], Ink([red, green, blue], cover): Ink) {
        let ink = [red, green, blue, (cover * 255.0) as u8];
        self.vertices.push(Vertex { position: position.to_array(), along, ink });
    }

    /// A convex face whose color blends between its corners'.
    pub(crate) fn shaded(&mut self, corners: &[(Vec3, Ink)]) {
        for pair in corners.windows(2).skip(1) {
            [corners[0], pair[0], pair[1]]
                .into_iter()
                .for_each(|(at, ink)| self.add(at, [0.0; 4], ink));
        }
    }

    pub(crate) fn face(&mut self, corners: impl IntoIterator<Item = Vec3>, ink: Ink) {
        self.shaded(&corners.into_iter().map(|corner| (corner, ink)).collect::<Vec<_>>());
    }

    /// Its width is in points of the picture, however far away it is.
    pub(crate) fn line(&mut self, from: Vec3, to: Vec3, width: f32, ink: Ink) {
        let Some(way) = (to - from).try_normalize() else { return };
        for (end, side) in
            [(from, -1.0), (from, 1.0), (to, 1.0), (from, -1.0), (to, 1.0), (to, -1.0)]
        {
            self.add(end, way.extend(side * width / 2.0).to_array(), ink);
        }
    }

    pub(crate) fn path(&mut self, points: impl IntoIterator<Item = Vec3>, width: f32, ink: Ink) {
        let mut last = None;
        for point in points {
            last.replace(point).inspect(|&last| self.line(last, point, width, ink));
        }
    }

    pub(crate) fn dashed(&mut self, from: Vec3, to: Vec3, width: f32, ink: Ink) {
        let dashes = (from.distance(to) / 0.7).clamp(1.0, 60.0).round();
        for dash in 0..dashes as u8 {
            let [start, end] =
                [0.2, 0.8].map(|share| from.lerp(to, (f32::from(dash) + share) / dashes));
            self.line(start, end, width, ink);
        }
    }

    pub(crate) fn arrow(&mut self, from: Vec3, to: Vec3, width: f32, ink: Ink) {
        let back = (from - to).clamp_length_max(0.7) * 0.45;
        let side = back.cross(Vec3::Y) * 0.5;
        self.line(from, to + back, width, ink);
        self.face([to, to + back + side, to + back - side], ink);
    }

    /// A level circle.
    pub(crate) fn ring(&mut self, center: Vec3, radius: f32, width: f32, ink: Ink) {
        self.path(circle(center, radius), width, ink);
    }

    pub(crate) fn disc(&mut self, center: Vec3, radius: f32, ink: Ink) {
        self.face(circle(center, radius), ink);
    }

    /// A soft round spot that lies along two axes.
    pub(crate) fn glow(&mut self, center: Vec3, [right, up]: [Vec3; 2], Ink(color, cover): Ink) {
        let rim =
            circle(Vec3::ZERO, 1.0).map(|it| (center + right * it.x + up * it.z, Ink(color, 0.0)));
        self.shaded(&[(center, Ink(color, cover))].into_iter().chain(rim).collect::<Vec<_>>());
    }
}

/// It ends where it starts.
fn circle(center: Vec3, radius: f32) -> impl Iterator<Item = Vec3> {
    let sides = (26.0 * radius.sqrt()).clamp(12.0, 64.0) as u8;
    let angle = move |side: u8| TAU * f32::from(side) / f32::from(sides);
    (0..=sides).map(move |side| center + to_world(Vec2::from_angle(angle(side)) * radius))
}
