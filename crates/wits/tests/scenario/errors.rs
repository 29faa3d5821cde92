//! A fault in a scenario is found when it is loaded, and the error says where it is and what to do.

use wits::scenario::Scenario;

use crate::yard::*;

/// Asserts that the fault is reported on the last line of `keys`, in these words.
#[track_caller]
fn assert_fault(keys: &str, words: &[&str]) {
    let error = load_with(keys, &[]).unwrap_err();
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");
    assert_eq!(
        (error.file(), error.line()),
        (Some("scenario.json".as_ref()), Some(1 + keys.lines().count() as u32)),
        "{error}"
    );
}

/// A scenario whose second agent has these keys, on a line of their own.
fn second_agent(keys: &str) -> String {
    let first = r#""areas": [{"kind": "mud", "polygon": [[0, 0], [1, 0], [1, 1]]}], "agents": [{"name": "ann", "position": [2, 0, 2]},"#;
    format!("{first}\n{{\"position\": [3, 0, 3],\n{keys}}}]")
}

fn timeline(entries: &str) -> String {
    let cart =
        r#""obstacles": [{"name": "cart", "box": {"center": [5, 1, 5], "size": [1, 1, 1]}}]"#;
    format!(
        "{cart}, \"agents\": [{{\"name\": \"ann\", \"position\": [2, 0, 2]}}],\n\"timeline\": [\n{entries}]"
    )
}

#[test]
fn unknown_keys_get_a_suggestion() {
    assert_fault(r#""agent": []"#, &["unknown key \"agent\"", "did you mean \"agents\"?"]);
    assert_fault(r#""navigation": {"cell-size": 1}"#, &["did you mean \"cell_size\"?"]);
    assert_fault(r#""obstacles": [{"box": {"centre": [0, 0, 0]}}]"#, &["did you mean \"center\"?"]);
    assert_fault(&second_agent(r#""name": "bob", "sped": 2"#), &["did you mean \"speed\"?"]);
    assert_fault(r#""version": 2"#, &["newer release"]);
}

#[test]
fn bad_numbers_name_their_key() {
    assert_fault(&second_agent(r#""name": "bob", "speed": -1"#), &["agents[1].speed", "from 0 to"]);
    assert_fault(&second_agent(r#""name": "bob", "radius": -1"#), &["agents[1].radius"]);
    assert_fault(&second_agent(r#""name": "bob", "radius": 20"#), &["agents[1].radius"]);
    assert_fault(
        &second_agent(r#""name": "bob", "filter": {"costs": {"mud": 0}}"#),
        &["costs.mud", "forbid"],
    );
    assert_fault("\"navigation\": {\n\"slope\": 100}", &["navigation.slope"]);
    assert_fault("\"navigation\": {\n\"scale\": 0}", &["navigation.scale"]);
    assert_fault(
        r#""areas": [{"cost": -2, "polygon": [[0, 0], [1, 0], [1, 1]]}]"#,
        &["areas[0]", "cost"],
    );
    assert_fault(r#""search_budget": 0"#, &["search_budget"]);
    assert_fault(&timeline(r#"{"time": -1, "remove": "cart"}"#), &["timeline[0].time"]);
}

#[test]
fn names_must_be_known_and_not_taken() {
    assert_fault(&second_agent(r#""name": "ann""#), &["already named \"ann\""]);
    assert_fault(&second_agent(r#""name": "bob", "follow": "anne""#), &["did you mean \"ann\"?"]);
    assert_fault(&second_agent(r#""name": "bob", "follow": "bob""#), &["cannot follow itself"]);
    assert_fault(
        &second_agent(r#""name": "bob", "follow": "ann", "goal": [1, 0, 1]"#),
        &["not both"],
    );
    assert_fault(
        &second_agent(r#""name": "bob", "filter": {"forbid": ["mudd"]}"#),
        &["did you mean \"mud\"?"],
    );
}

#[test]
fn the_timeline_is_checked_against_what_exists_at_each_time() {
    assert_fault(&timeline(r#"{"time": 1, "remove": "kart"}"#), &["did you mean \"cart\"?"]);
    assert_fault(
        &timeline(r#"{"time": 1, "switch_link": {"name": "cart", "enabled": true}}"#),
        &["no link named"],
    );
    assert_fault(&timeline(r#"{"time": 1, "remove_part": "wal"}"#), &["\"wall\""]);
    assert_fault(
        &timeline(r#"{"time": 1, "warp": {"agent": "an", "position": [1, 0, 1]}}"#),
        &["\"ann\""],
    );
    assert_fault(&timeline(r#"{"time": 1}"#), &["expected one change"]);
    let too_late = "{\"time\": 1, \"remove\": \"cart\"},\n{\"time\": 2, \"move_obstacle\": {\"name\": \"cart\", \"by\": [1, 0, 0]}}";
    assert_fault(&timeline(too_late), &["at that time there is no obstacle named \"cart\""]);
}

#[test]
fn a_link_end_with_no_ground_is_named_with_the_nearest_ground() {
    assert_fault(
        "\"links\": [{\"from\": [5, 0, 5],\n\"to\": [50, 0, 5]}]",
        &["links[0].to", "the nearest is at [29."],
    );
}

#[test]
fn a_bad_override_is_blamed_and_not_the_file() {
    let faults = [
        ("agents.ann.sped", "2", "did you mean \"speed\"?"),
        ("agents.anne.speed", "2", "did you mean \"ann\"?"),
        ("agents.ann.speed", "fast", "expected a number"),
        ("agents.ann.speed", "-2", "from 0 to"),
        ("navigation.slope", "100", "slope is 100"),
        ("level.size", "2", "single value"),
    ];
    for (key, value, words) in faults {
        let error = load_with(&timeline(""), &[(key, value)]).unwrap_err();
        assert!(
            error.message().starts_with(&format!("cannot set {key}={value}"))
                && error.to_string().contains(words),
            "{error}"
        );
        assert_eq!(error.line(), None);
    }
}

#[test]
fn a_missing_level_is_blamed_on_the_scenario_and_a_broken_one_on_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (scenario, level) = (folder.path().join("scenario.json"), folder.path().join("yard.obj"));
    std::fs::write(&scenario, "{\n\"level\": \"yard.obj\"}").unwrap();
    let error = Scenario::load(&scenario).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some(&*scenario), Some(2)));

    std::fs::write(&level, "v 0 0 0\nf 1 2 3").unwrap();
    assert_eq!(Scenario::load(&scenario).unwrap_err().file(), Some(&*level));
}

#[test]
fn an_agent_with_no_speed_may_only_stand() {
    for order in [r#""goal": [9, 0, 9]"#, r#""follow": "ann""#] {
        let keys = second_agent(&format!("\"name\": \"bob\", {order},\n\"speed\": 0"));
        assert_fault(&keys, &["agents[1].speed", "speed is 0"]);
    }
    let statue = second_agent(r#""name": "bob", "speed": 0"#);
    load(&statue);
    let later = r#""timeline": [{"time": 1, "set_goal": {"agent": "bob", "follow": "ann"}}]"#;
    assert_fault(&format!("{later},\n{statue}"), &["speed is 0", "timeline[0].set_goal"]);
}
