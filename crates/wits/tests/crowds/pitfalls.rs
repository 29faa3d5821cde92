//! What users report against other libraries' crowds.

use wits::prelude::*;

use crate::scene::*;

#[test]
fn two_who_walk_exactly_at_each_other_pass() {
    let mut scene = Scene::new(&[]);
    scene.walker(at(-7.0, 0.0), at(7.0, 0.0));
    scene.walker(at(7.0, 0.0), at(-7.0, 0.0));
    let seconds = scene.finish(10.0);
    assert!(seconds < 14.0 / SPEED + 1.0 && scene.overlap <= 0.0, "{seconds} {}", scene.overlap);
}

#[test]
fn a_line_of_idle_agents_steps_aside_and_steps_back() {
    let mut scene = Scene::new(&corridor(5.0));
    let posts = [-1.7, -0.85, 0.0, 0.85, 1.7].map(|z| at(0.0, z));
    let line = posts.map(|post| scene.spawn(Agent::at(post)));
    scene.walker(at(-8.0, 0.0), at(8.0, 0.0));
    let mut gave_way = false;
    scene.until(12.0, |scene| {
        gave_way |= line.iter().any(|&id| scene.agent(id).status() == AgentStatus::GivingWay);
        scene.is_done()
    });
    scene.run(5.0);
    assert!(gave_way && scene.overlap < 0.1);
    for (id, post) in line.into_iter().zip(posts) {
        assert!(gap(scene.position(id), post) < 0.1, "{} is not {post}", scene.position(id));
        assert_eq!(scene.agent(id).status(), AgentStatus::Idle);
    }
}

#[test]
fn two_who_meet_at_a_corner_stay_on_the_mesh() {
    let empty = Scene::new(&[[-20.0, -20.0, 0.0, 0.0]]);
    for head_start in [0.0, 0.2, 0.5, 1.0] {
        let mut scene = empty.clone();
        scene.walker(at(-6.0 + head_start, 0.5), at(0.5, -8.0));
        scene.walker(at(0.5, -6.0), at(-8.0, 0.5));
        scene.until(10.0, |scene| {
            for agent in scene.world.agents() {
                let ground = agent.mesh().nearest(agent.position()).unwrap().position();
                assert!(gap(ground, agent.position()) < 1e-3);
            }
            scene.is_done()
        });
        assert!(scene.overlap < 0.1, "{}", scene.overlap);
    }
}

#[test]
fn one_agent_goes_through_a_doorway_with_no_swerve_and_no_slowing() {
    let mut scene = Scene::new(&door(1.4));
    let walker = scene.walker(at(-6.0, 0.0), at(6.0, 0.0));
    // Someone beside the door, who is not in the way.
    scene.spawn(Agent::at(at(-1.5, 1.6)));
    scene.until(10.0, |scene| {
        let (position, velocity) = (scene.position(walker), scene.agent(walker).velocity());
        assert!(position.z.abs() < 1e-3, "{position}");
        assert!(position.x.abs() > 4.0 || velocity.x > SPEED - 1e-3, "{velocity} at {position}");
        scene.is_done()
    });
}

#[test]
fn an_agent_stops_at_its_goal_from_any_speed_with_no_jitter_or_spin() {
    let empty = Scene::new(&[]);
    for speed in [0.3, 1.0, 3.5, 8.0, 20.0] {
        let (mut scene, goal) = (empty.clone(), at(0.0, 0.0));
        let walker =
            scene.spawn(Agent::at(at(-25.0_f32.min(4.0 * speed), 0.0)).speed(speed).goal(goal));
        scene.spawn(Agent::at(at(0.0, 1.0)));
        scene.until(10.0, |scene| {
            assert!(scene.position(walker).x < 1e-3, "at speed {speed} it overshot");
            scene.is_done()
        });
        let pose = |scene: &Scene| (scene.position(walker), scene.agent(walker).rotation());
        let at_rest = pose(&scene);
        assert!(gap(at_rest.0, goal) < 0.02 && (at_rest.1 * Vec3::NEG_Z).x > 0.9, "{at_rest:?}");
        for _ in 0..120 {
            scene.step();
            assert_eq!(pose(&scene), at_rest);
        }
    }
}

#[test]
fn agents_keep_out_of_mud_while_they_avoid_each_other() {
    let mut scene = Scene::new(&[]);
    // A dry road, 1.6 m wide.
    let mud =
        [-10.8, 0.8].map(|z| Area::rectangle(Vec2::new(-12.0, z), Vec2::new(12.0, z + 10.0), 20.0));
    scene.world.navigation_mut().add_all(mud).unwrap();
    for (side, number) in [1.0, -1.0].into_iter().flat_map(|side| (0..4).map(move |it| (side, it)))
    {
        let x = 13.0 + number as f32 * 1.5;
        scene.walker(at(side * x, 0.3), at(-side * (x + 7.0), 0.3));
    }
    scene.until(30.0, |scene| {
        for position in scene.world.agents().map(|agent| agent.position()) {
            assert!(
                position.x.abs() > 11.99 || position.z.abs() < 0.81,
                "{position} is in the mud"
            );
        }
        scene.is_done()
    });
    assert!(scene.overlap < 0.1, "{}", scene.overlap);
}
