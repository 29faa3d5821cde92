//! A level as Recast takes it: shared vertices and indexed triangles.

use std::collections::HashMap;

use glam::Vec3;

/// Indexed triangles. Every index is in range, which the calls into Recast rely on.
pub struct Geometry {
    vertices: Vec<Vec3>,
    triangles: Vec<[i32; 3]>,
}

impl Geometry {
    /// Welds the corners that are exactly equal.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let mut vertices = Vec::new();
        let mut known = HashMap::new();
        let mut index_of = |corner: Vec3| {
            // Adding zero turns -0.0 into 0.0.
            *known.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as i32 - 1
            })
        };
        let triangles = triangles.into_iter().map(|corners| corners.map(&mut index_of)).collect();
        Self { vertices, triangles }
    }

    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    pub fn triangles(&self) -> &[[i32; 3]] {
        &self.triangles
    }

    pub fn corners(&self, triangle: [i32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.vertices[index as usize])
    }
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let empty = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
        let add = |all: Self, point| Self { min: all.min.min(point), max: all.max.max(point) };
        points.into_iter().fold(empty, add)
    }

    /// Grown by `margin` on each side in plan view.
    pub fn widened(self, margin: f32) -> Self {
        let margin = Vec3::new(margin, 0.0, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }
}
