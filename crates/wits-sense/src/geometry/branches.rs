//! Small branches of a tree of boxes, each copied into one run of memory that a ray reads forward.

use std::ops::Range;

use parry3d::partitioning::{Bvh, BvhNodeIndex, TraversalAction};
use wits_core::Vec3;

const NO_SHAPE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Branches {
    /// Each branch in depth-first order, so a node's first child is the next.
    nodes: Vec<Node>,
}

struct Node {
    min: Vec3,
    max: Vec3,
    /// The first node after this one that is not below it.
    end: u32,
    shape: u32,
}

#[derive(Clone)]
pub(super) struct Branch {
    pub(super) min: Vec3,
    pub(super) max: Vec3,
    /// What is left to test once its box is entered.
    nodes: Range<u32>,
}

impl Branches {
    pub(super) fn add(&mut self, tree: &Bvh, top: BvhNodeIndex) -> Branch {
        let first = self.nodes.len();
        self.copy(tree, top);
        let Node { min, max, end, shape } = self.nodes[first];
        Branch { min, max, nodes: first as u32 + u32::from(shape == NO_SHAPE)..end }
    }

    /// The tree's own walk visits both children before it goes into either, so this one goes down a
    /// level at a time.
    fn copy(&mut self, tree: &Bvh, top: BvhNodeIndex) {
        let first = self.nodes.len();
        tree.traverse_indexed(Some(top), |node, index| {
            if self.nodes.len() > first {
                self.copy(tree, index);
                return TraversalAction::Prune;
            }
            let shape = node.leaf_data().unwrap_or(NO_SHAPE);
            self.nodes.push(Node { min: node.mins(), max: node.maxs(), end: 0, shape });
            TraversalAction::Continue
        });
        self.nodes[first].end = self.nodes.len() as u32;
    }

    /// Whether a shape of the branch is hit, of those whose boxes are entered.
    #[inline]
    pub(super) fn any(
        &self,
        branch: &Branch,
        enters: impl Fn(Vec3, Vec3) -> bool,
        hits: impl Fn(u32) -> bool,
    ) -> bool {
        if !enters(branch.min, branch.max) {
            return false;
        }
        let (nodes, mut place) = (&self.nodes[..branch.nodes.end as usize], branch.nodes.start);
        while let Some(node) = nodes.get(place as usize) {
            if !enters(node.min, node.max) {
                place = node.end;
            } else if node.shape != NO_SHAPE && hits(node.shape) {
                return true;
            } else {
                place += 1;
            }
        }
        false
    }
}
