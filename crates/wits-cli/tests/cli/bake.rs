use std::fs;

use crate::folder::{Folder, assert_near, assert_says};

#[test]
fn reports_the_floor_less_the_agents_radius() {
    let folder = Folder::new();
    let report = folder.json("bake floor.obj");
    // The rim of a drop is lost too, which is up to a cell more on each side.
    assert_near(&report["area"], 18.5 * 18.5, 13.0);
    assert_eq!((&report["islands"], &report["radius"]), (&1.into(), &0.6.into()));
    assert!(report["polygons"].as_u64().unwrap() > 0 && report["time"].as_f64().unwrap() > 0.0);
    assert_near(
        &folder.json("bake floor.obj --radius 2 --cell-size 0.1")["area"],
        15.9 * 15.9,
        4.0,
    );
}

#[test]
fn writes_no_file_unless_asked_and_says_so() {
    let folder = Folder::new();
    assert_says(
        &folder.text("bake floor.obj"),
        &["1 island", "Mud, Stone", "No navmesh file was written"],
    );
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn finished_meshes_shrink_only_by_a_radius_that_is_given() {
    let folder = Folder::new();
    assert_near(&folder.json("bake floor.obj --authored")["area"], 400.0, 0.01);
    assert_near(&folder.json("bake floor.obj --authored --radius 1")["area"], 324.0, 1.0);
    assert_near(&folder.json("bake rooms.map")["area"], 25.0, 0.01);
    assert!(folder.json("bake rooms.map --radius 0.3")["area"].as_f64().unwrap() < 17.0);
    assert_near(&folder.json("bake rooms.map --min-island-area 5")["area"], 21.0, 0.01);
}

#[test]
fn scale_and_up_convert_the_level() {
    let folder = Folder::new();
    folder.write("upright.obj", "v 0 0 0\nv 1000 0 0\nv 1000 500 0\nv 0 500 0\nf 1 2 3 4\n");
    assert_near(
        &folder.json("bake upright.obj --authored --up z --scale 0.01")["area"],
        50.0,
        0.01,
    );
    folder.refuses("bake upright.obj --scale 0.01", &["no walkable ground", "--up"]);
}

#[test]
fn a_blocked_material_has_no_mesh() {
    let folder = Folder::new();
    assert_near(
        &folder.json("bake floor.obj --authored --material Mud=blocked")["area"],
        200.0,
        0.01,
    );
    folder.refuses("bake floor.obj --material mdu=4", &["no material \"mdu\"", "Mud"]);
    folder.refuses("bake floor.obj --material Mud", &["NAME=COST"]);
}

#[test]
fn fill_solids_leaves_no_mesh_inside_a_box() {
    let folder = Folder::new();
    let corners =
        "v -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nv -4 5 -4\nv -4 5 4\nv 4 5 4\nv 4 5 -4\n";
    let faces = "f 11 12 13 14\nf 7 8 12 11\nf 8 9 13 12\nf 9 10 14 13\nf 10 7 11 14\n";
    folder.write("box.obj", [crate::folder::FLOOR, corners, faces].concat());
    assert_eq!(folder.json("bake box.obj")["islands"], 3);
    assert_eq!(folder.json("bake box.obj --fill-solids")["islands"], 2);
}

#[test]
fn the_file_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.text("bake floor.obj --cell-size 0.1 --threads 1 -o one.navmesh");
    folder.text("bake floor.obj --cell-size 0.1 --threads 3 -o three.navmesh");
    assert_eq!(
        fs::read(folder.path("one.navmesh")).unwrap(),
        fs::read(folder.path("three.navmesh")).unwrap()
    );
    assert_eq!(
        folder.json("bake one.navmesh")["area"],
        folder.json("bake floor.obj --cell-size 0.1")["area"]
    );
}

#[test]
fn errors_name_the_flags_to_change() {
    let folder = Folder::new();
    folder.refuses(
        "bake floor.obj --scale 0.05",
        &["no walkable ground", "--radius", "--cell-size", "--scale"],
    );
    folder.refuses("bake floor.obj --cell-size 0", &["--cell-size"]);
    folder.refuses("bake floor.obj --radius -1", &["radius is -1", "--radius"]);
    folder.refuses("bake floor.obj --scale 0", &["--scale"]);
    folder.refuses("bake floor.obj --height nan", &["--height", "finite"]);
    folder.refuses("bake floor.obj --threads 0", &["--threads"]);
    folder.refuses("bake flor.obj", &["does not exist", "floor.obj"]);
}

#[test]
fn a_level_in_centimeters_or_on_its_side_gets_a_hint() {
    let folder = Folder::new();
    // A Z-up floor of 2000 by 2000, with a wall 300 high along one edge.
    let corners = "v 0 0 0\nv 2000 0 0\nv 2000 2000 0\nv 0 2000 0\nv 0 0 300\nv 2000 0 300\n";
    folder.write("room.obj", format!("{corners}f 1 2 3 4\nf 1 5 6 2\n"));
    assert_says(&folder.warnings("bake room.obj --authored"), &["add --up z", "--scale 0.01"]);
    for (flags, hint) in [("--up z --authored", "--scale 0.01"), ("--scale 0.01", "add --up z")] {
        let warnings = folder.warnings(&format!("bake room.obj {flags}"));
        assert!(warnings.contains(hint) && warnings.lines().count() == 1, "{warnings}");
    }
    assert_eq!(folder.warnings("bake room.obj --up z --scale 0.01"), "");
    folder.write("plain.obj", "v 0 0 0\nv 0 0 2000\nv 2000 200 2000\nv 2000 200 0\nf 1 2 3 4\n");
    assert_eq!(folder.warnings("bake plain.obj --authored"), "");
    folder.refuses("bake floor.obj --up z", &["to y if it was z", "set that with --up"]);
}
