//! The legs that a path can take from one point, across ground of one cost.

use glam::DVec2;

use super::nodes::{Leg, Nodes, Shape};
use super::sight::{Cone, Observer};
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::{cross, snap};
use crate::tile::{Edge, EdgeRef, PolygonRef};

/// A part of a polygon that a node sees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(crate) polygon: PolygonRef,
    pub(crate) cone: Cone,
    pub(crate) eye: DVec2,
}

/// Turns what is seen into legs. Sight ends where the cost changes.
pub(crate) struct Sightings<'a> {
    pub(crate) mesh: &'a NavMesh,
    pub(crate) filter: &'a Filter,
    pub(crate) nodes: &'a mut Nodes,
    pub(crate) legs: &'a mut Vec<Leg>,
    pub(crate) views: Option<&'a mut Vec<View>>,
    pub(crate) eye: DVec2,
    /// The cost per meter of the ground that is looked across.
    pub(crate) rate: f32,
    /// All ground of the mesh costs the same.
    pub(crate) uniform: bool,
}

impl Sightings<'_> {
    #[inline]
    fn straight(&self, node: u32) -> Leg {
        let cost = f64::from(self.rate) * self.nodes.all[node as usize].point.distance(self.eye);
        Leg { node, cost, via: None, rate: self.rate, seen_at_end: false }
    }

    #[inline]
    fn vertex(&mut self, leaving: EdgeRef, seen_at_end: bool) -> Option<Leg> {
        let node = self.nodes.vertex(self.mesh, leaving, self.filter);
        let useful = !matches!(self.nodes.all[node as usize].shape, Shape::Dull);
        useful.then(|| Leg { seen_at_end, ..self.straight(node) })
    }

    /// Adds the nodes in sight on an edge beyond which a meter costs `other_rate`.
    fn boundary(&mut self, side: EdgeRef, cone: Cone, other_rate: f32) {
        let first_leg = self.legs.len();
        let ends = self.mesh.ends(side);
        for (leaving, at_end) in [(side, false), (self.mesh.next_edge(side), true)] {
            let point = ends[usize::from(at_end)];
            if point != self.eye && cone.contains(point - self.eye) {
                let leg = self.vertex(leaving, at_end);
                self.legs.extend(leg);
            }
        }
        if other_rate.is_finite() {
            for node in self.nodes.crossings(self.mesh, side) {
                if cone.contains(self.nodes.all[node as usize].point - self.eye) {
                    self.legs.push(self.straight(node));
                }
            }
        }
        if other_rate < self.rate {
            self.refract(first_leg, ends, cone, other_rate.into());
        }
    }

    /// Lets legs reach cheaper ground at the critical angle and follow its edge from there.
    ///
    /// Otherwise the spacing of the nodes would be paid for at the dear rate, and a thin strip would
    /// seem far dearer to cross than it is.
    fn refract(&mut self, first_leg: usize, [a, b]: [DVec2; 2], cone: Cone, cheap: f64) {
        let (dear, length) = (f64::from(self.rate), a.distance(b));
        let along = (b - a) / length;
        let (foot, depth) = ((self.eye - a).dot(along), cross(along, self.eye - a));
        if depth < 1e-6 {
            return;
        }
        // Where a side of the cone meets the edge's line, if it does.
        let meets = |ray: DVec2| {
            (cross(ray, along) > 0.0).then(|| foot + depth * ray.dot(along) / cross(ray, along))
        };
        let (first, last) = (
            meets(cone.right).unwrap_or(0.0).max(0.0),
            meets(cone.left).unwrap_or(length).min(length),
        );
        let offset = depth * cheap / (dear * dear - cheap * cheap).sqrt();
        for leg in &mut self.legs[first_leg..] {
            let target = (self.nodes.all[leg.node as usize].point - a).dot(along);
            let entry = target.max(foot - offset).min(foot + offset).max(first).min(last);
            let via = a + along * entry;
            let cost = dear * via.distance(self.eye) + cheap * (target - entry).abs();
            if cost < leg.cost - 1e-6 {
                (leg.cost, leg.via) = (cost, Some(snap(via)));
            }
        }
    }
}

impl Observer for Sightings<'_> {
    #[inline]
    fn corner(&mut self, wall: EdgeRef, _: DVec2, at_end: bool) {
        // Forbidden ground may lie between the two walls, so start from the one that was seen.
        let leaving = if at_end && !self.uniform {
            self.mesh.next_edge(self.mesh.arriving_barrier(wall, Edge::is_wall))
        } else {
            wall
        };
        let leg = self.vertex(leaving, at_end);
        self.legs.extend(leg);
    }

    fn link_end(&mut self, end: u32) {
        let node = self.nodes.link_end(self.mesh, end);
        self.legs.push(self.straight(node));
    }

    #[inline]
    fn polygon(&mut self, polygon: PolygonRef, cone: Cone) {
        if let Some(views) = &mut self.views {
            views.push(View { polygon, cone, eye: self.eye });
        }
    }

    #[inline]
    fn portal(&mut self, side: EdgeRef, edge: &Edge, cone: Cone) -> bool {
        if self.uniform {
            return true;
        }
        let other_rate = self.mesh.rate(self.mesh.polygon_of(edge.across), self.filter);
        if other_rate != self.rate {
            self.boundary(side, cone, other_rate);
        }
        other_rate == self.rate
    }
}
