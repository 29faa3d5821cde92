//! What goes wrong again and again shows in `explain` and in the summary of `run`.

use serde_json::json;

use crate::folder::{Folder, assert_says};

/// Records 4 s of a guard with this node as its behavior.
fn recorded(node: &str) -> Folder {
    let folder = Folder::new();
    let guard = json!({"name": "guard", "position": [0, 0, 0], "behavior": "guard.json"});
    let scenario = json!({"level": "floor.obj", "duration": 4, "agents": [guard]});
    folder.write("post.json", scenario.to_string());
    folder.write("guard.json", format!(r#"{{"blackboard": {{"target": "agent"}}, "do": {node}}}"#));
    folder.text("run post.json --record post.trace");
    folder
}

/// The story, with single spaces. It must be short.
fn story(node: &str) -> String {
    let text = recorded(node).text("explain post.trace --agent guard");
    assert!(text.lines().count() < 12, "{text}");
    text.replace("guard.json:1", "").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn an_action_that_fails_in_every_tick_is_one_line_with_its_count_and_reason() {
    let folder = recorded(r#""strike""#);
    let told = folder.json("explain post.trace --agent guard");
    let failure = told["story"].as_array().unwrap().last().unwrap();
    assert_eq!(
        [&failure["kind"], &failure["times"], &failure["tick"], &failure["last_tick"]],
        [&json!("failure"), &json!(240), &json!(1), &json!(240)]
    );
    let line = format!(
        "strike failed 240 times from 0.02 s to 4.00 s: {}",
        failure["reason"].as_str().unwrap()
    );
    assert_says(&story(r#""strike""#), &[&line]);
    assert_says(&story(r#"{"retry": true, "do": "strike"}"#), &[&line]);
    let beside = r#"{"wait": 9, "services": [{"every": 1, "do": "strike"}]}"#;
    assert_says(&story(beside), &["strike failed 4 times from 0.02 s to 3.02 s"]);
}

#[test]
fn a_failure_between_two_rounds_of_one_action_is_told() {
    let text = story(r#"[{"wait": 1}, "strike"]"#);
    assert_says(&text, &["wait 1", "strike failed 3 times from 1.02 s to 3.05 s"]);
    assert!(!text.contains("started again"), "{text}");
}

#[test]
fn a_condition_is_told_only_if_it_fails_the_whole_behavior() {
    let hunt = r#"{"if": "$target", "do": "chase"}"#;
    assert_says(&story(hunt), &["failed 240 times from 0.02 s to 4.00 s: $target is nothing"]);
    assert!(!story(&format!(r#"{{"selector": [{hunt}, {{"wait": 1}}]}}"#)).contains("failed"));
}

#[test]
fn timeouts_and_restarts_are_counted() {
    assert_says(&story(r#"{"wait": 9, "timeout": 1}"#), &["wait 9 timed out 3 times from 1.02 s"]);
    assert_says(&story(r#"{"wait": 1}"#), &["wait 1 started again 3 times from 1.03 s to 3.07 s"]);
    let again =
        r#"{"machine": {"nap": {"do": {"wait": 9}, "transitions": [{"to": "nap", "after": 1}]}}}"#;
    assert_says(&story(again), &["wait 9 started again 3 times from 1.02 s to 3.02 s: "]);
    assert_says(&story(r#""release_claim""#), &["started again 239 times"]);
}

#[test]
fn the_summary_tells_failing_and_waiting_from_idling() {
    let cases = [
        (r#""strike""#, "m  failing at strike"),
        (r#"{"retry": true, "do": "strike"}"#, "guard begins failing at strike"),
        (r#"{"if": "$target", "do": "chase"}"#, "failing at if $target"),
        (r#"{"wait": 1}"#, "doing wait"),
        (r#""release_claim""#, "doing release_claim"),
        (r#""idle""#, "doing idle"),
        (r#"{"machine": {"idle": {"do": {"look_around": 9}}}}"#, "doing idle\n"),
        (r#"{"utility": [{"do": [{"look_around": 9}, {"wait": 1}]}]}"#, "doing look_around\n"),
    ];
    for (node, words) in cases {
        let summary = recorded(node).text("run post.json");
        assert_says(&summary, &[words]);
        assert_eq!(summary.matches("begins").count(), 1, "{summary}");
    }
}
