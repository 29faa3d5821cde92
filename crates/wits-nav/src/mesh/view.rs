//! The mesh as seen from outside, for drawing and reports.

use glam::Vec3;
use wits_core::Bounds;

use super::NavMesh;
use crate::ground::Ground;
use crate::plane::lattice::lift;
use crate::tile::{EdgeRef, PolygonRef};

/// The size of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshStats {
    /// Convex polygons.
    pub polygons: usize,
    /// Tiles that have ground.
    pub tiles: usize,
    /// Stretches of ground that cannot be walked between. Links do not join them.
    pub islands: usize,
    /// Square meters, seen from above.
    pub area: f32,
    /// The memory that the path index takes, or 0 while there is none.
    pub index_bytes: usize,
}

/// One convex polygon of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct PolygonView<'a> {
    mesh: &'a NavMesh,
    polygon: PolygonRef,
}

impl<'a> PolygonView<'a> {
    /// Its vertices in order. The ground between them may rise and fall: see [`NavMesh::height`].
    pub fn points(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        let mesh = self.mesh;
        mesh.sides(self.polygon).map(move |(edge, ..)| mesh.vertex(edge))
    }

    /// Its sides that have no polygon across them.
    pub fn walls(&self) -> impl Iterator<Item = [Vec3; 2]> + use<'a> {
        let mesh = self.mesh;
        let walls = mesh.sides(self.polygon).filter(|(_, edge, _)| edge.is_wall());
        walls.map(move |(edge, ..)| [mesh.vertex(edge), mesh.vertex(mesh.next_edge(edge))])
    }

    /// Its kind and cost.
    pub fn ground(&self) -> &'a Ground {
        self.mesh.ground_of(self.polygon)
    }

    /// The number of its island, below [`MeshStats::islands`]. A change to the mesh renumbers them.
    pub fn island(&self) -> u32 {
        self.mesh.island(self.polygon)
    }
}

impl NavMesh {
    /// Every polygon.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonView<'_>> {
        (0..self.tiles.len() as u32)
            .flat_map(|tile| self.polygons_in(tile))
            .map(|polygon| PolygonView { mesh: self, polygon })
    }

    /// The box around all vertices.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.polygons().flat_map(|polygon| polygon.points()))
    }

    /// Its size.
    pub fn stats(&self) -> MeshStats {
        MeshStats {
            polygons: self.survey.polygons,
            tiles: (0..self.tiles.len() as u32)
                .filter(|&tile| self.polygons_in(tile).next().is_some())
                .count(),
            islands: self.survey.islands as usize,
            area: self.survey.running_area.last().map_or(0.0, |&area| area as f32),
            index_bytes: self.index.ready().map_or(0, |index| index.bytes()),
        }
    }

    /// A tile's polygons, less the hidden ones.
    pub(crate) fn polygons_in(&self, tile: u32) -> impl Iterator<Item = PolygonRef> {
        let all = (0..self.tile(tile).surface.polygons.len() as u32)
            .map(move |index| PolygonRef { tile, index });
        all.filter(|&polygon| self.is_shown(polygon))
    }

    pub(crate) fn ground_of(&self, polygon: PolygonRef) -> &Ground {
        let sheet = &self.tile(polygon.tile).surface.sheet;
        &sheet.grounds[sheet.faces[polygon.index as usize].ground as usize]
    }

    /// Where an edge starts.
    pub(crate) fn vertex(&self, edge: EdgeRef) -> Vec3 {
        lift(self.edge(edge).point, self.tile(edge.tile).layout.heights[edge.index as usize])
    }
}
