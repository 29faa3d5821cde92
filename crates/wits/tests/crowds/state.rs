//! A crowd is deterministic, and can be saved in the thick of it.

use wits::prelude::*;

use crate::scene::*;
use crate::throngs::two_groups;

#[test]
fn a_jam_goes_on_alike_from_a_snapshot_from_a_save_and_with_tracing() {
    let mut scene = Scene::new(&door(2.0));
    two_groups(&mut scene, 24, 1);
    scene.run(4.0);
    assert!(scene.world.agents().any(|agent| agent.status() == AgentStatus::Queuing));
    let mut traced = scene.world.clone();
    traced.set_tracing(true);
    let mut loaded = World::from_bytes(&scene.world.to_bytes().unwrap()).unwrap();
    for _ in 0..300 {
        [&mut scene.world, &mut traced, &mut loaded].into_iter().for_each(World::step);
        assert_eq!([traced.state_hash(), loaded.state_hash()], [scene.world.state_hash(); 2]);
    }
}

#[test]
fn a_large_crowd_has_one_hash_on_any_number_of_threads() {
    let mut world = Scene::new(&door(6.0)).world;
    for number in 0..600 {
        let place = at(3.0 + (number / 80) as f32 * 1.2, ((number / 2 % 40) as f32 - 19.5) * 1.2);
        let side = at([1.0, -1.0][number % 2], 1.0);
        world.spawn(Agent::at(place * side).goal(-place * side)).unwrap();
    }
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let mut world = world.clone();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..300).for_each(|_| world.step()));
        world.state_hash()
    });
    assert_eq!([two, five], [one; 2]);
}

#[test]
fn a_jam_allocates_nothing() {
    let mut scene = Scene::new(&door(3.0));
    two_groups(&mut scene, 24, 1);
    // Buffers grow while each makes its first searches.
    scene.run(8.0);
    let searches = |scene: &Scene| scene.world.agents().map(|agent| agent.searches()).sum::<u64>();
    let mut quiet_ticks = 0;
    for _ in 0..240 {
        let before = searches(&scene);
        let made = allocation_counter::measure(|| scene.world.step()).count_total;
        if searches(&scene) == before {
            quiet_ticks += 1;
            assert_eq!(made, 0);
        }
    }
    assert!(quiet_ticks > 120, "{quiet_ticks}");
}
