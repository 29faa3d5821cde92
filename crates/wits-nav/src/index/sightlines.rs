//! Everything that each node sees in the directions in which a taut path can leave it.

use std::ops::Range;

use super::graph::{Graph, Sighting, Sightings};
use crate::mesh::NavMesh;
use crate::search::corner::Hand;
use crate::search::sight::{Cone, Sight};

/// A node in sight, and how far the line to it opens from the wall that it leaves.
pub(crate) type Sightline = (u16, Sighting);

/// Two ordered lists for each of a run of nodes. Unlike hops, they hold the lines that run into a
/// corner too, which distances from landmarks need.
#[derive(Default)]
pub(crate) struct Sightlines {
    /// Where each list ends.
    ends: Vec<u32>,
    pub(crate) lines: Vec<Sightline>,
    /// The polygons entered to find them.
    pub(crate) steps: u64,
}

#[derive(Default)]
pub(crate) struct Scratch {
    sight: Sight,
    seen: Vec<Sighting>,
    /// Each sighting's openness above its place in `seen`.
    order: Vec<u64>,
}

impl Sightlines {
    pub(crate) fn trace(
        mesh: &NavMesh,
        graph: &Graph,
        nodes: Range<u32>,
        Scratch { sight, seen, order }: &mut Scratch,
    ) -> Self {
        let mut traced = Self::default();
        for (node, hand) in nodes.flat_map(|node| [(node, Hand::Right), (node, Hand::Left)]) {
            let (place, corner) = (graph.place(node), graph.corner(node));
            seen.clear();
            if corner.is_some() || hand == Hand::Right {
                let view = corner.map_or(Cone::ALL, |corner| corner.widest(hand));
                traced.steps += u64::from(
                    Sightings { mesh, graph, eye: place.point, seen, dead_ends: true }.look(
                        sight,
                        place.polygon,
                        view,
                    ),
                );
            }
            // A link end at the very corner has no direction; whatever sees the corner sees it too.
            seen.retain(|seen| seen.node() != node && (seen.length > 0.0 || corner.is_none()));
            let openness = |seen: &Sighting| {
                corner.map_or(0, |corner| {
                    corner.openness(hand, graph.place(seen.node()).point - place.point)
                })
            };
            order.clear();
            order.extend(
                seen.iter().zip(0..).map(|(seen, index)| u64::from(openness(seen)) << 32 | index),
            );
            order.sort_unstable();
            traced
                .lines
                .extend(order.iter().map(|&key| ((key >> 32) as u16, seen[key as u32 as usize])));
            traced.ends.push(traced.lines.len() as u32);
        }
        traced
    }

    pub(crate) fn node_count(&self) -> u32 {
        self.ends.len() as u32 / 2
    }

    /// Adds the lists of the nodes that come next.
    pub(crate) fn append(&mut self, more: &Self) {
        let offset = self.lines.len() as u32;
        self.ends.extend(more.ends.iter().map(|end| end + offset));
        self.lines.extend_from_slice(&more.lines);
        self.steps += more.steps;
    }

    #[inline]
    pub(crate) fn list(&self, list: u32) -> &[Sightline] {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.lines[start as usize..self.ends[list as usize] as usize]
    }
}
