//! The duel from the command line.

use crate::folder::*;

#[test]
fn it_verifies_is_told_and_drawn_and_its_metrics_agree_with_its_log() {
    let folder = Folder::new();
    assert_says(
        &folder.text("run duel"),
        &["duel: outcome \"enemy\"", "The sword knight wins after"],
    );
    let line = folder
        .json("run duel --set player=sword_knight --verify --log duel.jsonl --picture duel.svg");
    assert_says(&folder.read("duel.svg"), &["ledge", "pillar", "dodge"]);
    let log = json_lines(&folder.read("duel.jsonl"));
    let count = |kind: &str, name: &str| {
        let events = log.iter().flat_map(|tick| tick["events"].as_array().unwrap());
        events
            .filter(|it| it["agent"] == "sword knight" && it["kind"] == kind && it["name"] == name)
            .count()
    };
    assert_eq!(line["metrics"]["enemy_parries"], count("parried", "player"));
    assert_eq!(
        line["metrics"]["enemy_combos"],
        count("began", "backslash") + count("began", "thrust")
    );
    for way in ["n", "ne", "e", "se", "s", "sw", "w", "nw"] {
        assert_eq!(line["metrics"][format!("enemy_dodges_{way}")], count("dodged", way));
    }
    folder.refuses("run duel --play", &["wits-viewer"]);
}

#[test]
fn a_recording_explains_a_dodge() {
    let folder = Folder::new();
    folder.text("run duel --set player=sword_knight --record duel.trace --log duel.jsonl");
    let log = json_lines(&folder.read("duel.jsonl"));
    let is_dodging = |tick: &&serde_json::Value| tick["agents"][0]["status"] == "dodge";
    let tick = &log.iter().find(is_dodging).unwrap()["tick"];
    let text = folder.text(&format!("explain duel.trace --agent player --tick {tick}"));
    assert_says(
        &text,
        &["dodge (active), with", "blow_damage", "queries/dodge.json", "compass $allowed"],
    );
}

#[test]
fn its_files_are_written_out_edited_checked_and_run() {
    let folder = Folder::new();
    folder.text("new mine --from duel");
    assert_says(&folder.text("check mine"), &["No faults", "assets of duel"]);
    assert_eq!(folder.json("run mine")["hash"], folder.json("run duel")["hash"]);

    let moves = folder
        .read("mine/movesets/common.json")
        .replace("\"button\": \"parry\"", "\"button\": \"pary\"");
    folder.write("mine/movesets/common.json", moves);
    let output = folder.command("check mine").output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert_eq!(text.matches("did you mean \"parry\"?").count(), 1, "{text}");

    folder.write(
        "alone.json",
        r#"{"abilities": {"kick": {"button": "foot", "strike": {"damage": 3}}}}"#,
    );
    assert_says(&folder.text("check alone.json"), &["No faults", "moveset"]);
}
