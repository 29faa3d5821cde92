//! What is in one mover's way.

use glam::IVec2;

use super::{Grid, STEPS, Size};

/// The most that leaving one cell can cost.
const MOST_TOLL: f32 = 1e12;

/// Who stands where on a grid, and what it costs to leave each cell, as one mover finds it. The
/// default has nothing in it. Cells outside the grid are ignored.
///
/// A toll makes a way less liked, but takes none of the mover's movement. A toll of 1 is worth a
/// detour of one plain step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traffic {
    size: Size,
    spots: Vec<Spot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spot {
    pub(super) toll: f32,
    pub(super) is_taken: bool,
    pub(super) is_blocked: bool,
}

impl Traffic {
    /// An empty grid's.
    pub fn new(grid: &Grid) -> Self {
        Self { size: grid.size, spots: vec![Spot::default(); grid.size.count()] }
    }

    /// No way may enter a cell, as where an enemy stands.
    pub fn block(&mut self, cell: IVec2) {
        self.change(cell, |spot| spot.is_blocked = true);
    }

    /// A way may lead through a cell but not end there, as where a friend stands.
    pub fn occupy(&mut self, cell: IVec2) {
        self.change(cell, |spot| spot.is_taken = true);
    }

    /// Adds to what it costs to leave a cell. A toll that is not above 0 is none.
    pub fn add_toll(&mut self, cell: IVec2, toll: f32) {
        self.change(cell, |spot| spot.toll = (spot.toll + toll.max(0.0)).min(MOST_TOLL));
    }

    /// Adds a toll to each cell of the [zone of control](Grid::zone) of whoever stands in a cell.
    pub fn add_zone(&mut self, grid: &Grid, center: IVec2, toll: f32) {
        grid.zone(center).for_each(|cell| self.add_toll(cell, toll));
    }

    /// What it costs to leave a cell.
    pub fn toll(&self, cell: IVec2) -> f32 {
        self.size.index(cell).map_or(0.0, |index| self.spots[index].toll)
    }

    fn change(&mut self, cell: IVec2, change: impl FnOnce(&mut Spot)) {
        if let Some(index) = self.size.index(cell) {
            change(&mut self.spots[index]);
        }
    }

    /// By a cell's index in a grid, which may not be the one that it was made for.
    #[inline]
    pub(super) fn spot(&self, size: Size, index: usize) -> Spot {
        let own = match self.size == size {
            _ if self.spots.is_empty() => None,
            true => Some(index),
            false => self.size.index(size.cell(index)),
        };
        own.map_or_else(Spot::default, |index| self.spots[index])
    }
}

impl Grid {
    /// The zone of control of whoever stands in a cell: those of the eight around it that can be
    /// stood in, and that it sees.
    pub fn zone(&self, center: IVec2) -> impl Iterator<Item = IVec2> {
        let around = STEPS.into_iter().map(move |step| center.wrapping_add(step));
        around.filter(move |&cell| self.tile(cell).cost.is_some() && self.sees(center, cell))
    }
}
