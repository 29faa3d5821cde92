//! A restored or loaded world goes on exactly as the original, whatever was under way.

use wits::ErrorKind;
use wits::prelude::*;

use crate::scene::*;

const TICKS: u64 = 700;

/// Budgets so small that searches and the index's rebuild are always half done.
fn busy_world() -> World {
    let mut settings = WorldSettings::default();
    (settings.search_budget, settings.index_budget) = (150, 40);
    let mut world = World::with_settings(mesh(&WINDING), &settings).unwrap();
    world.navigation_mut().add(Link::new(at(9.0, 12.0), at(12.0, 12.0))).unwrap();
    let leader = world.spawn(Agent::at(at(15.0, 25.0)).tag(1).goal(at(36.0, 4.0))).unwrap();
    world.spawn(Agent::at(at(4.0, 4.0)).speed(6.0).goal(leader)).unwrap();
    for index in 0..12 {
        world
            .spawn(Agent::at(at(3.0, 8.0 + index as f32)).speed(7.0).goal(at(36.0, 20.0)))
            .unwrap();
    }
    world
}

fn play(world: &mut World) -> u64 {
    match world.tick() {
        100 => drop(world.navigation_mut().add(mud(22.0, 12.0, 27.0, 20.0)).unwrap()),
        250 => world.warp(world.tagged(1).unwrap(), at(4.0, 36.0)).unwrap(),
        300 => drop(world.navigation_mut().add(block(33.0, 24.0, 35.0, 26.0)).unwrap()),
        _ => {}
    }
    world.step();
    world.state_hash()
}

fn hashes() -> Vec<u64> {
    let mut world = busy_world();
    (0..TICKS).map(|_| play(&mut world)).collect()
}

#[test]
fn rolling_back_in_every_tick_changes_nothing() {
    let mut world = busy_world();
    for expected in hashes() {
        let snapshot = world.snapshot();
        play(&mut world);
        play(&mut world);
        world.restore(&snapshot);
        assert_eq!(play(&mut world), expected, "tick {}", world.tick());
    }
}

#[test]
fn a_loaded_world_goes_on_with_the_same_hashes() {
    let (mut world, mut mid_search, mut mid_index, mut mid_link) = (busy_world(), 0, 0, 0);
    for expected in hashes() {
        if world.tick() % 7 == 0 {
            mid_search += u32::from(world.search_stats().waiting > 0);
            mid_index += u32::from(!world.navigation().has_index());
            mid_link +=
                u32::from(world.agents().any(|agent| agent.status() == AgentStatus::OnLink));
            world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        }
        assert_eq!(play(&mut world), expected, "tick {}", world.tick());
    }
    assert!(mid_search > 3 && mid_index > 3 && mid_link > 0);
}

#[test]
fn the_hash_shows_a_difference_in_an_agent_or_in_the_mesh() {
    let world = busy_world();
    let (mut warped, mut muddied) = (world.clone(), world.clone());
    warped.warp(world.tagged(1).unwrap(), at(15.0, 25.001)).unwrap();
    muddied.navigation_mut().add(mud(1.0, 1.0, 2.0, 2.0)).unwrap();
    assert_eq!(world.state_hash(), busy_world().state_hash());
    assert_ne!(world.state_hash(), warped.state_hash());
    assert_ne!(world.state_hash(), muddied.state_hash());
}

#[test]
fn a_snapshot_shares_the_meshes_until_they_are_changed() {
    let mut world = yard(&[]);
    let copy = world.clone();
    world.step();
    assert!(std::ptr::eq(world.navigation(), copy.navigation()));
}

#[test]
fn a_save_file_loads_and_a_damaged_one_is_named() {
    let (folder, world) = (tempfile::tempdir().unwrap(), busy_world());
    let path = folder.path().join("quick.save");
    world.save(&path).unwrap();
    assert_eq!(World::load(&path).unwrap().state_hash(), world.state_hash());

    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    let error = World::load(&path).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Damaged, Some(&*path)));
    assert_eq!(
        World::from_bytes(&mesh(&[]).to_bytes().unwrap()).unwrap_err().kind(),
        ErrorKind::Parse
    );
}
