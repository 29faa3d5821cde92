//! A level, and a trip across it for each agent.

use anyhow::Result;
use glam::{Vec2, Vec3};
use wits::{BakeSettings, Level, NavMesh, Part, Random};

use crate::recast::AGENT_RADIUS;
use crate::town::{random_point, town};

/// Trips are so long that nobody arrives in the time that is measured.
const TRIP: [f32; 2] = [40.0, 60.0];
/// The least gap between two starts, and between two goals.
const ROOM: f32 = 2.0 * AGENT_RADIUS + 0.3;

pub struct Scene {
    pub level: Level,
    pub mesh: NavMesh,
    pub trips: Vec<[Vec3; 2]>,
    /// The time that agents are given to arrive.
    pub seconds: usize,
}

impl Scene {
    /// Random trips among walls, with 20 square meters to an agent.
    pub fn town(agents: usize) -> Result<Self> {
        let (width, mut random) = ((agents as f32 * 20.0).sqrt(), Random::new(1));
        Self::with_random_trips(town(width, &mut random)?, width, agents, random)
    }

    /// Random trips over open ground, with 10 square meters to an agent.
    pub fn square(agents: usize) -> Result<Self> {
        let width = (agents as f32 * 10.0).sqrt();
        Self::with_random_trips(floor(width)?, width, agents, Random::new(1))
    }

    /// Two blocks, 25 agents wide and 2 m apart, trade places. The gaps are narrower than a body, so it
    /// is a jam.
    pub fn armies(agents: usize) -> Result<Self> {
        let (level, mut random) = (floor(100.0)?, Random::new(1));
        let trip = |number: usize| {
            let (side, place) = ([1.0, -1.0][number % 2], number / 2);
            let x = 26.0 + (place % 25) as f32 * 2.0 + random.range(-0.2, 0.2);
            let z = 50.0 + side * (3.0 + (place / 25) as f32 * 2.0);
            [Vec3::new(x, 0.0, z), Vec3::new(x, 0.0, z - side * 44.0)]
        };
        let trips = (0..agents).map(trip).collect();
        Ok(Self { mesh: bake(&level)?, level, trips, seconds: 150 })
    }

    fn with_random_trips(
        level: Level,
        width: f32,
        agents: usize,
        mut random: Random,
    ) -> Result<Self> {
        let (mesh, mut trips) = (bake(&level)?, Vec::<[Vec3; 2]>::new());
        // Well inside the mesh, so that the point is on the peer's too.
        let ground = |point: Vec3| {
            let is_on = |point: Vec3| {
                mesh.nearest(point).filter(|it| (it.position() - point).with_y(0.0).length() < 1e-3)
            };
            let around = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
            is_on(point).filter(|_| around.iter().all(|&step| is_on(point + step * 0.4).is_some()))
        };
        while trips.len() < agents {
            let [start, goal] = [(); 2].map(|()| random_point(width, &mut random));
            let is_apart = |[a, b]: &[Vec3; 2]| a.distance(start).min(b.distance(goal)) >= ROOM;
            if (TRIP[0]..TRIP[1]).contains(&start.distance(goal))
                && ground(start).zip(ground(goal)).is_some_and(|(a, b)| mesh.same_island(a, b))
                && trips.iter().all(is_apart)
            {
                trips.push([start, goal]);
            }
        }
        Ok(Self { level, mesh, trips, seconds: 60 })
    }
}

fn floor(width: f32) -> Result<Level> {
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(width), 0.0))?;
    Ok(level)
}

fn bake(level: &Level) -> Result<NavMesh> {
    Ok(NavMesh::bake(level, &BakeSettings::default())?)
}
