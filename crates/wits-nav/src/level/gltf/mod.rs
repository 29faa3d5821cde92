//! glTF 2 files, as JSON or GLB.

mod accessors;
mod container;
mod mesh;
mod scene;
mod schema;
mod size;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Display;
use std::path::Path;

use wits_core::{Error, ErrorKind};

use super::{ImportSettings, Level};
use accessors::Accessors;
use mesh::Shape;

/// Makes a part of each node that has triangles. `folder` is where to look for external buffers.
pub(super) fn read(
    bytes: &[u8],
    folder: Option<&Path>,
    settings: &ImportSettings,
) -> Result<Level, Error> {
    let (document, binary_chunk) = container::open(bytes)?;
    let mut accessors = Accessors::new(&document, binary_chunk, folder);
    let placed = scene::placed_nodes(&document)?;
    size::check(&document, placed.iter().map(|&(index, _)| &document.nodes[index]))?;
    let mut shapes = BTreeMap::new();
    let mut level = Level::new();
    for (index, transform) in placed {
        let node = &document.nodes[index];
        let Some(mesh_index) = node.mesh else { continue };
        let mesh = lookup(&document.meshes, mesh_index, "mesh")?;
        let shape = match shapes.entry(mesh_index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Shape::read(mesh, &document, &mut accessors)?),
        };
        if shape.is_empty() {
            continue;
        }
        let placements = match &node.extensions.instancing {
            Some(instancing) => scene::instances(instancing, transform, &mut accessors)?,
            None => vec![transform],
        };
        let name = [&node.name, &mesh.name].into_iter().flatten().find(|name| !name.is_empty());
        let name = name.cloned().unwrap_or_else(|| format!("node {index}"));
        level.add(&name, shape.placed(&placements, &document, settings))?;
    }
    if level.triangle_count() == 0 {
        return Err(Error::invalid("the file has no triangles").with_help(
            "export meshes with faces in the default scene; points and lines are not read",
        ));
    }
    Ok(level)
}

fn lookup<'a, T>(list: &'a [T], index: u32, what: &str) -> Result<&'a T, Error> {
    list.get(index as usize)
        .ok_or_else(|| damaged(format!("it refers to {what} {index}, which it does not have")))
}

fn damaged(reason: impl Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("the glTF file is damaged: {reason}"))
        .with_help("export or copy it again")
}
