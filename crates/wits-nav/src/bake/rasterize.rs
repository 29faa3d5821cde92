//! Turns triangles into solid spans in the columns of one tile's window.
//!
//! Merging keeps only minima and maxima, so the order of the triangles never matters.

use glam::{IVec2, Vec2, Vec3};

use super::grid::Grid;
use super::triangles::Triangle;

pub(crate) const END: u32 = u32::MAX;

/// A solid stretch of a column, in cell heights.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) bottom: i32,
    pub(crate) top: i32,
    /// The top of the highest surface in it that is flat enough to walk on.
    pub(crate) walkable_top: i32,
    /// The true height of its top at the cell's center, in millimeters.
    pub(crate) surface: i32,
    pub(crate) ground: u16,
    /// The span above, or [`END`].
    pub(crate) next: u32,
}

#[derive(Default)]
pub(crate) struct Voxels {
    pub(crate) width: usize,
    /// The lowest span of each column.
    pub(crate) columns: Vec<u32>,
    pub(crate) spans: Vec<Span>,
    /// Where columns pass through closed solids: column, millimeters, and 1 to leave or -1 to enter.
    pub(crate) crossings: Vec<(u32, i32, i32)>,
    /// The lowest and highest point of the triangle in each cell of a row.
    row: Vec<[f32; 2]>,
}

/// Rounds down without the library call that `floor` is on the oldest x86-64.
#[inline]
fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole - i32::from(whole as f32 > value)
}

#[inline]
fn millimeters(y: f32) -> i32 {
    floor(y * 1000.0 + 0.5)
}

/// The cells that an interval covers. One that ends on a cell's edge stays out of that cell.
#[inline]
fn cells_between(low: f32, high: f32, width: usize) -> std::ops::Range<usize> {
    let first = floor(low);
    let end = (-floor(-high)).max(first + 1);
    first.clamp(0, width as i32) as usize..end.clamp(0, width as i32) as usize
}

/// A triangle with X and Z in cells of the window, and Y in meters.
struct Brush<'a> {
    grid: &'a Grid,
    triangle: &'a Triangle,
    /// Ordered by Z.
    corners: [Vec3; 3],
    heights: [f32; 2],
    /// The rise for a cell along X and Z, where the triangle is walkable.
    gradient: Vec2,
    cells_per_meter_up: f32,
}

impl Brush<'_> {
    /// The span of a cell in which the triangle reaches from `low` to `high`.
    #[inline]
    fn span(&self, x: usize, z: usize, [low, high]: [f32; 2]) -> Span {
        let bottom = floor((low - self.grid.origin_y) * self.cells_per_meter_up);
        let top = (-floor((self.grid.origin_y - high) * self.cells_per_meter_up)).max(bottom + 1);
        let (walkable_top, surface) = if self.triangle.walkable {
            let base = self.corners[0];
            let offset = Vec2::new(x as f32 + 0.5 - base.x, z as f32 + 0.5 - base.z);
            (top, (base.y + self.gradient.dot(offset)).max(self.heights[0]).min(self.heights[1]))
        } else {
            (i32::MIN, high)
        };
        Span {
            bottom,
            top,
            walkable_top,
            surface: millimeters(surface),
            ground: self.triangle.ground,
            next: END,
        }
    }

    /// The point at `z` on the edge between two corners.
    #[inline]
    fn edge_at(&self, from: usize, to: usize, z: f32) -> Vec3 {
        let (a, b) = (self.corners[from], self.corners[to]);
        if z >= b.z { b } else { a + (b - a) * ((z - a.z) / (b.z - a.z)) }
    }

    /// Where the line at `z` meets the long edge and the two short ones.
    #[inline]
    fn chord(&self, z: f32) -> [Vec3; 2] {
        let short =
            if z < self.corners[1].z { self.edge_at(0, 1, z) } else { self.edge_at(1, 2, z) };
        [self.edge_at(0, 2, z), short]
    }
}

