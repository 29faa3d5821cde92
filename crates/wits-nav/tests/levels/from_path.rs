//! Choosing a reader by the file's name.

use super::*;

#[test]
fn extension_picks_the_format_in_any_case() {
    let folder = tempfile::tempdir().unwrap();
    let load = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        Level::load(folder.path().join(name))
    };
    assert_eq!(load("a.OBJ", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3").unwrap().triangle_count(), 1);
    assert!(load("a.Map", "type octile\nheight 1\nwidth 1\nmap\n.").unwrap().is_tile_map());
    assert_says(load("a.fbx", "?"), ".obj, .gltf, .glb or .map");
    assert_says(load("b.obj", "v 0 0 0\nv 1 x 0"), "b.obj:2:5");
    assert_says(load("c.glb", "version https://git-lfs.github.com/spec/v1\n"), "Git LFS");
    assert_says(Level::load(folder.path().join("d.obj")), "does not exist");
}

#[test]
fn scale_must_be_a_positive_number() {
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_says(Level::from_obj(b"", &settings(scale, UpAxis::Y)), "the scale must be");
    }
}
