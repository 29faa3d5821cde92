//! `wits tune`, and the completions.

use crate::folder::*;
use crate::siege::SMALL;
use crate::sweep::WALK;

const QUICK: &str = "--runs 1 --check-seeds 20000..20003";

#[test]
fn it_finds_the_goal_that_makes_a_walk_of_a_given_length_and_writes_it_as_assets() {
    let folder = Folder::new();
    folder.write("walk.json", WALK);
    let tune = format!(
        "tune walk.json --vary agents.runner.goal.0=-7..9 --target distance_walked=5 {QUICK}"
    );
    let found = folder.json(&tune);
    let goal = &found["values"]["agents.runner.goal.0"];
    assert_near(&goal["before"], 8.0, 0.0);
    assert_near(&goal["after"], -3.0, 0.2);
    assert_near(&found["figures"]["distance_walked"]["before"]["mean"], 16.0, 0.1);
    assert_eq!(found["is_better"], true);
    let walked = &folder.json("run walk.json --assets tuned")["metrics"]["distance_walked"];
    assert_eq!(*walked, found["figures"]["distance_walked"]["after"]["mean"]);
    assert_says(
        &folder.text(&tune),
        &["were taken from", "distance_walked went from 16", "95% interval"],
    );

    folder.refuses("tune siege", &["the tuned values of walk"]);
    folder.write("tuned/walk.json", folder.read("tuned/walk.json") + "// mine");
    folder.refuses(&tune, &["walk.json has been edited"]);
}

#[test]
fn a_kept_outcome_holds_the_search_back() {
    let folder = Folder::new();
    let expect = r#""expect": [{"agent": "runner", "arrives": true, "within": 6}], "agents""#;
    folder.write(
        "walk.json",
        WALK.replace("\"agents\"", expect).replace("\"goal", "\"speed\": 6, \"goal"),
    );
    let found = folder.json(&format!(
        "tune walk.json --vary agents.runner.speed=1..8 --maximize ticks --keep passed {QUICK}"
    ));
    // 16 m in 6 s, and a little for starting and stopping.
    assert_near(&found["values"]["agents.runner.speed"]["after"], 2.95, 0.25);
    assert_near(&found["figures"]["passed"]["after"]["mean"], 1.0, 0.0);
}

#[test]
fn one_that_was_stopped_ends_as_it_would_have_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("walk.json", WALK);
    let tune = format!(
        "tune walk.json --vary agents.runner.speed=1..8 --vary agents.runner.acceleration=1..20 \
         --minimize ticks --generations 4 {QUICK}"
    );
    let whole = folder.json(&tune);
    let (kept, tuned) = (folder.read("tuned/runs.jsonl"), folder.read("tuned/walk.json"));
    folder.write("tuned/runs.jsonl", &kept[..kept.len() / 2]);
    assert_eq!(folder.json(&format!("{tune} --threads 1")), whole);
    assert_eq!(folder.read("tuned/walk.json"), tuned);
    assert!(folder.read("tuned/runs.jsonl").lines().count() <= kept.lines().count() + 1);
}

#[test]
fn a_games_folder_holds_the_mod_the_fixed_values_and_whole_numbers() {
    let folder = Folder::new();
    folder.write("mod/formation.json", r#"{"shape": "wedge"} // mine"#);
    let tune = format!(
        "tune siege {SMALL} --assets mod --set commander.weights.*=1 --set time_limit=1 --vary squads=1..4 \
         --vary commander.weights.th*=0..2 --ticks 2 --generations 1 --population 4 {QUICK} -o out --json"
    );
    let output = folder.command(&tune).output().unwrap();
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["no candidate beat the values at the start"],
    );
    let found = &json_lines(&String::from_utf8_lossy(&output.stdout))[0];
    assert_near(&found["values"]["commander.weights.threat"]["before"], 1.0, 0.0);
    assert_eq!(folder.read("out/formation.json"), r#"{"shape": "wedge"} // mine"#);
    assert_says(&folder.text("settings out"), &["weights.damage=1 ", "time_limit=1 "]);
    let tried = json_lines(&folder.read("out/runs.jsonl"));
    assert!(tried.iter().filter_map(|it| it["settings"].get("squads")).all(|it| it.is_u64()));
    assert!(tried.iter().any(|it| it["settings"]["squads"].is_u64()));
}

#[test]
fn what_cannot_be_tuned_is_refused_before_any_run() {
    let folder = Folder::new();
    folder.refuses("tune duel", &["no goal"]);
    folder.refuses("tune duel --maximize player", &["nothing to tune", "--vary"]);
    folder.refuses("tune siege --minimize atackers_lost", &["did you mean \"attackers_lost\"?"]);
    folder.refuses("tune siege --target attackers=50", &["50%"]);
    folder.refuses("tune siege --vary squads=0..4", &["squads=0"]);
    folder.refuses("tune siege --vary squads=4..1", &["LOW must be less"]);
    folder.refuses("tune siege --vary nothing.*=1..2", &["nothing.*"]);
    folder.refuses("tune siege --check-seeds 5..9", &["the seed 5 is among both"]);
    folder.write("mine/notes.txt", "");
    folder.refuses("tune siege -o mine", &["no tune has written"]);
    folder.refuses("tune siege --assets mine -o mine", &["would overwrite"]);
}

#[test]
fn each_shell_gets_a_script_that_knows_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_says(&Folder::new().text(&format!("completions {shell}")), &["tune", "check-seeds"]);
    }
}
