//! The one job that both sides are timed on: two positions in, the corners of the path out.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};
use wits_nav::{NavMesh, PathRequest, PathSearch, PathStatus};

use super::maps::Query;
use crate::recast::{Detour, TileCache};
use crate::table::{cell, percent};
use crate::timing::{race, side, timed};

/// Enough queries to dwarf the reading of the clock.
const QUERIES_PER_PIECE: usize = 50;

pub trait Pathfinder {
    /// The corners, if the path reaches the goal.
    fn find(&mut self, query: Query) -> Option<&[Vec3]>;

    /// A measure of the path for each query.
    fn measure_all(
        &mut self,
        queries: &[Query],
        measure: &dyn Fn(&[Vec3]) -> f64,
    ) -> Vec<Option<f64>> {
        queries.iter().map(|&query| self.find(query).map(measure)).collect()
    }
}

/// A Wits mesh with a search that is reused, as Detour's query object is.
pub struct Wits {
    pub mesh: NavMesh,
    search: PathSearch,
}

impl Wits {
    pub fn new(mesh: NavMesh) -> Self {
        Self { mesh, search: PathSearch::new(PathRequest::new(Vec3::ZERO, Vec3::ZERO)) }
    }
}

impl Pathfinder for Wits {
    fn find(&mut self, query: Query) -> Option<&[Vec3]> {
        self.search.restart(PathRequest::new(query.from, query.to));
        let path = self.search.finish(&self.mesh);
        (path.status() == PathStatus::Complete).then(|| path.points())
    }
}

impl Pathfinder for Detour {
    fn find(&mut self, query: Query) -> Option<&[Vec3]> {
        self.path(query.from, query.to)
    }
}

impl Pathfinder for TileCache {
    fn find(&mut self, query: Query) -> Option<&[Vec3]> {
        self.path(query.from, query.to)
    }
}

/// Each side's mean time for a query, in seconds.
pub fn race_queries<const SIDES: usize>(
    budget: Duration,
    queries: &[Query],
    finders: [Option<&mut dyn Pathfinder>; SIDES],
) -> Result<[Option<f64>; SIDES]> {
    let pieces: &Vec<&[Query]> = &queries.chunks(QUERIES_PER_PIECE).collect();
    let sides = finders.map(|finder| {
        let finder = finder?;
        side(move |piece| {
            let (time, ()) = timed(|| {
                for &query in pieces[piece] {
                    black_box(finder.find(query));
                }
                Ok(())
            })?;
            Ok(time)
        })
    });
    let times = race(budget, pieces.len(), sides)?;
    Ok(times.map(|times| times.map(|times| times.total() / queries.len() as f64)))
}

pub fn plan_length(points: &[Vec3]) -> f64 {
    points.windows(2).map(|ends| f64::from(ends[0].xz().distance(ends[1].xz()))).sum()
}

/// The cell for the mean and the worst excess of `found` over `best`, where both are known.
pub fn excess(found: &[Option<f64>], best: &[Option<f64>]) -> String {
    let pairs = found.iter().zip(best).filter_map(|(&found, &best)| found.zip(best));
    let excesses: Vec<f64> =
        pairs.filter(|&(_, best)| best > 0.0).map(|(found, best)| found / best - 1.0).collect();
    let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
    let worst = excesses.into_iter().reduce(f64::max);
    cell(worst.map(|worst| format!("{} / {}", percent(mean), percent(worst))))
}
