//! Steps from edge to edge and polygon to polygon.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::NavMesh;
use crate::ground::Filter;
use crate::plane::lattice::{cross, nearest_on_segment};
use crate::tile::surface::Polygon;
use crate::tile::{Edge, EdgeRef, PolygonRef, Tile};

/// More edges than meet at any vertex. It ends a turn around one if a file has lied.
const MOST_SPOKES: usize = 1 << 16;

/// The few polygons around a point.
pub(crate) type Fan = SmallVec<[PolygonRef; 16]>;

impl NavMesh {
    #[inline]
    pub(crate) fn tile(&self, tile: u32) -> &Tile {
        &self.tiles[tile as usize]
    }

    #[inline]
    pub(crate) fn edge(&self, edge: EdgeRef) -> &Edge {
        &self.tile(edge.tile).edges[edge.index as usize]
    }

    #[inline]
    pub(crate) fn polygon(&self, polygon: PolygonRef) -> &Polygon {
        &self.tile(polygon.tile).surface.polygons[polygon.index as usize]
    }

    #[inline]
    pub(crate) fn polygon_of(&self, edge: EdgeRef) -> PolygonRef {
        PolygonRef { tile: edge.tile, index: self.edge(edge).polygon }
    }

    #[inline]
    pub(crate) fn next_edge(&self, edge: EdgeRef) -> EdgeRef {
        EdgeRef { index: self.edge(edge).next(edge.index), ..edge }
    }

    #[inline]
    pub(crate) fn previous_edge(&self, edge: EdgeRef) -> EdgeRef {
        let range = self.tile(edge.tile).edge_range(self.edge(edge).polygon);
        EdgeRef {
            index: if edge.index == range.start { range.end - 1 } else { edge.index - 1 },
            ..edge
        }
    }

    #[inline]
    pub(crate) fn ends(&self, edge: EdgeRef) -> [DVec2; 2] {
        [self.edge(edge).point, self.edge(self.next_edge(edge)).point]
    }

    /// Each side of a polygon, with its ends.
    #[inline]
    pub(crate) fn sides(
        &self,
        polygon: PolygonRef,
    ) -> impl Iterator<Item = (EdgeRef, &Edge, [DVec2; 2])> {
        let tile = self.tile(polygon.tile);
        tile.edge_range(polygon.index).map(move |index| {
            let edge = &tile.edges[index as usize];
            (
                EdgeRef { tile: polygon.tile, index },
                edge,
                [edge.point, tile.edges[edge.next(index) as usize].point],
            )
        })
    }

    /// The polygon across an edge, unless the edge is a wall.
    #[inline]
    pub(crate) fn beyond(&self, edge: &Edge) -> Option<PolygonRef> {
        (!edge.is_wall()).then(|| self.polygon_of(edge.across))
    }

    /// What a meter of a polygon costs under a filter: infinity if it is forbidden.
    #[inline]
    pub(crate) fn rate(&self, polygon: PolygonRef, filter: &Filter) -> f32 {
        let polygon = self.polygon(polygon);
        filter.rule(polygon.kind).unwrap_or(polygon.cost)
    }

    /// The polygon across an edge, if it may be entered.
    #[inline]
    pub(crate) fn open_beyond(&self, edge: &Edge, filter: &Filter) -> Option<PolygonRef> {
        self.beyond(edge)
            .filter(|&polygon| filter.is_empty() || self.rate(polygon, filter).is_finite())
    }

    /// `first`, and the edges that leave its start after it, turning clockwise until one for which
    /// `stops` holds, or until the turn is full.
    pub(crate) fn spokes_clockwise(
        &self,
        first: EdgeRef,
        stops: impl Fn(&Edge) -> bool,
    ) -> impl Iterator<Item = EdgeRef> {
        let turn = move |&spoke: &EdgeRef| {
            Some(self.edge(spoke))
                .filter(|edge| !stops(edge))
                .map(|edge| self.next_edge(edge.across))
                .filter(|&next| next != first)
        };
        std::iter::successors(Some(first), turn).take(MOST_SPOKES)
    }

    /// The edge that arrives at the start of `leaving`, and is the first counter-clockwise for which
    /// `stops` holds.
    pub(crate) fn arriving_barrier(
        &self,
        leaving: EdgeRef,
        stops: impl Fn(&Edge) -> bool,
    ) -> EdgeRef {
        let mut arriving = self.previous_edge(leaving);
        for _ in 0..MOST_SPOKES {
            if stops(self.edge(arriving)) {
                break;
            }
            arriving = self.previous_edge(self.edge(arriving).across);
        }
        arriving
    }

    /// `polygon`, and those that are reached from it through edges within `slack` of `point`.
    #[inline]
    pub(crate) fn fan(
        &self,
        polygon: PolygonRef,
        point: DVec2,
        slack: f64,
        filter: &Filter,
    ) -> Fan {
        let mut fan: Fan = smallvec![polygon];
        let mut visited = 0;
        while let Some(&polygon) = fan.get(visited) {
            visited += 1;
            for (_, edge, ends) in self.sides(polygon) {
                if !edge.is_wall()
                    && passes_near(ends, point, slack)
                    && let Some(other) = self.open_beyond(edge, filter)
                    && !fan.contains(&other)
                {
                    fan.push(other);
                }
            }
        }
        fan
    }

    /// Whether a point is in a polygon or at most `slack` outside any of its sides.
    #[inline]
    pub(crate) fn holds(&self, polygon: PolygonRef, point: DVec2, slack: f64) -> bool {
        self.sides(polygon).all(|(_, _, [a, b])| {
            let side = cross(b - a, point - a);
            side >= 0.0 || side * side < slack * slack * a.distance_squared(b)
        })
    }

    /// The sides of a fan that pass within `slack` of its point.
    pub(crate) fn sides_near<'a>(
        &'a self,
        fan: &'a Fan,
        point: DVec2,
        slack: f64,
    ) -> impl Iterator<Item = (EdgeRef, &'a Edge, [DVec2; 2])> {
        fan.iter()
            .flat_map(|&polygon| self.sides(polygon))
            .filter(move |&(_, _, ends)| passes_near(ends, point, slack))
    }
}

#[inline]
fn passes_near([a, b]: [DVec2; 2], point: DVec2, slack: f64) -> bool {
    let side = cross(b - a, point - a);
    side * side <= slack * slack * a.distance_squared(b)
        && nearest_on_segment(a, b, point).distance_squared(point) <= slack * slack
}
