//! A steady tick allocates nothing. This has a test binary to itself, for its allocator.

use wits::prelude::*;

#[test]
fn walking_following_searching_and_arriving_allocate_nothing() {
    let at = |x: f32, z: f32| Vec3::new(x, 0.0, z);
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(30.0), 0.0)).unwrap();
    level.add("wall", Part::cuboid(at(14.0, 0.0), Vec3::new(15.0, 6.0, 22.0))).unwrap();
    let mut mesh = NavMesh::bake(&level, &BakeSettings::default()).unwrap();
    mesh.add(Area::rectangle(Vec2::new(18.0, 12.0), Vec2::new(22.0, 16.0), 4.0)).unwrap();
    mesh.add(Link::new(at(13.0, 3.0), at(16.0, 3.0))).unwrap();
    mesh.build_index();

    let mut world = World::new(mesh);
    // They ignore each other, so that every lap is the same. The tests of crowds have a jam.
    let ghost = |x, z| Agent::at(at(x, z)).avoidance(Avoidance::NONE);
    let lanes: Vec<_> = (2..22)
        .map(|z| (world.spawn(ghost(4.0, z as f32).speed(6.0)).unwrap(), z as f32))
        .collect();
    world.spawn(ghost(2.0, 2.0).speed(7.0).goal(lanes[15].0)).unwrap();
    let hero = world.spawn(Agent::at(at(5.0, 5.0)).moved_by_host()).unwrap();

    // There and back: the first laps let the buffers grow.
    let mut lap = || {
        allocation_counter::measure(|| {
            for x in [26.0, 4.0] {
                lanes.iter().for_each(|&(id, z)| world.set_goal(id, at(x, z)).unwrap());
                for tick in 0..600 {
                    world.set_pose(hero, Pose::at(at(5.0, 5.0 + tick as f32 * 0.01))).unwrap();
                    world.step();
                    world.state_hash();
                }
                assert_eq!(
                    world.agents().filter(|agent| agent.status() == AgentStatus::Arrived).count(),
                    21
                );
            }
        })
        .count_total
    };
    assert!(lap() + lap() > 0);
    assert_eq!(lap(), 0);
}

#[test]
fn seeing_hearing_sharing_forgetting_and_influence_allocate_nothing() {
    let at = |x: f32, z: f32| Vec3::new(x, 0.0, z);
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(30.0), 0.0)).unwrap();
    level.add("wall", Part::cuboid(at(14.0, 0.0), Vec3::new(15.0, 6.0, 22.0))).unwrap();
    let mut mesh = NavMesh::bake(&level, &BakeSettings::default()).unwrap();
    mesh.add(Obstacle::cylinder(Vec3::new(8.0, 1.5, 12.0), 1.0, 3.0)).unwrap();
    mesh.build_index();

    for has_level in [true, false] {
        let mut world = World::new(mesh.clone());
        if has_level {
            world.set_level(&level);
        }
        let mut map = wits::InfluenceMap::new(level.bounds(), 1.0).unwrap();
        map.add_layer("danger", wits::LayerSettings::default().half_life(1.0)).unwrap();
        world.set_influence(map);
        let mut senses = Senses::default();
        (senses.share_range, senses.memory_time) = (20.0, 1.0);
        let guard = |x| Agent::at(at(x, 20.0)).team("keep").senses(senses);
        let guards = [3.0, 7.0, 11.0, 18.0].map(|x| world.spawn(guard(x)).unwrap());
        let hero = world.spawn(Agent::at(at(5.0, 5.0)).team("raiders").moved_by_host()).unwrap();
        let step = Name::new("step");

        let mut kinds = Vec::with_capacity(6);
        let mut lap = || {
            allocation_counter::measure(|| {
                for tick in 0..600 {
                    let place = at(2.0 + tick as f32 * 0.04, 8.0);
                    world.set_pose(hero, Pose::at(place)).unwrap();
                    if tick % 100 == 0 {
                        world.make_noise(Noise::new(step, place, 15.0).by(hero)).unwrap();
                        world.report_damage(guards[0], Some(hero), 1.0).unwrap();
                        let stamp = wits::Stamp::new(place, 4.0, 1.0);
                        world.influence_mut().unwrap().stamp("danger", &stamp).unwrap();
                    }
                    world.step();
                    world.state_hash();
                    for event in world.events() {
                        if let Event::Sensed(event) = event
                            && !kinds.contains(&event.name())
                        {
                            kinds.push(event.name());
                        }
                    }
                }
            })
            .count_total
        };
        assert!(lap() + lap() > 0);
        assert_eq!(lap(), 0);
        kinds.sort_unstable();
        assert_eq!(kinds, ["damaged", "forgot", "heard", "lost_sight", "saw", "told"]);
    }
}

#[test]
fn thinking_asking_queries_and_sending_messages_allocate_nothing() {
    let at = |x: f32, z: f32| Vec3::new(x, 0.0, z);
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(30.0), 0.0)).unwrap();
    level.add("wall", Part::cuboid(at(14.0, 0.0), Vec3::new(15.0, 6.0, 22.0))).unwrap();
    let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default()).unwrap());
    world.set_level(&level);
    let json = r#"{"team": {"laps": 0}, "do": {"utility": [
        {"for": "enemies", "cooldown": 15, "do": ["look_at", {"send": "seen", "value": "$target"}, "take_cover"]},
        {"weight": 0.1, "interruptible": false, "do": [
            {"patrol": [[5, 0, 5], [25, 0, 5]], "loop": false, "pace": 1},
            {"search": "self", "spots": 1}, {"flee": "position", "timeout": 1, "result": "succeeded"}, "make_noise",
            {"set": "$team.laps", "to": {"add": ["$team.laps", 1]}}
        ]}
    ]}}"#;
    let rounds = Library::new(Registry::<()>::with_builtins()).parse("rounds", json).unwrap();
    world.spawn(Agent::at(at(5.0, 9.0)).team("keep").speed(8.0).behavior(&rounds)).unwrap();
    world.spawn(Agent::at(at(22.0, 9.0)).team("raiders")).unwrap();

    let mut stretch = |ticks: u32| {
        let made =
            allocation_counter::measure(|| (0..ticks).for_each(|_| world.step())).count_total;
        (made, world.hub().team_value("keep", "laps").unwrap().number().unwrap())
    };
    let (warming, steady) = (stretch(30_000), stretch(5_000));
    assert!(warming.0 > 0 && steady.1 >= warming.1 + 2.0, "{warming:?} {steady:?}");
    assert_eq!(steady.0, 0);
}
