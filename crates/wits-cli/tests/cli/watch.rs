//! `run --watch`.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use serde_json::json;

use crate::folder::{Folder, json_lines};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn parrot() -> Folder {
    let folder = Folder::new();
    let parrot = json!({"name": "parrot", "position": [0, 0, 0], "behavior": "parrot.json"});
    folder.write("cage.json", json!({"level": "floor.obj", "agents": [parrot]}).to_string());
    save(&folder, "parrot.json", r#"{"do": {"subtree": "song.json"}}"#);
    save(&folder, "song.json", &song("hum"));
    folder
}

/// It sends its name again and again, which shows which version runs.
fn song(name: &str) -> String {
    let verse = json!([{"send": name, "to": "self"}, {"await": name}, {"wait": 0.1}]);
    json!({"do": {"name": name, "do": verse}}).to_string()
}

/// In one step, so that the command never reads half of it.
fn save(folder: &Folder, name: &str, text: &str) {
    folder.write("draft", text);
    fs::rename(folder.path("draft"), folder.path(name)).unwrap();
}

/// Reads on to a line with these words. The command's tick limit ends the wait if none comes.
#[track_caller]
fn wait_for(stream: &mut BufReader<impl Read>, words: &str) {
    assert!(stream.lines().any(|line| line.unwrap().contains(words)), "no line has {words:?}");
}

#[test]
fn an_edit_takes_effect_in_a_running_agent_and_a_broken_one_is_reported() {
    let folder = parrot();
    let mut command = folder.command("run cage.json --watch --ticks 7200");
    let mut child = Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut out = BufReader::new(child.0.stdout.take().unwrap());
    let mut errors = BufReader::new(child.0.stderr.take().unwrap());
    wait_for(&mut out, "parrot begins hum");

    save(&folder, "song.json", &song("whistle"));
    wait_for(&mut out, "reloaded parrot.json");
    wait_for(&mut out, "begins whistle");

    save(&folder, "song.json", "{\n\"do\": {\"wiat\": 1}}");
    wait_for(&mut errors, "song.json:2:");
    wait_for(&mut errors, "keep the version");
    for _ in 0..10 {
        wait_for(&mut out, "sends whistle");
    }

    save(&folder, "song.json", &song("shriek"));
    wait_for(&mut out, "begins shriek");
    drop(out);
    assert!(child.0.wait().unwrap().success(), "a closed pipe ends it");
}

#[test]
fn an_edit_to_the_scenario_or_its_level_is_said_to_need_a_restart() {
    let folder = parrot();
    let mut command = folder.command("run cage.json --watch --ticks 7200");
    let mut child = Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut out = BufReader::new(child.0.stdout.take().unwrap());
    let mut errors = BufReader::new(child.0.stderr.take().unwrap());
    wait_for(&mut out, "parrot begins hum");
    for name in ["cage.json", "floor.obj"] {
        save(&folder, name, &(folder.read(name) + "\n"));
        wait_for(
            &mut errors,
            &format!("{name} has changed, which takes effect only when you restart"),
        );
    }
}

#[test]
fn watching_changes_no_hash_and_keeps_to_json() {
    let folder = parrot();
    let lines = json_lines(&folder.text("run cage.json --watch --ticks 12 --json"));
    assert_eq!(lines[0], json!({"tick": 1, "text": "parrot begins hum"}));
    assert_eq!(lines.last().unwrap()["hash"], folder.json("run cage.json --ticks 12")["hash"]);
    folder.refuses("run cage.json --watch --save cage.save", &["--ticks"]);
}
