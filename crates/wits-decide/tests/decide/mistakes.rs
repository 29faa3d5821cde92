//! What is well formed but cannot be meant is refused, and what only looks like it is not.

use crate::faults::in_short;
use crate::scene::library;

fn faults(node: &str) -> Vec<String> {
    let mut library = library();
    library.add("nap.json", r#"{"do": {"wait": 1, "if": "danger", "abort": "both"}}"#);
    library.add(
        "near.json",
        r#"{"parameters": {"far": 9}, "do": {"utility": [{"do": "idle",
        "weight": "$far", "if": {"level": {}, "above": 1, "below": "$far"},
        "consider": [{"input": "way", "range": [2, "$far"]}]}]}}"#,
    );
    let text = format!(r#"{{"blackboard": {{"n": 0}}, "team": {{"t": 0}}, "do": {node}}}"#);
    library.parse("main.json", text).map_or_else(|error| in_short(&error), |_| Vec::new())
}

fn assert_each_is_one_fault(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|(node, words)| (node, words, faults(node)));
    let wrong =
        wrong.filter(|(_, words, faults)| !matches!(&faults[..], [one] if one.contains(**words)));
    let wrong: Vec<_> =
        wrong.map(|(node, _, faults)| format!("{node}\n    {}", faults.join("\n    "))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn considering(consideration: &str) -> String {
    format!(r#"{{"utility": [{{"do": "idle", "consider": [{consideration}]}}]}}"#)
}

#[test]
fn what_can_have_no_effect_is_refused() {
    let lower = r#"{"job": "run", "if": "danger", "abort": "lower"}"#;
    assert_each_is_one_fault(&[
        (&considering(r#""way""#), r#"write {"input": "way", "range""#),
        (&considering(r#"{"input": {"way": {}}, "curve": "bell"}"#), "is in meters"),
        (&considering(r#"{"input": "way", "rnage": [0, 9]}"#), r#"mean "range""#),
        (&considering(r#"{"input": "level", "weight": 2}"#), r#""combine": "mean""#),
        (&format!(r#"["succeed", {lower}]"#), "nothing to take over from"),
        (&format!(r#"{{"parallel": [{lower}, "idle"]}}"#), "nothing to take over from"),
        (&format!(r#"{{"selector": [["succeed", {lower}], "idle"]}}"#), "does not begin a child"),
        (&format!(r#"{{"machine": {{"a": {{"do": {lower}}}}}}}"#), r#""abort": "none""#),
        (r#"{"level": {}, "above": 5, "below": 2}"#, "no value is above 5 and below 2"),
        (r#"{"check": "$n", "at_least": 2, "below": 2}"#, "no value is at least 2"),
        (r#"{"machine": {"a": {}, "b": {"states": {"c": {}}}}}"#, r#""b" can never be reached"#),
        (
            r#"{"machine": {"a": {"states": {"b": {}, "c": {"transitions": [{"to": "c"}]}}}}}"#,
            r#""c" can never"#,
        ),
        (r#"{"machine": {"a": {"transitions": [{"to": "bee"}]}, "be": {}}}"#, "unknown state"),
        (
            r#"{"machine": {"a": {"enter": [{"wait": 1}, {"say": 1}]}}}"#,
            r#""enter" runs for only one"#,
        ),
        (r#"{"machine": {"a": {"exit": {"await": "horn"}}}}"#, r#""exit" runs for only one"#),
        (r#"[{"name": "nap", "wait": 1}, {"name": "nap", "wait": 2}]"#, r#"is named "nap""#),
        (r#"{"random": ["idle", "fail"], "weights": [0, 0]}"#, "every weight is 0"),
        (r#"{"utility": [{"do": "idle", "weight": 0}]}"#, "every weight is 0"),
        (r#"{"visit": []}"#, "needs 1 or more"),
        (r#"{"subtree": "near.json", "with": {"far": 2}}"#, "are 2 and 2 here"),
        (r#"{"subtree": "near.json", "with": {"far": -1}}"#, "gives as $far, is -1"),
    ]);
}

#[test]
fn what_can_be_meant_is_accepted() {
    let lower = r#"{"job": "run", "if": "danger", "abort": "lower"}"#;
    let nodes = [
        &considering(r#"{"input": "way", "range": [0, 1]}, {"way": {}, "below": 3}, "level""#),
        &considering(r#"{"divide": ["way", 20]}"#),
        r#"{"utility": [{"do": "idle", "combine": "mean", "consider": [{"input": "level", "weight": 2}]}]}"#,
        // The file may be a selector's child in another.
        lower,
        &format!(r#"{{"selector": [{{"timeout": 1, "do": [{lower}, "idle"]}}, {lower}]}}"#),
        &format!(r#"{{"reactive_selector": [["danger", {lower}], "idle"]}}"#),
        r#"["succeed", {"subtree": "nap.json"}]"#,
        r#"{"check": "$n", "at_least": 2, "at_most": 2}"#,
        r#"{"subtree": "near.json", "with": {"far": 0}}"#,
        r#"{"machine": {"a": {"transitions": [{"to": "d"}]}, "b": {"states": {"c": {}, "d": {}}}}}"#,
        r#"{"machine": {"a": {}, "b": {}}, "initial": "b", "transitions": [{"to": "a", "on": "horn"}]}"#,
        r#"{"machine": {"states": {"do": "idle"}}}"#,
        r#"{"machine": {"a": {"enter": [{"wait": 0}, {"subtree": "nap.json"}], "do": {"wait": 1}}}}"#,
        r#"[{"name": "nap", "wait": 1}, [{"name": "nap", "wait": 2}]]"#,
        r#"{"random": ["idle", "fail"], "weights": [0, 1]}"#,
    ];
    for node in nodes {
        assert_eq!(faults(node), [""; 0], "{node}");
    }
}

#[test]
fn habits_of_other_libraries_are_told_what_to_write() {
    assert_each_is_one_fault(&[
        (r#"{"fallback": ["fail", "idle"]}"#, r#"called "selector""#),
        (r#"{"ReactiveFallback": ["fail", "idle"]}"#, r#"called "reactive_selector""#),
        (r#"{"invert": "idle"}"#, r#""result": "inverted""#),
        (r#"{"wait": 1, "invert": true}"#, r#""result": "inverted""#),
        (r#"{"move_to": [1, 0, 1]}"#, r#"called "go_to""#),
        (r#"{"if": "danger", "then": "idle", "else": "fail"}"#, r#"{"if": ..., "do": ...}"#),
        (r#"{"wait": 1, "then": "idle"}"#, "a list for one node after another"),
        (r#"{"type": "sequence", "children": ["idle"]}"#, "name is its key"),
        (r#"{"set": "n", "to": 1}"#, r#"write "$n""#),
        (r#"{"set": "t", "to": 1}"#, r#"write "$team.t""#),
        (r#"{"go_to": "player"}"#, r#"such as "self"; for a key, write "$player""#),
    ]);
}

#[test]
fn messages_name_the_part_that_is_wrong() {
    assert_each_is_one_fault(&[
        (&considering(r#"{"input": "level", "range": [0, "20"]}"#), "write 20 without quotes"),
        (&considering(r#"{"input": "level", "range": [0, 1, 2]}"#), "found a list of 3"),
        (
            &considering(
                r#"{"input": "level", "curve": {"shape": "piecewise", "points": [[0, 0], [1, "1"]]}}"#,
            ),
            r#"a number as item 2, found the text "1""#,
        ),
        (r#"{"go_to": [1, null, 2]}"#, "whose item 2 is null"),
        (r#"{"visit": [[1, 0, 2], [1, 2]]}"#, "whose item 2 is a list of 2"),
        (&considering(r#"{"input": "level", "curve": {"kind": "bell"}}"#), r#"one of "shape", "#),
        (r#"{"job": "dig", "if": {"compare": "$n", "lt": 1}}"#, r#"one of "below", "#),
        (r#"{"machine": {}, "a": {"do": "idle"}, "b": {"do": "idle"}}"#, "stand beside"),
        (r#"{"machine": {"states": {"a": {}, "b": {}}}}"#, r#"write {"machine": {"calm""#),
        (r#"{"machine": {"a": {}, "b": {}, "initial": "b"}}"#, "stands among the states"),
        (r#"{"machine": {}}"#, r#"after the name, as in {"machine": ...}"#),
        (r#"{"states": {"a": {}}}"#, r#"called "machine""#),
    ]);
}
