//! Mends a finished navmesh's triangles so that neighbors share their vertices.

use std::collections::BTreeMap;

use glam::{DVec2, Vec3};

use super::palette::{BLOCKED, Palette};
use super::settings::BakeSettings;
use crate::disjoint_sets::DisjointSets;
use crate::level::Level;
use crate::plane::box_grid::BoxGrid;
use crate::plane::convex::Triangles;
use crate::plane::lattice::{flatten, nearest_fraction, orient, snap_coarse};
use crate::plane::rect::Rect;
use crate::plane::triangulation::{NONE, next};

/// Vertices this close in plan view are one, in meters. Far from the origin it grows with the
/// spacing of `f32` numbers.
const WELD: f64 = 1e-3;
/// A triangle thinner than this may have been turned over by rounding.
const SLIVER: f64 = 5e-5;

/// A triangle's corner. Corners of one `vertex` differ in height only across a stair's riser.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    vertex: u32,
    pub(crate) point: DVec2,
    pub(crate) y: f32,
}

/// Counter-clockwise triangles, with the ground of each and the twin of each half-edge.
pub(crate) struct Welded {
    pub(crate) triangles: Vec<([Corner; 3], u16)>,
    twins: Vec<u32>,
}

impl Triangles for Welded {
    fn edge_count(&self) -> u32 {
        3 * self.triangles.len() as u32
    }

    fn start(&self, edge: u32) -> DVec2 {
        self.corner(edge).point
    }

    fn twin(&self, edge: u32) -> u32 {
        self.twins[edge as usize]
    }
}

/// The vertices so far, by their square of a fine grid.
struct Vertices {
    reach: f64,
    height_reach: f32,
    squares: BTreeMap<[i64; 2], Vec<Corner>>,
    count: u32,
}

impl Vertices {
    fn weld(&mut self, position: Vec3) -> Corner {
        let point = snap_coarse(flatten(position));
        let square =
            |point: DVec2| (point / (16.0 * self.reach) + 0.5).floor().as_i64vec2().to_array();
        let (low, high) = (square(point - self.reach), square(point + self.reach));
        let squares = (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |z| [x, z]));
        let mut near = squares.filter_map(|square| self.squares.get(&square)).flatten();
        let same = |other: &&Corner| {
            other.point.distance(point) <= self.reach
                && (other.y - position.y).abs() <= self.height_reach
        };
        if let Some(&other) = near.find(same) {
            return Corner { y: position.y, ..other };
        }
        let corner = Corner { vertex: self.count, point, y: position.y };
        self.count += 1;
        self.squares.entry(square(point)).or_default().push(corner);
        corner
    }
}

impl Welded {
    pub(crate) fn new(level: &Level, settings: &BakeSettings, palette: &Palette) -> Self {
        let farthest = level.bounds().min.abs().max(level.bounds().max.abs()).max_element();
        let reach = WELD.max(f64::from(2.0 * farthest * f32::EPSILON));
        let mut vertices = Vertices {
            reach,
            height_reach: settings.cell_height,
            squares: BTreeMap::new(),
            count: 0,
        };
        let mut triangles = Vec::new();
        for part in level.parts() {
            let ground_of = palette.numbers(part);
            let mut welded = vec![None; part.vertices().len()];
            for (number, indices) in part.triangles().iter().enumerate() {
                let corner = |index: u32| {
                    *welded[index as usize]
                        .get_or_insert_with(|| vertices.weld(part.vertices()[index as usize]))
                };
                triangles.push((indices.map(corner), ground_of(number)));
            }
        }
        let mut this = Self { triangles, twins: Vec::new() };
        this.bridge_risers(vertices.count, settings.climb);
        this.keep_flat_faces();
        this.pair_edges();
        this.mend_t_junctions(reach, settings.cell_height);
        this
    }

    pub(crate) fn corner(&self, edge: u32) -> Corner {
        self.triangles[edge as usize / 3].0[edge as usize % 3]
    }

