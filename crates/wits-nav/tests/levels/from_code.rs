//! Levels and parts made in code.

use super::*;

fn yard() -> Level {
    let mut level = Level::new();
    level
        .add("yard", Part::floor(Vec2::ZERO, Vec2::splat(9.0), 0.0).with_material("grass"))
        .unwrap();
    level.add("wall", Part::cuboid(Vec3::ONE, Vec3::splat(2.0)).with_material("brick")).unwrap();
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
    assert_says(Level::from_triangles(vec![Vec3::X, Vec3::NAN], vec![]), "vertex 1 is not finite");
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
        Part::new(vec![Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::splat(99.0)], vec![[0, 1, 2]]).unwrap();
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
