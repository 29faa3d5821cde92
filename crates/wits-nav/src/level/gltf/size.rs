//! Counts what a document unpacks to, before any of it is read. A few bytes of glTF can ask for any
//! amount, through instances or through accessors that have no data.

use std::collections::BTreeSet;

use wits_core::{Error, ErrorKind};

use super::mesh::TRIANGLES;
use super::schema::{Document, Mesh, Node};
use crate::level::{check_triangle_count, check_vertex_count};

/// Each part that uses a name has a copy of it.
const LONGEST_NAME: usize = 1000;
/// A copy's transform takes the room of so many vertices.
const VERTICES_PER_COPY: u64 = 8;

/// What is missing counts as nothing, and is left for the reader to report.
pub(super) fn check<'a>(
    document: &'a Document,
    nodes: impl Iterator<Item = &'a Node>,
) -> Result<(), Error> {
    let of_meshes = document.meshes.iter().map(|mesh| &mesh.name);
    let mut names = of_meshes.chain(document.materials.iter().map(|it| &it.name)).flatten();
    if names.any(|name| name.len() > LONGEST_NAME) {
        let message = format!("a mesh's or a material's name is longer than {LONGEST_NAME} bytes");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let sizes: Vec<[u64; 2]> = document.meshes.iter().map(|mesh| size(document, mesh)).collect();
    let mut all = [0_u64; 2];
    for node in nodes {
        let Some(own) = node.mesh.and_then(|mesh| sizes.get(mesh as usize)) else { continue };
        let arrays = node.extensions.instancing.iter().flat_map(|it| it.attributes.values());
        let copies = arrays.map(|&array| count(document, array)).fold(1, u64::max);
        all = [0, 1].map(|at| all[at].saturating_add(own[at].saturating_mul(copies)));
    }
    check_triangle_count(all[0])?;
    check_vertex_count(all[1])
}

/// Its triangles and its vertices.
fn size(document: &Document, mesh: &Mesh) -> [u64; 2] {
    let (mut triangles, mut arrays) = (0, BTreeSet::new());
    for primitive in &mesh.primitives {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        if let Some(&positions) = primitive.attributes.get("POSITION").filter(|_| mode >= TRIANGLES)
        {
            let corners = count(document, primitive.indices.unwrap_or(positions));
            triangles += if mode == TRIANGLES { corners.div_ceil(3) } else { corners };
            arrays.insert(positions);
        }
    }
    [
        triangles,
        arrays.into_iter().map(|it| count(document, it)).sum::<u64>().max(VERTICES_PER_COPY),
    ]
}

fn count(document: &Document, accessor: u32) -> u64 {
    let Some(accessor) = document.accessors.get(accessor as usize) else { return 0 };
    accessor.count.max(accessor.sparse.as_ref().map_or(0, |sparse| sparse.count)).into()
}
