//! Reading assets against a grammar, from layers of files that name each other.

use std::fs;

use wits_core::Error;
use wits_core::asset::{Files, Form, Group, Json, Param, Reading, Term, resolve};

fn step() -> Group {
    let speed = Param::new("speed", Form::Number, "How fast.").default(2).range(0.0, 9.0);
    let gait = Param::new("gait", Form::Word(&["walk", "trot"]), "How.").optional();
    let go = Term::new("Steps", "go", "").param(Param::new("to", Form::Numbers(3), "Where."));
    let include = Term::new("Steps", "include", "").param(Param::new("file", Form::File, "Which."));
    Group::new("step", "", [gait]).terms([go.param(speed), include])
}

/// The speeds of a file's steps, and of those that it includes.
fn speeds(reading: &mut Reading, file: &Json) -> Option<Vec<f32>> {
    let (group, mut found) = (step(), Vec::new());
    for json in file.items() {
        let Some(fields) = reading.fields(json, &group) else { continue };
        found.extend(fields.number("speed"));
        found.extend(
            fields
                .given("file")
                .and_then(|name| reading.include(name, speeds))
                .into_iter()
                .flatten(),
        );
    }
    Some(found)
}

fn read(files: &Files) -> Result<Vec<f32>, Error> {
    let mut reading = Reading::new(files);
    let found = reading.open("main", speeds);
    reading.finish(found)
}

fn faults(files: &Files) -> Vec<String> {
    let line = |fault: Error| {
        format!(
            "{}:{}: {}",
            fault.file().unwrap().display(),
            fault.line().unwrap(),
            fault.message()
        )
    };
    read(files).unwrap_err().faults().map(line).collect()
}

#[test]
fn files_are_named_relative_to_the_one_that_names_them() {
    let files = Files::new()
        .with_file("main", r#"[{"go": [0, 0, 0]}, {"include": "parts/a"}]"#)
        .with_file("parts/a", r#"[{"include": "./b"}, {"include": "..\\c"}]"#)
        .with_file("parts/b", r#"[{"speed": 3, "go": [0, 0, 0]}]"#)
        .with_file("c", r#"[{"go": {}, "to": [0, 0, 0], "speed": 4}]"#);
    assert_eq!(read(&files).unwrap(), [2.0, 3.0, 4.0]);
    assert_eq!(resolve("a/b.json", "../../c//d.json"), "../c/d.json");
}

#[test]
fn each_mistake_is_one_fault_at_its_line() {
    let main = r#"[
        {"og": [0, 0, 0]},
        {"go": [0, 0, 0], "sped": 1},
        {"go": [0, 0]},
        {"go": [0, 0, 0], "speed": 10},
        {"go": [0, 0, 0], "gait": "trto"},
        {"go": [0, 0, 0], "speed": 1, "speed": 2},
        {"go": {"to": [0, 0, 0]}},
        "go"
    ]"#;
    let expected = [
        "main:2: unknown step \"og\"",
        "main:3: unknown key \"sped\"",
        "main:4: go: expected a list of 3 numbers",
        "main:5: speed is 10, but must be from 0 to 9",
        "main:6: unknown gait \"trto\"",
        "main:7: the key \"speed\" is given twice",
        "main:8: the parameters of \"go\" are nested in it",
        "main:9: \"go\" needs the key \"to\"",
    ];
    let found = faults(&Files::new().with_file("main", main));
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    assert!(
        found.iter().zip(expected).all(|(found, start)| found.starts_with(start)),
        "{found:#?}"
    );
}

#[test]
fn missing_broken_and_circular_files_are_each_reported_once() {
    let main = "[{\"include\": \"gone\"},\n{\"include\": \"torn\"}, {\"include\": \"torn\"},\n{\"include\": \"ring\"}]";
    let files = Files::new().with_file("main", main).with_file("torn", "[\n\n{");
    let found = faults(&files.with_file("ring", "[\n{\"include\": \"main\"}]"));
    assert_eq!(found.len(), 3, "{found:#?}");
    assert!(found[0].starts_with("main:1: \"gone\": cannot read"), "{found:#?}");
    assert_eq!(found[1], "ring:2: a cycle of files: main -> ring -> main");
    assert!(found[2].starts_with("torn:3: "), "{found:#?}");
}

#[test]
fn later_layer_is_read_in_place_of_an_earlier_one_and_counts_as_a_change() {
    let [game, addon] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(game.path().join("main"), r#"[{"include": "part"}]"#).unwrap();
    fs::write(game.path().join("part"), r#"[{"go": [0, 0, 0]}]"#).unwrap();
    let files = Files::folder(&game).with_folder(&addon);
    let mut reading = Reading::new(&files);
    assert_eq!(reading.open("main", speeds), Some(vec![2.0]));
    assert!(reading.sources().names().eq(["main", "part"]));

    fs::write(addon.path().join("unused"), "[]").unwrap();
    assert!(!reading.sources().have_changed(&files));
    fs::write(addon.path().join("part"), r#"[{"go": [0, 0, 0], "speed": 7}]"#).unwrap();
    assert!(reading.sources().have_changed(&files));
    assert_eq!(read(&files).unwrap(), [7.0]);

    let archive =
        |name: &str| (name == "part").then(|| b"[]".to_vec()).ok_or(Error::invalid("not here"));
    assert_eq!(read(&files.with_reader(archive)).unwrap(), [0.0; 0]);
}
