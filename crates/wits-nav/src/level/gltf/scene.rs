//! Walks the tree of nodes to find where each mesh stands.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use wits_core::Error;

use super::accessors::Accessors;
use super::schema::{Document, Instancing, Node};
use super::{damaged, lookup};

/// The index and world transform of each node in the default scene, parents first.
pub(super) fn placed_nodes(document: &Document) -> Result<Vec<(usize, DAffine3)>, Error> {
    let mut placed = Vec::new();
    let mut is_seen = vec![false; document.nodes.len()];
    let mut stack: Vec<_> =
        roots(document)?.into_iter().rev().map(|root| (root, DAffine3::IDENTITY)).collect();
    while let Some((index, parent)) = stack.pop() {
        let node = lookup(&document.nodes, index, "node")?;
        if std::mem::replace(&mut is_seen[index as usize], true) {
            return Err(damaged(format!("node {index} is its own ancestor, or has two parents")));
        }
        let transform = parent * local_transform(node);
        placed.push((index as usize, transform));
        stack.extend(node.children.iter().rev().map(|&child| (child, transform)));
    }
    Ok(placed)
}

fn roots(document: &Document) -> Result<Vec<u32>, Error> {
    if !document.scenes.is_empty() {
        return Ok(lookup(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone());
    }
    let mut children: Vec<u32> =
        document.nodes.iter().flat_map(|node| &node.children).copied().collect();
    children.sort_unstable();
    Ok((0..document.nodes.len() as u32)
        .filter(|node| children.binary_search(node).is_err())
        .collect())
}

fn local_transform(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(columns) => DAffine3::from_mat4(DMat4::from_cols_array(columns)),
        None => compose(node.translation, node.rotation, node.scale),
    }
}

fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DAffine3 {
    // A rounded or quantized rotation is not quite of unit length, and would also scale.
    let rotation = rotation.and_then(|rotation| DVec4::from(rotation).try_normalize());
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

/// The world transform of each copy that `EXT_mesh_gpu_instancing` makes of a node's mesh.
pub(super) fn instances(
    instancing: &Instancing,
    node_transform: DAffine3,
    accessors: &mut Accessors<'_>,
) -> Result<Vec<DAffine3>, Error> {
    fn nth<const N: usize>(values: &Option<Vec<[f32; N]>>, index: usize) -> Option<[f64; N]> {
        values.as_ref().map(|values| values[index].map(f64::from))
    }

    let attribute = |name: &str| instancing.attributes.get(name).copied();
    let translations =
        attribute("TRANSLATION").map(|index| accessors.vectors::<3>(index)).transpose()?;
    let rotations = attribute("ROTATION").map(|index| accessors.vectors::<4>(index)).transpose()?;
    let scales = attribute("SCALE").map(|index| accessors.vectors::<3>(index)).transpose()?;

    let counts = [
        translations.as_ref().map(Vec::len),
        rotations.as_ref().map(Vec::len),
        scales.as_ref().map(Vec::len),
    ];
    let count = counts.into_iter().flatten().next().unwrap_or(1);
    if counts.into_iter().flatten().any(|other| other != count) {
        return Err(damaged(
            "a node's instances have unequal numbers of translations, rotations and scales",
        ));
    }
    let instance =
        |index| compose(nth(&translations, index), nth(&rotations, index), nth(&scales, index));
    Ok((0..count).map(|index| node_transform * instance(index)).collect())
}
