//! What teammates tell each other.

use wits_core::{AgentId, Vec3};
use wits_sense::Sense;

use crate::scene::*;

/// A guard who sees the thief, and a chain of blind teammates 8 m apart who can all tell 10 m.
fn chain() -> (Scene, [AgentId; 2]) {
    let mut talker = instant();
    talker.share_range = 10.0;
    let mut scene = Scene::new(talker, ahead(9.0));
    talker.sight_range = 0.0;
    let mates = [8.0, 16.0].map(|x| scene.add("keep", Vec3::X * x, Some(talker)));
    (scene, mates)
}

#[test]
fn a_teammate_in_range_learns_where_the_thief_was_a_delay_ago() {
    let (mut scene, [near, far]) = chain();
    let stranger =
        scene.add("monks", Vec3::X * -5.0, Some(senses(|senses| senses.sight_range = 0.0)));
    assert_eq!(scene.run(1), ["saw"]);
    scene.bodies[1].position = ahead(12.0);
    assert!(scene.run(29).is_empty());
    assert_eq!(scene.run(1), ["told"]);
    let told = *scene.perception.contact(near, THIEF).unwrap();
    assert_eq!((told.position, told.age, told.sense), (ahead(9.0), 0.5, Sense::Team));
    assert!(!told.is_visible);

    assert!(scene.run(300).is_empty());
    assert_eq!(scene.perception.contact(near, THIEF).unwrap().position, ahead(12.0));
    assert!(scene.perception.contacts(far).is_empty());
    assert!(scene.perception.contacts(stranger).is_empty());
}

#[test]
fn news_does_not_echo_so_all_forget_at_the_same_time() {
    let (mut scene, _) = chain();
    scene.run(100);
    scene.bodies[1].position = ahead(99.0);
    assert_eq!(scene.run(599), ["lost_sight"]);
    assert_eq!(scene.run(1), ["forgot", "forgot"]);
    assert!(scene.run(1200).is_empty());
}

#[test]
fn a_late_report_does_not_replace_what_an_agent_saw_since() {
    let (mut scene, [near, _]) = chain();
    scene.run(1);
    scene.perception.set_senses(near, instant()).unwrap();
    scene.bodies[1].position = Vec3::new(8.0, 0.0, -2.0);
    scene.run(1);
    scene.bodies[1].position = ahead(99.0);
    scene.run(90);
    assert_eq!(scene.perception.contact(near, THIEF).unwrap().position, Vec3::new(8.0, 0.0, -2.0));
}
