use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, json_lines};

/// Each fault of a check that finds some, as `file:line message / help`.
#[track_caller]
fn faults(folder: &Folder, paths: &str) -> Vec<String> {
    let output = folder.command(&format!("check {paths} --json")).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    let in_words = |fault: Value| {
        let [file, message, help] =
            ["file", "message", "help"].map(|key| fault[key].as_str().unwrap_or(""));
        format!("{file}:{} {message} / {help}", fault["line"])
    };
    json_lines(&String::from_utf8(output.stdout).unwrap()).into_iter().map(in_words).collect()
}

#[track_caller]
fn assert_faults(found: &[String], expected: &[[&str; 2]]) {
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    found.iter().zip(expected).for_each(|(fault, words)| assert_says(fault, words));
}

const GUARD: &str = r#"{"do": {"selector": [
    {"wiat": 1},
    {"wait": 1, "timeuot": 2},
    {"wait": true},
    {"wait": -1},
    {"subtree": "serch.json"},
    {"subtree": "search.json"},
]}}"#;

#[test]
fn every_kind_of_fault_is_reported_in_one_run_and_once_with_its_file_and_line() {
    let folder = Folder::new();
    folder.write("mod/guard.json", GUARD);
    folder.write("mod/search.json", "{\"do\": [\n{\"subtree\": \"guard.json\"}]}");
    folder.write("mod/more/captain.json", r#"{"do": {"subtree": "../guard.json"}}"#);
    let expected = [
        ["mod/guard.json:2", "did you mean \"wait\"?"],
        ["mod/guard.json:3", "did you mean \"timeout\"?"],
        ["mod/guard.json:4", "expected a number"],
        ["mod/guard.json:5", "is -1, but must be"],
        ["mod/guard.json:6", "did you mean \"search.json\"?"],
        ["mod/search.json:2", "a cycle of files"],
    ];
    assert_faults(&faults(&folder, "mod/guard.json"), &expected);
    let mut all = faults(&folder, "mod ./mod/guard.json");
    all[5] = all[5].replace("guard.json:7", "search.json:2");
    assert_faults(&all, &expected);

    let output = folder.command("check mod").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_says(
        &text,
        &[
            "error: unknown node \"wiat\"\n  --> mod/guard.json:2:6\nhelp:",
            "only the built-in names",
        ],
    );
    assert_says(&String::from_utf8(output.stderr).unwrap(), &["6 faults", "3 files"]);
}

#[test]
fn a_scenario_gives_all_its_faults_and_those_of_the_files_that_it_names() {
    let folder = Folder::new();
    folder.write("nap.json", "{\"do\":\n{\"wait\": -1}}");
    let scenario = r#"{"level": "flor.obj", "agents": [
        {"name": "a", "position": [0, 0], "behavior": "nap.json"},
        {"name": "b", "position": [0, 0, 0], "sped": 2}]}"#;
    folder.write("yard.json", scenario);
    let expected = [
        ["nap.json:2", "is -1"],
        ["yard.json:1", "did you mean \"floor.obj\"?"],
        ["yard.json:2", "a list of 3 numbers"],
        ["yard.json:3", "did you mean \"speed\"?"],
    ];
    assert_faults(&faults(&folder, "yard.json"), &expected);
}

