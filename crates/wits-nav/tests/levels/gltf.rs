//! glTF and GLB files.

use base64::Engine;
use serde_json::{Value, json};

use super::*;

/// A glTF file being built. It starts as one node with a unit square that faces up.
struct Model {
    json: Value,
    binary: Vec<u8>,
}

impl Model {
    fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "floor", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [], "bufferViews": [], "buffers": [{}],
        });
        let mut model = Self { json, binary: Vec::new() };
        model.floats(&[[0., 0., 0.], [0., 0., 1.], [1., 0., 1.], [1., 0., 0.]]);
        model.indices(&[0, 1, 2, 0, 2, 3]);
        model
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count}),
        )
    }

    fn floats<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> =
            vectors.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(&bytes, 5126, &format!("VEC{N}"), vectors.len())
    }

    fn indices(&mut self, indices: &[u16]) -> usize {
        let bytes: Vec<u8> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        self.accessor(&bytes, 5123, "SCALAR", indices.len())
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = word(28 + json.len() + self.binary.len());
        let header = [*b"glTF", word(2), length, word(json.len()), *b"JSON"].concat();
        [header, json, [word(self.binary.len()), *b"BIN\0"].concat(), self.binary.clone()].concat()
    }

    fn read(&self) -> Result<Level, Error> {
        Level::from_gltf(&self.glb(), &ImportSettings::default())
    }
}

#[track_caller]
fn assert_near(found: Bounds, min: [f32; 3], max: [f32; 3]) {
    assert!(
        found.min.abs_diff_eq(min.into(), 1e-4) && found.max.abs_diff_eq(max.into(), 1e-4),
        "{found:?}"
    );
}

#[test]
fn buffer_may_be_a_data_uri_or_a_file_with_an_escaped_name() {
    let mut model = Model::square();
    let encoded = base64::engine::general_purpose::STANDARD.encode(&model.binary);
    model.json["buffers"][0]["uri"] =
        format!("data:application/octet-stream;base64,{encoded}").into();
    let level =
        Level::from_gltf(format!("\u{feff}{}", model.json).as_bytes(), &settings(2.0, UpAxis::Z));
    assert_eq!(facing(&level.unwrap()), Vec3::NEG_Z * 4.0);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.gltf");
    model.json["buffers"] = json!([{"uri": "the%20k%C3%A9ep.bin"}, {"uri": "unused.bin"}]);
    std::fs::write(&path, model.json.to_string()).unwrap();
    assert_says(Level::load(&path), "the kéep.bin");
    std::fs::write(folder.path().join("the kéep.bin"), &model.binary).unwrap();
    assert_eq!(facing(&Level::load(&path).unwrap()), Vec3::Y);
    assert_says(model.read(), "load the level from its path");
}

#[test]
fn default_scene_places_shared_meshes_through_their_parents() {
    let mut model = Model::square();
    let half = std::f64::consts::FRAC_1_SQRT_2;
    model.json["scene"] = 1.into();
    model.json["scenes"] = json!([{}, {"nodes": [1]}]);
    model.json["nodes"] = json!([
        {"name": "elsewhere", "mesh": 0},
        {"translation": [10, 0, 0], "rotation": [0, half, 0, half], "children": [2, 3]},
        {"name": "wide", "mesh": 0, "scale": [3, 1, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 2, 1]},
    ]);
    let level = model.read().unwrap();
    assert_eq!(names(&level), ["wide", "node 3"]);
    let parts: Vec<&Part> = level.parts().collect();
    assert_near(parts[0].bounds(), [10.0, 0.0, -3.0], [11.0, 0.0, 0.0]);
    assert_near(parts[1].bounds(), [12.0, 5.0, -1.0], [13.0, 5.0, 0.0]);
}

#[test]
fn mirrored_floor_still_faces_up() {
    let mut model = Model::square();
    model.json["nodes"][0]["scale"] = json!([-2, 1, 1]);
    assert_eq!(facing(&model.read().unwrap()), Vec3::Y * 2.0);
}

#[test]
fn mirrored_two_sided_floor_faces_up_however_it_is_wound() {
    for scale in [[-2, 1, 1], [2, -1, 1]] {
        let mut model = Model::square();
        model.json["nodes"][0]["scale"] = json!(scale);
        model.json["materials"] = json!([{"doubleSided": true}]);
        model.primitive()["material"] = json!(0);
        assert_eq!(facing(&model.read().unwrap()), Vec3::Y * 2.0);
    }
}

#[test]
fn instances_are_placed_inside_their_node() {
    let mut model = Model::square();
    let attributes = json!({
        "TRANSLATION": model.floats(&[[0., 0., 0.], [5., 0., 0.]]),
        "ROTATION": model.floats(&[[0., 1., 0., 0.], [0., 0., 0., 1.]]),
        "SCALE": model.floats(&[[1., 1., 1.], [-1., 1., 3.]]),
    });
    model.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    model.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    let level = model.read().unwrap();
    assert_eq!(facing(&level), Vec3::Y * 16.0);
    assert_near(level.bounds(), [-2.0, 0.0, -2.0], [10.0, 0.0, 6.0]);
}

