//! `wits sweep`.

use crate::folder::*;
use crate::siege::SMALL;

pub(crate) const WALK: &str = r#"{"level": "floor.obj",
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

fn without_timing(text: &str) -> Vec<serde_json::Value> {
    let mut lines = json_lines(text);
    lines.iter_mut().for_each(|line| line["timing"] = ().into());
    lines
}

#[test]
fn the_lines_of_the_shards_in_order_are_those_of_the_whole_sweep() {
    let folder = Folder::new();
    folder.write("walk.json", WALK);
    let sweep = "sweep walk.json --seeds 0..5 --set agents.runner.speed=3,4";
    let whole = without_timing(&folder.text(&format!("{sweep} --json")));
    for count in [1, 3, 12] {
        let shard = |number| folder.text(&format!("{sweep} --json --shard {number}/{count}"));
        assert_eq!(without_timing(&(1..=count).map(shard).collect::<String>()), whole);
    }
    assert_says(
        &folder.text(&format!("{sweep} --shard 2/3")),
        &["3 runs as shard 2 of 3", "(2 of 2)"],
    );
    folder.refuses(&format!("{sweep} --shard 0/3"), &["from 1 to N"]);
    folder.refuses(&format!("{sweep} --shard 4/3"), &["from 1 to N"]);
}

#[test]
fn a_sweep_that_is_killed_goes_on_with_what_it_had_finished() {
    let folder = Folder::new();
    let sweep = format!("sweep siege {SMALL} --ticks 200 --seeds 0..8 --json --resume runs.jsonl");
    let mut child = folder.command(&sweep).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let (mut first, mut output) =
        (String::new(), std::io::BufReader::new(child.stdout.take().unwrap()));
    std::io::BufRead::read_line(&mut output, &mut first).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    folder.write("runs.jsonl", folder.read("runs.jsonl") + "{\"key\":\"12ab\",\"scena");

    let resumed = folder.text(&sweep);
    // A run that was played again would have another timing.
    assert!(resumed.starts_with(&first));
    let fresh = folder.text(&sweep.replace("--resume runs.jsonl", ""));
    assert_eq!(without_timing(&resumed), without_timing(&fresh));
    assert_eq!(folder.text(&sweep), resumed);
}

#[test]
fn kept_runs_of_shards_can_be_joined_and_are_not_taken_for_edited_assets() {
    let folder = Folder::new();
    folder.write("walk.json", WALK.replace("\"goal\": [8, 0, 0]", "\"behavior\": \"errand.json\""));
    folder.write("errand.json", r#"{"do": {"go_to": [8, 0, 0]}}"#);
    let sweep = "sweep walk.json --seeds 0..4 --ticks 100";
    folder.text(&format!("{sweep} --shard 1/2 --resume a.jsonl"));
    folder.text(&format!("{sweep} --shard 2/2 --resume b.jsonl"));
    folder.write("all.jsonl", folder.read("b.jsonl") + &folder.read("a.jsonl"));
    assert_says(
        &folder.text(&format!("{sweep} --resume all.jsonl")),
        &["4 were taken from all.jsonl"],
    );

    folder.write("errand.json", r#"{"do": {"go_to": [7, 0, 0]}}"#);
    assert_says(&folder.text(&format!("{sweep} --resume all.jsonl")), &["No run in all.jsonl"]);
    folder.refuses(&format!("{sweep} --resume errand.json"), &["not a file of finished runs"]);
    assert_eq!(folder.read("errand.json"), r#"{"do": {"go_to": [7, 0, 0]}}"#);
}
