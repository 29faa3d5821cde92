use wits::asset::Files;
use wits::scenario::{Scenario, ScenarioOptions};
use wits::{Error, FrameId};

use crate::yard::*;

/// A ferry that lies at the yard's south side, sails round the wall, and lies there on the other side.
const FERRY: &str = r#""frames": [{"name": "ferry", "level": "raft.obj", "navigation": {"radius": 0.4}, "poses": [
    {"time": 0, "position": [5, 0, 33]}, {"time": 6, "position": [5, 0, 33]},
    {"time": 12, "position": [25, 0, 33]}, {"time": 16, "position": [25, 0, 33]}, {"time": 22, "position": [5, 0, 33]}]}],
  "gangways": [
    {"name": "west", "from": {"frame": "ferry", "position": [0, 0, -2]}, "to": {"position": [5, 0, 29]}, "reach": 2.5},
    {"name": "east", "from": {"frame": "ferry", "position": [0, 0, -2]}, "to": {"position": [25, 0, 29]}, "reach": 2.5}]"#;

fn files() -> Files {
    Files::new().with_file("raft.obj", "v -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nf 1 2 3 4")
}

fn ferry(keys: &str) -> Result<Scenario, Error> {
    load_among(&files(), &format!("{FERRY},\n{keys}"), &[])
}

#[test]
fn a_ferry_takes_an_agent_where_it_cannot_walk_and_a_save_aboard_goes_on_the_same() {
    let scenario =
        ferry(r#""agents": [{"name": "ann", "position": [5, 0, 20], "goal": [25, 0, 20]}]"#)
            .unwrap();
    let mut run = scenario.start(0).unwrap();
    step(&mut run, 500);
    assert_eq!(run.world().agents().next().unwrap().status().name(), "waiting_for_link");
    let mut resumed = scenario.resume(&run.to_bytes().unwrap()).unwrap();
    let events = finish(&mut run);
    assert_eq!((finish(&mut resumed), resumed.state_hash()), (events.clone(), run.state_hash()));
    assert_eq!(events[0], r#"{"kind":"entered_gangway","agent":"ann","name":"east"}"#);
    assert_eq!((run.outcome(), run.metrics()["links_crossed"]), ("complete", 2.0));
}

#[test]
fn poses_repeat_and_goals_and_warps_name_their_frames() {
    let scenario = ferry(
        r#""agents": [{"name": "ann", "frame": "ferry", "position": [0, 0, 0], "goal": [20, 0, 9], "goal_frame": "level"}],
        "timeline": [{"time": 30, "warp": {"agent": "ann", "frame": "ferry", "position": [1, 0, 1]}},
                     {"time": 30, "set_goal": {"agent": "ann", "goal": [-2, 0, 2]}}],
        "expect": [{"agent": "ann", "near": [20, 0, 9], "frame": "level", "within": 29}]"#,
    );
    let mut run = scenario.unwrap().start(0).unwrap();
    step(&mut run, 60 * (22 + 9));
    assert_eq!(run.outcome(), "passed");
    assert!(
        (run.world().frame(FrameId::new(0)).unwrap().placement().position.x - 15.0).abs() < 1e-3
    );
    assert_eq!(
        run.world().agents().next().unwrap().goal(),
        Some(FrameId::new(0).at([-2.0, 0.0, 2.0].into()))
    );
}

#[test]
fn faults_of_frames_are_named_at_their_keys() {
    let raft = |keys: &str| format!(r#""frames": [{{"name": "raft", "level": "raft.obj"{keys}}}]"#);
    let cases = [
        ("".to_owned(), r#""level" is missing"#),
        (
            raft("") + r#", "agents": [{"name": "a", "position": [0, 0, 0]}]"#,
            r#"agents[0].frame: there is no "level""#,
        ),
        (
            raft("") + r#", "agents": [{"name": "a", "frame": "rfat", "position": [0, 0, 0]}]"#,
            r#"no frame named "rfat""#,
        ),
        (
            raft("") + r#", "links": [{"from": [0, 0, 0], "to": [1, 0, 0]}]"#,
            "links: this is for the",
        ),
        (raft(r#", "poses": [{"time": 2}, {"time": 1}]"#), "frames[0].poses[1].time"),
        (raft(r#", "poses": [{"rotation": [0, 90, 0, 0]}]"#), "must have length 1"),
        (raft(r#", "navigation": {"radius": 9}"#), "frames[0].navigation"),
        (raft("").replace("raft.obj", "boat.obj"), "frames[0].level"),
        (
            raft("") + r#", "gangways": [{"from": {"frame": "raft", "position": [9, 0, 0]}}]"#,
            "gangways[0].from.position",
        ),
    ];
    for (keys, words) in cases {
        let error = Scenario::from_files(
            "raft",
            format!("{{{keys}}}").as_bytes(),
            &files(),
            &ScenarioOptions::default(),
        )
        .unwrap_err();
        assert!(error.faults().any(|it| it.message().contains(words)), "{keys}: {error}");
    }
}

const RAFTS: &str = r#""frames": [
    {"name": "a", "level": "raft.obj", "navigation": {"radius": 0.4},
     "obstacles": [{"box": {"center": [0, 1, 0], "size": [9, 2, 0.5]}}], "links": [{"from": [2, 0, 1.5], "to": [2, 0, -1.5]}],
     "poses": [{"time": 0, "position": [0, 0, 50]}, {"time": 2, "position": [8, 0, 50]}]},
    {"name": "b", "level": "raft.obj", "navigation": {"radius": 0.4}, "poses": [{"time": 0, "position": [0, 0, 90]}]}]"#;

fn rafts(ann: &str, keys: &str) -> wits::scenario::Run {
    let agents =
        format!(r#""agents": [{{"name": "ann", "frame": "a", "position": [-2, 0, 2]{ann}}}]"#);
    load_among(&files(), &format!("{RAFTS}, {agents}{keys}"), &[]).unwrap().start(0).unwrap()
}

#[test]
fn the_jump_with_which_poses_start_over_is_no_velocity() {
    let mut run = rafts("", "");
    for _ in 0..300 {
        run.step().unwrap();
        assert!((run.world().agents().next().unwrap().velocity().x - 4.0).abs() < 0.01);
    }
}

#[test]
fn a_frame_has_links_and_obstacles_and_an_expected_point_is_on_one_frame() {
    let expect = r#", "expect": [{"agent": "ann", "at": [-2, 0, -2], "within": 9},
        {"agent": "ann", "at": [-2, 0, -2], "frame": "b", "never": true, "within": 9}]"#;
    let mut run = rafts(r#", "goal": [-2, 0, -2]"#, expect);
    finish(&mut run);
    assert_eq!((run.outcome(), run.metrics()["links_crossed"]), ("passed", 1.0));
}

#[test]
fn a_wait_for_a_gangway_that_never_opens_ends_after_ten_rounds() {
    let gangway = r#", "gangways": [{"from": {"frame": "a", "position": [0, 0, 2.4]}}]"#;
    let mut run = rafts(r#", "goal": [0, 0, 0], "goal_frame": "b""#, gangway);
    finish(&mut run);
    assert_eq!(run.outcome(), "incomplete");
    assert!((1200..1400).contains(&run.world().tick()));
}