#[test]
fn warnings_come_beside_faults_and_fail_neither_a_check_nor_a_run() {
    let folder = Folder::new();
    folder.write("nap.json", "{\"do\":\n{\"await\": \"dawn\"}}");
    let scenario = |speed: i32| {
        let agent =
            json!({"name": "a", "position": [0, 0, 0], "behavior": "nap.json", "speed": speed});
        json!({"level": "floor.obj", "duration": 1, "agents": [agent]}).to_string()
    };
    folder.write("yard.json", scenario(1));
    let warning = "warning: nobody in the scenario sends the message \"dawn\"\n  --> nap.json:2:";
    assert_says(&folder.text("check ."), &[warning, "No faults, but 1 warning, in 4 files"]);
    assert_eq!(folder.json("check yard.json")["severity"], "warning");
    assert_says(&folder.warnings("run yard.json"), &[warning]);

    folder.write("yard.json", scenario(-1));
    assert_faults(&faults(&folder, "."), &[["nap.json:2", "dawn"], ["yard.json:1", "speed is -1"]]);

    // Alone, a behavior may be for a game with messages of its own. In a scenario it is at fault.
    folder.write("nap.json", r#"{"blackboard": {"n": 0}, "do": {"await": "saw", "into": "$n"}}"#);
    assert_says(&folder.text("check nap.json"), &["warning: \"saw\" carries an agent"]);
    assert_faults(&faults(&folder, "."), &[["nap.json:1", "carries"], ["yard.json:1", "speed"]]);
}

#[test]
fn the_kind_of_a_file_is_told_from_its_keys_even_if_they_are_mistyped() {
    let folder = Folder::new();
    folder.write("mod/a.json", r#"{"genrate": {"ring": 3}}"#);
    folder.write("mod/b.json", r#"{"colour": "red"}"#);
    folder.write(
        "mod/c.json",
        "[{\"polygon\": [[0, 0], [1, 0], [0, 1]], \"cost\": -1},\n{\"polgon\": []}]",
    );
    folder.write("mod/d.json", "{\"do\": \n");
    folder.write("mod/e.json", r#"["idle"]"#);
    folder.write("mod/f.json", r#"[{"send": "hi", "to": "team"}]"#);
    let expected = [
        ["a.json:1", "did you mean \"generate\"?"],
        ["b.json:1", "\"do\" for a behavior"],
        ["c.json:1", "the cost of an area is -1"],
        ["c.json:2", "did you mean \"polygon\"?"],
        ["d.json:", ""],
        ["e.json:1", "bare node"],
        ["f.json:1", "bare node"],
    ];
    assert_faults(&faults(&folder, "mod"), &expected);
}

fn with_every_kind() -> Folder {
    let folder = Folder::new();
    let runner = json!({"name": "runner", "position": [-8, 0, 0], "goal": [8, 0, 0]});
    folder.write("walk.json", json!({"level": "floor.obj", "agents": [runner]}).to_string());
    folder.write("nap.JSON", r#"{"$schema": "schemas/behavior.schema.json", "do": "idle"}"#);
    folder.write("lunch.json", r#"{"options": [{"name": "eat"}]}"#);
    folder.write("near.json", r#"{"generate": {"ring": 3}}"#);
    folder.write("jumps.json", r#"[{"from": [0, 0, 0], "to": [1, 0, 1]}]"#);
    folder.write("notes.txt", "not an asset");
    folder.write(".vscode/settings.json", "{}");
    folder.text("schema schemas");
    folder.text("bake floor.obj -o floor.navmesh");
    folder.text("run walk.json --record walk.trace --save walk.sav");
    folder
}

#[test]
fn a_sound_folder_passes_and_its_other_files_are_left_alone() {
    let folder = with_every_kind();
    let kinds = "1 scenario, 1 behavior, 1 utility set, 1 query, 1 link list, 2 levels, 1 navmesh, 1 save, 1 trace";
    assert_eq!(folder.text("check ."), format!("No faults in 10 files: {kinds}\n"));
    assert_eq!(folder.text("check . --json"), "");
}

#[test]
fn damaged_levels_navmeshes_saves_and_traces_are_faults() {
    let folder = with_every_kind();
    for name in ["floor.navmesh", "walk.sav", "walk.trace"] {
        let bytes = std::fs::read(folder.path(name)).unwrap();
        folder.write(name, &bytes[..bytes.len() - 9]);
    }
    folder.write("hole.obj", "v 0 0 0\nf 1 2 3");
    let expected = [
        ["floor.navmesh", "cut off"],
        ["hole.obj:2", ""],
        ["walk.sav", "cut off"],
        ["walk.trace", "cut off"],
    ];
    assert_faults(&faults(&folder, "."), &expected);
}

#[test]
fn nothing_to_check_is_bad_usage() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "");
    folder.refuses("check", &["<PATH>"]);
    folder.refuses("check floor.obj flor.obj", &["does not exist", "did you mean \"floor.obj\"?"]);
    folder.refuses("check empty", &["there is no asset"]);
}
