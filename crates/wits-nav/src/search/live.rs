//! A search that looks around from each node as it goes, and so needs nothing prepared.
//!
//! It is exact on uniform ground, also around forbidden ground. Where costs differ, its route
//! crosses between them at spaced points, which [`super::refine`] then moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::divide::Divide;
use super::estimate::Estimate;
use super::nodes::{Leg, NO_NODE, Node, Nodes, Shape};
use super::route::{Waypoint, reverse};
use super::sight::{Cone, Sight};
use super::sightings::{Sightings, View};
use super::spacing::Spacing;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::query::location::Location;
use crate::query::walk::SLACK;
use crate::tile::EdgeRef;

/// How a search spreads from its origin.
pub(crate) struct Spread {
    pub(crate) estimate: Estimate,
    /// The origin is the goal, so links are taken against their direction.
    pub(crate) backward: bool,
    pub(crate) spacing: Spacing,
}

#[derive(Default)]
pub(crate) struct LiveSearch {
    nodes: Nodes,
    /// Each entry is a node's estimated total as bits, its rank and its number.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    sight: Sight,
    legs: Vec<Leg>,
    /// The legs from the target.
    anchors: Vec<Leg>,
    estimate: Estimate,
    backward: bool,
    uniform: bool,
    /// The cost of the best way to the target so far, and the last node on it.
    best: (f64, u32),
    /// If present, gains the views of each node that is expanded.
    pub(crate) views: Option<Vec<View>>,
}

impl LiveSearch {
    pub(crate) fn start(
        &mut self,
        mesh: &NavMesh,
        origin: Location,
        filter: &Filter,
        spread: Spread,
    ) {
        let [lowest, highest] = mesh.survey.rates(filter);
        (self.estimate, self.backward, self.uniform) =
            (spread.estimate, spread.backward, lowest == highest);
        self.nodes.reset(mesh, origin, spread.spacing);
        self.anchors.clear();
        self.queue.clear();
        self.best = (f64::INFINITY, NO_NODE);
        (self.nodes.all[0].cost, self.nodes.all[0].open) = (0.0, true);
        self.queue.push(Reverse((0, 0, 0)));
    }

    /// Sets the target. `direct` is the cost of walking straight to it. Returns the work done.
    pub(crate) fn aim(
        &mut self,
        mesh: &NavMesh,
        target: Location,
        filter: &Filter,
        direct: Option<f64>,
    ) -> u32 {
        self.anchors.iter().for_each(|leg| self.nodes.all[leg.node as usize].anchor = NO_NODE);
        let work = self.look(mesh, filter, target, |_| Some(Cone::ALL));
        std::mem::swap(&mut self.anchors, &mut self.legs);
        self.best = (direct.unwrap_or(f64::INFINITY), NO_NODE);
        for (number, leg) in self.anchors.iter().enumerate() {
            let node = &mut self.nodes.all[leg.node as usize];
            if self.anchors.get(node.anchor as usize).is_none_or(|other| leg.cost < other.cost) {
                node.anchor = number as u32;
            }
            if node.cost + leg.cost < self.best.0 - 1e-9 {
                self.best = (node.cost + leg.cost, leg.node);
            }
        }
        work
    }

    /// The least that any way still to be found could cost.
    pub(crate) fn frontier(&self) -> f64 {
        self.queue.peek().map_or(f64::INFINITY, |Reverse((bits, ..))| f64::from_bits(*bits))
    }

    /// The cost of the best way to the target so far.
    pub(crate) fn best_cost(&self) -> f64 {
        self.best.0
    }

    pub(crate) fn is_done(&self) -> bool {
        self.frontier() >= self.best.0
    }

    /// Expands the next node. Returns the work done, and the node's cost.
    pub(crate) fn step(&mut self, mesh: &NavMesh, filter: &Filter) -> (u32, f64) {
        let Some(Reverse((.., number))) = self.queue.pop() else { return (1, f64::INFINITY) };
        let node = self.nodes.all[number as usize];
        if !std::mem::take(&mut self.nodes.all[number as usize].open) {
            return (1, node.cost);
        }
        let work = self.find_legs(mesh, filter, number, &node);
        for &leg in &self.legs {
            let next = &mut self.nodes.all[leg.node as usize];
            let cost = node.cost + leg.cost;
            if cost >= next.cost - 1e-9 {
                continue;
            }
            (next.cost, next.arrival) = (cost, Leg { node: number, ..leg });
            if let Some(anchor) = self
                .anchors
                .get(next.anchor as usize)
                .filter(|anchor| cost + anchor.cost < self.best.0 - 1e-9)
            {
                self.best = (cost + anchor.cost, leg.node);
            }
            // A way that runs into a corner goes no farther, but still rules out dearer ways to it.
            next.open = match next.shape {
                Shape::Corner(corner) => {
                    corner.hand(next.point - node.point, leg.seen_at_end).is_some()
                }
                _ => true,
            };
            if next.open {
                self.queue.push(Reverse((
                    (cost + self.estimate.at(next.point)).to_bits(),
                    next.rank,
                    leg.node,
                )));
            }
        }
        (work, node.cost)
    }

