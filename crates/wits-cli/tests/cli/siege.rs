//! The siege from the command line. Most runs are of a small army against a weak fortress.

use crate::folder::*;

pub(crate) const SMALL: &str = "--set squad_size=8 --set defenders=4 --set fortress.outer.towers=2 \
    --set structures.wall.health=200 --set structures.gate.health=150 --set structures.runestone.health=200";

#[test]
fn the_default_run_is_the_siege_and_tells_its_story_wave_by_wave() {
    let folder = Folder::new();
    let text = folder.text(&format!("run {SMALL} --picture siege.svg"));
    assert_says(
        &text,
        &["siege: outcome \"attackers\"", "Wave 1  Squad", "The runestone fell after"],
    );
    assert_says(
        &folder.read("siege.svg"),
        &["Wave 1", "Tower", "Dear: where troops die", "fallen"],
    );
}

#[test]
fn its_metrics_agree_with_its_log_and_it_verifies() {
    let folder = Folder::new();
    let line = folder.json(&format!(
        "run siege {SMALL} --set fortress.inner.towers=3 --verify --log siege.jsonl"
    ));
    let log = json_lines(&folder.read("siege.jsonl"));
    let events = || log.iter().flat_map(|tick| tick["events"].as_array().unwrap());
    let is_defender =
        |event: &serde_json::Value| event["agent"].as_str().unwrap().starts_with("defender");
    let lost = events().filter(|event| event["kind"] == "killed" && !is_defender(event)).count();
    let destroyed = events().filter(|event| event["kind"] == "destroyed").count();
    assert!(lost > 0 && destroyed >= 3);
    assert_eq!(line["metrics"]["attackers_lost"], lost);
    assert_eq!(line["metrics"]["structures_destroyed"], destroyed);
    assert_eq!(line["ticks"], log.len());
    assert!(line["verified"]["snapshots"].as_u64().unwrap() >= log.len() as u64 / 60);
}

#[test]
fn an_army_that_is_walked_in_parallel_has_one_hash_on_one_and_two_threads() {
    let folder = Folder::new();
    let [one, two] = [1, 2].map(|threads| {
        folder.json(&format!("run siege --set squads=14 --ticks 700 --threads {threads}"))
    });
    assert_eq!((&one["hash"], &one["outcome"]), (&two["hash"], &"timeout".into()));
}

#[test]
fn a_recording_explains_the_commanders_choice_and_a_troop_that_came_later() {
    let folder = Folder::new();
    let run = format!("run siege {SMALL} --set interval=1 --ticks 200");
    let mut command = folder.command(&format!("{run} --json --record s.trace"));
    let output = command
        .args(["--record-agent", "leader 3", "--record-agent", "leeder 1"])
        .output()
        .unwrap();
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["\"leeder 1\" took part", "\"leader 1\"?"],
    );
    assert_eq!(
        json_lines(&String::from_utf8_lossy(&output.stdout))[0]["hash"],
        folder.json(&run)["hash"]
    );

    let orders = folder.text("explain s.trace --agent commander");
    assert!(orders.contains("squad 1 against") && !orders.contains("holds nothing"), "{orders}");
    let choice = folder.text("explain s.trace --agent commander --tick 30");
    assert_says(
        &choice,
        &["chosen", "success", "threat", "damage", "value", "influence", "path_cost"],
    );
    let output =
        folder.command("explain s.trace --tick 190").args(["--agent", "leader 3"]).output();
    assert_says(&String::from_utf8_lossy(&output.unwrap().stdout), &["go_to", "march.json"]);
}

#[test]
fn a_player_gives_orders_before_each_wave_and_a_bad_one_is_refused() {
    let folder = Folder::new();
    let play =
        |orders| folder.piped(&format!("run siege {SMALL} --play --verify --ticks 240"), orders);
    let [said, refused] =
        play("towr 5,0\r\ntower 500,0\r\ntower 5,0 # by the stone\r\nhire 2 0,5\r\ngo\r\n");
    assert_says(
        &said,
        &["Before wave 1", "100 gold", "Built the new east tower", "Hired 2", "Verified"],
    );
    assert_says(
        &refused,
        &["line 1", "did you mean \"tower\"?", "line 2", "outside the outer wall"],
    );
    assert_says(&play("quit\n")[0], &["stopped after 0 ticks"]);
}

#[test]
fn its_files_are_written_out_edited_checked_and_run() {
    let folder = Folder::new();
    assert_says(&folder.text("new mine --from siege"), &["wits run mine"]);
    assert_says(&folder.text("check mine"), &["No faults", "assets of siege"]);
    let hash = |what: &str| folder.json(&format!("run {what} --ticks 30"))["hash"].clone();
    assert_eq!(hash("mine"), hash("siege"));
    folder.write("mine/siege.json", r#"{"squad_size": 5}"#);
    assert_eq!(hash("mine"), hash("siege --set squad_size=5"));
    assert_eq!(hash("mine"), hash("siege --assets mine"));

    folder.write("mine/behaviors/tower.json", r#"{"do": {"shot": "enemy"}}"#);
    for path in ["mine", "mine/behaviors/tower.json"] {
        let output = folder.command(&format!("check {path}")).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(
            &String::from_utf8_lossy(&output.stdout),
            &["tower.json:1:", "did you mean \"shoot\"?"],
        );
    }
}

#[test]
fn settings_are_listed_and_wrong_ones_are_refused() {
    let folder = Folder::new();
    assert_says(
        &folder.text("settings siege"),
        &["learning=true", "commander.weights.threat", "formation.shape"],
    );
    folder.refuses("run siege --set learnig=false", &["did you mean \"learning\"?"]);
    folder.refuses("run siege --set squads=0", &["squads=0", "500"]);
    folder.refuses("run siege --set formation.shape=wegde", &["\"wedge\""]);
    folder.refuses("run seige", &["the games are: siege"]);
    folder.refuses("run siege --save s.save", &["--save is for scenarios"]);
    folder.refuses("run keep --play", &["--play is for games"]);
}
