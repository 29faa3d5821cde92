use std::collections::BTreeMap;
use std::fmt;

use glam::{BVec3, Vec2, Vec3};
use wits_core::{Bounds, Error};

/// A piece of a [`Level`](super::Level): triangles, each with a material or none.
///
/// A triangle's front is the side from which its corners run counter-clockwise. Fronts face out of
/// solids, and up from floors.
#[derive(Clone)]
pub struct Part {
    name: String,
    vertices: Vec<Vec3>,
    /// Every index is within `vertices`.
    triangles: Vec<[u32; 3]>,
    material_names: Vec<String>,
    /// For each triangle, an index into `material_names`. Empty if no triangle has a material.
    materials: Vec<Option<u32>>,
    bounds: Bounds,
}

impl Part {
    /// A part from vertices, and for each triangle the indices of its corners.
    ///
    /// It is an error if an index is out of range or a coordinate is not finite.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self, Error> {
        check_finite(&vertices).map_err(Error::invalid)?;
        let count = vertices.len();
        let mut indices = triangles.as_flattened().iter().enumerate();
        if let Some((place, index)) = indices.find(|&(_, &index)| index as usize >= count) {
            let triangle = place / 3;
            return Err(Error::invalid(format!(
                "triangle {triangle} uses vertex {index}, but there are {count} vertices"
            ))
            .with_help("vertices are counted from 0"));
        }
        Ok(Self::with_valid_indices(vertices, triangles))
    }

    /// A closed box along the axes, between two opposite corners.
    pub fn cuboid(min: Vec3, max: Vec3) -> Self {
        // A vertex's three bits say whether it is at the high end of X, Y and Z.
        const FACES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let (min, max) = in_order(min, max);
        let vertex =
            |bits| Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
        let triangles = FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
        Self::with_valid_indices((0..8).map(vertex).collect(), triangles.collect())
    }

    /// A level rectangle at height `y` that faces up, between two opposite corners in X and Z.
    pub fn floor(min: Vec2, max: Vec2, y: f32) -> Self {
        let (min, max) = in_order(Vec3::new(min.x, y, min.y), Vec3::new(max.x, y, max.y));
        Self::quad([min, min.with_z(max.z), max, min.with_x(max.x)])
    }

    /// A face of four corners, such as a ramp, given counter-clockwise as seen from its front.
    pub fn quad(corners: [Vec3; 4]) -> Self {
        let mut triangles = Vec::with_capacity(2);
        super::polygon::triangulate(&corners, &[0, 1, 2, 3], &mut triangles);
        Self::with_valid_indices(corners.to_vec(), triangles)
    }

    /// Gives every triangle this material, whose name can mark a kind of ground.
    #[must_use]
    pub fn with_material(self, name: impl Into<String>) -> Self {
        let (materials, name) = (vec![Some(0); self.triangles.len()], name.into());
        self.with_materials(materials, |_| &name)
    }

    /// The name that the part has in its level. It is empty until the part is added to one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The positions that [`triangles`](Self::triangles) index.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// For each triangle, the indices of its corners.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The box around the triangles. A vertex that none of them uses does not count.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The materials that the part's triangles use, each once.
    pub(crate) fn material_names(&self) -> &[String] {
        &self.material_names
    }

    /// Which of [`material_names`](Self::material_names) a triangle has.
    pub(crate) fn material_index(&self, triangle: usize) -> Option<usize> {
        self.materials.get(triangle)?.map(|index| index as usize)
    }

    pub(super) fn with_valid_indices(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        let used = triangles.as_flattened().iter().map(|&index| vertices[index as usize]);
        let bounds = Bounds::of(used);
        let (name, material_names, materials) = Default::default();
        Self { name, vertices, triangles, material_names, materials, bounds }
    }

    /// Sets each triangle's material from a file's own numbering, and keeps only the names in use.
    pub(super) fn with_materials<'a>(
        mut self,
        mut materials: Vec<Option<u32>>,
        name_of: impl Fn(u32) -> &'a str,
    ) -> Self {
        let mut indices = BTreeMap::new();
        self.material_names.clear();
        for run in materials.chunk_by_mut(|a, b| a == b) {
            let index = run[0].map(&name_of).map(|name| {
                *indices.entry(name).or_insert_with(|| {
                    self.material_names.push(name.to_owned());
                    self.material_names.len() as u32 - 1
                })
            });
            run.fill(index);
        }
        self.materials = if indices.is_empty() { Vec::new() } else { materials };
        self
    }

    /// Names the part for its level, which takes only finite coordinates.
    pub(super) fn checked_as(self, name: &str) -> Result<Self, Error> {
        check_finite(&self.vertices)
            .map_err(|fault| Error::invalid(format!("in the part \"{name}\", {fault}")))?;
        Ok(Self { name: name.to_owned(), ..self })
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part")
            .field("name", &self.name)
            .field("triangles", &self.triangles.len())
            .field("materials", &self.material_names)
            .field("bounds", &self.bounds)
            .finish()
    }
}

fn check_finite(vertices: &[Vec3]) -> Result<(), String> {
    match vertices.iter().position(|vertex| !vertex.is_finite()) {
        Some(index) => Err(format!("vertex {index} is not finite: {}", vertices[index])),
        None => Ok(()),
    }
}

/// The low and the high corner. Unlike `min` and `max` this keeps a NaN, for the level to refuse.
fn in_order(a: Vec3, b: Vec3) -> (Vec3, Vec3) {
    let swapped = a.cmpgt(b);
    (Vec3::select(swapped, b, a), Vec3::select(swapped, a, b))
}
