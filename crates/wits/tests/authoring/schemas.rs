//! An independent validator holds the schemas to the verdicts of Wits' own readers.

use std::fs;
use std::path::Path;

use boon::{Compiler, Schemas};
use serde_json::{Value, json};
use wits::asset::{self, Param};
use wits::authoring::{self, Checker, FileKind};
use wits::{Kind, Registry, Status};

use crate::{checkout, registry};

fn schema(registry: &Registry, kind: &str) -> Value {
    let schemas = authoring::schemas(registry).unwrap();
    let (_, text) =
        schemas.iter().find(|(name, _)| *name == format!("{kind}.schema.json")).unwrap();
    serde_json::from_str(text).unwrap()
}

fn validator(registry: &Registry, kind: &str) -> impl Fn(&Value) -> Result<(), String> + use<> {
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:wits", schema(registry, kind)).unwrap();
    let index = compiler.compile("urn:wits", &mut schemas).unwrap();
    move |json| {
        schemas
            .validate(json, index)
            .map_err(|error| error.to_string().chars().take(2000).collect())
    }
}

/// Asserts that the schema and the reader both take the good file, and both refuse it after each
/// of the slips.
#[track_caller]
fn assert_agree(registry: Registry, kind: &str, good: Value, slips: &[(&str, &str)]) {
    let (validate, checker) = (validator(&registry, kind), Checker::new(registry));
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("yard.obj"),
        "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nusemtl Mud\nf 1 2 3 4",
    )
    .unwrap();
    let verdicts = |text: &str| {
        fs::write(folder.path().join("sample.json"), text).unwrap();
        (
            validate(&serde_json::from_str(text).unwrap()),
            checker.check(folder.path().join("sample.json")),
        )
    };
    let good = good.to_string();
    let (schema, reader) = verdicts(&good);
    assert!(schema.is_ok() && reader.is_ok(), "{schema:?}\n{reader:?}");
    for (right, wrong) in slips {
        assert!(good.contains(right), "{right} is not in {good}");
        let (schema, reader) = verdicts(&good.replacen(right, wrong, 1));
        assert!(schema.is_err() && reader.is_err(), "{wrong}: {schema:?}\n{reader:?}");
    }
}

#[test]
fn a_behavior_is_checked_to_any_depth() {
    let curve = json!({"shape": "piecewise", "points": [[0, 0], [1, 1]]});
    let option = json!({"do": "idle", "consider": ["$laps", {"input": "$laps", "range": [0, 9], "curve": curve}, {"input": "$laps", "curve": "bell"}]});
    let states =
        json!({"calm": {"do": {"utility": [option]}, "transitions": [{"to": "calm", "after": 3}]}});
    let good = json!({
        "$schema": "behavior.schema.json",
        "blackboard": {"laps": 0, "foe": "agent", "post": {"type": "point", "default": [1, 0, 1]}},
        "do": {"reactive_selector": [
            {"if": ["$foe", {"compare": "$laps", "below": 3}], "abort": "both", "wait": 2, "vary": 0.5},
            [{"not": "$foe"}, {"set": "$laps", "to": {"add": ["$laps", 1]}}, {"wait": {}, "seconds": 1}],
            {"machine": states, "timeout": 20},
        ]},
    });
    let slips = [
        ("\"do\":{\"reactive", "\"od\":{\"reactive"),
        ("\"wait\":2", "\"wiat\":2"),
        ("\"wait\":2", "\"wait\":-2"),
        ("\"wait\":2", "\"wait\":true"),
        ("\"wait\":2", "\"wait\":{}"),
        ("\"wait\":2", "\"wait\":2,\"idle\":{}"),
        ("\"vary\"", "\"very\""),
        ("\"both\"", "\"bath\""),
        ("\"below\"", "\"under\""),
        ("\"idle\"", "\"idel\""),
        ("\"idle\"", "\"wait\""),
        ("\"bell\"", "\"bel\""),
        ("\"piecewise\"", "\"linear\""),
        ("[0,9]", "[0,9,1]"),
        ("\"after\":3", "\"after\":\"soon\""),
        ("\"agent\"", "\"agnet\""),
        ("\"set\":\"$laps\"", "\"set\":\"laps\""),
    ];
    assert_agree(registry(), "behavior", good, &slips);
}

#[test]
fn a_deep_tree_takes_a_validator_no_longer_than_a_wide_one() {
    let nested = |leaf: Value| {
        (0..24).fold(leaf, |inner, _| json!({"sequence": [{"do": "idle", "finally": inner}]}))
    };
    let validate = validator(&registry(), "behavior");
    assert_eq!(validate(&json!({"do": nested(json!("idle"))})), Ok(()));
    assert!(validate(&json!({"do": nested(json!("idel"))})).is_err());
}

