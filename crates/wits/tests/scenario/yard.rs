//! A level for scenarios: 30 by 30 meters, and cut in two by a part named `wall` at x = 15.

use wits::Error;
use wits::asset::Files;
use wits::scenario::{Run, Scenario, ScenarioOptions};

pub(crate) const YARD: &str = "o floor\nv 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nf 1 2 3 4\n\
    o wall\nv 15 0 0\nv 15 0 30\nv 15 4 30\nv 15 4 0\nf 5 6 7 8\n";

/// Loads a scenario on the yard. Its keys start on line 2.
pub(crate) fn load_with(keys: &str, overrides: &[(&str, &str)]) -> Result<Scenario, Error> {
    load_among(&Files::new(), keys, overrides)
}

/// As [`load_with`], with these files beside the level.
pub(crate) fn load_among(
    files: &Files,
    keys: &str,
    overrides: &[(&str, &str)],
) -> Result<Scenario, Error> {
    let mut options = ScenarioOptions::default();
    options.overrides =
        overrides.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
    let json = format!("{{\"level\": \"yard.obj\",\n{keys}}}");
    Scenario::from_files(
        "yard",
        json.as_bytes(),
        &files.clone().with_file("yard.obj", YARD),
        &options,
    )
}

pub(crate) fn load(keys: &str) -> Scenario {
    load_with(keys, &[]).unwrap()
}

/// Steps a run to its end, and returns its events as the log has them.
pub(crate) fn finish(run: &mut Run) -> Vec<String> {
    let mut events = Vec::new();
    while !run.is_finished() {
        run.step().unwrap();
        events.extend(run.events().iter().map(|event| serde_json::to_string(event).unwrap()));
        assert!(run.world().tick() < 5000, "{:?}", run.world().agents().collect::<Vec<_>>());
    }
    events
}

/// A guard that stands at 5, 5 and faces +X, and has this behavior.
pub(crate) const GUARD: &str = r#"{"name": "guard", "team": "keep", "position": [5, 0, 5], "facing": [1, 0, 0], "behavior": "guard.json"}"#;

pub(crate) fn guard_file(behavior: &str) -> Files {
    Files::new().with_file("guard.json", behavior)
}

pub(crate) fn step(run: &mut Run, ticks: u32) {
    (0..ticks).for_each(|_| run.step().unwrap());
}
