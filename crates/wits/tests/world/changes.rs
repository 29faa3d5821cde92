//! Agents react to changes that concern them, and to no others.

use wits::prelude::*;

use crate::scene::*;

#[test]
fn mud_ahead_reroutes_one_agent_and_others_do_not_search() {
    let mut world = yard(&[]);
    let [near, far] =
        [10.0, 30.0].map(|z| world.spawn(Agent::at(at(4.0, z)).goal(at(36.0, z))).unwrap());
    run(&mut world, 120);
    world.navigation_mut().add(mud(20.0, 6.0, 24.0, 14.0)).unwrap();
    world.navigation_mut().add(mud(3.0, 28.0, 6.0, 32.0)).unwrap();
    let trail = until(&mut world, near, AgentStatus::Arrived);
    assert!(!trail.iter().any(|&point| is_in_mud(&world, point)));
    assert_eq!([near, far].map(|id| view(&world, id).searches()), [2, 1]);
}

#[test]
fn an_agent_keeps_walking_while_its_new_search_waits() {
    let mut world = with_budget(mesh(&WINDING), 20);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(36.0, 4.0))).unwrap();
    until(&mut world, id, AgentStatus::Moving);
    run(&mut world, 60);
    world.navigation_mut().add(block(24.0, 18.0, 28.0, 22.0)).unwrap();
    for _ in 0..5 {
        world.step();
        assert_eq!(world.search_stats().waiting, 1);
        assert!(view(&world, id).velocity().length() > 3.4);
    }
    until(&mut world, id, AgentStatus::Arrived);
}

#[test]
fn a_wall_that_falls_lets_a_waiting_agent_through() {
    let (mut level, mut world) = (level(&DIVIDED), yard(&DIVIDED));
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(36.0, 4.0))).unwrap();
    until(&mut world, id, AgentStatus::Unreachable);
    let rubble = level.remove("wall").unwrap();
    world.navigation_mut().rebake(&level, rubble).unwrap();
    until(&mut world, id, AgentStatus::Arrived);
}

#[test]
fn an_agent_spawned_in_the_air_lands_on_the_highest_ground_below() {
    let mut level = level(&[]);
    level.add("roof", Part::floor(Vec2::ZERO, Vec2::splat(10.0), 8.0)).unwrap();
    let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default()).unwrap());
    let [on_roof, in_yard] = [5.0, 20.0]
        .map(|x| world.spawn(Agent::at(Vec3::new(x, 50.0, 5.0)).goal(at(30.0, 30.0))).unwrap());
    assert!((view(&world, on_roof).position().y - 8.0).abs() < 0.3);
    until(&mut world, in_yard, AgentStatus::Arrived);
}

#[test]
fn an_agent_under_a_crate_upstairs_does_not_fall_through_the_floor() {
    let mut level = level(&[]);
    level.add("loft", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 3.2)).unwrap();
    let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default()).unwrap());
    let loft = Vec3::new(10.0, 3.2, 10.0);
    let covered = world.spawn(Agent::at(loft)).unwrap();
    let crate_id = world
        .navigation_mut()
        .add(Obstacle::cuboid(loft + Vec3::Y, Vec3::new(5.0, 2.0, 5.0)))
        .unwrap();
    let spawned_inside = world.spawn(ghost(loft)).unwrap();
    for status in [AgentStatus::OffMesh, AgentStatus::Idle] {
        run(&mut world, 30);
        for agent in [covered, spawned_inside].map(|id| view(&world, id)) {
            assert_eq!((agent.status(), agent.position()), (status, loft));
            assert_eq!(agent.mesh().height(loft) == Some(3.2), status == AgentStatus::Idle);
        }
        world.navigation_mut().remove(crate_id).ok();
    }
}

#[test]
fn an_agent_with_no_ground_says_so_and_goes_on_when_it_is_put_back() {
    let mut world = yard(&[]);
    let id = world.spawn(Agent::at(at(-20.0, 4.0)).goal(at(30.0, 4.0))).unwrap();
    assert_eq!(view(&world, id).status(), AgentStatus::OffMesh);
    assert!(matches!(run(&mut world, 30)[..], [Event::LeftMesh { .. }]));
    assert_eq!((view(&world, id).position(), view(&world, id).searches()), (at(-20.0, 4.0), 0));

    world.set_pose(id, Pose::at(at(-0.5, 4.0))).unwrap();
    assert!(matches!(run(&mut world, 900)[..], [Event::FoundMesh { .. }, Event::Arrived { .. }]));
}

#[test]
fn an_agent_steps_out_of_a_small_obstacle_and_waits_out_a_large_one() {
    let mut world = yard(&[]);
    let [under_crate, under_house] =
        [10.0, 30.0].map(|z| world.spawn(Agent::at(at(10.0, z)).goal(at(36.0, z))).unwrap());
    world.step();
    let ids = world
        .navigation_mut()
        .add_all([block(9.7, 9.7, 10.3, 10.3), block(5.0, 25.0, 15.0, 35.0)])
        .unwrap();
    until(&mut world, under_crate, AgentStatus::Arrived);
    assert_eq!(view(&world, under_house).status(), AgentStatus::OffMesh);

    world.navigation_mut().remove(ids[1]).unwrap();
    until(&mut world, under_house, AgentStatus::Arrived);
}

#[test]
fn an_agent_waits_for_its_tile_to_be_loaded() {
    let mut world = yard(&[]);
    let ids: Vec<_> = world.navigation().meshes()[0].tiles().map(|tile| tile.id()).collect();
    let tiles = world.navigation_mut().drop_tiles(0, ids);
    let id = world.spawn(Agent::at(Vec3::new(4.0, 20.0, 4.0)).goal(at(30.0, 30.0))).unwrap();
    until(&mut world, id, AgentStatus::OffMesh);
    world.navigation_mut().load_tiles(0, tiles).unwrap();
    until(&mut world, id, AgentStatus::Arrived);
}

#[test]
fn meshes_replaced_by_narrower_ones_leave_a_wide_agent_off_the_mesh() {
    let mut world = yard(&[]);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(30.0, 30.0))).unwrap();
    world.step();
    let narrow = NavMesh::bake(&level(&[]), &BakeSettings::authored()).unwrap();
    let wide = std::mem::replace(world.navigation_mut(), narrow.into());
    until(&mut world, id, AgentStatus::OffMesh);
    *world.navigation_mut() = wide;
    until(&mut world, id, AgentStatus::Arrived);
}
