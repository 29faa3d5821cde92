//! Convex polygons and the way they meet: what the baker makes and what a cut makes of it.

use std::ops::Range;

use glam::DVec2;

use super::heights::HeightGrid;
use crate::ground::Ground;
use crate::plane::lattice::orient;
use crate::plane::rect::Rect;

/// What lies across an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Wall,
    /// Ground of another layer or tile, if any is there: found by position and height.
    Border,
    /// The same edge in another face of this sheet.
    Twin(u32),
}

/// The start of an edge, and what lies across that edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vertex {
    pub(crate) point: DVec2,
    pub(crate) y: f32,
    pub(crate) side: Side,
}

/// A convex polygon, which may have collinear vertices.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Face {
    pub(crate) vertices: Range<u32>,
    /// Its entry in the sheet's grounds.
    pub(crate) ground: u32,
    /// The height grid that it lies on. A face with none is flat between its vertices.
    pub(crate) layer: Option<u32>,
    /// The baked face that it is, or was cut from.
    pub(crate) origin: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sheet {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) faces: Vec<Face>,
    pub(crate) grounds: Vec<Ground>,
}

impl Sheet {
    pub(crate) fn ring(&self, face: u32) -> &[Vertex] {
        let range = &self.faces[face as usize].vertices;
        &self.vertices[range.start as usize..range.end as usize]
    }

    /// Each edge of a face, as its number and its two ends.
    pub(crate) fn edges(&self, face: u32) -> impl Iterator<Item = (u32, [Vertex; 2])> {
        let range = self.faces[face as usize].vertices.clone();
        range.clone().map(move |edge| {
            let next = if edge + 1 == range.end { range.start } else { edge + 1 };
            (edge, [self.vertices[edge as usize], self.vertices[next as usize]])
        })
    }

    pub(crate) fn face_numbers(&self) -> Range<u32> {
        0..self.faces.len() as u32
    }

    pub(crate) fn rect(&self, face: u32) -> Rect {
        Rect::of(self.ring(face).iter().map(|vertex| vertex.point))
    }

    pub(crate) fn area(&self, face: u32) -> f64 {
        let ring = self.ring(face);
        ring.windows(2).map(|pair| orient(ring[0].point, pair[0].point, pair[1].point)).sum::<f64>()
            / 2.0
    }

    /// Numbers the connected pieces. Returns the piece of each face, and the number of pieces.
    pub(crate) fn pieces(&self) -> (Vec<u32>, u32) {
        let mut face_of = vec![0; self.vertices.len()];
        for (number, face) in self.faces.iter().enumerate() {
            face_of[face.vertices.start as usize..face.vertices.end as usize].fill(number as u32);
        }
        let mut sets = crate::disjoint_sets::DisjointSets::new(self.faces.len());
        for (vertex, &face) in self.vertices.iter().zip(&face_of) {
            if let Side::Twin(twin) = vertex.side {
                sets.join(face, face_of[twin as usize]);
            }
        }
        sets.into_numbers()
    }

    /// The height of a face's ground at a point in or beside it.
    #[inline]
    pub(crate) fn height(&self, face: u32, point: DVec2, layers: &[HeightGrid]) -> f32 {
        let layer = self.faces[face as usize].layer;
        layer
            .and_then(|layer| layers[layer as usize].sample(point))
            .unwrap_or_else(|| flat_height(self.ring(face), point))
    }

    /// Heights between which all of a face's ground lies.
    pub(crate) fn height_range(&self, face: u32, layers: &[HeightGrid]) -> [f32; 2] {
        let start = match self.faces[face as usize].layer {
            Some(layer) => layers[layer as usize].range(self.rect(face)),
            None => [f32::INFINITY, f32::NEG_INFINITY],
        };
        self.ring(face)
            .iter()
            .fold(start, |[low, high], vertex| [low.min(vertex.y), high.max(vertex.y)])
    }
}

/// The height in the plane of a face, taken from its largest fan triangle.
fn flat_height(ring: &[Vertex], point: DVec2) -> f32 {
    let a = ring[0];
    if ring.iter().all(|vertex| vertex.y == a.y) {
        return a.y;
    }
    let size = |pair: &&[Vertex]| orient(a.point, pair[0].point, pair[1].point);
    let Some(&[b, c]) = ring.windows(2).max_by(|x, y| size(x).total_cmp(&size(y))) else {
        return a.y;
    };
    let rise = orient(c.point, a.point, point) * f64::from(b.y - a.y)
        + orient(a.point, b.point, point) * f64::from(c.y - a.y);
    let y = a.y + (rise / orient(a.point, b.point, c.point)) as f32;
    let (low, high) =
        ring.iter().fold((a.y, a.y), |(low, high), vertex| (low.min(vertex.y), high.max(vertex.y)));
    y.max(low).min(high)
}

/// Builds a sheet face by face. Two edges that are given the same key become twins.
#[derive(Default)]
pub(crate) struct SheetBuilder {
    sheet: Sheet,
    keys: Vec<(u64, u32)>,
}

impl SheetBuilder {
    /// Adds the next vertex of a face. Its edge is `side` unless another edge has the same key.
    pub(crate) fn vertex(&mut self, point: DVec2, y: f32, side: Side, key: Option<u64>) {
        self.keys.extend(key.map(|key| (key, self.sheet.vertices.len() as u32)));
        self.sheet.vertices.push(Vertex { point, y, side });
    }

    /// Ends a face. One that was not cut from another is its own origin.
    pub(crate) fn close(&mut self, ground: &Ground, layer: Option<u32>, origin: Option<u32>) {
        let Sheet { vertices, faces, grounds } = &mut self.sheet;
        let ground = grounds.iter().rposition(|known| known == ground).unwrap_or_else(|| {
            grounds.push(ground.clone());
            grounds.len() - 1
        });
        let vertices = faces.last().map_or(0, |face| face.vertices.end)..vertices.len() as u32;
        faces.push(Face {
            vertices,
            ground: ground as u32,
            layer,
            origin: origin.unwrap_or(faces.len() as u32),
        });
    }

    pub(crate) fn finish(mut self) -> Sheet {
        self.keys.sort_unstable();
        for group in self.keys.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, a), (_, b)] = *group {
                self.sheet.vertices[a as usize].side = Side::Twin(b);
                self.sheet.vertices[b as usize].side = Side::Twin(a);
            }
        }
        self.sheet
    }
}
