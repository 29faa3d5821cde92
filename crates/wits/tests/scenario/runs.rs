//! A scenario does what its file says, reports what happened, and can be saved and resumed.

use std::fs;

use wits::prelude::*;
use wits::scenario::{Scenario, ScenarioOptions};

use crate::yard::*;

const RUNNER: &str = r#""agents": [{"name": "runner", "position": [2, 0, 2], "speed": 4, "team": "red", "goal": [12, 0, 2]}]"#;

const EVENTFUL: &str = r#"
  "navigation": {"radius": 0.4},
  "areas": [{"name": "bog", "kind": "mud", "cost": 5, "polygon": [[5, 0], [8, 0], [8, 9], [5, 9]]}],
  "obstacles": [{"name": "cart", "box": {"center": [20, 1, 20], "size": [2, 2, 2]}}],
  "links": [{"name": "door", "from": [14, 0, 25], "to": [16, 0, 25], "enabled": false, "duration": 1}],
  "agents": [
    {"name": "runner", "position": [2, 0, 2], "speed": 6, "goal": [25, 0, 25]},
    {"name": "dog", "position": [2, 0, 4], "speed": 7, "radius": 0.2, "follow": "runner", "stop_distance": 1.5},
    {"name": "frog", "position": [2, 0, 6], "filter": {"costs": {"mud": 0.5}}},
  ],
  "timeline": [
    {"time": 12, "remove_part": "wall"},
    {"time": 1, "move_obstacle": {"name": "cart", "by": [0, 0, 3]}},
    {"time": 2, "add_obstacle": {"name": "post", "cylinder": {"center": [9, 1, 15], "radius": 1, "height": 2}}},
    {"time": 3, "add_area": {"cost": 2, "polygon": [[20, 0], [22, 0], [22, 9]]}},
    {"time": 7, "switch_link": {"name": "door", "enabled": true}},
    {"time": 8, "remove": "post"},
    {"time": 9, "warp": {"agent": "frog", "position": [10, 0, 6]}},
    {"time": 12, "set_goal": {"agent": "frog", "goal": [18, 0, 6]}},
  ]"#;

