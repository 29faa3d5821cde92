//! Expectations are judged from what happens.

use wits::scenario::ExpectationStatus::{self, Failed, Met, Pending};
use wits::scenario::Run;

use crate::yard::*;

/// The guard naps for 2 s, then shouts and stands watch. The thief stands 7 m before him, is put behind
/// the wall at 3 s, and coughs at 4 s. The runner walks 8 m at 2 m/s.
fn start(expect: &str, overrides: &[(&str, &str)]) -> Run {
    let behavior = r#"{"blackboard": {"foe": "agent", "shouts": 0}, "team": {"alarm": false}, "do": [
        {"name": "nap", "wait": 2}, {"set": "$foe", "to": "enemy"}, {"set": "$shouts", "to": 1},
        {"set": "$team.alarm", "to": true}, {"send": "shout"}, {"name": "watch", "do": "idle"}]}"#;
    let keys = format!(
        r#""agents": [{GUARD}, {{"name": "thief", "team": "thieves", "position": [12, 0, 5]}},
             {{"name": "runner", "team": "keep", "position": [2, 0, 20], "speed": 2, "goal": [10, 0, 20]}}],
           "timeline": [{{"time": 3, "warp": {{"agent": "thief", "position": [17, 0, 5]}}}},
             {{"time": 4, "noise": {{"kind": "cough", "by": "thief", "range": 40}}}},
             {{"time": 4, "damage": {{"agent": "guard", "by": "thief"}}}}],
           "expect": [{expect}]"#
    );
    load_among(&guard_file(behavior), &keys, overrides).unwrap().start(0).unwrap()
}

/// Asserts how and when the last of some expectations is settled, and gives the reason.
#[track_caller]
fn assert_settled(expect: &str, status: ExpectationStatus, seconds: f32) -> String {
    let mut run = start(expect, &[]);
    finish(&mut run);
    let last = run.expectations().last().unwrap();
    assert!(
        last.status == status && (last.tick.unwrap() as f32 / 60.0 - seconds).abs() < 0.12,
        "{last:?}"
    );
    assert_eq!(run.outcome(), if status == Met { "passed" } else { "failed" });
    last.reason.unwrap_or_default().to_owned()
}

