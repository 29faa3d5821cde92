//! Turns triangles into solid spans in the columns of one tile's window.
//!
//! Merging keeps only minima and maxima, so the order of the triangles never matters.

use glam::{IVec2, Vec2, Vec3};

use super::grid::Grid;
use super::triangles::Triangle;
use crate::plane::lattice::floor;

pub(crate) const END: u32 = u32::MAX;
/// The most spans in a column. The work on one grows with their square.
pub(crate) const MOST_STORIES: usize = 256;

/// A solid stretch of a column, in cell heights.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) bottom: i32,
    pub(crate) top: i32,
    /// The top of the highest surface in it that is flat enough to walk on.
    pub(crate) walkable_top: i32,
    /// Its surface above its ground, so that one comparison finds which of two is on top.
    cover: i64,
    /// The span above, or [`END`].
    pub(crate) next: u32,
}

impl Span {
    #[inline]
    fn absorb(&mut self, other: &Self) {
        self.bottom = self.bottom.min(other.bottom);
        self.top = self.top.max(other.top);
        self.walkable_top = self.walkable_top.max(other.walkable_top);
        self.cover = self.cover.max(other.cover);
    }

    /// The true height of its top at the cell's center, in millimeters.
    pub(crate) fn surface(&self) -> i32 {
        (self.cover >> 16) as i32
    }

    pub(crate) fn ground(&self) -> u16 {
        self.cover as u16
    }
}

#[derive(Default)]
pub(crate) struct Voxels {
    pub(crate) width: usize,
    /// The lowest span of each column.
    pub(crate) columns: Vec<u32>,
    pub(crate) spans: Vec<Span>,
    /// Where columns pass through closed solids: column, millimeters, and 1 to leave or -1 to enter.
    pub(crate) crossings: Vec<(u32, i32, i32)>,
    /// The lowest and highest point of the triangle in each cell of a row, and one more at each end.
    row: Vec<[f32; 2]>,
    /// A column that has too many spans. Then the rest are unfinished.
    pub(crate) overfull: Option<usize>,
}

// `f32::min` and `max` spend time on NaN, which no level holds.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn widen(range: &mut [f32; 2], y: f32) {
    *range = [lesser(range[0], y), greater(range[1], y)];
}

#[inline]
fn millimeters(y: f32) -> i32 {
    floor(f64::from(y) * 1000.0 + 0.5)
}

/// The cells that an interval covers. One that ends on a cell's edge stays out of that cell.
#[inline]
fn cells_between(low: f32, high: f32, width: usize) -> std::ops::Range<usize> {
    let first = floor(low);
    let end = (-floor(-high)).max(first + 1);
    first.max(0) as usize..end.min(width as i32).max(0) as usize
}

