//! Every kind of text file gives the same result, however it was saved.

use serde_json::{Value, json};
use wits_trials::specimens;

use crate::folder::{Folder, assert_says, json_lines};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

type Save = fn(&str) -> Vec<u8>;

const WAYS: [Save; 8] = [
    |text| format!("\u{feff}{text}").into(),
    |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    |text| text.replace('\n', "\r\n").into(),
    |text| text.replace(' ', "\t").into(),
    |text| format!("\n\n{}", text.replace('\n', " \n\n")).into(),
    |text| text.trim_end().into(),
    |text| text.into(),
];

/// Runs a command on the files as they are, and as saved in each way. The last way is with upper-case
/// extensions. `DIR` in the command is their folder, whose name has spaces and accents.
fn assert_alike(files: &[(&str, &str)], command: &str, result: fn(&Value) -> &Value) {
    let run = |save: Save, is_upper: bool| {
        let (folder, dir) = (Folder::new(), "mes données à moi");
        let cased = |name: &str| match name.rsplit_once('.').filter(|_| is_upper) {
            Some((stem, extension)) => format!("{stem}.{}", extension.to_uppercase()),
            None => name.to_owned(),
        };
        files
            .iter()
            .for_each(|(name, text)| folder.write(&format!("{dir}/{}", cased(name)), save(text)));
        let words = command.split(' ').map(|word| cased(word).replace("DIR", dir));
        let output = folder.command("--json").args(words).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");
        json_lines(&String::from_utf8_lossy(&output.stdout))
            .iter()
            .map(result)
            .cloned()
            .collect::<Vec<_>>()
    };
    let expected = run(|text| text.into(), false);
    assert!(!expected[0].is_null());
    for (number, save) in (1..).zip(WAYS) {
        assert_eq!(run(save, number == WAYS.len()), expected, "way {number} of {command}");
    }
}

#[test]
fn a_scenario_with_its_levels_behaviors_and_queries() {
    let scenario = specimens::ASSETS[0]
        .1
        .replace("runner", "coureur_âgé")
        .replace("yard.obj", r"niveaux\\été.obj");
    let mut files = vec![
        ("scenario.json", &*scenario),
        ("niveaux/été.obj", specimens::YARD),
        ("raft.obj", specimens::RAFT),
    ];
    files.extend(&specimens::ASSETS[1..]);
    assert_alike(&files, "run DIR --ticks 1200", |line| &line["hash"]);
}

#[test]
fn a_mod() {
    let files = [
        ("duel.json", "{\n  \"enemy\": \"fodder\"\n}\n"),
        ("behaviors/fodder.json", "{\n  \"do\": \"idle\"\n}\n"),
    ];
    assert_alike(&files, "run DIR --ticks 300", |line| &line["hash"]);
    let files = [(
        "skills/strike.json",
        wits_games::find("tactics")
            .unwrap()
            .files
            .iter()
            .find(|it| it.name() == "skills/strike.json")
            .unwrap()
            .text(),
    )];
    assert_alike(&files, "run tactics --assets DIR --ticks 600", |line| &line["hash"]);
}

#[test]
fn a_tile_map_with_its_queries_and_areas() {
    let files = [
        ("cour.map", &*specimens::tile_map(20)),
        ("q.scen", "version 1\n0 cour.map 20 20 3 3 18 3 30.5\n"),
        ("q.csv", "sx, sy, sz, ex, ey, ez\n3.5, 0, 3, 18, 0, 3.25\n"),
        ("boue.json", "[\n  {\"polygon\": [[0, 6], [9, 6], [9, 9]], \"cost\": 2.5}\n]\n"),
    ];
    for queries in ["q.scen", "q.csv"] {
        assert_alike(
            &files,
            &format!("path DIR/cour.map --queries DIR/{queries} --areas DIR/boue.json"),
            |line| line,
        );
    }
}

#[test]
fn a_level_that_is_inside_out_or_has_a_stray_vertex_gets_a_hint_from_every_command() {
    let folder = Folder::new();
    // A slab, 0.5 m thick, whose top faces down and whose bottom faces up.
    let corners = |y: f32| format!("v 0 {y} 0\nv 0 {y} 9\nv 9 {y} 9\nv 9 {y} 0\n");
    folder.write("slab.obj", format!("{}{}f 1 2 3 4\nf 8 7 6 5\n", corners(0.0), corners(0.5)));
    assert_says(&folder.warnings("bake slab.obj"), &["inside out", "reverse the winding"]);
    folder.write("sound.obj", format!("{}{}f 4 3 2 1\nf 5 6 7 8\n", corners(0.0), corners(0.5)));
    assert_eq!(folder.warnings("bake sound.obj"), "");

    folder.write("stray.obj", format!("{}v 0 -900 0\nf 1 2 -1\n", specimens::YARD));
    folder.write("stray.json", json!({"level": "stray.obj"}).to_string());
    for command in ["bake stray.obj", "path stray.obj --from 5,0,5 --to 6,0,6", "run stray.json"] {
        assert_says(&folder.warnings(command), &["stray vertex [0, -900, 0]"]);
    }
    assert_says(&folder.piped("check stray.obj", "").concat(), &["stray vertex"]);

    folder.write("side.obj", "v 0 0 0\nv 40 0 0\nv 40 40 0\nv 0 40 0\nv 0 9 0\nv 0 9 6\nv 6 9 6\nv 6 9 0\nf 1 2 3 4\nf 5 6 7 8\n");
    folder.write("side.json", json!({"level": "side.obj"}).to_string());
    assert_says(&folder.warnings("run side.json"), &["on its side", "set navigation.up to z"]);
}

