use serde_json::{Value, json};

use crate::folder::{FLOOR, Folder, assert_near, assert_says, json_lines};

fn walk() -> Folder {
    let folder = Folder::new();
    let runner = json!({"name": "runner", "position": [-8, 0, 0], "speed": 4, "goal": [8, 0, 0]});
    folder.write("walk.json", json!({"level": "floor.obj", "agents": [runner]}).to_string());
    folder
}

#[test]
fn the_report_and_the_log_show_an_agent_walking_to_its_goal() {
    let folder = walk();
    let report = folder.json("run walk.json --seed 7 --log walk.jsonl");
    assert_eq!((&report["scenario"], &report["seed"]), (&json!("walk"), &json!(7)));
    // 16 m at 4 m/s, and a little to start and stop.
    assert_near(&report["ticks"], 280.0, 40.0);
    assert!(report["outcome"].is_string() && report["metrics"].is_object());
    assert_eq!(report["hash"].as_str().unwrap().len(), 16);
    for key in ["ai_ms_per_tick", "total_ms_per_tick", "worst_tick_ms"] {
        assert!(report["timing"][key].as_f64().unwrap() > 0.0);
    }

    let log = json_lines(&folder.read("walk.jsonl"));
    assert!(
        log.iter()
            .map(|line| line["tick"].as_u64().unwrap())
            .eq(1..=report["ticks"].as_u64().unwrap())
    );
    let (midway, last) = (&log[120]["agents"][0], log.last().unwrap());
    assert_eq!((&midway["name"], &midway["status"]), (&json!("runner"), &json!("moving")));
    assert_near(&midway["velocity"][0], 4.0, 0.01);
    assert_eq!(midway["rotation"].as_array().unwrap().len(), 4);
    assert_near(&last["agents"][0]["position"][0], 8.0, 0.1);
    assert_eq!(last["frames"], json!([]));
    let mut events = log.iter().flat_map(|line| line["events"].as_array().unwrap());
    assert!(events.any(|event| event["kind"] == "arrived" && event["agent"] == "runner"));
}

#[test]
fn a_resumed_run_ends_as_an_unbroken_one() {
    let folder = walk();
    assert_eq!(folder.json("run walk.json --seed 3 --ticks 100 --save half.save")["ticks"], 100);
    let resumed = folder.json("run walk.json --resume half.save --ticks 150 --log rest.jsonl");
    let unbroken = folder.json("run walk.json --seed 3 --ticks 150");
    assert_eq!(
        (&resumed["hash"], &resumed["ticks"], &resumed["seed"]),
        (&unbroken["hash"], &json!(150), &json!(3))
    );
    assert_eq!(json_lines(&folder.read("rest.jsonl"))[0]["tick"], 101);

    folder.refuses(
        "run walk.json --resume half.save --ticks 50",
        &["at tick 100 already", "--ticks 150"],
    );
    folder.refuses("run walk.json --resume half.save --seed 4", &["seed 3"]);
    folder.refuses("run walk.json --resume floor.obj", &["floor.obj"]);
}

#[test]
fn set_changes_a_value_and_refuses_an_unknown_key() {
    let folder = walk();
    assert_near(&folder.json("run walk.json --set agents.runner.speed=2")["ticks"], 510.0, 30.0);
    folder.refuses("run walk.json --set agents.runner.sped=2", &["sped", "speed"]);
    folder.refuses("run walk.json --set speed", &["KEY=VALUE"]);
    folder.refuses(
        "run walk.json --set navigation.radius=15",
        &["no walkable ground", "--set navigation."],
    );
}

#[test]
fn assets_are_laid_over_the_scenarios_own_files() {
    let folder = walk();
    folder.write("mod/floor.obj", FLOOR.replace("f 4 3 5 6", ""));
    assert_says(&folder.text("run walk.json"), &["1 of 1 agent arrived"]);
    assert_says(&folder.text("run walk.json --assets mod"), &["0 of 1 agent arrived"]);
    folder.write("mod/scenario.json", folder.read("walk.json"));
    assert_says(&folder.text("run keep --assets mod"), &["runner"]);
    folder.refuses("run walk.json --assets mods", &["--assets", "mods"]);
}

#[test]
fn what_is_no_scenario_is_refused_with_help() {
    let folder = walk();
    folder.refuses("run kep", &["kep", "keep"]);
    folder.refuses("run floor.obj", &["this is a level", "wits new"]);
    folder.refuses("run wakl.json", &["does not exist", "walk.json"]);
    folder.write("bad.json", "{\"level\": \"floor.obj\",\n \"agent\": []}");
    folder.refuses("run bad.json", &["bad.json:2:", "agents"]);
}

