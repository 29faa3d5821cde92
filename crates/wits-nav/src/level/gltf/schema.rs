//! The parts of a glTF document that place triangles.
//!
//! Nothing else is parsed, so a fault in a texture, an animation or a material's extension cannot
//! keep a level from loading.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub(super) type Extensions = BTreeMap<String, IgnoredAny>;

/// What every version of glTF starts with.
#[derive(Deserialize)]
#[serde(expecting = "a glTF document")]
pub(super) struct Preamble {
    pub(super) asset: Asset,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Asset {
    pub(super) version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub(super) extensions_required: Vec<String>,
    pub(super) scene: Option<u32>,
    pub(super) scenes: Vec<Scene>,
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) materials: Vec<Material>,
    pub(super) accessors: Vec<Accessor>,
    pub(super) buffer_views: Vec<BufferView>,
    pub(super) buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a scene")]
pub(super) struct Scene {
    pub(super) nodes: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a node")]
pub(super) struct Node {
    pub(super) name: Option<String>,
    pub(super) children: Vec<u32>,
    pub(super) mesh: Option<u32>,
    pub(super) matrix: Option<[f64; 16]>,
    pub(super) translation: Option<[f64; 3]>,
    pub(super) rotation: Option<[f64; 4]>,
    pub(super) scale: Option<[f64; 3]>,
    pub(super) extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<Instancing>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Instancing {
    pub(super) attributes: BTreeMap<String, u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a mesh")]
pub(super) struct Mesh {
    pub(super) name: Option<String>,
    pub(super) primitives: Vec<Primitive>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a primitive")]
pub(super) struct Primitive {
    pub(super) attributes: BTreeMap<String, u32>,
    pub(super) indices: Option<u32>,
    pub(super) material: Option<u32>,
    pub(super) mode: Option<u32>,
    pub(super) extensions: Extensions,
}

#[derive(Deserialize)]
#[serde(expecting = "a material")]
pub(super) struct Material {
    pub(super) name: Option<String>,
    #[serde(default, rename = "doubleSided")]
    pub(super) double_sided: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an accessor")]
pub(super) struct Accessor {
    pub(super) buffer_view: Option<u32>,
    #[serde(default)]
    pub(super) byte_offset: u32,
    pub(super) component_type: u32,
    #[serde(default)]
    pub(super) normalized: bool,
    pub(super) count: u32,
    #[serde(rename = "type")]
    pub(super) shape: String,
    pub(super) sparse: Option<Sparse>,
    #[serde(default)]
    pub(super) extensions: Extensions,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Sparse {
    pub(super) count: u32,
    pub(super) indices: SparseArray,
    pub(super) values: SparseArray,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct SparseArray {
    pub(super) buffer_view: u32,
    #[serde(default)]
    pub(super) byte_offset: u32,
    /// Only the indices have one.
    #[serde(default)]
    pub(super) component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a buffer view")]
pub(super) struct BufferView {
    pub(super) buffer: u32,
    #[serde(default)]
    pub(super) byte_offset: u32,
    pub(super) byte_length: u32,
    pub(super) byte_stride: Option<u32>,
    #[serde(default)]
    pub(super) extensions: Extensions,
}

#[derive(Deserialize)]
#[serde(expecting = "a buffer")]
pub(super) struct Buffer {
    pub(super) uri: Option<String>,
}
