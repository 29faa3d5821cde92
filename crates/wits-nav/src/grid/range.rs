//! All that can be reached with so much movement, and the best way to each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::{Grid, Size, Traffic};

/// What rounding may add to a sum of costs such as 0.1.
const SLACK: f64 = 1.0 + 1e-6;
const NO_LABEL: u32 = u32::MAX;

/// What a way takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// The sum of its steps' costs.
    pub movement: f32,
    /// The sum of the tolls of the cells that it leaves.
    pub tolls: f32,
}

/// The cells in which a move can end, from [`Grid::range`].
#[derive(Clone, Debug, Default)]
pub struct Range {
    size: Size,
    labels: Vec<Label>,
    /// For each cell, the label of its best way.
    best: Vec<u32>,
    /// The best labels, from the cheapest.
    ends: Vec<u32>,
}

/// One way to one cell.
#[derive(Clone, Copy, Debug)]
struct Label {
    cell: u32,
    before: u32,
    movement: f64,
    tolls: f64,
}

impl Grid {
    /// Where a mover can get with so much movement, which may be infinite. With several starts, each
    /// cell is reached from the best of them. A move may always end where it starts.
    ///
    /// A cell's way has the least movement and tolls together of all that fit. So it goes around a
    /// zone of control when there is movement for that, and through it when there is not.
    pub fn range(
        &self,
        starts: impl IntoIterator<Item = IVec2>,
        movement: f32,
        traffic: &Traffic,
    ) -> Range {
        const USUAL: usize = 256;
        let (size, most) = (self.size, f64::from(movement.max(0.0)) * SLACK);
        let (labels, ends) = (Vec::with_capacity(USUAL), Vec::with_capacity(USUAL));
        let mut range = Range { size, labels, best: vec![NO_LABEL; size.count()], ends };
        let mut open = BinaryHeap::with_capacity(USUAL);
        // For each cell: the least movement of a way that has been settled, and the cheapest way in line.
        let mut known = vec![(f64::INFINITY, NO_LABEL); size.count()];
        for cell in starts.into_iter().filter_map(|cell| self.index(cell)) {
            open.push(Reverse((0, range.labels.len() as u32)));
            range.labels.push(Label {
                cell: cell as u32,
                before: NO_LABEL,
                movement: 0.0,
                tolls: 0.0,
            });
        }
        while let Some(Reverse((_, before))) = open.pop() {
            // Ways come in order of cost. A dearer one matters only if it leaves more movement.
            let label = range.labels[before as usize];
            let (cell, spot) = (label.cell as usize, traffic.spot(size, label.cell as usize));
            if label.movement >= known[cell].0 {
                continue;
            } else if known[cell].0.is_infinite() && (!spot.is_taken || label.before == NO_LABEL) {
                range.best[cell] = before;
                range.ends.push(before);
            }
            known[cell].0 = if most.is_finite() { label.movement } else { 0.0 };
            let tolls = label.tolls + f64::from(spot.toll);
            for (_, next, step) in self.steps(cell) {
                let (movement, (settled, waiting)) = (label.movement + step, known[next]);
                if movement > most || movement >= settled || traffic.spot(size, next).is_blocked {
                    continue;
                }
                let (cost, rival) = (movement + tolls, range.labels.get(waiting as usize));
                let is_cheapest = rival.is_none_or(|it| cost < it.movement + it.tolls);
                if is_cheapest || rival.is_some_and(|it| movement < it.movement) {
                    let place = range.labels.len() as u32;
                    known[next].1 = if is_cheapest { place } else { waiting };
                    range.labels.push(Label { cell: next as u32, before, movement, tolls });
                    open.push(Reverse((cost.to_bits(), place)));
                }
            }
        }
        range
    }
}

impl Range {
    /// Each cell with its way, from the cheapest.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (IVec2, Way)> + Clone {
        let labels = self.ends.iter().map(|&label| &self.labels[label as usize]);
        labels.map(|label| (self.size.cell(label.cell as usize), label.way()))
    }

    /// What it takes to get to a cell, if a move can end there.
    #[inline]
    pub fn way(&self, cell: IVec2) -> Option<Way> {
        self.label(cell).map(Label::way)
    }

    /// The cells of that way, from its start to the cell.
    pub fn path(&self, cell: IVec2) -> Option<Vec<IVec2>> {
        let before = |label: &&Label| self.labels.get(label.before as usize);
        let labels = std::iter::successors(Some(self.label(cell)?), before);
        let mut cells: Vec<IVec2> = labels.map(|it| self.size.cell(it.cell as usize)).collect();
        cells.reverse();
        Some(cells)
    }

    #[inline]
    fn label(&self, cell: IVec2) -> Option<&Label> {
        self.labels.get(self.best[self.size.index(cell)?] as usize)
    }
}

impl Label {
    #[inline]
    fn way(&self) -> Way {
        Way { movement: self.movement as f32, tolls: self.tolls as f32 }
    }
}
