//! Noises and damage.

use wits_core::Vec3;
use wits_sense::{Noise, Sense, Senses};

use crate::scene::*;

fn blind() -> Senses {
    senses(|senses| senses.sight_range = 0.0)
}

#[test]
fn a_noise_carries_as_far_as_its_range_the_ear_and_walls_allow() {
    for (meters, hearing, muffling, wall, strength) in [
        (5.0, 1.0, 0.5, 0.0, Some(0.5)),
        (10.1, 1.0, 0.5, 0.0, None),
        (15.0, 2.0, 0.5, 0.0, Some(0.25)),
        (0.0, 0.0, 0.5, 0.0, None),
        (2.5, 1.0, 0.5, 3.0, Some(0.5)),
        (5.1, 1.0, 0.5, 3.0, None),
        (7.5, 1.0, 0.0, 3.0, Some(0.25)),
        (2.0, 1.0, 1.0, 3.0, None),
    ] {
        let ears = senses(|senses| (senses.hearing, senses.muffling) = (hearing, muffling));
        let mut scene = Scene::new(ears, ahead(99.0)).walled(wall);
        scene.perception.make_noise(Noise::new("stone", ahead(meters), 10.0)).unwrap();
        scene.run(20);
        let heard = scene.perception.noises(GUARD).first().map(|noise| noise.strength);
        assert_eq!(heard, strength, "{meters} m, hearing {hearing}, muffling {muffling}");
    }
}

#[test]
fn a_thrown_stone_is_a_place_to_look_at_and_gives_nobody_away() {
    let mut scene = Scene::new(blind(), ahead(3.0));
    scene.perception.make_noise(Noise::new("stone", ahead(-6.0), 10.0)).unwrap();
    assert!(scene.run(12).is_empty() && scene.perception.noises(GUARD).is_empty());
    assert_eq!(scene.run(1), ["heard"]);
    let noise = scene.perception.noises(GUARD)[0];
    assert_eq!((noise.kind.as_str(), noise.position, noise.age), ("stone", ahead(-6.0), 0.2));
    assert!(scene.perception.contacts(GUARD).is_empty());
    scene.run(600);
    assert!(scene.perception.noises(GUARD).is_empty());
}

#[test]
fn footsteps_put_their_maker_at_the_noise_and_push_out_no_other_memory() {
    let mut scene = Scene::new(blind(), ahead(50.0));
    scene.perception.make_noise(Noise::new("stone", ahead(-6.0), 10.0)).unwrap();
    for _ in 0..30 {
        scene.perception.make_noise(Noise::new("step", ahead(4.0), 10.0).by(THIEF)).unwrap();
        scene.perception.make_noise(Noise::new("step", Vec3::ZERO, 10.0).by(GUARD)).unwrap();
        scene.run(1);
    }
    let thief = scene.thief().unwrap();
    assert_eq!(
        (thief.position, thief.sense, thief.is_visible),
        (ahead(4.0), Sense::Hearing, false)
    );
    let sources: Vec<_> = scene.perception.noises(GUARD).iter().map(|noise| noise.source).collect();
    assert_eq!(sources, [None, Some(THIEF)]);
}

#[test]
fn damage_tells_where_the_attacker_was_when_it_struck() {
    let mut scene = Scene::new(blind(), ahead(80.0)).walled(3.0);
    scene.perception.report_damage(GUARD, Some(THIEF), 3.0).unwrap();
    scene.perception.report_damage(GUARD, Some(THIEF), 4.0).unwrap();
    scene.perception.report_damage(GUARD, None, 9.0).unwrap();
    scene.run(1);
    scene.bodies[1].position = ahead(70.0);
    assert_eq!(scene.run(20), ["damaged"; 3]);
    let thief = scene.thief().unwrap();
    assert_eq!((thief.position, thief.sense, thief.damage), (ahead(80.0), Sense::Damage, 7.0));
}

#[test]
fn a_body_that_the_host_has_forgotten_does_not_come_back_with_late_news() {
    let mut scene = Scene::new(Senses::default(), ahead(5.0));
    scene.run(60);
    scene.perception.report_damage(GUARD, Some(THIEF), 3.0).unwrap();
    scene.run(1);
    scene.bodies.pop();
    scene.perception.forget(THIEF);
    assert_eq!(scene.run(60), ["damaged"]);
    assert_eq!(scene.thief(), None);
}

#[test]
fn bad_noises_and_damage_are_refused() {
    let mut perception = wits_sense::Perception::new();
    assert!(perception.make_noise(Noise::new("stone", Vec3::NAN, 1.0)).is_err());
    assert!(perception.make_noise(Noise::new("stone", Vec3::ZERO, -1.0)).is_err());
    assert!(perception.report_damage(GUARD, None, f32::INFINITY).is_err());
}
