//! Turns a mesh's primitives into one list of triangles, and places copies of it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::{DAffine3, Vec3};
use wits_core::Error;

use super::accessors::Accessors;
use super::schema::{Document, Mesh, Primitive};
use super::{damaged, lookup};
use crate::level::{ImportSettings, Part};

pub(super) const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// A mesh in its own coordinates.
#[derive(Default)]
pub(super) struct Shape {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// For each triangle, its material in the document, if that has a name.
    materials: Vec<Option<u32>>,
    /// Some of it is drawn only from the front, so its author has seen which way it faces.
    one_sided: bool,
}

impl Shape {
    pub(super) fn read(
        mesh: &Mesh,
        document: &Document,
        accessors: &mut Accessors<'_>,
    ) -> Result<Self, Error> {
        let mut shape = Self::default();
        // The primitives of a mesh often share one array of positions.
        let mut first_and_count: BTreeMap<u32, (u32, u32)> = BTreeMap::new();
        for primitive in &mesh.primitives {
            let mode = primitive.mode.unwrap_or(TRIANGLES);
            let Some(&positions) =
                primitive.attributes.get("POSITION").filter(|_| mode >= TRIANGLES)
            else {
                continue;
            };
            let has_plain_data =
                lookup(&document.accessors, positions, "accessor")?.buffer_view.is_some();
            accessors.check_readable(&primitive.extensions, has_plain_data)?;

            let (first, count) = match first_and_count.entry(positions) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let first = shape.vertices.len() as u32;
                    shape
                        .vertices
                        .extend(accessors.vectors::<3>(positions)?.into_iter().map(Vec3::from));
                    *entry.insert((first, shape.vertices.len() as u32 - first))
                }
            };
            let triangles = assemble(mode, &corners(primitive, count, accessors)?)?;
            shape
                .triangles
                .extend(triangles.iter().map(|triangle| triangle.map(|index| first + index)));
            let material =
                primitive.material.filter(|&index| !material_name(document, index).is_empty());
            shape.materials.resize(shape.triangles.len(), material);
            let drawn_with =
                primitive.material.and_then(|index| document.materials.get(index as usize));
            shape.one_sided |= !drawn_with.is_some_and(|material| material.double_sided);
        }
        Ok(shape)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.triangles.is_empty()
    }

    /// One part that holds a copy of the shape for each placement.
    pub(super) fn placed(
        &self,
        placements: &[DAffine3],
        document: &Document,
        settings: &ImportSettings,
    ) -> Part {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for placement in placements {
            let first = vertices.len() as u32;
            let place = |vertex: &Vec3| {
                settings.place(placement.transform_point3(vertex.as_dvec3()).as_vec3())
            };
            vertices.extend(self.vertices.iter().map(place));
            // A mirror turns a solid inside out, unless its triangles are turned too. Editors often
            // leave a two-sided mesh already turned, as nobody could see it.
            let mirrored = placement.matrix3.determinant() < 0.0;
            let turn = mirrored
                && (self.one_sided || !faces_out(&vertices[first as usize..], &self.triangles));
            let order = if turn { [0, 2, 1] } else { [0, 1, 2] };
            triangles.extend(
                self.triangles.iter().map(|triangle| order.map(|corner| first + triangle[corner])),
            );
        }
        Part::with_valid_indices(vertices, triangles)
            .with_materials(self.materials.repeat(placements.len()), |index| {
                material_name(document, index)
            })
    }
}

/// Whether a solid's faces point outward, or a sheet's upward: the volume under them is positive.
fn faces_out(vertices: &[Vec3], triangles: &[[u32; 3]]) -> bool {
    let below = vertices.iter().fold(f32::INFINITY, |low, vertex| low.min(vertex.y)) - 0.01;
    let prism = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize].as_dvec3());
        (b - a).cross(c - a).y * ((a.y + b.y + c.y) / 3.0 - f64::from(below))
    };
    triangles.iter().map(prism).sum::<f64>() > 0.0
}

fn material_name(document: &Document, index: u32) -> &str {
    document
        .materials
        .get(index as usize)
        .and_then(|material| material.name.as_deref())
        .unwrap_or_default()
}

fn corners(
    primitive: &Primitive,
    vertex_count: u32,
    accessors: &mut Accessors<'_>,
) -> Result<Vec<u32>, Error> {
    let Some(accessor) = primitive.indices else { return Ok((0..vertex_count).collect()) };
    let indices = accessors.indices(accessor)?;
    match indices.iter().find(|&&index| index >= vertex_count) {
        Some(index) => Err(damaged(format!(
            "accessor {accessor} uses vertex {index} of a mesh with {vertex_count}"
        ))),
        None => Ok(indices),
    }
}

fn assemble(mode: u32, corners: &[u32]) -> Result<Vec<[u32; 3]>, Error> {
    let windows = corners.windows(3);
    let mut triangles: Vec<[u32; 3]> = match (mode, corners.as_chunks()) {
        (TRIANGLES, (triangles, [])) => triangles.to_vec(),
        (TRIANGLES, _) => {
            return Err(damaged(format!(
                "a list of triangles has {} corners, not a multiple of 3",
                corners.len()
            )));
        }
        (TRIANGLE_STRIP, _) => windows
            .enumerate()
            .map(|(step, at)| [at[0], at[1 + step % 2], at[2 - step % 2]])
            .collect(),
        (TRIANGLE_FAN, _) => windows.map(|at| [corners[0], at[1], at[2]]).collect(),
        _ => return Err(damaged(format!("{mode} is not a primitive's mode"))),
    };
    // Strips are joined by repeating a corner.
    triangles.retain(|[a, b, c]| a != b && b != c && a != c);
    Ok(triangles)
}
