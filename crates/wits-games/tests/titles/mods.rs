use tempfile::TempDir;
use wits_games::Options;

use crate::race::{RACE, loaded};

fn folder(files: &[(&str, &str)]) -> (TempDir, Options) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let options = Options::default().assets(folder.path());
    (folder, options)
}

#[test]
fn a_mods_settings_give_only_what_they_change_and_an_override_wins() {
    let settings =
        r#"{"$schema": "race.schema.json", "version": 1, "laps": 5, "hare": {"speed": 2}}"#;
    let (_folder, options) = folder(&[
        ("race.json", settings),
        ("hare.json", "3"),
        ("coach.json", r#"{"patience": 8}"#),
    ]);
    let race = loaded(&options.set("laps", 6).set("coach.volume", 1));
    let keys = ["laps", "speed", "gold", "legs", "patience", "volume"];
    assert_eq!(keys.map(|key| race[key]), [6.0, 2.0, 10.0, 3.0, 8.0, 1.0]);
}

#[test]
fn every_fault_of_every_file_has_its_line_and_is_not_blamed_on_an_override() {
    let (_folder, options) = folder(&[
        (
            "race.json",
            "{\"laps\": 99,\n\"hare\": {\"sped\": 2},\n\"night\": true, \"night\": false}",
        ),
        ("coach.json", "{\n\"patience\": -1}"),
    ]);
    let error = RACE.load(&options.set("coach.volume", 1)).unwrap_err();
    let faults = error.faults().map(|fault| {
        let file = fault.file().unwrap().file_name().unwrap().display();
        format!("{file}:{} {}", fault.line().unwrap(), fault.message())
    });
    assert_eq!(
        faults.collect::<Vec<_>>(),
        [
            "coach.json:2 patience is -1, but must be from 0 to 9",
            "race.json:1 laps: expected a whole number from 1 to 50, found 99",
            "race.json:2 hare: unknown key \"sped\"",
            "race.json:3 the key \"night\" is given twice",
        ]
    );
}

#[test]
fn a_new_item_that_lacks_a_key_is_a_fault_at_its_line() {
    let (_folder, options) = folder(&[("race.json", "{\"prizes\": [\n{\"name\": \"tin\"}]}")]);
    let error = RACE.load(&options).unwrap_err();
    assert_eq!(
        (error.message(), error.line()),
        ("prizes[0]: the key \"worth\" is missing", Some(2))
    );
}

#[test]
fn settings_of_a_later_version_are_refused() {
    let (_folder, options) = folder(&[("race.json", r#"{"version": 2, "rounds": 4}"#)]);
    let error = RACE.load(&options).unwrap_err();
    assert!(error.message().contains("version 2") && error.faults().count() == 1, "{error}");
}

#[test]
fn a_file_that_replaces_nothing_is_reported_unless_it_is_used() {
    let (_folder, options) = folder(&[
        ("race.json", r#"{"hare": {"file": "tortoise.json"}}"#),
        ("tortoise.json", "2"),
        ("caoch.json", "{}"),
        ("race.schema.json", "{}"),
        ("notes.md", ""),
    ]);
    assert_eq!(loaded(&options)["legs"], 2.0);
    let [unused] = &RACE.load(&options).unwrap().unused_files()[..] else { panic!("not one") };
    assert!(unused.file().unwrap().ends_with("caoch.json"));
    assert_eq!(unused.help(), Some("did you mean \"coach.json\"?"));
}
