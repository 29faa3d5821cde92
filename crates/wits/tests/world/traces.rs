//! A world's trace says what the world itself would have said at each tick.

use wits::prelude::*;
use wits::trace::{Header, Reader, Record, State, Writer};
use wits::{AgentView, Value};

use crate::scene::{WINDING, at, block, level, mud, seen_yard, view, yard};

#[track_caller]
fn assert_describes(state: &State, agent: AgentView<'_>) {
    let records: Vec<&Record> = state.of(agent.id()).map(|(_, record)| record).collect();
    let [Record::Identity(identity), Record::Pose(pose), Record::Route(route), Record::Steering(_)] =
        records[..]
    else {
        panic!("{records:?}");
    };
    assert_eq!((&*identity.name, identity.radius), (agent.name(), agent.radius()));
    assert_eq!(identity.team.as_deref(), agent.team().map(Name::as_str));
    assert_eq!((pose.position, pose.velocity), (agent.position(), agent.velocity()));
    assert_eq!(pose.rotation, agent.rotation());
    assert_eq!((route.status.as_str(), &route.points[..]), (agent.status().name(), agent.route()));
}

#[test]
fn a_recording_has_every_agent_as_it_was_at_each_tick_and_changes_no_hash() {
    let mut world = yard(&WINDING);
    let runner =
        Agent::at(at(2.0, 2.0)).name("runner").team("hares").speed(9.0).goal(at(38.0, 2.0));
    let runner = world.spawn(runner).unwrap();
    let dog = world.spawn(Agent::at(at(4.0, 4.0)).goal(Goal::agent(runner))).unwrap();
    let mut untraced = world.clone();
    world.set_tracing(true);

    let mut writer = Writer::new(Vec::new(), &Header::default()).unwrap();
    let mut pasts = Vec::new();
    for tick in 1..=1500 {
        for world in [&mut world, &mut untraced] {
            if tick == 1300 {
                world.despawn(runner).unwrap();
                world.spawn(Agent::at(at(5.0, 5.0)).name("heir")).unwrap();
            }
            world.step();
        }
        writer.write(world.tick(), world.trace().unwrap().records()).unwrap();
        pasts.extend((tick % 100 < 2).then(|| world.clone()));
    }
    assert_eq!(world.state_hash(), untraced.state_hash());

    let mut reader = Reader::from_bytes(writer.finish().unwrap()).unwrap();
    for past in pasts {
        let state = reader.state_at(past.tick()).unwrap();
        past.agents().for_each(|agent| assert_describes(&state, agent));
        assert_eq!(state.records().count() - state.shared().count(), 8);
        let follows = |(_, record): (u64, &Record)| matches!(record, Record::Route(route) if route.goal == Value::Agent(runner));
        assert_eq!(state.of(dog).any(follows), past.tick() < 1300);
    }
    let mut events = Vec::new();
    let note = |tick, record| {
        if let Record::Event(event) = record {
            events.push((tick, event.kind.as_str(), event.agent));
        }
    };
    reader.replay(1300..=1300, note).unwrap();
    assert_eq!(events, [(1300, "goal_lost", Some(dog))]);
}

#[test]
fn an_agent_at_rest_is_recorded_once_and_again_when_tracing_starts_anew() {
    let mut world = yard(&[]);
    world.spawn(Agent::at(at(2.0, 2.0))).unwrap();
    for _ in 0..2 {
        world.set_tracing(true);
        let counts = [(); 3].map(|()| {
            world.step();
            let records = world.trace().unwrap().records().iter();
            records.filter(|record| record.agent().is_some()).count()
        });
        assert_eq!(counts, [4, 0, 0]);
        world.set_tracing(false);
    }
}

#[test]
fn after_a_restore_the_trace_tells_of_the_world_as_it_is_again() {
    let mut world = yard(&[]);
    let first = world.spawn(Agent::at(at(2.0, 2.0)).name("first")).unwrap();
    let snapshot = world.snapshot();
    world.set_tracing(true);
    let mut state = State::new();
    let mut step = |world: &mut World| {
        world.step();
        for record in world.trace().unwrap().records() {
            state.apply(world.tick(), record);
        }
    };
    world.despawn(first).unwrap();
    world.spawn(Agent::at(at(9.0, 9.0)).name("second")).unwrap();
    step(&mut world);
    world.restore(&snapshot);
    step(&mut world);
    assert_describes(&state, view(&world, first));
    assert_eq!(state.records().count() - state.shared().count(), 4);
}

#[test]
fn a_recording_has_the_level_and_the_mesh_of_each_tick_and_holds_them_once() {
    let mut world = seen_yard(&WINDING);
    world.set_tracing(true);
    let mut writer = Writer::new(Vec::new(), &Header::default()).unwrap();
    let (mut pasts, mut sizes) = (Vec::new(), Vec::new());
    for tick in 1..=6000 {
        match tick {
            700 => drop(world.navigation_mut().add(mud(1.0, 1.0, 6.0, 6.0)).unwrap()),
            1900 => drop(world.navigation_mut().add(block(30.0, 30.0, 33.0, 33.0)).unwrap()),
            _ => {}
        }
        world.step();
        writer.write(tick, world.trace().unwrap().records()).unwrap();
        sizes.push(world.trace().unwrap().records().len());
        pasts.extend([699, 700, 1900, 6000].contains(&tick).then(|| world.clone()));
    }
    assert_eq!(sizes.iter().filter(|&&records| records > 0).count(), 3);

    let mut reader = Reader::from_bytes(writer.finish().unwrap()).unwrap();
    for past in pasts.iter().rev() {
        let (mut polygons, mut triangles, mut obstacles) = (Vec::new(), 0, 0);
        for (_, record) in reader.state_at(past.tick()).unwrap().shared() {
            match record {
                Record::MeshTile(tile) => {
                    polygons.extend(tile.polygons.iter().map(|it| (it.points.clone(), it.cost)))
                }
                Record::Terrain(it) => {
                    triangles = it.surfaces.iter().map(|it| it.triangles.len()).sum()
                }
                Record::Fixtures(fixtures) => obstacles = fixtures.obstacles.len(),
                other => panic!("{other:?}"),
            }
        }
        let own = past.navigation().meshes()[0].polygons();
        assert_eq!(
            polygons,
            own.map(|it| (it.points().collect(), it.ground().cost())).collect::<Vec<_>>()
        );
        assert_eq!(
            (triangles, obstacles),
            (level(&WINDING).triangle_count(), usize::from(past.tick() >= 1900))
        );
    }
}

#[test]
fn steering_tells_the_path_from_the_dodge() {
    let mut world = yard(&[]);
    let walker = world.spawn(Agent::at(at(5.0, 20.0)).goal(at(35.0, 20.0))).unwrap();
    world.spawn(Agent::at(at(35.0, 20.0)).goal(at(5.0, 20.0))).unwrap();
    world.set_tracing(true);
    let mut dodges = 0;
    for _ in 0..400 {
        world.step();
        for record in world.trace().unwrap().records() {
            let Record::Steering(steering) = record else { continue };
            let asked: Vec3 = steering.requests.iter().map(|(_, velocity)| *velocity).sum();
            assert!(
                steering.controls.movement.distance((asked / 3.5).clamp_length_max(1.0)) < 1e-4
            );
            if let ([(path, ahead), (dodge, aside)], true) =
                (&steering.requests[..], steering.agent == walker)
            {
                assert!(*path == "path" && *dodge == "avoidance" && ahead.x > 0.0);
                dodges += usize::from(aside.z.abs() > 0.05);
            }
        }
    }
    assert!(dodges > 10, "{dodges}");
}
