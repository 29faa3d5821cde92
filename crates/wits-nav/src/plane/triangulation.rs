//! Constrained Delaunay triangulation, by inserting points and flipping edges.
//!
//! Half-edge `3 * t + i` is side `i` of triangle `t`. All points go in before any constraint.

use std::collections::VecDeque;

use glam::DVec2;

use super::lattice::{cross, nearest_on_segment, orient, snap_coarse};
use super::rect::Rect;

/// No half-edge, and no tag.
pub(crate) const NONE: u32 = u32::MAX;
/// The tag of a constraint that was given none on this side.
pub(crate) const UNTAGGED: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
struct HalfEdge {
    origin: u32,
    twin: u32,
    /// [`NONE`] unless the edge is a constraint.
    tag: u32,
}

/// A triangulation of a box around the points, whose buffers are reused from one to the next.
#[derive(Default)]
pub(crate) struct Triangulation {
    points: Vec<DVec2>,
    /// A half-edge that leaves each point.
    leaving: Vec<u32>,
    edges: Vec<HalfEdge>,
    last_found: u32,
    suspects: Vec<u32>,
    crossed: VecDeque<[u32; 2]>,
    flipped: Vec<[u32; 2]>,
}

#[inline]
pub(crate) fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

#[inline]
pub(crate) fn previous(edge: u32) -> u32 {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

impl Triangulation {
    /// Starts again, for points within `bounds`.
    pub(crate) fn reset(&mut self, bounds: Rect) {
        let frame = bounds.grown(1.0 + (bounds.max - bounds.min).max_element() / 8.0);
        self.points.clear();
        self.points.extend(frame.corners().map(snap_coarse));
        self.leaving.clear();
        self.leaving.extend([0, 1, 2, 5]);
        self.edges.clear();
        let edges = [(0, NONE), (1, NONE), (2, 3), (0, 2), (2, NONE), (3, NONE)];
        self.edges.extend(edges.map(|(origin, twin)| HalfEdge { origin, twin, tag: NONE }));
        self.last_found = 0;
    }

    pub(crate) fn edge_count(&self) -> u32 {
        self.edges.len() as u32
    }

    pub(crate) fn origin(&self, edge: u32) -> u32 {
        self.edges[edge as usize].origin
    }

    pub(crate) fn twin(&self, edge: u32) -> u32 {
        self.edges[edge as usize].twin
    }

    /// What [`Self::constrain`] left on this side of the edge, or [`NONE`].
    pub(crate) fn tag(&self, edge: u32) -> u32 {
        self.edges[edge as usize].tag
    }

    /// Where a half-edge starts.
    pub(crate) fn start(&self, edge: u32) -> DVec2 {
        self.point(self.origin(edge))
    }

    fn point(&self, vertex: u32) -> DVec2 {
        self.points[vertex as usize]
    }

    /// Adds a point and returns its vertex, which is an earlier one if the point is not new.
    pub(crate) fn insert(&mut self, point: DVec2) -> u32 {
        let base = self.find(point);
        let sides = [base, base + 1, base + 2];
        if let Some(&edge) = sides.iter().find(|&&edge| self.start(edge) == point) {
            return self.origin(edge);
        }
        let on_side = sides.into_iter().find(|&edge| self.side_of(edge, point) == 0.0);
        let vertex = self.points.len() as u32;
        self.points.push(point);
        self.leaving.push(NONE);
        match on_side.filter(|&edge| self.twin(edge) != NONE) {
            Some(edge) => {
                let twin = self.twin(edge);
                let rim = [next(edge), previous(edge), next(twin), previous(twin)];
                self.fan(vertex, rim, &[base, twin - twin % 3]);
            }
            None => self.fan(vertex, sides, &[base]),
        }
        self.restore_delaunay();
        self.last_found = self.leaving[vertex as usize];
        vertex
    }

    fn side_of(&self, edge: u32, point: DVec2) -> f64 {
        orient(self.start(edge), self.start(next(edge)), point)
    }

    /// The first half-edge of a triangle that holds `point`.
    fn find(&self, point: DVec2) -> u32 {
        let way_out = |base: u32| (base..base + 3).find(|&edge| self.side_of(edge, point) < 0.0);
        let mut edge = self.last_found;
        for _ in 0..self.edges.len() {
            let base = edge - edge % 3;
            match way_out(base).map(|edge| self.twin(edge)) {
                None => return base,
                Some(NONE) => break,
                Some(twin) => edge = twin,
            }
        }
        // The walk can circle among triangles that are only nearly Delaunay.
        (0..self.edge_count()).step_by(3).find(|&base| way_out(base).is_none()).unwrap_or(0)
    }

    /// Replaces the triangles at `reused` with one from each `rim` edge to `center`.
    fn fan<const N: usize>(&mut self, center: u32, rim: [u32; N], reused: &[u32]) {
        let rim = rim.map(|edge| self.edges[edge as usize]);
        let fresh = self.edge_count();
        let bases: [u32; N] = std::array::from_fn(|i| {
            reused.get(i).copied().unwrap_or_else(|| fresh + 3 * (i - reused.len()) as u32)
        });
        self.edges.resize(self.edges.len() + 3 * (N - reused.len()), rim[0]);
        for i in 0..N {
            let (after, before) = ((i + 1) % N, (i + N - 1) % N);
            self.put(bases[i], rim[i]);
            self.edges[bases[i] as usize + 1] =
                HalfEdge { origin: rim[after].origin, twin: bases[after] + 2, tag: NONE };
            self.edges[bases[i] as usize + 2] =
                HalfEdge { origin: center, twin: bases[before] + 1, tag: NONE };
            self.suspects.push(bases[i]);
        }
        self.leaving[center as usize] = bases[0] + 2;
    }

    fn put(&mut self, slot: u32, edge: HalfEdge) {
        self.edges[slot as usize] = edge;
        self.leaving[edge.origin as usize] = slot;
        if edge.twin != NONE {
            self.edges[edge.twin as usize].twin = slot;
        }
    }

    /// The corners of the two triangles at an edge: its ends, then the left and the right tip.
    fn quad(&self, edge: u32) -> [DVec2; 4] {
        [edge, next(edge), previous(edge), previous(self.twin(edge))].map(|edge| self.start(edge))
    }

    fn can_flip(&self, edge: u32) -> bool {
        let [a, b, left, right] = self.quad(edge);
        orient(right, b, left) > 0.0 && orient(left, a, right) > 0.0
    }

    /// Turns an edge to join the two tips. It keeps its two slots.
    fn flip(&mut self, edge: u32) {
        let twin = self.twin(edge);
        let slots = [next(edge), previous(edge), next(twin), previous(twin)];
        let [to_left, from_left, to_right, from_right] =
            slots.map(|slot| self.edges[slot as usize]);
        self.edges[edge as usize].origin = from_right.origin;
        self.edges[twin as usize].origin = from_left.origin;
        for (slot, moved) in slots.into_iter().zip([from_left, to_right, from_right, to_left]) {
            self.put(slot, moved);
        }
    }

    fn restore_delaunay(&mut self) {
        while let Some(edge) = self.suspects.pop() {
            let HalfEdge { twin, tag, .. } = self.edges[edge as usize];
            if twin != NONE
                && tag == NONE
                && clearly_in_circle(self.quad(edge))
                && self.can_flip(edge)
            {
                self.flip(edge);
                self.suspects.extend([next(edge), previous(edge), next(twin), previous(twin)]);
            }
        }
    }

    /// The half-edges that leave an inserted vertex, counter-clockwise.
    fn around(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let first = self.leaving[vertex as usize];
        std::iter::successors(Some(first), move |&edge| {
            Some(self.twin(previous(edge))).filter(|&edge| edge != first && edge != NONE)
        })
    }

    fn edge_between(&self, [a, b]: [u32; 2]) -> Option<u32> {
        // The frame's corners have no full ring of triangles to turn through.
        if a < 4 && b >= 4 {
            return self.edge_between([b, a]).map(|edge| self.twin(edge));
        }
        match a {
            0..4 => (0..self.edge_count())
                .find(|&edge| [self.origin(edge), self.origin(next(edge))] == [a, b]),
            _ => self.around(a).find(|&edge| self.origin(next(edge)) == b),
        }
    }

    /// Makes the segment between two vertices a chain of edges, tagged on its left and right.
    pub(crate) fn constrain(&mut self, from: u32, to: u32, tags: [u32; 2]) {
        self.constrain_with_detours(from, to, tags, 4);
    }

    fn constrain_with_detours(&mut self, mut from: u32, to: u32, tags: [u32; 2], detours: u32) {
        while from != to {
            match self.trace(from, to) {
                Ok(reached) => {
                    let Some(edge) = self.clear_way([from, reached]) else { return };
                    for (edge, tag) in [edge, self.twin(edge)].into_iter().zip(tags) {
                        let slot = &mut self.edges[edge as usize].tag;
                        *slot = tag.min(*slot);
                    }
                    while let Some(ends) = self.flipped.pop() {
                        self.suspects.extend(self.edge_between(ends));
                    }
                    self.restore_delaunay();
                    from = reached;
                }
                // Constraints cross only where rounding moved an end of one past the other.
                Err(via) => {
                    if detours > 0 && via >= 4 {
                        self.constrain_with_detours(from, via, tags, detours - 1);
                        self.constrain_with_detours(via, to, tags, detours - 1);
                    }
                    return;
                }
            }
        }
    }

    /// Lists the edges crossed up to the first vertex on the way to `to`, and returns that vertex.
    /// If a constraint is in the way, the error is its end that lies nearer to the way.
    fn trace(&mut self, from: u32, to: u32) -> Result<u32, u32> {
        self.crossed.clear();
        let (a, b) = (self.point(from), self.point(to));
        let mut edge = NONE;
        for spoke in self.around(from) {
            let (right, left) = (self.start(next(spoke)) - a, self.start(previous(spoke)) - a);
            if cross(right, b - a) == 0.0 && right.dot(b - a) > 0.0 {
                return Ok(self.origin(next(spoke)));
            }
            if cross(right, b - a) > 0.0 && cross(b - a, left) > 0.0 {
                edge = next(spoke);
            }
        }
        while edge != NONE && self.twin(edge) != NONE && self.crossed.len() < self.edges.len() {
            let ends = [self.origin(edge), self.origin(next(edge))];
            if self.tag(edge) != NONE {
                let [right, left] = ends
                    .map(|end| nearest_on_segment(a, b, self.point(end)).distance(self.point(end)));
                return Err(ends[usize::from(left < right)]);
            }
            self.crossed.push_back(ends);
            let twin = self.twin(edge);
            let side = orient(a, b, self.start(previous(twin)));
            if side == 0.0 {
                return Ok(self.origin(previous(twin)));
            }
            edge = if side > 0.0 { next(twin) } else { previous(twin) };
        }
        Err(0)
    }

    /// Flips the crossed edges out of the way, and returns the edge that then joins `ends`.
    fn clear_way(&mut self, ends: [u32; 2]) -> Option<u32> {
        let [a, b] = ends.map(|end| self.point(end));
        self.flipped.clear();
        for _ in 0..4 * self.crossed.len().pow(2) {
            let Some(pair) = self.crossed.pop_front() else { break };
            let edge = self.edge_between(pair)?;
            if !self.can_flip(edge) {
                self.crossed.push_back(pair);
                continue;
            }
            self.flip(edge);
            let pair = [self.origin(edge), self.origin(next(edge))];
            if orient(a, b, self.point(pair[0])) * orient(a, b, self.point(pair[1])) < 0.0 {
                self.crossed.push_back(pair);
            } else {
                self.flipped.push(pair);
            }
        }
        self.edge_between(ends)
    }

    /// Gives each triangle the label of a tag that it can reach without crossing an edge for which
    /// `stops` holds. Other triangles get [`NONE`].
    pub(crate) fn flood(
        &self,
        label_of: impl Fn(u32) -> Option<u32>,
        stops: impl Fn(u32) -> bool,
    ) -> Vec<u32> {
        let mut labels = vec![NONE; self.edges.len() / 3];
        let mut stack = Vec::new();
        for seed in (0..self.edge_count()).filter(|&edge| self.tag(edge) < UNTAGGED) {
            let Some(label) = label_of(self.tag(seed)) else { continue };
            stack.push(seed / 3);
            while let Some(triangle) = stack.pop() {
                if labels[triangle as usize] == NONE {
                    labels[triangle as usize] = label;
                    let open =
                        (3 * triangle..3 * triangle + 3).filter(|&edge| !stops(self.tag(edge)));
                    stack.extend(
                        open.map(|edge| self.twin(edge))
                            .filter(|&twin| twin != NONE)
                            .map(|twin| twin / 3),
                    );
                }
            }
        }
        labels
    }
}

/// Whether the last point is inside the circle through the others by more than rounding could
/// explain, so that flipping always ends.
fn clearly_in_circle([a, b, c, point]: [DVec2; 4]) -> bool {
    let (a, b, c) = (a - point, b - point, c - point);
    let lifted = [a, b, c].map(DVec2::length_squared);
    let determinant = lifted[0] * cross(b, c) + lifted[1] * cross(c, a) + lifted[2] * cross(a, b);
    let scale = lifted[0] + lifted[1] + lifted[2];
    determinant > 1e-14 * scale * scale
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        // A small grid makes most points collinear or cocircular with others.
        #[test]
        fn triangles_stay_upright_and_the_constraint_is_whole(cells in prop::collection::vec((0..9_u8, 0..9_u8), 2..60)) {
            let points: Vec<_> = cells.iter().map(|&(x, z)| DVec2::new(x.into(), z.into())).collect();
            let mut mesh = Triangulation::default();
            mesh.reset(Rect::of(points.iter().copied()));
            let vertices: Vec<_> = points.iter().map(|&point| mesh.insert(point)).collect();
            mesh.constrain(vertices[0], vertices[1], [7, 8]);

            let mut tagged = 0.0;
            for edge in 0..mesh.edge_count() {
                prop_assert!(mesh.side_of(edge, mesh.start(previous(edge))) > 0.0);
                if mesh.twin(edge) != NONE {
                    prop_assert_eq!(mesh.origin(mesh.twin(edge)), mesh.origin(next(edge)));
                }
                if mesh.tag(edge) == 7 {
                    tagged += mesh.start(edge).distance(mesh.start(next(edge)));
                }
            }
            prop_assert!((tagged - points[0].distance(points[1])).abs() < 1e-9);
        }
    }
}
