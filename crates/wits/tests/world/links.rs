//! Agents cross links, by themselves or with the host's help.

use wits::FeatureId;
use wits::prelude::*;

use crate::scene::*;

/// An agent whose only way to its goal is a link of 4 meters.
fn crossing(agent: Agent) -> (World, AgentId, FeatureId<Link>) {
    let mut world = yard(&DIVIDED);
    let link = world.navigation_mut().add(Link::new(at(18.0, 10.0), at(22.0, 10.0))).unwrap();
    let id = world.spawn(agent.goal(at(30.0, 10.0))).unwrap();
    (world, id, link)
}

fn walker() -> Agent {
    Agent::at(at(10.0, 10.0)).speed(2.0)
}

#[test]
fn a_teleporter_across_the_level_beats_walking_and_takes_no_time() {
    let mut world = yard(&WINDING);
    world
        .navigation_mut()
        .add(Link::new(at(6.0, 4.0), at(34.0, 4.0)).cost(1.0).kind("teleporter"))
        .unwrap();
    let id = world.spawn(Agent::at(at(4.0, 4.0)).goal(at(36.0, 4.0))).unwrap();
    let trail = until(&mut world, id, AgentStatus::Arrived);
    assert!(trail.len() < 120);
    assert!(trail.iter().all(|point| point.x < 6.01 || (33.99..36.01).contains(&point.x)));
}

#[test]
fn a_link_is_crossed_at_the_agents_speed_without_a_pause() {
    let (mut world, id, _) = crossing(walker());
    let trail = until(&mut world.clone(), id, AgentStatus::Arrived);
    assert!(trail.windows(2).all(|pair| pair[0].distance(pair[1]) <= 2.001 / 60.0));
    assert!((trail.len() as f32 / 60.0 - (20.0 / 2.0 + 2.0 / 10.0)).abs() < 0.1);
    assert!(matches!(
        run(&mut world, 700)[..],
        [Event::EnteredLink { .. }, Event::LeftLink { .. }, Event::Arrived { .. }]
    ));
}

#[test]
fn a_timed_link_takes_its_time_and_is_finished_even_if_it_closes() {
    let (mut world, id, link) = crossing(walker());
    world.set_crossing(link, Crossing::Timed(5.0)).unwrap();
    until(&mut world, id, AgentStatus::OnLink);
    world.navigation_mut().remove(link).unwrap();
    assert_eq!(1 + until(&mut world, id, AgentStatus::Moving).len(), 300);
    until(&mut world, id, AgentStatus::Arrived);
    assert!(world.set_crossing(link, Crossing::ByHost).is_err());
}

#[test]
fn an_agent_hands_over_and_waits_until_the_host_reports_back() {
    let (mut world, id, link) = crossing(walker().hands_over_links());
    until(&mut world, id, AgentStatus::WaitingForHost);
    let [Event::HandedOver { link: named, from, to, .. }] = *world.events() else {
        panic!("{:?}", world.events())
    };
    assert!(
        named == link
            && gap(from, view(&world, id).position()) < 0.02
            && gap(to, at(22.0, 10.0)) < 0.01
    );

    let mid_air = Vec3::new(20.0, 7.0, 10.0);
    world.set_pose(id, Pose::at(mid_air)).unwrap();
    assert!(run(&mut world, 200).is_empty());
    assert_eq!(
        (view(&world, id).position(), view(&world, id).status()),
        (mid_air, AgentStatus::WaitingForHost)
    );

    world.finish_link(id).unwrap();
    assert_eq!(view(&world, id).position(), to);
    until(&mut world, id, AgentStatus::Arrived);
    assert_eq!(view(&world, id).searches(), 1);
}

#[test]
fn after_a_failed_crossing_an_agent_tries_again_unless_the_link_is_off() {
    let (mut world, id, link) = crossing(walker());
    world.set_crossing(link, Crossing::ByHost).unwrap();
    until(&mut world, id, AgentStatus::WaitingForHost);
    world.fail_link(id).unwrap();
    assert!(until(&mut world, id, AgentStatus::WaitingForHost).len() >= 30);

    world.fail_link(id).unwrap();
    world.navigation_mut().switch_link(link, false).unwrap();
    assert!(until(&mut world, id, AgentStatus::Unreachable).iter().all(|point| point.x < 20.0));
}

#[test]
fn a_link_switched_off_ahead_sends_the_agent_to_another() {
    let (mut world, id, link) = crossing(walker());
    world.navigation_mut().add(Link::new(at(18.0, 30.0), at(22.0, 30.0))).unwrap();
    run(&mut world, 60);
    world.navigation_mut().switch_link(link, false).unwrap();
    until(&mut world, id, AgentStatus::OnLink);
    assert!(view(&world, id).position().z > 29.9);
    until(&mut world, id, AgentStatus::Arrived);
}

#[test]
fn links_in_a_row_are_taken_from_the_very_start_to_the_very_goal() {
    let mut world = yard(&WINDING);
    let stops = [at(5.0, 20.0), at(15.0, 20.0), at(25.0, 20.0), at(35.0, 20.0)];
    world
        .navigation_mut()
        .add_all(stops.windows(2).map(|pair| Link::new(pair[1], pair[0])))
        .unwrap();
    let id = world.spawn(Agent::at(stops[0]).speed(10.0).goal(stops[3])).unwrap();
    assert!(until(&mut world, id, AgentStatus::Arrived).len() < 200);
    assert_eq!(view(&world, id).searches(), 1);
}

#[test]
fn a_new_goal_on_a_link_is_taken_up_at_its_far_end() {
    let (mut world, id, _) = crossing(walker());
    until(&mut world, id, AgentStatus::OnLink);
    world.set_goal(id, at(5.0, 5.0)).unwrap();
    assert!(until(&mut world, id, AgentStatus::Arrived).iter().any(|point| point.x > 21.9));
    assert!(gap(view(&world, id).position(), at(5.0, 5.0)) < 0.01);
}
