//! Tactics from the command line.

use crate::folder::*;

#[test]
fn a_battle_is_told_round_by_round_and_drawn() {
    let folder = Folder::new();
    let text = folder.text("run tactics --set blue=random --picture battle.svg");
    assert_says(
        &text,
        &["tactics: outcome \"red\"", "Round 1", "falls to red", "Red wins in round"],
    );
    assert_says(&folder.read("battle.svg"), &["Round 1", "Red wins"]);
}

#[test]
fn it_verifies_its_metrics_agree_with_its_log_and_the_foreground_gives_the_same_hash() {
    let folder = Folder::new();
    let line = folder.json("run tactics --seed 3 --set blue=greedy --verify --log battle.jsonl");
    let log = json_lines(&folder.read("battle.jsonl"));
    let count = |kinds: &[&str]| {
        let events = log.iter().flat_map(|tick| tick["events"].as_array().unwrap());
        events.filter(|event| kinds.contains(&event["kind"].as_str().unwrap())).count()
    };
    let metric = |name: &str| line["metrics"][name].as_u64().unwrap() as usize;
    assert_eq!(metric("opportunity_attacks"), count(&["opportunity_attack"]));
    assert_eq!(metric("reinforcements"), count(&["arrived", "diverted"]));
    assert_eq!(metric("red_lost") + metric("blue_lost"), count(&["killed"]));
    assert!(metric("options_scored") > 1000 && metric("reinforcements") > 0);
    assert!(line["timing"]["worst_think_ms"].as_f64().unwrap() > 0.0);

    let other = "run tactics --seed 3 --set blue=greedy --set background=false --threads 1";
    assert_eq!(folder.json(other)["hash"], line["hash"]);
}

#[test]
fn a_recording_explains_a_characters_choice() {
    let folder = Folder::new();
    let line = folder.json("run tactics --ticks 1500 --record battle.trace");
    assert_eq!(line["hash"], folder.json("run tactics --ticks 1500")["hash"]);
    let mut command = folder.command("explain battle.trace --tick 1500");
    let output = command.args(["--agent", "red knight 1"]).output().unwrap();
    assert_says(
        &String::from_utf8_lossy(&output.stdout),
        &["chosen", "walk (advance)", "provoked"],
    );
}

#[test]
fn a_player_gives_orders_and_a_bad_one_is_refused() {
    let orders = "wait knigt1\nmove knight1 99,99\nwait knight1\nwait knight1\nquit\n";
    let [said, refused] = Folder::new().piped("run tactics --play --verify", orders);
    assert_says(&said, &["Round 1: red's turn", "knight1 at", "Enemies in sight: 0"]);
    assert_says(
        &refused,
        &["did you mean \"knight1\"?", "cannot walk to 99,99", "it has acted in this round"],
    );
}

#[test]
fn its_files_are_written_out_added_to_checked_and_run() {
    let folder = Folder::new();
    assert_says(&folder.text("new mine --from tactics"), &["wits run mine"]);
    assert_says(&folder.text("check mine"), &["No faults", "assets of tactics"]);
    assert_eq!(folder.json("run mine")["hash"], folder.json("run tactics")["hash"]);

    let skill = r#"{"classes": ["cleric"], "reach": 9, "effects": [{"damage": 30}], "behaviors": ["attack"]}"#;
    folder.write("mine/skills/wrath.json", skill);
    assert!(folder.json("run mine")["metrics"]["used_wrath"].as_u64().unwrap() > 0);

    folder.write("mine/skills/wrath.json", skill.replace("attack", "atack"));
    for path in ["mine", "mine/skills/wrath.json"] {
        let output = folder.command(&format!("check {path}")).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(
            &String::from_utf8_lossy(&output.stdout),
            &["wrath.json:1:", "did you mean \"attack\"?"],
        );
    }
}
