//! Agents that keep out of each other's way.
//!
//! Each agent works from the same view of the last tick and writes only its own state, so agents can be
//! steered in any order and on any thread. A step has three layers:
//!
//! 1. `view`: dodge those that it would meet in the next moments, and follow those that go its way.
//! 2. `rank`: make room for a senior that presses it, and press its own juniors for that.
//! 3. `step`: go no faster toward a neighbor or a border than lets it brake in time.

mod aside;
mod avoidance;
mod borders;
mod brakes;
mod grid;
mod headway;
mod passerby;
mod pedestrian;
mod planes;
mod rank;
mod scan;
mod settling;
mod skirt;
mod step;
mod view;
mod wish;

pub use self::avoidance::Avoidance;
use self::grid::Grid;
pub use self::passerby::Passerby;
pub use self::pedestrian::{Pedestrian, Traffic};

/// Where everyone is at the start of a tick. It holds nothing from one tick to the next but its buffers.
///
/// ```
/// use wits_core::{AgentId, Vec2, Vec3};
/// use wits_motion::{Body, Crowd, Limits, PathFollower, Pedestrian};
/// use wits_nav::{BakeSettings, Filter, Level, NavMesh, Part};
///
/// let mut level = Level::new();
/// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
/// let mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?;
/// let (filter, seconds) = (Filter::new(), 1.0 / 60.0);
///
/// let ends = [Vec3::new(3.0, 0.0, 9.0), Vec3::new(17.0, 0.0, 9.0)];
/// let mut walkers = [0, 1].map(|index| {
///     let body = Body::new(mesh.nearest(ends[index]).unwrap(), Limits::default()).unwrap();
///     let mut follower = PathFollower::new();
///     follower.follow(&mesh.path(ends[index], ends[1 - index]), &mesh, &filter);
///     (AgentId::from_bits(index as u64), body, follower, Pedestrian::new(0.4))
/// });
/// let mut crowd = Crowd::new();
/// for _ in 0..360 {
///     crowd.gather(walkers.iter().map(|(id, body, _, pedestrian)| {
///         pedestrian.passerby(*id, body.position(), body.velocity(), body.limits())
///     }));
///     for (id, body, follower, pedestrian) in &mut walkers {
///         let steering = follower.steer(body, &mesh, &filter, seconds);
///         let intent = pedestrian.avoid(*id, &crowd, &steering, body, (&mesh, &filter), seconds);
///         body.step(intent, &mesh, &filter, seconds);
///     }
///     assert!(walkers[0].1.position().distance(walkers[1].1.position()) > 0.8);
/// }
/// assert!(walkers[0].1.position().distance(ends[1]) < 0.25);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    everyone: Vec<Passerby>,
    grid: Grid,
}

impl Crowd {
    /// A crowd of nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces who is there. Those whose numbers are not finite are left out.
    pub fn gather(&mut self, everyone: impl IntoIterator<Item = Passerby>) {
        let is_there = |passerby: &Passerby| {
            let sum =
                passerby.position + passerby.velocity + passerby.radius + passerby.sluggishness;
            passerby.avoidance.group != 0 && sum.is_finite()
        };
        self.everyone.clear();
        self.everyone.extend(everyone.into_iter().filter(is_there));
        self.grid.fill(&self.everyone);
    }
}
