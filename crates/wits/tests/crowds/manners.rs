//! Priorities, groups, those who will not move, and being stuck.

use wits::prelude::*;
use wits::trace::Record;

use crate::scene::*;

/// How far each of two who walk at each other leaves the line.
fn swerves(avoidances: [Avoidance; 2]) -> ([f32; 2], f32) {
    let mut scene = Scene::new(&[]);
    let ids = [0, 1].map(|index| {
        let start = at([-7.0, 7.0][index], 0.0);
        scene.spawn(Agent::at(start).goal(-start).avoidance(avoidances[index]))
    });
    let mut most = [0.0_f32; 2];
    scene.until(10.0, |scene| {
        most = [0, 1].map(|index| most[index].max(scene.position(ids[index]).z.abs()));
        scene.is_done()
    });
    (most, scene.overlap)
}

#[test]
fn equals_share_a_dodge_and_a_lower_priority_does_nearly_all_of_it() {
    let ([one, other], _) = swerves([Avoidance::new(); 2]);
    assert!(one > 0.35 && (one - other).abs() < 0.05, "{one} {other}");
    let ([king, page], overlap) = swerves([200, 10].map(|rank| Avoidance::new().priority(rank)));
    assert!(king < 0.15 && page > 0.75 && overlap <= 0.0, "{king} {page} {overlap}");
}

#[test]
fn groups_that_ignore_each_other_walk_straight_through() {
    let (rat, guard) = (Avoidance::new().group(1).ignoring(1), Avoidance::new().group(2));
    for pair in [[rat, rat], [rat, guard.ignoring(1)], [Avoidance::NONE, guard]] {
        let (swerves, overlap) = swerves(pair);
        assert!(swerves == [0.0; 2] && overlap > 0.9, "{pair:?}");
    }
    assert!(swerves([rat, guard]).1 <= 0.0);
}

#[test]
fn in_a_passage_for_one_the_lower_priority_backs_out() {
    let mut scene = Scene::new(&[[-3.0, -30.0, 3.0, -0.65], [-3.0, 0.65, 3.0, 30.0]]);
    let [king, page] = [(-6.0, 200), (6.0, 10)].map(|(x, priority)| {
        scene.spawn(
            Agent::at(at(x, 0.0))
                .goal(at(-x * 1.5, 0.0))
                .avoidance(Avoidance::new().priority(priority)),
        )
    });
    scene.until(20.0, |scene| scene.position(king).x > 3.0);
    assert!(scene.position(page).x > 2.0);
    scene.finish(20.0);
    assert!(scene.overlap < 0.1, "{}", scene.overlap);
}

fn sentry(place: Vec3) -> Agent {
    Agent::at(place).avoidance(Avoidance::new().holding_ground())
}

#[test]
fn a_row_that_holds_its_ground_is_walked_around() {
    let mut scene = Scene::new(&[]);
    let row = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0].map(|step| at(0.0, step * 0.85));
    let sentries = row.map(|post| scene.spawn(sentry(post)));
    scene.walker(at(-7.0, 0.0), at(7.0, 0.0));
    scene.finish(15.0);
    assert!(sentries.into_iter().zip(row).all(|(id, post)| gap(scene.position(id), post) < 1e-4));
    assert!(scene.overlap < 0.1, "{}", scene.overlap);
}

#[test]
fn a_player_is_dodged_and_given_room() {
    let mut scene = Scene::new(&[]);
    let player = scene.spawn(Agent::at(at(-8.0, 0.0)).moved_by_host());
    let bystander = scene.spawn(Agent::at(at(-3.0, 0.1)));
    scene.walker(at(10.0, 0.0), at(-10.0, 0.0));
    for tick in 0..600 {
        let pose = Pose::at(at(-8.0 + tick as f32 / 30.0, 0.0)).velocity(Vec3::X * 2.0);
        scene.world.set_pose(player, pose).unwrap();
        scene.step();
    }
    assert!(scene.is_done() && scene.overlap < 0.1, "{}", scene.overlap);
    assert!(gap(scene.position(bystander), at(-3.0, 0.1)) < 0.1);
}

#[test]
fn a_blocked_agent_is_stuck_says_by_whom_and_goes_on_when_the_way_opens() {
    let mut scene = Scene::new(&door(1.4));
    let doorman = scene.spawn(sentry(Vec3::ZERO).name("doorman"));
    let walker = scene.walker(at(-5.0, 0.0), at(5.0, 0.0));
    scene.world.set_tracing(true);
    let seconds = scene.until(15.0, |scene| scene.agent(walker).status() == AgentStatus::Stuck);
    assert!(seconds > 5.0, "{seconds}");
    let told = scene.world.trace().unwrap().records().iter().find_map(|record| match record {
        Record::Event(event) if event.kind == "stuck" => Some((event.agent, event.other)),
        _ => None,
    });
    assert_eq!(told, Some((Some(walker), Some(doorman))));

    scene.run(10.0);
    assert_eq!(scene.events.iter().filter(|it| matches!(it, Event::Stuck { .. })).count(), 1);
    scene.world.despawn(doorman).unwrap();
    scene.finish(5.0);
}

#[test]
fn an_agent_that_the_host_does_not_move_is_stuck() {
    let mut scene = Scene::new(&[]);
    let walker = scene.spawn(Agent::at(Vec3::ZERO).moved_by_host().goal(at(9.0, 0.0)));
    scene.until(7.0, |scene| scene.agent(walker).status() == AgentStatus::Stuck);
}

#[test]
fn a_behaviors_walk_fails_when_it_is_stuck_and_can_be_tried_again() {
    let mut scene = Scene::new(&door(1.4));
    let doorman = scene.spawn(sentry(Vec3::ZERO));
    let json = r#"{"blackboard": {"gave_up": false}, "do": {"retry": true, "selector": [
        [{"go_to": [5, 0, 0]}, "idle"],
        {"result": "failed", "set": "$gave_up", "to": true}
    ]}}"#;
    let behavior = Library::new(Registry::<()>::with_builtins()).parse("test.json", json).unwrap();
    let walker = scene.spawn(Agent::at(at(-5.0, 0.0)).behavior(&behavior));
    let gave_up =
        |scene: &Scene| scene.world.brain(walker).unwrap().get("gave_up") == Some(&true.into());
    assert!(scene.until(15.0, gave_up) > 5.0);
    scene.world.despawn(doorman).unwrap();
    scene.until(6.0, |scene| gap(scene.position(walker), at(5.0, 0.0)) < 0.1);
}

#[test]
fn agents_on_two_stories_do_not_meet() {
    let mut level = Level::new();
    for height in [0.0, 3.0] {
        level.add("floor", Part::floor(Vec2::splat(-9.0), Vec2::splat(9.0), height)).unwrap();
    }
    let mut world = World::new(NavMesh::bake(&level, &BakeSettings::for_radius(RADIUS)).unwrap());
    for (x, y) in [(-6.0, 0.0), (6.0, 3.0)] {
        world.spawn(Agent::at(Vec3::new(x, y, 0.0)).goal(Vec3::new(-x, y, 0.0))).unwrap();
    }
    for _ in 0..300 {
        world.step();
        assert!(world.agents().all(|agent| agent.position().z.abs() < 1e-3));
    }
    assert!(world.agents().all(|agent| agent.status() == AgentStatus::Arrived));
}
