//! The built-in actions and inputs, each in a small scene.

use wits::prelude::*;
use wits::trace::{Record, StepKind};
use wits::{InfluenceMap, LayerSettings};

use crate::scene::{DIVIDED, at, gap, level, run, seen_yard, spawn, view};

/// Runs one node once, and then notes how it ended.
pub(crate) fn once(node: &str) -> String {
    format!(
        r#"{{"blackboard": {{"target": "agent", "spot": "place", "ended": "name"}}, "do": [
            {{"selector": [[{node}, {{"set": "$ended", "to": "well"}}], {{"set": "$ended", "to": "badly"}}]}}, "idle"]}}"#
    )
}

/// Steps until that node has ended. Gives whether it succeeded, and where the agent was in each tick.
#[track_caller]
pub(crate) fn finish(world: &mut World, id: AgentId) -> (bool, Vec<Vec3>) {
    let mut trail = Vec::new();
    for _ in 0..6000 {
        world.step();
        trail.push(view(world, id).position());
        if let Some(ended) = world.brain(id).unwrap().get("ended").unwrap().name() {
            return (ended == "well", trail);
        }
    }
    panic!("it never ended: {:?}", view(world, id));
}

pub(crate) fn passes(trail: &[Vec3], point: Vec3) -> Option<usize> {
    trail.iter().position(|&place| gap(place, point) < 0.6)
}

pub(crate) fn guard(x: f32, z: f32) -> Agent {
    Agent::at(at(x, z)).team("keep")
}

pub(crate) const SPOT_ENEMY: &str =
    r#"{"check": "enemy", "retry": true}, {"set": "$target", "to": "enemy"}"#;

