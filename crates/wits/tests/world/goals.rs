//! Agents reach their goals, follow those that move, and say so when they cannot.

use wits::prelude::*;

use crate::scene::*;

#[test]
fn an_agent_arrives_once_within_its_limits_and_then_stands_still() {
    let mut world = yard(&WINDING);
    let goal = at(36.0, 4.0);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).speed(6.0).acceleration(9.0).goal(goal)).unwrap();
    let (mut arrivals, mut before) = (0, view(&world, id).velocity());
    for _ in 0..1500 {
        arrivals += run(&mut world, 1)
            .iter()
            .filter(|event| matches!(event, Event::Arrived { agent, .. } if *agent == id))
            .count();
        let agent = view(&world, id);
        assert!(
            agent.velocity().length() <= 6.001 && agent.velocity().distance(before) <= 9.001 / 60.0
        );
        assert_eq!(agent.status() == AgentStatus::Arrived, arrivals == 1);
        before = agent.velocity();
    }
    let (position, rotation) = (view(&world, id).position(), view(&world, id).rotation());
    assert!(arrivals == 1 && gap(position, goal) < 0.01);

    assert!(run(&mut world, 60).is_empty());
    let agent = view(&world, id);
    assert_eq!((agent.position(), agent.rotation(), agent.searches()), (position, rotation, 1));
}

#[test]
fn an_agent_faces_the_way_it_walks_and_brakes_when_it_is_stopped() {
    let mut world = yard(&[]);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).facing(Vec3::NEG_X).goal(at(36.0, 4.0))).unwrap();
    assert!((view(&world, id).rotation() * Vec3::NEG_Z).distance(Vec3::NEG_X) < 1e-5);
    run(&mut world, 60);
    assert!((view(&world, id).rotation() * Vec3::NEG_Z).distance(Vec3::X) < 1e-3);

    let stopped_at = view(&world, id).position();
    world.stop(id).unwrap();
    run(&mut world, 60);
    let agent = view(&world, id);
    assert_eq!((agent.status(), agent.velocity()), (AgentStatus::Idle, Vec3::ZERO));
    assert!((gap(agent.position(), stopped_at) - 3.5 * 3.5 / 20.0).abs() < 0.05);
}

#[test]
fn a_walking_agent_keeps_out_of_mud_unless_its_filter_likes_it() {
    let mut world = yard(&[]);
    world
        .navigation_mut()
        .add_all([mud(10.0, -1.0, 14.0, 25.0), mud(20.0, 12.0, 24.0, 41.0)])
        .unwrap();
    let walker = ghost(at(4.0, 18.0)).speed(7.0).goal(at(36.0, 18.0));
    let frog = world.spawn(walker.clone().filter(Filter::new().cost("mud", 1.0))).unwrap();
    let knight = world.spawn(walker).unwrap();
    assert!(
        until(&mut world.clone(), frog, AgentStatus::Arrived)
            .iter()
            .all(|point| (point.z - 18.0).abs() < 0.01)
    );
    let trail = until(&mut world, knight, AgentStatus::Arrived);
    assert!(!trail.iter().any(|&point| is_in_mud(&world, point)));
}

#[test]
fn the_rat_takes_the_gap_and_the_ogre_goes_around() {
    let level = level(&[[19.5, 0.0, 20.5, 9.4], [19.5, 10.6, 20.5, 32.0]]);
    let mut world =
        World::new(NavMeshSet::bake(&level, &[0.2, 1.2].map(BakeSettings::for_radius)).unwrap());
    let sized = |radius: f32| Agent::at(at(10.0, 10.0)).radius(radius).goal(at(30.0, 10.0));
    let [rat, ogre] = [0.2, 1.0].map(|radius| world.spawn(sized(radius)).unwrap());
    assert!(until(&mut world, rat, AgentStatus::Arrived).iter().all(|point| point.z < 11.0));
    assert!(until(&mut world, ogre, AgentStatus::Arrived).iter().any(|point| point.z > 33.0));
    assert!(world.spawn(sized(1.5)).unwrap_err().message().contains("widest navmesh is for 1.2"));
}

