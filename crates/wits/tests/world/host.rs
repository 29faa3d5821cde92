//! The host can move agents itself, and its mistakes are errors.

use wits::ErrorKind;
use wits::prelude::*;

use crate::scene::*;

#[test]
fn a_host_that_lags_behind_the_intent_still_brings_its_agent_home() {
    let mut world = yard(&WINDING);
    let (mut position, mut velocity, goal) = (at(4.0, 4.0), Vec3::ZERO, at(36.0, 4.0));
    let id = world.spawn(Agent::at(position).moved_by_host().goal(goal)).unwrap();
    for _ in 0..2400 {
        world.set_pose(id, Pose::at(position).velocity(velocity)).unwrap();
        world.step();
        assert_eq!(view(&world, id).position(), position);
        velocity = velocity.lerp(world.intent(id).unwrap().velocity, 0.2);
        position += velocity / 60.0;
    }
    assert_eq!((view(&world, id).status(), view(&world, id).searches()), (AgentStatus::Arrived, 1));
    assert!(gap(position, goal) < 0.2);
}

#[test]
fn a_push_takes_a_search_only_if_the_next_corner_is_out_of_sight() {
    let mut world = yard(&WINDING);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(15.0, 35.0))).unwrap();
    run(&mut world, 60);
    world.set_pose(id, Pose::at(at(2.0, 12.0))).unwrap();
    run(&mut world, 60);
    assert_eq!(view(&world, id).searches(), 1);

    world.set_pose(id, Pose::at(at(25.0, 20.0))).unwrap();
    until(&mut world, id, AgentStatus::Arrived);
    assert_eq!(view(&world, id).searches(), 2);
}

#[test]
fn an_agent_that_falls_off_a_bridge_does_not_arrive_under_its_goal() {
    let mut level = level(&[]);
    level.add("bridge", Part::floor(Vec2::new(2.0, 18.0), Vec2::new(38.0, 22.0), 5.0)).unwrap();
    let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default()).unwrap());
    let id =
        world.spawn(Agent::at(Vec3::new(4.0, 5.0, 20.0)).goal(Vec3::new(36.0, 5.0, 20.0))).unwrap();
    run(&mut world, 60);
    world.set_pose(id, Pose::at(at(8.0, 20.0))).unwrap();
    world.step();
    assert_eq!(view(&world, id).searches(), 2);
    run(&mut world, 900);
    assert_eq!(view(&world, id).status(), AgentStatus::Unreachable);
}

#[test]
fn an_agent_pushed_away_from_its_goal_walks_back() {
    let mut world = yard(&[]);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(6.0, 4.0))).unwrap();
    until(&mut world, id, AgentStatus::Arrived);
    world.set_pose(id, Pose::at(at(9.0, 9.0))).unwrap();
    assert!(until(&mut world, id, AgentStatus::Arrived).len() > 60);
    assert!(gap(view(&world, id).position(), at(6.0, 4.0)) < 0.01);
}

#[test]
fn a_warp_keeps_the_goal_and_drops_the_speed() {
    let mut world = yard(&DIVIDED);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(36.0, 4.0))).unwrap();
    run(&mut world, 60);
    world.warp(id, at(30.0, 30.0)).unwrap();
    assert!(gap(view(&world, id).position(), at(30.0, 30.0)) < 1e-3);
    assert_eq!(view(&world, id).velocity(), Vec3::ZERO);
    until(&mut world, id, AgentStatus::Arrived);
}

#[test]
fn limits_and_filter_can_change_on_the_way() {
    let mut world = yard(&[]);
    world.navigation_mut().add(mud(18.0, -1.0, 22.0, 30.0)).unwrap();
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(36.0, 4.0))).unwrap();
    run(&mut world, 30);
    let mut limits = view(&world, id).limits();
    limits.speed = 8.0;
    world.set_limits(id, limits).unwrap();
    world.set_filter(id, Filter::new().cost("mud", 1.0)).unwrap();
    assert!(until(&mut world, id, AgentStatus::Arrived).len() < 5 * 60);
}

#[test]
fn a_tag_finds_its_agent_until_it_is_despawned() {
    let mut world = yard(&[]);
    let tagged = Agent::at(at(4.0, 4.0)).tag(77).team("keep");
    let id = world.spawn(tagged.clone()).unwrap();
    assert_eq!(
        (world.tagged(77), view(&world, id).tag(), view(&world, id).team()),
        (Some(id), Some(77), Some("keep".into()))
    );
    assert!(world.spawn(tagged.clone()).unwrap_err().message().contains("tag 77"));
    world.despawn(id).unwrap();
    assert_eq!(world.tagged(77), None);
    assert_ne!(world.spawn(tagged).unwrap(), id);
}

#[test]
fn stale_ids_and_bad_numbers_are_errors_that_change_nothing() {
    let mut world = yard(&[]);
    let here = at(4.0, 4.0);
    let [gone, id] = [(); 2].map(|()| world.spawn(Agent::at(here).goal(at(9.0, 9.0))).unwrap());
    world.despawn(gone).unwrap();
    let hash = world.state_hash();

    let stale = [
        world.despawn(gone),
        world.stop(gone),
        world.warp(gone, here),
        world.set_pose(gone, Pose::at(here)),
        world.set_goal(gone, here),
        world.set_goal(id, gone),
        world.finish_link(gone),
        world.intent(AgentId::from_bits(u64::MAX)).map(drop),
        world.spawn(Agent::at(here).goal(gone)).map(drop),
    ];
    assert!(stale.into_iter().all(|result| result.unwrap_err().kind() == ErrorKind::StaleHandle));

    for bad in [f32::NAN, f32::INFINITY, -f32::MAX] {
        let invalid = [
            world.warp(id, Vec3::splat(bad)),
            world.set_goal(id, Vec3::splat(bad)),
            world.set_goal(id, Goal::point(here).within(bad)),
            world.set_goal(id, id),
            world.fail_link(id),
            world.set_pose(id, Pose::at(here).velocity(Vec3::splat(bad))),
            world.set_pose(id, Pose::at(here).rotation(Quat::from_xyzw(bad, 0.0, 0.0, 0.0))),
            world.spawn(Agent::at(Vec3::splat(bad))).map(drop),
            world.spawn(Agent::at(here).speed(bad)).map(drop),
            world.spawn(Agent::at(here).radius(bad)).map(drop),
        ];
        assert!(invalid.into_iter().all(|result| result.unwrap_err().kind() == ErrorKind::Invalid));
    }
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn places_far_beyond_the_world_are_only_out_of_reach() {
    let mut world = yard(&[]);
    let [sent, thrown] =
        [(); 2].map(|()| world.spawn(Agent::at(at(4.0, 4.0)).goal(at(1e15, -1e15))).unwrap());
    world.set_pose(thrown, Pose::at(at(1e15, 1e15))).unwrap();
    until(&mut world, sent, AgentStatus::Unreachable);
    assert_eq!(view(&world, thrown).status(), AgentStatus::OffMesh);
}
