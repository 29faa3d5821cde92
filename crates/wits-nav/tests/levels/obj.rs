//! OBJ files.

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
        assert!(corners.iter().all(|&corner| level.triangles().flatten().any(|at| at == corner)));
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
        format!("mtllib C:\\gone.mtl\n# in C:\\\n{SQUARE}s off\nl 1 2\np 3\nf 1 2 \\\r\n  3\\\n4")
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
    let [a, b, c, d] = [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X].map(|corner| corner * 2.0);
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
