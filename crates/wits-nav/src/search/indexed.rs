//! A* over the path index, for ground that all costs 1.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::route::{Waypoint, reverse};
use super::sight::{Cone, Sight};
use crate::ground::Filter;
use crate::index::graph::{Sighting, Sightings};
use crate::index::landmarks::Distances;
use crate::index::{Hop, Index};
use crate::mesh::NavMesh;
use crate::query::location::Location;

const ORIGIN: u32 = u32::MAX;
/// In place of a count of onward hops: the node is a link's end, and was reached by that link.
const BY_LINK: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Label {
    /// The label counts only in the search of this number.
    search: u32,
    cost: f32,
    /// Negative until it is worked out.
    estimate: f32,
    /// The distance to the target, if the target sees it.
    to_target: f32,
    parent: u32,
    /// The list and count of the hops that go on from the way it was reached.
    list: u32,
    onward: u32,
    open: bool,
}

#[derive(Default)]
pub(crate) struct IndexedSearch {
    labels: Vec<Label>,
    search: u32,
    /// Each entry is a node's estimated total as bits, above its number.
    queue: BinaryHeap<Reverse<u64>>,
    sight: Sight,
    seen: Vec<Sighting>,
    anchors: Vec<u32>,
    origin: Location,
    /// The target's place and distances from the landmarks, in a search for one target.
    goal: Option<(Vec2, Distances)>,
    backward: bool,
    best: (f32, u32),
}

impl IndexedSearch {
    /// Starts a search from `from` to `to`, which may be `in_sight` of it. Returns the work done.
    pub(crate) fn start_toward(
        &mut self,
        mesh: &NavMesh,
        index: &Index,
        from: Location,
        to: Location,
        in_sight: bool,
    ) -> u32 {
        self.reset(index, from, false);
        let work = self.aim(mesh, index, to, in_sight.then(|| from.point.distance(to.point)));
        let distances = self.seen.iter().fold(Distances::FAR, |least, seen| {
            least.min_through(&index.landmarks[seen.node as usize], seen.length)
        });
        self.goal = Some((index.graph.local(to.point), distances));
        work + self.seed(mesh, index)
    }

    /// Starts a search that spreads evenly from `goal`, for any number of starts.
    pub(crate) fn start_around(&mut self, mesh: &NavMesh, index: &Index, goal: Location) -> u32 {
        self.reset(index, goal, true);
        self.seed(mesh, index)
    }

    fn reset(&mut self, index: &Index, origin: Location, backward: bool) {
        if self.search == u32::MAX {
            self.labels.clear();
            self.search = 0;
        }
        self.search += 1;
        self.labels.resize(self.labels.len().max(index.graph.node_count()), Label::default());
        self.queue.clear();
        self.anchors.clear();
        (self.origin, self.goal, self.backward, self.best) =
            (origin, None, backward, (f32::INFINITY, ORIGIN));
    }

    #[inline]
    fn label(&mut self, node: u32) -> &mut Label {
        let label = &mut self.labels[node as usize];
        if label.search != self.search {
            *label = Label {
                search: self.search,
                cost: f32::INFINITY,
                estimate: -1.0,
                to_target: f32::INFINITY,
                ..Label::default()
            };
        }
        label
    }

    fn look(&mut self, mesh: &NavMesh, index: &Index, place: Location) -> u32 {
        self.seen.clear();
        let mut sightings =
            Sightings { mesh, graph: &index.graph, eye: place.point, seen: &mut self.seen };
        8 + sightings.look(&mut self.sight, place.polygon, Cone::ALL) + self.seen.len() as u32
    }

    fn seed(&mut self, mesh: &NavMesh, index: &Index) -> u32 {
        let work = self.look(mesh, index, self.origin);
        for number in 0..self.seen.len() {
            let seen = self.seen[number];
            if let Some(hop) = index.hop_to(seen) {
                self.relax(index, ORIGIN, 0.0, hop);
            }
        }
        work
    }

