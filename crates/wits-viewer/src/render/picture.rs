//! All that one frame draws, as plain data.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use wits::glam::camera::rh::{proj, view};
use wits::glam::{Affine3A, Mat4, Vec2, Vec3};

use super::{Mesh, Sketch};

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];

pub(crate) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8
    })
}

pub(crate) struct Picture {
    pub(crate) lens: Lens,
    pub(crate) weather: Weather,
    pub(crate) batches: Vec<Batch>,
    /// Each flame, and how far its light reaches.
    pub(crate) torches: Vec<(Vec3, f32)>,
    /// Drawn over the models, in order.
    pub(crate) sketches: Vec<Rc<Sketch>>,
}

pub(crate) struct Batch {
    pub(crate) mesh: Rc<Mesh>,
    pub(crate) instances: Vec<Instance>,
}

/// One copy of a mesh.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    rows: [[f32; 4]; 3],
    /// The color of its tinted faces, and how far all of it flashes white.
    tint: [u8; 4],
}

impl Instance {
    pub(crate) fn new(place: Affine3A, [red, green, blue]: Rgb, flash: f32) -> Self {
        let rows = [0, 1, 2].map(|row| Mat4::from(place).row(row).to_array());
        Self { rows, tint: [red, green, blue, (flash * 255.0) as u8] }
    }
}

/// Colors are linear.
#[derive(Clone, Copy)]
pub(crate) struct Weather {
    pub(crate) is_night: bool,
    /// With no fog, and stars all around. The horizon is then a band of nebula.
    pub(crate) is_space: bool,
    /// The way toward the sun or the moon.
    pub(crate) sun: Vec3,
    pub(crate) sunlight: Vec3,
    pub(crate) skylight: Vec3,
    pub(crate) zenith: Vec3,
    pub(crate) horizon: Vec3,
}

/// Where a picture is taken from.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    pub(crate) eye: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) up: Vec3,
    /// How far away what it looks at is.
    pub(crate) distance: f32,
    /// From the top to the bottom, in radians.
    pub(crate) angle: f32,
    /// The picture's width and height, in the panels' points.
    pub(crate) size: Vec2,
    /// How far right of the middle of the picture it looks.
    pub(crate) shift: f32,
}

impl Lens {
    /// It takes points relative to the eye, which keeps them exact far from the origin.
    pub(super) fn to_screen(self) -> Mat4 {
        let (near, far) = ((self.distance * 0.02).max(0.12), 2000.0 + 6.0 * self.distance);
        Mat4::from_translation(Vec3::X * 2.0 * self.shift / self.size.x)
            * proj::directx::perspective(self.angle, self.size.x / self.size.y, near, far)
            * view::look_to_mat4(Vec3::ZERO, self.forward, self.up)
    }

    /// The size of one point of the picture at a distance of 1.
    pub(crate) fn pixel(self) -> f32 {
        2.0 * (self.angle / 2.0).tan() / self.size.y
    }

    /// The center and the radius of the ground that gets shadows and torchlight.
    pub(super) fn nearby(self) -> (Vec3, f32) {
        // In steps, so that zooming does not make shadows shimmer.
        let radius = ((30.0 + 0.9 * self.distance).log2() * 3.0).ceil() / 3.0;
        let level = self.forward.with_y(0.0);
        (self.eye + self.forward * self.distance + level * 0.4 * radius.exp2(), radius.exp2())
    }

    /// Where a point is in the picture, unless it is behind the eye.
    pub(crate) fn project(self, point: Vec3) -> Option<Vec2> {
        let (offset, [right, up]) = (point - self.eye, self.axes());
        let depth = offset.dot(self.forward);
        let across = Vec2::new(offset.dot(right), -offset.dot(up));
        (depth > 0.2).then(|| self.middle() + across / (depth * self.pixel()))
    }

    /// The way from the eye through a point of the picture.
    pub(crate) fn ray(self, point: Vec2) -> Vec3 {
        let (across, [right, up]) = ((point - self.middle()) * self.pixel(), self.axes());
        (self.forward + right * across.x - up * across.y).normalize()
    }

    fn middle(self) -> Vec2 {
        self.size / 2.0 + Vec2::X * self.shift
    }

    /// Its right and its up.
    pub(crate) fn axes(self) -> [Vec3; 2] {
        let right = self.forward.cross(self.up).normalize_or(Vec3::X);
        [right, right.cross(self.forward)]
    }
}
