//! Agents of a world see, hear and remember each other, and that state is kept like any other.

use wits::prelude::*;
use wits::trace::{State, UnseenReason};
use wits::{ErrorKind, ImportSettings, InfluenceMap, LayerSettings, Stamp};

use crate::scene::*;

fn guard_at(position: Vec3) -> Agent {
    Agent::at(position).facing(Vec3::X).team("keep").senses(Senses::default())
}

/// A guard who looks east at a thief.
fn face_off(world: &mut World, west: Vec3, east: Vec3) -> (AgentId, AgentId) {
    (world.spawn(guard_at(west)).unwrap(), world.spawn(Agent::at(east).team("raiders")).unwrap())
}

fn comes_to_see(world: &mut World, (guard, thief): (AgentId, AgentId)) -> bool {
    run(world, 90);
    view(world, guard).contact(thief).is_some_and(|thief| thief.is_visible)
}

fn sensed(events: Vec<Event>) -> Vec<&'static str> {
    let name = |event| if let Event::Sensed(event) = event { Some(event.name()) } else { None };
    events.into_iter().filter_map(name).collect()
}

#[test]
fn a_wall_blocks_sight_until_it_is_removed() {
    let (mut level, mut world) = (level(&DIVIDED), yard(&DIVIDED));
    let pair = face_off(&mut world, at(15.0, 9.0), at(25.0, 9.0));
    assert!(!comes_to_see(&mut world, pair));
    world.set_level(&level);
    assert!(!comes_to_see(&mut world, pair));
    level.remove("wall").unwrap();
    world.set_level(&level);
    assert!(comes_to_see(&mut world, pair));
    assert!(view(&world, pair.1).contacts().is_empty());
}

#[test]
fn a_tall_obstacle_hides_anyone_and_a_low_one_only_those_who_crouch() {
    let mut world = yard(&[]);
    world.set_level(&level(&[]));
    let pair = face_off(&mut world, at(15.0, 9.0), at(25.0, 9.0));
    let cart = |height: f32| {
        Obstacle::cuboid(Vec3::new(23.0, height / 2.0, 9.0), Vec3::new(1.0, height, 3.0))
    };
    let id = world.navigation_mut().add(cart(2.5)).unwrap();
    assert!(!comes_to_see(&mut world, pair));
    world.navigation_mut().set(id, cart(1.2)).unwrap();
    assert!(comes_to_see(&mut world, pair));
    world.set_visible_height(pair.1, 0.8).unwrap();
    assert!(!comes_to_see(&mut world, pair));
    world.navigation_mut().remove(id).unwrap();
    assert!(comes_to_see(&mut world, pair));
    world.set_visibility(pair.1, 0.0).unwrap();
    assert!(!comes_to_see(&mut world, pair));
}

#[test]
fn nobody_sees_through_the_walls_of_a_tile_map_or_an_authored_mesh() {
    let map = b"type octile\nheight 3\nwidth 7\nmap\n...@...\n...@...\n.......\n";
    let tiles = Level::from_tile_map(map, &ImportSettings::default()).unwrap();
    let mut floors = Level::new();
    for (x, z) in [(0.0, 0.0), (0.0, 2.0), (3.0, 2.0), (4.0, 2.0), (4.0, 0.0)] {
        let size = Vec2::new(if x == 3.0 { 1.0 } else { 3.0 }, if z == 0.0 { 2.0 } else { 1.0 });
        floors.add("floor", Part::floor(Vec2::new(x, z), Vec2::new(x, z) + size, 0.0)).unwrap();
    }
    for (level, is_authored) in [(tiles, false), (floors, true)] {
        let mut settings = BakeSettings::default();
        settings.authored = is_authored;
        let mut world = World::new(NavMesh::bake(&level, &settings).unwrap());
        world.set_level(&level);
        let behind_wall = face_off(&mut world, at(0.5, 0.5), at(6.5, 0.5));
        let along_corridor = face_off(&mut world, at(0.5, 2.5), at(6.5, 2.5));
        assert!(!comes_to_see(&mut world, behind_wall));
        assert!(comes_to_see(&mut world, along_corridor));
    }
}

#[test]
fn a_despawned_agent_is_lost_from_sight_and_then_forgotten() {
    let mut world = yard(&[]);
    let (guard, thief) = face_off(&mut world, at(15.0, 9.0), at(25.0, 9.0));
    assert_eq!(sensed(run(&mut world, 90)), ["saw"]);
    world.despawn(thief).unwrap();
    assert_eq!(sensed(run(&mut world, 660)), ["lost_sight", "forgot"]);

    world.despawn(guard).unwrap();
    let heir = world.spawn(Agent::at(at(15.0, 9.0))).unwrap();
    assert!(view(&world, heir).senses().is_none());
    for result in [
        world.set_senses(guard, Senses::default()),
        world.set_visibility(guard, 1.0),
        world.report_damage(guard, None, 1.0),
        world.make_noise(Noise::new("step", Vec3::ZERO, 1.0).by(guard)),
    ] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::StaleHandle);
    }
}