    /// Sets the target. `direct` is the cost of walking straight to it. Returns the work done.
    pub(crate) fn aim(
        &mut self,
        mesh: &NavMesh,
        index: &Index,
        target: Location,
        direct: Option<f64>,
    ) -> u32 {
        self.anchors
            .drain(..)
            .for_each(|node| self.labels[node as usize].to_target = f32::INFINITY);
        let work = self.look(mesh, index, target);
        // The allowance keeps rounding from preferring a bend to the straight way.
        self.best = (direct.map_or(f32::INFINITY, |cost| cost as f32 * (1.0 - 1e-6)), ORIGIN);
        for number in 0..self.seen.len() {
            let Sighting { node, length, bend } = self.seen[number];
            if bend.is_some() {
                self.anchors.push(node);
                let label = self.label(node);
                label.to_target = length;
                let total = label.cost + length;
                self.best = if total < self.best.0 { (total, node) } else { self.best };
            }
        }
        work
    }

    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.queue
            .peek()
            .is_none_or(|Reverse(entry)| f32::from_bits((entry >> 32) as u32) >= self.best.0)
    }

    /// Expands the next node, and returns the work done.
    #[inline]
    pub(crate) fn step(&mut self, mesh: &NavMesh, index: &Index, filter: &Filter) -> u32 {
        let Some(Reverse(entry)) = self.queue.pop() else { return 1 };
        let node = entry as u32;
        let Label { cost, list, onward, open, .. } = self.labels[node as usize];
        if !open {
            return 1;
        }
        self.labels[node as usize].open = false;
        if let Some(end) = index.graph.link_end(node).filter(|_| onward != BY_LINK) {
            if let Some(length) = mesh.links.cost_from(end ^ u32::from(self.backward), filter) {
                self.relax(
                    index,
                    node,
                    cost,
                    Hop {
                        list: 2 * index.graph.node_of_link_end(end ^ 1),
                        length,
                        onward: BY_LINK,
                    },
                );
            }
            return 2;
        }
        let hops = index.hops(list, onward);
        hops.iter().for_each(|&hop| self.relax(index, node, cost, hop));
        3 + hops.len() as u32 / 2
    }

    #[inline]
    fn relax(&mut self, index: &Index, parent: u32, parent_cost: f32, hop: Hop) {
        let (node, cost) = (hop.list / 2, parent_cost + hop.length);
        if cost >= self.label(node).cost {
            return;
        }
        let label = &mut self.labels[node as usize];
        (label.cost, label.parent, label.list, label.onward, label.open) =
            (cost, parent, hop.list, hop.onward, hop.onward > 0);
        if cost + label.to_target < self.best.0 {
            self.best = (cost + label.to_target, node);
        }
        if !label.open {
            return;
        }
        if label.estimate < 0.0 {
            label.estimate = self
                .goal
                .as_ref()
                .map_or(0.0, |(point, distances)| index.estimate(node, *point, distances));
        }
        let total = cost + label.estimate;
        if total < self.best.0 || self.goal.is_none() {
            self.queue.push(Reverse(u64::from(total.to_bits()) << 32 | u64::from(node)));
        }
    }

    /// Writes the best route between origin and target, in the direction that it is walked.
    /// Returns false if there is none.
    pub(crate) fn route(&self, index: &Index, target: Location, route: &mut Vec<Waypoint>) -> bool {
        route.clear();
        route.push(target.into());
        let mut node = self.best.1;
        while node != ORIGIN {
            let label = &self.labels[node as usize];
            route.push(Waypoint {
                place: index.graph.place(node),
                link: index.graph.link_end(node).filter(|_| label.onward == BY_LINK),
            });
            node = label.parent;
        }
        route.push(self.origin.into());
        if !self.backward {
            reverse(route);
        }
        self.best.0.is_finite()
    }
}
