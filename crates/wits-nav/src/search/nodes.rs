//! The points at which a path may bend, made as a live search first sees them.

use std::ops::Range;

use glam::DVec2;
use smallvec::SmallVec;

use super::corner::Corner;
use super::spacing::Spacing;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::is_past_straight;
use crate::query::location::Location;
use crate::tile::{Edge, EdgeRef, PolygonRef};

pub(crate) const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// The search's own start.
    Origin,
    /// A corner of walls or forbidden ground, with one cost all around it.
    Corner(Corner),
    /// A vertex that no best path bends at.
    Dull,
    /// A vertex on the line between two costs, with the two edges along which that line leaves it.
    Bend([EdgeRef; 2]),
    /// Any other vertex at which grounds of different cost meet.
    Junction,
    /// One of the points along an edge between two costs. Its neighbors there are the nodes just
    /// before and after it, where these say so.
    Crossing {
        edge: EdgeRef,
        neighbors: [bool; 2],
    },
    LinkEnd(u32),
}

/// A straight walk to a node, or one that meets the node's edge at `via` and follows it.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) node: u32,
    pub(crate) cost: f64,
    pub(crate) via: Option<DVec2>,
    /// The cost per meter of the ground crossed; zero for a link.
    pub(crate) rate: f32,
    pub(crate) seen_at_end: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) point: DVec2,
    pub(crate) polygon: PolygonRef,
    pub(crate) shape: Shape,
    /// Breaks ties the same way whatever order the nodes were made in.
    pub(crate) rank: u32,
    /// The least known cost from the origin.
    pub(crate) cost: f64,
    /// The last leg of that way, naming the node that it came from.
    pub(crate) arrival: Leg,
    pub(crate) open: bool,
    /// Its place among the legs from the target, if the target sees it.
    pub(crate) anchor: u32,
}

#[derive(Default)]
pub(crate) struct Nodes {
    pub(crate) all: Vec<Node>,
    /// For each edge, the node at its start and its place in `runs`; then the node of each link end.
    slots: Vec<u32>,
    /// The nodes along each edge between two costs.
    runs: Vec<Range<u32>>,
    filled: Vec<usize>,
    spacing: Spacing,
}

impl Nodes {
    /// Starts again with only the origin, as node 0.
    pub(crate) fn reset(&mut self, mesh: &NavMesh, origin: Location, spacing: Spacing) {
        self.filled.drain(..).for_each(|slot| self.slots[slot] = NO_NODE);
        self.slots
            .resize((2 * mesh.survey.totals.edges + mesh.links.end_count()) as usize, NO_NODE);
        self.all.clear();
        self.runs.clear();
        self.spacing = spacing;
        self.push(origin.point, origin.polygon, Shape::Origin, 0);
    }

    fn push(&mut self, point: DVec2, polygon: PolygonRef, shape: Shape, slot: usize) -> u32 {
        let arrival = Leg { node: NO_NODE, cost: 0.0, via: None, rate: 0.0, seen_at_end: false };
        self.all.push(Node {
            point,
            polygon,
            shape,
            rank: slot as u32,
            cost: f64::INFINITY,
            arrival,
            open: false,
            anchor: NO_NODE,
        });
        self.all.len() as u32 - 1
    }

    fn fill(&mut self, slot: usize, node: u32) -> u32 {
        self.slots[slot] = node;
        self.filled.push(slot);
        node
    }

    pub(crate) fn link_end(&mut self, mesh: &NavMesh, end: u32) -> u32 {
        let slot = (2 * mesh.survey.totals.edges + end) as usize;
        if self.slots[slot] != NO_NODE {
            return self.slots[slot];
        }
        let place = mesh.links.end(end);
        let node = self.push(place.point, place.polygon, Shape::LinkEnd(end), slot);
        self.fill(slot, node)
    }

    /// The node at the start of an edge.
    #[inline]
    pub(crate) fn vertex(&mut self, mesh: &NavMesh, leaving: EdgeRef, filter: &Filter) -> u32 {
        match self.slots[2 * mesh.survey.edge_number(leaving)] {
            NO_NODE => self.make_vertex(mesh, leaving, filter),
            node => node,
        }
    }

    /// Makes one node for all the ground around a vertex that no barrier divides.
    fn make_vertex(&mut self, mesh: &NavMesh, leaving: EdgeRef, filter: &Filter) -> u32 {
        let stops = |edge: &Edge| mesh.open_beyond(edge, filter).is_none();
        let last = mesh.spokes_clockwise(leaving, stops).last().unwrap_or(leaving);
        let arriving = stops(mesh.edge(last)).then(|| mesh.arriving_barrier(leaving, stops));
        let first = arriving.map_or(leaving, |arriving| mesh.next_edge(arriving));

        let (node, point) = (self.all.len() as u32, mesh.edge(leaving).point);
        let into = arriving.map(|arriving| point - mesh.edge(arriving).point);
        let (mut least, mut bends) = (leaving, false);
        let mut divides: SmallVec<[EdgeRef; 4]> = SmallVec::new();
        for spoke in mesh.spokes_clockwise(first, stops) {
            self.fill(2 * mesh.survey.edge_number(spoke), node);
            least = least.min(spoke);
            bends |= into.is_some_and(|into| is_past_straight(into, mesh.ends(spoke)[1] - point));
            let differs = |&other: &PolygonRef| {
                mesh.rate(other, filter) != mesh.rate(mesh.polygon_of(spoke), filter)
            };
            divides
                .extend(mesh.open_beyond(mesh.edge(spoke), filter).filter(differs).map(|_| spoke));
        }
        let shape = match into {
            None if divides.len() == 2 => {
                Shape::Bend([divides[0].min(divides[1]), divides[0].max(divides[1])])
            }
            _ if !divides.is_empty() => Shape::Junction,
            Some(into) if bends => Shape::Corner(Corner { into, out: mesh.ends(last)[1] - point }),
            _ => Shape::Dull,
        };
        self.push(point, mesh.polygon_of(least), shape, 2 * mesh.survey.edge_number(least))
    }

    /// The first node after the start of an edge between two costs.
    pub(crate) fn first_along(&mut self, mesh: &NavMesh, side: EdgeRef, filter: &Filter) -> u32 {
        let (mut crossings, twin) = (self.crossings(mesh, side), mesh.edge(side).across);
        let first = if side < twin { crossings.next() } else { crossings.next_back() };
        first.unwrap_or_else(|| self.vertex(mesh, twin, filter))
    }

    /// The nodes along an edge between two costs, without its ends.
    pub(crate) fn crossings(&mut self, mesh: &NavMesh, side: EdgeRef) -> Range<u32> {
        let edge = side.min(mesh.edge(side).across);
        let slot = 2 * mesh.survey.edge_number(edge) + 1;
        if self.slots[slot] == NO_NODE {
            let (first, points) = (self.all.len() as u32, self.spacing.points(mesh.ends(edge)));
            let count = points.len();
            for (step, point) in points.enumerate() {
                self.push(
                    point,
                    mesh.polygon_of(edge),
                    Shape::Crossing { edge, neighbors: [step > 0, step + 1 < count] },
                    slot,
                );
            }
            self.fill(slot, self.runs.len() as u32);
            self.runs.push(first..self.all.len() as u32);
        }
        self.runs[self.slots[slot] as usize].clone()
    }
}
