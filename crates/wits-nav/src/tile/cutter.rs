//! The shapes that areas and obstacles press into the mesh.

use glam::DVec2;

use crate::ground::Ground;
use crate::plane::outline::{encloses, grow_convex, nears};
use crate::plane::rect::Rect;

use super::source::Margin;

/// Ground that is nowhere farther than this from an outline goes with it, in meters.
const HAIRLINE: f64 = 5e-4;

/// An outline on the coarse lattice, and what becomes of the ground inside it.
#[derive(Clone, Debug)]
pub(crate) struct Cutter {
    pub(crate) outline: Vec<DVec2>,
    pub(crate) bounds: Rect,
    /// Only ground between these heights is affected.
    pub(crate) heights: [f32; 2],
    /// The ground that it lays, or `None` if it removes the ground.
    pub(crate) ground: Option<Ground>,
    /// Whether it only multiplies the cost of the ground that the others leave.
    pub(crate) multiplies: bool,
}

impl Cutter {
    pub(crate) fn new(outline: Vec<DVec2>, heights: [f32; 2], ground: Option<Ground>) -> Self {
        let bounds = Rect::of(outline.iter().copied()).grown(HAIRLINE);
        Self { bounds, outline, heights, ground, multiplies: false }
    }

    /// The strip along a wall that an agent's center cannot enter.
    pub(crate) fn margin(&Margin(ends, heights): &Margin, radius: f32) -> Self {
        // A millimeter less keeps a corridor exactly as wide as the agent open.
        Self::new(grow_convex(&ends, (f64::from(radius) - 1e-3).max(1e-3)), heights, None)
    }

    pub(crate) fn reaches_heights(&self, [low, high]: [f32; 2]) -> bool {
        low <= self.heights[1] && high >= self.heights[0]
    }

    /// Whether it covers a convex polygon that its outline does not cross.
    ///
    /// Outlines that are meant to abut leave a hairline between them after rounding. That counts as
    /// covered, or paths would slip through it.
    pub(crate) fn covers(&self, center: DVec2, corners: impl Iterator<Item = DVec2>) -> bool {
        self.bounds.contains(center)
            && (encloses(&self.outline, center)
                || corners.chain([center]).all(|point| nears(&self.outline, [point; 2], HAIRLINE)))
    }
}
