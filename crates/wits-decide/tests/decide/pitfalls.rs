//! Mistakes that behavior libraries are known for.

use wits_decide::{Brain, Curve};

use crate::scene::{Scene, behavior, library};

#[test]
fn walk_whose_guard_fails_is_aborted_once_before_the_next_action_starts() {
    let mut scene =
        Scene::new(r#"{"selector": [{"job": "walk", "if": {"not": "danger"}}, {"job": "hide"}]}"#);
    assert_eq!(scene.run(3), ["1: walk starts"]);
    scene.village.danger = true;
    assert_eq!(scene.run(9), ["4: walk aborted", "4: hide starts"]);
}

#[test]
fn abort_reaches_a_walk_under_a_cooldown() {
    let mut scene = Scene::new(
        r#"{"reactive_selector": [{"job": "hide", "if": "danger"}, {"job": "walk", "cooldown": 5}]}"#,
    );
    scene.run(3);
    scene.village.danger = true;
    assert_eq!(scene.run(9), ["4: walk aborted", "4: hide starts"]);
}

#[test]
fn action_that_has_succeeded_gets_no_abort() {
    let mut scene = Scene::new(r#"[{"job": "dig", "takes": 0.1}, {"job": "plant"}]"#);
    assert_eq!(scene.run(20), ["1: dig starts", "7: dig succeeded", "7: plant starts"]);
    assert_eq!(scene.stop(), ["20: plant aborted"]);
}

#[test]
fn clean_up_turns_the_lights_off_after_an_abort() {
    let mut scene = Scene::new(
        r#"{"reactive_selector": [
            {"job": "hide", "if": "danger"},
            {"do": [{"say": "lights on"}, {"job": "drive"}], "finally": {"say": "lights off"}}
        ]}"#,
    );
    assert_eq!(scene.run(3), ["1: lights on", "1: drive starts"]);
    scene.village.danger = true;
    assert_eq!(scene.run(9), ["4: drive aborted", "4: lights off", "4: hide starts"]);
}

#[test]
fn cooldown_lasts_a_second_for_an_agent_that_thinks_every_20th_tick() {
    let mut scene = Scene::new(r#"{"say": "hey", "cooldown": 1}"#);
    scene.run(19);
    scene.brain.set_interval(20);
    assert_eq!(scene.run(190), ["80: hey", "140: hey", "200: hey"]);
}

#[test]
fn timeout_that_was_aborted_has_its_full_time_again() {
    let mut scene = Scene::new(r#"{"job": "walk", "timeout": 1, "if": {"not": "danger"}}"#);
    scene.run(49);
    scene.village.danger = true;
    assert_eq!(scene.run(1), ["50: walk aborted"]);
    scene.village.danger = false;
    assert_eq!(scene.run(61), ["51: walk starts", "111: walk aborted"]);
}

#[test]
fn reactive_sequence_gets_past_its_wait() {
    let mut scene =
        Scene::new(r#"{"reactive_sequence": [{"not": "danger"}, {"wait": 0.1}, {"job": "walk"}]}"#);
    assert_eq!(scene.run(30), ["7: walk starts"]);
    scene.village.danger = true;
    assert_eq!(scene.run(5), ["31: walk aborted"]);
}

#[test]
fn agent_carries_on_when_an_action_is_cancelled_in_the_tick_it_was_chosen() {
    let mut scene = Scene::new(r#"{"utility": [{"do": {"job": "eat"}}]}"#);
    assert_eq!(scene.run(1), ["1: eat starts"]);
    assert_eq!(scene.stop(), ["1: eat aborted"]);
    assert_eq!(scene.run(5), ["2: eat starts"]);

    let mut scene = Scene::new(
        r#"[{"parallel": [{"utility": [{"do": {"job": "eat"}}]}, "succeed"], "policy": "race"},
            {"job": "walk"}]"#,
    );
    assert_eq!(scene.run(5), ["1: eat starts", "1: eat aborted", "1: walk starts"]);
}

#[test]
fn removing_an_agent_ends_all_its_actions_and_runs_its_clean_ups() {
    let mut scene = Scene::new(
        r#"{"machine": {"work": {"exit": {"say": "bye"}, "do": {
            "parallel": [{"job": "walk"}, {"job": "sing"}],
            "services": [{"every": 1, "do": {"job": "look"}}]
        }}}}"#,
    );
    scene.run(2);
    assert_eq!(scene.stop(), ["2: walk aborted", "2: sing aborted", "2: look aborted", "2: bye"]);
    assert_eq!((scene.brain.doing().count(), scene.stop().len()), (0, 0));
}

#[test]
fn eating_goes_over_to_better_food() {
    let mut scene = Scene::new(
        r#"{"utility": [{"for": "foods", "consider": ["taste"], "do": {"job": "eat"}}]}"#,
    );
    scene.village.foods = vec![0.2, 0.5];
    assert_eq!(scene.run(3), ["1: eat 1 starts"]);
    scene.village.foods.push(0.9);
    assert_eq!(scene.run(3), ["4: eat 1 aborted", "4: eat 2 starts"]);
}