/// A triangle with X and Z in cells of the window, and Y in meters.
struct Brush<'a> {
    grid: &'a Grid,
    triangle: &'a Triangle,
    /// Ordered by Z.
    corners: [Vec3; 3],
    /// How X and Y change with Z along the long edge and the two short ones.
    edges: [Vec2; 3],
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
            let offset = Vec2::new(x as i32 as f32 + 0.5 - base.x, z as i32 as f32 + 0.5 - base.z);
            (
                top,
                lesser(
                    greater(base.y + self.gradient.dot(offset), self.heights[0]),
                    self.heights[1],
                ),
            )
        } else {
            (i32::MIN, high)
        };
        let cover = i64::from(millimeters(surface)) << 16 | i64::from(self.triangle.ground);
        Span { bottom, top, walkable_top, cover, next: END }
    }

    /// X and Y where the line at `z` meets the long edge, and one of the two short ones.
    #[inline]
    fn chord(&self, z: f32) -> [Vec2; 2] {
        let along = |corner: usize, edge: usize| {
            self.corners[corner].truncate() + self.edges[edge] * (z - self.corners[corner].z)
        };
        [along(0, 0), if z < self.corners[1].z { along(0, 1) } else { along(1, 2) }]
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
        self.overfull = None;
        self.row.resize(self.width + 2, [0.0; 2]);

        let corner = grid.window_corner(tile);
        let (scale, cells_per_meter_up) = (1.0 / grid.cell_size, 1.0 / grid.cell_height);
        let mut next_count = MOST_STORIES;
        for (painted, triangle) in triangles.enumerate() {
            // A triangle adds at most one span to a column, and only a count can tell of too many.
            if painted.min(self.spans.len()) >= next_count {
                next_count *= 4;
                if self.find_overfull() {
                    return;
                }
            }
            let mut corners = triangle.corners.map(|point| {
                let (x, z) = (f64::from(point.x) - corner.x, f64::from(point.z) - corner.y);
                Vec3::new((x * scale) as f32, point.y, (z * scale) as f32)
            });
            if let Some(solid) = triangle.solid {
                // An open bottom counts as closed a step below its rim, where the floor may lie.
                let step = millimeters((grid.climb + 2) as f32 * grid.cell_height);
                self.note_crossings(corners, solid.opening.map(|rim| rim - step));
            }
            for (a, b) in [(0, 1), (1, 2), (0, 1)] {
                let (first, second) = (corners[a], corners[b]);
                (corners[a], corners[b]) =
                    if first.z > second.z { (second, first) } else { (first, second) };
            }
            let [a, b, c] = corners;
            let normal = (b - a).cross(c - a);
            let sloped = triangle.walkable && normal.y != 0.0;
            let gradient =
                if sloped { Vec2::new(normal.x, normal.z) / -normal.y } else { Vec2::ZERO };
            let edges =
                [c - a, b - a, c - b].map(|edge| edge.truncate() * (1.0 / greater(edge.z, 1e-20)));
            let heights = [lesser(lesser(a.y, b.y), c.y), greater(greater(a.y, b.y), c.y)];
            self.paint(&Brush {
                grid,
                triangle,
                corners,
                edges,
                heights,
                gradient,
                cells_per_meter_up,
            });
        }
        self.crossings.sort_unstable();
        if next_count > MOST_STORIES {
            self.find_overfull();
        }
    }

    fn find_overfull(&mut self) -> bool {
        let above = |span: &&Span| self.spans.get(span.next as usize);
        let spans = |lowest: u32| std::iter::successors(self.spans.get(lowest as usize), above);
        let is_overfull = |&lowest: &u32| spans(lowest).nth(MOST_STORIES).is_some();
        self.overfull = self.columns.iter().position(is_overfull);
        self.overfull.is_some()
    }

    #[inline]
    fn paint(&mut self, brush: &Brush) {
        let [a, b, c] = brush.corners;
        let rows = cells_between(a.z, c.z, self.width);
        let mut before = if a.z >= rows.start as i32 as f32 {
            [a.truncate(); 2]
        } else {
            brush.chord(rows.start as i32 as f32)
        };
        for z in rows {
            let (near, far) = (z as i32 as f32, (z as i32 + 1) as f32);
            let after = if c.z <= far { [c.truncate(); 2] } else { brush.chord(far) };
            let bend = if near <= b.z && b.z <= far { b.truncate() } else { after[1] };
            self.paint_row(brush, z, [before[0], before[1], bend, after[1], after[0]]);
            before = after;
        }
    }

    /// Paints the convex part of a triangle that lies in one row, given by X and Y.
    #[inline]
    fn paint_row(&mut self, brush: &Brush, z: usize, outline: [Vec2; 5]) {
        let (mut xs, mut ys) = ([outline[0].x; 2], [outline[0].y; 2]);
        for point in &outline[1..] {
            widen(&mut xs, point.x);
            widen(&mut ys, point.y);
        }
        let cells = cells_between(xs[0], xs[1], self.width);
        if cells.is_empty() {
            return;
        }
        let (first, end) = (cells.start as i32, cells.end as i32);
        if ys[0] == ys[1] || (xs[0] >= first as f32 && xs[1] <= (first + 1) as f32) {
            let span = brush.span(cells.start, z, ys);
            return cells.for_each(|x| self.add(z * self.width + x, span));
        }

        // A cell's extremes are at the outline's vertices in it, and where the sides leave it.
        self.row[cells.start..cells.end + 2].fill([ys[1], ys[0]]);
        let slots = outline.map(|point| (floor(point.x) + 1).max(first).min(end + 1) as usize);
        for (side, next) in [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)] {
            let (p, q) = (outline[side], outline[next]);
            widen(&mut self.row[slots[side]], p.y);
            if slots[side] != slots[next] {
                let rise = (q.y - p.y) / (q.x - p.x);
                for line in slots[side].min(slots[next])..slots[side].max(slots[next]) {
                    let y = p.y + rise * (line as i32 as f32 - p.x);
                    widen(&mut self.row[line], y);
                    widen(&mut self.row[line + 1], y);
                }
            }
        }
        for x in cells {
            self.add(z * self.width + x, brush.span(x, z, self.row[x + 1]));
        }
    }

    /// Puts a span in its column, merged with those that it touches.
    #[inline(always)]
    fn add(&mut self, column: usize, span: Span) {
        let (mut below, mut current) = (END, self.columns[column]);
        while let Some(other) =
            self.spans.get_mut(current as usize).filter(|other| other.bottom <= span.top)
        {
            if other.top >= span.bottom {
                let grows = span.top > other.top;
                other.absorb(&span);
                if grows && other.next != END {
                    self.absorb_above(current as usize);
                }
                return;
            }
            (below, current) = (current, other.next);
        }
        let slot = self.spans.len() as u32;
        self.spans.push(Span { next: current, ..span });
        match self.spans.get_mut(below as usize) {
            Some(below) => below.next = slot,
            None => self.columns[column] = slot,
        }
    }

    /// Merges a span that has grown with those above that it now touches.
    fn absorb_above(&mut self, slot: usize) {
        while let Some(&above) = self
            .spans
            .get(self.spans[slot].next as usize)
            .filter(|above| above.bottom <= self.spans[slot].top)
        {
            self.spans[slot].absorb(&above);
            self.spans[slot].next = above.next;
        }
    }

    /// Notes the columns whose axis passes through a face of a closed solid.
    fn note_crossings(&mut self, corners: [Vec3; 3], bottom: Option<i32>) {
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
                    let column = (z * self.width + x) as u32;
                    self.crossings.push((column, millimeters(y as f32), way));
                    self.crossings.extend(bottom.map(|bottom| (column, bottom, -way)));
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
