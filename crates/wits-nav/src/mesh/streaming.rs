//! Tiles that come and go, for streamed worlds.

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};
use wits_core::stored::Format;
use wits_core::{Bounds, Error};

use super::NavMesh;
use crate::bake::settings::BakeSettings;
use crate::plane::lattice::lift;
use crate::tile::source::Source;

const FORMAT: Format = Format { name: "navmesh tile", magic: *b"WITSTILE", version: 1 };

/// A tile's place in its mesh's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TileId {
    /// Its column, counted along X.
    pub x: i32,
    /// Its row, counted along Z.
    pub z: i32,
}

/// One baked tile, apart from its mesh and without areas or obstacles. Cloning is cheap.
///
/// ```
/// # use wits_nav::*;
/// # use wits_core::{Vec2, Vec3};
/// # let mut level = Level::new();
/// # level.add("plain", Part::floor(Vec2::ZERO, Vec2::splat(100.0), 0.0))?;
/// let mut mesh = NavMesh::bake(&level, &BakeSettings::default())?;
/// let far: Vec<_> = mesh.tiles().filter(|tile| tile.bounds().min.x > 50.0).map(|tile| tile.id()).collect();
/// let dropped = mesh.drop_tiles(far);
/// assert!(mesh.nearest(Vec3::new(90.0, 0.0, 50.0)).is_none());
///
/// mesh.load_tiles(dropped)?;
/// assert!(mesh.nearest(Vec3::new(90.0, 0.0, 50.0)).is_some());
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
pub struct NavTile {
    settings: Arc<BakeSettings>,
    source: Arc<Source>,
}

impl std::fmt::Debug for NavTile {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("NavTile").field("id", &self.id()).finish_non_exhaustive()
    }
}

impl NavTile {
    /// Its place in the grid.
    pub fn id(&self) -> TileId {
        TileId { x: self.source.coordinates.x, z: self.source.coordinates.y }
    }

    /// The box around its polygons' vertices.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.source.sheet.vertices.iter().map(|vertex| lift(vertex.point, vertex.y)))
    }

    /// The tile as the contents of a file.
    ///
    /// # Errors
    ///
    /// If it is too large for the format.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        FORMAT.encode(self)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or of a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        FORMAT.decode(bytes)
    }
}

impl NavMesh {
    /// The tiles that are loaded and have ground.
    pub fn tiles(&self) -> impl Iterator<Item = NavTile> {
        self.tiles.iter().filter_map(|tile| self.detach(&tile.source))
    }

    fn detach(&self, source: &Arc<Source>) -> Option<NavTile> {
        (!source.sheet.faces.is_empty())
            .then(|| NavTile { settings: self.settings.clone(), source: source.clone() })
    }

    /// Puts tiles into the mesh, in place of any with the same id. Features apply to them at once.
    ///
    /// # Errors
    ///
    /// If a tile was baked for another agent or on another grid. Then none is loaded.
    pub fn load_tiles(&mut self, tiles: impl IntoIterator<Item = NavTile>) -> Result<(), Error> {
        let shape = |s: &BakeSettings| {
            (
                s.radius,
                s.height,
                s.cell_size,
                s.tile_cells,
                s.authored,
                s.origin.map(|origin| (origin.x, origin.z)),
            )
        };
        let source = |tile: NavTile| {
            if shape(&tile.settings) == shape(&self.settings) {
                return Ok(tile.source);
            }
            let TileId { x, z } = tile.id();
            Err(Error::invalid(format!(
                "tile {x}, {z} was baked for another agent or on another grid"
            ))
            .with_help(
                "bake every part of a world with the same settings, and set `origin` in them",
            ))
        };
        let sources = tiles.into_iter().map(source).collect::<Result<_, _>>()?;
        self.replace_sources(sources);
        Ok(())
    }

    /// Takes tiles out of the mesh and returns them. Ids with no loaded ground are passed over.
    pub fn drop_tiles(&mut self, ids: impl IntoIterator<Item = TileId>) -> Vec<NavTile> {
        let tiles: Vec<_> = ids
            .into_iter()
            .filter_map(|id| self.detach(self.source_at(IVec2::new(id.x, id.z))?))
            .collect();
        self.replace_sources(
            tiles.iter().map(|tile| Arc::new(Source::dropped(tile.source.coordinates))).collect(),
        );
        tiles
    }
}
