//! What a modder is told about a faulty file: each mistake once, with its place.

use wits_core::Error;
use wits_decide::{Library, Registry};

use crate::scene::library;

pub(crate) fn in_short(error: &Error) -> Vec<String> {
    let line = |fault: Error| {
        let help = fault.help().map(|help| format!(" ({help})")).unwrap_or_default();
        let (file, line) = (fault.file().unwrap().display(), fault.line().unwrap());
        format!("{file}:{line}: {}{help}", fault.message())
    };
    error.faults().map(line).collect()
}

#[test]
fn one_run_reports_every_mistake_of_a_behavior_and_its_subtrees() {
    let mut library = library();
    library.add("a.json", "{\"do\":\n{\"subtree\": \"b.json\"}}");
    library.add("b.json", "{\"do\":\n\n{\"subtree\": \"a.json\"}}");
    library.add(
        "hum.json",
        "{\"parameters\": {\"tune\": \"number\"},\n\"do\": {\"wait\": \"$tnue\"}}",
    );
    let main = r#"{"blackboard": {"laps": 0}, "do": [
        {"job": "dig", "timeuot": 1},
        {"selctor": [
            {"job": "dig", "if": "dagner"}]},
        {"machine": {"calm": {"transitions": [{"to": "clam"}]}}},
        {"subtree": "hum.json", "with": {"tuen": 1}},
        {"subtree": "hum.json", "with": {"tune": 1}},
        {"set": "$lasp", "to": 1},
        {"wait": true},
        {"job": "dig", "takes": 61},
        {"subtree": "gone.json"},
        {"subtree": "a.json"}
    ]}"#;
    let faults = in_short(&library.parse("main.json", main).unwrap_err());
    let expected = [
        r#"b.json:3: a cycle of files: a.json -> b.json -> a.json"#,
        r#"hum.json:2: unknown key "$tnue" (did you mean "$tune"?)"#,
        r#"main.json:2: unknown key "timeuot" (did you mean "timeout"?)"#,
        r#"main.json:3: unknown node "selctor" (did you mean "selector"?)"#,
        r#"main.json:4: unknown input "dagner" (did you mean "danger"?)"#,
        r#"main.json:5: unknown state "clam" (did you mean "calm"?)"#,
        r#"main.json:6: unknown parameter of hum.json: "tuen" (did you mean "tune"?)"#,
        r#"main.json:8: unknown key "$lasp" (did you mean "$laps"?)"#,
        r#"main.json:9: expected a number, found true"#,
        r#"main.json:10: takes is 61, but must be from 0 to 60"#,
        r#"main.json:11: "gone.json": cannot read the file"#,
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:#?}");
    assert!(
        faults.iter().zip(expected).all(|(fault, start)| fault.starts_with(start)),
        "{faults:#?}"
    );
}

