//! Ways into the middle of a tree of boxes, so that a short ray costs the same in a level of any
//! size.

use parry3d::partitioning::{Bvh, TraversalAction};
use wits_core::glam::{UVec2, Vec3Swizzles};
use wits_core::{Vec2, Vec3};

use super::branches::{Branch, Branches};

/// The width of a cell, unless the level is so wide that there would be too many.
const CELL_SIZE: f32 = 24.0;
const MOST_CELLS_ACROSS: f32 = 512.0;
/// A ray whose box covers more cells is better off at the root.
const MOST_CELLS_PER_RAY: u32 = 6;
/// So is one in a cell with more branches, as in a tower.
const MOST_BRANCHES_PER_CELL: usize = 48;

/// A grid seen from above. Each cell lists the branches that reach into it, of those that are about
/// its own size or are leaves.
#[derive(Default)]
pub(super) struct Shortcuts {
    corner: Vec2,
    cells_per_meter: f32,
    size: UVec2,
    /// Row by row; `None` where there would be too many.
    cells: Vec<Option<Box<[Branch]>>>,
    branches: Branches,
}

impl Shortcuts {
    pub(super) fn new(tree: &Bvh) -> Self {
        let bounds = tree.root_aabb();
        let (corner, extent) = (bounds.mins.xz(), (bounds.maxs - bounds.mins).xz());
        if tree.leaf_count() as usize <= MOST_BRANCHES_PER_CELL || !extent.is_finite() {
            return Self::default();
        }
        // A few shapes spread far apart get few cells.
        let most_across = (tree.leaf_count() as f32).sqrt().min(MOST_CELLS_ACROSS);
        let cell_size = CELL_SIZE.max(extent.max_element() / most_across);
        let size = (extent / cell_size).as_uvec2() + 1;
        let mut grid = Self { corner, cells_per_meter: 1.0 / cell_size, size, ..Self::default() };
        let mut cells = vec![Vec::new(); size.element_product() as usize];
        tree.traverse_indexed(None, |node, index| {
            if !node.is_leaf() && (node.maxs() - node.mins()).xz().max_element() > 0.5 * cell_size {
                return TraversalAction::Continue;
            }
            let branch = grid.branches.add(tree, index);
            for place in grid.places(grid.cell(branch.min), grid.cell(branch.max)) {
                if cells[place].len() <= MOST_BRANCHES_PER_CELL {
                    cells[place].push(branch.clone());
                }
            }
            TraversalAction::Prune
        });
        let kept = |cell: Vec<Branch>| (cell.len() <= MOST_BRANCHES_PER_CELL).then(|| cell.into());
        grid.cells = cells.into_iter().map(kept).collect();
        grid
    }

    /// Whether a ray hits a shape whose box it enters, or `None` if it has to start at the root. A
    /// shape may be tested more than once.
    #[inline]
    pub(super) fn any(
        &self,
        from: Vec3,
        to: Vec3,
        enters: impl Fn(Vec3, Vec3) -> bool,
        hits: impl Fn(u32) -> bool,
    ) -> Option<bool> {
        self.cells.first()?;
        let (low, high) = (self.cell(from.min(to)), self.cell(from.max(to)));
        if (high - low + 1).element_product() > MOST_CELLS_PER_RAY {
            return None;
        }
        for place in self.places(low, high) {
            let near = self.cells[place].as_ref()?;
            if near.iter().any(|branch| self.branches.any(branch, &enters, &hits)) {
                return Some(true);
            }
        }
        Some(false)
    }

    fn cell(&self, point: Vec3) -> UVec2 {
        ((point.xz() - self.corner) * self.cells_per_meter).as_uvec2().min(self.size - 1)
    }

    fn places(&self, low: UVec2, high: UVec2) -> impl Iterator<Item = usize> + use<> {
        let width = self.size.x;
        (low.y..high.y + 1)
            .flat_map(move |z| (low.x..high.x + 1).map(move |x| (z * width + x) as usize))
    }
}
