//! Sets of tiles with a word for each row, so that a set around a tile takes only the rows that it spans.

use wits::glam::{IVec2, ivec2};

/// The most tiles along either side of a map.
pub(super) const LONGEST_SIDE: usize = 48;

/// Some tiles of a map.
pub(super) struct Region([u64; LONGEST_SIDE]);

/// For each tile of a map, some of those within a range of it.
#[derive(Clone)]
pub(super) struct Surroundings {
    size: IVec2,
    range: i32,
    /// The rows that each tile has.
    span: usize,
    rows: Vec<u64>,
}

impl Region {
    /// Its tiles, row by row.
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = IVec2> {
        self.0.iter().zip(0..).flat_map(|(&row, y)| {
            let rests = std::iter::successors(Some(row), |&it| Some(it & it.wrapping_sub(1)));
            rests.take_while(|&it| it != 0).map(move |it| ivec2(it.trailing_zeros() as i32, y))
        })
    }
}

impl Surroundings {
    pub(super) fn new(size: IVec2, range: u32) -> Self {
        let range = range.min(LONGEST_SIDE as u32) as i32;
        let span = size.y.min(2 * range + 1) as usize;
        Self { size, range, span, rows: vec![0; size.element_product() as usize * span] }
    }

    /// Adds a tile to those around another, unless its row is out of range.
    pub(super) fn insert(&mut self, center: IVec2, tile: IVec2) {
        if let Some(row) = self.row(center, tile) {
            self.rows[row] |= 1 << tile.x;
        }
    }

    #[inline]
    pub(super) fn contains(&self, center: IVec2, tile: IVec2) -> bool {
        self.row(center, tile).is_some_and(|row| self.rows[row] >> tile.x & 1 == 1)
    }

    /// All that is around any of these tiles.
    #[inline]
    pub(super) fn around(&self, centers: impl Iterator<Item = IVec2>) -> Region {
        let mut all = [0; LONGEST_SIDE];
        for (first, top) in centers.filter_map(|center| self.place(center)) {
            let rows = &self.rows[first..first + self.span];
            all[top as usize..].iter_mut().zip(rows).for_each(|(all, row)| *all |= row);
        }
        Region(all)
    }

    /// Where a tile's rows begin, and which row of the map is the first of them.
    #[inline]
    fn place(&self, center: IVec2) -> Option<(usize, i32)> {
        center.as_uvec2().cmplt(self.size.as_uvec2()).all().then(|| {
            let top = (center.y - self.range).min(self.size.y - self.span as i32).max(0);
            ((center.y * self.size.x + center.x) as usize * self.span, top)
        })
    }

    #[inline]
    fn row(&self, center: IVec2, tile: IVec2) -> Option<usize> {
        let (first, top) = self.place(center)?;
        let row = usize::try_from(tile.y.checked_sub(top)?).ok()?;
        (row < self.span && (0..self.size.x).contains(&tile.x)).then(|| first + row)
    }
}
