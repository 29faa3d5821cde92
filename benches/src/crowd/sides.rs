//! What is done alike to Wits and to its peer: timing a walk, and judging it.

use anyhow::Result;
use glam::Vec3;
use wits::{Agent, Limits, World};

use super::scene::Scene;
use crate::recast::{AGENT_RADIUS, Detour, DetourCrowd, Quality};
use crate::timing::{Side, side, timed};

pub const TICKS_PER_SECOND: usize = 60;
/// A piece of the timing.
pub const TICKS_PER_PIECE: usize = 10;
/// They make the first ten seconds.
pub const PIECES: usize = 10 * TICKS_PER_SECOND / TICKS_PER_PIECE;
/// An agent this near to its goal has arrived.
const ARRIVED: f32 = 0.5;

pub trait Walkers {
    fn step(&mut self);
    fn positions(&self) -> Vec<Vec3>;
}

impl Walkers for World {
    fn step(&mut self) {
        World::step(self);
    }

    fn positions(&self) -> Vec<Vec3> {
        self.agents().map(|agent| agent.position()).collect()
    }
}

impl Walkers for DetourCrowd<'_> {
    fn step(&mut self) {
        self.update(1.0 / TICKS_PER_SECOND as f32);
    }

    fn positions(&self) -> Vec<Vec3> {
        DetourCrowd::positions(self)
    }
}

pub fn wits(scene: &Scene) -> Result<World> {
    let mut world = World::new(scene.mesh.clone());
    world.navigation_mut().build_index();
    for &[start, goal] in &scene.trips {
        world.spawn(Agent::at(start).goal(goal))?;
    }
    Ok(world)
}

pub fn detour<'a>(scene: &Scene, mesh: &'a Detour, quality: Quality) -> Result<DetourCrowd<'a>> {
    let (mut crowd, limits) =
        (DetourCrowd::new(mesh, scene.trips.len(), quality)?, Limits::default());
    scene.trips.iter().try_for_each(|&trip| crowd.add(trip, limits.speed, limits.acceleration))?;
    Ok(crowd)
}

/// Each round begins the walk anew.
pub fn timing<'a, W: Walkers + 'a>(start: impl Fn() -> Result<W> + 'a) -> Option<Side<'a>> {
    let mut walkers = None;
    side(move |piece| {
        if piece == 0 {
            walkers = Some(start()?);
        }
        let steps = || {
            walkers.iter_mut().for_each(|it| (0..TICKS_PER_PIECE).for_each(|_| it.step()));
            Ok(())
        };
        Ok(timed(steps)?.0)
    })
}

pub struct Conduct {
    pub arrived: usize,
    /// Two bodies' deepest overlap, as a share of their summed radii.
    pub deepest: f32,
    /// The pairs that ever overlapped by more than a quarter of that.
    pub overlaps: usize,
}

/// Looks at the agents ten times in each of the scene's seconds.
pub fn judge(scene: &Scene, mut walkers: impl Walkers) -> Conduct {
    let (width, mut deepest) = (2.0 * AGENT_RADIUS, 0.0_f32);
    let mut pairs = std::collections::BTreeSet::new();
    for _ in 0..scene.seconds * 10 {
        (0..TICKS_PER_SECOND / 10).for_each(|_| walkers.step());
        let mut all: Vec<_> = walkers.positions().into_iter().enumerate().collect();
        all.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        for (place, &(one, here)) in all.iter().enumerate() {
            for &(other, there) in all[place + 1..].iter().take_while(|it| it.1.x < here.x + width)
            {
                let overlap = 1.0 - (here - there).with_y(0.0).length() / width;
                deepest = deepest.max(overlap);
                pairs.extend((overlap > 0.25).then_some((one.min(other), one.max(other))));
            }
        }
    }
    let misses = walkers.positions().into_iter().zip(&scene.trips).map(|(at, trip)| at - trip[1]);
    let arrived = misses.filter(|miss| miss.with_y(0.0).length() <= ARRIVED).count();
    Conduct { arrived, deepest, overlaps: pairs.len() }
}
