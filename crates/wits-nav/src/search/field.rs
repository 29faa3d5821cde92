//! One search for many agents with the same goal.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::estimate::Estimate;
use super::live::Spread;
use super::path::{Path, PathStatus};
use super::planner::Engines;
use super::sliced::Workspace;
use super::spacing::Spacing;
use crate::ground::Filter;
use crate::index::Index;
use crate::mesh::NavMesh;
use crate::query::location::Location;

/// The distance between crossings, in meters. One field serves trips of every length.
const SPACING: f64 = 1.5;

/// A search that spreads from a goal only as far as the starts that are asked for, and keeps what
/// it found. A start within ground that it has covered costs little more than a look around.
///
/// Like a [`PathSearch`](crate::PathSearch), it can be sliced, cloned and saved, and it catches up
/// by itself when the mesh changes.
///
/// ```
/// # use wits_nav::*;
/// # use wits_core::{Vec2, Vec3};
/// # let mut level = Level::new();
/// # level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0))?;
/// # let mesh = NavMesh::bake(&level, &BakeSettings::default())?;
/// let mut field = GoalField::new(Vec3::new(20.0, 0.0, 38.0), Filter::new());
/// for soldier in 2..30 {
///     let path = field.path_from(&mesh, Vec3::new(soldier as f32, 0.0, 2.0));
///     assert_eq!(path.status(), PathStatus::Complete);
/// }
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GoalField {
    goal: Vec3,
    filter: Filter,
    /// The work that spreading has taken so far.
    spread: u64,
    #[serde(skip)]
    path: Path,
    #[serde(skip)]
    workspace: Workspace<Flood>,
}

/// The spreading search. The order of its steps does not depend on the starts asked for.
#[derive(Default)]
struct Flood {
    engines: Engines,
    goal: Option<Location>,
    work: u64,
}

impl GoalField {
    /// A field that has done no work yet.
    pub fn new(goal: Vec3, filter: Filter) -> Self {
        Self { goal, filter, ..Self::default() }
    }

    /// Takes up another goal with the same buffers.
    pub fn restart(&mut self, goal: Vec3, filter: Filter) {
        (self.goal, self.filter, self.spread) = (goal, filter, 0);
        self.workspace.invalidate();
    }

    /// The path from `from` to the goal.
    pub fn path_from(&mut self, mesh: &NavMesh, from: Vec3) -> &Path {
        while self.advance(mesh, from, &mut { u32::MAX }).is_none() {}
        &self.path
    }

    /// Spreads for about `budget` units of work, takes from the budget what it used, and returns the
    /// path from `from` to the goal if that is now known. It is never [`PathStatus::Partial`].
    pub fn advance(&mut self, mesh: &NavMesh, from: Vec3, budget: &mut u32) -> Option<&Path> {
        if *budget == 0 {
            return None;
        }
        let Self { filter, path, .. } = self;
        let index = mesh.index_for(filter).filter(|_| mesh.survey.rates(filter)[1] == 1.0);
        let (flood, current) = self.workspace.claim(mesh);
        if !current {
            flood.start(mesh, index, self.goal, filter);
            flood.spread(mesh, index, filter, self.spread);
        }
        let before = flood.work;
        let mut work = 16;
        let answered = match (mesh.nearest_within(from, mesh.snap_range(), filter), flood.goal) {
            (Some(from), Some(goal)) if mesh.may_reach(from.polygon, goal.polygon, filter) => {
                work += flood.aim(mesh, index, [from, goal], filter);
                let known = flood.spread(mesh, index, filter, before + u64::from(*budget));
                if known {
                    flood.answer(mesh, index, from, filter, &mut work, path);
                }
                known
            }
            (from, goal) => {
                path.refuse(if from.and(goal).is_some() {
                    PathStatus::Unreachable
                } else {
                    PathStatus::OffMesh
                });
                true
            }
        };
        self.spread = flood.work;
        *budget = u64::from(*budget).saturating_sub(work + flood.work - before) as u32;
        answered.then_some(&self.path)
    }
}

impl Flood {
    fn start(&mut self, mesh: &NavMesh, index: Option<&Index>, goal: Vec3, filter: &Filter) {
        (self.goal, self.work) = (mesh.nearest_within(goal, mesh.snap_range(), filter), 0);
        match (self.goal, index) {
            (Some(goal), Some(index)) => self.engines.indexed.start_around(mesh, index, goal),
            (Some(goal), None) => self.engines.live.start(
                mesh,
                goal,
                filter,
                Spread {
                    estimate: Estimate::default(),
                    backward: true,
                    spacing: Spacing { center: goal.point, radius: 64.0 * SPACING, step: SPACING },
                },
            ),
            (None, _) => {}
        }
    }

    fn aim(
        &mut self,
        mesh: &NavMesh,
        index: Option<&Index>,
        [from, goal]: [Location; 2],
        filter: &Filter,
    ) -> u64 {
        let (direct, steps) = mesh.walk_between(from, goal, filter);
        u64::from(steps)
            + u64::from(match index {
                Some(index) => self.engines.indexed.aim(mesh, index, from, direct),
                None => self.engines.live.aim(mesh, from, filter, direct),
            })
    }

    /// Spreads until its work reaches `limit`. Returns true if it stopped sooner, at its target.
    fn spread(
        &mut self,
        mesh: &NavMesh,
        index: Option<&Index>,
        filter: &Filter,
        limit: u64,
    ) -> bool {
        let Engines { indexed, live, .. } = &mut self.engines;
        while self.goal.is_some() && !index.map_or_else(|| live.is_done(), |_| indexed.is_done()) {
            if self.work >= limit {
                return false;
            }
            self.work += u64::from(match index {
                Some(index) => indexed.step(mesh, index, filter),
                None => live.step(mesh, filter).0,
            });
        }
        true
    }

    fn answer(
        &mut self,
        mesh: &NavMesh,
        index: Option<&Index>,
        from: Location,
        filter: &Filter,
        work: &mut u64,
        path: &mut Path,
    ) {
        let Engines { indexed, live, route, .. } = &mut self.engines;
        let found = match index {
            Some(index) => indexed.route(index, route),
            None => live.route(mesh, from, route),
        };
        if found {
            let cost = self.engines.polish(mesh, filter, SPACING, work);
            path.fill(mesh, &self.engines.route, cost, PathStatus::Complete);
        } else {
            path.refuse(PathStatus::Unreachable);
        }
    }
}
