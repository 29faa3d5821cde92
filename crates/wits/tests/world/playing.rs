//! A player takes an agent over, and hands it back.

use wits::prelude::*;

use crate::scene::{at, gap, run, spawn, view, yard};

#[test]
fn a_player_has_the_body_of_the_ai_and_no_more() {
    let mut world = yard(&[[30.0, 0.0, 31.0, 40.0]]);
    let [played, own] = [10.0, 20.0].map(|z| world.spawn(Agent::at(at(2.0, z))).unwrap());
    world.set_goal(own, at(28.0, 20.0)).unwrap();
    world.set_controls(played, Controls::moving(Vec3::X * 50.0)).unwrap();
    run(&mut world, 200);
    assert!((view(&world, played).position().x - view(&world, own).position().x).abs() < 0.1);
    assert_eq!(view(&world, played).status(), AgentStatus::Moving);
    run(&mut world, 600);
    assert!((29.0..30.0).contains(&view(&world, played).position().x), "the wall stops it");
}

#[test]
fn a_brain_waits_while_its_agent_is_played_and_goes_on_from_where_it_is_left() {
    let mut world = yard(&[]);
    let guard =
        spawn(&mut world, Agent::at(at(5.0, 5.0)), r#"{"do": [{"go_to": [30, 0, 5]}, "idle"]}"#);
    run(&mut world, 60);
    world.set_controls(guard, Controls::moving(Vec3::Z).facing(Vec3::NEG_X)).unwrap();
    run(&mut world, 240);
    let played = view(&world, guard);
    assert!(played.position().x < 10.0 && played.position().z > 17.0 && played.searches() == 1);
    assert!((played.rotation() * Vec3::NEG_Z).distance(Vec3::NEG_X) < 1e-3);

    let mut copy = world.clone();
    for world in [&mut world, &mut copy] {
        run(world, 10);
        world.set_controls(guard, None).unwrap();
        run(world, 600);
    }
    assert!(gap(view(&world, guard).position(), at(30.0, 5.0)) < 0.6);
    assert_eq!(world.state_hash(), copy.state_hash());
}

#[test]
fn controls_are_saved_and_those_that_are_not_finite_are_refused() {
    let mut world = yard(&[]);
    let hero = world.spawn(Agent::at(at(5.0, 5.0))).unwrap();
    let controls = Controls::moving(Vec3::X).pressing(2);
    world.set_controls(hero, controls).unwrap();
    let error = world.set_controls(hero, controls.aiming_at(Vec3::NAN)).unwrap_err();
    assert!(error.message().contains("aim is not finite"));
    let loaded = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert_eq!(view(&loaded, hero).controls(), Some(controls));
}

#[test]
fn a_brains_walk_and_what_it_holds_are_read_as_a_players_controls() {
    let mut registry = Registry::<()>::with_builtins();
    registry.action_fn("fire", |_, act| {
        act.control(Controls::default().pressing(3));
        Status::Running
    });
    let text =
        r#"{"do": [{"parallel": [{"go_to": [30, 0, 5]}, "fire"], "policy": "race"}, "idle"]}"#;
    let behavior = Library::new(registry).parse("gunner", text).unwrap();
    let mut world = yard(&[]);
    let gunner = world.spawn(Agent::at(at(5.0, 5.0)).behavior(&behavior)).unwrap();
    run(&mut world, 60);
    let input = view(&world, gunner).input();
    assert!(input.movement.abs_diff_eq(Vec3::X, 1e-3) && input.buttons == 8, "{input:?}");
    run(&mut world, 600);
    let input = view(&world, gunner).input();
    assert_eq!((input.movement, input.buttons), (Vec3::ZERO, 0));
}

#[test]
fn circling_keeps_its_distance_and_its_face_to_the_target_until_a_wall_stops_it() {
    let text = r#"{"do": [{"check": "enemy", "retry": true},
        {"circle": "enemy", "distance": 4, "result": "succeeded"}, "idle"]}"#;
    let mut world = yard(&[[19.5, 0.0, 20.5, 19.0]]);
    world.spawn(Agent::at(at(20.0, 20.0)).team("b")).unwrap();
    let fencer = spawn(&mut world, Agent::at(at(20.0, 27.0)).team("a"), text);
    run(&mut world, 180);
    let (place, ahead) =
        (view(&world, fencer).position(), view(&world, fencer).rotation() * Vec3::NEG_Z);
    assert!(place.x > 22.0 && (gap(place, at(20.0, 20.0)) - 4.0).abs() < 0.5, "{place}");
    assert!(ahead.dot((at(20.0, 20.0) - place).normalize()) > 0.99);
    run(&mut world, 600);
    assert!(view(&world, fencer).position().x > 20.5);
}
