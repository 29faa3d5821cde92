//! A tile as it was baked, which is the form that files hold.

use std::sync::OnceLock;

use glam::{DVec2, IVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::heights::HeightGrid;
use super::sheet::{Face, Sheet, Side, Vertex};
use crate::ground::Ground;
use crate::plane::lattice::{in_world, lift, snap_coarse};
use crate::plane::outline::is_convex;
use crate::plane::rect::Rect;

/// A wall of a finished mesh that agents keep their radius from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Margin(pub(crate) [DVec2; 2], pub(crate) [f32; 2]);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub(crate) struct Source {
    pub(crate) coordinates: IVec2,
    /// The host has dropped this tile, so it is empty and rebakes leave it so.
    pub(crate) dropped: bool,
    pub(crate) sheet: Sheet,
    pub(crate) layers: Vec<HeightGrid>,
    pub(crate) margins: Vec<Margin>,
    pub(crate) bounds: Rect,
    digest: OnceLock<u64>,
}

impl Source {
    pub(crate) fn new(coordinates: IVec2, sheet: Sheet, layers: Vec<HeightGrid>) -> Self {
        let bounds = Rect::of(sheet.vertices.iter().map(|vertex| vertex.point));
        Self { coordinates, sheet, layers, bounds, ..Self::default() }
    }

    pub(crate) fn dropped(coordinates: IVec2) -> Self {
        Self { coordinates, dropped: true, ..Self::default() }
    }

    /// A hash of everything stored, worked out once.
    pub(crate) fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| wits_core::state_hash(self))
    }
}

const WALL: i64 = -1;
const BORDER: i64 = -2;
/// Leaves room in an edge's 16-bit step for the vertices that cuts and neighbors add.
pub(crate) const MOST_VERTICES: usize = 8192;

/// The stored form: one list for each property, so that field names are written once.
#[derive(Serialize, Deserialize)]
struct Stored {
    coordinates: IVec2,
    dropped: bool,
    points: Vec<DVec2>,
    heights: Vec<f32>,
    /// The twin of each edge, or [`WALL`] or [`BORDER`].
    sides: Vec<i64>,
    /// Each face's number of vertices, ground and layer.
    faces: Vec<(u32, u32, Option<u32>)>,
    grounds: Vec<Ground>,
    layers: Vec<HeightGrid>,
    margins: Vec<Margin>,
}

impl From<Source> for Stored {
    fn from(Source { coordinates, dropped, sheet, layers, margins, .. }: Source) -> Self {
        let side = |vertex: &Vertex| match vertex.side {
            Side::Wall => WALL,
            Side::Border => BORDER,
            Side::Twin(twin) => twin.into(),
        };
        Self {
            coordinates,
            dropped,
            points: sheet.vertices.iter().map(|vertex| vertex.point).collect(),
            heights: sheet.vertices.iter().map(|vertex| vertex.y).collect(),
            sides: sheet.vertices.iter().map(side).collect(),
            faces: sheet
                .faces
                .iter()
                .map(|face| (face.vertices.len() as u32, face.ground, face.layer))
                .collect(),
            grounds: sheet.grounds,
            layers,
            margins,
        }
    }
}

impl TryFrom<Stored> for Source {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let count = stored.points.len();
        let listed: u64 = stored.faces.iter().map(|face| u64::from(face.0)).sum();
        if stored.heights.len() != count || stored.sides.len() != count || listed != count as u64 {
            return Err("a tile's lists differ in length");
        }
        let vertices = (stored.points.iter().zip(stored.heights).zip(stored.sides))
            .map(|((&point, y), side)| {
                let side = match side {
                    WALL => Side::Wall,
                    BORDER => Side::Border,
                    twin => Side::Twin(u32::try_from(twin).unwrap_or(u32::MAX)),
                };
                Vertex { point, y, side }
            })
            .collect();
        let mut end = 0;
        let faces = (stored.faces.into_iter().zip(0..))
            .map(|((count, ground, layer), origin)| {
                end += count;
                Face { vertices: end - count..end, ground, layer, origin }
            })
            .collect();
        let sheet = Sheet { vertices, faces, grounds: stored.grounds };
        let mut source = Self::new(stored.coordinates, sheet, stored.layers);
        (source.dropped, source.margins) = (stored.dropped, stored.margins);
        source.check(&stored.points)?;
        Ok(source)
    }
}

impl Source {
    /// Checks every invariant that the queries rely on.
    fn check(&self, points: &[DVec2]) -> Result<(), &'static str> {
        let Self { sheet, layers, margins, .. } = self;
        let placed = |point: DVec2, y: f32| {
            in_world(lift(point, y) / Vec3::splat(1.25)) && snap_coarse(point) == point
        };
        if !sheet.vertices.iter().all(|vertex| placed(vertex.point, vertex.y))
            || !margins.iter().all(|Margin(ends, y)| placed(ends[0], y[0]) && placed(ends[1], y[1]))
        {
            return Err("a vertex is out of range");
        }
        if !layers.iter().all(HeightGrid::is_sound) || !sheet.grounds.iter().all(Ground::is_sound) {
            return Err("a tile's heights or costs are out of range");
        }
        let mut ends = Vec::with_capacity(points.len());
        for (number, face) in sheet.face_numbers().zip(&sheet.faces) {
            let outline = &points[face.vertices.start as usize..face.vertices.end as usize];
            if outline.len() > MOST_VERTICES || !is_convex(outline) {
                return Err("a polygon is not convex");
            }
            if face.ground as usize >= sheet.grounds.len()
                || face.layer.is_some_and(|layer| layer as usize >= layers.len())
            {
                return Err("a polygon names ground that its tile lacks");
            }
            ends.extend(sheet.edges(number).map(|(_, [_, end])| end.point));
        }
        let paired = sheet.vertices.iter().zip(0..).all(|(vertex, edge)| match vertex.side {
            Side::Twin(twin) => (sheet.vertices.get(twin as usize)).is_some_and(|other| {
                other.side == Side::Twin(edge) && other.point == ends[edge as usize]
            }),
            _ => true,
        });
        if paired { Ok(()) } else { Err("two polygons disagree about their shared edge") }
    }
}
