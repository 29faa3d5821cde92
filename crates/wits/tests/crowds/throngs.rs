//! Many at once. `CROWD_SEEDS=N` tries more seeds than the usual two.

use std::f32::consts::TAU;

use wits::prelude::*;

use crate::scene::*;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("CROWD_SEEDS").map_or(2, |count| count.parse().unwrap())
}

/// Seed 0 is perfectly symmetric, which is the hardest for some methods.
fn jitter(seed: u64) -> impl FnMut() -> Vec3 {
    let (mut random, most) = (Random::new(seed), if seed == 0 { 0.0 } else { 0.15 });
    move || at(random.range(-1.0, 1.0), random.range(-1.0, 1.0)) * most
}

/// Two blocks that trade sides of the wall at x = 0.
pub(crate) fn two_groups(scene: &mut Scene, each: usize, seed: u64) {
    let mut jitter = jitter(seed);
    for side in [1.0, -1.0] {
        for number in 0..each {
            let (x, z) = (5.0 + (number / 8) as f32 * 1.2, ((number % 8) as f32 - 3.5) * 1.2);
            scene.walker(at(side * x, z) + jitter(), at(-side * x, z));
        }
    }
}

#[test]
fn a_hundred_cross_a_circle_within_three_times_the_unobstructed_time() {
    let empty = Scene::new(&[]);
    for (radius, seed) in seeds().flat_map(|seed| [(15.0, seed), (20.0, seed), (28.0, seed)]) {
        let (mut scene, mut jitter) = (empty.clone(), jitter(seed));
        for number in 0..100 {
            let angle = number as f32 / 100.0 * TAU;
            let place = at(libm::cosf(angle), libm::sinf(angle)) * radius;
            scene.walker(place + jitter() * 0.3, -place);
        }
        let (unobstructed, seconds) = (2.0 * radius / SPEED, scene.finish(120.0));
        println!(
            "circle {radius} m, seed {seed}: {:.2} times, overlap {:.2}",
            seconds / unobstructed,
            scene.overlap
        );
        assert!(
            seconds <= 3.0 * unobstructed && scene.overlap <= 0.25,
            "radius {radius}, seed {seed}"
        );
    }
}

#[test]
fn two_groups_of_forty_pass_each_other_in_a_door_of_three_meters() {
    let empty = Scene::new(&door(3.0));
    for seed in seeds() {
        let mut scene = empty.clone();
        two_groups(&mut scene, 40, seed);
        let seconds = scene.finish(90.0);
        println!("door, seed {seed}: {seconds:.1} s, overlap {:.2}", scene.overlap);
        assert!(scene.overlap <= 0.25, "seed {seed}");
    }
}

#[test]
fn a_door_for_one_at_a_time_is_queued_for_and_does_not_lock() {
    let empty = Scene::new(&door(1.4));
    for seed in seeds() {
        let (mut scene, mut most_queuing) = (empty.clone(), 0);
        two_groups(&mut scene, 20, seed);
        scene.until(120.0, |scene| {
            let queuing = scene.world.agents().filter(|it| it.status() == AgentStatus::Queuing);
            most_queuing = most_queuing.max(queuing.count());
            scene.is_done()
        });
        assert!(most_queuing >= 10 && scene.overlap <= 0.25, "{most_queuing} {}", scene.overlap);
        assert!(!scene.events.iter().any(|event| matches!(event, Event::Stuck { .. })));
    }
}

#[test]
fn bodies_of_any_size_speed_and_acceleration_get_through_a_door() {
    let empty = Scene::new(&door(3.0));
    for seed in seeds() {
        let (mut scene, mut random) = (empty.clone(), Random::new(seed));
        for number in 0..48 {
            let side = [1.0, -1.0][number % 2];
            let (x, z) = (5.0 + (number / 12) as f32 * 1.5, ((number / 2 % 6) as f32 - 2.5) * 1.5);
            let agent = Agent::at(at(side * x, z)).goal(at(-side * x, z));
            let agent = agent.radius(random.range(0.2, RADIUS)).speed(random.range(1.5, 6.0));
            scene.spawn(agent.acceleration(random.range(4.0, 30.0)));
        }
        scene.finish(90.0);
        assert!(scene.overlap <= 0.25, "seed {seed}: {}", scene.overlap);
    }
}

#[test]
fn forty_with_one_goal_gather_around_it_and_come_to_rest() {
    let mut scene = Scene::new(&[]);
    for number in 0..40 {
        scene.walker(at(-20.0 + (number / 8) as f32 * 1.2, (number % 8) as f32 * 1.2), Vec3::ZERO);
    }
    let is_at_rest = |it: wits::AgentView<'_>| {
        it.status() == AgentStatus::Arrived && it.velocity() == Vec3::ZERO
    };
    scene.until(60.0, |scene| scene.world.agents().all(is_at_rest));
    // Forty discs packed tightly fill half a circle of 3.8 m, and they all come from one side.
    let farthest =
        scene.world.agents().map(|it| gap(it.position(), Vec3::ZERO)).fold(0.0, f32::max);
    assert!(farthest < 6.0 && scene.overlap <= 0.25, "{farthest} {}", scene.overlap);
}

#[test]
fn a_heap_spawned_on_one_spot_spreads_out() {
    let mut scene = Scene::new(&[]);
    (0..20).for_each(|_| _ = scene.spawn(Agent::at(at(3.0, 3.0))));
    scene.run(6.0);
    scene.overlap = 0.0;
    scene.run(1.0);
    assert!(scene.overlap < 0.1, "{}", scene.overlap);
    assert!(scene.world.agents().all(|it| gap(it.position(), at(3.0, 3.0)) < 5.0));
}

#[test]
fn those_whose_goals_are_too_close_together_come_to_rest_beside_them() {
    let mut scene = Scene::new(&[]);
    for number in 0..16 {
        let place = at((number / 4) as f32, (number % 4) as f32);
        scene.walker(place * 1.5 - Vec3::X * 12.0, place * 0.6);
    }
    let is_at_rest = |it: wits::AgentView<'_>| {
        it.status() == AgentStatus::Arrived && it.velocity() == Vec3::ZERO
    };
    scene.until(40.0, |scene| scene.world.agents().all(is_at_rest));
    assert!(scene.world.agents().all(|it| gap(it.position(), it.goal_position().unwrap()) < 3.5));
    assert!(!scene.events.iter().any(|event| matches!(event, Event::Stuck { .. })));
}
