//! Small levels, and ways to watch agents on them.

use wits::prelude::*;
use wits::{AgentView, planar};

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// The distance in plan view.
pub(crate) fn gap(a: Vec3, b: Vec3) -> f32 {
    planar::from_world(a - b).length()
}

/// A floor of 40 by 40 meters, with walls that are each given by two corners.
pub(crate) fn level(walls: &[[f32; 4]]) -> Level {
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0)).unwrap();
    for &[x0, z0, x1, z1] in walls {
        level.add("wall", Part::cuboid(at(x0, z0), Vec3::new(x1, 6.0, z1))).unwrap();
    }
    level
}

pub(crate) fn mesh(walls: &[[f32; 4]]) -> NavMesh {
    NavMesh::bake(&level(walls), &BakeSettings::for_radius(0.4)).unwrap()
}

pub(crate) fn yard(walls: &[[f32; 4]]) -> World {
    World::new(mesh(walls))
}

/// Walls that a walk from west to east has to wind through.
pub(crate) const WINDING: [[f32; 4]; 3] =
    [[10.0, 0.0, 11.0, 30.0], [20.0, 10.0, 21.0, 40.0], [30.0, 0.0, 31.0, 30.0]];
/// A wall that cuts the floor in two.
pub(crate) const DIVIDED: [[f32; 4]; 1] = [[19.5, 0.0, 20.5, 40.0]];

pub(crate) fn with_budget(mesh: NavMesh, search_budget: u32) -> World {
    let mut settings = WorldSettings::default();
    settings.search_budget = search_budget;
    World::with_settings(mesh, &settings).unwrap()
}

pub(crate) fn block(x0: f32, z0: f32, x1: f32, z1: f32) -> Obstacle {
    Obstacle::outline([[x0, z0], [x1, z0], [x1, z1], [x0, z1]].map(Vec2::from))
}

pub(crate) fn mud(x0: f32, z0: f32, x1: f32, z1: f32) -> Area {
    Area::rectangle(Vec2::new(x0, z0), Vec2::new(x1, z1), 20.0).kind("mud")
}

/// An agent that passes through others, for scenes that are not about crowds.
pub(crate) fn ghost(position: Vec3) -> Agent {
    Agent::at(position).avoidance(Avoidance::NONE)
}

pub(crate) fn view(world: &World, id: AgentId) -> AgentView<'_> {
    world.agent(id).unwrap()
}

pub(crate) fn is_in_mud(world: &World, position: Vec3) -> bool {
    let mesh = &world.navigation().meshes()[0];
    mesh.ground(mesh.nearest(position).unwrap()).unwrap().kind() == Some("mud")
}

/// Steps this many ticks, and returns their events.
pub(crate) fn run(world: &mut World, ticks: u32) -> Vec<Event> {
    let step = |_| {
        world.step();
        world.events().to_vec()
    };
    (0..ticks).flat_map(step).collect()
}

/// Steps until an agent has a status, and returns where it was after each tick.
#[track_caller]
pub(crate) fn until(world: &mut World, id: AgentId, status: AgentStatus) -> Vec<Vec3> {
    let mut trail = Vec::new();
    for _ in 0..6000 {
        world.step();
        trail.push(view(world, id).position());
        if view(world, id).status() == status {
            return trail;
        }
    }
    panic!("never {status}: {:?}", view(world, id));
}

/// A yard whose walls block sight.
pub(crate) fn seen_yard(walls: &[[f32; 4]]) -> World {
    let mut world = yard(walls);
    world.set_level(&level(walls));
    world
}

/// Spawns an agent with the behavior that this JSON describes.
#[track_caller]
pub(crate) fn spawn(world: &mut World, agent: Agent, json: &str) -> AgentId {
    let behavior = Library::new(Registry::<()>::with_builtins()).parse("test.json", json).unwrap();
    world.spawn(agent.behavior(&behavior)).unwrap()
}

pub(crate) fn doing(world: &World, id: AgentId) -> Vec<String> {
    world.brain(id).unwrap().doing().map(str::to_owned).collect()
}
