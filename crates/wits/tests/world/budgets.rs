//! No tick does more than its share of work, and no agent starves.

use wits::prelude::*;

use crate::scene::*;

fn has_path(world: &World, id: AgentId) -> bool {
    !view(world, id).route().is_empty()
}

#[test]
fn a_small_scene_gets_all_its_paths_in_the_first_tick() {
    let mut world = yard(&WINDING);
    for index in 0..100 {
        let z = 2.0 + index as f32 * 0.3;
        world.spawn(Agent::at(at(4.0, z)).goal(at(36.0, z))).unwrap();
    }
    world.step();
    assert!(world.agents().all(|agent| agent.status() == AgentStatus::Moving));
}

#[test]
fn a_tight_budget_serves_agents_in_order_however_often_one_asks() {
    let mut world = with_budget(mesh(&WINDING), 60);
    let restless = world.spawn(ghost(at(4.0, 4.0))).unwrap();
    let ids: Vec<_> = (2..22)
        .map(|z| world.spawn(ghost(at(4.0, z as f32)).goal(at(36.0, z as f32))).unwrap())
        .collect();
    let mut ticks = 0;
    while !ids.iter().all(|&id| has_path(&world, id)) {
        world.set_goal(restless, at(36.0, if ticks % 2 == 0 { 4.0 } else { 36.0 })).unwrap();
        world.step();
        assert!(ids.iter().map(|&id| !has_path(&world, id)).is_sorted());
        assert!(
            ids.iter().all(|&id| has_path(&world, id)
                || view(&world, id).status() == AgentStatus::WaitingForPath)
        );
        ticks += 1;
        assert!(ticks < 1000);
    }
    assert!(ticks > 20);
}

#[test]
fn a_crowd_with_one_goal_shares_a_search_and_those_cut_off_do_not() {
    let mut world = with_budget(mesh(&WINDING), 500);
    world.navigation_mut().add(block(-1.0, 5.0, 10.5, 6.0)).unwrap();
    let goal = at(36.0, 4.0);
    let locked_in = world.spawn(Agent::at(at(4.0, 2.0)).goal(goal)).unwrap();
    let crowd: Vec<_> = (0..40)
        .map(|index| {
            world.spawn(ghost(at(4.0, 8.0 + index as f32 * 0.5)).speed(8.0).goal(goal)).unwrap()
        })
        .collect();
    let picky = world
        .spawn(Agent::at(at(4.0, 9.0)).speed(8.0).filter(Filter::new().forbid("mud")).goal(goal))
        .unwrap();
    run(&mut world, 1500);
    assert!(
        crowd.iter().chain([&picky]).all(|&id| view(&world, id).status() == AgentStatus::Arrived)
    );
    assert_eq!(view(&world, locked_in).status(), AgentStatus::Unreachable);
    assert_eq!(world.search_stats().shared_paths, 40);
}

#[test]
fn agents_despawned_or_stopped_while_they_wait_hold_nobody_up() {
    let mut world = with_budget(mesh(&WINDING), 20);
    let [first, second, third] =
        [4.0, 5.0, 6.0].map(|z| world.spawn(Agent::at(at(4.0, z)).goal(at(36.0, z))).unwrap());
    world.step();
    world.despawn(first).unwrap();
    world.stop(second).unwrap();
    world.step();
    assert_eq!([second, third].map(|id| view(&world, id).searches()), [0, 1]);
    until(&mut world, third, AgentStatus::Arrived);
}

#[test]
fn the_index_is_rebuilt_only_after_changes_have_stopped() {
    let mut world = yard(&WINDING);
    let cart = block(3.0, 3.0, 4.0, 4.0);
    let id = world.navigation_mut().add(cart.clone()).unwrap();
    for tick in 0..60 {
        world.navigation_mut().set(id, cart.moved_by(Vec3::Z * (0.1 * tick as f32 + 0.1))).unwrap();
        let untouched = world.navigation().state_hash();
        world.step();
        assert_eq!(world.navigation().state_hash(), untouched);
    }
    run(&mut world, 60);
    assert!(world.navigation().has_index());
}

#[test]
fn a_budget_of_nothing_is_refused() {
    let mut settings = WorldSettings::default();
    settings.search_budget = 0;
    assert!(
        World::with_settings(mesh(&[]), &settings).unwrap_err().message().contains("search_budget")
    );
}