/// Each has one mistake, and stands in a file with some keys.
const NODES: &[(&str, &str)] = &[
    (r#""idel""#, r#"mean "idle""#),
    (r#""dagner""#, r#"mean "danger""#),
    (r#""job""#, r#"needs the key "title""#),
    (r#"5"#, "expected a node"),
    (r#"null"#, "expected a node"),
    (r#"{}"#, "does not name a node"),
    (r#"[]"#, "has no children"),
    (r#""level""#, "compare it"),
    (r#""foods""#, "unknown node"),
    (r#""$laps""#, "compare it"),
    (r#"{"if": "danger"}"#, "does not name a node"),
    (r#"{"if": "danger", "then": "idle"}"#, r#"unknown node "then""#),
    (r#"{"danger": {}, "name": "scared"}"#, r#"write {"check""#),
    (r#"{"level": {}, "below": 1, "result": "inverted"}"#, r#"write {"check""#),
    (r#"{"level": {}, "belwo": 1}"#, r#"mean "below""#),
    (r#"{"job": "dig", "wait": 1}"#, "in one object"),
    (r#"{"job": {"title": "dig", "takes": 1}}"#, "beside the name"),
    (r#"{"job": "dig", "takes": "1"}"#, "without quotes"),
    (r#"{"job": "dig", "takes": "laps"}"#, r#"write "$laps""#),
    (r#"{"job": "dig", "takes": "$foe"}"#, "which is an agent"),
    (r#"{"job": "dig", "if": "idle"}"#, "is a node"),
    (r#"{"job": "dig", "if": "foods"}"#, "is a list"),
    (r#"{"job": "dig", "if": "level < 3"}"#, "write a comparison"),
    (r#"{"job": "dig", "if": "$team.alarm"}"#, r#"under "team""#),
    (r#"{"job": "dig", "if": {"compare": "danger", "below": 1}}"#, "needs a number"),
    (r#"{"job": "dig", "if": {"compare": "$laps", "is": "$foe"}}"#, "which is an agent"),
    (r#"{"job": "dig", "if": {"compare": "$lasp", "below": 1}}"#, r#"mean "$laps""#),
    (r#"{"job": "dig", "if": {"level": {}, "belwo": 1, "margin": 1}}"#, r#"mean "below""#),
    (r#"{"job": "dig", "if": {"levle": {}, "below": 1}}"#, r#"mean "level""#),
    (r#"{"job": "dig", "fi": "danger", "abort": "both"}"#, r#"mean "if""#),
    (r#"{"job": "dig", "abort": "both"}"#, r#"no "if" beside"#),
    (r#"{"job": "dig", "if": "danger", "abort": "lowre"}"#, r#"mean "lower""#),
    (r#"{"job": "dig", "repeat": 0}"#, "1 or more"),
    (r#"{"job": "dig", "repeat": 1.5}"#, "whole number"),
    (r#"{"job": "dig", "cooldown": -1}"#, "must be from 0"),
    (r#"{"job": "dig", "services": [{"do": "idle"}]}"#, r#"needs the key "every""#),
    (r#"{"check": "$laps", "belwo": 1}"#, r#"mean "below""#),
    (r#"{"sequence": "idle"}"#, "expected a list"),
    (r#"{"parallel": "idle", "policy": 2}"#, "expected a list"),
    (r#"{"parallel": ["idle"], "policy": 2}"#, "number of children"),
    (r#"{"parallel": ["idle"], "policy": "rase"}"#, r#"mean "race""#),
    (r#"{"random": ["idle"], "weights": [1, 2]}"#, "a weight for each"),
    (r#"{"set": "laps", "to": 1}"#, "expected a key"),
    (r#"{"set": "$laps", "to": "$foe"}"#, "which is an agent"),
    (r#"{"set": "$laps", "to": {"add": [1]}}"#, "2 values or more"),
    (r#"{"set": "$lasp", "to": "calm"}"#, r#"mean "$laps""#),
    (r#"{"send": "horn", "to": "taem"}"#, r#"mean "team""#),
    (r#"{"await": "horn", "sender": "$laps"}"#, "holds a number"),
    (r#"{"machine": {"a": {}}, "initial": "b"}"#, r#"unknown state "b""#),
    (r#"{"machine": {"a": {"transitions": [{"ot": "a"}]}}}"#, r#"mean "to""#),
    (
        r#"{"machine": {"a": {"transitions": [{"to": "a", "no": "horn", "into": "$laps"}]}}}"#,
        r#"unknown key "no""#,
    ),
    (r#"{"machine": {"a": {"transitions": [{"if": "danger"}]}}}"#, r#""to" and "end""#),
    (r#"{"machine": {"a": {"job": "dig"}}}"#, r#"unknown key "job""#),
    (r#"{"machine": {"a": "idle"}}"#, "expected a state"),
    (
        r#"{"machine": {"a": {"sattes": {"b": {}}, "initial": "b", "transitions": [{"to": "b"}]}}}"#,
        r#"mean "states""#,
    ),
    (r#"{"machine": {"a": {"states": {"a": {}}}}}"#, "another state"),
    (r#"{"utility": [{"od": "idle"}]}"#, r#"mean "do""#),
    (r#"{"utility": [{"weight": 1}]}"#, r#"needs the key "do""#),
    (r#"{"utility": [{"for": "fodos", "do": {"say": "$target"}}]}"#, r#"mean "foods""#),
    (r#"{"utility": [{"fro": "foods", "do": {"say": "$target"}}]}"#, r#"mean "for""#),
    (r#"{"utility": [{"do": {"say": "$target"}}]}"#, r#"around it "for""#),
    (r#"{"utility": [{"do": "idle", "consider": ["$foe"]}]}"#, "which is an agent"),
    (r#"{"utility": [{"do": "idle", "consider": [{"inptu": "level"}]}]}"#, r#"mean "input""#),
    (
        r#"{"utility": [{"do": "idle", "consider": [{"level": {}, "curve": "bell"}]}]}"#,
        r#"under "input""#,
    ),
    (
        r#"{"utility": [{"do": "idle", "consider": [{"input": "level", "range": [1, 1]}]}]}"#,
        "must differ",
    ),
    (
        r#"{"utility": [{"do": "idle", "consider": [{"input": "level", "curve": "logistik"}]}]}"#,
        r#"mean "logistic""#,
    ),
    (r#"{"subtree": "hum.json"}"#, "needs the parameter"),
    (r#"{"subtree": "hum.json", "with": {"tune": -1}}"#, "gives as $tune, is -1"),
    (r#"{"subtree": "hum.json", "with": {"tune": "$foe"}}"#, "which is an agent"),
    (r#"{"subtree": "hum"}"#, "does not exist"),
];

const FILES: &[(&str, &str)] = &[
    (r#"["idle"]"#, r#"put it under "do""#),
    (r#"{"sequence": ["idle"]}"#, "bare node"),
    (r#"{"options": [{"name": "eat"}]}"#, "is a utility set"),
    (r#"{"version": 2, "does": "idle"}"#, "newer release"),
    (r#"{"blackbaord": {"laps": 0}, "do": {"wait": "$laps"}}"#, r#"mean "blackboard""#),
    (r#"{"blackboard": {"laps": "nubmer"}, "do": {"wait": "$laps"}}"#, r#"mean "number""#),
    (r#"{"blackboard": {"$laps": 0}, "do": {"wait": "$laps"}}"#, "without $"),
    (r#"{"blackboard": {"mood": "calm"}, "do": "idle"}"#, "as a default"),
    (r#"{"blackboard": {"laps": 0, "laps": 1}, "do": {"wait": "$laps"}}"#, "given twice"),
    (
        r#"{"blackboard": {"laps": {"type": "number", "default": true}}, "do": "idle"}"#,
        "expected a number",
    ),
    (r#"{"team": {"laps": 0}, "do": {"wait": "$laps"}}"#, r#""$team.laps""#),
];

#[test]
fn each_mistake_is_one_fault_that_says_what_to_do() {
    let keys = r#""blackboard": {"laps": 0, "foe": "agent"}"#;
    let nodes = NODES.iter().map(|(node, words)| (format!(r#"{{{keys}, "do": {node}}}"#), words));
    let mut library = library();
    library.add("hum.json", r#"{"parameters": {"tune": "number"}, "do": {"wait": "$tune"}}"#);
    let mut wrong = Vec::new();
    for (text, words) in nodes.chain(FILES.iter().map(|(text, words)| (text.to_string(), words))) {
        let faults =
            library.parse("main.json", &text).map_or_else(|error| in_short(&error), |_| Vec::new());
        if !matches!(&faults[..], [fault] if fault.contains(*words)) {
            wrong.push(format!("{}\n    {}", text.replace(keys, ""), faults.join("\n    ")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn game_is_told_of_a_name_that_clashes_with_a_built_in_one() {
    let mut registry = Registry::<()>::new();
    registry.action_fn("timeout", |_, _| true.into());
    let error = Library::new(registry).parse("main", r#"{"do": "idle"}"#).unwrap_err();
    assert!(error.message().contains("\"timeout\", which is a built-in word"), "{error}");
}
