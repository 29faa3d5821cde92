use serde_json::json;

use crate::folder::{Folder, assert_near, assert_says};

const ACROSS: &str = "path floor.obj --authored --from -8,0,0 --to 8,0,0";
const TO_CORRIDOR: &str = "path rooms.map --from 4.5,0,1.5 --to 7.5,0,1.5";

#[test]
fn prints_a_path_with_negative_coordinates_in_their_shortest_form() {
    let line =
        Folder::new().text("path floor.obj --authored --from -3.1,0,-2 --to -3.1,0,2.5 --json");
    let expected = r#"{"status":"complete","length":4.5,"cost":4.5,"points":[[-3.1,0.0,-2.0],[-3.1,0.0,2.5]],"links":[]}"#;
    assert_eq!(line.trim_end(), expected);
}

#[test]
fn bends_at_the_corners_of_a_wall() {
    let answer = Folder::new().json("path rooms.map --from 0.5,0,1 --to 4.5,0,1");
    assert_eq!(
        answer["points"],
        json!([[0.5, 0.0, 1.0], [2.0, 0.0, 3.0], [3.0, 0.0, 3.0], [4.5, 0.0, 1.0]])
    );
    assert_near(&answer["length"], 6.0, 1e-4);
}

#[test]
fn an_unreachable_goal_is_an_answer() {
    let folder = Folder::new();
    let expected =
        json!({"status": "unreachable", "length": 0.0, "cost": 0.0, "points": [], "links": []});
    assert_eq!(folder.json(TO_CORRIDOR), expected);
    assert_says(&folder.text(TO_CORRIDOR), &["different islands", "--nearest"]);

    let partial = folder.json(&format!("{TO_CORRIDOR} --nearest"));
    assert_eq!(partial["status"], "partial");
    assert_near(&partial["points"][1][0], 6.0, 0.01);
}

#[test]
fn a_point_off_the_mesh_is_told_where_the_ground_is() {
    let folder = Folder::new();
    let command = "path floor.obj --authored --from 0,0,0 --to 40,40,5";
    assert_eq!(folder.json(command)["status"], "off_mesh");
    assert_says(
        &folder.text(command),
        &["The goal is 50 m from the nearest ground, at 10,0,5", "--snap"],
    );
    assert_eq!(folder.json(&format!("{command} --snap 31,41"))["status"], "complete");
    assert_eq!(folder.json(&format!("{command} --snap 31"))["status"], "off_mesh");
}

#[test]
fn areas_and_materials_cost_and_filters_change_that() {
    let folder = Folder::new();
    folder.write(
        "areas.json",
        r#"[{"polygon": [[-1, -10], [1, -10], [1, 10], [-1, 10]], "cost": 5, "kind": "bog"}]"#,
    );
    let bog = format!("{ACROSS} --areas areas.json");
    assert_near(&folder.json(&bog)["cost"], 14.0 + 2.0 * 5.0, 0.05);
    assert_near(&folder.json(&format!("{bog} --cost bog=2"))["cost"], 14.0 + 2.0 * 2.0, 0.05);
    assert_says(&folder.text(&format!("{bog} --forbid bog")), &["unreachable", "forbidden kind"]);
    assert_near(
        &folder.json(&format!("{ACROSS} --material Mud=3 --material Stone=0.5"))["cost"],
        28.0,
        0.05,
    );
    folder.refuses(&format!("{bog} --forbid bogs"), &["kind \"bogs\"", "did you mean \"bog\""]);
    folder.refuses(&format!("{bog} --cost bog=0"), &["--forbid"]);
}

