//! Finds the bodies near a point, in three dimensions and at any spread.
//!
//! Rows of cells along X are hashed into one table, and a row's cells stay side by side there. So a
//! query reads a few short runs of memory, and empty space costs nothing. If the table has room for
//! every cell between the bodies, the rows lie in order too.

use wits_core::Vec3;
use wits_core::glam::{IVec3, UVec3};

/// Cells beyond this count as the outermost.
const FARTHEST_CELL: f32 = 1e9;

/// The width in cells of the strips that a sweep goes down, so that what one row has read is still in
/// the cache for the next, however wide the world is.
const STRIP: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    position: Vec3,
    index: u32,
    /// Tells apart the rows that share a bucket.
    row: [i32; 2],
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    cells_per_meter: f32,
    /// The corners of the box of cells that are in use.
    low: IVec3,
    high: IVec3,
    /// One less than the number of buckets, which is a power of two.
    mask: usize,
    /// How many cells that box has along each axis, if each has a bucket of its own.
    dense_size: Option<UVec3>,
    /// Where each bucket starts in `entries`, and then where the last one ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<(IVec3, Vec3)>,
}

impl Grid {
    pub(super) fn fill(&mut self, positions: impl ExactSizeIterator<Item = Vec3>, cell_size: f32) {
        self.cells_per_meter = 1.0 / cell_size.clamp(0.5, 1e9);
        (self.low, self.high) = (IVec3::MAX, IVec3::MIN);
        self.mask = (2 * positions.len()).next_power_of_two() - 1;
        self.starts.clear();
        self.starts.resize(self.mask + 2, 0);
        self.unsorted.clear();
        for position in positions {
            let cell = self.cell(position);
            (self.low, self.high) = (self.low.min(cell), self.high.max(cell));
            self.unsorted.push((cell, position));
        }
        let size = self.high.saturating_sub(self.low).max(IVec3::ZERO).as_uvec3() + 1;
        self.dense_size = (size.as_dvec3().element_product() <= self.mask as f64).then_some(size);
        for &(cell, _) in &self.unsorted {
            let bucket = self.bucket(cell);
            self.starts[bucket] += 1;
        }

        // A counting sort: each bucket's end counts down to its start as it is filled.
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(self.unsorted.len(), Entry::default());
        for (&(cell, position), index) in self.unsorted.iter().zip(0..) {
            let bucket = self.bucket(cell);
            let start = &mut self.starts[bucket];
            *start -= 1;
            self.entries[*start as usize] = Entry { position, index, row: [cell.y, cell.z] };
        }
    }

    /// Visits the index of each position within `radius`, with its offset from `center`. Their
    /// order follows from the positions and the cell size.
    #[inline]
    pub(super) fn visit(&self, center: Vec3, radius: f32, mut visit: impl FnMut(u32, Vec3)) {
        self.runs(center, radius, |entries, row| {
            for entry in entries {
                let offset = entry.position - center;
                if offset.length_squared() <= radius * radius && row.is_none_or(|r| r == entry.row)
                {
                    visit(entry.index, offset);
                }
            }
        });
    }

    /// The indices that [`visit`](Self::visit) would give, less those whose offset and distance
    /// fail a test. It does not branch on the test, which no processor can predict in a crowd.
    #[inline]
    pub(super) fn select<'a>(
        &self,
        center: Vec3,
        radius: f32,
        test: impl Fn(Vec3, f32) -> bool,
        buffer: &'a mut Vec<u32>,
    ) -> &'a mut [u32] {
        buffer.resize(self.entries.len() + 1, 0);
        let mut count = 0;
        self.runs(center, radius, |entries, row| {
            for entry in entries {
                let offset = entry.position - center;
                let distance = offset.length();
                let is_near = (distance <= radius) & row.is_none_or(|row| row == entry.row);
                buffer[count] = entry.index;
                count += usize::from(is_near & test(offset, distance));
            }
        });
        &mut buffer[..count]
    }

    /// Scans every entry that may be within `radius`. Of a run that comes with a row, only the
    /// entries of that row count, and so none counts twice.
    #[inline]
    fn runs(&self, center: Vec3, radius: f32, mut scan: impl FnMut(&[Entry], Option<[i32; 2]>)) {
        let low = self.cell(center - radius * 1.0001).max(self.low);
        let high = self.cell(center + radius * 1.0001).min(self.high);
        if low.cmpgt(high).any() {
            return;
        }
        let span = high - low + 1;
        if span.as_vec3().element_product() > self.entries.len() as f32 {
            return scan(&self.entries, None);
        }
        for y in low.y..=high.y {
            for z in low.z..=high.z {
                let first = self.bucket(IVec3::new(low.x, y, z));
                let end = first + span.x as usize;
                scan(self.run(first, end.min(self.mask + 1)), Some([y, z]));
                if end > self.mask + 1 {
                    scan(self.run(0, end & self.mask), Some([y, z]));
                }
            }
        }
    }

    /// Every index, with neighbors mostly next to each other.
    pub(super) fn sweep(&self) -> impl Iterator<Item = u32> {
        let (width, rows, strip) = match self.dense_size {
            Some(size) => (size.x as usize, (size.y * size.z) as usize, STRIP),
            None => (self.mask + 1, 1, self.mask + 1),
        };
        let runs = (0..width).step_by(strip).flat_map(move |x| {
            let end = width.min(x + strip);
            (0..rows).map(move |row| self.run(row * width + x, row * width + end))
        });
        runs.flatten().map(|entry| entry.index)
    }

    fn run(&self, first: usize, end: usize) -> &[Entry] {
        &self.entries[self.starts[first] as usize..self.starts[end] as usize]
    }

    /// The origin is in the middle of a cell, so that ground near height 0 makes one layer.
    fn cell(&self, position: Vec3) -> IVec3 {
        let cell = position * self.cells_per_meter + 0.5;
        let cell = cell.clamp(Vec3::splat(-FARTHEST_CELL), Vec3::splat(FARTHEST_CELL));
        // Rounds down without `floor`, which is a function call on plain x86-64.
        let whole = cell.as_ivec3();
        whole - IVec3::from(cell.cmplt(whole.as_vec3()))
    }

    fn bucket(&self, cell: IVec3) -> usize {
        if let Some(size) = self.dense_size {
            let cell = (cell - self.low).as_uvec3();
            return ((cell.z * size.y + cell.y) * size.x + cell.x) as usize;
        }
        let cell = cell.as_uvec3();
        let row = cell.y.wrapping_mul(0xc13f_a9a9).wrapping_add(cell.z.wrapping_mul(0x9e37_79b9));
        // The top bits of these products spread rows evenly over the table.
        let start = (u64::from(row) * (self.mask as u64 + 1)) >> 32;
        (start as u32).wrapping_add(cell.x) as usize & self.mask
    }
}
