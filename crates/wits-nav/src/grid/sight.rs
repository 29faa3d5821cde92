//! Lines of sight, and cover.

use std::cmp::Ordering;

use glam::{IVec2, ivec2};

use super::{CellSet, Cover, Grid};

/// Whether two cells are at most so many tiles apart, to the nearest tile. So 1 takes in all eight
/// neighbors, and larger ranges are round.
#[inline]
pub fn is_within(from: IVec2, to: IVec2, range: u32) -> bool {
    let [x, y] = [from.x.abs_diff(to.x), from.y.abs_diff(to.y)].map(u64::from);
    (x * x).saturating_add(y * y) <= u64::from(range) * (u64::from(range) + 1)
}

impl Grid {
    /// Whether the line between the centers of two cells is clear. It is the same in both directions.
    ///
    /// An opaque tile between them blocks it if the line crosses that. A line that only touches a
    /// corner gets past, unless it is squeezed between two. The two cells themselves may be opaque,
    /// so a wall can be seen.
    pub fn sees(&self, from: IVec2, to: IVec2) -> bool {
        if self.index(from).is_none() || self.index(to).is_none() {
            return false;
        }
        let (step, length) = ((to - from).signum(), (to - from).abs().as_i64vec2());
        let is_opaque = |cell: IVec2| self.tile(cell).is_opaque;
        // Whole numbers say which side of a cell the line leaves by, so no rounding can favor one end.
        let (mut cell, mut lead) = (from, length.x - length.y);
        while cell != to {
            if cell != from && is_opaque(cell) {
                return false;
            }
            let (across, down) = (cell + step.with_y(0), cell + step.with_x(0));
            (cell, lead) = match lead.cmp(&0) {
                Ordering::Greater => (across, lead - 2 * length.y),
                Ordering::Less => (down, lead + 2 * length.x),
                Ordering::Equal if is_opaque(across) && is_opaque(down) => return false,
                Ordering::Equal => (cell + step, 2 * (length.x - length.y)),
            };
        }
        true
    }

    /// The cells that one [`sees`](Self::sees) [within](is_within) a range, itself among them.
    pub fn field_of_view(&self, from: IVec2, range: u32) -> CellSet {
        let reach = IVec2::splat(i32::try_from(range).unwrap_or(i32::MAX));
        let low = from.saturating_sub(reach).max(IVec2::ZERO);
        let high = from.saturating_add(reach).min(self.size() - 1);
        let near = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y)));
        let mut seen = CellSet::new(self);
        seen.extend(near.filter(|&cell| is_within(from, cell, range) && self.sees(from, cell)));
        seen
    }

    /// The cover that a cell has against another: the best that its neighbors on that side give. A
    /// straight neighbor counts within 63 degrees of the attack, and a diagonal one within 18. There
    /// is none against a neighbor, and the grid's edge gives none.
    pub fn cover(&self, cell: IVec2, against: IVec2) -> Cover {
        if self.index(cell).is_none() || is_within(cell, against, 1) {
            return Cover::None;
        }
        let gap = against.as_i64vec2() - cell.as_i64vec2();
        let is_facing = (2 * gap.abs()).cmpge(glam::i64vec2(gap.y, gap.x).abs());
        let step = IVec2::select(is_facing, gap.signum().as_ivec2(), IVec2::ZERO);
        let sides = [step, step.with_x(0), step.with_y(0)].into_iter();
        let given =
            sides.filter(|&side| side != IVec2::ZERO).filter_map(|it| self.index(cell + it));
        given.map(|index| self.tiles[index].cover).max().unwrap_or_default()
    }
}
