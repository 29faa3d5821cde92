//! The path index: which corners see each other, and how far each is from a few landmarks.
//!
//! Each corner has two lists of hops, one for a path that has the wall on its right and one for the
//! left. A list is ordered from the wall outward, so the hops that keep a path taut are always the
//! first few, and each hop knows how many those are at the corner it leads to.

mod builder;
pub(crate) mod graph;
pub(crate) mod landmarks;
pub(crate) mod schedule;
mod sightlines;

use glam::Vec2;

use self::graph::Graph;
use self::landmarks::{Bearings, Distances};
use crate::ground::Filter;
use crate::mesh::NavMesh;

/// A straight walk to a node.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    /// Twice the node, plus the hand on which the path has the wall there.
    pub(crate) list: u32,
    pub(crate) length: f32,
    /// How far it opens from the wall that it leaves.
    openness: u16,
    /// How many hops of that list can follow; at the maximum, all.
    pub(crate) onward: u16,
}

#[derive(Default)]
pub(crate) struct Index {
    pub(crate) graph: Graph,
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
    hops: Vec<Hop>,
    pub(crate) landmarks: Vec<Distances>,
    /// The least that a meter of progress can cost: below 1 only with shortcuts among the links.
    pub(crate) least_rate: f32,
}

impl Index {
    /// The first `count` hops of a list.
    #[inline]
    pub(crate) fn hops(&self, list: u32, count: u16) -> &[Hop] {
        let all = &self.hops
            [self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize];
        if count == u16::MAX { all } else { &all[..count.into()] }
    }

    /// How many hops of a list can follow a way in that is this open.
    #[inline]
    pub(crate) fn onward(&self, list: u32, openness: u16) -> u16 {
        // What follows a link's end is the link.
        if self.graph.link_end(list / 2).is_some() {
            return 1;
        }
        let count = self.hops(list, u16::MAX).partition_point(|hop| hop.openness <= openness);
        count.try_into().unwrap_or(u16::MAX)
    }

    /// A cost that no way from `node` to the goal is below.
    #[inline]
    pub(crate) fn estimate(&self, node: u32, goal: Vec2, bearings: &Bearings) -> f32 {
        bearings
            .gap(&self.landmarks[node as usize])
            .max(self.least_rate * self.graph.local_point(node).distance(goal))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.graph.bytes()
            + size_of_val(&*self.starts)
            + size_of_val(&*self.hops)
            + size_of_val(&*self.landmarks)
    }
}

impl NavMesh {
    /// The index, if it is ready and nothing costs less under `filter` than the index assumes.
    #[inline]
    pub(crate) fn index_for(&self, filter: &Filter) -> Option<&Index> {
        let cheapens_link = || {
            self.links
                .all
                .iter()
                .any(|link| filter.rule(link.kind).is_some_and(|factor| factor < 1.0))
        };
        self.index.ready().filter(|_| {
            self.survey.rates(filter)[0] == 1.0 && (filter.is_empty() || !cheapens_link())
        })
    }
}
