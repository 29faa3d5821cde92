use serde_json::json;

use crate::folder::{Folder, assert_says, json_lines};

fn walk() -> Folder {
    let folder = Folder::new();
    let agents = json!([
        {"name": "runner", "team": "hares", "position": [-8, 0, 0], "speed": 1.2, "goal": [8, 0, 0]},
        {"name": "dog", "position": [-8, 0, 4], "follow": "runner"},
    ]);
    let timeline = json!([{"time": 1, "warp": {"agent": "dog", "position": [0, 0, 8]}}]);
    let scenario = json!({"level": "floor.obj", "agents": agents, "timeline": timeline});
    folder.write("walk.json", scenario.to_string());
    folder
}

#[test]
fn recording_changes_no_hash_and_its_ticks_are_those_of_the_log() {
    let folder = walk();
    let recorded =
        folder.json("run walk.json --seed 4 --record walk.trace --log walk.jsonl --verify");
    assert_eq!(recorded["hash"], folder.json("run walk.json --seed 4")["hash"]);

    let roster = folder.json("explain walk.trace");
    assert_eq!((&roster["name"], &roster["seed"]), (&json!("walk"), &json!(4)));
    assert_eq!((&roster["first_tick"], &roster["last_tick"]), (&json!(1), &recorded["ticks"]));
    assert_eq!(roster["agents"][0]["team"], "hares");

    let log = json_lines(&folder.read("walk.jsonl"));
    for line in [&log[0], &log[60], &log[599], &log[600], log.last().unwrap()] {
        let moment =
            folder.json(&format!("explain walk.trace --agent dog --tick {}", line["tick"]));
        for key in ["position", "velocity", "status"] {
            assert_eq!(moment[key], line["agents"][1][key], "{key} at tick {}", line["tick"]);
        }
        assert_eq!(moment["goal"], "runner");
    }
    let story = folder.text("explain walk.trace --agent dog");
    assert_says(&story, &["moving, with the goal runner", "61", "(warp)", "arrived"]);
}

#[test]
fn a_resumed_run_is_recorded_whole_from_where_it_resumes() {
    let folder = walk();
    folder.text("run walk.json --ticks 100 --save half.save");
    assert_says(
        &folder.text("run walk.json --resume half.save --record rest.trace"),
        &["Wrote rest.trace"],
    );
    folder.text("run walk.json --record all.trace");
    let [rest, all] = ["rest", "all"]
        .map(|name| folder.json(&format!("explain {name}.trace --agent runner --tick 101")));
    for key in ["team", "position", "status", "goal", "route"] {
        assert_eq!(rest[key], all[key]);
    }
    folder.refuses(
        "explain rest.trace --agent runner --tick 100",
        &["--tick is 100", "ticks 101 to"],
    );
}

#[test]
fn a_trace_takes_the_place_of_no_input_and_no_other_output() {
    let folder = walk();
    folder.refuses("run walk.json --record walk.json", &["--record would overwrite an input"]);
    folder.refuses("run walk.json --record out --log out", &["name the same file"]);
    folder.refuses("run walk.json --record nowhere/walk.trace", &["its folder does not exist"]);
}

#[test]
fn a_cut_off_trace_is_explained_with_a_warning_and_an_altered_one_is_refused() {
    let folder = walk();
    folder.text("run walk.json --record walk.trace");
    let mut bytes = std::fs::read(folder.path("walk.trace")).unwrap();
    folder.write("cut.trace", &bytes[..bytes.len() - 100]);
    let warning = folder.warnings("explain cut.trace --agent runner --time 10");
    assert_says(&warning, &["cut off after tick 600"]);

    bytes[500] ^= 1;
    folder.write("altered.trace", bytes);
    folder.refuses("explain altered.trace", &["was altered", "altered.trace"]);
    folder.refuses("explain walk.json", &["not a trace file"]);
    folder.refuses("explain wolk.trace", &["did you mean \"walk.trace\""]);

    folder.text("run walk.json --ticks 0 --record empty.trace");
    folder.refuses("explain empty.trace --agent dog", &["holds no ticks"]);
}

#[test]
fn only_the_agents_that_are_named_have_their_minds_recorded() {
    let folder = Folder::new();
    let all = folder.json("run keep --record all.trace");
    let few =
        folder.json("run keep --record few.trace --record-agent captain --record-agent intruder");
    assert_eq!(all["hash"], few["hash"]);
    let size = |name| folder.path(name).metadata().unwrap().len();
    assert!(size("few.trace") < size("all.trace"));
    for question in ["--agent captain --time 19.5", "--agent intruder"] {
        let answer = |name: &str| folder.text(&format!("explain {name}.trace {question}"));
        assert_eq!(answer("few"), answer("all"));
    }
    let agents = folder.json("explain few.trace")["agents"].as_array().unwrap().clone();
    let (chosen, others): (Vec<_>, Vec<_>) =
        agents.iter().partition(|it| it["behavior"].is_string());
    assert_eq!(chosen.len(), 2);
    let other = others[0]["name"].as_str().unwrap();
    assert_says(
        &folder.text(&format!("explain few.trace --agent {other}")),
        &["nothing of what it did"],
    );

    folder.refuses(
        "run keep --record few.trace --record-agent captian",
        &["did you mean \"captain\"?"],
    );
    assert_eq!(folder.json("explain few.trace")["last_tick"], all["ticks"], "the old trace stays");
    folder.refuses("run keep --record-agent captain", &["--record <"]);
}