#[test]
fn goes_around_an_obstacle() {
    let folder = Folder::new();
    folder.write("crate.json", r#"[{"box": {"center": [0, 1, 0], "size": [8, 2, 6]}}]"#);
    assert_near(
        &folder.json(&format!("{ACROSS} --obstacles crate.json"))["length"],
        5.0 + 8.0 + 5.0,
        0.02,
    );
}

#[test]
fn lists_the_segments_that_are_links() {
    let folder = Folder::new();
    folder.write(
        "links.json",
        r#"[{"from": [5.5, 0, 1.5], "to": [7.5, 0, 0.5], "cost": 10, "kind": "vault"}]"#,
    );
    let command = format!("{TO_CORRIDOR} --links links.json");
    let answer = folder.json(&command);
    assert_eq!(answer["links"], json!([1]));
    assert_near(&answer["cost"], 12.0, 0.01);
    assert_says(&folder.text(&command), &["5.5,0,1.5  then by vault"]);
    assert_eq!(folder.json(&format!("{command} --forbid vault"))["status"], "unreachable");
}

#[test]
fn warns_of_a_link_that_ends_in_the_air() {
    let folder = Folder::new();
    folder.write("links.json", r#"[{"from": [5.5, 0, 1.5], "to": [7.5, 50, 0.5]}]"#);
    let output = folder.command(&format!("{TO_CORRIDOR} --links links.json")).output().unwrap();
    assert!(output.status.success());
    assert_says(&String::from_utf8_lossy(&output.stderr), &["warning", "7.5,50,0.5"]);
}

#[test]
fn a_bad_area_is_refused_with_its_line() {
    let folder = Folder::new();
    let square = r#""polygon": [[0, 0], [1, 0], [1, 1], [0, 1]]"#;
    folder.write("areas.json", format!("[{{{square}, \"cost\": 2}},\n{{{square}, \"cost\": -2}}]"));
    folder.refuses(&format!("{ACROSS} --areas areas.json"), &["-2", "areas.json:2:"]);
    folder.write("areas.json", format!("[\n\n{{{square}, \"cots\": 2}}]"));
    folder.refuses(&format!("{ACROSS} --areas areas.json"), &["cots", "areas.json:3:"]);
}

#[test]
fn a_navmesh_file_answers_as_its_level_does_and_takes_no_bake_flags() {
    let folder = Folder::new();
    folder.text("bake floor.obj --material Mud=3 -o floor.navmesh");
    let query = "--from -8,0,-6 --to 8,0,6";
    assert_eq!(
        folder.json(&format!("path floor.navmesh {query} --threads 1")),
        folder.json(&format!("path floor.obj --material Mud=3 {query}"))
    );
    folder.refuses(
        &format!("path floor.navmesh {query} --radius 1"),
        &["--radius is a bake flag", "baked already"],
    );
    folder.write("broken.navmesh", "not a mesh");
    folder.refuses(&format!("path broken.navmesh {query}"), &["broken.navmesh"]);
}

#[test]
fn usage_errors_say_what_is_expected() {
    let folder = Folder::new();
    folder.refuses("path floor.obj --from 0,0,0", &["--to"]);
    folder.refuses("path floor.obj --from 0,0 --to 1,0,1", &["three numbers"]);
    folder.refuses("path floor.obj --from 0,0,inf --to 1,0,1", &["finite"]);
    folder.refuses(
        "path floor.obj --from 0,0,0 --to 1,0,1 --queries q.csv",
        &["cannot be used with"],
    );
}

#[test]
fn only_areas_and_obstacles_that_touch_no_ground_get_a_warning() {
    let folder = Folder::new();
    let areas = json!([
        {"polygon": [[-50, -50], [50, -50], [50, 50], [-50, 50]]},
        {"polygon": [[-50, 1], [50, 1], [50, 2], [-50, 2]]},
        {"polygon": [[4, 4], [5, 4], [5, 5]]},
        {"polygon": [[5, 30], [30, 5], [30, 30]]},
        {"polygon": [[0, 0], [5, 0], [5, 5]], "y": [3, 4]},
    ]);
    let cube =
        |center: [i32; 3], side: i32| json!({"box": {"center": center, "size": [side, 2, side]}});
    // The first hides the third area and the second obstacle.
    let obstacles =
        [cube([5, 1, 5], 6), cube([5, 1, 5], 1), cube([0, 2, -5], 1), cube([0, 9, 0], 2)];
    folder.write("areas.json", areas.to_string());
    folder.write("obstacles.json", json!(obstacles).to_string());
    let warnings =
        folder.warnings(&format!("{ACROSS} --areas areas.json --obstacles obstacles.json"));
    assert_says(&warnings, &["areas[3]", "areas[4]", "obstacles[3]", "touches no ground"]);
    assert_eq!(warnings.lines().count(), 3, "{warnings}");
}
