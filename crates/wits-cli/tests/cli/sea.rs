//! The sea, and scenarios with frames, from the command line.

use crate::folder::*;

#[test]
fn it_verifies_is_drawn_logs_its_ships_and_explains_the_overlord() {
    let folder = Folder::new();
    let line = folder.json(
        "run sea --set duration=20 --set map.islands=1 --set map.size=4000 --set open_water=50 \
         --set director.encounters.kraken.first=1 --set director.encounters.kraken.if.open_water=[0,1] \
         --verify --log s.jsonl --picture s.svg --record s.trace",
    );
    assert_eq!(line["metrics"]["kraken_encounters"].as_f64(), Some(1.0));
    assert_says(&folder.read("s.svg"), &["outpost", "kraken", "ship 1"]);
    let log = json_lines(&folder.read("s.jsonl"));
    assert!(log[0]["frames"].as_array().unwrap().iter().any(|frame| frame["name"] == "ship 4"));
    let mut explain = folder.command("explain s.trace --time 15 --agent");
    let told = String::from_utf8(explain.arg("kraken 1").output().unwrap().stdout).unwrap();
    assert_says(&told, &["behaviors/overlord.json", "watching"]);
    let agenda = folder.text("explain s.trace --director --time 15");
    assert_says(&agenda, &["Of a budget of 80", "kraken", "megalodon"]);
}

#[test]
fn its_files_are_written_out_edited_and_checked() {
    let folder = Folder::new();
    folder.text("new mine --from sea");
    assert_says(&folder.text("check mine"), &["No faults", "assets of sea"]);
    folder.write(
        "mine/director.json",
        folder.read("mine/director.json").replace("\"on_land\"", "\"onland\""),
    );
    folder.refuses("run mine", &["director.json", "did you mean \"on_land\"?"]);
}

#[test]
fn a_scenario_with_only_a_frame_is_logged_in_world_space_and_drawn_on_its_deck() {
    let folder = Folder::new();
    folder.write("raft.obj", "v -3 2 -8\nv -3 2 8\nv 3 2 8\nv 3 2 -8\nf 1 2 3 4\n");
    folder.write(
        "raft.json",
        r#"{"frames": [{"name": "ship", "level": "raft.obj", "navigation": {"radius": 0.4}, "poses": [
              {"time": 0, "position": [0, 0, 0], "rotation": [0, 0, 0, 1]},
              {"time": 9, "position": [40, 0, 0], "rotation": [0, 0.38, 0, 0.92]}]}],
            "agents": [{"name": "sailor", "frame": "ship", "position": [0, 2, -6], "goal": [0, 2, 6]}]}"#,
    );
    let line = folder.json("run raft.json --verify --log r.jsonl --picture r.svg --record r.trace");
    assert_eq!(line["outcome"], "complete");
    assert_near(&line["metrics"]["distance_walked"], 12.0, 0.1);
    assert_says(&folder.read("r.svg"), &["as seen from ship"]);
    let tick = &json_lines(&folder.read("r.jsonl"))[179];
    assert_near(
        &tick["frames"][0]["position"][0],
        tick["tick"].as_f64().unwrap() * 40.0 / 540.0,
        1e-3,
    );
    assert!(tick["agents"][0]["position"][0].as_f64().unwrap() > 13.5);
    assert_says(&folder.text("explain r.trace --agent sailor --tick 60"), &["aboard ship"]);
    folder.refuses("explain r.trace --director", &["holds no director"]);
}
