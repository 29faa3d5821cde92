//! Companies in hashes, snapshots and saves, and what a steady march allocates.

use wits::prelude::*;

use crate::scene::{GATE, Scene, at, field};

fn before_the_gate() -> Scene {
    let mut scene = Scene::new(field(&GATE, &[0.4, 1.0]), &Formation::square(), at(30.0, 60.0), 20);
    scene.world.set_goal(scene.leader, at(30.0, 10.0)).unwrap();
    scene
}

#[test]
fn a_march_goes_on_alike_from_a_snapshot_from_a_save_and_with_tracing() {
    let mut scene = before_the_gate();
    for lost in [scene.members[3], scene.leader, scene.members[11]] {
        scene.run(200);
        scene.world.despawn(lost).unwrap();
        let (snapshot, bytes) = (scene.world.snapshot(), scene.world.to_bytes().unwrap());
        let hash_after = |world: &mut World| {
            (0..240).for_each(|_| world.step());
            world.state_hash()
        };
        let hash = hash_after(&mut scene.world);
        scene.world.restore(&snapshot);
        assert_eq!(hash_after(&mut scene.world), hash);
        let mut loaded = World::from_bytes(&bytes).unwrap();
        loaded.set_tracing(true);
        assert_eq!(hash_after(&mut loaded), hash);
    }
    let hash = scene.world.state_hash();
    scene.world.set_phase(scene.id, Phase::Fight).unwrap();
    assert_ne!(scene.world.state_hash(), hash);
}

#[test]
fn a_march_around_corners_and_through_a_gap_allocates_only_for_a_longer_trail() {
    let mut scene = before_the_gate();
    scene.world.navigation_mut().build_index();
    scene.run(60);
    // The trail grows once, when the ranks fold and the company gets longer.
    assert!(allocation_counter::measure(|| scene.run(1500)).count_total <= 1);
    assert!(scene.positions().iter().all(|member| member.z < 44.0));
}