#[test]
fn a_goal_on_another_island_is_approached_and_then_reached_when_a_way_opens() {
    let mut world = yard(&[]);
    let wall = world.navigation_mut().add(block(20.0, -1.0, 21.0, 41.0)).unwrap();
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(30.0, 20.0))).unwrap();
    until(&mut world, id, AgentStatus::Unreachable);
    assert!(matches!(world.events(), [Event::Unreachable { .. }]));
    assert!(gap(view(&world, id).position(), at(19.6, 20.0)) < 0.05);

    world.navigation_mut().add(block(5.0, 30.0, 6.0, 31.0)).unwrap();
    assert!(run(&mut world, 60).is_empty());
    assert_eq!(view(&world, id).searches(), 1);

    // The opening is nowhere near the agent's route.
    world.navigation_mut().set(wall, block(20.0, -1.0, 21.0, 35.0)).unwrap();
    until(&mut world, id, AgentStatus::Arrived);
    assert_eq!(view(&world, id).searches(), 2);
}

#[test]
fn a_goal_off_the_mesh_is_never_called_arrived() {
    let mut world = yard(&[]);
    let crate_ = world.navigation_mut().add(block(19.5, 19.5, 20.5, 20.5)).unwrap();
    let [beyond, covered, by_the_edge] = [at(70.0, 20.0), at(20.0, 20.0), at(0.2, 9.0)]
        .map(|goal| world.spawn(Agent::at(at(4.0, 20.0)).goal(goal)).unwrap());
    until(&mut world, beyond, AgentStatus::Unreachable);
    assert!(gap(view(&world, beyond).position(), at(39.6, 20.0)) < 0.25);
    assert_eq!(view(&world, covered).status(), AgentStatus::Unreachable);
    assert_eq!(view(&world, by_the_edge).status(), AgentStatus::Arrived);

    world.navigation_mut().remove(crate_).unwrap();
    until(&mut world, covered, AgentStatus::Arrived);
    assert!(gap(view(&world, covered).position(), at(20.0, 20.0)) < 0.01);
}

#[test]
fn a_leader_is_followed_through_a_maze_with_few_searches() {
    let mut world = yard(&WINDING);
    let leader = world.spawn(Agent::at(at(15.0, 25.0)).speed(3.0).goal(at(36.0, 4.0))).unwrap();
    let dog = world
        .spawn(Agent::at(at(4.0, 4.0)).speed(5.0).goal(Goal::agent(leader).within(2.0)))
        .unwrap();
    let ticks = until(&mut world, leader, AgentStatus::Arrived).len()
        + until(&mut world, dog, AgentStatus::Arrived).len();
    let distance = gap(view(&world, dog).position(), view(&world, leader).position());
    assert!((1.9..2.26).contains(&distance), "{distance}");
    assert!(
        view(&world, dog).searches() < ticks as u64 / 50,
        "{} searches",
        view(&world, dog).searches()
    );

    world.despawn(leader).unwrap();
    assert!(matches!(run(&mut world, 5)[..], [Event::GoalLost { agent, .. }] if agent == dog));
    assert_eq!(view(&world, dog).status(), AgentStatus::Idle);
}

#[test]
fn a_point_that_moves_in_the_open_takes_one_search() {
    let mut world = yard(&[]);
    let id = world.spawn(Agent::at(at(4.0, 4.0))).unwrap();
    for tick in 0..=600 {
        world.set_goal(id, at(30.0, 5.0 + tick as f32 * 0.05)).unwrap();
        world.step();
    }
    until(&mut world, id, AgentStatus::Arrived);
    assert!(gap(view(&world, id).position(), at(30.0, 35.0)) < 0.01);
    assert_eq!(view(&world, id).searches(), 1);
}

#[test]
fn a_moving_goal_does_not_lure_its_follower_through_mud() {
    let mut world = yard(&[]);
    world.navigation_mut().add(mud(15.0, -1.0, 20.0, 28.0)).unwrap();
    let leader = world.spawn(Agent::at(at(30.0, 38.0)).speed(2.0).goal(at(30.0, 4.0))).unwrap();
    let dog = world.spawn(Agent::at(at(4.0, 22.0)).speed(2.0).goal(leader)).unwrap();
    let trail = until(&mut world, dog, AgentStatus::Arrived);
    assert!(!trail.iter().any(|&point| is_in_mud(&world, point)));
}

#[test]
fn a_goal_set_again_changes_nothing_and_a_new_one_is_announced() {
    let mut world = yard(&[]);
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(6.0, 4.0))).unwrap();
    until(&mut world, id, AgentStatus::Arrived);
    world.set_goal(id, at(6.0, 4.0)).unwrap();
    assert!(run(&mut world, 5).is_empty());

    world.set_goal(id, at(6.1, 4.0)).unwrap();
    assert_ne!(view(&world, id).status(), AgentStatus::Arrived);
    assert!(matches!(run(&mut world, 60)[..], [Event::Arrived { .. }]));
    assert!(gap(view(&world, id).position(), at(6.1, 4.0)) < 0.01);
}
