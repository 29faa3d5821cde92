//! The answer to a search.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::route::Waypoint;
use crate::feature::FeatureId;
use crate::feature::link::Link;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::{flatten, nearest_on_segment};
use crate::query::walk::PUBLIC_SLACK;

/// A point this close to the line through its neighbors is no corner, in meters.
const STRAIGHT: f64 = 2e-4;
/// How closely a draped path follows the ground, in meters.
const DRAPE_TOLERANCE: f32 = 0.05;

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathStatus {
    /// The path leads to the goal.
    Complete,
    /// The goal cannot be reached, and the path leads as near to it as one can get.
    Partial,
    /// No path leads to the goal.
    #[default]
    Unreachable,
    /// The start or the goal has no ground near it.
    OffMesh,
}

/// A segment of a path that is a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathLink {
    /// The link leads from the point of this number to the next.
    pub segment: u32,
    /// Which link it is.
    pub link: FeatureId<Link>,
}

/// A path, or the reason why there is none.
///
/// ```
/// use wits_core::{Vec2, Vec3};
/// use wits_nav::{BakeSettings, Level, NavMesh, Part, PathStatus};
///
/// let mut level = Level::new();
/// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
/// let mesh = NavMesh::bake(&level, &BakeSettings::default())?;
/// let path = mesh.path(Vec3::new(2.0, 0.0, 2.0), Vec3::new(5.0, 0.0, 6.0));
/// assert_eq!((path.status(), path.points().len()), (PathStatus::Complete, 2));
/// assert!((path.length() - 5.0).abs() < 1e-3);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    status: PathStatus,
    points: Vec<Vec3>,
    links: Vec<PathLink>,
    cost: f32,
}

impl Clone for Path {
    fn clone(&self) -> Self {
        Self { points: self.points.clone(), links: self.links.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.points.clone_from(&source.points);
        self.links.clone_from(&source.links);
        (self.status, self.cost) = (source.status, source.cost);
    }
}

impl Path {
    /// How the search ended.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// The start, each corner and the end, all on the ground. Empty if there is no path.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The segments that are links, in order.
    pub fn links(&self) -> &[PathLink] {
        &self.links
    }

    /// The length of its segments in 3D, links included.
    pub fn length(&self) -> f32 {
        self.points.windows(2).fold(0.0, |sum, pair| sum + f64::from(pair[0].distance(pair[1])))
            as f32
    }

    /// The plan-view length of each stretch times the cost of its ground, plus the cost of its links.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Makes it the answer that there is no path.
    pub(crate) fn refuse(&mut self, status: PathStatus) {
        self.points.clear();
        self.links.clear();
        (self.status, self.cost) = (status, 0.0);
    }

    pub(crate) fn fill(
        &mut self,
        mesh: &NavMesh,
        route: &[Waypoint],
        cost: f64,
        status: PathStatus,
    ) {
        self.refuse(status);
        self.cost = cost as f32;
        let mut kept: Option<&Waypoint> = None;
        for (index, waypoint) in route.iter().enumerate() {
            if let (Some(before), None, Some(after)) = (kept, waypoint.link, route.get(index + 1))
                && before.link.is_none()
                && nearest_on_segment(before.place.point, after.place.point, waypoint.place.point)
                    .distance_squared(waypoint.place.point)
                    < STRAIGHT * STRAIGHT
            {
                continue;
            }
            // Who starts at a link, or steps from one onto the next, has nothing to walk.
            let position = waypoint.place.position();
            let repeated = kept.is_some_and(|before| before.link.is_none())
                && self.points.last() == Some(&position);
            if !repeated || route.len() == 2 {
                self.points.push(position);
            }
            let segment = self.points.len() as u32 - 1;
            self.links
                .extend(waypoint.link.map(|end| PathLink { segment, link: mesh.links.of(end).id }));
            kept = Some(waypoint);
        }
    }
}

impl NavMesh {
    /// A path's points with more between them, so that the line follows the ground over hills and
    /// stairs to within 5 cm. For drawing: agents need only the corners.
    pub fn drape(&self, path: &Path) -> Vec<Vec3> {
        let mut draped: Vec<_> = path.points.first().copied().into_iter().collect();
        let mut samples = Vec::new();
        for (pair, segment) in path.points.windows(2).zip(0..) {
            samples.clear();
            samples.push(pair[0]);
            if let Some(start) = self
                .nearest(pair[0])
                .filter(|_| path.links.iter().all(|link| link.segment != segment))
            {
                self.walk(start, flatten(pair[1]), PUBLIC_SLACK, &Filter::new(), |stretch| {
                    let [from, to] = stretch.ends;
                    let count = (from.distance(to) / f64::from(self.settings().cell_size))
                        .clamp(1.0, 4096.0) as u32;
                    let along =
                        (1..=count).map(|step| from.lerp(to, f64::from(step) / f64::from(count)));
                    samples
                        .extend(along.map(|point| self.place(stretch.polygon, point).position()));
                });
            }
            samples.push(pair[1]);
            keep_bends(&samples, &mut draped);
        }
        draped
    }
}

/// Adds the samples after the first that are needed to stay near all of them.
fn keep_bends(samples: &[Vec3], kept: &mut Vec<Vec3>) {
    let (first, last) = (samples[0], samples[samples.len() - 1]);
    let length = flatten(first).distance(flatten(last)).max(1e-9);
    let error = |sample: Vec3| {
        (first.lerp(last, (flatten(first).distance(flatten(sample)) / length) as f32).y - sample.y)
            .abs()
    };
    match (1..samples.len() - 1).max_by(|&a, &b| error(samples[a]).total_cmp(&error(samples[b]))) {
        Some(worst) if error(samples[worst]) > DRAPE_TOLERANCE => {
            keep_bends(&samples[..=worst], kept);
            keep_bends(&samples[worst..], kept);
        }
        _ => kept.push(last),
    }
}
