//! Blocked cells, and thin walls between cells.

use std::sync::Arc;

use serde::Serialize;
use wide::f32x4;
use wits_core::Error;
use wits_core::glam::{IVec2, UVec2};

use super::{InfluenceGrid, InfluenceMap, Region, lanes};

pub(super) const BLOCKED: u8 = 1;
/// A wall between a cell and the next one along X, and along Z.
pub(super) const WALLS: [u8; 2] = [2, 4];

/// The steps to a cell's neighbors, the straight ones first.
pub(super) const STEPS: [[i32; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(super) struct Walls {
    flags: Vec<u8>,
    /// For each cell, a bit for each of the [`STEPS`] that is open. It follows from the flags.
    #[serde(skip)]
    exits: Vec<u8>,
}

/// A mask of the cells that are not blocked, among the four flags from `at`.
#[inline(always)]
pub(super) fn open_lanes(flags: &[u8], at: usize) -> f32x4 {
    !lanes::having(lanes::load_flags(flags, at), BLOCKED)
}

impl Walls {
    pub(super) fn none(grid: &InfluenceGrid) -> Self {
        Self::with(grid, vec![0; grid.len()])
    }

    pub(super) fn from_flags(grid: &InfluenceGrid, flags: Vec<u8>) -> Option<Self> {
        let fits = flags.len() == grid.len() && flags.iter().all(|&flags| flags < 8);
        fits.then(|| Self::with(grid, flags))
    }

    fn with(grid: &InfluenceGrid, flags: Vec<u8>) -> Self {
        let mut walls = Self { flags, exits: vec![0; grid.len()] };
        (0..grid.len()).for_each(|index| walls.find_exits(grid, grid.cell(index)));
        walls
    }

    pub(super) fn flags(&self) -> &[u8] {
        &self.flags
    }

    pub(super) fn exits(&self) -> &[u8] {
        &self.exits
    }

    pub(super) fn is_blocked(&self, index: usize) -> bool {
        self.flags[index] & BLOCKED != 0
    }

    fn find_exits(&mut self, grid: &InfluenceGrid, cell: UVec2) {
        let Some(index) = grid.index(cell) else { return };
        let is_clear = |cell: UVec2, of: u8| {
            grid.index(cell).is_some_and(|index| self.flags[index] & (BLOCKED | of) == 0)
        };
        // A diagonal step needs both ways around its corner, or it would slip past a wall's end.
        let is_open = |step: IVec2| {
            let other = cell.wrapping_add_signed(step);
            let (low, high) = (cell.min(other), cell.max(other));
            let along_x = WALLS[0] * u8::from(step.x != 0);
            let along_z = WALLS[1] * u8::from(step.y != 0);
            is_clear(high, 0)
                && is_clear(low, along_x | along_z)
                && is_clear(UVec2::new(low.x, high.y), along_x)
                && is_clear(UVec2::new(high.x, low.y), along_z)
        };
        let open = (0..8).filter(|&bit| is_open(STEPS[bit].into()));
        self.exits[index] = open.map(|bit| 1 << bit).sum();
    }

    /// Whether a straight line of cells leads from one to another with no wall on it.
    pub(super) fn is_in_sight(&self, grid: &InfluenceGrid, from: UVec2, to: UVec2) -> bool {
        let way = to.as_ivec2() - from.as_ivec2();
        let count = i64::from(way.abs().max_element());
        let mut here = from;
        (1..=count).all(|done| {
            let part =
                |way: i32| ((2 * i64::from(way) * done + count).div_euclid(2 * count)) as i32;
            let next = from.wrapping_add_signed(IVec2::new(part(way.x), part(way.y)));
            self.leads(grid, std::mem::replace(&mut here, next), next)
        })
    }

    /// Whether two cells are neighbors with an open way between them.
    pub(super) fn leads(&self, grid: &InfluenceGrid, from: UVec2, to: UVec2) -> bool {
        let step = to.wrapping_sub(from).as_ivec2().to_array();
        let bit = STEPS.iter().position(|&known| known == step);
        bit.zip(grid.index(from)).is_some_and(|(bit, index)| self.exits[index] >> bit & 1 == 1)
    }
}

impl InfluenceMap {
    /// Blocks or opens the cells of a region. A blocked cell holds 0 in every layer.
    pub fn set_blocked(&mut self, region: Region, is_blocked: bool) {
        for index in self.grid.spans(region).flatten() {
            self.set_flags(index, BLOCKED, if is_blocked { BLOCKED } else { 0 });
        }
    }

    /// Puts up or takes down a thin wall between two cells that share a side.
    pub fn set_wall(&mut self, a: UVec2, b: UVec2, is_wall: bool) -> Result<(), Error> {
        let (low, high) = (a.min(b), a.max(b));
        let axis = UVec2::AXES.iter().position(|&axis| high - low == axis);
        let (Some(axis), Some(index), Some(_)) =
            (axis, self.grid.index(low), self.grid.index(high))
        else {
            return Err(Error::invalid(format!("{a} and {b} are not two cells that share a side")));
        };
        self.set_flags(index, WALLS[axis], if is_wall { WALLS[axis] } else { 0 });
        Ok(())
    }

    /// Whether a cell is blocked, or outside the grid.
    pub fn is_blocked(&self, cell: UVec2) -> bool {
        self.grid.index(cell).is_none_or(|index| self.walls.is_blocked(index))
    }

    /// Whether influence can spread from a cell to one of its eight neighbors.
    pub fn is_open_between(&self, a: UVec2, b: UVec2) -> bool {
        self.walls.leads(&self.grid, a, b)
    }

    /// Gives the flags of a cell that are in `which` the values that they have in `flags`.
    pub(super) fn set_flags(&mut self, index: usize, which: u8, flags: u8) {
        let flags = self.walls.flags[index] & !which | flags;
        if flags == self.walls.flags[index] {
            return;
        }
        let (walls, cell) = (Arc::make_mut(&mut self.walls), self.grid.cell(index));
        walls.flags[index] = flags;
        for step in STEPS.into_iter().chain([[0, 0]]) {
            walls.find_exits(&self.grid, cell.wrapping_add_signed(step.into()));
        }
        for layer in &mut self.layers {
            if flags & BLOCKED != 0 && layer.cells[index] != 0.0 {
                Arc::make_mut(&mut layer.cells)[index] = 0.0;
            }
        }
    }
}
