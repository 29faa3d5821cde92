//! One tile of a navmesh, in its three forms: as baked ([`source`]), cut by areas and obstacles
//! ([`cut`], [`surface`]), and joined to its neighbors ([`Tile`]).

pub(crate) mod cut;
pub(crate) mod cutter;
pub(crate) mod heights;
pub(crate) mod sheet;
pub(crate) mod source;
pub(crate) mod surface;

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use self::source::Source;
use self::surface::Surface;

/// A polygon of the mesh, until the next change to its tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PolygonRef {
    pub(crate) tile: u32,
    pub(crate) index: u32,
}

/// A half-edge of the mesh, until the next change near its tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EdgeRef {
    pub(crate) tile: u32,
    pub(crate) index: u32,
}

/// One side of a polygon, from `point` to the start of the next. Two fit in a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub(crate) point: DVec2,
    /// The same edge in the polygon across it; for a wall, the next wall along the outline.
    pub(crate) across: EdgeRef,
    pub(crate) polygon: u32,
    /// The way to the polygon's next edge: 1, or back to its first.
    pub(crate) step: i16,
    pub(crate) flags: u16,
}

impl Edge {
    pub(crate) const WALL: u16 = 1;
    /// The wall starts at a corner that paths can bend around.
    pub(crate) const STARTS_AT_CORNER: u16 = 2;
    /// The wall ends at such a corner.
    pub(crate) const ENDS_AT_CORNER: u16 = 4;

    #[inline]
    pub(crate) fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub(crate) fn is_wall(&self) -> bool {
        self.has(Self::WALL)
    }

    /// The index of the next edge, given this one's.
    #[inline]
    pub(crate) fn next(&self, index: u32) -> u32 {
        index.wrapping_add_signed(self.step.into())
    }
}

/// How a tile's edges are numbered, once the vertices of its neighbors are in its borders.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// Where each polygon's edges start, and where the last one's end.
    pub(crate) starts: Vec<u32>,
    /// The height at the start of each edge.
    pub(crate) heights: Vec<f32>,
    /// The edges that may meet another layer or tile, ordered by their start.
    pub(crate) borders: Vec<u32>,
    /// The neighbors' vertices that were put in, by the surface's edge.
    pub(crate) splits: Vec<(u32, DVec2)>,
}

/// A piece of a tile's ground that continues in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Join {
    pub(crate) piece: u32,
    pub(crate) tile: u32,
    pub(crate) other_piece: u32,
}

/// A tile in a mesh. Cloning shares all of its data.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub(crate) edges: Arc<[Edge]>,
    pub(crate) layout: Arc<Layout>,
    pub(crate) surface: Arc<Surface>,
    pub(crate) source: Arc<Source>,
    pub(crate) joins: Arc<[Join]>,
}

impl Tile {
    /// A tile that has yet to be cut and joined.
    pub(crate) fn new(source: Arc<Source>) -> Self {
        Self {
            edges: Arc::new([]),
            layout: Arc::default(),
            surface: Arc::default(),
            source,
            joins: Arc::new([]),
        }
    }

    /// The numbers of a polygon's edges.
    #[inline]
    pub(crate) fn edge_range(&self, polygon: u32) -> std::ops::Range<u32> {
        self.layout.starts[polygon as usize]..self.layout.starts[polygon as usize + 1]
    }

    #[inline]
    pub(crate) fn edges_of(&self, polygon: u32) -> &[Edge] {
        let range = self.edge_range(polygon);
        &self.edges[range.start as usize..range.end as usize]
    }

    /// The height of a polygon's ground at a point.
    #[inline]
    pub(crate) fn height(&self, polygon: u32, point: DVec2) -> f32 {
        match self.surface.polygons[polygon as usize].height_range {
            [low, high] if low == high => low,
            _ => self.surface.sheet.height(polygon, point, &self.source.layers),
        }
    }
}
