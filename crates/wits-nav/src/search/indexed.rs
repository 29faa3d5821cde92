//! A* over the path index, for ground that all costs 1.
//!
//! In the open, looking around from both ends takes longer than the search, and the best path is
//! nearly straight. So the first try looks only along a lane between the ends, and its answer stands
//! if it is short enough that no better path could have left the lane.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::route::{Waypoint, reverse};
use super::sight::{Cone, Lane, Sight};
use crate::ground::Filter;
use crate::index::Index;
use crate::index::graph::{Sighting, Sightings};
use crate::index::landmarks::Bearings;
use crate::mesh::NavMesh;
use crate::query::location::Location;

const ORIGIN: u32 = u32::MAX;
/// The lane holds every path up to this many times the straight distance.
const LANE_DETOUR: f64 = 1.04;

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
    arrival: Arrival,
    open: bool,
}

/// How a node was reached.
#[derive(Clone, Copy, Default)]
struct Arrival {
    /// The list and count of the hops that can follow.
    list: u32,
    onward: u16,
    by_link: bool,
}

/// An end of the search, and the nodes that it sees.
#[derive(Default)]
struct End {
    place: Location,
    sight: Sight,
    seen: Vec<Sighting>,
}

impl End {
    /// Moves to a place and looks around. Returns the work done.
    fn look(&mut self, mesh: &NavMesh, index: &Index, place: Location, lane: Option<Lane>) -> u32 {
        self.place = place;
        self.seen.clear();
        self.sight.keep_to(lane);
        let mut sightings = Sightings {
            mesh,
            graph: &index.graph,
            eye: place.point,
            seen: &mut self.seen,
            dead_ends: false,
        };
        8 + 2 * sightings.look(&mut self.sight, place.polygon, Cone::ALL)
    }

    fn look_wider(&mut self, mesh: &NavMesh, index: &Index) -> u32 {
        let eye = self.place.point;
        2 * self.sight.look_wider(
            mesh,
            eye,
            &mut Sightings {
                mesh,
                graph: &index.graph,
                eye,
                seen: &mut self.seen,
                dead_ends: false,
            },
        )
    }
}

#[derive(Default)]
pub(crate) struct IndexedSearch {
    origin: End,
    target: End,
    frontier: Frontier,
    backward: bool,
}

