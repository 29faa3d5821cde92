//! Distances from a few far-flung nodes, which bound the distance between any two places from below.
//!
//! They are true shortest distances with every link open both ways, so that the bound holds for a
//! goal anywhere and however the links are switched. Each region has landmarks of its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec4;

use super::graph::{Graph, Sighting, Sightings};
use super::sightlines::Sightlines;
use crate::disjoint_sets::DisjointSets;
use crate::mesh::NavMesh;

use crate::search::sight::{Cone, Sight};

const LANDMARKS: usize = 16;
const FAR: f32 = 1e30;

/// One place's distance from each landmark, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Distances([Vec4; LANDMARKS / 4]);

/// Where a goal lies, as far as the landmarks can tell from the nodes that lead to it.
#[derive(Clone, Copy)]
pub(crate) struct Bearings {
    /// The least of their distances from each landmark, with the rest of the way added.
    beyond: Distances,
    /// The most of those distances, with the rest of the way taken off.
    before: Distances,
}

impl Distances {
    const fn all(distance: f32) -> Self {
        Self([Vec4::splat(distance); LANDMARKS / 4])
    }
}

impl Bearings {
    /// Those of a goal that no node leads to.
    pub(crate) const NONE: Self =
        Self { beyond: Distances::all(FAR), before: Distances::all(-FAR) };

    /// Takes in a node that is `length` from the goal.
    #[inline]
    pub(crate) fn add(&mut self, node: &Distances, length: f32) {
        for ((beyond, before), &distances) in
            self.beyond.0.iter_mut().zip(&mut self.before.0).zip(&node.0)
        {
            (*beyond, *before) = (beyond.min(distances + length), before.max(distances - length));
        }
    }

    /// A distance that no way from a node to the goal is below, by the triangle inequality.
    #[inline]
    pub(crate) fn gap(&self, node: &Distances) -> f32 {
        let [a, b, c, d] = std::array::from_fn(|i| {
            (self.beyond.0[i] - node.0[i]).max(node.0[i] - self.before.0[i])
        });
        a.max(b).max(c.max(d)).max_element()
    }
}

/// Measures from one landmark after another, each the farthest node from those before.
pub(crate) struct Measuring {
    pub(crate) table: Vec<Distances>,
    /// The floods begun. The first, from any node, only finds the first landmarks.
    floods: usize,
    region_of_node: Vec<u32>,
    regions: usize,
    /// Each node's distance from the nearest landmark so far.
    nearest: Vec<f32>,
    /// For each node, the sighting by which it was reached, with the length of the whole way.
    labels: Vec<Sighting>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Measuring {
    pub(crate) fn new(mesh: &NavMesh, graph: &Graph) -> Self {
        let mut sets = DisjointSets::new(mesh.survey.islands as usize);
        for link in &mesh.links.all {
            sets.join(mesh.island(link.ends[0].polygon), mesh.island(link.ends[1].polygon));
        }
        let (region_of_island, regions) = sets.into_numbers();
        let count = graph.node_count();
        Self {
            table: vec![Distances::all(FAR); count],
            floods: 0,
            region_of_node: (0..count as u32)
                .map(|node| region_of_island[mesh.island(graph.place(node).polygon) as usize])
                .collect(),
            regions: regions as usize,
            nearest: vec![FAR; count],
            labels: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Takes a step, and returns its work, or `None` if all is measured.
    pub(crate) fn step(
        &mut self,
        mesh: &NavMesh,
        graph: &Graph,
        lines: &Sightlines,
    ) -> Option<u64> {
        if self.queue.is_empty() {
            self.record();
            return (self.floods <= LANDMARKS).then(|| self.begin_flood(mesh, graph));
        }
        let mut work = 0;
        while let Some(Reverse(entry)) = (work < 1000).then(|| self.queue.pop()).flatten() {
            work += 3 + self.expand(
                mesh,
                graph,
                lines,
                entry as u32,
                f32::from_bits((entry >> 32) as u32),
            );
        }
        Some(work)
    }

    fn record(&mut self) {
        for ((label, nearest), row) in
            self.labels.iter().zip(&mut self.nearest).zip(&mut self.table)
        {
            *nearest = if self.floods <= 2 { label.length } else { nearest.min(label.length) };
            if let Some(landmark) = self.floods.checked_sub(2) {
                row.0[landmark / 4][landmark % 4] = label.length;
            }
        }
    }

    fn begin_flood(&mut self, mesh: &NavMesh, graph: &Graph) -> u64 {
        self.floods += 1;
        self.labels.clear();
        self.labels.resize(graph.node_count(), Sighting { list: 0, length: FAR, bend: None });
        let mut farthest = vec![None; self.regions];
        for ((&region, &distance), node) in self.region_of_node.iter().zip(&self.nearest).zip(0..) {
            let best: &mut Option<(f32, u32)> = &mut farthest[region as usize];
            if best.is_none_or(|(most, _)| distance > most) {
                *best = Some((distance, node));
            }
        }
        let (mut sight, mut seen) = (Sight::default(), Vec::new());
        let mut work = 1 + graph.node_count() as u64 / 4;
        for (_, node) in farthest.into_iter().flatten() {
            let place = graph.place(node);
            seen.clear();
            work +=
                u64::from(
                    Sightings { mesh, graph, eye: place.point, seen: &mut seen, dead_ends: true }
                        .look(&mut sight, place.polygon, Cone::ALL),
                );
            self.relax(
                0.0,
                Sighting { list: 2 * node, length: 0.0, bend: graph.link_end(node).map(|_| 0) },
            );
            seen.iter().for_each(|&seen| self.relax(0.0, seen));
        }
        work
    }

    fn expand(
        &mut self,
        mesh: &NavMesh,
        graph: &Graph,
        lines: &Sightlines,
        node: u32,
        distance: f32,
    ) -> u64 {
        let label = self.labels[node as usize];
        let Some(openness) = label.bend.filter(|_| label.length == distance) else { return 0 };
        if let Some(end) = graph.link_end(node) {
            self.relax(
                distance,
                Sighting {
                    list: 2 * graph.node_of_link_end(end ^ 1),
                    length: mesh.links.of(end).cost,
                    bend: Some(0),
                },
            );
        }
        let taut = lines.list(label.list).iter().take_while(|line| line.0 <= openness);
        taut.map(|line| self.relax(distance, line.1)).count() as u64 / 4
    }

    #[inline]
    fn relax(&mut self, from: f32, seen: Sighting) {
        let (label, length) = (&mut self.labels[seen.node() as usize], from + seen.length);
        if length < label.length {
            *label = Sighting { length, ..seen };
            if seen.bend.is_some() {
                self.queue
                    .push(Reverse(u64::from(length.to_bits()) << 32 | u64::from(seen.node())));
            }
        }
    }
}
