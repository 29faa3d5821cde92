//! Scenarios whose agents sense and think.

use wits::scenario::{Run, Scenario};
use wits::{AgentView, Reloaded, Value, Vec3};

use crate::yard::*;

const KEYS: &str = r#"{"parameters": {"post": "point"}, "team": {"alarm": false},
    "blackboard": {"foe": "agent", "mood": "name", "route": "points", "laps": 0}, "do": "idle"}"#;
const THIEF: &str = r#"{"name": "thief", "team": "thieves", "position": [12, 0, 5]}"#;

fn start(behavior: &str, keys: &str, overrides: &[(&str, &str)]) -> Run {
    load_among(&guard_file(behavior), keys, overrides).unwrap().start(0).unwrap()
}

fn agent<'a>(run: &'a Run, name: &str) -> AgentView<'a> {
    run.world().agents().find(|agent| agent.name() == name).unwrap()
}

fn key(run: &Run, name: &str) -> Value {
    run.world().brain(agent(run, "guard").id()).unwrap().get(name).unwrap().clone()
}

fn doing(run: &Run) -> Vec<&str> {
    run.world().brain(agent(run, "guard").id()).unwrap().doing().collect()
}

#[test]
fn keys_take_their_values_from_the_file_from_overrides_and_from_the_timeline() {
    let keys = format!(
        r#""agents": [{GUARD}, {THIEF}], "teams": {{"keep": {{"keys": {{"alarm": true}}}}}}, "timeline": [
            {{"time": 1, "set_key": {{"agent": "guard", "key": "laps", "value": 3}}}},
            {{"time": 1, "set_key": {{"team": "keep", "key": "alarm", "value": false}}}}]"#
    );
    let given = r#"{"foe": "thief", "mood": "thief", "route": [[1, 0, 1]]}"#;
    let mut run =
        start(KEYS, &keys, &[("agents.guard.keys", given), ("agents.guard.keys.post", "1,0,2")]);
    assert_eq!(key(&run, "post"), Vec3::new(1.0, 0.0, 2.0).into());
    assert_eq!(
        (key(&run, "foe"), key(&run, "mood")),
        (agent(&run, "thief").id().into(), "thief".into())
    );
    assert_eq!(key(&run, "route").points().len(), 1);
    assert_eq!(run.world().hub().team_value("keep", "alarm"), Some(&true.into()));
    step(&mut run, 61);
    assert_eq!(key(&run, "laps"), 3.0.into());
    assert_eq!(run.world().hub().team_value("keep", "alarm"), Some(&false.into()));
}

#[test]
fn an_agents_senses_lie_over_its_teams_and_those_over_the_defaults() {
    let keys = format!(
        r#""agents": [{GUARD}, {THIEF}], "teams": {{"keep": {{"senses": {{"sight_range": 5, "hearing": 2}}}}}}"#
    );
    let run = start(r#"{"do": "idle"}"#, &keys, &[("agents.guard.senses.hearing", "3")]);
    let senses = agent(&run, "guard").senses().unwrap();
    assert_eq!((senses.sight_range, senses.hearing, senses.field_of_view), (5.0, 3.0, 120.0));
    assert!(agent(&run, "thief").senses().is_none());
}

#[test]
fn a_friend_or_an_invisible_enemy_goes_unnoticed() {
    let sightings = |overrides: &[(&str, &str)]| {
        let mut run =
            start(r#"{"do": "idle"}"#, &format!(r#""agents": [{GUARD}, {THIEF}]"#), overrides);
        step(&mut run, 120);
        run.metrics()["sightings"]
    };
    assert_eq!(sightings(&[]), 1.0);
    assert_eq!(sightings(&[("relations.thieves.keep", "friendly")]), 0.0);
    assert_eq!(sightings(&[("agents.thief.visibility", "0")]), 0.0);
}

#[test]
fn the_timeline_makes_noises_hurts_and_sends_messages() {
    let behavior = r#"{"blackboard": {"spot": "point", "pain": 0, "foe": "agent"}, "do": [
        {"await": "heard", "into": "$spot"}, {"await": "damaged", "into": "$pain"}, {"await": "order", "into": "$foe"}, "idle"]}"#;
    let keys = format!(
        r#""duration": 4, "agents": [{GUARD}, {THIEF}], "timeline": [
            {{"time": 1, "noise": {{"by": "thief"}}}},
            {{"time": 2, "damage": {{"agent": "guard", "by": "thief", "amount": 7}}}},
            {{"time": 3, "send": {{"message": "order", "team": "keep", "value": "thief"}}}}]"#
    );
    let mut run = start(behavior, &keys, &[]);
    let events = finish(&mut run);
    assert!(
        events.contains(&r#"{"kind":"heard","agent":"guard","name":"thief"}"#.to_owned()),
        "{events:?}"
    );
    assert_eq!(key(&run, "spot"), agent(&run, "thief").position().into());
    assert_eq!(
        (key(&run, "pain"), key(&run, "foe")),
        (7.0.into(), agent(&run, "thief").id().into())
    );
    let metrics = run.metrics();
    assert_eq!([metrics["noises_heard"], metrics["hits"], metrics["messages"]], [1.0; 3]);
    assert_eq!((run.world().tick(), run.outcome()), (240, "complete"));
}

