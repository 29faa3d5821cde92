//! Solid triangles, and the simple shapes that models are built from.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use wits::glam::{Affine3A, Vec2, Vec3};

use super::Rgb;

/// What a face is colored with.
#[derive(Clone, Copy)]
pub(crate) enum Paint {
    Plain(Rgb),
    /// Each instance's own color, at this brightness of 255.
    Tint(u8),
    /// It shines by itself.
    Glow(Rgb),
    /// It has lighter and darker patches.
    Ground(Rgb),
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    position: [f32; 3],
    /// The last byte is the sort of paint.
    paint: [u8; 4],
}

/// Triangles with no normals, since the shader lights each face flat.
#[derive(Default)]
pub(crate) struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) buffer: OnceCell<wgpu::Buffer>,
    /// Applied to what is added.
    place: Affine3A,
    has_sides: bool,
}

impl Mesh {
    pub(crate) fn built(build: impl FnOnce(&mut Self)) -> Self {
        let mut mesh = Self::default();
        build(&mut mesh);
        mesh
    }

    /// The same shape, a little larger and inside out, so that only a rim of it shows around this one.
    pub(crate) fn outline(&self, width: f32, color: Rgb) -> Self {
        let triangles = || {
            self.vertices.as_chunks::<3>().0.iter().map(|it| it.map(|it| Vec3::from(it.position)))
        };
        let key = |corner: Vec3| (corner * 1e3).round().as_ivec3().to_array();
        let mut normals = BTreeMap::<[i32; 3], Vec3>::new();
        for [a, b, c] in triangles() {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            for [at, one, other] in
                [[a, b, c], [b, c, a], [c, a, b]].into_iter().filter(|_| normal != Vec3::ZERO)
            {
                *normals.entry(key(at)).or_default() +=
                    normal * (one - at).angle_between(other - at);
            }
        }
        let grown = |corner: Vec3| {
            corner
                + normals.get(&key(corner)).map_or(Vec3::ZERO, |it| it.normalize_or_zero())
                    * 1.5
                    * width
        };
        Self::built(|mesh| {
            triangles().for_each(|[a, b, c]| mesh.face(&[c, b, a].map(grown), Paint::Glow(color)))
        })
    }

    /// Whether it is all level, and so casts no shadow worth drawing.
    pub(super) fn is_flat(&self) -> bool {
        let height = self.vertices.first().map(|vertex| vertex.position[1]);
        !self.has_sides && height.is_none_or(|height| height <= 0.1)
    }

    /// Adds shapes that are moved, turned or scaled.
    pub(crate) fn at(&mut self, place: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place = outer * place;
        build(self);
        self.place = outer;
    }

    /// A convex face, counter-clockwise as seen from its front.
    pub(crate) fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let (sort, [red, green, blue]) = match paint {
            Paint::Plain(color) => (0, color),
            Paint::Tint(brightness) => (1, [brightness; 3]),
            Paint::Glow(color) => (2, color),
            Paint::Ground(color) => (3, color),
        };
        for pair in corners.windows(2).skip(1) {
            for corner in [corners[0], pair[0], pair[1]] {
                let position = self.place.transform_point3(corner).to_array();
                self.has_sides |=
                    self.vertices.first().is_some_and(|it| it.position[1] != position[1]);
                self.vertices.push(Vertex { position, paint: [red, green, blue, sort] });
            }
        }
    }

    /// A face that shows from both sides.
    pub(crate) fn sheet(&mut self, corners: &[Vec3], paint: Paint) {
        self.face(corners, paint);
        self.face(&corners.iter().rev().copied().collect::<Vec<_>>(), paint);
    }

    /// Joins rings of as many points each, from the bottom up, and closes the ends. They run
    /// counter-clockwise as seen from above.
    pub(crate) fn loft(&mut self, rings: &[Vec<Vec3>], paint: Paint) {
        let is_point = |ring: &[Vec3]| ring.iter().all(|&point| point == ring[0]);
        for pair in rings.windows(2) {
            let (low, high) = (&pair[0], &pair[1]);
            for (at, next) in (0..low.len()).map(|at| (at, (at + 1) % low.len())) {
                let corners = [low[at], low[next], high[next], high[at]];
                self.face(
                    &corners[usize::from(is_point(low))..4 - usize::from(is_point(high))],
                    paint,
                );
            }
        }
        if let Some(bottom) = rings.first().filter(|ring| !is_point(ring)) {
            self.face(&bottom.iter().rev().copied().collect::<Vec<_>>(), paint);
        }
        rings.last().filter(|ring| !is_point(ring)).inspect(|top| self.face(top, paint));
    }

    /// A box whose width and depth change with its height. Each level is a height, a width and a depth.
    pub(crate) fn stack(&mut self, [x, z]: [f32; 2], levels: &[[f32; 3]], paint: Paint) {
        let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]];
        let ring = |&[y, width, depth]: &[f32; 3]| {
            corners
                .map(|[across, along]| Vec3::new(x + across * width, y, z + along * depth))
                .into()
        };
        self.loft(&levels.iter().map(ring).collect::<Vec<_>>(), paint);
    }

    pub(crate) fn cuboid(
        &mut self,
        [x, y, z]: [f32; 3],
        [width, height, depth]: [f32; 3],
        paint: Paint,
    ) {
        self.stack(
            [x, z],
            &[[y - height / 2.0, width, depth], [y + height / 2.0, width, depth]],
            paint,
        );
    }

    /// A shape that is turned about Y. Each level is a height and a radius.
    pub(crate) fn lathe(&mut self, sides: u8, levels: &[[f32; 2]], paint: Paint) {
        let ring = |&[y, radius]: &[f32; 2]| {
            let corner = |side: u8| {
                let way =
                    Vec2::from_angle(-TAU * (f32::from(side) + 0.5) / f32::from(sides)) * radius;
                Vec3::new(way.x, y, way.y)
            };
            (0..sides).map(corner).collect()
        };
        self.loft(&levels.iter().map(ring).collect::<Vec<_>>(), paint);
    }
}
