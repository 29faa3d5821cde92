//! Who wins when several transitions, targets or guards want to.

use wits_decide::{Audience, Brain, Message};

use crate::scene::Scene;

#[test]
fn first_open_any_state_transition_holds_back_the_later_ones() {
    let mut scene = Scene::new(
        r#"{"machine": {"calm": {}, "flee": {"do": {"job": "flee"}}, "eat": {"do": {"job": "eat"}}},
        "transitions": [{"to": "flee", "if": {"level": {}, "above": 5, "margin": 1}}, {"to": "eat", "if": "danger"}]}"#,
    );
    (scene.village.level, scene.village.danger) = (6.0, true);
    assert_eq!(scene.run(10), ["2: flee starts"]);
    scene.village.level = 4.5;
    assert_eq!(scene.run(10), [""; 0]);
    scene.village.level = 3.0;
    assert_eq!(scene.run(10), ["21: flee aborted", "21: eat starts"]);
}

#[test]
fn state_that_an_any_state_transition_holds_may_still_leave_by_its_own() {
    let mut scene = Scene::new(
        r#"{"machine": {"down": {"transitions": [{"to": "up", "after": 0.5}]}, "up": {"enter": {"say": "up"}}},
        "transitions": [{"to": "down", "if": "danger"}]}"#,
    );
    scene.village.danger = true;
    assert_eq!(scene.run(40), ["31: up"]);
}

#[test]
fn transitions_into_a_states_own_substates_do_not_flip_either() {
    let mut scene = Scene::new(
        r#"{"machine": {"all": {"states": {"a": {"do": {"job": "a"}}, "b": {"do": {"job": "b"}}},
        "transitions": [{"to": "a", "if": "danger"}, {"to": "b"}]}}}"#,
    );
    scene.village.danger = true;
    assert_eq!(scene.run(10), ["1: a starts"]);
}

#[test]
fn option_rests_only_with_the_target_that_failed_also_across_a_save() {
    let mut scene = Scene::new(
        r#"{"retry_after": 0.5, "utility": [{"do": {"job": "sulk"}, "weight": 0.1},
        {"for": "foods", "consider": ["taste"], "do": {"selector": [
            {"if": {"taste": {}, "above": 0.8}, "job": "gag", "takes": 0, "fails": true},
            {"if": {"taste": {}, "below": 0.8}, "job": "eat"}]}}]}"#,
    );
    scene.village.foods = vec![0.5, 0.9];
    assert_eq!(scene.run(10), ["1: gag 1 starts", "1: gag 1 failed", "1: eat 0 starts"]);
    let saved = serde_json::from_str(&serde_json::to_string(&scene.brain).unwrap()).unwrap();
    scene.brain = Brain::restore(scene.brain.behavior(), &saved);
    assert_eq!(scene.run(21)[..2], ["31: eat 0 aborted", "31: gag 1 starts"]);
}

#[test]
fn option_that_fails_with_very_many_targets_rests_as_a_whole() {
    let mut scene = Scene::new(
        r#"{"utility": [{"do": {"job": "sulk"}, "weight": 0.1}, {"for": "foods", "do": [{"say": "no"}, "fail"]}]}"#,
    );
    scene.village.foods = vec![1.0; 1000];
    let news = scene.run(30);
    assert_eq!((news.len(), &*news[65]), (66, "1: sulk starts"));
}

#[test]
fn guard_on_a_message_lets_its_node_finish_if_it_is_not_watched() {
    let run = |abort: &str| {
        let mut scene = Scene::new(&format!(
            r#"{{"selector": [{{"if": {{"received": "horn"}}, "abort": "{abort}", "job": "run", "takes": 0.5}}, "idle"]}}"#
        ));
        scene.run(1);
        scene.hub.send(Message::new("horn", Audience::Everyone));
        scene.run(40)
    };
    assert_eq!(run("lower"), ["2: run starts", "32: run succeeded"]);
    assert_eq!(run("both"), ["2: run starts", "3: run aborted"]);
}

#[test]
fn guard_at_the_start_of_a_sequence_takes_over_for_it() {
    let mut scene = Scene::new(
        r#"{"selector": [[{"if": "danger", "abort": "lower", "job": "run"}, "idle"], {"job": "dig"}]}"#,
    );
    scene.run(1);
    scene.village.danger = true;
    assert_eq!(scene.run(1), ["2: dig aborted", "2: run starts"]);
}
