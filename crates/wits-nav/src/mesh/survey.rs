//! What holds across all tiles: islands, totals, and one numbering of edges and polygons.
//!
//! It is worked out from each tile's summary, in time proportional to the number of tiles.

use crate::disjoint_sets::DisjointSets;
use crate::ground::{Filter, Kind};
use crate::tile::{EdgeRef, PolygonRef, Tile};

use super::NavMesh;

/// The island of ground that is too small to keep. Queries pass over it.
pub(crate) const HIDDEN: u32 = u32::MAX;

/// How many things lie in the tiles before one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offsets {
    pub(crate) edges: u32,
    pub(crate) polygons: u32,
    pieces: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    offsets: Vec<Offsets>,
    pub(crate) totals: Offsets,
    island_of_piece: Vec<u32>,
    pub(crate) islands: u32,
    /// The polygons that are not hidden.
    pub(crate) polygons: usize,
    /// The area up to and including each tile, of ground that is not hidden.
    pub(crate) running_area: Vec<f64>,
    /// Each kind of ground in use, with its lowest and highest cost.
    kinds: Vec<(Kind, [f32; 2])>,
}

impl Survey {
    pub(crate) fn new(tiles: &[Tile], min_island_area: f32) -> Self {
        let mut survey = Self::default();
        for tile in tiles {
            survey.offsets.push(survey.totals);
            survey.totals.edges += tile.edges.len() as u32;
            survey.totals.polygons += tile.surface.polygons.len() as u32;
            survey.totals.pieces += tile.surface.pieces.len() as u32;
            tile.surface
                .sheet
                .grounds
                .iter()
                .for_each(|ground| survey.note_ground(Kind::of(ground.kind()), ground.cost()));
        }
        survey.find_islands(tiles, min_island_area.into());

        let mut islands = survey.island_of_piece.iter();
        let mut area = 0.0;
        for tile in tiles {
            for (piece, _) in tile
                .surface
                .pieces
                .iter()
                .zip(&mut islands)
                .filter(|(_, island)| **island != HIDDEN)
            {
                area += piece.area;
                survey.polygons += piece.polygons as usize;
            }
            survey.running_area.push(area);
        }
        survey
    }

    fn note_ground(&mut self, kind: Kind, cost: f32) {
        match self.kinds.iter_mut().find(|known| known.0 == kind) {
            Some((_, [low, high])) => (*low, *high) = (low.min(cost), high.max(cost)),
            None => self.kinds.push((kind, [cost, cost])),
        }
    }

    fn find_islands(&mut self, tiles: &[Tile], min_area: f64) {
        let mut sets = DisjointSets::new(self.totals.pieces as usize);
        for (tile, offsets) in tiles.iter().zip(&self.offsets) {
            for join in tile.joins.iter() {
                sets.join(
                    offsets.pieces + join.piece,
                    self.offsets[join.tile as usize].pieces + join.other_piece,
                );
            }
        }
        let (set_of_piece, count) = sets.into_numbers();
        let mut areas = vec![0.0; count as usize];
        let mut counted = Vec::new();
        for (tile, offsets) in tiles.iter().zip(&self.offsets) {
            // A baked piece counts once, however many parts of it an island has.
            counted.clear();
            for (piece, &set) in
                tile.surface.pieces.iter().zip(&set_of_piece[offsets.pieces as usize..])
            {
                if let Err(place) = counted.binary_search(&(piece.baked, set)) {
                    counted.insert(place, (piece.baked, set));
                    areas[set as usize] += piece.baked_area;
                }
            }
        }
        let number = |&area: &f64| {
            self.islands += u32::from(area >= min_area);
            if area >= min_area { self.islands - 1 } else { HIDDEN }
        };
        let island_of_set: Vec<_> = areas.iter().map(number).collect();
        self.island_of_piece =
            set_of_piece.iter().map(|&set| island_of_set[set as usize]).collect();
    }

    #[inline]
    pub(crate) fn edge_number(&self, edge: EdgeRef) -> usize {
        (self.offsets[edge.tile as usize].edges + edge.index) as usize
    }

    #[inline]
    pub(crate) fn polygon_number(&self, polygon: PolygonRef) -> usize {
        (self.offsets[polygon.tile as usize].polygons + polygon.index) as usize
    }

    /// The lowest and highest cost of any ground under a filter. The highest may be infinite.
    pub(crate) fn rates(&self, filter: &Filter) -> [f32; 2] {
        let ranges = self
            .kinds
            .iter()
            .map(|&(kind, range)| filter.rule(kind).map_or(range, |cost| [cost; 2]));
        ranges.fold([f32::MAX, 0.0], |[low, high], range| [low.min(range[0]), high.max(range[1])])
    }
}

impl NavMesh {
    /// The number of the ground that can be walked to from a polygon, or [`HIDDEN`].
    #[inline]
    pub(crate) fn island(&self, polygon: PolygonRef) -> u32 {
        self.survey.island_of_piece[(self.survey.offsets[polygon.tile as usize].pieces
            + self.polygon(polygon).piece) as usize]
    }

    #[inline]
    pub(crate) fn is_shown(&self, polygon: PolygonRef) -> bool {
        self.island(polygon) != HIDDEN
    }
}
