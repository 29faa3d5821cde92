//! Many shapes of one kind, in a tree of boxes.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode, TraversalAction};
use wits_core::{Bounds, Vec3};

use super::shortcuts::Shortcuts;

/// A hit this near to a ray's end does not count, so that a point on a surface can be seen.
const END_GAP: f32 = 1e-3;

/// A ray of finite length. A place on it is a share of the way, from 0 to 1.
pub(super) struct Segment {
    pub(super) from: Vec3,
    pub(super) along: Vec3,
    pub(super) length: f32,
    inverse: Vec3,
    end_gap: f32,
}

impl Segment {
    /// `None` if it is too short to hit anything, or not finite.
    pub(super) fn new(from: Vec3, to: Vec3) -> Option<Self> {
        let along = to - from;
        let length = along.length();
        // Kept finite, since zero times infinity would spoil the box test.
        let inverse = along.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        let segment = Self { from, along, length, inverse, end_gap: END_GAP / length };
        (length > 2.0 * END_GAP && length.is_finite()).then_some(segment)
    }

    /// Whether a hit at this share of the way counts.
    pub(super) fn spans(&self, share: f32) -> bool {
        share > self.end_gap && share < 1.0 - self.end_gap
    }

    /// Where it enters a box, or `f32::MAX` if it does not.
    #[inline]
    fn entry(&self, min: Vec3, max: Vec3) -> f32 {
        let low = (min - self.from) * self.inverse;
        let high = (max - self.from) * self.inverse;
        let enters = low.min(high).max_element();
        // The factor covers rounding, so that a flat box is never missed.
        let leaves = low.max(high).min_element() * (1.0 + 4.0 * f32::EPSILON);
        if enters <= leaves && enters <= 1.0 && leaves >= 0.0 { enters } else { f32::MAX }
    }
}

pub(super) trait Shape {
    fn bounds(&self) -> Bounds;
    /// The first place where a segment crosses its surface.
    fn hit(&self, segment: &Segment) -> Option<f32>;
    fn distance(&self, point: Vec3) -> f32;
}

pub(super) struct Shapes<S> {
    shapes: Vec<S>,
    tree: Bvh,
    shortcuts: Shortcuts,
}

impl<S: Shape> Shapes<S> {
    pub(super) fn new(shapes: Vec<S>) -> Self {
        let boxes = shapes.iter().map(|shape| {
            // Grown, for a ray that runs exactly along a side of the box.
            let bounds = shape.bounds().grown(Vec3::splat(END_GAP));
            Aabb::new(bounds.min, bounds.max)
        });
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        Self { shortcuts: Shortcuts::new(&tree), tree, shapes }
    }

    pub(super) fn all(&self) -> &[S] {
        &self.shapes
    }

    pub(super) fn first_hit(&self, segment: &Segment) -> Option<f32> {
        let hit = |leaf: u32, _| self.shapes[leaf as usize].hit(segment);
        let entry = |node: &BvhNode, _| segment.entry(node.mins(), node.maxs());
        self.tree.find_best(1.0, entry, hit).map(|(_, share)| share)
    }

    pub(super) fn is_hit(&self, segment: &Segment) -> bool {
        let enters = |min, max| segment.entry(min, max) <= 1.0;
        let hits = |leaf: u32| self.shapes[leaf as usize].hit(segment).is_some();
        let near = self.shortcuts.any(segment.from, segment.from + segment.along, enters, hits);
        near.unwrap_or_else(|| {
            let mut is_hit = false;
            self.tree.traverse(|node| {
                if !enters(node.mins(), node.maxs()) {
                    return TraversalAction::Prune;
                }
                is_hit = node.leaf_data().is_some_and(hits);
                if is_hit { TraversalAction::EarlyExit } else { TraversalAction::Continue }
            });
            is_hit
        })
    }

    pub(super) fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        let is_near = |node: &BvhNode| center.max(node.mins()).min(node.maxs()).distance(center);
        let mut leaves = self.tree.leaves(|node| is_near(node) <= radius);
        leaves.any(|leaf| self.shapes[leaf as usize].distance(center) <= radius)
    }
}
