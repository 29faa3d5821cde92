//! Who is seen, how soon, and what is remembered of them.

use wits_core::trace::UnseenReason::*;
use wits_core::{Quat, Vec3};
use wits_sense::{Relation, Senses};

use crate::scene::*;

#[test]
fn sight_ends_at_its_range_its_cone_and_walls() {
    for (thief, reason) in [
        (ahead(19.9), None),
        (ahead(20.1), Some(OutOfRange)),
        (bearing(10.0, 59.0), None),
        (bearing(10.0, -61.0), Some(OutsideView)),
        (Vec3::new(0.0, 10.0, -5.0), Some(OutsideView)),
        (ahead(-1.4), None),
        (ahead(-1.6), Some(OutsideView)),
        (Vec3::ZERO, None),
    ] {
        assert_eq!(Scene::new(instant(), thief).why_unseen(), reason, "{thief}");
    }
    assert_eq!(Scene::new(instant(), ahead(1.4)).walled(1.7).why_unseen(), Some(Blocked));
    assert_eq!(Scene::new(instant(), ahead(9.0)).walled(1.5).why_unseen(), None);
    let mut dog = instant();
    (dog.eye_height, dog.field_of_view) = (0.5, 360.0);
    assert_eq!(Scene::new(dog, ahead(9.0)).walled(1.5).why_unseen(), Some(Blocked));
    assert_eq!(Scene::new(dog, ahead(-9.0)).why_unseen(), None);
}

#[test]
fn a_ship_that_points_up_sees_what_is_above_it() {
    let mut scene = Scene::new(instant(), Vec3::Y * 15.0);
    assert_eq!(scene.why_unseen(), Some(OutsideView));
    scene.bodies[0].rotation = Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::Y);
    assert_eq!(scene.why_unseen(), None);
}

#[test]
fn a_body_once_seen_is_kept_out_to_the_longer_range() {
    let mut scene = Scene::new(instant(), ahead(19.0));
    for (meters, events) in
        [(19.0, &["saw"][..]), (24.9, &[]), (25.1, &["lost_sight"]), (21.0, &[]), (19.0, &["saw"])]
    {
        scene.bodies[1].position = ahead(meters);
        assert_eq!(scene.run(5), events, "{meters} m");
    }
}

#[test]
fn noticing_is_faster_when_near_central_and_visible() {
    let slow = senses(|senses| (senses.notice_time, senses.reaction_time) = (2.0, 0.0));
    for (thief, visibility, seconds) in [
        (ahead(20.0), 1.0, 2.0),
        (ahead(10.0), 1.0, 1.25),
        (ahead(0.0), 1.0, 0.5),
        (bearing(10.0, 59.95), 1.0, 2.5),
        (ahead(10.0), 0.5, 2.5),
    ] {
        let mut scene = Scene::new(slow, thief);
        scene.bodies[1].visibility = visibility;
        assert_within_a_tick(scene.time_until("saw"), seconds);
    }
}

#[test]
fn low_visibility_shortens_the_range_and_none_hides_at_any() {
    for (meters, visibility, reason) in
        [(9.9, 0.5, None), (10.1, 0.5, Some(Concealed)), (0.5, 0.0, Some(Concealed))]
    {
        let mut scene = Scene::new(instant(), ahead(meters));
        scene.bodies[1].visibility = visibility;
        assert_eq!(scene.why_unseen(), reason);
    }
}

#[test]
fn awareness_drains_out_of_view_and_a_mere_glimpse_makes_no_contact() {
    let mut scene = Scene::new(Senses::default(), ahead(20.0));
    scene.run(29);
    assert_eq!(scene.why_unseen(), Some(BuildingAwareness));
    assert!((scene.perception.awareness(GUARD, THIEF) - 0.5).abs() < 1e-3);
    scene.bodies[1].position = ahead(-9.0);
    scene.run(60);
    assert!((scene.perception.awareness(GUARD, THIEF) - 0.25).abs() < 1e-3);
    assert!(scene.run(62).is_empty());
    assert_eq!((scene.perception.awareness(GUARD, THIEF), scene.thief()), (0.0, None));
}

