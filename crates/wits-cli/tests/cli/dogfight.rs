//! The dogfight from the command line.

use crate::folder::*;

#[test]
fn it_verifies_is_drawn_and_a_recording_explains_a_maneuver() {
    let folder = Folder::new();
    let line = folder.json(
        "run dogfight --set time_limit=12 --verify --log d.jsonl --picture d.svg --record d.trace",
    );
    assert_says(&folder.read("d.svg"), &["asteroid", "jump gate"]);
    let log = json_lines(&folder.read("d.jsonl"));
    let events = log.iter().flat_map(|tick| tick["events"].as_array().unwrap());
    assert_eq!(
        line["metrics"]["missile_hits"],
        events.filter(|it| it["kind"] == "missile_hit").count()
    );
    assert_says(
        &folder.text("explain d.trace --agent player --tick 30"),
        &["behaviors/ace.json", "fly "],
    );
}

#[test]
fn its_files_are_written_out_edited_and_checked() {
    let folder = Folder::new();
    folder.text("new mine --from dogfight");
    assert_says(&folder.text("check mine"), &["No faults", "assets of dogfight"]);
    folder.write(
        "mine/dogfight.json",
        folder.read("mine/dogfight.json").replace("\"jink\"", "\"jinx\""),
    );
    folder.refuses("run mine", &["dogfight.json", "did you mean \"jink\"?"]);
}

#[test]
fn a_maneuver_that_lacks_its_target_is_refused_before_the_game_starts() {
    let folder = Folder::new();
    folder.text("new mine --from dogfight");
    folder.write("mine/behaviors/straight.json", r#"{"do": {"fly": "strafe"}}"#);
    folder.refuses("run mine", &["straight.json", "\"strafe\" needs a target", "\"on\""]);
}