    /// Joins the top and bottom of upright faces that are low enough to step over.
    fn bridge_risers(&mut self, count: u32, climb: f32) {
        let mut sets = DisjointSets::new(count as usize);
        for edge in 0..self.edge_count() {
            let (a, b) = (self.corner(edge), self.corner(next(edge)));
            if a.point == b.point && (a.y - b.y).abs() <= climb {
                sets.join(a.vertex, b.vertex);
            }
        }
        for corner in self.triangles.iter_mut().flat_map(|(corners, _)| corners) {
            corner.vertex = sets.find(corner.vertex);
        }
    }

    /// Turns all faces up, and drops those that are upright, blocked or there twice.
    fn keep_flat_faces(&mut self) {
        let mut seen = std::collections::BTreeSet::new();
        self.triangles.retain_mut(|(corners, ground)| {
            let [a, b, c] = corners.map(|corner| corner.point);
            if orient(a, b, c) < 0.0 {
                corners.swap(1, 2);
            }
            let mut vertices = corners.map(|corner| corner.vertex);
            vertices.sort_unstable();
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            *ground != BLOCKED && orient(a, b, c).abs() > SLIVER * longest && seen.insert(vertices)
        });
    }

    fn ends(&self, edge: u32) -> [u32; 2] {
        [self.corner(edge).vertex, self.corner(next(edge)).vertex]
    }

    /// Pairs each half-edge with one that runs the other way between the same vertices.
    fn pair_edges(&mut self) {
        let mut edges: Vec<_> = (0..self.edge_count())
            .map(|edge| {
                let [a, b] = self.ends(edge);
                ([a.min(b), a.max(b)], a < b, edge)
            })
            .collect();
        edges.sort_unstable();
        self.twins = vec![NONE; edges.len()];
        for shared in edges.chunk_by(|a, b| a.0 == b.0) {
            let (backward, forward) = shared.split_at(shared.partition_point(|edge| !edge.1));
            for (&(.., a), &(.., b)) in backward.iter().zip(forward) {
                (self.twins[a as usize], self.twins[b as usize]) = (b, a);
            }
        }
    }

    /// Splits triangles where a neighbor's vertex lies along an edge that has no twin.
    fn mend_t_junctions(&mut self, reach: f64, height_reach: f32) {
        let open: Vec<_> = (0..self.edge_count()).filter(|&edge| self.twin(edge) == NONE).collect();
        let grid = BoxGrid::new(open.iter().map(|&edge| Rect::at(self.start(edge))).collect());
        let mut splits: BTreeMap<[u32; 2], Vec<(f64, Corner)>> = BTreeMap::new();
        for &edge in &open {
            let (a, b) = (self.corner(edge), self.corner(next(edge)));
            grid.overlapping(Rect::of([a.point, b.point]).grown(reach), |item| {
                let corner = self.corner(open[item as usize]);
                let fraction = nearest_fraction(a.point, b.point, corner.point);
                let y = a.y + (b.y - a.y) * fraction as f32;
                let on_edge = a.point.lerp(b.point, fraction).distance(corner.point) <= reach;
                if on_edge
                    && fraction > 0.0
                    && fraction < 1.0
                    && (corner.y - y).abs() <= height_reach
                {
                    splits
                        .entry(self.ends(edge))
                        .or_default()
                        .push((fraction, Corner { y, ..corner }));
                }
            });
        }
        if splits.is_empty() {
            return;
        }
        let mut waiting = std::mem::take(&mut self.triangles);
        waiting.reverse();
        while let Some((corners, ground)) = waiting.pop() {
            let sides = [0, 1, 2].map(|first| [0, 1, 2].map(|step| corners[(first + step) % 3]));
            let Some(([a, b, tip], mut stops)) = sides
                .into_iter()
                .find_map(|side| Some((side, splits.remove(&[side[0].vertex, side[1].vertex])?)))
            else {
                self.triangles.push((corners, ground));
                continue;
            };
            stops.sort_by(|x, y| x.0.total_cmp(&y.0));
            let mut from = a;
            for to in stops.into_iter().map(|stop| stop.1).chain([b]) {
                if orient(from.point, to.point, tip.point) > 0.0 {
                    waiting.push(([from, to, tip], ground));
                }
                from = to;
            }
        }
        self.pair_edges();
    }
}
