//! The nodes of the index: every corner of the mesh, then every link end.

use glam::{DVec2, Vec2};

use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::query::location::Location;
use crate::query::walk::SLACK;
use crate::search::corner::Corner;
use crate::search::sight::{Cone, Observer, Sight};
use crate::tile::{Edge, EdgeRef, PolygonRef};

#[derive(Default)]
pub(crate) struct Graph {
    corners: Vec<Corner>,
    places: Vec<Location>,
    /// The places again, measured from `center` so that single precision is enough.
    local_points: Vec<Vec2>,
    center: DVec2,
    /// For each edge that is a wall and starts at a corner, that corner.
    corner_of_edge: Vec<u32>,
}

impl Graph {
    pub(crate) fn new(mesh: &NavMesh) -> Self {
        let bounds = mesh.tile_grid.bounds();
        Self { center: bounds.min.midpoint(bounds.max), ..Self::default() }
    }

    /// Adds the corners of the next tile.
    pub(crate) fn add_corners(&mut self, mesh: &NavMesh, tile: u32) {
        for (edge, index) in mesh.tile(tile).edges.iter().zip(0..) {
            let wall = EdgeRef { tile, index };
            self.corner_of_edge.push(self.corners.len() as u32);
            if edge.has(Edge::STARTS_AT_CORNER) && mesh.is_shown(mesh.polygon_of(wall)) {
                let before = mesh.edge(mesh.arriving_barrier(wall, Edge::is_wall)).point;
                self.corners.push(Corner {
                    into: edge.point - before,
                    out: mesh.ends(wall)[1] - edge.point,
                });
                self.add_place(Location {
                    polygon: mesh.polygon_of(wall),
                    point: edge.point,
                    y: mesh.vertex(wall).y,
                });
            }
        }
    }

    /// Adds the link ends, after all corners.
    pub(crate) fn add_link_ends(&mut self, mesh: &NavMesh) {
        (0..mesh.links.end_count()).for_each(|end| self.add_place(mesh.links.end(end)));
    }

    fn add_place(&mut self, place: Location) {
        self.local_points.push(self.local(place.point));
        self.places.push(place);
    }

    pub(crate) fn node_count(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub(crate) fn place(&self, node: u32) -> Location {
        self.places[node as usize]
    }

    pub(crate) fn corner(&self, node: u32) -> Option<Corner> {
        self.corners.get(node as usize).copied()
    }

    #[inline]
    pub(crate) fn link_end(&self, node: u32) -> Option<u32> {
        node.checked_sub(self.corners.len() as u32)
    }

    pub(crate) fn node_of_link_end(&self, end: u32) -> u32 {
        self.corners.len() as u32 + end
    }

    pub(crate) fn local(&self, point: DVec2) -> Vec2 {
        (point - self.center).as_vec2()
    }

    #[inline]
    pub(crate) fn local_point(&self, node: u32) -> Vec2 {
        self.local_points[node as usize]
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.corners)
            + size_of_val(&*self.places)
            + size_of_val(&*self.local_points)
            + size_of_val(&*self.corner_of_edge)
    }
}

/// A node in sight.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    /// Twice the node, plus the hand on which a path from the eye has the wall there.
    pub(crate) list: u32,
    pub(crate) length: f32,
    /// How far such a path is open from the wall ahead, unless it runs into the corner.
    pub(crate) bend: Option<u16>,
}

impl Sighting {
    #[inline]
    pub(crate) fn node(self) -> u32 {
        self.list / 2
    }
}

/// Collects the nodes that one point sees.
pub(crate) struct Sightings<'a> {
    pub(crate) mesh: &'a NavMesh,
    pub(crate) graph: &'a Graph,
    pub(crate) eye: DVec2,
    pub(crate) seen: &'a mut Vec<Sighting>,
    /// Also collects the corners that a path from the eye would run into.
    pub(crate) dead_ends: bool,
}

impl Sightings<'_> {
    /// Looks from the eye, which is in or on `polygon`. Returns the polygons entered.
    #[inline]
    pub(crate) fn look(&mut self, sight: &mut Sight, polygon: PolygonRef, view: Cone) -> u32 {
        let Self { mesh, eye, .. } = *self;
        let mut steps = 0;
        for &polygon in &mesh.fan(polygon, eye, SLACK, &Filter::new()) {
            steps += sight.look(mesh, polygon, eye, view, self);
        }
        steps
    }
}

impl Observer for Sightings<'_> {
    #[inline(always)]
    fn corner(&mut self, wall: EdgeRef, point: DVec2, at_end: bool) {
        let node = self.graph.corner_of_edge[self.mesh.survey.edge_number(wall)];
        let (corner, direction) = (self.graph.corners[node as usize], point - self.eye);
        let length = || (direction.length_squared() as f32).sqrt();
        if let Some(hand) = corner.hand(direction, at_end) {
            self.seen.push(Sighting {
                list: 2 * node + hand as u32,
                length: length(),
                bend: Some(corner.openness(hand, direction)),
            });
        } else if self.dead_ends && self.seen.last().is_none_or(|last| last.node() != node) {
            self.seen.push(Sighting { list: 2 * node, length: length(), bend: None });
        }
    }

    fn link_end(&mut self, end: u32) {
        let node = self.graph.node_of_link_end(end);
        self.seen.push(Sighting {
            list: 2 * node,
            length: self.graph.place(node).point.distance(self.eye) as f32,
            bend: Some(0),
        });
    }
}