    fn find_legs(&mut self, mesh: &NavMesh, filter: &Filter, number: u32, node: &Node) -> u32 {
        let place = Location { polygon: node.polygon, point: node.point, y: 0.0 };
        let arrival = node.arrival;
        let heading = self
            .nodes
            .all
            .get(arrival.node as usize)
            .map_or(DVec2::ZERO, |parent| node.point - parent.point);
        self.legs.clear();
        match node.shape {
            Shape::Corner(corner) => {
                self.look(mesh, filter, place, |_| corner.taut(heading, arrival.seen_at_end))
            }
            Shape::Crossing { edge, neighbors } => {
                let sides = [edge, mesh.edge(edge).across];
                let before = if neighbors[0] {
                    number - 1
                } else {
                    self.nodes.vertex(mesh, sides[0], filter)
                };
                let after = if neighbors[1] {
                    number + 1
                } else {
                    self.nodes.vertex(mesh, sides[1], filter)
                };
                self.cross(mesh, filter, node, heading, sides, [before, after])
            }
            Shape::Bend(sides) => {
                let neighbors = sides.map(|side| self.nodes.first_along(mesh, side, filter));
                self.cross(mesh, filter, node, heading, sides, neighbors)
            }
            // Who walked to a link's end came to take it.
            Shape::LinkEnd(end) if arrival.rate > 0.0 => {
                let cost = mesh.links.cost_from(end ^ u32::from(self.backward), filter);
                if let Some(cost) =
                    cost.filter(|_| mesh.rate(mesh.links.end(end ^ 1).polygon, filter).is_finite())
                {
                    let node = self.nodes.link_end(mesh, end ^ 1);
                    self.legs.push(Leg {
                        node,
                        cost: cost.into(),
                        via: None,
                        rate: 0.0,
                        seen_at_end: false,
                    });
                }
                1
            }
            Shape::Origin | Shape::Junction | Shape::LinkEnd(_) => {
                self.look(mesh, filter, place, |_| Some(Cone::ALL))
            }
            Shape::Dull => 1,
        }
    }

    /// Lists the legs from a node on the line between two costs, which leaves it along `sides`.
    fn cross(
        &mut self,
        mesh: &NavMesh,
        filter: &Filter,
        node: &Node,
        heading: DVec2,
        sides: [EdgeRef; 2],
        neighbors: [u32; 2],
    ) -> u32 {
        let divide = Divide {
            rates: sides.map(|side| mesh.rate(mesh.polygon_of(side), filter)),
            directions: sides.map(|side| mesh.ends(side)[1] - mesh.ends(side)[0]),
        };
        let place = Location { polygon: node.polygon, point: node.point, y: 0.0 };
        let work =
            self.look(mesh, filter, place, |rate| divide.onward(rate, heading, &node.arrival));
        let rate = divide.rates[0].min(divide.rates[1]);
        for next in neighbors {
            let cost = f64::from(rate) * self.nodes.all[next as usize].point.distance(node.point);
            self.legs.push(Leg { node: next, cost, via: None, rate, seen_at_end: false });
        }
        work
    }

    /// Lists the legs from a place, in the directions that `view` gives for ground of each cost.
    fn look(
        &mut self,
        mesh: &NavMesh,
        filter: &Filter,
        place: Location,
        view: impl Fn(f32) -> Option<Cone>,
    ) -> u32 {
        let Self { nodes, legs, sight, views, .. } = self;
        legs.clear();
        let mut sightings = Sightings {
            mesh,
            filter,
            nodes,
            legs,
            views: views.as_mut(),
            eye: place.point,
            rate: 1.0,
            uniform: self.uniform,
        };
        let mut steps = 0;
        for polygon in mesh.fan(place.polygon, place.point, SLACK, filter) {
            sightings.rate = mesh.rate(polygon, filter);
            if let Some(view) = view(sightings.rate) {
                steps += sight.look(mesh, polygon, place.point, view, &mut sightings);
            }
        }
        8 + 2 * steps + legs.len() as u32
    }

    /// Writes the best route between origin and target, in the direction that it is walked.
    /// Returns false if there is none.
    pub(crate) fn route(
        &self,
        mesh: &NavMesh,
        target: Location,
        route: &mut Vec<Waypoint>,
    ) -> bool {
        route.clear();
        route.push(target.into());
        let mut number = if self.best.1 == NO_NODE { 0 } else { self.best.1 };
        let last = &self.nodes.all[number as usize];
        let via = self.anchors.get(last.anchor as usize).and_then(|leg| leg.via);
        route.extend(via.map(|via| place_beside(mesh, last, via)));
        while let Some(node) = self.nodes.all.get(number as usize) {
            let link = match node.shape {
                Shape::LinkEnd(end) if node.arrival.rate == 0.0 => Some(end),
                _ => None,
            };
            route.push(Waypoint { place: mesh.place(node.polygon, node.point), link });
            route.extend(node.arrival.via.map(|via| place_beside(mesh, node, via)));
            number = node.arrival.node;
        }
        if !self.backward {
            reverse(route);
        }
        self.best.0.is_finite()
    }
}

/// The waypoint at `via`, which lies on an edge that `node` is on.
fn place_beside(mesh: &NavMesh, node: &Node, via: DVec2) -> Waypoint {
    let fan = mesh.fan(node.polygon, node.point, SLACK, &Filter::new());
    let polygon = fan.into_iter().find(|&polygon| mesh.holds(polygon, via, SLACK));
    mesh.place(polygon.unwrap_or(node.polygon), via).into()
}