#[test]
fn a_body_that_hides_during_the_reaction_is_known_where_it_was_seen() {
    let mut sleepy = instant();
    sleepy.reaction_time = 0.5;
    let mut scene = Scene::new(sleepy, ahead(9.0));
    assert_eq!(scene.why_unseen(), Some(Reacting));
    scene.bodies[1].position = ahead(-9.0);
    assert!(scene.run(29).is_empty() && scene.thief().is_none());
    assert_eq!(scene.run(1), ["saw", "lost_sight"]);
    let thief = scene.thief().unwrap();
    assert_eq!((thief.position, thief.age, thief.is_visible), (ahead(9.0), 0.5, false));
}

#[test]
fn memory_keeps_the_last_sighting_and_fades() {
    let mut scene = Scene::new(instant(), ahead(9.0));
    scene.bodies[1].velocity = Vec3::X;
    scene.run(1);
    let mut scene = scene.walled(3.0);
    (scene.bodies[1].position, scene.bodies[1].velocity) = (ahead(12.0), Vec3::Z);
    assert_eq!(scene.run(240), ["lost_sight"]);
    let thief = scene.thief().unwrap();
    assert_eq!((thief.position, thief.velocity, thief.age), (ahead(9.0), Vec3::X, 4.0));
    assert!((thief.confidence - 0.6).abs() < 1e-5);
    assert_eq!(thief.predicted_position(2.0), Vec3::new(2.0, 0.0, -9.0));
    assert_within_a_tick(scene.time_until("forgot"), 6.0);
    assert_eq!(scene.thief(), None);
}

#[test]
fn relations_decide_who_is_noticed() {
    let mut scene = Scene::new(instant(), ahead(9.0));
    scene.add("keep", ahead(5.0), None);
    assert_eq!(scene.run(2), ["saw"]);
    assert_eq!(scene.thief().unwrap().relation, Relation::Hostile);
    scene.perception.set_relation("raiders", "keep", Relation::Friendly);
    assert_eq!(scene.why_unseen(), Some(Ignored));
    assert_eq!(scene.thief().unwrap().relation, Relation::Friendly);
    scene.bodies[1].team = None;
    assert_eq!(scene.why_unseen(), None);
    assert_eq!(scene.thief().unwrap().relation, Relation::Neutral);

    let mut sociable = instant();
    (sociable.notices_friends, sociable.notices_neutrals) = (true, false);
    scene.perception.set_senses(GUARD, sociable).unwrap();
    assert_eq!(scene.run(1), ["lost_sight", "saw"]);
}

#[test]
fn numbers_that_are_not_finite_reach_no_contact() {
    let mut scene = Scene::new(instant(), ahead(9.0));
    scene.bodies[0].rotation = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0);
    (scene.bodies[1].velocity, scene.bodies[1].visibility) = (Vec3::NAN, f32::NAN);
    scene.add("raiders", Vec3::NAN, Some(instant()));
    scene.add("raiders", Vec3::MAX, Some(instant()));
    scene.add("keep", Vec3::MIN, Some(instant()));
    assert_eq!(scene.run(3), ["saw"]);
    assert_eq!(scene.thief().unwrap().velocity, Vec3::ZERO);
}

#[test]
fn senses_out_of_range_name_their_field() {
    for (bad, field) in [
        (senses(|senses| senses.sight_range = f32::NAN), "sight_range is NaN"),
        (senses(|senses| senses.lose_sight_range = Some(5.0)), "lose_sight_range is 5"),
        (senses(|senses| senses.muffling = 2.0), "muffling is 2"),
        (senses(|senses| senses.memory_time = -1.0), "memory_time is -1"),
    ] {
        assert!(bad.check().unwrap_err().message().starts_with(field), "{field}");
    }
}