#[test]
fn a_games_own_names_are_in_its_schema_its_check_and_its_reference() {
    let mut own = registry();
    let power = Param::value("power", Kind::Number, "How hard.").default(1).range(0.0, 5.0);
    own.action_fn("swing", |_, _| Status::Succeeded).about("Swings a sword.").param(power);
    own.input("stamina", |_, _| 1.0).about("What is left.");
    let page = asset::reference(&authoring::grammar(&own), |_, _| None);
    assert!(
        page.contains("Swings a sword.")
            && page.contains("| `swing` | a number, 0 to 5 | `1` | How hard. |")
    );

    let good = json!({"do": ["swing", {"swing": 4, "if": {"stamina": {}, "above": 0.5}}]});
    assert!(validator(&registry(), "behavior")(&good).is_err());
    assert_agree(own, "behavior", good, &[(":4", ":6"), ("stamina", "stamena")]);
}

#[test]
fn utility_sets_and_queries_are_checked() {
    let set = json!({"parameters": {"hunger": 0}, "options": [{"name": "eat", "weight": 2, "consider": ["$hunger"]}], "near": 0.5});
    assert_agree(registry(), "utility", set, &[("0.5", "1.5"), ("weight", "wieght")]);

    let query = json!({
        "parameters": {"threat": "place"},
        "generate": {"ring": 6, "count": 12, "around": "self"},
        "tests": ["on_mesh", {"cover": "$threat"}, {"distance": {}, "curve": {"slope": -1}}],
        "fallback": {"generate": {"grid": 3}},
    });
    let slips = [
        ("ring", "rnig"),
        ("12", "0"),
        ("\"self\"", "\"me\""),
        ("\"on_mesh\"", "\"cover\""),
        ("grid\":3", "grid\":[3]"),
    ];
    assert_agree(registry(), "query", query, &slips);
}

#[test]
fn scenarios_and_lists_of_features_are_checked() {
    let area = json!({"polygon": [[0, 0], [4, 0], [0, 4]], "cost": 5});
    let scenario = json!({
        "$schema": "scenario.schema.json", "level": "yard.obj", "areas": [area],
        "navigation": {"slope": 30, "up": "y", "materials": {"Mud": {"cost": 2}}},
        "agents": [{"name": "runner", "position": [2, 0, 2], "speed": 3, "goal": null}],
    });
    let slips = [
        ("speed", "sped"),
        ("[2,0,2]", "[2,2]"),
        (":30", ":95"),
        ("\"y\"", "\"x\""),
        ("\"name\":\"runner\",", ""),
        ("\"cost\":2", "\"price\":2"),
    ];
    assert_agree(registry(), "scenario", scenario, &slips);

    assert_agree(
        registry(),
        "areas",
        json!([area]),
        &[(":5", ":0"), ("\"cost\":5", "\"name\":\"mud\"")],
    );
    let cart = json!([{"box": {"center": [1, 1, 1], "size": [2, 2, 2]}}]);
    assert_agree(registry(), "obstacles", cart, &[("size", "extent")]);
    let ladder = json!([{"from": [0, 0, 0], "to": [0, 4, 1], "cost": 9}]);
    assert_agree(registry(), "links", ladder, &[("9", "-9"), ("cost", "duration")]);
}

#[test]
fn an_editor_has_a_description_of_each_key_of_a_scenario_and_plain_defaults() {
    let schema = schema(&registry(), "scenario");
    for object in schema["definitions"].as_object().unwrap().values().chain([&schema]) {
        for (key, value) in object["properties"].as_object().into_iter().flatten() {
            assert!(value["description"].is_string(), "the key {key} has no comment");
        }
    }
    assert_eq!(schema["definitions"]["NavigationEntry"]["properties"]["cell_size"]["default"], 0.3);
}

/// Gives the number of JSON files.
fn assert_all_pass(folder: &Path) -> usize {
    let check = |path: &Path| {
        let kind = match Checker::new(registry()).check(path).unwrap() {
            FileKind::UtilitySet => "utility",
            kind => kind.name(),
        };
        let json = asset::load(path).unwrap();
        assert_eq!(validator(&registry(), kind)(&json), Ok(()), "{}", path.display());
        1
    };
    let count = |path: &Path| match path.extension() {
        _ if path.is_dir() => assert_all_pass(path),
        Some(extension) if extension == "json" => check(path),
        _ => 0,
    };
    fs::read_dir(folder).unwrap().map(|entry| count(&entry.unwrap().path())).sum()
}

#[test]
fn the_shipped_assets_pass_their_schemas() {
    assert!(assert_all_pass(&checkout().join("crates/wits-games/assets/keep")) > 0);
}
