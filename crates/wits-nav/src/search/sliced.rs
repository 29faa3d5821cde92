//! A search that can be spread over ticks, cloned and saved.
//!
//! Its state is only the request and the work granted so far. The search itself follows from those,
//! so a copy that lacks the buffers gets them back by doing that work again.

use std::cell::RefCell;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::path::Path;
use super::planner::Planner;
use super::request::PathRequest;
use crate::mesh::NavMesh;

/// Buffers that hold work done on one mesh. A clone starts without them.
#[derive(Default)]
pub(crate) struct Workspace<T> {
    buffers: Option<Box<T>>,
    /// The stamp of that mesh, or 0.
    stamp: u64,
}

impl<T: Default> Workspace<T> {
    pub(crate) fn invalidate(&mut self) {
        self.stamp = 0;
    }

    /// The buffers, and whether what they hold is still good for `mesh`.
    pub(crate) fn claim(&mut self, mesh: &NavMesh) -> (&mut T, bool) {
        (
            self.buffers.get_or_insert_default(),
            std::mem::replace(&mut self.stamp, mesh.stamp) == mesh.stamp,
        )
    }
}

impl<T> Clone for Workspace<T> {
    fn clone(&self) -> Self {
        Self { buffers: None, stamp: 0 }
    }
}

impl<T> std::fmt::Debug for Workspace<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

/// A search for one path, done at once or in slices. Reused, it allocates nothing.
///
/// Its buffers grow with the mesh, so keep one for many agents, not one for each.
///
/// ```
/// # use wits_nav::*;
/// # use wits_core::{Vec2, Vec3};
/// # let mut level = Level::new();
/// # level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0))?;
/// # let mesh = NavMesh::bake(&level, &BakeSettings::default())?;
/// let mut search = PathSearch::new(PathRequest::new(Vec3::new(2.0, 0.0, 2.0), Vec3::new(38.0, 0.0, 30.0)));
/// let path = loop {
///     let mut budget = 2_500; // about 0.1 ms of each tick
///     if let Some(path) = search.advance(&mesh, &mut budget) {
///         break path;
///     }
/// };
/// assert_eq!(path.status(), PathStatus::Complete);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PathSearch {
    request: PathRequest,
    granted: u64,
    done: bool,
    path: Path,
    #[serde(skip)]
    workspace: Workspace<Planner>,
}

impl PathSearch {
    /// A search that has done no work yet.
    pub fn new(request: PathRequest) -> Self {
        Self { request, ..Self::default() }
    }

    /// Drops the search, finished or not, and takes up another with the same buffers.
    pub fn restart(&mut self, request: PathRequest) {
        (self.request, self.granted, self.done) = (request, 0, false);
        self.workspace.invalidate();
    }

    /// What it is looking for.
    pub fn request(&self) -> &PathRequest {
        &self.request
    }

    /// Searches on for about `budget` units of work, takes from the budget what it used, and returns
    /// the path if it is found. A unit is some 40 ns, and a slice ends after a whole step.
    ///
    /// If the mesh has changed since the last slice, the search first catches up on the new mesh, so
    /// the answer is never stale and a mesh that keeps changing cannot starve it.
    pub fn advance(&mut self, mesh: &NavMesh, budget: &mut u32) -> Option<&Path> {
        let unused = self.run(mesh, self.granted.saturating_add((*budget).into()));
        *budget = unused.min((*budget).into()) as u32;
        self.done.then_some(&self.path)
    }

    /// Searches to the end.
    pub fn finish(&mut self, mesh: &NavMesh) -> &Path {
        self.run(mesh, u64::MAX);
        &self.path
    }

    /// Runs until the work reaches `limit`, and returns how much of that was not needed.
    fn run(&mut self, mesh: &NavMesh, limit: u64) -> u64 {
        if self.done {
            return u64::MAX;
        }
        let (planner, current) = self.workspace.claim(mesh);
        if !current {
            planner.reset();
        }
        self.granted = limit;
        self.done = planner.run(mesh, &self.request, limit, &mut self.path);
        limit.saturating_sub(planner.work)
    }
}

impl NavMesh {
    /// The best path between two positions. On uniform ground it is exactly the shortest, seen from
    /// above; with costs it is close to the cheapest.
    pub fn path(&self, from: Vec3, to: Vec3) -> Path {
        self.find_path(&PathRequest::new(from, to))
    }

    /// [`Self::path`] with a filter or other options. To search in slices, or without allocating,
    /// use a [`PathSearch`].
    pub fn find_path(&self, request: &PathRequest) -> Path {
        thread_local!(static PLANNER: RefCell<Planner> = RefCell::default());
        let mut path = Path::default();
        PLANNER.with_borrow_mut(|planner| {
            planner.reset();
            planner.run(self, request, u64::MAX, &mut path);
        });
        path
    }
}
