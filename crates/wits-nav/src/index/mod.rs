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

use self::graph::{Graph, Sighting};
use self::landmarks::Distances;
use crate::ground::Filter;
use crate::mesh::NavMesh;

/// Hops this much more open than the way in still count as taut, so that rounding loses none.
const OPENNESS_SLACK: f32 = 1e-6;

/// A straight walk to a node.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    /// Twice the node, plus the hand on which the path has the wall there.
    pub(crate) list: u32,
    pub(crate) length: f32,
    /// How many hops of that list can follow.
    pub(crate) onward: u32,
}

#[derive(Default)]
pub(crate) struct Index {
    pub(crate) graph: Graph,
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
    hops: Vec<Hop>,
    /// For each hop, how far it opens from the wall that it leaves.
    openness: Vec<f32>,
    pub(crate) landmarks: Vec<Distances>,
    /// The least that a meter of progress can cost: below 1 only with shortcuts among the links.
    least_rate: f32,
}

impl Index {
    /// The first `count` hops of a list, or all of them.
    #[inline]
    pub(crate) fn hops(&self, list: u32, count: u32) -> &[Hop] {
        let (start, end) = (self.starts[list as usize], self.starts[list as usize + 1]);
        &self.hops[start as usize..][..count.min(end - start) as usize]
    }

    /// The hop to a node that was seen, unless a taut path cannot bend there.
    #[inline]
    pub(crate) fn hop_to(&self, seen: Sighting) -> Option<Hop> {
        let (hand, openness) = seen.bend?;
        let list = 2 * seen.node + hand as u32;
        let all = &self.openness
            [self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize];
        // What follows a link's end is the link.
        let onward = if self.graph.link_end(seen.node).is_some() {
            1
        } else {
            all.partition_point(|&hop| hop <= openness + OPENNESS_SLACK)
        };
        Some(Hop { list, length: seen.length, onward: onward as u32 })
    }

    /// A cost that no way from `node` to the goal is below.
    #[inline]
    pub(crate) fn estimate(&self, node: u32, goal: Vec2, distances: &Distances) -> f32 {
        self.landmarks[node as usize]
            .gap(distances)
            .max(self.least_rate * self.graph.local_point(node).distance(goal))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.graph.bytes()
            + size_of_val(&*self.starts)
            + size_of_val(&*self.hops)
            + size_of_val(&*self.openness)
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
