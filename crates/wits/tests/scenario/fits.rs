//! Faults and warnings that only the files of a scenario together can show.

use wits::Error;
use wits::asset::Files;
use wits::scenario::Scenario;

use crate::yard::*;

fn listed(faults: impl IntoIterator<Item = Error>) -> Vec<String> {
    let words = |it: Error| {
        let (file, help) = (it.file().unwrap().display(), it.help().unwrap_or_default());
        format!("{file}:{} {} / {help}", it.line().unwrap(), it.message())
    };
    faults.into_iter().map(words).collect()
}

#[track_caller]
fn assert_found(found: Vec<String>, expected: &[[&str; 2]]) {
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (fault, [place, words]) in found.iter().zip(expected) {
        assert!(fault.starts_with(&format!("{place} ")) && fault.contains(words), "{fault}");
    }
}

/// The guard is on line 2, and `keys` start on line 3.
fn with_guard(files: &Files, keys: &str) -> Result<Scenario, Error> {
    load_among(files, &format!("\"agents\": [{GUARD}],\n{keys}"), &[])
}

fn faults(loaded: Result<Scenario, Error>) -> Vec<String> {
    listed(loaded.unwrap_err().faults())
}

fn warnings(loaded: Result<Scenario, Error>) -> Vec<String> {
    listed(loaded.unwrap().warnings().to_vec())
}

#[test]
fn a_layer_that_the_map_lacks_is_a_fault_and_with_no_map_a_warning() {
    let files = guard_file(
        r#"{"do": [{"stamp": "dangr"}, {"stamp": "danger"},
            {"subtree": "more/hide.json", "with": {"stamp": "red"}}]}"#,
    )
    .with_file(
        "more/hide.json",
        r#"{"parameters": {"stamp": "name"}, "do": [
            {"influence": "smoke", "above": 1}, {"find": "spot.json"}]}"#,
    )
    .with_file(
        "more/spot.json",
        "{\"generate\": {\"ring\": 3},\n\n\"tests\": [{\"influence\": \"fire\", \"prefer\": \"low\"}]}",
    );
    let expected = [
        ["guard.json:1", "did you mean \"danger\"?"],
        ["more/hide.json:2", "no influence layer named \"smoke\""],
        ["more/spot.json:3", "no influence layer named \"fire\""],
    ];
    assert_found(
        faults(with_guard(&files, r#""influence": {"layers": {"danger": {}}}"#)),
        &expected,
    );
    let found = warnings(with_guard(&files, ""));
    assert!(
        found.len() == 4 && found.iter().all(|it| it.contains("no influence map")),
        "{found:#?}"
    );
    let all = r#""influence": {"layers": {"danger": {}, "dangr": {}, "smoke": {}, "fire": {}}}"#;
    assert_found(warnings(with_guard(&files, all)), &[]);
}

#[test]
fn a_message_that_nobody_sends_or_nobody_listens_for_is_a_warning() {
    let files = guard_file(
        r#"{"do": [{"send": "alarm"},
            {"await": "alram"},
            {"await": "saw"}, {"await": "dawn"}, {"send": "report"}]}"#,
    );
    let keys = r#""timeline": [{"time": 1, "send": {"message": "dawn"}},
        {"time": 2, "send": {"message": "dusk"}}], "expect": [{"agent": "guard", "sends": "report"}]"#;
    let expected = [
        ["guard.json:1", "listens for the message \"alarm\" / did you mean \"alram\"?"],
        ["guard.json:2", "sends the message \"alram\" / did you mean \"alarm\"?"],
        ["scenario.json:4", "listens for the message \"dusk\""],
    ];
    assert_found(warnings(with_guard(&files, keys)), &expected);
}

#[test]
fn a_key_has_one_type_within_a_team() {
    let files = guard_file(r#"{"team": {"alarm": false, "spot": "place"}, "do": "idle"}"#)
        .with_file(
            "cook.json",
            "{\"do\": \"idle\", \"team\": {\"spot\": \"point\",\n\"alarm\": 0}}",
        );
    let load = |team: &str| {
        let cook = format!(
            r#"{{"name": "cook", "team": "{team}", "position": [1, 0, 1], "behavior": "cook.json"}}"#
        );
        load_among(&files, &format!("\"agents\": [{GUARD}, {cook}]"), &[])
    };
    let clash = ["cook.json:2", "holds a number here, but true or false in guard.json:1"];
    assert_found(faults(load("keep")), &[clash]);
    assert_found(warnings(load("town")), &[]);
}

#[test]
fn what_is_sensed_must_fit_the_key_that_takes_it() {
    let files = guard_file(
        r#"{"blackboard": {"count": 0, "foe": "agent", "spot": "place"}, "do": [
            {"await": "saw", "into": "$count"},
            {"machine": {"a": {"transitions": [{"to": "a", "on": "heard", "into": "$foe"}]}}},
            {"await": "damaged", "into": "$count"}, {"await": "saw", "into": "$spot"}]}"#,
    );
    let expected = [
        ["guard.json:2", "\"saw\" carries an agent, but the key that takes it holds a number"],
        ["guard.json:3", "\"heard\" carries a point"],
    ];
    assert_found(faults(with_guard(&files, "")), &expected);
}

#[test]
fn a_walker_with_no_speed_and_a_change_after_the_end_are_warnings() {
    let keys = r#""duration": 3, "agents": [{"name": "guard", "position": [5, 0, 5], "behavior": "guard.json",
        "speed": 0}], "timeline": [{"time": 2.9, "damage": {"agent": "guard"}},
        {"time": 3, "damage": {"agent": "guard"}}]"#;
    let late = ["scenario.json:4", "the run ends at 3 s, before this change"];
    let walker = guard_file("{\"do\": [\"look_around\",\n{\"name\": \"stroll\", \"wander\": 3}]}");
    let expected = [["scenario.json:3", "walks, with wander in guard.json:2"], late];
    assert_found(warnings(load_among(&walker, keys, &[])), &expected);
    assert_found(warnings(load_among(&guard_file(r#"{"do": "look_around"}"#), keys, &[])), &[late]);
}

#[test]
fn every_bad_sense_is_reported_and_none_through_another() {
    let load = |senses: &str| {
        let agent = r#""name": "owl", "position": [5, 0, 5]"#;
        load_with(&format!("\"agents\": [{{{agent}, \"senses\": {{{senses}}}}}]"), &[])
    };
    let senses =
        "\"sight_range\": -1, \"lose_sight_range\": 5,\n\"field_of_view\": 400,\n\"hearing\": -2";
    let expected = [
        ["scenario.json:2", "sight_range is -1"],
        ["scenario.json:3", "field_of_view is 400"],
        ["scenario.json:4", "hearing is -2"],
    ];
    assert_found(faults(load(senses)), &expected);
    let expected =
        [["scenario.json:2", "at least sight_range"], ["scenario.json:3", "muffling is 2"]];
    assert_found(faults(load("\"lose_sight_range\": 5,\n\"muffling\": 2")), &expected);
}
