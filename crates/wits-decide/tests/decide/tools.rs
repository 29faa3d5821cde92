//! What a host or a tool can learn of behaviors and brains, and do to many at once.

use wits_core::Kind;
use wits_core::trace::StepKind;
use wits_decide::Role;

use crate::scene::{Scene, library};

#[test]
fn behavior_says_where_it_and_its_subtrees_name_messages_and_team_keys() {
    let mut library = library();
    library.add("call.json", "{\"team\": {\"alarm\": 0},\n\"do\": {\"send\": \"horn\"}}");
    let main = r#"{"team": {"alarm": false}, "blackboard": {"n": 0}, "do": [
        {"await": "bell", "into": "$n"},
        {"subtree": "call.json"}, {"subtree": "call.json"}]}"#;
    let behavior = library.parse("main.json", main).unwrap();
    let found = behavior.mentions().iter();
    let found: Vec<_> =
        found.map(|it| (it.name.as_str(), it.role, it.file.to_str().unwrap(), it.line)).collect();
    let expected = [
        ("alarm", Role::TeamKey(Kind::Flag), "main.json", 1),
        ("bell", Role::Awaited, "main.json", 2),
        ("bell", Role::Stored(Kind::Number), "main.json", 2),
        ("alarm", Role::TeamKey(Kind::Number), "call.json", 1),
        ("horn", Role::Sent, "call.json", 2),
    ];
    assert_eq!(found, expected);
}

#[test]
fn doing_names_a_wait_and_calls_an_option_by_its_first_action() {
    let mut scene = Scene::new(r#"{"utility": [{"do": [{"say": 1}, {"wait": 1}]}]}"#);
    scene.run(1);
    assert_eq!(scene.brain.doing().collect::<Vec<_>>(), ["say", "wait"]);
}

#[test]
fn hub_lists_the_steps_of_one_tick_if_asked_to() {
    use StepKind::{Entered, Succeeded};
    let mut scene = Scene::new(r#"{"say": 1}"#);
    scene.run(1);
    assert!(scene.hub.steps().is_empty());
    scene.hub.keep_steps(true);
    scene.run(2);
    let steps: Vec<_> = scene.hub.steps().iter().map(|&(_, node, kind)| (node, kind)).collect();
    assert_eq!(steps, [(0, Entered), (1, Entered), (1, Succeeded), (0, Succeeded)]);
}

#[test]
fn library_reloads_and_restores_many_brains_in_one_call() {
    let mut library = library();
    let mut scene = Scene::of(&library.parse("main.json", r#"{"do": {"job": "dig"}}"#).unwrap());
    scene.run(1);
    library.add("main.json", r#"{"do": {"job": "sow"}}"#);
    assert_eq!(library.reload([&mut scene.brain], &mut scene.hub.turn(&scene.village)).len(), 1);
    assert_eq!(scene.run(1), ["2: dig aborted", "2: sow starts"]);
    scene.brain = library.restore(&[scene.brain.save()]).unwrap().remove(0);
    assert_eq!(scene.stop(), ["2: sow aborted"]);
}

#[test]
fn brain_that_is_dropped_without_a_stop_does_not_end_its_action() {
    let mut scene = Scene::new(r#"{"job": "dig"}"#);
    scene.run(1);
    assert_eq!(scene.clone().stop(), ["1: dig aborted"]);
    drop(scene.brain);
    assert_eq!(scene.hub.drain_commands().count(), 0);
}
