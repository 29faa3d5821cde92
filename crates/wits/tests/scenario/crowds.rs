//! Avoidance and companies in a scenario file.

use wits::AgentStatus;
use wits::asset::Files;

use crate::yard::*;

/// How near two come who walk at each other with these keys.
fn nearest(one: &str, other: &str) -> f32 {
    let keys = format!(
        r#""agents": [{{"name": "ann", "position": [7, 0, 3], "goal": [7, 0, 23], "avoidance": {one}}},
                      {{"name": "bob", "position": [7, 0, 23], "goal": [7, 0, 3], "avoidance": {other}}}]"#
    );
    let (mut run, mut least) = (load(&keys).start(0).unwrap(), f32::MAX);
    while !run.is_finished() {
        run.step().unwrap();
        let both: Vec<_> = run.world().agents().map(|agent| agent.position()).collect();
        least = least.min(both[0].distance(both[1]));
    }
    assert_eq!(run.outcome(), "complete");
    least
}

#[test]
fn agents_avoid_each_other_unless_their_keys_say_not_to() {
    assert!(nearest("{}", r#"{"group": "rats", "priority": 3}"#) > 1.2);
    assert!(nearest(r#"{"ignores": ["rats"]}"#, r#"{"group": "rats"}"#) < 0.1);
    assert!(nearest(r#"{"group": "rats", "ignores": ["default"]}"#, "{}") < 0.1);
    assert!(nearest(r#"{"enabled": false}"#, "{}") < 0.1);
}

#[test]
fn a_run_ends_incomplete_when_an_agent_is_stuck() {
    let keys = r#""obstacles": [{"box": {"center": [3, 1, 15], "size": [6, 2, 1]}},
                                {"box": {"center": [11.5, 1, 15], "size": [7, 2, 1]}}],
        "agents": [{"name": "ann", "position": [7, 0, 8], "goal": [7, 0, 23]},
                   {"name": "doorman", "position": [7, 0, 15], "avoidance": {"holds_ground": true}}]"#;
    let mut run = load(keys).start(0).unwrap();
    assert!(finish(&mut run).contains(&r#"{"kind":"stuck","agent":"ann"}"#.to_owned()));
    assert_eq!((run.outcome(), run.metrics()["stuck"]), ("incomplete", 1.0));
}

fn company(entry: &str) -> String {
    format!(
        r#""navigation": {{"radius": 0.4}}, "agents": [{{"name": "cap", "position": [7, 0, 24], "goal": [7, 0, 6]}},
        {{"name": "ann", "position": [5, 0, 26], "role": "bow"}}, {{"name": "bob", "position": [9, 0, 26]}}],
        "companies": [{entry}]"#
    )
}

#[test]
fn a_company_marches_in_a_named_an_inline_or_a_filed_shape_and_the_run_waits_for_it() {
    let files = Files::new()
        .with_file("file.json", r#"{"shape": [[0, 2], {"at": [0, 4], "role": "bow"}]}"#);
    for (formation, ann, meshes) in [
        ("\"line\"", [6.4, 7.4], 2),
        (r#"{"shape": [[-3, 1], [3, 1]]}"#, [4.0, 7.0], 2),
        ("\"file.json\"", [7.0, 10.0], 1),
    ] {
        let entry =
            format!(r#"{{"leader": "cap", "members": ["ann", "bob"], "formation": {formation}}}"#);
        let mut run = load_among(&files, &company(&entry), &[]).unwrap().start(0).unwrap();
        finish(&mut run);
        let agents: Vec<_> = run.world().agents().collect();
        let place = agents[1].position();
        assert!(
            (place.x - ann[0]).abs() < 0.1 && (place.z - ann[1]).abs() < 0.1,
            "{formation}: {place}"
        );
        assert_eq!((agents[0].status(), run.outcome()), (AgentStatus::Arrived, "complete"));
        assert_eq!(run.world().navigation().meshes().len(), meshes, "{formation}");
    }
}

#[test]
fn faults_in_companies_and_groups_name_their_keys() {
    let entries = r#"{"leader": "kap", "members": ["ann", "ann"], "formation": "wegde"},
                     {"leader": "bob", "members": [], "formation": "gone.json"}"#;
    let keys =
        company(entries).replace(r#""role": "bow""#, r#""avoidance": {"ignores": ["defalt"]}"#);
    let error = load_with(&keys, &[]).unwrap_err();
    for words in [
        "companies[0].leader",
        "\"ann\" is in companies[0] already",
        "\"wedge\"",
        "companies[1].formation: \"gone.json\"",
        "did you mean \"default\"?",
    ] {
        assert!(error.to_string().contains(words), "{words} is not in {error}");
    }
    assert!(error.faults().all(|fault| fault.line().is_some()));
}
