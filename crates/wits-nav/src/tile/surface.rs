//! A tile's polygons after cutting, with what queries need to know about each.

use glam::DVec2;

use super::sheet::{Sheet, Side};
use super::source::Source;
use crate::ground::Kind;
use crate::plane::box_grid::BoxGrid;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Polygon {
    pub(crate) kind: Kind,
    pub(crate) cost: f32,
    /// The connected piece of the tile that it is in.
    pub(crate) piece: u32,
    pub(crate) height_range: [f32; 2],
    pub(crate) area: f32,
}

/// A connected piece of a tile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Piece {
    pub(crate) polygons: u32,
    pub(crate) area: f64,
    /// The baked piece that it is part of, and that piece's area, so that ground which obstacles
    /// have fenced off does not count as too small to keep.
    pub(crate) baked: u32,
    pub(crate) baked_area: f64,
}

/// An edge that may meet another layer or tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Border {
    pub(crate) ends: [DVec2; 2],
    pub(crate) polygon: u32,
    pub(crate) edge: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Surface {
    pub(crate) sheet: Sheet,
    pub(crate) polygons: Vec<Polygon>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) borders: Vec<Border>,
    pub(crate) grid: BoxGrid,
}

impl Surface {
    /// Surveys `sheet`, which was cut from `source`.
    pub(crate) fn new(sheet: Sheet, source: &Source) -> Self {
        let (baked_piece_of, baked_count) = source.sheet.pieces();
        let mut baked_areas = vec![0.0; baked_count as usize];
        for (face, &piece) in source.sheet.face_numbers().zip(&baked_piece_of) {
            baked_areas[piece as usize] += source.sheet.area(face);
        }

        let (piece_of, count) = sheet.pieces();
        let kinds: Vec<_> = sheet.grounds.iter().map(|ground| Kind::of(ground.kind())).collect();
        let mut pieces = vec![Piece::default(); count as usize];
        let mut polygons = Vec::with_capacity(sheet.faces.len());
        let mut borders = Vec::new();
        for ((number, face), piece) in sheet.face_numbers().zip(&sheet.faces).zip(piece_of) {
            let area = sheet.area(number);
            let totals = &mut pieces[piece as usize];
            totals.polygons += 1;
            totals.area += area;
            totals.baked = baked_piece_of[face.origin as usize];
            totals.baked_area = baked_areas[totals.baked as usize];
            polygons.push(Polygon {
                kind: kinds[face.ground as usize],
                cost: sheet.grounds[face.ground as usize].cost(),
                piece,
                height_range: sheet.height_range(number, &source.layers),
                area: area as f32,
            });
            let open = sheet.edges(number).filter(|(_, [start, _])| start.side == Side::Border);
            borders.extend(open.map(|(edge, ends)| Border {
                ends: ends.map(|end| end.point),
                polygon: number,
                edge,
            }));
        }
        let grid = BoxGrid::new(sheet.face_numbers().map(|face| sheet.rect(face)).collect());
        Self { sheet, polygons, pieces, borders, grid }
    }
}
