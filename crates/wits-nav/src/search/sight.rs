//! What can be seen from a point, found by narrowing cones through the polygons.
//!
//! A cone is two directions from the eye, each toward a vertex, so every test is exact. Stories need
//! no special care, because a cone only passes between polygons that are joined.

use glam::DVec2;

use crate::mesh::NavMesh;
use crate::plane::lattice::cross;
use crate::tile::{Edge, EdgeRef, PolygonRef};

/// The directions from `right` counter-clockwise to `left`, both included, at most half a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub(crate) right: DVec2,
    pub(crate) left: DVec2,
}

impl Cone {
    /// Every direction.
    pub(crate) const ALL: Self = Self { right: DVec2::ZERO, left: DVec2::ZERO };

    #[inline]
    pub(crate) fn contains(self, direction: DVec2) -> bool {
        cross(self.right, direction) >= 0.0 && cross(direction, self.left) >= 0.0
    }

    /// The part of a cone of less than half a turn that lies left of a line through the eye.
    #[inline]
    fn left_of(self, line: DVec2) -> Option<Self> {
        match (cross(line, self.right) >= 0.0, cross(line, self.left) >= 0.0) {
            (true, true) => Some(self),
            (false, true) => Some(Self { right: line, ..self }),
            (true, false) => Some(Self { left: -line, ..self }),
            (false, false) => None,
        }
    }

    /// The part of a cone of less than half a turn that lies in `other`, if it has any width.
    #[inline]
    fn within(self, other: Self) -> Option<Self> {
        self.left_of(other.right)?
            .left_of(-other.left)
            .filter(|cone| cross(cone.right, cone.left) > 0.0)
    }
}

/// Is told what is seen. It may hear of one thing more than once.
pub(crate) trait Observer {
    /// A corner, known by the wall that leaves it. `at_end` says that it was seen as the end of the
    /// wall before that one.
    fn corner(&mut self, wall: EdgeRef, point: DVec2, at_end: bool);

    fn link_end(&mut self, end: u32);

    /// The part of a polygon within `cone`.
    #[inline]
    fn polygon(&mut self, _polygon: PolygonRef, _cone: Cone) {}

    /// The part within `cone` of an edge that is no wall. Returns whether sight passes through it.
    #[inline]
    fn portal(&mut self, _side: EdgeRef, _edge: &Edge, _cone: Cone) -> bool {
        true
    }
}

/// Cones that have yet to enter the polygon of an edge.
#[derive(Default)]
pub(crate) struct Sight {
    waiting: Vec<(EdgeRef, Cone)>,
}

impl Sight {
    /// Looks from `eye` in `polygon`, in the directions of `view`. Returns the polygons entered.
    ///
    /// An eye on an edge or a vertex must look from each polygon that it touches.
    #[inline]
    pub(crate) fn look(
        &mut self,
        mesh: &NavMesh,
        polygon: PolygonRef,
        eye: DVec2,
        view: Cone,
        observer: &mut impl Observer,
    ) -> u32 {
        enter(mesh, polygon, eye, view, observer);
        for (side, edge, [start, end]) in mesh.sides(polygon) {
            let (right, left) = (start - eye, end - eye);
            if edge.is_wall() {
                if edge.has(Edge::STARTS_AT_CORNER) && start != eye && view.contains(right) {
                    observer.corner(side, start, false);
                }
                if edge.has(Edge::ENDS_AT_CORNER) && end != eye && view.contains(left) {
                    observer.corner(edge.across, end, true);
                }
            } else if observer.portal(side, edge, view) && cross(right, left) > 0.0 {
                self.waiting
                    .extend(Cone { right, left }.within(view).map(|cone| (edge.across, cone)));
            }
        }
        let mut steps = 1;
        while let Some((entry, cone)) = self.waiting.pop() {
            steps += 1;
            self.cross_polygon(mesh, entry, eye, cone, observer);
        }
        steps
    }

    /// Shares a cone among the far sides of the polygon that it enters, from right to left.
    #[inline]
    fn cross_polygon(
        &mut self,
        mesh: &NavMesh,
        entry: EdgeRef,
        eye: DVec2,
        cone: Cone,
        observer: &mut impl Observer,
    ) {
        let edges = &*mesh.tile(entry.tile).edges;
        let entered = &edges[entry.index as usize];
        enter(mesh, PolygonRef { tile: entry.tile, index: entered.polygon }, eye, cone, observer);

        let mut index = entered.next(entry.index);
        let mut edge = &edges[index as usize];
        let mut start = edge.point - eye;
        // How far inside the cone's right and left side the edge's start lies.
        let mut start_inside = [cross(cone.right, start), 1.0];
        while index != entry.index {
            let next_index = edge.next(index);
            let next = &edges[next_index as usize];
            let end = next.point - eye;
            let mut end_inside = [cross(cone.right, end), 1.0];
            if end_inside[0] >= 0.0 {
                end_inside[1] = cross(end, cone.left);
                let side = EdgeRef { tile: entry.tile, index };
                if edge.is_wall() {
                    if edge.has(Edge::STARTS_AT_CORNER) && start_inside[0] >= 0.0 {
                        observer.corner(side, edge.point, false);
                    }
                    if edge.has(Edge::ENDS_AT_CORNER) && end_inside[1] >= 0.0 {
                        observer.corner(edge.across, next.point, true);
                    }
                } else if observer.portal(side, edge, cone)
                    && end_inside[0] > 0.0
                    && start_inside[1] > 0.0
                {
                    let right = if start_inside[0] > 0.0 { start } else { cone.right };
                    let left = if end_inside[1] > 0.0 { end } else { cone.left };
                    if cross(right, left) > 0.0 {
                        self.waiting.push((edge.across, Cone { right, left }));
                    }
                }
                if end_inside[1] < 0.0 {
                    break;
                }
            }
            (index, edge, start, start_inside) = (next_index, next, end, end_inside);
        }
    }
}

#[inline]
fn enter(
    mesh: &NavMesh,
    polygon: PolygonRef,
    eye: DVec2,
    cone: Cone,
    observer: &mut impl Observer,
) {
    observer.polygon(polygon, cone);
    if !mesh.links.all.is_empty() {
        for end in
            mesh.link_ends_on(polygon).filter(|&end| cone.contains(mesh.links.end(end).point - eye))
        {
            observer.link_end(end);
        }
    }
}