#[test]
fn text_stays_text_in_a_table_and_in_a_picture() {
    let (folder, name) = (Folder::new(), "=1+1,\"é\"<b>&\u{ffff}");
    let agents = json!([{"name": name, "position": [1, 0, 1], "goal": [5, 0, 5]}]);
    folder.write("=SUM(1).json", json!({"level": "floor.obj", "agents": agents}).to_string());
    folder.text("sweep =SUM(1).json --seeds 0..2 --set agents.0.team=@a,-1x --set agents.0.position.0=-2 --csv runs.csv");
    let table = folder.read("runs.csv");
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let header = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let column = |name: &str| -> Vec<&str> {
        rows.iter().map(|row| &row[header.iter().position(|it| it == name).unwrap()]).collect()
    };
    assert_eq!(column("scenario"), ["'=SUM(1)"; 4]);
    assert_eq!(column("set agents.0.team"), ["'@a", "'@a", "'-1x", "'-1x"]);
    assert_eq!(
        (column("set agents.0.position.0"), column("arrived")),
        (vec!["-2"; 4], vec!["1"; 4])
    );

    folder.text("run =SUM(1).json --picture run.svg");
    let svg = folder.read("run.svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        picture
            .descendants()
            .any(|node| node.text().is_some_and(|it| it.starts_with("=1+1,\"é\"<b>&")))
    );
}

#[test]
fn an_open_interior_is_told_from_one_that_is_turned_or_reversed() {
    // A hall, 30 m by 9 and 8 m high, seen from inside. Two thirds of it have a ceiling.
    let corners = [
        [0, 0, 0],
        [0, 0, 9],
        [30, 0, 9],
        [30, 0, 0],
        [0, 8, 0],
        [0, 8, 9],
        [30, 8, 9],
        [30, 8, 0],
        [20, 8, 9],
        [20, 8, 0],
    ];
    let faces = [[1, 2, 3, 4], [5, 10, 9, 6], [1, 4, 8, 5], [2, 6, 7, 3]];
    let hints = |place: fn([i32; 3]) -> [i32; 3], is_reversed: bool| {
        let vertices = corners.map(place).map(|[x, y, z]| format!("v {x} {y} {z}\n"));
        let faces = faces.map(|[a, b, c, d]| {
            if is_reversed {
                format!("f {d} {c} {b} {a}\n")
            } else {
                format!("f {a} {b} {c} {d}\n")
            }
        });
        let folder = Folder::new();
        folder.write("hall.obj", vertices.concat() + &faces.concat());
        folder.warnings("bake hall.obj")
    };
    assert_eq!(hints(|it| it, false), "");
    assert_eq!(hints(|[x, y, z]| [x, y, z / 3], false), "", "an alley");
    assert_says(&hints(|[x, y, z]| [x, -z, y], false), &["add --up z"]);
    assert_says(&hints(|it| it, true), &["inside out"]);
}

#[test]
fn what_windows_and_macos_write_is_read_or_named() {
    let folder = Folder::new();
    folder.write("cafe\u{301}.obj", format!("mtllib C:\\art\\\n{}", specimens::RAFT));
    folder.write("s.json", b"{\"level\": \"caf\xe9.obj\", \"agents\": [{\"name\": \"\x8cil\\u001b[2J\", \"position\": [2, 0, 2]}]}");
    assert_says(&folder.text("run s.json"), &["Œil\u{fffd}[2J"]);

    folder.write("slip.json", r#"{"level": "art\new.obj"}"#);
    folder.refuses("run slip.json", &["write a backslash as"]);
    folder.write("q.csv", "sx,sy,sz,ex,ey,ez\n#N/A,0,1,9,0,9\n2,0,2,9,0,9\n");
    folder.refuses("path floor.obj --queries q.csv", &["q.csv:2", "#N/A"]);

    folder.text("sweep s.json --seeds 0..2 --resume runs.jsonl");
    folder.write("runs.jsonl", WAYS[1](&folder.read("runs.jsonl")));
    folder.text("sweep s.json --seeds 0..3 --resume runs.jsonl");
    assert_eq!(json_lines(&folder.read("runs.jsonl")).len(), 3);
}

#[test]
fn a_file_that_replaces_nothing_of_a_scenario_gets_a_warning() {
    let folder = Folder::new();
    folder.write("mod/gaurd.json", r#"{"do": "idle"}"#);
    folder.write(
        "mod/captain.json",
        r#"{"parameters": {"post": "point", "gate": "point"}, "do": {"subtree": "rest.json"}}"#,
    );
    folder.write("mod/rest.json", r#"{"do": "idle"}"#);
    let warnings = folder.warnings("sweep travelers --seeds 0..1 --ticks 1 --assets mod");
    assert!(warnings.contains("gaurd.json") && !warnings.contains("rest.json"), "{warnings}");
}