#[test]
fn pauses_that_overlap_last_until_the_later_one_ends() {
    let keys = format!(
        r#""agents": [{GUARD}], "timeline": [{{"time": 1, "pause": {{"agent": "guard", "for": 2}}}},
            {{"time": 2, "pause": {{"agent": "guard", "for": 0.5}}}}]"#
    );
    let mut run = start(
        r#"{"do": [{"name": "first", "wait": 2}, {"name": "second", "do": "idle"}]}"#,
        &keys,
        &[],
    );
    // Two seconds of waiting, and two of the pause.
    step(&mut run, 235);
    assert_eq!(doing(&run), ["first"]);
    step(&mut run, 10);
    assert_eq!(doing(&run), ["second"]);
    assert!(run.is_endless() && !run.is_finished());
}

#[test]
fn a_wall_holds_influence_back_until_it_is_removed() {
    let keys = format!(
        r#""agents": [{GUARD}], "influence": {{"layers": {{"scent": {{"spread": {{"flow": 8}}}}}}}},
           "timeline": [{{"time": 5, "remove_part": "wall"}}]"#
    );
    let mut run = start(r#"{"do": [{"stamp": "scent"}, "idle"]}"#, &keys, &[]);
    let scent = |run: &Run, x: f32| {
        run.world().influence().unwrap().layer("scent").unwrap().sample(Vec3::new(x, 0.0, 5.0))
    };
    step(&mut run, 290);
    assert!(scent(&run, 13.0) > 0.2 && scent(&run, 18.0) == 0.0);
    step(&mut run, 120);
    assert!(scent(&run, 18.0) > 0.1);
}

#[test]
fn a_save_from_any_tick_ends_as_the_unbroken_run_and_the_seed_matters() {
    let keys = format!(
        r#""duration": 4, "agents": [{THIEF}, {GUARD}], "timeline": [{{"time": 2, "remove_agent": "thief"}}],
           "expect": [{{"agent": "guard", "doing": "wander", "for": 1}}, {{"agent": "guard", "at": [25, 0, 25]}}]"#
    );
    let scenario = load_among(&guard_file(r#"{"do": "wander"}"#), &keys, &[]).unwrap();
    let end = |mut run: Run| {
        finish(&mut run);
        (
            run.state_hash(),
            agent(&run, "guard").position(),
            format!("{:?}", run.expectations().collect::<Vec<_>>()),
        )
    };
    let mut run = scenario.start(1).unwrap();
    let unbroken = end(run.clone());
    for _ in 0..6 {
        step(&mut run, 37);
        assert_eq!(end(scenario.resume(&run.to_bytes().unwrap()).unwrap()), unbroken);
    }
    assert_ne!(end(scenario.start(2).unwrap()).1, unbroken.1);
    assert_eq!(run.summaries().map(|agent| agent.is_removed).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn an_edited_behavior_goes_on_from_where_it_was_after_a_reload_or_a_resume() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let then = |name: &str| {
        format!(r#"{{"do": [{{"name": "nap", "wait": 2}}, {{"name": "{name}", "do": "idle"}}]}}"#)
    };
    let load = || Scenario::load(folder.path().join("scenario.json")).unwrap();
    write("yard.obj", YARD);
    write("scenario.json", &format!(r#"{{"level": "yard.obj", "agents": [{GUARD}]}}"#));
    write("guard.json", &then("sit"));
    let mut run = load().start(0).unwrap();
    step(&mut run, 90);
    assert!(run.reload().is_empty());

    write("guard.json", &then("stand"));
    let mut resumed = load().resume(&run.to_bytes().unwrap()).unwrap();
    assert!(matches!(run.reload()[..], [Reloaded::Behavior(_)]));
    for run in [&mut run, &mut resumed] {
        step(run, 40);
        assert_eq!(doing(run), ["stand"]);
    }

    for broken in
        [r#"{"do": "idel"}"#, r#"{"parameters": {"post": "point"}, "do": {"go_to": "$post"}}"#]
    {
        write("guard.json", broken);
        assert!(matches!(run.reload()[..], [Reloaded::Broken(_)]));
        step(&mut run, 5);
        assert_eq!(doing(&run), ["stand"]);
    }
}
