//! A level holds the triangles that its file or its maker describes, facing the same way. A file
//! that cannot be read gives an error that says where and why, never a panic.

use proptest::prelude::*;
use wits_core::{Bounds, Error, ErrorKind, Random, Vec2, Vec3};
use wits_nav::{ImportSettings, Level, Part, UpAxis};

/// The sum of the triangles' normals, each as long as its triangle is large.
fn facing(level: &Level) -> Vec3 {
    level.triangles().map(|[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}

fn area(level: &Level) -> f32 {
    level.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn names(level: &Level) -> Vec<&str> {
    level.parts().map(Part::name).collect()
}

fn bounds(min: [f32; 3], max: [f32; 3]) -> Bounds {
    Bounds::new(min.into(), max.into())
}

fn settings(scale: f32, up: UpAxis) -> ImportSettings {
    let mut settings = ImportSettings::default();
    (settings.scale, settings.up) = (scale, up);
    settings
}

#[track_caller]
fn assert_says(result: Result<impl std::fmt::Debug, Error>, words: &str) -> Error {
    let error = result.unwrap_err();
    assert!(error.to_string().contains(words), "{words:?} is not in: {error}");
    error
}

/// Reads the file with each byte in turn changed, and cut off at each length.
fn survives_damage(file: &[u8], read: fn(&[u8], &ImportSettings) -> Result<Level, Error>) {
    let mut random = Random::new(1);
    let mut refused = 0;
    for place in 0..file.len() {
        let changes = [b'0', b'9', b'-', b'\\', b'\n', 0xff, random.below(256) as u8];
        let changed = changes.map(|byte| [&file[..place], &[byte], &file[place + 1..]].concat());
        for bytes in changed.iter().map(Vec::as_slice).chain([&file[..place]]) {
            match read(bytes, &ImportSettings::default()) {
                Ok(level) => assert!(level.triangles().flatten().all(Vec3::is_finite)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > file.len());
}

mod from_code {
    use super::*;

    fn yard() -> Level {
        let mut level = Level::new();
        level
            .add("yard", Part::floor(Vec2::ZERO, Vec2::splat(9.0), 0.0).with_material("grass"))
            .unwrap();
        level
            .add("wall", Part::cuboid(Vec3::ONE, Vec3::splat(2.0)).with_material("brick"))
            .unwrap();
        level.add("well", Part::cuboid(Vec3::splat(7.0), Vec3::splat(8.0))).unwrap();
        level
            .add("wall", Part::cuboid(Vec3::splat(3.0), Vec3::splat(4.0)).with_material("brick"))
            .unwrap();
        level
    }

    #[test]
    fn cuboid_faces_outward_whichever_corners_are_given() {
        let (a, b) = (Vec3::new(1.0, 5.0, 1.0), Vec3::new(3.0, 2.0, 5.0));
        let mut level = Level::new();
        level.add("box", Part::cuboid(a, b)).unwrap();
        let volume: f32 = level.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((volume - 24.0).abs() < 1e-4);
        assert_eq!((facing(&level), area(&level)), (Vec3::ZERO, 52.0));
    }

    #[test]
    fn floor_faces_up() {
        let mut level = Level::new();
        level.add("floor", Part::floor(Vec2::new(4.0, 0.0), Vec2::new(0.0, 3.0), 2.0)).unwrap();
        assert_eq!(facing(&level), Vec3::Y * 12.0);
        assert_eq!(level.bounds(), bounds([0.0, 2.0, 0.0], [4.0, 2.0, 3.0]));
    }

    #[test]
    fn bad_indices_and_numbers_are_refused() {
        assert_says(
            Part::new(vec![Vec3::X; 3], vec![[0, 1, 2], [0, 1, 3]]),
            "triangle 1 uses vertex 3",
        );
        assert_says(
            Level::from_triangles(vec![Vec3::X, Vec3::NAN], vec![]),
            "vertex 1 is not finite",
        );
        let mut level = yard();
        for bad in [f32::NAN, f32::INFINITY] {
            assert_says(level.add("box", Part::cuboid(Vec3::splat(bad), Vec3::ONE)), "not finite");
            assert_says(
                level.replace("wall", Part::floor(Vec2::ZERO, Vec2::new(1.0, bad), 0.0)),
                "not finite",
            );
        }
        assert!(level.triangles().eq(yard().triangles()));
    }

    #[test]
    fn unused_vertices_are_outside_the_bounds() {
        let part =
            Part::new(vec![Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::splat(99.0)], vec![[0, 1, 2]])
                .unwrap();
        assert_eq!(part.bounds(), bounds([0.0; 3], [1.0, 0.0, 1.0]));
    }

    #[test]
    fn removing_a_name_takes_all_its_parts_and_leaves_clones_alone() {
        let mut level = yard();
        let before = level.clone();
        assert_eq!(level.remove("wall").unwrap(), bounds([1.0; 3], [4.0; 3]));
        assert_eq!((names(&level), level.materials()), (vec!["yard", "well"], vec!["grass"]));
        assert_eq!((before.triangle_count(), before.materials()), (38, vec!["brick", "grass"]));
        assert_says(level.remove("yrad"), "did you mean \"yard\"?");
        assert_says(level.remove("portcullis"), "\"well\", \"yard\"");
    }

    #[test]
    fn replacing_reports_the_old_and_the_new_bounds() {
        let mut level = yard();
        let changed = level.replace("wall", Part::cuboid(Vec3::ZERO, Vec3::ONE)).unwrap();
        assert_eq!(changed, bounds([0.0; 3], [4.0; 3]));
        assert_eq!(names(&level), ["yard", "wall", "well"]);
    }
}

mod from_path {
    use super::*;

    #[test]
    fn extension_picks_the_format_in_any_case() {
        let folder = tempfile::tempdir().unwrap();
        let load = |name: &str, text: &str| {
            std::fs::write(folder.path().join(name), text).unwrap();
            Level::load(folder.path().join(name))
        };
        assert_eq!(
            load("a.OBJ", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3").unwrap().triangle_count(),
            1
        );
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
}

mod obj {
    use super::*;

    const SQUARE: &str = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n";

    fn read(text: impl AsRef<[u8]>) -> Result<Level, Error> {
        Level::from_obj(text.as_ref(), &ImportSettings::default())
    }

    fn face(corners: &[Vec3]) -> Level {
        let vertices: String =
            corners.iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).collect();
        let numbers: String = (1..=corners.len()).map(|number| format!(" {number}")).collect();
        read(format!("{vertices}f{numbers}")).unwrap()
    }

    /// Checks a level outline from each starting corner and in both directions.
    #[track_caller]
    fn assert_covers(outline: &[[f32; 2]], expected_area: f32) {
        let mut corners: Vec<Vec3> = outline.iter().map(|&[x, z]| Vec3::new(x, 1.0, z)).collect();
        for step in 0..2 * corners.len() {
            if step == corners.len() {
                corners.reverse();
            }
            corners.rotate_left(1);
            let level = face(&corners);
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let up = sides.map(|(a, b)| a.cross(*b).y).sum::<f32>().signum();
            assert!(
                level.triangles().all(|[a, b, c]| (b - a).cross(c - a).y * up > 1e-2),
                "{corners:?}"
            );
            assert!((area(&level) / expected_area - 1.0).abs() < 1e-4, "{corners:?}");
            assert!(
                corners.iter().all(|&corner| level.triangles().flatten().any(|at| at == corner))
            );
        }
    }

    #[test]
    fn every_spelling_of_a_square_gives_the_same_triangles() {
        let plain = format!("{SQUARE}f 1 2 3 4\n");
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{plain}").encode_utf16().flat_map(order).collect()
        };
        let spellings: [Vec<u8>; 13] = [
            format!("{SQUARE}f -4 -3 -2 -1").into(),
            format!("{SQUARE}vt 0 0\nvn 0 1 0\nf 1/1 2//1 3/1/1 4/ # a comment").into(),
            format!(
                "mtllib C:\\gone.mtl\n# in C:\\\n{SQUARE}s off\nl 1 2\np 3\nf 1 2 \\\r\n  3\\\n4"
            )
            .into(),
            format!("f 1 2 3 4\n{SQUARE}").into(),
            "v 0 0 0 1\n\n\tv\t0  0 +2. 1 0.5 0\n v 2e0 0 2 \nv 2 .0 0#last\nf 1 2 3 4".into(),
            format!("\u{feff}{plain}").into(),
            format!("{plain}\0").into(),
            plain.to_uppercase().into(),
            plain.replace('\n', "\r\n").into(),
            plain.replace('\n', "\r").into(),
            [b"# caf\xe9\n", plain.as_bytes()].concat(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        let [a, b, c, d] =
            [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X].map(|corner| corner * 2.0);
        for spelling in spellings {
            let triangles: Vec<_> = read(&spelling).unwrap().triangles().collect();
            assert_eq!(triangles, [[a, b, c], [a, c, d]], "{}", String::from_utf8_lossy(&spelling));
        }
    }

    #[test]
    fn objects_name_the_parts_or_else_groups_do() {
        let faces = "f 1 2 3\ng east wing\nusemtl Material #25\nf 1 2 3\ng gate\nusemtl mud # wet\nf 2 3 4\ng east wing\nf 1 3 4";
        let level = read(format!("{SQUARE}{faces}")).unwrap();
        assert_eq!(names(&level), ["default", "east wing", "gate"]);
        assert_eq!(level.parts().map(|part| part.vertices().len()).collect::<Vec<_>>(), [3, 4, 3]);
        assert_eq!(level.materials(), ["Material #25", "mud"]);
        assert_eq!(names(&read(format!("o keep\n{SQUARE}{faces}\no empty")).unwrap()), ["keep"]);
    }

    #[test]
    fn z_up_floor_still_faces_up() {
        let text = b"v 0 0 1\nv 2 0 1\nv 2 3 1\nv 0 3 1\nf 1 2 3 4";
        let level = Level::from_obj(text, &settings(2.0, UpAxis::Z)).unwrap();
        assert_eq!(facing(&level), Vec3::Y * 24.0);
        assert_eq!(level.bounds(), bounds([0.0, 2.0, -6.0], [4.0, 2.0, 0.0]));
    }

    #[test]
    fn concave_face_is_covered_exactly() {
        assert_covers(&[[0., 0.], [4., 0.], [1., 1.], [0., 4.]], 4.0);
        assert_covers(
            &[[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]],
            7.0,
        );
    }

    #[test]
    fn corners_on_a_straight_side_are_kept() {
        assert_covers(
            &[[0., 0.], [1., 0.], [2., 0.], [3., 0.], [2., 1.], [1., 2.], [0., 3.], [0., 1.]],
            4.5,
        );
        assert_covers(&[[0., 0.], [1., 0.333333], [2., 0.666667], [3., 1.], [0., 1.]], 1.5);
    }

    #[test]
    fn repeated_corner_and_slit_to_a_hole_add_no_triangles() {
        assert_covers(&[[0., 0.], [2., 0.], [2., 0.], [2., 2.], [0., 2.], [0., 0.]], 4.0);
        let outside = [[0., 0.], [3., 0.], [3., 3.], [0., 3.], [0., 0.]];
        let hole = [[1., 1.], [1., 2.], [2., 2.], [2., 1.], [1., 1.]];
        assert_covers(&[outside, hole].concat(), 8.0);
    }

    #[test]
    fn faults_name_their_line_and_column() {
        for (statement, words, column) in [
            ("f 1 2 9", "uses vertex 9, but the file has 4", 7),
            ("f 0 1 2", "counts vertices from 1", 3),
            ("f 1 -5 2", "only 4 vertices come before", 5),
            ("f 1 2 3.5", "expected a vertex number", 7),
            ("f 1 2", "this one has 2", 1),
            ("v 1 2", "needs 3 coordinates", 6),
            ("v 1,5 2 3", "decimals with a point", 3),
            ("v 1 nan 3", "finite number", 5),
            ("v 1 2 1e39", "finite number", 7),
            ("v\u{a0}1 2 3", "expected an OBJ statement", 1),
        ] {
            let text = format!("{SQUARE}\n{statement}\nf 1 2 3").replace('\n', "\r\n");
            let error = assert_says(read(text), words);
            assert_eq!((error.line(), error.column()), (Some(6), Some(column)), "{statement}");
        }
        assert_says(read(""), "no triangles");
        assert_says(read(format!("{SQUARE}l 1 2")), "no triangles");
    }

    #[test]
    fn damaged_file_never_panics() {
        survives_damage(
            format!("o é\n{SQUARE}v 1 0 1\nf 1/1 2 \\\n-1 3 4 2\n").as_bytes(),
            Level::from_obj,
        );
    }

    proptest! {
        /// Columns of two heights on a common base line, with a corner at every step along it.
        #[test]
        fn skyline_in_any_plane_is_covered_exactly(
            columns in prop::collection::vec(1..5_u8, 1..12),
            (across, up) in prop::sample::select(vec![
                (Vec3::X, Vec3::Z), (Vec3::Y, Vec3::Z), (Vec3::NEG_X, Vec3::Y),
                (Vec3::new(0.6, 0.0, 0.8), Vec3::new(0.48, 0.8, -0.36)),
            ]),
            start in 0..40_usize,
        ) {
            let at = |x: usize, y: u8| Vec3::splat(70.1) + across * x as f32 + up * f32::from(y);
            let mut corners: Vec<Vec3> = (0..=columns.len()).map(|x| at(x, 0)).collect();
            corners.extend(columns.iter().enumerate().rev().flat_map(|(x, &y)| [at(x + 1, y), at(x, y)]));
            corners.dedup();
            let start = start % corners.len();
            corners.rotate_left(start);

            let level = face(&corners);
            prop_assert_eq!(level.triangle_count(), corners.len() - 2);
            prop_assert!(level.triangles().all(|[a, b, c]| (b - a).cross(c - a).dot(across.cross(up)) > 0.9));
            prop_assert!((area(&level) - f32::from(columns.iter().sum::<u8>())).abs() < 1e-2);
        }

        #[test]
        fn tangled_face_stays_within_its_corners(points in prop::collection::vec([0..4_u8, 0..2_u8, 0..4_u8], 4..12)) {
            let corners: Vec<Vec3> = points.iter().map(|point| point.map(f32::from).into()).collect();
            let mut level = Level::new();
            level.add("quad", Part::quad([corners[0], corners[1], corners[2], corners[3]])).unwrap();
            for level in [level, face(&corners)] {
                prop_assert!(level.triangle_count() <= corners.len() - 2);
                prop_assert!(level.triangles().flatten().all(|at| corners.contains(&at)));
            }
        }
    }
}

mod tile_map {
    use super::*;

    const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\nGST\n";

    fn read(text: &str) -> Result<Level, Error> {
        Level::from_tile_map(text.as_bytes(), &settings(2.0, UpAxis::Y))
    }

    #[test]
    fn map_is_a_scaled_rectangle_with_no_parts() {
        let swapped = MAP.replace("height 2\nwidth 3", "Width  3\nHEIGHT\t2");
        for text in [
            MAP,
            &MAP.replace('\n', " \r\n"),
            &MAP.replace('\n', "\r"),
            &format!("\u{feff}{swapped}\n\n"),
        ] {
            let mut level = read(text).unwrap();
            assert_eq!(level.bounds(), bounds([0.0; 3], [6.0, 0.0, 4.0]));
            assert!(level.is_tile_map() && level.parts().next().is_none());
            assert_says(level.add("box", Part::cuboid(Vec3::ZERO, Vec3::ONE)), "obstacle");
            assert_says(level.replace("box", Part::cuboid(Vec3::ZERO, Vec3::ONE)), "obstacle");
        }
    }

    #[test]
    fn faults_name_their_line() {
        for (from, to, words, line) in [
            ("GST", "GS", "has 2 cells", 6),
            (".@.", ".@..", "has 4 cells", 5),
            ("GST", "G#T", "unknown terrain '#'", 6),
            ("GST\n", "", "ends after 1 rows", 5),
            ("GST\n", "GST\n...", "more rows", 7),
            ("height 2", "height 4000000000", "ends after 2 rows", 6),
            ("width 3", "width 0", "above 0", 3),
            ("width 3\n", "", "no width", 3),
            ("map\n", "", "not part of a tile map's header", 4),
        ] {
            assert_eq!(
                assert_says(read(&MAP.replace(from, to)), words).line(),
                Some(line),
                "{words}"
            );
        }
        survives_damage(MAP.as_bytes(), Level::from_tile_map);
    }
}

mod gltf {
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
            let view =
                json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
            self.binary.extend(bytes);
            self.binary.resize(self.binary.len().next_multiple_of(4), 0);
            self.json["buffers"][0]["byteLength"] = self.binary.len().into();
            self.push("bufferViews", view)
        }

        fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
            let view = self.view(bytes);
            self.push("accessors", json!({"bufferView": view, "componentType": component, "type": shape, "count": count}))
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
            [header, json, [word(self.binary.len()), *b"BIN\0"].concat(), self.binary.clone()]
                .concat()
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
        let level = Level::from_gltf(
            format!("\u{feff}{}", model.json).as_bytes(),
            &settings(2.0, UpAxis::Z),
        );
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
        let bytes: Vec<u8> =
            padded.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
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
        model.json["materials"] = json!([{"name": "ice", "normalTexture": {"index": 7}, "extensions": {"ACME_sparkle": {}}}]);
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
            ("/accessors/0", "count", json!(4_000_000_000_u32), "million"),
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
}
