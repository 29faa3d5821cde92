//! `run` with behaviors and expectations.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, json_lines};

/// A guard that walks 8 m, with these keys in its scenario.
fn post(keys: Value) -> Folder {
    let folder = Folder::new();
    let guard =
        json!({"name": "guard", "position": [-4, 0, 0], "team": "keep", "behavior": "guard.json"});
    let mut scenario = json!({"level": "floor.obj", "agents": [guard]});
    scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    folder.write("post/scenario.json", scenario.to_string());
    folder.write("post/floor.obj", folder.read("floor.obj"));
    folder.write("post/guard.json", r#"{"do": [{"name": "march", "do": [{"go_to": [4, 0, 0]}]}, {"name": "rest", "do": "idle"}]}"#);
    folder
}

#[test]
fn an_agent_needs_only_a_name_a_position_a_team_and_a_behavior() {
    let folder = post(json!({}));
    let report = folder.json("run post --log post.jsonl");
    assert_eq!((&report["ticks"], &report["outcome"]), (&json!(3600), &json!("timeout")));
    assert_eq!(folder.json("run post --ticks 4000")["ticks"], 4000);
    let log = json_lines(&folder.read("post.jsonl"));
    assert_eq!(log[10]["agents"][0]["doing"], json!(["march", "go_to"]));
    assert_eq!(log[600]["agents"][0]["doing"], json!(["rest"]));
    assert_says(
        &folder.text("run post"),
        &["guard begins march\n", "guard begins rest", "doing rest"],
    );
}

#[test]
fn a_failed_expectation_gives_status_1_and_says_why() {
    let folder = post(json!({"expect": [
        {"agent": "guard", "doing": "rest", "within": 5},
        {"name": "far", "agent": "guard", "at": [4, 0, 3], "within": 6},
    ]}));
    let output = folder.command("run post").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(&String::from_utf8(output.stderr).unwrap(), &["1 of 2 expectations failed"]);
    assert_says(
        &String::from_utf8(output.stdout).unwrap(),
        &["met at 2.", "FAILED at 6.0 s", "it came within 3.0 m", "guard was doing rest"],
    );

    let output = folder.command("run post --json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let failed = &report["expectations"][1];
    assert_eq!((output.status.code(), &report["outcome"]), (Some(1), &json!("failed")));
    assert_eq!(
        (&failed["name"], &failed["status"], &failed["time"]),
        (&json!("far"), &json!("failed"), &json!(6.0))
    );
    assert_eq!(folder.json("run post --set expect.far.distance=3.5")["outcome"], "passed");
}

#[test]
fn a_run_that_is_cut_short_says_that_it_has_not_passed_and_can_be_resumed() {
    let folder = post(json!({"expect": [{"agent": "guard", "doing": "rest", "within": 5}]}));
    assert_says(
        &folder.warnings("run post --ticks 30 --save half.save"),
        &["not settled", "has not passed"],
    );
    let output = folder.command("run post --ticks 30 --json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&report["outcome"], &report["expectations"][0]["status"]),
        (&json!("timeout"), &json!("pending"))
    );

    let (resumed, unbroken) = (folder.json("run post --resume half.save"), folder.json("run post"));
    assert_eq!((&resumed["hash"], &resumed["outcome"]), (&unbroken["hash"], &json!("passed")));
}

#[test]
fn assets_are_laid_over_behaviors_also_over_built_in_ones() {
    let folder = post(json!({"duration": 1}));
    folder.write("mod/guard.json", r#"{"do": {"name": "nap", "wait": 9}}"#);
    assert_says(&folder.text("run post --assets mod"), &["guard begins nap"]);
    folder.refuses("run post --log post/guard.json", &["overwrite an input"]);
    folder
        .refuses("run keep --assets mod", &["no key of guard.json named \"route\"", "investigate"]);
}

#[test]
fn a_removed_agent_stays_in_the_summary_and_the_picture() {
    let folder = post(json!({"duration": 2, "timeline": [{"time": 1, "remove_agent": "guard"}]}));
    assert_says(
        &folder.text("run post --verify --picture post.svg"),
        &["timeline: remove_agent guard", " m  removed"],
    );
    assert_says(&folder.read("post.svg"), &["removed"]);
    folder.text("run post --ticks 90 --save late.save");
    folder.text("run post --resume late.save --picture late.png");
}