#[derive(Default)]
struct Frontier {
    labels: Vec<Label>,
    search: u32,
    /// Each entry is a node's estimated total as bits, above its number.
    queue: BinaryHeap<Reverse<u64>>,
    /// The target's place and bearings, in a search for one target.
    goal: Option<(Vec2, Bearings)>,
    /// The cost to beat, and the last node of the way that has it.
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
        let toward = to.point - from.point;
        let longest = LANE_DETOUR * toward.length();
        let lane =
            |toward| (index.least_rate >= 1.0 && !in_sight).then(|| Lane::new(toward, longest));
        let work = self.origin.look(mesh, index, from, lane(toward))
            + self.target.look(mesh, index, to, lane(-toward));
        let unbeaten = if in_sight {
            straight(toward.length())
        } else if self.saw_all() {
            f32::INFINITY
        } else {
            longest as f32
        };
        work + self.set_out(index, unbeaten)
    }

    fn saw_all(&self) -> bool {
        self.origin.sight.saw_all() && self.target.sight.saw_all()
    }

    /// If a finished search found nothing in its lane, starts it again without one, and returns the
    /// work done.
    pub(crate) fn widen(&mut self, mesh: &NavMesh, index: &Index) -> Option<u32> {
        (self.frontier.best.1 == ORIGIN && !self.saw_all()).then(|| {
            self.origin.look_wider(mesh, index)
                + self.target.look_wider(mesh, index)
                + self.set_out(index, f32::INFINITY)
        })
    }

    fn set_out(&mut self, index: &Index, unbeaten: f32) -> u32 {
        let mut bearings = Bearings::NONE;
        self.target
            .seen
            .iter()
            .for_each(|seen| bearings.add(&index.landmarks[seen.node() as usize], seen.length));
        self.backward = false;
        self.frontier.reset(index, Some((index.graph.local(self.target.place.point), bearings)));
        self.frontier.anchor(&self.target.seen, unbeaten);
        self.frontier.seed(index, &self.origin.seen);
        (self.origin.seen.len() + self.target.seen.len()) as u32
    }

    /// Starts a search that spreads evenly from `goal`, for any number of starts.
    pub(crate) fn start_around(&mut self, mesh: &NavMesh, index: &Index, goal: Location) {
        self.backward = true;
        self.target.seen.clear();
        self.origin.look(mesh, index, goal, None);
        self.frontier.reset(index, None);
        self.frontier.seed(index, &self.origin.seen);
    }

    /// Sets the target of such a search. `direct` is the cost of walking straight to it. Returns the
    /// work done.
    pub(crate) fn aim(
        &mut self,
        mesh: &NavMesh,
        index: &Index,
        target: Location,
        direct: Option<f64>,
    ) -> u32 {
        self.target
            .seen
            .iter()
            .for_each(|seen| self.frontier.label(seen.node()).to_target = f32::INFINITY);
        let work = self.target.look(mesh, index, target, None);
        self.frontier.anchor(&self.target.seen, direct.map_or(f32::INFINITY, straight));
        work
    }

    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.frontier.queue.peek().is_none_or(|Reverse(entry)| {
            f32::from_bits((entry >> 32) as u32) >= self.frontier.best.0
        })
    }

    /// Expands the next node, and returns the work done.
    #[inline]
    pub(crate) fn step(&mut self, mesh: &NavMesh, index: &Index, filter: &Filter) -> u32 {
        let frontier = &mut self.frontier;
        let Some(Reverse(entry)) = frontier.queue.pop() else { return 1 };
        let node = entry as u32;
        let Label { cost, arrival, open, .. } = frontier.labels[node as usize];
        if !open {
            return 1;
        }
        frontier.labels[node as usize].open = false;
        let mut count = arrival.onward;
        if let Some(end) = index.graph.link_end(node) {
            // Who walked to a link's end came to take it.
            count = if arrival.by_link { u16::MAX } else { 0 };
            if let Some(length) = mesh
                .links
                .cost_from(end ^ u32::from(self.backward), filter)
                .filter(|_| !arrival.by_link)
            {
                frontier.relax(
                    index,
                    node,
                    cost + length,
                    Arrival {
                        list: 2 * index.graph.node_of_link_end(end ^ 1),
                        onward: 1,
                        by_link: true,
                    },
                );
            }
        }
        let hops = index.hops(arrival.list, count);
        for hop in hops {
            frontier.relax(
                index,
                node,
                cost + hop.length,
                Arrival { list: hop.list, onward: hop.onward, by_link: false },
            );
        }
        4 + hops.len() as u32
    }

    /// Writes the best route between origin and target, in the direction that it is walked.
    /// Returns false if there is none.
    pub(crate) fn route(&self, index: &Index, route: &mut Vec<Waypoint>) -> bool {
        route.clear();
        route.push(self.target.place.into());
        let mut node = self.frontier.best.1;
        while node != ORIGIN {
            let label = &self.frontier.labels[node as usize];
            route.push(Waypoint {
                place: index.graph.place(node),
                link: index.graph.link_end(node).filter(|_| label.arrival.by_link),
            });
            node = label.parent;
        }
        route.push(self.origin.place.into());
        if !self.backward {
            reverse(route);
        }
        self.frontier.best.0.is_finite()
    }
}

/// The cost to beat for a straight way, less enough that rounding never prefers a bend.
fn straight(length: f64) -> f32 {
    length as f32 * (1.0 - 1e-6)
}

impl Frontier {
    fn reset(&mut self, index: &Index, goal: Option<(Vec2, Bearings)>) {
        if self.search == u32::MAX {
            self.labels.clear();
            self.search = 0;
        }
        self.search += 1;
        self.labels.resize(self.labels.len().max(index.graph.node_count()), Label::default());
        self.queue.clear();
        (self.goal, self.best) = (goal, (f32::INFINITY, ORIGIN));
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

    /// Marks the nodes that the target sees.
    fn anchor(&mut self, seen: &[Sighting], unbeaten: f32) {
        self.best = (unbeaten, ORIGIN);
        for seen in seen {
            let label = self.label(seen.node());
            label.to_target = seen.length;
            let total = label.cost + seen.length;
            self.best = if total < self.best.0 { (total, seen.node()) } else { self.best };
        }
    }

    /// Reaches the nodes that the origin sees.
    fn seed(&mut self, index: &Index, seen: &[Sighting]) {
        for &Sighting { list, length, bend } in seen {
            let hopeful = self.goal.as_ref().is_none_or(|(point, bearings)| {
                length + index.estimate(list / 2, *point, bearings) < self.best.0
            });
            if let Some(openness) = bend.filter(|_| hopeful) {
                self.relax(
                    index,
                    ORIGIN,
                    length,
                    Arrival { list, onward: index.onward(list, openness), by_link: false },
                );
            }
        }
    }

    #[inline]
    fn relax(&mut self, index: &Index, parent: u32, cost: f32, arrival: Arrival) {
        let node = arrival.list / 2;
        if cost >= self.label(node).cost {
            return;
        }
        let label = &mut self.labels[node as usize];
        (label.cost, label.parent, label.arrival, label.open) =
            (cost, parent, arrival, arrival.onward > 0);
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
                .map_or(0.0, |(point, bearings)| index.estimate(node, *point, bearings));
        }
        let total = cost + label.estimate;
        if total < self.best.0 || self.goal.is_none() {
            self.queue.push(Reverse(u64::from(total.to_bits()) << 32 | u64::from(node)));
        }
    }
}