#[test]
fn a_run_reports_what_happened() {
    let mut run = load(RUNNER).start(7).unwrap();
    assert_eq!(run.outcome(), "timeout");
    assert_eq!(finish(&mut run), [r#"{"kind":"arrived","agent":"runner"}"#]);
    assert_eq!((run.outcome(), run.seed()), ("complete", 7));

    let summary = run.summaries().next().unwrap();
    assert_eq!((summary.name, summary.arrived_tick), ("runner", Some(run.world().tick())));
    assert!((summary.distance_walked - 10.0).abs() < 0.01);
    assert!((run.world().tick() as f32 / 60.0 - (10.0 / 4.0 + 4.0 / 10.0)).abs() < 0.1);
    assert_eq!(
        ["agents", "arrived", "searches", "links_crossed"].map(|name| run.metrics()[name]),
        [1.0, 1.0, 1.0, 0.0]
    );
    assert_eq!(run.world().agents().next().unwrap().team(), Some("red".into()));
}

#[test]
fn agents_that_are_off_the_mesh_or_cut_off_end_the_run_as_incomplete() {
    let agents = r#""agents": [{"name": "lost", "position": [90, 0, 2], "goal": [2, 0, 2]},
                               {"name": "walled", "position": [2, 0, 2], "goal": [25, 0, 2]}]"#;
    let mut run = load(agents).start(0).unwrap();
    finish(&mut run);
    assert_eq!(run.outcome(), "incomplete");
    assert_eq!(
        ["arrived", "off_mesh", "unreachable"].map(|name| run.metrics()[name]),
        [0.0, 1.0, 1.0]
    );
}

#[test]
fn the_timeline_runs_in_order_of_time_and_agents_react() {
    let scenario = load(EVENTFUL);
    let mut run = scenario.start(0).unwrap();
    let events = finish(&mut run);
    let place = |event: &str| {
        events
            .iter()
            .position(|found| found == event)
            .unwrap_or_else(|| panic!("{event} in {events:#?}"))
    };
    let story = [
        r#"{"kind":"move_obstacle","name":"cart"}"#,
        r#"{"kind":"add_area"}"#,
        r#"{"kind":"unreachable","agent":"runner"}"#,
        r#"{"kind":"switch_link","name":"door"}"#,
        r#"{"kind":"left_link","agent":"runner","name":"door"}"#,
        r#"{"kind":"remove_part","name":"wall"}"#,
        r#"{"kind":"arrived","agent":"frog"}"#,
    ];
    assert!(story.map(place).is_sorted(), "{events:#?}");
    assert_eq!((run.outcome(), run.metrics()["links_crossed"]), ("complete", 2.0));
    assert!((run.summaries().last().unwrap().distance_walked - 8.0).abs() < 0.05);
    assert_eq!([scenario.level(), run.level()].map(|level| level.unwrap().parts().count()), [2, 1]);

    let obstacles: Vec<_> = run.world().navigation().meshes()[0]
        .features::<Obstacle>()
        .map(|(_, obstacle)| obstacle.clone())
        .collect();
    assert_eq!(obstacles, [Obstacle::cuboid(Vec3::new(20.0, 1.0, 23.0), Vec3::splat(2.0))]);
}

#[test]
fn a_mesh_is_baked_for_each_size_that_needs_one() {
    let agent = |radius: &f32| {
        format!(r#"{{"name": "{radius}", "position": [5, 0, 5], "radius": {radius}}},"#)
    };
    let agents: String = [0.3, 0.58, 0.95, 1.0].iter().map(agent).collect();
    let run = load(&format!(r#""agents": [{agents} {{"name": "usual", "position": [5, 0, 5]}}]"#))
        .start(0)
        .unwrap();
    assert_eq!(
        run.world().navigation().meshes().iter().map(NavMesh::radius).collect::<Vec<_>>(),
        [0.3, 0.6, 1.0]
    );
    assert_eq!(run.world().agents().last().unwrap().radius(), 0.6);
}

#[test]
fn a_resumed_or_cloned_run_ends_as_the_original_does() {
    let scenario = load(EVENTFUL);
    let (mut straight, mut resumed) = (scenario.start(3).unwrap(), scenario.start(3).unwrap());
    while !straight.is_finished() {
        resumed = match resumed.world().tick() % 61 {
            0 => scenario.resume(&resumed.to_bytes().unwrap()).unwrap(),
            _ => resumed.clone(),
        };
        straight.step().unwrap();
        resumed.step().unwrap();
        assert_eq!(
            (resumed.state_hash(), resumed.events()),
            (straight.state_hash(), straight.events())
        );
    }
    assert_eq!(resumed.metrics(), straight.metrics());
    assert_eq!(resumed.level().unwrap().parts().count(), 1);
}

#[test]
fn a_save_refuses_another_scenario_but_not_another_layout() {
    let save = load(RUNNER).start(0).unwrap().to_bytes().unwrap();
    assert!(
        load(&format!("// A note.\n{}", RUNNER.replace(": 4,", ":4.0,"))).resume(&save).is_ok()
    );
    let error =
        load_with(RUNNER, &[("agents.runner.speed", "5")]).unwrap().resume(&save).unwrap_err();
    assert!(error.message().contains("has changed since"), "{error}");
}

#[test]
fn overrides_set_values_by_dotted_key() {
    let overrides = [
        ("agents.runner.goal", "2,0,9"),
        ("agents.0.team", "blue"),
        ("navigation.radius", ".3"),
        ("tick_rate", "20"),
    ];
    let run = load_with(RUNNER, &overrides).unwrap().start(0).unwrap();
    let runner = run.world().agents().next().unwrap();
    assert_eq!(
        (runner.goal_position(), runner.team(), runner.radius()),
        (Some(Vec3::new(2.0, 0.0, 9.0)), Some("blue".into()), 0.3)
    );
    assert_eq!(run.world().tick_rate().per_second(), 20);
}

#[test]
fn files_are_found_beside_the_scenario_unless_the_assets_have_them() {
    let [home, assets] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let path = home.path().join("errand.json");
    fs::write(&path, format!(r#"{{"level": "yard.obj", {RUNNER}}}"#)).unwrap();
    fs::write(home.path().join("yard.obj"), YARD).unwrap();
    fs::write(assets.path().join("yard.obj"), YARD.split("o wall").next().unwrap()).unwrap();

    let scenario = Scenario::load(&path).unwrap();
    assert_eq!((scenario.name(), scenario.level().unwrap().parts().count()), ("errand", 2));
    let mut options = ScenarioOptions::default();
    options.assets = Some(assets.path().to_owned());
    assert_eq!(Scenario::load_with(&path, &options).unwrap().level().unwrap().parts().count(), 1);
    options.assets = Some(assets.path().join("missing"));
    assert!(Scenario::load_with(&path, &options).is_err());
}

#[test]
fn a_navmesh_file_serves_as_the_level_but_cannot_be_baked_again() {
    let bytes = load(RUNNER).start(0).unwrap().world().navigation().meshes()[0].to_bytes().unwrap();
    let load = |keys: &str| {
        let json = format!(r#"{{"level": "yard.navmesh", {keys}}}"#);
        Scenario::from_files(
            "yard",
            json.as_bytes(),
            &wits::asset::Files::new().with_file("yard.navmesh", &bytes),
            &ScenarioOptions::default(),
        )
    };
    let mut run = load(RUNNER).unwrap().start(0).unwrap();
    finish(&mut run);
    assert!(run.outcome() == "complete" && run.level().is_none());

    let refusals = [
        (r#""navigation": {"radius": 1}"#, "baked already"),
        (
            r#""agents": [{"name": "ogre", "position": [5, 0, 5], "radius": 1}]"#,
            "agents[0].radius: the agent's radius is 1",
        ),
        (r#""timeline": [{"time": 1, "remove_part": "wall"}]"#, "cannot be baked again"),
    ];
    for (keys, message) in refusals {
        assert!(load(keys).unwrap_err().message().contains(message), "{keys}");
    }
}

#[test]
fn a_run_gives_its_world_the_seed_and_the_level_as_it_changes() {
    let keys = format!(r#"{RUNNER}, "timeline": [{{"time": 1, "remove_part": "wall"}}]"#);
    let mut run = load(&keys).start(42).unwrap();
    let across = |run: &wits::scenario::Run, y| {
        run.world().geometry().is_clear(Vec3::new(10.0, y, 9.0), Vec3::new(20.0, y, 9.0))
    };
    assert_eq!((run.world().seed(), across(&run, 3.9), across(&run, 4.1)), (42, false, true));
    finish(&mut run);
    assert!(across(&run, 3.9));
}
