//! Sets of cells, a bit each.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Grid, Size};

/// Some cells of one grid, such as those that a side sees. Sets join 64 cells at a time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellSet {
    size: Size,
    words: Vec<u64>,
}

impl CellSet {
    /// None of a grid's cells.
    pub fn new(grid: &Grid) -> Self {
        Self { size: grid.size, words: vec![0; grid.size.count().div_ceil(64)] }
    }

    /// Adds a cell, unless it is outside the grid.
    #[inline]
    pub fn insert(&mut self, cell: IVec2) {
        if let Some(index) = self.size.index(cell)
            && let Some(word) = self.words.get_mut(index / 64)
        {
            *word |= 1 << (index % 64);
        }
    }

    /// Whether it has a cell.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        let bit = |index: usize| Some(self.words.get(index / 64)? >> (index % 64) & 1);
        self.size.index(cell).and_then(bit) == Some(1)
    }

    /// Adds the cells of another set.
    #[inline]
    pub fn add_all(&mut self, other: &Self) {
        match self.size == other.size {
            true => self.words.iter_mut().zip(&other.words).for_each(|(own, new)| *own |= new),
            false => self.extend(other.iter()),
        }
    }

    /// Removes all cells.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Its cells, row by row.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = IVec2> {
        self.words.iter().enumerate().flat_map(move |(place, &word)| {
            let rest = |&word: &u64| Some(word & word.wrapping_sub(1));
            let words = std::iter::successors(Some(word), rest).take_while(|&word| word != 0);
            words.map(move |word| self.size.cell(place * 64 + word.trailing_zeros() as usize))
        })
    }
}

impl Extend<IVec2> for CellSet {
    fn extend<I: IntoIterator<Item = IVec2>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}