impl Voxels {
    pub(crate) fn rasterize<'a>(
        &mut self,
        grid: &Grid,
        tile: IVec2,
        triangles: impl Iterator<Item = &'a Triangle>,
    ) {
        self.width = grid.window();
        self.columns.clear();
        self.columns.resize(self.width * self.width, END);
        self.spans.clear();
        self.crossings.clear();
        self.row.resize(self.width, [0.0; 2]);

        let corner = grid.window_corner(tile);
        let scale = 1.0 / grid.cell_size;
        for triangle in triangles {
            let mut corners = triangle.corners.map(|point| {
                let (x, z) = (f64::from(point.x) - corner.x, f64::from(point.z) - corner.y);
                Vec3::new((x * scale) as f32, point.y, (z * scale) as f32)
            });
            if triangle.closed {
                self.note_crossings(corners);
            }
            for (a, b) in [(0, 1), (1, 2), (0, 1)] {
                if corners[a].z > corners[b].z {
                    corners.swap(a, b);
                }
            }
            let [a, b, c] = corners;
            let normal = (b - a).cross(c - a);
            let sloped = triangle.walkable && normal.y != 0.0;
            let gradient =
                if sloped { Vec2::new(normal.x, normal.z) / -normal.y } else { Vec2::ZERO };
            let heights = [a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)];
            self.paint(&Brush {
                grid,
                triangle,
                corners,
                heights,
                gradient,
                cells_per_meter_up: 1.0 / grid.cell_height,
            });
        }
        self.crossings.sort_unstable();
    }

    fn paint(&mut self, brush: &Brush) {
        let [a, b, c] = brush.corners;
        let rows = cells_between(a.z, c.z, self.width);
        let mut before =
            if a.z >= rows.start as f32 { [a, a] } else { brush.chord(rows.start as f32) };
        for z in rows {
            let (near, far) = (z as f32, z as f32 + 1.0);
            let after = if c.z <= far { [c, c] } else { brush.chord(far) };
            let bend = if (near..=far).contains(&b.z) { b } else { after[1] };
            self.paint_row(brush, z, [before[0], before[1], bend, after[1], after[0]]);
            before = after;
        }
    }

    /// Paints the convex part of a triangle that lies in one row.
    #[inline]
    fn paint_row(&mut self, brush: &Brush, z: usize, outline: [Vec3; 5]) {
        let (low, high) = outline[1..]
            .iter()
            .fold((outline[0], outline[0]), |(low, high), &p| (low.min(p), high.max(p)));
        let cells = cells_between(low.x, high.x, self.width);
        if cells.is_empty() {
            return;
        }
        let one_cell = low.x >= cells.start as f32 && high.x <= cells.start as f32 + 1.0;
        if one_cell || low.y == high.y {
            let span = brush.span(cells.start, z, [low.y, high.y]);
            return cells.for_each(|x| self.add(z * self.width + x, span));
        }

        // The extremes within a cell lie on the outline, so follow each side across the cells.
        self.row[cells.clone()].fill([high.y, low.y]);
        for side in 0..outline.len() {
            let (p, q) = (outline[side], outline[(side + 1) % outline.len()]);
            if p == q {
                continue;
            }
            let (p, q) = if p.x <= q.x { (p, q) } else { (q, p) };
            let crossed = cells_between(p.x, q.x, self.width);
            let crossed = crossed.start.max(cells.start)..crossed.end.min(cells.end);
            let rise = (q.y - p.y) / (q.x - p.x).max(1e-20);
            let mut left = if p.x >= crossed.start as f32 {
                p.y
            } else {
                p.y + rise * (crossed.start as f32 - p.x)
            };
            for x in crossed {
                let edge = x as f32 + 1.0;
                let right = if q.x <= edge { q.y } else { p.y + rise * (edge - p.x) };
                let [lowest, highest] = &mut self.row[x];
                (*lowest, *highest) = (lowest.min(left.min(right)), highest.max(left.max(right)));
                left = right;
            }
        }
        for x in cells {
            self.add(z * self.width + x, brush.span(x, z, self.row[x]));
        }
    }

    /// Puts a span in its column, merged with those that it touches.
    #[inline]
    fn add(&mut self, column: usize, mut span: Span) {
        let (mut below, mut current) = (END, self.columns[column]);
        while current != END && self.spans[current as usize].top < span.bottom {
            (below, current) = (current, self.spans[current as usize].next);
        }
        let mut slot = END;
        while current != END && self.spans[current as usize].bottom <= span.top {
            let other = self.spans[current as usize];
            span.bottom = span.bottom.min(other.bottom);
            span.top = span.top.max(other.top);
            span.walkable_top = span.walkable_top.max(other.walkable_top);
            (span.surface, span.ground) =
                (span.surface, span.ground).max((other.surface, other.ground));
            (slot, current) = (current, other.next);
        }
        span.next = current;
        if slot == END {
            slot = self.spans.len() as u32;
            self.spans.push(span);
        } else {
            self.spans[slot as usize] = span;
        }
        match below {
            END => self.columns[column] = slot,
            _ => self.spans[below as usize].next = slot,
        }
    }

    /// Notes the columns whose axis passes through a face of a closed solid.
    fn note_crossings(&mut self, corners: [Vec3; 3]) {
        let [a, b, c] = corners.map(Vec3::as_dvec3);
        let (low, high) = (a.min(b).min(c).as_vec3(), a.max(b).max(c).as_vec3());
        for z in cells_between(low.z, high.z, self.width) {
            for x in cells_between(low.x, high.x, self.width) {
                // Off center by an odd amount, so that the axis does not run along an edge.
                let axis = glam::DVec3::new(x as f64 + 0.500_731, 0.0, z as f64 + 0.499_587);
                let weights = [(b, c), (c, a), (a, b)].map(|(p, q)| (p - axis).cross(q - axis).y);
                if weights.iter().all(|&weight| weight > 0.0)
                    || weights.iter().all(|&weight| weight < 0.0)
                {
                    let y = (a.y * weights[0] + b.y * weights[1] + c.y * weights[2])
                        / weights.iter().sum::<f64>();
                    let way = if weights[0] > 0.0 { 1 } else { -1 };
                    self.crossings.push(((z * self.width + x) as u32, millimeters(y as f32), way));
                }
            }
        }
    }

    /// Whether a closed solid encloses the space above a height in a column.
    pub(crate) fn is_enclosed(&self, column: u32, millimeters: i32) -> bool {
        let above = &self.crossings
            [self.crossings.partition_point(|&(at, y, _)| (at, y) <= (column, millimeters))..];
        above
            .iter()
            .take_while(|crossing| crossing.0 == column)
            .map(|crossing| crossing.2)
            .sum::<i32>()
            > 0
    }
}
