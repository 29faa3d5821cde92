//! With few rays, no tick casts more, nobody starves and nothing is known without one.

use std::cell::Cell;

use wits_core::trace::UnseenReason;
use wits_core::{Geometry, Vec3, state_hash};
use wits_sense::{Noise, Perception, PerceptionSettings, Senses};

use crate::scene::*;

#[derive(Default)]
struct Counting(Cell<u32>);

impl Geometry for Counting {
    fn cast_ray(&self, _: Vec3, _: Vec3) -> Option<f32> {
        self.0.set(self.0.get() + 1);
        None
    }

    fn overlaps_sphere(&self, _: Vec3, _: f32) -> bool {
        false
    }
}

/// Five guards who each have six thieves in view: 30 pairs.
fn standoff(ray_budget: u32, senses: Senses) -> Scene {
    let mut settings = PerceptionSettings::default();
    settings.ray_budget = ray_budget;
    let mut scene = Scene::new(senses, ahead(20.0));
    scene.perception = Perception::with_settings(&settings).unwrap();
    scene.perception.set_senses(GUARD, senses).unwrap();
    for index in 1..=5 {
        scene.add("raiders", ahead(10.0 + index as f32), None);
    }
    for index in 1..=4 {
        scene.add("keep", ahead(index as f32), Some(senses));
    }
    scene
}

#[test]
fn every_pair_has_a_ray_once_in_each_round() {
    for budget in [1, 4, 7, 29] {
        let mut scene = standoff(budget, instant());
        // It takes one tick to find that the rays are short.
        assert_eq!(scene.run(1 + 30_u32.div_ceil(budget)), ["saw"; 30], "budget {budget}");
        for _ in 0..100 {
            scene.run(1);
            let oldest = scene.bodies.iter().flat_map(|body| scene.perception.contacts(body.id));
            let oldest = oldest.map(|contact| contact.age).fold(0.0, f32::max);
            assert!(oldest <= 30_u32.div_ceil(budget) as f32 / 60.0, "budget {budget}: {oldest}");
        }
    }
}

#[test]
fn a_din_neither_exceeds_the_budget_nor_blinds_or_deafens_anyone() {
    for budget in [1, 4] {
        let mut ears = instant();
        ears.muffling = 1.0;
        let mut scene = standoff(budget, ears);
        for _ in 0..300 {
            let counting = Counting::default();
            scene.perception.make_noise(Noise::new("drum", ahead(9.0), 12.0)).unwrap();
            scene.perception.step(scene.bodies.iter().copied(), &counting, None);
            assert!(counting.0.get() <= budget);
        }
        for guard in scene.bodies.iter().filter(|body| body.team == Some("keep".into())) {
            assert_eq!(scene.perception.contacts(guard.id).len(), 6);
            assert!(scene.perception.noises(guard.id).last().unwrap().age < 2.0);
        }
    }
}

#[test]
fn a_body_that_slips_behind_a_wall_between_rays_is_not_followed_there() {
    let mut scene = standoff(1, instant());
    scene.run(2);
    let mut scene = scene.walled(3.0);
    scene.bodies[1].position = ahead(15.0);
    for _ in 0..60 {
        scene.run(1);
        assert_eq!(scene.thief().unwrap().position, ahead(20.0));
    }
    assert!(!scene.thief().unwrap().is_visible);
    assert_eq!(scene.why_unseen(), Some(UnseenReason::WaitingForRay));
}

#[test]
fn few_rays_do_not_slow_the_building_of_awareness() {
    let mut scene = standoff(3, senses(|senses| senses.reaction_time = 0.0));
    scene.run(63);
    assert!(scene.thief().is_some());
}

#[test]
fn a_save_in_any_tick_goes_on_as_the_original() {
    let mut scene = standoff(3, senses(|senses| senses.share_range = 9.0));
    let mut saved = scene.clone();
    for tick in 0..120 {
        for scene in [&mut scene, &mut saved] {
            if tick % 25 == 0 {
                scene
                    .perception
                    .make_noise(Noise::new("step", ahead(9.0), 12.0).by(THIEF))
                    .unwrap();
            }
        }
        let json = serde_json::to_string(&saved.perception).unwrap();
        saved.perception = serde_json::from_str(&json).unwrap();
        assert_eq!(saved.run(1), scene.run(1));
        assert_eq!(state_hash(&saved.perception), state_hash(&scene.perception));
    }
}

#[test]
fn agents_with_a_look_interval_take_turns_and_keep_seeing_in_between() {
    let mut eyes = instant();
    eyes.look_interval = 0.25;
    let mut scene = standoff(2000, eyes);
    assert_eq!(scene.run(15), ["saw"; 30]);
    let mut total = 0;
    for _ in 0..60 {
        let counting = Counting::default();
        scene.perception.step(scene.bodies.iter().copied(), &counting, None);
        assert!(counting.0.get() <= 6 && scene.perception.events().is_empty());
        assert!(scene.thief().is_some_and(|thief| thief.is_visible && thief.age < 0.25));
        total += counting.0.get();
    }
    assert_eq!(total, 4 * 30);
    scene.bodies[1].position = ahead(99.0);
    assert_eq!(scene.run(15), ["lost_sight"; 5]);
}

#[test]
fn a_look_interval_delays_noticing_by_little_and_starves_nobody_of_rays() {
    let time_with = |interval| {
        Scene::new(senses(|senses| senses.look_interval = interval), ahead(20.0)).time_until("saw")
    };
    assert!((0.0..=0.5).contains(&(time_with(0.25) - time_with(0.0))));

    for budget in [1, 4, 7] {
        let mut eyes = instant();
        eyes.look_interval = 0.1;
        assert_eq!(standoff(budget, eyes).run(60), ["saw"; 30], "budget {budget}");
    }
}
