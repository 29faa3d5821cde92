use crate::folder::{FLOOR, Folder, assert_says};

#[test]
fn the_written_scenario_runs_as_the_built_in_one_does() {
    let folder = Folder::new();
    let written = folder.json("new games/first");
    let own = folder.json(&format!("run {}", written["scenario"].as_str().unwrap()));
    assert_eq!(own["hash"], folder.json("run keep")["hash"]);
    assert_eq!(own["hash"], folder.json("run games/first")["hash"]);
    assert_says(&folder.text("check games/first"), &["No faults in 7 files"]);

    folder.text("new games/second --from travelers");
    assert_eq!(folder.json("run games/second")["hash"], folder.json("run travelers")["hash"]);
}

#[test]
fn nothing_is_written_if_any_file_exists() {
    let folder = Folder::new();
    folder.write("mine/keep.obj", "my own level");
    folder.refuses("new mine", &["exists already", "keep.obj"]);
    assert_eq!(folder.read("mine/keep.obj"), "my own level");
    assert!(!folder.path("mine/scenario.json").exists());
}

#[test]
fn an_unknown_source_or_a_file_in_the_way_is_refused() {
    let folder = Folder::new();
    folder.refuses("new mine --from castle", &["castle", "keep"]);
    folder.refuses("new floor.obj", &["cannot make the folder"]);
}

#[test]
fn a_scenario_for_ones_own_level_keeps_the_flags_and_runs_at_once() {
    let folder = Folder::new();
    folder.write("art/floor.obj", FLOOR);
    folder.text("new games/own --level art/floor.obj --radius 0.4 --cell-size 0.2 --up y --material Mud=2 --material Mud=blocked");
    assert_says(
        &folder.read("games/own/scenario.json"),
        &[
            r#""level": "../../art/floor.obj""#,
            r#"{"radius": 0.4, "cell_size": 0.2, "up": "y", "materials": {"Mud": {"walkable": false}}}"#,
        ],
    );
    let report = folder.json("run games/own");
    assert_eq!(report["metrics"]["arrived"], 2);
    assert!(report["metrics"]["distance_walked"].as_f64().unwrap() > 20.0);
}

#[test]
fn the_agents_stay_on_the_largest_island_of_a_tile_map_or_a_navmesh() {
    let folder = Folder::new();
    folder.text("bake rooms.map -o rooms.navmesh");
    for (dir, level) in [("tiles.map", "rooms.map"), (".", "rooms.navmesh")] {
        folder.text(&format!("new {dir} --level {level}"));
        let report = folder.json(&format!("run {dir}"));
        assert_eq!(report["outcome"], "complete");
        // The other island is 4 m long.
        assert!(report["metrics"]["distance_walked"].as_f64().unwrap() > 8.0);
    }
}

#[test]
fn a_level_that_does_not_bake_or_flags_without_one_write_nothing() {
    let folder = Folder::new();
    folder.refuses("new mine --level floor.obj --radius 15", &["no walkable ground"]);
    folder.refuses("new mine --cell-size 1", &["--cell-size", "--level"]);
    folder.refuses("new mine --level floor.obj --from keep", &["--from"]);
    assert!(!folder.path("mine").exists());
    folder.write("mine/scenario.json", "my own");
    folder.refuses("new mine --level floor.obj", &["exists already"]);
}
