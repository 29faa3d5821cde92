//! Builds the index in small steps whose order and work depend only on the mesh.

use std::ops::Range;
use std::sync::Arc;

use super::graph::Graph;
use super::landmarks::Measuring;
use super::sightlines::{Sightline, Sightlines};
use super::{Hop, Index};
use crate::mesh::NavMesh;
use crate::mesh::links::Attached;
use crate::threads;

/// The nodes that one step deals with.
const BATCH: u32 = 16;
/// The batches traced at once when the whole index is wanted now.
const BATCHES_IN_PARALLEL: u32 = 64;
/// Where corners see more lines or polygons than this on average, as in a field of thin posts, the
/// index would grow quadratically, and searches do without it.
const MOST_LINES_EACH: u64 = 400;
const MOST_STEPS_EACH: u64 = 2000;
/// And whatever the mesh's size. With what is made of them, so many take about 300 MB.
const MOST_LINES: u64 = 12_000_000;
/// The nodes' worth of allowance that any mesh has on top of its own.
const SPARE_NODES: u64 = 2000;

enum Stage {
    Corners { tile: u32 },
    Sightlines,
    Hops,
    Onward { hop: usize },
    Landmarks(Box<Measuring>),
    Finished(Option<Arc<Index>>),
}

pub(crate) struct Builder {
    stage: Stage,
    index: Index,
    lines: Sightlines,
    /// The work of all steps but the one that finished it.
    work: u64,
}

impl Builder {
    pub(crate) fn new(mesh: &NavMesh) -> Self {
        let index = Index { graph: Graph::new(mesh), starts: vec![0], ..Index::default() };
        Self { stage: Stage::Corners { tile: 0 }, index, lines: Sightlines::default(), work: 0 }
    }

    /// Builds on until its work reaches `granted`. If that is enough to finish, returns the index,
    /// or `Some(None)` for a mesh that does without.
    pub(crate) fn run(&mut self, mesh: &NavMesh, granted: u64) -> Option<Option<Arc<Index>>> {
        while self.work < granted {
            let work = match &mut self.stage {
                Stage::Finished(index) => return Some(index.clone()),
                &mut Stage::Corners { tile } => self.add_corners(mesh, tile),
                Stage::Sightlines => {
                    self.trace(mesh, if granted == u64::MAX { BATCHES_IN_PARALLEL } else { 1 })
                }
                Stage::Hops => self.add_hops(mesh),
                &mut Stage::Onward { hop } => self.count_onward(mesh, hop),
                Stage::Landmarks(measuring) => {
                    match measuring.step(mesh, &self.index.graph, &self.lines) {
                        Some(work) => work,
                        None => {
                            self.index.landmarks = std::mem::take(&mut measuring.table);
                            self.finish(true)
                        }
                    }
                }
            };
            self.work += work;
        }
        None
    }

    fn finish(&mut self, usable: bool) -> u64 {
        let index = std::mem::take(&mut self.index);
        (self.stage, self.lines) =
            (Stage::Finished(usable.then(|| Arc::new(index))), Sightlines::default());
        0
    }

    fn add_corners(&mut self, mesh: &NavMesh, tile: u32) -> u64 {
        if tile as usize == mesh.tiles.len() {
            self.index.graph.add_link_ends(mesh);
            self.stage = Stage::Sightlines;
            return 1;
        }
        self.index.graph.add_corners(mesh, tile);
        self.stage = Stage::Corners { tile: tile + 1 };
        1 + mesh.tile(tile).edges.len() as u64 / 2
    }

    fn batch(&self, first: u32) -> Range<u32> {
        first..(first + BATCH).min(self.index.graph.node_count() as u32)
    }

    fn trace(&mut self, mesh: &NavMesh, batches: u32) -> u64 {
        let graph = &self.index.graph;
        let firsts = (0..batches).map(|batch| self.lines.node_count() + batch * BATCH);
        let batches: Vec<_> =
            firsts.map(|first| self.batch(first)).filter(|nodes| !nodes.is_empty()).collect();
        if batches.is_empty() {
            self.index.hops.reserve_exact(self.lines.lines.len());
            self.stage = Stage::Hops;
            return 1;
        }
        let allowance = graph.node_count() as u64 + SPARE_NODES;
        let most_lines = (MOST_LINES_EACH * allowance).min(MOST_LINES);
        // Batches are counted one by one, so that tracing several at once changes nothing.
        let mut work = 0;
        for traced in threads::map(&batches, Default::default, |scratch, nodes| {
            Sightlines::trace(mesh, graph, nodes.clone(), scratch)
        }) {
            self.lines.append(&traced);
            if self.lines.lines.len() as u64 > most_lines
                || self.lines.steps > MOST_STEPS_EACH * allowance
            {
                return work + self.finish(false);
            }
            work += 1 + 2 * traced.steps + 2 * traced.lines.len() as u64;
        }
        work
    }

    /// Makes the next lists. Until all are there, a hop's `onward` holds the openness of its arrival.
    fn add_hops(&mut self, mesh: &NavMesh) -> u64 {
        let nodes = self.batch(self.index.starts.len() as u32 / 2);
        if nodes.is_empty() {
            let shortness = |link: &Attached| {
                link.cost / link.ends[0].point.distance(link.ends[1].point) as f32
            };
            self.index.least_rate = mesh.links.all.iter().map(shortness).fold(1.0, f32::min);
            self.index.hops.shrink_to_fit();
            self.stage = Stage::Onward { hop: 0 };
        }
        let mut work = 1;
        for lines in (2 * nodes.start..2 * nodes.end).map(|list| self.lines.list(list)) {
            let hop = |&(openness, seen): &Sightline| {
                Some(Hop { list: seen.list, length: seen.length, openness, onward: seen.bend? })
            };
            self.index.hops.extend(lines.iter().filter_map(hop));
            self.index.starts.push(self.index.hops.len() as u32);
            work += lines.len() as u64 / 4;
        }
        work
    }

    fn count_onward(&mut self, mesh: &NavMesh, first: usize) -> u64 {
        let hops = first..self.index.hops.len().min(first + 1000);
        for hop in hops.clone() {
            let Hop { list, onward: openness, .. } = self.index.hops[hop];
            self.index.hops[hop].onward = self.index.onward(list, openness);
        }
        self.stage = if hops.is_empty() {
            Stage::Landmarks(Box::new(Measuring::new(mesh, &self.index.graph)))
        } else {
            Stage::Onward { hop: hops.end }
        };
        1 + hops.len() as u64
    }
}
