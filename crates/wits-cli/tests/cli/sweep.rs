//! `wits sweep`.

use crate::folder::*;
use crate::siege::SMALL;

const WALK: &str = r#"{"level": "floor.obj",
    "agents": [{"name": "runner", "position": [-8, 0, 0], "goal": [8, 0, 0]}]}"#;

#[test]
fn each_line_is_what_run_gives_for_that_seed_and_setting_in_order() {
    let folder = Folder::new();
    let sweep = format!("sweep siege {SMALL} --ticks 120 --seeds 4..6,9 --set squads=1,3 --json");
    let lines = json_lines(&folder.text(&sweep));
    let runs = [1, 3].into_iter().flat_map(|squads| [4, 5, 9].map(|seed| (squads, seed)));
    assert_eq!(lines.len(), 6);
    for (line, (squads, seed)) in lines.iter().zip(runs) {
        assert_eq!((&line["seed"], &line["settings"]["squads"]), (&seed.into(), &squads.into()));
        let alone = folder
            .json(&format!("run siege {SMALL} --ticks 120 --seed {seed} --set squads={squads}"));
        assert_eq!(line["hash"], alone["hash"]);
    }
}

#[test]
fn the_table_compares_settings_seed_by_seed() {
    let folder = Folder::new();
    folder.write("walk.json", WALK);
    let text = folder.text("sweep walk.json --seeds 0..5 --set agents.runner.goal=[8,0,0],[0,0,0]");
    let against = "agents.runner.goal=[0,0,0], against agents.runner.goal=[8,0,0]";
    assert_says(&text, &["10 runs", against, "outcome complete (5 of 5)", "56.6% to 100.0%"]);
    let walked = text.lines().rfind(|line| line.contains("distance_walked")).unwrap();
    assert_says(walked, &["8.00", "-8.00", "* -50.0%"]);
}

#[test]
fn a_failed_expectation_in_any_run_gives_status_1() {
    let folder = Folder::new();
    let expect = r#""expect": [{"agent": "runner", "arrives": true, "within": 6}], "agents""#;
    folder.write("walk.json", WALK.replace("\"agents\"", expect));
    let output = folder
        .command("sweep walk.json --seeds 0..2 --set agents.runner.speed=1,4")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&output.stderr), &["failed in 2 of 4 runs"]);
}

#[test]
fn bad_seeds_and_values_are_refused_before_any_run() {
    let folder = Folder::new();
    folder.refuses("sweep siege --seeds 5..5", &["holds no seed"]);
    folder.refuses("sweep siege --seeds 0..9,3", &["seed 3 is given twice"]);
    folder.refuses("sweep siege --set learning=true,maybe", &["learning=maybe"]);
    folder.refuses("sweep siege --set squads=1 --set squads=2", &["twice"]);
}
