//! An asset is read as written, and each fault in one is named in its author's words, at its place.

use std::collections::BTreeMap;

use serde::Deserialize;
use wits_core::{Error, TickRate, Vec3, asset};

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Scenario {
    rate: TickRate,
    seed: u64,
    agents: Vec<Agent>,
    shapes: Vec<Shape>,
    orders: Vec<Order>,
    costs: BTreeMap<String, f32>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Agent {
    name: String,
    goal: Option<Vec3>,
    speed: Option<Speed>,
    rank: Option<u8>,
    span: Option<[f32; 2]>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
struct Speed(f32);

impl TryFrom<f32> for Speed {
    type Error = Error;

    fn try_from(speed: f32) -> Result<Self, Error> {
        if speed > 0.0 {
            Ok(Self(speed))
        } else {
            Err(Error::invalid("too slow").with_help("try 3.5"))
        }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Point,
    Ball(f32),
    Cylinder { radius: f32 },
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
enum Order {
    Wait { seconds: f32 },
}

fn parse(text: &str) -> Result<Scenario, Error> {
    asset::parse(text.as_bytes())
}

/// Checks that the error has the words, and points at the `^`, which is taken out of the text.
#[track_caller]
fn assert_fault(marked: &str, words: &str) {
    let error = parse(&format!("// é\r\n{}", marked.replace('^', ""))).unwrap_err();
    let said = format!("{} / {}", error.message(), error.help().unwrap_or_default());
    assert!(said.contains(words), "{words:?} is not in: {said}");
    let column = marked.chars().position(|symbol| symbol == '^').unwrap() as u32 + 1;
    assert_eq!((error.line(), error.column()), (Some(2), Some(column)), "{error}");
}

#[test]
fn comments_trailing_commas_and_nulls_are_read_in_any_encoding() {
    let text = r#"{ // the keep
        "rate": 30.0, "seed": 18446744073709551615,
        "agents": [{"name": "é", "goal": [1, -2.5, 3e1], "speed": null, /* none */},],
        "shapes": ["point", {"ball": 2}, {"cylinder": {"radius": 0.1}}],
        "orders": [{"kind": "wait", "seconds": 1}], "costs": {"mud": 5},
    }"#;
    let expected = Scenario {
        rate: TickRate::new(30).unwrap(),
        seed: u64::MAX,
        agents: vec![Agent {
            name: "é".into(),
            goal: Some(Vec3::new(1.0, -2.5, 30.0)),
            speed: None,
            rank: None,
            span: None,
        }],
        shapes: vec![Shape::Point, Shape::Ball(2.0), Shape::Cylinder { radius: 0.1 }],
        orders: vec![Order::Wait { seconds: 1.0 }],
        costs: [("mud".into(), 5.0)].into(),
    };
    let encodings: [Vec<u8>; 6] = [
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|symbol| symbol as u8).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in encodings {
        assert_eq!(asset::parse::<Scenario>(&bytes).unwrap(), expected);
    }
}

#[test]
fn wrong_value_is_explained_without_rust_words() {
    let agent = |rest: &str| format!(r#"{{"agents": [{{"name": "a"}}, {{"name": "é", {rest}}}]}}"#);
    assert_fault(
        &agent(r#""goal": ^[1, 2]"#),
        "agents[1].goal: expected a list of 3 numbers, found a list of 2",
    );
    assert_fault(
        &agent(r#""goal": ^[1, 2, 3, 4]"#),
        "expected a list of 3 numbers, found a list of 4",
    );
    assert_fault(
        &agent(r#""goal": [1, ^"2", 3]"#),
        "agents[1].goal[1]: expected a number, found the text \"2\"",
    );
    assert_fault(&agent(r#""span": ^true"#), "expected a list of 2 values, found true");
    assert_fault(&agent(r#""rank": ^300"#), "expected a whole number from 0 to 255, found 300");
    assert_fault(&agent(r#""rank": ^1.5"#), "expected a whole number from 0 to 255, found 1.5");
    assert_fault(r#"{"agents": [{"name": ^null}]}"#, "expected text in double quotes, found null");
    assert_fault(r#"{"agents": ^{}}"#, "expected a list, found an object");
    assert_fault(r#"{"agents": [^["a"]]}"#, "expected an object, found a list of 1");
    assert_fault(r#"{"agents": [^{}]}"#, "agents[0]: the key \"name\" is missing");
    assert_fault(r#"{"shapes": [^3]}"#, "expected one of \"point\", \"ball\", \"cylinder\"");
    assert_fault(r#"{"shapes": [^"cylinder"]}"#, "expected an object, found only a name");
    assert_fault(r#"{"shapes": [^"ball"]}"#, "expected an object, found only a name");
    assert_fault(r#"{"orders": [^{"kind": "wait", "seconds": "1"}]}"#, "expected a number");
}

#[test]
fn unknown_name_gets_a_suggestion() {
    assert_fault(r#"{^"agnets": []}"#, "unknown key \"agnets\" / did you mean \"agents\"?");
    assert_fault(r#"{^"weather": 1}"#, "expected one of \"rate\", \"seed\"");
    assert_fault(r#"{"shapes": [^"Point"]}"#, "did you mean \"point\"?");
    assert_fault(r#"{"shapes": [{"cylinder": {^"radus": 1}}]}"#, "shapes[0].cylinder: unknown key");
    assert_fault(r#"{"orders": [{"kind": ^"wiat"}]}"#, "did you mean \"wait\"?");
}

#[test]
fn failed_conversion_points_at_its_value() {
    assert_fault(
        r#"{"agents": [{"name": "a", "speed": ^-1}]}"#,
        "agents[0].speed: too slow / try 3.5",
    );
    assert_fault(r#"{"rate": ^0}"#, "rate: the tick rate must be");
}

#[test]
fn nothing_is_dropped_or_rounded_to_infinity() {
    assert_fault(r#"{"costs": {"mud": 1, ^"mud": 2}}"#, "costs: the key \"mud\" is given twice");
    assert_fault(r#"{"costs": {"mud": ^1e39}}"#, "too large");
    assert_fault(r#"{"orders": [{"kind": "wait", "seconds": ^-1e39}]}"#, "too large");
}

#[test]
fn syntax_faults_say_what_to_write() {
    assert_fault(r#"{"seed": 1^ "rate": 2}"#, "expected comma");
    assert_fault(r#"{^seed: 1}"#, "needs double quotes");
    assert_fault(r#"{^“seed”: 1}"#, "straight double quotes");
    assert_fault(r#"{"seed": ^NaN}"#, "unexpected \"NaN\"");
    assert_fault(r#"{"seed": "levels^\keep.obj"}"#, "write a backslash as");
    assert_fault(r#"{"seed": ^"1}"#, "unterminated string");
    assert_fault(r#"{"agents": ^[{}"#, "never closed");
    assert!(parse(" // nothing").unwrap_err().message().contains("empty"));
}

#[test]
fn absurd_nesting_is_refused() {
    for depth in [200, 100_000] {
        let error = parse(&("[".repeat(depth) + &"]".repeat(depth))).unwrap_err();
        assert_eq!(error.message(), "lists and objects are nested too deeply");
    }
}

#[test]
fn no_slip_of_the_keyboard_panics() {
    let text: Vec<char> =
        r#"{"agents": [{"name": "é\u00e9\n", "goal": [1, -2.5, 3e1]}], /* é */ "seed": true}"#
            .chars()
            .collect();
    for place in 0..text.len() {
        for slip in ["", "\\", "\"", "é", "/", "-", "{", "]", "\\ud800", "\n"] {
            let (before, after) =
                (String::from_iter(&text[..place]), String::from_iter(&text[place + 1..]));
            for slipped in [format!("{before}{slip}{after}"), format!("{before}{slip}")] {
                assert!(parse(&slipped).unwrap_err().line().is_some());
            }
        }
    }
}

#[test]
fn loading_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.json");
    std::fs::write(&path, "{\n  \"seed\": -1}").unwrap();
    let error = asset::load::<Scenario>(&path).unwrap_err().in_file("outer.json");
    assert!(error.to_string().ends_with("keep.json:2:11"), "{error}");
}

#[test]
fn key_path_is_located() {
    let text = b"{\"a\": 1, \"a.b\": 2,\n\"ab\": [[0, {\"c\": 3}]]}";
    let places = ["", "a", "a.b", "ab[0][1].c", "ab[1]", "b"].map(|path| asset::locate(text, path));
    assert_eq!(places, [Some((1, 1)), Some((1, 7)), Some((1, 17)), Some((2, 18)), None, None]);
}

/// Checks that the faults are at the `^`s, and nowhere else, and gives their messages.
#[track_caller]
fn faults_at(marked: &str) -> Vec<String> {
    let faults: Vec<Error> = parse(&marked.replace('^', "")).unwrap_err().faults().collect();
    let marks = marked.match_indices('^').enumerate().map(|(earlier, (at, _))| at + 1 - earlier);
    let columns: Vec<usize> = faults.iter().map(|fault| fault.column().unwrap() as usize).collect();
    assert_eq!(columns, marks.collect::<Vec<_>>(), "{faults:#?}");
    faults.iter().map(|fault| fault.message().to_owned()).collect()
}

#[test]
fn every_fault_is_reported_in_one_run_and_no_consequence_is() {
    let messages = faults_at(
        r#"{"rate": ^0, ^"sead": 1, "agents": [^3, {^"nmae": "a", "goal": [^"1", 2, 3]}, {"name": ^5, "speed": ^-1}, ^{"rank": ^999}], "shapes": [{"cylinder": {"radius": ^true}}, ^"cube"], "costs": {"mud": 1, ^"mud": 2}}"#,
    );
    assert_eq!(messages[8], "agents[3].rank: expected a whole number from 0 to 255, found 999");
}

#[test]
fn each_missing_key_of_one_object_is_reported() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code)]
    struct Ladder {
        name: String,
        foot: Vec3,
        rungs: u8,
        keeper: Agent,
    }
    let error = asset::parse::<Ladder>(br#"{"rungs": "many"}"#).unwrap_err();
    let messages: Vec<String> = error.faults().map(|fault| fault.message().to_owned()).collect();
    let missing = ["foot", "keeper", "name"].map(|key| format!("the key \"{key}\" is missing"));
    assert_eq!((&messages[..3], messages.len()), (&missing[..], 4));
}

#[test]
fn a_file_of_countless_faults_gets_many_and_says_that_there_are_more() {
    let text = format!("{{\"shapes\": [{}]}}", "3,".repeat(200_000));
    let faults: Vec<Error> = parse(&text).unwrap_err().faults().collect();
    assert!((20..=1001).contains(&faults.len()));
    assert_eq!(faults.last().unwrap().message(), "there may be more faults than these");
}

#[test]
fn a_file_may_name_its_schema() {
    assert_eq!(parse(r#"{"$schema": "scenario.schema.json", "seed": 3}"#).unwrap().seed, 3);
}