#[test]
fn input_that_hovers_at_a_threshold_causes_one_switch() {
    let starts = |node: &str| {
        let mut scene = Scene::new(node);
        let news = (0..200).flat_map(|tick| {
            scene.village.level = if tick % 2 == 0 { 0.48 } else { 0.52 };
            scene.run(1)
        });
        news.filter(|line| line.ends_with("starts")).count()
    };
    let tree = r#"{"reactive_selector": [
        {"job": "eat", "if": {"compare": "level", "above": 0.5, "margin": 0.1}}, {"job": "play"}]}"#;
    let utility = r#"{"utility": [
        {"do": {"job": "eat"}, "consider": ["level"]}, {"do": {"job": "play"}, "weight": 0.5}]}"#;
    assert_eq!((starts(tree), starts(utility)), (2, 1));
    assert_eq!(starts(&tree.replace("0.1", "0")), 200);
}

#[test]
fn two_uses_of_a_subtree_share_no_state() {
    let mut library = library();
    library.add(
        "count.json",
        r#"{"parameters": {"step": "number"}, "blackboard": {"sum": 0}, "do": {"repeat": 2, "do": [
            {"wait": "$step"}, {"set": "$sum", "to": {"add": ["$sum", "$step"]}}, {"say": "$sum"}]}}"#,
    );
    let both = r#"{"do": {"parallel": [
        {"subtree": "count.json", "with": {"step": 1}}, {"subtree": "count.json", "with": {"step": 1.5}}]}}"#;
    let mut scene = Scene::of(&library.parse("main.json", both).unwrap());
    assert_eq!(scene.run(181), ["61: 1", "91: 1.5", "121: 2", "181: 3"]);
}

#[test]
fn stunned_agent_goes_on_from_where_it_was() {
    let plan = r#"[{"say": "ho"}, {"job": "dig", "takes": 1}, {"job": "plant"}]"#;
    let mut by_host = Scene::new(plan);
    let mut by_itself = Scene::new(&format!(r#"{{"do": {plan}, "pause_while": "danger"}}"#));
    let story = |scene: &mut Scene, stun: fn(&mut Scene, bool)| {
        let mut news = scene.run(30);
        stun(scene, true);
        news.extend(scene.run(100));
        stun(scene, false);
        [news, scene.run(100)].concat()
    };
    let expected = [
        "1: ho",
        "1: dig starts",
        "31: dig pauses",
        "131: dig goes on",
        "161: dig succeeded",
        "161: plant starts",
    ];
    assert_eq!(story(&mut by_host, |scene, is_on| scene.brain.set_paused(is_on)), expected);
    assert_eq!(story(&mut by_itself, |scene, is_on| scene.village.danger = is_on), expected);
}

#[test]
fn run_that_is_saved_during_a_wait_goes_on_as_it_would_have() {
    let node = r#"[{"wait": 1, "vary": 0.5}, {"random": [{"say": "tick"}, {"say": "tock"}]}]"#;
    let mut scene = Scene::new(node);
    scene.run(20);
    let save = serde_json::to_string(&(&scene.hub, &scene.brain)).unwrap();
    let (hub, saved) = serde_json::from_str(&save).unwrap();
    let mut loaded =
        Scene { hub, brain: Brain::restore(&behavior(node), &saved), ..Scene::new(node) };

    let expected = scene.run(1000);
    assert!(expected.len() > 10);
    assert_eq!(loaded.run(1000), expected);
}

#[test]
fn edit_aborts_removed_actions_and_lets_the_others_go_on() {
    let mut scene = Scene::new(r#"{"parallel": [{"job": "sing"}, {"job": "dig", "takes": 1}]}"#);
    scene.run(30);
    let edited = behavior(r#"{"parallel": [{"job": "dig", "takes": 1}, {"job": "hum"}]}"#);
    assert_eq!(scene.reload(&edited), ["30: sing aborted"]);
    assert_eq!(scene.run(60), ["31: hum starts", "61: dig succeeded"]);
}

#[test]
fn rising_logit_gives_1_at_1() {
    assert_eq!(Curve::from_json(r#""logit""#).unwrap().at(1.0), 1.0);
}

#[test]
fn child_that_keeps_failing_does_not_keep_an_earlier_one_from_its_retry() {
    let mut scene = Scene::new(
        r#"{"reactive_selector": [
            {"do": [{"say": "chase"}, "fail"]}, {"if": "danger", "job": "hide", "takes": 0, "fails": true}, "idle"
        ]}"#,
    );
    let news = (0..150).flat_map(|tick| {
        scene.village.danger = tick % 10 == 5;
        scene.run(1)
    });
    let chases: Vec<String> = news.filter(|line| line.ends_with("chase")).collect();
    assert_eq!(chases, ["1: chase", "61: chase", "121: chase"]);
}

#[test]
fn option_that_is_removed_is_not_taken_for_another_that_does_the_same_action() {
    let eat = r#"{"do": {"job": "eat"}, "interruptible": false}"#;
    let flee = r#"{"do": {"job": "flee"}, "interruptible": false, "if": "danger"}"#;
    let mut scene = Scene::new(&format!(r#"{{"utility": [{eat}, {flee}]}}"#));
    scene.run(1);
    assert_eq!(scene.reload(&behavior(&format!(r#"{{"utility": [{flee}]}}"#))), ["1: eat aborted"]);
    assert_eq!(scene.run(5), [""; 0]);
}