#[test]
fn each_sort_is_met_when_it_happens() {
    let cases = [
        // The time to notice at 7 of 20 m, and to react.
        (r#""agent": "guard", "sees": "thief""#, 0.25 + 0.75 * 7.0 / 20.0 + 0.2),
        (r#""team": "keep", "sees": "thief""#, 0.71),
        (r#""agent": "guard", "loses_sight_of": "thief""#, 3.0),
        (r#""agent": "guard", "hears": "cough""#, 4.2),
        (r#""agent": "guard", "hears": "thief""#, 4.2),
        (r#""agent": "guard", "damaged_by": "thief""#, 4.2),
        (r#""agent": "guard", "forgets": "thief""#, 14.1),
        (r#""agent": "guard", "doing": "watch""#, 2.0),
        (r#""agent": "guard", "key": "foe", "is": "thief""#, 2.0),
        (r#""agent": "guard", "key": "foe", "is": null"#, 0.0),
        (r#""agent": "guard", "key": "shouts", "is": 1"#, 2.0),
        (r#""agent": "guard", "key": "team.alarm""#, 2.0),
        (r#""agent": "guard", "key": "team.alarm", "is": false"#, 0.0),
        (r#""agent": "guard", "sends": "shout""#, 2.0),
        (r#""agent": "runner", "gets": "shout""#, 2.0),
        (r#""agent": "runner", "near": [10, 0, 20]"#, 3.1),
        (r#""agent": "runner", "at": [10, 0, 20]"#, 3.85),
        (r#""agent": "runner", "arrives": true"#, 4.2),
        (r#""agent": "thief", "near": "guard", "distance": 7.5"#, 0.0),
    ];
    for (keys, seconds) in cases {
        assert_settled(&format!("{{{keys}}}"), Met, seconds);
    }
}

#[test]
fn one_that_is_not_met_in_time_says_how_near_it_came_and_what_the_agent_did() {
    let reason =
        assert_settled(r#"{"agent": "guard", "sees": "thief", "within": 0.3}"#, Failed, 0.3);
    assert!(
        reason.contains("within 7.0 m")
            && reason.contains("awareness reached 5")
            && reason.contains("doing nap"),
        "{reason}"
    );
    let reason = assert_settled(
        r#"{"agent": "guard", "sees": "thief", "after": 4, "within": 1}"#,
        Failed,
        5.0,
    );
    assert!(reason.contains("within 12.0 m") && reason.contains("doing watch"), "{reason}");
    let reason =
        assert_settled(r#"{"agent": "guard", "key": "shouts", "is": 2, "within": 3}"#, Failed, 3.0);
    assert!(reason.contains("the key was 1"), "{reason}");
    assert_settled(r#"{"agent": "thief", "gets": "shout"}"#, Failed, 60.0);
}

#[test]
fn never_always_and_for_look_at_every_tick_of_their_window() {
    assert_settled(r#"{"agent": "guard", "sees": "thief", "never": true}"#, Failed, 0.71);
    assert_settled(
        r#"{"agent": "guard", "sees": "thief", "never": true, "after": 4, "within": 2}"#,
        Met,
        6.0,
    );
    assert_settled(
        r#"{"agent": "guard", "sees": "thief", "always": true, "after": 1, "within": 1.5}"#,
        Met,
        2.5,
    );
    assert_settled(
        r#"{"agent": "guard", "sees": "thief", "always": true, "after": 1}"#,
        Failed,
        3.0,
    );
    assert_settled(r#"{"agent": "guard", "sees": "thief", "for": 2, "within": 1}"#, Met, 2.71);
    let reason = assert_settled(
        r#"{"agent": "guard", "sees": "thief", "for": 3, "within": 1}"#,
        Failed,
        3.0,
    );
    assert!(reason.contains("held for 2.3 s"), "{reason}");
}

#[test]
fn one_that_follows_another_counts_from_when_that_was_met() {
    let watch = r#"{"name": "awake", "agent": "guard", "doing": "watch"}"#;
    assert_settled(
        &format!(r#"{watch}, {{"then": true, "agent": "guard", "hears": "cough", "within": 2.5}}"#),
        Met,
        4.2,
    );
    assert_settled(
        &format!(r#"{watch}, {{"after": "awake", "agent": "guard", "doing": "nap", "within": 1}}"#),
        Failed,
        3.0,
    );
    let cough = r#""agent": "guard", "hears": "cough", "within": 5"#;
    assert_settled(&format!(r#"{{{cough}}}, {{"then": true, {cough}}}"#), Failed, 9.2);
    let early = r#"{"agent": "guard", "doing": "watch", "within": 1}"#;
    let reason = assert_settled(
        &format!(r#"{early}, {{"then": true, "never": true, {cough}}}"#),
        Failed,
        1.0,
    );
    assert!(reason.contains("follows"), "{reason}");
}

#[test]
fn a_duration_closes_every_window_and_until_then_the_run_has_not_passed() {
    let expect = r#"{"agent": "guard", "hears": "cough", "never": true}, {"agent": "guard", "hears": "cough", "within": 9},
        {"then": true, "agent": "guard", "doing": "watch"}"#;
    let mut run = start(expect, &[("duration", "3")]);
    let statuses = |run: &Run| run.expectations().map(|it| it.status).collect::<Vec<_>>();
    step(&mut run, 179);
    assert_eq!((statuses(&run), run.outcome()), (vec![Pending; 3], "timeout"));
    step(&mut run, 1);
    assert_eq!((statuses(&run), run.is_finished()), (vec![Met, Failed, Failed], true));
    assert_eq!(run.expectations().nth(1).unwrap().text, "guard hears cough within 9 s");
}

#[test]
fn a_glimpse_that_is_over_before_the_agent_reacts_counts_as_seeing() {
    // The thief is noticed at 0.51 s and gone at 0.6 s, and the guard knows of it at 0.71 s.
    let mut run = start(
        r#"{"agent": "guard", "sees": "thief", "never": true}"#,
        &[("timeline.0.time", "0.6")],
    );
    let events = finish(&mut run);
    assert!(events.iter().any(|event| event.contains("\"saw\"")), "{events:?}");
    assert_eq!((run.outcome(), run.world().tick() < 60), ("failed", true));
}

#[test]
fn a_window_that_the_duration_cuts_short_says_so() {
    let never = r#""agent": "guard", "hears": "cough", "never": true"#;
    let expect = format!(
        r#"{{{never}, "within": 100}}, {{{never}, "within": 3}}, {{{never}, "after": 2, "within": 2}},
           {{"agent": "guard", "doing": "watch"}}, {{{never}, "then": true, "within": 2}}"#
    );
    let run = start(&expect, &[("duration", "3")]);
    let texts = run.expectations().filter_map(|it| Some(it.text.split_once("cough ")?.1));
    let cut = "until the run ends at 3 s";
    assert_eq!(
        Vec::from_iter(texts),
        [cut, "during 3 s", cut, "during 2 s, or until the run ends"]
    );
}

#[test]
fn doing_counts_what_lasts_one_tick_but_not_what_is_only_tried() {
    let files = guard_file(
        r#"{"blackboard": {"target": "agent"}, "do": {"selector": [
            {"name": "hunt", "if": "$target", "do": "chase"}, "strike",
            [{"wait": 1}, {"name": "signal", "do": ["make_noise"]}, {"name": "scan", "look_around": 9}]]}}"#,
    );
    let settled = |keys: &str| {
        let keys = format!(
            r#""agents": [{GUARD}], "duration": 3, "expect": [{{"agent": "guard", {keys}}}]"#
        );
        let scenario = load_among(&files, &keys, &[]).unwrap();
        let mut run = scenario.start(0).unwrap();
        step(&mut run, 30);
        let mut run = scenario.resume(&run.to_bytes().unwrap()).unwrap();
        finish(&mut run);
        run.expectations().map(|it| (it.status, it.tick.unwrap())).next().unwrap()
    };
    assert_eq!(settled(r#""doing": "make_noise", "never": true"#), (Failed, 61));
    assert_eq!(settled(r#""doing": "signal""#), (Met, 61));
    assert_eq!(settled(r#""doing": "wait""#), (Met, 1));
    assert_eq!(settled(r#""doing": "look_around", "for": 1"#), (Met, 121));
    for tried in ["hunt", "strike"] {
        assert_eq!(settled(&format!(r#""doing": "{tried}", "never": true"#)), (Met, 180));
    }
}