#[test]
fn strips_fans_and_plain_lists_are_read_and_lines_are_not() {
    let mut model = Model::square();
    let (strip, list) = (
        model.indices(&[0, 1, 3, 2, 2]),
        model.floats(&[[0., 0., 0.], [0., 0., 1.], [1., 0., 0.]]),
    );
    model.json["materials"] = json!([{"name": "mud"}, {"name": "wire"}, {}]);
    model.json["meshes"][0]["primitives"] = json!([
        {"attributes": {"POSITION": 0}, "mode": 5, "indices": strip, "material": 0},
        {"attributes": {"POSITION": 0}, "mode": 6, "material": 2},
        {"attributes": {"POSITION": list}},
        {"attributes": {"POSITION": 0}, "mode": 1, "material": 1},
        {"attributes": {"POSITION": 0}, "mode": 0},
    ]);
    let level = model.read().unwrap();
    assert_eq!((level.triangle_count(), facing(&level)), (5, Vec3::Y * 2.5));
    assert_eq!(level.materials(), ["mud"]);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut model = Model::square();
    let places = model.view(&[1, 2]);
    let values = model.view([0_f32, 0., 4., 4., 0., 4.].map(f32::to_le_bytes).as_flattened());
    model.json["accessors"][0]["sparse"] = json!({"count": 2, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": values}});
    assert_eq!(facing(&model.read().unwrap()), Vec3::Y * 10.0);
    model.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(facing(&model.read().unwrap()), Vec3::Y * 8.0);
}

#[test]
fn quantized_positions_are_read_with_their_stride() {
    let mut model = Model::square();
    let padded: [[i16; 4]; 4] =
        [[-32767, 0, 0, 9], [-32767, 0, 32767, 9], [0, 0, 32767, 9], [0, 0, 0, 9]];
    let bytes: Vec<u8> = padded.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
    let positions = model.accessor(&bytes, 5122, "VEC3", 4);
    model.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    model.json["bufferViews"][positions]["byteStride"] = 8.into();
    model.primitive()["attributes"]["POSITION"] = positions.into();
    assert_near(model.read().unwrap().bounds(), [-32767.0, 0.0, 0.0], [0.0, 0.0, 32767.0]);
    model.json["accessors"][positions]["normalized"] = true.into();
    assert_near(model.read().unwrap().bounds(), [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
}

#[test]
fn textures_and_material_extensions_do_not_matter() {
    let mut model = Model::square();
    model.json["extensionsRequired"] = json!(["ACME_sparkle", "KHR_texture_basisu"]);
    model.json["images"] = json!([{"uri": "gone.png"}]);
    model.json["materials"] =
        json!([{"name": "ice", "normalTexture": {"index": 7}, "extensions": {"ACME_sparkle": {}}}]);
    model.primitive()["material"] = 0.into();
    assert_eq!(model.read().unwrap().materials(), ["ice"]);
}

#[test]
fn compression_is_named_unless_the_file_also_has_plain_data() {
    let mut draco = Model::square();
    draco.primitive()["extensions"] = json!({"KHR_draco_mesh_compression": {}});
    assert_eq!(draco.read().unwrap().triangle_count(), 2);
    draco.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(assert_says(draco.read(), "Draco").kind(), ErrorKind::Unsupported);

    let mut meshopt = Model::square();
    meshopt.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    meshopt.json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": {}});
    assert_says(meshopt.read(), "compressed with meshopt");
}

#[test]
fn faults_are_named() {
    for (object, key, value, words) in [
        ("/nodes/0", "children", json!([0]), "its own ancestor"),
        ("/nodes/0", "mesh", json!(3), "mesh 3"),
        ("/nodes/0", "mesh", json!(null), "no triangles"),
        ("/nodes/0", "scale", json!([1e300, 1, 1]), "not finite"),
        ("/accessors/0", "count", json!(3), "uses vertex 3"),
        ("/accessors/0", "count", json!(5), "do not fit"),
        ("/accessors/0", "count", json!(4_000_000_000_u32), "30000000 vertices"),
        ("/accessors/1", "count", json!(5), "multiple of 3"),
        ("/bufferViews/1", "byteLength", json!(400), "too short"),
        ("/asset", "version", json!("1.0"), "version 1.0"),
    ] {
        let mut model = Model::square();
        model.json.pointer_mut(object).unwrap()[key] = value;
        assert_says(model.read(), words);
    }
    assert_says(
        Level::from_gltf(&Model::square().glb()[..100], &ImportSettings::default()),
        "cut off",
    );
    let error = Level::from_gltf(b"{\n\"asset\" 1}", &ImportSettings::default()).unwrap_err();
    assert_eq!(error.line(), Some(2));
}

#[test]
fn damaged_file_never_panics() {
    survives_damage(&Model::square().glb(), Level::from_gltf);
}