#[test]
fn bad_senses_spawn_nobody() {
    let (mut world, mut senses) = (yard(&[]), Senses::default());
    senses.field_of_view = 400.0;
    let error = world.spawn(Agent::at(at(5.0, 5.0)).senses(senses)).unwrap_err();
    assert_eq!(error.message(), "field_of_view is 400, but must be from 0 to 360");
    assert_eq!(world.agents().count(), 0);
}

/// Few rays, so that turns and sounds are always waiting.
fn watchful_world() -> World {
    let mut settings = WorldSettings::default();
    settings.ray_budget = 3;
    let walls = [[19.0, 0.0, 20.0, 14.0]];
    let mut world = World::with_settings(mesh(&walls), &settings).unwrap();
    world.set_level(&level(&walls));
    world.navigation_mut().add(Obstacle::cylinder(Vec3::new(16.0, 1.5, 20.0), 1.0, 3.0)).unwrap();
    let mut map = InfluenceMap::new(level(&walls).bounds(), 4.0).unwrap();
    map.add_layer("danger", LayerSettings::default().half_life(2.0)).unwrap();
    map.stamp("danger", &Stamp::new(at(10.0, 10.0), 6.0, 8.0)).unwrap();
    world.set_influence(map);
    let mut senses = Senses::default();
    (senses.share_range, senses.memory_time) = (10.0, 1.5);
    for index in 0..4 {
        let z = 10.0 + 4.0 * index as f32;
        world.spawn(guard_at(at(10.0, z)).tag(index).senses(senses)).unwrap();
        world
            .spawn(Agent::at(at(24.0, z)).team("raiders").senses(senses).goal(at(4.0, z)))
            .unwrap();
    }
    world
}

fn play(world: &mut World) -> u64 {
    if world.tick() % 50 == 10 {
        world.make_noise(Noise::new("stone", at(21.0, 12.0), 20.0)).unwrap();
        world.report_damage(world.tagged(0).unwrap(), world.tagged(3), 2.0).unwrap();
    }
    world.step();
    world.state_hash()
}

#[test]
fn tracing_rollbacks_and_saves_change_nothing_that_is_sensed() {
    let (mut plain, mut world, mut mid_awareness) = (watchful_world(), watchful_world(), 0);
    for tick in 0..400 {
        if tick % 6 == 0 {
            world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
            let is_building = |other| {
                (0.01..0.99).contains(&view(&world, world.tagged(2).unwrap()).awareness(other))
            };
            mid_awareness += u32::from(world.agents().map(|agent| agent.id()).any(is_building));
        }
        world.set_tracing(tick % 4 < 2);
        let snapshot = world.snapshot();
        play(&mut world);
        play(&mut world);
        world.restore(&snapshot);
        assert_eq!(play(&mut world), play(&mut plain), "tick {tick}");
    }
    assert!(mid_awareness > 3);
}

#[test]
fn the_hash_covers_all_that_the_senses_are_told() {
    let changes: [fn(&mut World, AgentId); 8] = [
        |world, id| world.set_senses(id, None).unwrap(),
        |world, id| world.set_visibility(id, 0.5).unwrap(),
        |world, id| world.set_visible_height(id, 0.5).unwrap(),
        |world, id| world.report_damage(id, None, 1.0).unwrap(),
        |world, _| world.make_noise(Noise::new("stone", Vec3::ZERO, 1.0)).unwrap(),
        |world, _| world.set_relation("keep", "raiders", Relation::Neutral),
        |world, _| world.set_level(&level(&[])),
        |world, _| world.influence_mut().unwrap().decay("danger", 1.0, 1.0).unwrap(),
    ];
    let original = watchful_world();
    for (index, change) in changes.iter().enumerate() {
        let mut world = original.clone();
        change(&mut world, original.tagged(0).unwrap());
        assert_ne!(world.state_hash(), original.state_hash(), "change {index}");
    }
}

#[test]
fn the_trace_says_why_a_thief_is_unseen() {
    let mut world = yard(&DIVIDED);
    let (guard, thief) = face_off(&mut world, at(15.0, 9.0), at(25.0, 9.0));
    assert!(world.trace().is_none());
    world.set_tracing(true);
    let mut state = State::new();
    let mut unseen = |world: &mut World| {
        world.step();
        for record in world.trace().unwrap().records() {
            state.apply(world.tick(), record);
        }
        let sensed = state.sensed(guard, world.tick())?;
        Some((sensed.unseen[0].id, sensed.unseen[0].reason))
    };
    for _ in 0..3 {
        assert_eq!(unseen(&mut world), Some((thief, UnseenReason::Blocked)));
    }
    assert_eq!(world.trace().unwrap().records(), []);

    world.set_senses(guard, None).unwrap();
    assert_eq!(unseen(&mut world), None, "one that has lost its senses has no record of them");
}

#[test]
fn influence_halves_in_its_half_life() {
    let mut world = watchful_world();
    let peak = |world: &World| {
        let danger = world.influence().unwrap().layer("danger").unwrap();
        danger.highest(wits::Region::Everywhere).unwrap().1
    };
    let before = peak(&world);
    run(&mut world, 120);
    assert!((peak(&world) / before - 0.5).abs() < 1e-3);
}
