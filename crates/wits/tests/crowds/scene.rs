//! A floor with walls, and a watch kept on all who walk it.

use wits::AgentView;
use wits::prelude::*;

pub(crate) const RADIUS: f32 = 0.4;
pub(crate) const SPEED: f32 = 3.5;

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// The distance in plan view.
pub(crate) fn gap(a: Vec3, b: Vec3) -> f32 {
    (a - b).with_y(0.0).length()
}

/// A wall across the floor at x = 0, with a door of some width at z = 0.
pub(crate) fn door(width: f32) -> [[f32; 4]; 2] {
    [[-0.25, -30.0, 0.25, -width / 2.0], [-0.25, width / 2.0, 0.25, 30.0]]
}

/// Walls on both sides of the X axis, from one end of the floor to the other.
pub(crate) fn corridor(width: f32) -> [[f32; 4]; 2] {
    [[-30.0, -width / 2.0 - 1.0, 30.0, -width / 2.0], [-30.0, width / 2.0, 30.0, width / 2.0 + 1.0]]
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) world: World,
    walls: Vec<[f32; 4]>,
    /// The deepest overlap so far, as a share of the two radii.
    pub(crate) overlap: f32,
    pub(crate) events: Vec<Event>,
}

impl Scene {
    /// A floor of 60 by 60 meters around the origin, with walls given as `[x, z, x, z]`.
    pub(crate) fn new(walls: &[[f32; 4]]) -> Self {
        let mut level = Level::new();
        level.add("floor", Part::floor(Vec2::splat(-30.0), Vec2::splat(30.0), 0.0)).unwrap();
        for &[x0, z0, x1, z1] in walls {
            level.add("wall", Part::cuboid(at(x0, z0), Vec3::new(x1, 1.5, z1))).unwrap();
        }
        let world = World::new(NavMesh::bake(&level, &BakeSettings::for_radius(RADIUS)).unwrap());
        Self { world, walls: walls.to_vec(), overlap: 0.0, events: Vec::new() }
    }

    pub(crate) fn spawn(&mut self, agent: Agent) -> AgentId {
        self.world.spawn(agent).unwrap()
    }

    pub(crate) fn walker(&mut self, from: Vec3, to: Vec3) -> AgentId {
        self.spawn(Agent::at(from).goal(to))
    }

    pub(crate) fn agent(&self, id: AgentId) -> AgentView<'_> {
        self.world.agent(id).unwrap()
    }

    pub(crate) fn position(&self, id: AgentId) -> Vec3 {
        self.agent(id).position()
    }

    /// Being on the mesh is checked against the walls themselves, less what a bake may round off.
    pub(crate) fn step(&mut self) {
        self.world.step();
        self.events.extend_from_slice(self.world.events());
        let all: Vec<_> = self.world.agents().map(|it| (it.position(), it.radius())).collect();
        for (index, &(here, radius)) in all.iter().enumerate() {
            for &[x0, z0, x1, z1] in &self.walls {
                let room = gap(here, here.clamp(at(x0, z0), at(x1, z1)));
                assert!(room > 0.5 * RADIUS, "an agent at {here} is in a wall");
            }
            for &(there, other) in &all[..index] {
                self.overlap = self.overlap.max(1.0 - gap(here, there) / (radius + other));
            }
        }
        assert!(self.world.agents().all(|agent| agent.status() != AgentStatus::OffMesh));
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.step());
    }

    /// Steps until something holds, and gives the seconds that took.
    #[track_caller]
    pub(crate) fn until(&mut self, most: f32, mut holds: impl FnMut(&Self) -> bool) -> f32 {
        for tick in 1..=(most * 60.0) as u32 {
            self.step();
            if holds(self) {
                return tick as f32 / 60.0;
            }
        }
        let open = self.world.agents().filter(|it| it.status() != AgentStatus::Arrived);
        let open: Vec<_> =
            open.map(|it| (it.status(), it.position(), it.goal_position())).collect();
        panic!("not within {most} s; these have not arrived: {open:?}");
    }

    /// Whether all who have a goal stand right on it.
    pub(crate) fn is_done(&self) -> bool {
        self.world.agents().all(|agent| {
            agent.goal_position().is_none_or(|goal| {
                agent.status() == AgentStatus::Arrived && gap(agent.position(), goal) < 0.15
            })
        })
    }

    #[track_caller]
    pub(crate) fn finish(&mut self, most: f32) -> f32 {
        self.until(most, Self::is_done)
    }
}
