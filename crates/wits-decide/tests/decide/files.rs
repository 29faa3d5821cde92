//! Hot reload from files on disk, and saves that are kept there.

use std::fs;

use wits_core::asset::Files;
use wits_core::stored;
use wits_decide::{Audience, Brain, Hub, Library, Message, Reloaded, SavedBrain};

use crate::scene::{Scene, behavior, library, registry};

#[test]
fn changed_subtree_takes_effect_and_a_broken_one_leaves_the_old_behavior() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    write(
        "main.json",
        r#"{"do": {"parallel": [{"job": "sing"}, {"subtree": "parts/work.json"}]}}"#,
    );
    write("parts/work.json", r#"{"do": {"job": "dig"}}"#);
    write("other.json", r#"{"do": "idle"}"#);
    let mut library = Library::with_files(registry(), Files::folder(folder.path()));
    library.load("other.json").unwrap();
    let mut scene = Scene::of(&library.load("main.json").unwrap());
    scene.run(5);
    assert!(library.refresh().is_empty());

    for broken in ["{\"do\":\n{\"jbo\": \"plant\"}}", "{\"do\":\n{\"job\": "] {
        write("parts/work.json", broken);
        let [Reloaded::Broken(error)] = &library.refresh()[..] else { panic!("{broken} loads") };
        assert!(
            error.file().unwrap().ends_with("parts/work.json") && error.line() == Some(2),
            "{error}"
        );
        assert!(library.refresh().is_empty(), "a fault is reported once");
    }
    fs::remove_file(folder.path().join("parts/work.json")).unwrap();
    assert!(matches!(library.refresh()[..], [Reloaded::Broken(_)]));
    assert_eq!(scene.reload(&library.load("main.json").unwrap()), [""; 0]);

    write("parts/work.json", r#"{"do": {"subtree": "later.json"}}"#);
    assert!(matches!(library.refresh()[..], [Reloaded::Broken(_)]));
    write("parts/later.json", r#"{"do": {"job": "plant"}}"#);
    let [Reloaded::Behavior(edited)] = &library.refresh()[..] else { panic!("no new behavior") };
    assert_eq!(edited.name(), "main.json");
    assert_eq!(scene.reload(edited), ["5: dig aborted"]);
    assert_eq!(scene.run(5), ["6: plant starts"]);
}

#[test]
fn changed_utility_set_is_reloaded() {
    let mut library = library();
    library.parse_utility("set.json", r#"{"options": [{"name": "eat"}]}"#).unwrap();
    library.add("set.json", r#"{"options": [{"name": "sleep"}]}"#);
    assert!(matches!(&library.refresh()[..], [Reloaded::Utility(set)] if set.name() == "set.json"));
}

#[test]
fn layout_comments_and_the_order_of_keys_are_no_edit() {
    let parse = |text: &str| library().parse("main.json", text).unwrap();
    let mut scene = Scene::of(&parse(
        r#"{"do": {"job": "dig", "takes": 2, "fails": {"compare": "level", "above": 1}, "timeout": 5}}"#,
    ));
    scene.run(5);
    let tidied = r#"// The digger.
        {"do": {
            "timeout": 5.0, "fails": {"above": 1, "compare": "level"}, "takes": 2.0, "job": "dig",
        }}"#;
    assert_eq!(scene.reload(&parse(tidied)), [""; 0]);
}

#[test]
fn key_keeps_its_value_through_an_edit_unless_it_was_at_its_default_or_changes_type() {
    let parse = |keys: &str| {
        library().parse("main.json", format!(r#"{{"blackboard": {keys}, "do": "idle"}}"#)).unwrap()
    };
    let mut scene = Scene::of(&parse(r#"{"kept": 1, "untouched": 1, "retyped": 1}"#));
    ["kept", "retyped"].into_iter().for_each(|key| scene.brain.set(key, 5.0).unwrap());
    scene.reload(&parse(r#"{"new": 2, "retyped": true, "untouched": 2, "kept": 2}"#));
    let values = ["new", "retyped", "untouched", "kept"]
        .map(|key| scene.brain.get(key).unwrap().to_string());
    assert_eq!(values, ["2", "true", "2", "5"]);
}

#[test]
fn unnamed_branch_that_has_both_moved_and_changed_is_known_by_what_runs_in_it() {
    let mut scene = Scene::new(r#"{"parallel": [[{"job": "dig", "takes": 1}, {"say": "done"}]]}"#);
    scene.run(30);
    let edited =
        r#"{"parallel": [[{"job": "sing"}], [{"job": "dig", "takes": 1}, {"say": "phew"}]]}"#;
    assert_eq!(scene.reload(&behavior(edited)), [""; 0]);
    assert_eq!(scene.run(60), ["31: sing starts", "61: dig succeeded", "61: phew"]);
}

#[test]
fn numbers_that_are_not_finite_do_not_spoil_a_save() {
    let text = r#"{"blackboard": {"n": 1}, "team": {"t": 2}, "do": [
        {"set": "$n", "to": "level"}, {"set": "$team.t", "to": "level"},
        {"send": "horn", "value": "level", "delay": "level"}, {"say": {"add": ["$n", "$team.t"]}}]}"#;
    for level in [f32::NAN, f32::INFINITY] {
        let mut scene = Scene::of(&library().parse("main.json", text).unwrap());
        scene.village.level = level;
        scene.hub.send(Message::new("drum", Audience::Everyone).value(level).delay(level));
        scene.hub.set_team_value("blue", "t", level);
        assert_eq!(scene.run(1), ["1: 3"]);
        let save = serde_json::to_string(&(&scene.hub, &scene.brain)).unwrap();
        serde_json::from_str::<(Hub, SavedBrain)>(&save).unwrap();
    }
}

/// It has some of every sort of state. The stored samples depend on it, so do not edit it.
const SAMPLE: &str = r#"{"blackboard": {"laps": 0}, "do": {"parallel": [
    {"machine": {
        "day": {"history": "shallow", "transitions": [{"to": "night", "after": 0.25}], "states": {
            "dawn": {"transitions": [{"to": "noon"}]},
            "noon": {"enter": {"say": "noon"}}}},
        "night": {"do": {"job": "sleep", "takes": 1}, "transitions": [{"to": "day", "when": "ended"}]}}},
    {"reactive_selector": [
        {"say": "hey", "cooldown": 1.5, "result": "failed"},
        {"subtree": "count.json", "with": {"total": "$laps"}, "timeout": 9}], "retry_after": 0.5},
    {"utility": [{"for": "foods", "consider": ["taste"], "do": {"job": "eat", "takes": 0.75}}]},
    [{"await": "horn"}, {"random": [{"say": "heads"}, {"say": "tails"}]}]
]}}"#;

const COUNT: &str = r#"{"parameters": {"total": "number"}, "blackboard": {"own": 10}, "do": {"repeat": 3, "do": [
    {"set": "$total", "to": {"add": ["$total", 1]}}, {"set": "$own", "to": {"add": ["$own", 1]}},
    {"wait": 0.4}, {"say": {"add": ["$own", "$total"]}}]}}"#;

#[test]
fn stored_saves_of_the_first_version_go_on_as_the_run_that_made_them() {
    let mut library = library();
    library.add("count.json", COUNT);
    let behavior = library.parse("sample.json", SAMPLE).unwrap();
    let mut scene = Scene::of(&behavior);
    scene.village.foods = vec![0.2, 0.8];
    scene.hub.send(Message::new("horn", Audience::Everyone).delay(1.0));
    scene.run(30);

    let text = serde_json::from_str::<(_, SavedBrain)>(include_str!("version-1.json")).unwrap();
    let binary = stored::unpack(include_bytes!("version-1.brain")).unwrap();
    let expected = scene.clone().run(70);
    assert!(expected.len() >= 7, "{expected:?}");
    for (hub, saved) in [text, binary] {
        let mut loaded = Scene { hub, brain: Brain::restore(&behavior, &saved), ..scene.clone() };
        assert_eq!(loaded.run(70), expected);
    }
}
