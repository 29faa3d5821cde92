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

/// The rectangle around the ellipse that holds every short enough path from the eye to a point.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    direction: DVec2,
    /// Its corners from the eye, along and across that direction.
    min: DVec2,
    max: DVec2,
}

impl Lane {
    pub(crate) fn new(toward: DVec2, longest: f64) -> Self {
        let distance = toward.length();
        let margins =
            DVec2::new(longest - distance, (longest * longest - distance * distance).sqrt()) / 2.0;
        Self {
            direction: toward.normalize_or(DVec2::X),
            min: -margins,
            max: margins + DVec2::X * distance,
        }
    }

    #[inline]
    fn misses(&self, ends: [DVec2; 2]) -> bool {
        let [a, b] =
            ends.map(|end| DVec2::new(self.direction.dot(end), cross(self.direction, end)));
        (a.max(b).cmplt(self.min) | a.min(b).cmpgt(self.max)).any()
    }
}

#[derive(Default)]
pub(crate) struct Sight {
    /// Cones that have yet to enter the polygon of an edge.
    waiting: Vec<(EdgeRef, Cone)>,
    lane: Option<Lane>,
    /// The cones that left the lane.
    put_off: Vec<(EdgeRef, Cone)>,
}

impl Sight {
    /// Makes the next looks from one eye keep to a lane, if one is given.
    pub(crate) fn keep_to(&mut self, lane: Option<Lane>) {
        self.lane = lane;
        self.put_off.clear();
    }

    /// Whether nothing was left unseen for lying outside the lane.
    pub(crate) fn saw_all(&self) -> bool {
        self.put_off.is_empty()
    }

    /// Looks at what lies outside the lane. Returns the polygons entered.
    pub(crate) fn look_wider(
        &mut self,
        mesh: &NavMesh,
        eye: DVec2,
        observer: &mut impl Observer,
    ) -> u32 {
        self.lane = None;
        self.waiting.append(&mut self.put_off);
        self.follow_cones(mesh, eye, observer)
    }

    #[inline]
    fn send(&mut self, entry: EdgeRef, ends: [DVec2; 2], cone: Cone) {
        if self.lane.is_some_and(|lane| lane.misses(ends)) {
            self.put_off.push((entry, cone))
        } else {
            self.waiting.push((entry, cone))
        }
    }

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
            } else if observer.portal(side, edge, view)
                && cross(right, left) > 0.0
                && let Some(cone) = (Cone { right, left }).within(view)
            {
                self.send(edge.across, [right, left], cone);
            }
        }
        1 + self.follow_cones(mesh, eye, observer)
    }

    fn follow_cones(&mut self, mesh: &NavMesh, eye: DVec2, observer: &mut impl Observer) -> u32 {
        let mut steps = 0;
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
                        self.send(edge.across, [start, end], Cone { right, left });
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

#[inline(always)]
fn enter(
    mesh: &NavMesh,
    polygon: PolygonRef,
    eye: DVec2,
    cone: Cone,
    observer: &mut impl Observer,
) {
    observer.polygon(polygon, cone);
    if !mesh.links.all.is_empty() {
        see_link_ends(mesh, polygon, eye, cone, observer);
    }
}

fn see_link_ends(
    mesh: &NavMesh,
    polygon: PolygonRef,
    eye: DVec2,
    cone: Cone,
    observer: &mut impl Observer,
) {
    for end in
        mesh.link_ends_on(polygon).filter(|&end| cone.contains(mesh.links.end(end).point - eye))
    {
        observer.link_end(end);
    }
}
