//! Merges triangles into few convex polygons, longest shared edge first.

use glam::DVec2;

use super::lattice::cross;
use super::triangulation::{NONE, Triangulation, next, previous};

/// Triangles to merge. Half-edge `3 * t + i` is side `i` of triangle `t`.
pub(crate) trait Triangles {
    fn edge_count(&self) -> u32;
    fn start(&self, edge: u32) -> DVec2;
    /// The same edge in the triangle across it, or [`NONE`].
    fn twin(&self, edge: u32) -> u32;
}

impl Triangles for Triangulation {
    fn edge_count(&self) -> u32 {
        self.edge_count()
    }

    fn start(&self, edge: u32) -> DVec2 {
        self.start(edge)
    }

    fn twin(&self, edge: u32) -> u32 {
        self.twin(edge)
    }
}

/// Polygons as rings of the triangles' own half-edges.
struct Rings {
    after: Vec<u32>,
    before: Vec<u32>,
}

/// Merges triangles of one label, leaves out those labeled [`NONE`], and hands each polygon to
/// `emit` as its label and its half-edges in order.
pub(crate) fn merge(triangles: &impl Triangles, labels: &[u32], mut emit: impl FnMut(u32, &[u32])) {
    let count = triangles.edge_count();
    let label = |edge: u32| labels[edge as usize / 3];
    let mut rings =
        Rings { after: (0..count).map(next).collect(), before: (0..count).map(previous).collect() };

    let mut shared: Vec<(u32, u32)> = (0..count)
        .filter(|&edge| {
            let twin = triangles.twin(edge);
            twin < edge && label(edge) != NONE && label(edge) == label(twin)
        })
        .map(|edge| {
            let length = triangles.start(edge).distance_squared(triangles.start(next(edge))) as f32;
            (!length.to_bits(), edge)
        })
        .collect();
    shared.sort_unstable();
    // Merging along a chain of edges can make a pair convex that was refused before.
    loop {
        let before = shared.len();
        shared.retain(|&(_, edge)| {
            rings.after[edge as usize] != NONE && !rings.join(triangles, edge)
        });
        if shared.len() == before {
            break;
        }
    }

    let mut ring = Vec::new();
    for first in (0..count).filter(|&edge| label(edge) != NONE) {
        ring.clear();
        let mut edge = first;
        while rings.after[edge as usize] != NONE {
            ring.push(edge);
            edge = std::mem::replace(&mut rings.after[edge as usize], NONE);
        }
        if !ring.is_empty() {
            emit(label(first), &ring);
        }
    }
}

impl Rings {
    fn after(&self, edge: u32) -> u32 {
        self.after[edge as usize]
    }

    fn before(&self, edge: u32) -> u32 {
        self.before[edge as usize]
    }

    /// Removes the whole chain of edges that the polygons at `edge` share, if their union is convex.
    fn join(&mut self, triangles: &impl Triangles, edge: u32) -> bool {
        let twin = |edge| triangles.twin(edge);
        let (mut first, mut last) = (edge, edge);
        while twin(self.before(first)) == self.after(twin(first)) && self.before(first) != last {
            first = self.before(first);
        }
        while twin(self.after(last)) == self.before(twin(last)) && self.after(last) != first {
            last = self.after(last);
        }
        let joints = [
            [self.before(first), self.after(twin(first))],
            [self.before(twin(last)), self.after(last)],
        ];
        let convex = joints.iter().all(|&[into, out]| {
            let corner = triangles.start(out);
            let (into, out) = (corner - triangles.start(into), triangles.start(next(out)) - corner);
            cross(into, out) > 0.0 || (cross(into, out) == 0.0 && into.dot(out) > 0.0)
        });
        if !convex {
            return false;
        }
        let (mut doomed, end) = (first, self.after(last));
        while doomed != end {
            self.after[twin(doomed) as usize] = NONE;
            doomed = std::mem::replace(&mut self.after[doomed as usize], NONE);
        }
        for [into, out] in joints {
            self.after[into as usize] = out;
            self.before[out as usize] = into;
        }
        true
    }
}
