//! On generated levels, every agent with a reachable goal arrives, and no other says that it has.

use proptest::prelude::*;
use wits::prelude::*;
use wits::{FeatureId, ImportSettings, Random};

use crate::scene::*;

fn cluttered_yard(random: &mut Random) -> NavMesh {
    let mut rectangle = |longest: f32| {
        let (x, z) = (random.range(0.0, 38.0), random.range(0.0, 38.0));
        [x, z, x + random.range(0.3, longest), z + random.range(0.3, longest)]
    };
    let walls: Vec<_> = (0..14).map(|_| rectangle(7.0)).collect();
    let mut mesh = mesh(&walls);
    for _ in 0..4 {
        let ([x0, z0, x1, z1], [x, z, ..]) = (rectangle(9.0), rectangle(1.0));
        mesh.add(mud(x0, z0, x1, z1)).unwrap();
        mesh.add(Obstacle::turned_cuboid(at(x, z), Vec3::new(4.0, 3.0, 0.3), x * 9.0)).unwrap();
    }
    mesh
}

fn cave(random: &mut Random) -> NavMesh {
    let mut row = |_| {
        (0..24)
            .map(|_| if random.below(10) < 3 { '@' } else { '.' })
            .chain(['\n'])
            .collect::<String>()
    };
    let text = format!(
        "type octile\nheight 24\nwidth 24\nmap\n{}",
        (0..24).map(&mut row).collect::<String>()
    );
    let level = Level::from_tile_map(text.as_bytes(), &ImportSettings::default()).unwrap();
    NavMesh::bake(&level, &BakeSettings::default()).unwrap()
}

/// One thing that a game might do to a world.
fn meddle(
    world: &mut World,
    ids: &[AgentId],
    carts: &mut Vec<FeatureId<Obstacle>>,
    random: &mut Random,
) {
    let [id, other] = [(); 2].map(|()| ids[random.below(ids.len() as u32) as usize]);
    let point = world.navigation().meshes()[0].random_point(random).unwrap();
    let nudge = at(random.range(-1.0, 1.0), random.range(-1.0, 1.0));
    let (position, goal) = (view(world, id).position(), view(world, id).goal_position());
    match random.below(9) {
        0 => world.set_goal(id, point).unwrap(),
        1 => world.set_goal(id, goal.unwrap_or(point) + nudge).unwrap(),
        2 if other < id => world.set_goal(id, other).unwrap(),
        3 => world.set_pose(id, Pose::at(position + nudge).velocity(nudge * 8.0)).unwrap(),
        4 => world.warp(id, point).unwrap(),
        5 => carts.push(world.navigation_mut().add(Obstacle::cylinder(point, 0.8, 3.0)).unwrap()),
        6 if !carts.is_empty() => drop(world.navigation_mut().remove(carts.remove(0)).unwrap()),
        7 => drop(world.navigation_mut().add(Link::new(point, position).cost(3.0)).unwrap()),
        _ => world.stop(id).unwrap(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn every_agent_with_a_reachable_goal_arrives(seed: u64, is_cave: bool, is_crowd: bool, rate in prop::sample::select(vec![10, 30, 60, 240])) {
        let mut random = Random::new(seed);
        let mut mesh = if is_cave { cave(&mut random) } else { cluttered_yard(&mut random) };
        let ends = [(); 2].map(|()| mesh.random_point(&mut random).unwrap());
        mesh.add(Link::new(ends[0], ends[1]).one_way()).unwrap();

        let mut settings = WorldSettings::default();
        settings.tick_rate = TickRate::new(rate).unwrap();
        let mut world = World::with_settings(mesh.clone(), &settings).unwrap();
        let mut paths = Vec::new();
        for _ in 0..12 {
            let [start, goal] = [(); 2].map(|()| mesh.random_point(&mut random).unwrap());
            let agent = if is_crowd { Agent::at(start) } else { ghost(start) };
            let agent = agent.speed(random.range(2.0, 9.0)).acceleration(random.range(5.0, 40.0));
            world.spawn(agent.goal(goal)).unwrap();
            paths.push((goal, mesh.path(start, goal)));
        }
        let is_done = |world: &World| world.agents().all(|agent| matches!(agent.status(), AgentStatus::Arrived | AgentStatus::Unreachable));
        while !is_done(&world) && world.tick() < 200 * u64::from(rate) {
            world.step();
        }
        for (agent, (goal, path)) in world.agents().zip(paths) {
            if path.status() == PathStatus::Complete {
                // In a crowd another may stand on the goal, and one that gave way comes back less exactly.
                let is_taken = |other: wits::AgentView<'_>| other.id() != agent.id() && gap(other.position(), goal) < 1.3;
                let slack = if !is_crowd { 0.02 } else if world.agents().any(is_taken) { 3.0 } else { 0.25 };
                prop_assert!(agent.status() == AgentStatus::Arrived && gap(agent.position(), goal) < slack, "{agent:?} for {goal}");
            } else {
                prop_assert_eq!(agent.status(), AgentStatus::Unreachable, "{:?}", agent);
            }
        }
    }

    #[test]
    fn after_any_meddling_every_agent_comes_to_rest_with_a_true_status(seed: u64, is_cave: bool, is_tight: bool) {
        let mut random = Random::new(seed);
        let mesh = if is_cave { cave(&mut random) } else { cluttered_yard(&mut random) };
        let mut world = with_budget(mesh.clone(), if is_tight { 300 } else { 100_000 });
        let mut spawn = |_| world.spawn(Agent::at(mesh.random_point(&mut random).unwrap()).speed(6.0)).unwrap();
        let (ids, mut carts): (Vec<_>, _) = ((0..8).map(&mut spawn).collect(), Vec::new());
        for _ in 0..80 {
            meddle(&mut world, &ids, &mut carts, &mut random);
            run(&mut world, random.below(20));
        }
        run(&mut world, 6000);

        let mesh = &world.navigation().meshes()[0];
        for agent in world.agents().filter(|agent| agent.status() != AgentStatus::OffMesh) {
            let is_true = match (agent.status(), agent.goal_position()) {
                (AgentStatus::Idle, None) => true,
                (AgentStatus::Arrived, Some(goal)) => gap(agent.position(), goal) <= 2.0 * agent.radius() + 0.51,
                (AgentStatus::Unreachable, Some(goal)) => {
                    let spot = mesh.nearest(goal).filter(|spot| gap(spot.position(), goal) <= agent.radius());
                    spot.is_none_or(|spot| !mesh.can_reach(agent.location().unwrap(), spot, &Filter::new()))
                }
                _ => false,
            };
            prop_assert!(is_true && agent.velocity() == Vec3::ZERO, "{agent:?} for {:?}", agent.goal_position());
        }
    }
}