#[test]
fn go_to_keeps_its_pace_and_succeeds_on_arrival() {
    let mut world = seen_yard(&[]);
    let id = spawn(
        &mut world,
        guard(5.0, 5.0).speed(4.0),
        &once(r#"{"go_to": [25, 0, 5], "pace": 0.5}"#),
    );
    let (has_succeeded, trail) = finish(&mut world, id);
    assert!(has_succeeded && gap(trail[trail.len() - 1], at(25.0, 5.0)) < 0.1);
    assert!((600..630).contains(&trail.len()), "20 m at 2 m/s took {} ticks", trail.len());
}

#[test]
fn go_to_behind_a_wall_fails_and_says_why_however_near_it_is() {
    let mut world = seen_yard(&DIVIDED);
    let id = spawn(&mut world, guard(18.9, 5.0), &once(r#"{"go_to": [30, 0, 5]}"#));
    let near =
        spawn(&mut world, guard(18.9, 9.0), &once(r#"{"go_to": [21.2, 0, 9], "within": 2}"#));
    world.set_tracing(true);
    let mut reasons = Vec::new();
    for _ in 0..200 {
        world.step();
        reasons.extend(world.trace().unwrap().records().iter().filter_map(|record| match record {
            Record::Step(step) if step.kind == StepKind::Failed && step.agent == id => {
                Some(step.reason.clone())
            }
            _ => None,
        }));
    }
    assert!(reasons.iter().any(|reason| reason == "no path leads there"), "{reasons:?}");
    assert!(!finish(&mut world, near).0);
}

#[test]
fn patrol_goes_round_and_passes_over_one_out_of_reach() {
    let mut world = seen_yard(&DIVIDED);
    let json = once(
        r#"{"patrol": [[5, 0, 5], [30, 0, 5], [15, 0, 15], [5, 0, 15]], "pace": 1, "timeout": 30}"#,
    );
    let id = spawn(&mut world, guard(14.0, 18.0), &json);
    let (_, trail) = finish(&mut world, id);
    let order =
        [at(15.0, 15.0), at(5.0, 15.0), at(5.0, 5.0)].map(|point| passes(&trail, point).unwrap());
    assert!(order.is_sorted(), "{order:?}");
    assert!(passes(&trail[order[2]..], at(5.0, 15.0)).is_some());
}

#[test]
fn patrol_that_does_not_loop_pauses_at_each_point_and_ends() {
    let mut world = seen_yard(&[]);
    let json = once(r#"{"patrol": [[10, 0, 5], [5, 0, 5]], "loop": false, "pause": 2}"#);
    let id = spawn(&mut world, guard(5.0, 6.0), &json);
    let (has_succeeded, trail) = finish(&mut world, id);
    let still = |point| {
        trail.windows(2).filter(|pair| pair[0] == pair[1] && gap(pair[0], point) < 0.1).count()
    };
    assert!(has_succeeded);
    assert!([at(10.0, 5.0), at(5.0, 5.0)].iter().all(|&point| (119..125).contains(&still(point))));
}

#[test]
fn chase_catches_a_slower_runner_and_strikes_it() {
    let mut world = seen_yard(&[]);
    let id = spawn(
        &mut world,
        guard(5.0, 38.0).speed(5.0),
        &once(&format!(r#"{SPOT_ENEMY}, "chase", {{"strike": {{}}, "damage": 7}}"#)),
    );
    let thief = Agent::at(at(7.0, 31.0)).team("raiders").speed(3.0).goal(at(20.0, 2.0));
    let thief = world.spawn(thief.senses(Senses::default())).unwrap();
    assert!(finish(&mut world, id).0);
    assert!(gap(view(&world, id).position(), view(&world, thief).position()) < 1.6);
    assert_eq!(view(&world, thief).status(), AgentStatus::Moving);
    run(&mut world, 30);
    assert_eq!(view(&world, thief).contact(id).unwrap().damage, 7.0);
}

#[test]
fn chase_goes_where_the_target_was_last_seen_and_not_where_it_is() {
    let mut world = seen_yard(&[[20.0, 0.0, 21.0, 36.0]]);
    let id = spawn(&mut world, guard(10.0, 25.0), &once(&format!(r#"{SPOT_ENEMY}, "chase""#)));
    let thief = world.spawn(Agent::at(at(10.0, 10.0)).team("raiders")).unwrap();
    while view(&world, id).velocity() == Vec3::ZERO {
        world.step();
    }
    world.warp(thief, at(35.0, 30.0)).unwrap();
    assert!(!finish(&mut world, id).0);
    assert!(gap(view(&world, id).position(), at(10.0, 10.0)) < 0.6);
}

#[test]
fn flee_puts_the_distance_between_itself_and_the_threat() {
    let mut world = seen_yard(&[]);
    let id =
        spawn(&mut world, guard(20.0, 20.0), &once(r#"{"flee": [18, 0, 20], "distance": 14}"#));
    let (has_succeeded, trail) = finish(&mut world, id);
    assert!(has_succeeded && gap(trail[trail.len() - 1], at(18.0, 20.0)) >= 14.0);
    assert!(
        trail.len() < 330 && trail.iter().all(|&place| gap(place, at(18.0, 20.0)) >= 2.0),
        "{}",
        trail.len()
    );

    let mut cell = seen_yard(&[[0.0, 6.0, 7.0, 7.0], [6.0, 0.0, 7.0, 7.0]]);
    let id = spawn(&mut cell, guard(3.0, 3.0), &once(r#"{"flee": [5, 0, 5]}"#));
    assert!(!finish(&mut cell, id).0);
}

#[test]
fn look_at_and_look_around_turn_on_the_spot() {
    let mut world = seen_yard(&[]);
    let id = spawn(&mut world, guard(20.0, 20.0), &once(r#"{"look_at": [30, 0, 20]}"#));
    assert!(finish(&mut world, id).0);
    assert!((view(&world, id).rotation() * Vec3::NEG_Z).distance(Vec3::X) < 0.1);

    // A thief behind its back is found only by turning.
    for (node, is_found) in [(r#"{"wait": 4}"#, false), (r#"{"look_around": 4}"#, true)] {
        let mut world = seen_yard(&[]);
        let id = spawn(&mut world, guard(20.0, 20.0), &once(node));
        let thief = world.spawn(Agent::at(at(20.0, 25.0)).team("raiders")).unwrap();
        let (_, trail) = finish(&mut world, id);
        assert!((241..if is_found { 260 } else { 242 }).contains(&trail.len()), "{}", trail.len());
        assert!(gap(trail[240], at(20.0, 20.0)) < 0.01);
        assert_eq!(view(&world, id).contact(thief).is_some(), is_found);
        assert!((view(&world, id).rotation() * Vec3::NEG_Z).distance(Vec3::NEG_Z) < 0.1);
    }
}

#[test]
fn search_looks_behind_what_hides_the_ground_and_leaves_no_claim() {
    let mut found = 0;
    for seed in 0..10 {
        let walls = [[22.0, 17.0, 23.0, 23.0]];
        let mut settings = WorldSettings::default();
        settings.seed = seed;
        let mut world = World::with_settings(crate::scene::mesh(&walls), &settings).unwrap();
        world.set_level(&level(&walls));
        let id =
            spawn(&mut world, guard(10.0, 20.0), &once(r#"{"search": [20, 0, 20], "radius": 7}"#));
        let thief = world.spawn(Agent::at(at(23.8, 20.0)).team("raiders")).unwrap();
        let mut senses = Senses::default();
        senses.memory_time = 100.0;
        world.set_senses(id, senses).unwrap();
        let (has_succeeded, trail) = finish(&mut world, id);
        assert!(has_succeeded && trail.iter().any(|&place| gap(place, at(20.0, 20.0)) < 1.1));
        assert_eq!(world.claims().iter().count(), 0);
        found += u32::from(view(&world, id).contact(thief).is_some());
    }
    assert!(found >= 9, "{found}");
}

#[test]
fn two_agents_that_pick_one_cover_spot_in_one_tick_get_the_best_and_the_next_best() {
    let walls = [[18.0, 19.0, 23.0, 20.0]];
    let (threat, json) = (at(20.0, 5.0), once(r#"{"take_cover": [20, 0, 5]}"#));
    let hide = |count| {
        let mut world = seen_yard(&walls);
        let ids: Vec<_> = (0..count).map(|_| spawn(&mut world, guard(14.0, 24.0), &json)).collect();
        world.step();
        let spots: Vec<_> = ids.iter().map(|&id| world.claims().of(id).unwrap().position).collect();
        for (&id, &spot) in ids.iter().zip(&spots) {
            assert!(finish(&mut world, id).0 && gap(view(&world, id).position(), spot) < 0.1);
            assert!(!world.geometry().is_clear(threat + Vec3::Y, spot + Vec3::Y));
        }
        (world, ids, spots)
    };
    let (mut world, ids, spots) = hide(2);
    assert_eq!(spots[0], hide(1).2[0]);
    assert!(gap(spots[0], spots[1]) >= 1.0);

    world.set_goal(ids[0], at(5.0, 35.0)).unwrap();
    run(&mut world, 120);
    assert_eq!(world.claims().iter().map(|claim| claim.owner).collect::<Vec<_>>(), [ids[1]]);
}

#[test]
fn find_takes_arguments_and_names_the_registrys_lists_and_inputs() {
    let mut world = seen_yard(&[]);
    let query = r#"{"parameters": {"far": "number"}, "generate": {"host": "enemies"},
        "tests": [{"host": "distance", "at_most": "$far", "prefer": "high"}]}"#;
    let node = format!(
        r#"{{"wait": 3}}, {{"find": {query}, "with": {{"far": {{"add": [5, 7]}}}}, "into": "$spot", "agent_into": "$target"}}"#
    );
    let id = spawn(&mut world, guard(20.0, 30.0), &once(&node));
    let thieves =
        [25.0, 20.0, 15.0].map(|z| world.spawn(Agent::at(at(20.0, z)).team("raiders")).unwrap());
    assert!(finish(&mut world, id).0);
    let brain = world.brain(id).unwrap();
    assert_eq!(brain.get("target"), Some(&thieves[1].into()));
    assert!(gap(brain.get("spot").unwrap().point().unwrap(), at(20.0, 20.0)) < 0.01);
}

#[test]
fn thrown_noise_draws_a_guard_without_giving_the_thrower_away() {
    let mut world = seen_yard(&[]);
    let listen = once(r#"{"check": {"noise": "stone"}, "retry": true}, {"go_to": "noise"}"#);
    let id = spawn(&mut world, guard(20.0, 20.0), &listen);
    let throw = once(r#"{"make_noise": "stone", "at": [26, 0, 14]}"#);
    let thief = spawn(&mut world, Agent::at(at(20.0, 30.0)).team("raiders"), &throw);
    assert!(finish(&mut world, id).0);
    assert!(
        gap(view(&world, id).position(), at(26.0, 14.0)) < 0.1
            && view(&world, id).contact(thief).is_none()
    );
}

#[test]
fn inputs_give_what_the_agent_knows() {
    let walls = [[24.0, 0.0, 25.0, 40.0]];
    let holds = |condition: &str| {
        let mut world = seen_yard(&walls);
        let mut map = InfluenceMap::new(level(&walls).bounds(), 1.0).unwrap();
        map.add_layer("fear", LayerSettings::default()).unwrap();
        world.set_influence(map);
        let json = once(&format!(
            r#"{{"stamp": "fear"}}, {{"wait": 3}}, {{"set": "$target", "to": "enemy"}}, {condition}"#
        ));
        let id = spawn(&mut world, guard(20.0, 20.0), &json);
        for (x, z) in [(17.0, 16.0), (20.0, 10.0), (27.0, 12.0)] {
            world.spawn(Agent::at(at(x, z)).team("raiders")).unwrap();
        }
        finish(&mut world, id).0
    };
    let truths = r#"{"all": [
        {"distance": {}, "above": 4.99, "below": 5.01}, {"angle": {}, "above": 36.8, "below": 36.9},
        {"compare": "enemy_count", "is": 2}, "can_see", "knows", "is_hostile", {"confidence": {}, "is": 1},
        {"time_since_sensed": {}, "below": 0.1}, {"damage_from": {}, "is": 0}, {"not": "attacker"},
        {"distance": {"predicted_position": {}}, "from": [17, 0, 16], "below": 0.3},
        {"distance": {"add": ["position", "facing"]}, "from": [20, 0, 19], "below": 0.3},
        "can_reach", {"not": {"can_reach": [30, 0, 20]}}, "clear_line", {"not": {"clear_line": [30, 0, 20]}},
        {"influence": "fear", "above": 0.7}, {"influence": "fear", "at": [10, 0, 20], "is": 0},
        {"compare": "time", "at_least": 2.99, "below": 3.01}, {"compare": "speed", "is": 0}, {"not": "noise"}
    ]}"#;
    assert!(holds(truths));
    assert!(!holds(r#"{"compare": "enemy_count", "is": 3}"#));
}