#[test]
fn the_built_in_scenarios_verify_and_have_one_hash_on_any_number_of_threads() {
    let folder = Folder::new();
    for name in ["keep", "travelers"] {
        let verified = folder.json(&format!("run {name} --verify --threads 1"));
        let intervals = verified["ticks"].as_u64().unwrap() / 60 + 1;
        // Each of the first 32 intervals has a save, and then the 64th.
        let saves = intervals.min(32) + u64::from(intervals >= 64);
        assert_eq!(verified["verified"], json!({"snapshots": intervals, "saves": saves}));
        assert_eq!(verified["hash"], folder.json(&format!("run {name} --threads 2"))["hash"]);
    }
}

#[test]
fn each_traveler_goes_the_way_that_its_comments_say() {
    let folder = Folder::new();
    assert_says(&folder.text("run travelers --log keep.jsonl"), &["7 of 7 agents arrived"]);
    let log = json_lines(&folder.read("keep.jsonl"));
    let passes = |name: &str, place: [f64; 3], within: f64| {
        let is_near = |agent: &Value| {
            (0..3).all(|axis| {
                (agent["position"][axis].as_f64().unwrap() - place[axis]).abs() < within
            })
        };
        log.iter()
            .flat_map(|line| line["agents"].as_array().unwrap())
            .any(|agent| agent["name"] == name && is_near(agent))
    };
    let (postern, gate) = ([-16.5, 0.0, -11.0], [0.0, 0.0, 3.5]);
    assert!(passes("rat", postern, 0.3) && !passes("rat", gate, 2.0));
    assert!(passes("ogre", gate, 2.0) && !passes("ogre", postern, 1.0));
    assert!(
        passes("merchant", [12.0, 0.0, 25.4], 1.6) && passes("merchant", [0.0, 0.0, 13.5], 2.0)
    );
    assert!(passes("sentry", [0.0, 4.0, 3.5], 1.5));
    assert!(passes("scout", [0.0, -3.0, 13.5], 2.0));
    assert!(passes("thief", [0.0, 4.0, -17.5], 1.5));
    assert!(passes("sapper", [16.5, 0.0, -7.5], 2.5) && !passes("sapper", gate, 2.0));
}

#[test]
fn only_agents_with_a_goal_are_counted_and_those_that_fail_are_given_a_reason() {
    let folder = Folder::new();
    let agents = json!([
        {"name": "walker", "position": [0.5, 0, 0.5], "goal": [0.5, 0, 2.5]},
        {"name": "idler", "position": [0.5, 0, 0.5]},
        {"name": "outcast", "position": [-30, 0, 0.5], "goal": [0.5, 0, 2.5]},
        {"name": "cut_off", "position": [4.5, 0, 1.5], "goal": [7.5, 0, 1.5]},
        {"name": "dreamer", "position": [0.5, 0, 0.5], "goal": [-20, 0, 0.5]},
        {"name": "picky", "position": [0.5, 0, 0.5], "goal": [4.5, 0, 0.5], "filter": {"forbid": ["mud"]}},
    ]);
    let areas = json!([{"kind": "mud", "polygon": [[2, 2], [3, 2], [3, 5], [2, 5]]}]);
    folder.write(
        "six.json",
        json!({"level": "rooms.map", "areas": areas, "agents": agents}).to_string(),
    );
    assert_says(
        &folder.text("run six.json --picture six.svg"),
        &[
            "1 of 5 agents arrived",
            "off mesh: it is 30 m from the nearest ground",
            "another island, and no link leads across; it got within 1.5",
            "the goal is 20 m from the nearest ground",
            "uses a forbidden kind",
        ],
    );
    assert_says(&folder.read("six.svg"), &["1 of 5 agents arrived"]);
}

#[test]
fn a_file_called_scenario_json_is_named_after_its_folder() {
    let folder = Folder::new();
    folder.write("raid/scenario.json", r#"{"level": "../rooms.map"}"#);
    assert_says(&folder.text("run raid"), &["raid: no agent has a goal"]);
    let inside = folder.command("run scenario.json").current_dir(folder.path("raid")).output();
    assert!(inside.unwrap().stdout.starts_with(b"raid: "));
}

#[test]
fn an_obstacle_that_touches_no_ground_gets_a_warning() {
    let folder = Folder::new();
    let obstacles = json!([{"box": {"center": [50, 1, 0], "size": [2, 2, 2]}}]);
    folder.write("far.json", json!({"level": "floor.obj", "obstacles": obstacles}).to_string());
    assert_says(&folder.warnings("run far.json"), &["obstacles[0]", "touches no ground"]);
}

#[test]
fn the_report_says_how_a_company_stands() {
    let folder = Folder::new();
    let agents = json!([
        {"name": "captain", "position": [-6, 0, 0], "goal": [6, 0, 0]},
        {"name": "pike", "position": [-8, 0, 0]},
    ]);
    let companies = json!([{"leader": "captain", "members": ["pike"], "formation": "column"}]);
    let scenario = json!({"level": "floor.obj", "agents": agents, "companies": companies});
    folder.write("march.json", scenario.to_string());
    assert_says(
        &folder.text("run march.json"),
        &["1 of 1 company formed", "in its slot with captain"],
    );
}
