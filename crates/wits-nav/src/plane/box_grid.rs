//! A uniform grid that finds rectangles by place.

use glam::DVec2;

use super::rect::Rect;

/// An index of rectangles, with a few cells for each, whatever the space they cover.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxGrid {
    rects: Vec<Rect>,
    bounds: Rect,
    cells_per_meter: DVec2,
    size: [usize; 2],
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl BoxGrid {
    pub(crate) fn new(rects: Vec<Rect>) -> Self {
        let bounds = rects.iter().fold(Rect::EMPTY, |all, &rect| all.union(rect));
        if bounds.is_empty() {
            return Self { rects, ..Self::default() };
        }
        let extent = (bounds.max - bounds.min).max(DVec2::splat(1e-3));
        let wanted = (2 * rects.len()) as f64;
        // Large rectangles that overlap would fill every cell of a fine grid.
        let covered: f64 = rects
            .iter()
            .filter(|rect| !rect.is_empty())
            .map(|rect| (rect.max - rect.min).element_product())
            .sum();
        let cell = (extent.element_product().max(covered / 8.0) / wanted).sqrt();
        let size =
            (extent / cell).clamp(DVec2::ONE, DVec2::splat(wanted)).to_array().map(|n| n as usize);
        let cells_per_meter = DVec2::new(size[0] as f64, size[1] as f64) / extent;
        let mut grid = Self { rects, bounds, cells_per_meter, size, ..Self::default() };
        grid.fill();
        grid
    }

    fn fill(&mut self) {
        let mut starts = vec![0_u32; self.size[0] * self.size[1] + 1];
        for &rect in &self.rects {
            self.for_cells(rect, |cell, _| starts[cell] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items = vec![0; total as usize];
        for (item, &rect) in self.rects.iter().enumerate().rev() {
            self.for_cells(rect, |cell, _| {
                starts[cell] -= 1;
                items[starts[cell] as usize] = item as u32;
            });
        }
        (self.starts, self.items) = (starts, items);
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn rect(&self, item: u32) -> Rect {
        self.rects[item as usize]
    }

    #[inline]
    fn cell_of(&self, point: DVec2) -> [usize; 2] {
        let scaled = (point - self.bounds.min) * self.cells_per_meter;
        [
            (scaled.x as u32 as usize).min(self.size[0] - 1),
            (scaled.y as u32 as usize).min(self.size[1] - 1),
        ]
    }

    fn for_cells(&self, rect: Rect, mut visit: impl FnMut(usize, [usize; 2])) {
        if !rect.overlaps(self.bounds) || self.bounds.is_empty() {
            return;
        }
        let (low, high) = (self.cell_of(rect.min), self.cell_of(rect.max));
        for z in low[1]..=high[1] {
            for x in low[0]..=high[0] {
                visit(z * self.size[0] + x, [x, z]);
            }
        }
    }

    #[inline]
    fn items_in(&self, cell: usize) -> &[u32] {
        &self.items[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// The rectangles that contain `point`, in order.
    #[inline]
    pub(crate) fn at(&self, point: DVec2) -> impl Iterator<Item = u32> {
        let items = if self.bounds.contains(point) {
            let [x, z] = self.cell_of(point);
            self.items_in(z * self.size[0] + x)
        } else {
            &[]
        };
        items.iter().copied().filter(move |&item| self.rect(item).contains(point))
    }

    /// Visits each rectangle that overlaps `region` once.
    pub(crate) fn overlapping(&self, region: Rect, mut visit: impl FnMut(u32)) {
        self.for_cells(region, |cell, place| {
            for &item in self.items_in(cell) {
                let rect = self.rect(item);
                // Only the cell that holds the overlap's lowest corner reports it.
                if rect.overlaps(region) && self.cell_of(rect.min.max(region.min)) == place {
                    visit(item);
                }
            }
        });
    }
}
