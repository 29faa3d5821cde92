//! Takes one request through its steps: find the ends, rule out, search, refine.

use super::estimate::Estimate;
use super::indexed::IndexedSearch;
use super::live::{LiveSearch, Spread};
use super::path::{Path, PathStatus};
use super::refine::Refiner;
use super::request::PathRequest;
use super::route::{Waypoint, is_all_plain, plain_cost};
use super::spacing::Spacing;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::flatten;
use crate::query::islands::Territory;
use crate::query::location::Location;
use crate::query::nearest::SnapRange;

/// The buffers of both searches, and of the refinement.
#[derive(Default)]
pub(crate) struct Engines {
    pub(crate) indexed: IndexedSearch,
    pub(crate) live: LiveSearch,
    pub(crate) route: Vec<Waypoint>,
    refiner: Refiner,
}

impl Engines {
    /// The cost of `route`, after refining it if costs differ.
    pub(crate) fn polish(
        &mut self,
        mesh: &NavMesh,
        filter: &Filter,
        spacing: f64,
        work: &mut u64,
    ) -> f64 {
        if mesh.survey.rates(filter) == [1.0, 1.0] {
            plain_cost(mesh, &self.route, filter)
        } else {
            self.refiner.refine(mesh, filter, &mut self.route, spacing, work)
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Begin,
    Indexed,
    Live,
    Done,
}

/// A request in progress. Its course depends only on the request and the mesh.
#[derive(Default)]
pub(crate) struct Planner {
    engines: Engines,
    stage: Stage,
    from: Location,
    to: Location,
    /// `to` is only the nearest point to the goal.
    partial: bool,
    /// The cost of walking straight there.
    direct: Option<f64>,
    pub(crate) work: u64,
}

impl Planner {
    pub(crate) fn reset(&mut self) {
        (self.stage, self.partial, self.work) = (Stage::Begin, false, 0);
    }

    /// Works on until `limit` is reached. Returns true once `path` holds the answer.
    pub(crate) fn run(
        &mut self,
        mesh: &NavMesh,
        request: &PathRequest,
        limit: u64,
        path: &mut Path,
    ) -> bool {
        while self.stage != Stage::Done && self.work < limit {
            self.stage = match self.stage {
                Stage::Begin => self.begin(mesh, request, path),
                Stage::Indexed => self.search_index(mesh, request, limit, path),
                Stage::Live => self.search_live(mesh, request, limit, path),
                Stage::Done => Stage::Done,
            };
        }
        self.stage == Stage::Done
    }

    fn begin(&mut self, mesh: &NavMesh, request: &PathRequest, path: &mut Path) -> Stage {
        self.work += 16;
        let range = request.snap.unwrap_or_else(|| mesh.snap_range());
        let Some(from) = mesh.nearest_within(request.from, range, &request.filter) else {
            path.refuse(PathStatus::OffMesh);
            return Stage::Done;
        };
        self.from = from;
        match mesh.nearest_within(request.to, range, &request.filter) {
            Some(to) if mesh.may_reach(from.polygon, to.polygon, &request.filter) => {
                self.set_out(mesh, request, to, path)
            }
            Some(_) => self.give_up(mesh, request, PathStatus::Unreachable, path),
            None => self.give_up(mesh, request, PathStatus::OffMesh, path),
        }
    }

    /// Refuses the goal, or heads for the nearest point to it if the request allows that.
    fn give_up(
        &mut self,
        mesh: &NavMesh,
        request: &PathRequest,
        status: PathStatus,
        path: &mut Path,
    ) -> Stage {
        if request.nearest && !self.partial {
            self.partial = true;
            self.work += 200;
            let territory = Territory::around(mesh, self.from.polygon, &request.filter);
            if let Some(to) = mesh.nearest_where(
                flatten(request.to),
                request.to.y,
                SnapRange::ANYWHERE,
                |polygon| territory.holds(mesh, polygon),
            ) {
                // Where two islands touch at a corner, the corner itself could be taken for either.
                let is_clear = mesh
                    .nearest(to.position())
                    .is_some_and(|found| territory.holds(mesh, found.polygon));
                let to = if is_clear { to } else { mesh.step_inside(to) };
                return self.set_out(mesh, request, to, path);
            }
        }
        path.refuse(status);
        Stage::Done
    }

    fn set_out(
        &mut self,
        mesh: &NavMesh,
        request: &PathRequest,
        to: Location,
        path: &mut Path,
    ) -> Stage {
        let filter = &request.filter;
        let (direct, steps) = mesh.walk_between(self.from, to, filter);
        (self.to, self.direct) = (to, direct);
        self.work += u64::from(steps);
        if let Some(cost) = direct.filter(|&cost| {
            cost <= Estimate::new(mesh, to.point, filter).at(self.from.point) + 1e-6
        }) {
            self.engines.route.clear();
            self.engines.route.extend([self.from, to].map(Waypoint::from));
            return self.finish(mesh, cost, path);
        }
        match mesh.index_for(filter) {
            Some(index) => {
                self.work += u64::from(self.engines.indexed.start_toward(
                    mesh,
                    index,
                    self.from,
                    to,
                    direct.is_some(),
                ));
                Stage::Indexed
            }
            None => self.start_live(mesh, filter),
        }
    }

    /// Finds the shortest path. No ground costs less than 1, so it is also the cheapest if it meets
    /// no dearer ground.
    fn search_index(
        &mut self,
        mesh: &NavMesh,
        request: &PathRequest,
        limit: u64,
        path: &mut Path,
    ) -> Stage {
        let filter = &request.filter;
        let Engines { indexed, route, .. } = &mut self.engines;
        if let Some(index) = mesh.index.ready() {
            while self.work < limit && !indexed.is_done() {
                self.work += u64::from(indexed.step(mesh, index, filter));
            }
            if self.work >= limit {
                return Stage::Indexed;
            }
            if let Some(work) = indexed.widen(mesh, index) {
                self.work += u64::from(work);
                return Stage::Indexed;
            }
            if indexed.route(index, route)
                && (mesh.survey.rates(filter)[1] == 1.0
                    || is_all_plain(mesh, route, filter, &mut self.work))
            {
                return self.finish(mesh, plain_cost(mesh, &self.engines.route, filter), path);
            }
        }
        self.start_live(mesh, filter)
    }

    fn spacing(&self) -> Spacing {
        Spacing::for_trip(self.from.point, self.to.point)
    }

    fn start_live(&mut self, mesh: &NavMesh, filter: &Filter) -> Stage {
        let spread = Spread {
            estimate: Estimate::new(mesh, self.to.point, filter),
            backward: false,
            spacing: self.spacing(),
        };
        self.engines.live.start(mesh, self.from, filter, spread);
        self.work += u64::from(self.engines.live.aim(mesh, self.to, filter, self.direct));
        Stage::Live
    }

    fn search_live(
        &mut self,
        mesh: &NavMesh,
        request: &PathRequest,
        limit: u64,
        path: &mut Path,
    ) -> Stage {
        let live = &mut self.engines.live;
        while !live.is_done() && self.work < limit {
            self.work += u64::from(live.step(mesh, &request.filter).0);
        }
        if self.work >= limit {
            return Stage::Live;
        }
        if !live.route(mesh, self.to, &mut self.engines.route) {
            return self.give_up(mesh, request, PathStatus::Unreachable, path);
        }
        let cost = self.engines.polish(mesh, &request.filter, self.spacing().step, &mut self.work);
        self.finish(mesh, cost, path)
    }

    fn finish(&self, mesh: &NavMesh, cost: f64, path: &mut Path) -> Stage {
        path.fill(
            mesh,
            &self.engines.route,
            cost,
            if self.partial { PathStatus::Partial } else { PathStatus::Complete },
        );
        Stage::Done
    }
}
