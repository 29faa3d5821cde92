//! Faults in what a scenario says of behaviors, senses and expectations.

use crate::yard::*;

const BEHAVIOR: &str = r#"{"blackboard": {"laps": 0, "foe": "agent"}, "team": {"alarm": false},
    "do": {"machine": {"rounds": {"do": [{"send": "shout"}, {"make_noise": "cough"}, "wander"]}}}}"#;

/// Asserts that there is one fault, in these words, on the line of `keys`.
#[track_caller]
fn assert_fault(keys: &str, words: &str) {
    let keys =
        format!("\"agents\": [{GUARD}, {{\"name\": \"thief\", \"position\": [9, 0, 9]}}],\n{keys}");
    let error = load_among(&guard_file(BEHAVIOR), &keys, &[]).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!((error.faults().count(), error.line()), (1, Some(3)), "{error}");
}

#[test]
fn an_expectation_is_checked_against_the_agents_and_their_behaviors() {
    let cases = [
        (r#""agent": "gaurd", "sees": "thief""#, "did you mean \"guard\"?"),
        (r#""team": "kep", "sees": "thief""#, "did you mean \"keep\"?"),
        (r#""agent": "guard", "sees": "theif""#, "did you mean \"thief\"?"),
        (r#""agent": "guard", "sees": "guard""#, "another agent"),
        (r#""agent": "thief", "sees": "guard""#, "no senses"),
        (r#""agent": "guard", "doing": "round""#, "did you mean \"rounds\"?"),
        (r#""agent": "thief", "doing": "rounds""#, "has no \"behavior\""),
        (r#""agent": "guard", "hears": "couhg""#, "did you mean \"cough\"?"),
        (r#""agent": "guard", "sends": "shot""#, "did you mean \"shout\"?"),
        (r#""agent": "thief", "gets": "shot""#, "did you mean \"shout\"?"),
        (r#""agent": "guard", "key": "lap""#, "did you mean \"laps\"?"),
        (r#""agent": "guard", "key": "team.alarms""#, "did you mean \"alarm\"?"),
        (r#""agent": "guard", "key": "laps", "is": true"#, "expected a number"),
        (r#""agent": "guard", "near": [1, 2]"#, "expected a point or an agent"),
        (r#""agent": "guard""#, "found 0"),
        (r#""agent": "guard", "sees": "thief", "doing": "rounds""#, "found 2"),
        (r#""agent": "guard", "hears": "cough", "always": true"#, "cannot last"),
        (r#""agent": "guard", "sees": "thief", "never": true, "for": 1"#, "at most one"),
        (r#""agent": "guard", "sees": "thief", "then": true"#, "no expectation before"),
        (r#""agent": "guard", "sees": "thief", "after": "dawn""#, "no earlier expectation"),
        (r#""agent": "guard", "sees": "thief", "within": -1"#, "above 0"),
    ];
    for (keys, words) in cases {
        assert_fault(&format!("\"expect\": [{{{keys}}}]"), words);
    }
}

#[test]
fn teams_influence_budgets_and_the_timeline_are_checked() {
    let cases = [
        (r#""teams": {"kep": {}}"#, "did you mean \"keep\"?"),
        (r#""teams": {"keep": {"keys": {"alarm": 3}}}"#, "expected true or false"),
        (r#""teams": {"keep": {"senses": {"sight_range": -1}}}"#, "teams.keep.senses.sight_range"),
        (r#""teams": {"keep": {"senses": {"sight_rang": 1}}}"#, "did you mean \"sight_range\"?"),
        (r#""relations": {"keep": {"town": "neutral"}}"#, "no team named \"town\""),
        (r#""influence": {"cell_size": 0}"#, "influence.cell_size"),
        (r#""influence": {"layers": {"fear": {"half_life": -1}}}"#, "influence.layers.fear"),
        (r#""think_budget": 0"#, "think_budget"),
        (r#""duration": 0"#, "above 0"),
        (r#""timeline": [{"time": 1, "noise": {}}]"#, "\"at\" or \"by\""),
        (r#""timeline": [{"time": 1, "pause": {"agent": "thief"}}]"#, "has no \"behavior\""),
        (
            r#""timeline": [{"time": 1, "set_key": {"agent": "guard", "key": "foe", "value": "theif"}}]"#,
            "\"thief\"?",
        ),
        (
            r#""timeline": [{"time": 2, "damage": {"agent": "thief"}}, {"time": 1, "remove_agent": "thief"}]"#,
            "has been removed",
        ),
    ];
    for (keys, words) in cases {
        assert_fault(keys, words);
    }
}

#[test]
fn the_faults_of_a_scenario_its_behaviors_and_their_queries_come_in_one_error() {
    let files = guard_file("{\"do\": [\n{\"wiat\": 1},\n{\"find\": \"spot.json\"}]}")
        .with_file("spot.json", "{\n\"generate\": {\"rnig\": 3}}")
        .with_file("cook.json", r#"{"parameters": {"stove": "point", "heat": 1}, "do": "idle"}"#);
    let keys = format!(
        r#""agents": [{GUARD},
        {{"name": "cook", "position": [1, 0, 1], "behavior": "cook.json",
         "keys": {{"heat": "high",
                   "salt": 1}}}},
        {{"name": "maid", "position": [1, 0, 1], "behavior": "maid.json"}}],
        "timeline": [{{"time": 1, "remove": "cart"}}],
        "expect": [{{"agent": "cook", "doing": "stir"}}, {{"agent": "guard", "doing": "anything"}}]"#
    );
    let places = |keys: &str, overrides| {
        let error = load_among(&files, keys, overrides).unwrap_err();
        let place =
            |fault: wits::Error| Some(format!("{}:{}", fault.file()?.display(), fault.line()?));
        error.faults().filter_map(place).collect::<Vec<_>>().join(" ")
    };
    let own = (3..=8).map(|line| format!("scenario.json:{line} ")).collect::<String>();
    let all = format!("guard.json:2 {own}spot.json:2");
    assert_eq!(places(&keys, &[]), all);
    // Nor does a level that cannot be baked hide them.
    assert_eq!(places(&keys, &[("navigation.slope", "100")]), all);
    let unreadable = format!("\"agents\": [{GUARD}],\n\"duraton\": 1");
    assert_eq!(places(&unreadable, &[]), "guard.json:2 scenario.json:3 spot.json:2");
}
