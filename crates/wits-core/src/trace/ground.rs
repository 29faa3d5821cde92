//! The records of the level, the navmeshes and influence. They are large, so a file holds each once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Name, Vec2, Vec3};

/// A level's triangles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Terrain {
    /// One for each material of each part.
    pub surfaces: Arc<[Surface]>,
}

/// Triangles of one material, in a [`Terrain`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Surface {
    /// It is empty if they have none.
    pub material: String,
    /// The corners of each, counter-clockwise.
    pub triangles: Vec<[Vec3; 3]>,
}

/// The polygons of one tile of a navmesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MeshTile {
    /// Which mesh, from the narrowest.
    pub mesh: u32,
    /// The radius that the mesh is for.
    pub radius: f32,
    /// Which of its tiles.
    pub tile: u32,
    /// There are none in a tile that is gone.
    pub polygons: Arc<[MeshPolygon]>,
}

/// One convex polygon of a [`MeshTile`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MeshPolygon {
    /// Its vertices in order.
    pub points: Vec<Vec3>,
    /// The places of the vertices at which a side with no polygon across it starts.
    pub walls: Vec<u16>,
    /// What a meter of it costs.
    pub cost: f32,
    /// Its kind of ground.
    pub kind: Option<Name>,
}

/// The obstacles and links on the navmeshes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Fixtures {
    /// Each one's outline in X and Z, and its bottom and top unless it has none.
    pub obstacles: Vec<(Vec<Vec2>, Option<[f32; 2]>)>,
    /// The links.
    pub links: Vec<Passage>,
}

/// One link of the [`Fixtures`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Passage {
    /// Its start and its end.
    pub ends: [Vec3; 2],
    /// Such as `ladder`.
    pub kind: Option<Name>,
    /// Whether it also leads back.
    pub is_two_way: bool,
    /// Whether it is switched on.
    pub is_enabled: bool,
}

/// One layer of an influence map, coarsely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heat {
    /// The layer's name, after that of its owner if it has one.
    pub name: Name,
    /// The lowest corner of the first cell.
    pub corner: Vec3,
    /// In meters.
    pub cell_size: f32,
    /// The cells in a row, which runs along X.
    pub columns: u32,
    /// The greatest size of a value.
    pub peak: f32,
    /// Row by row, in 127ths of the peak, each with the bits of an `i8`. With no peak there are none.
    #[serde(with = "serde_bytes")]
    cells: Vec<u8>,
}

impl Heat {
    /// A layer from its values, row by row.
    pub fn new(name: Name, corner: Vec3, cell_size: f32, columns: u32, values: &[f32]) -> Self {
        // Finite numbers of one sign order as their bits do, and whole numbers compare faster.
        let peak = f32::from_bits(values.iter().map(|it| it.abs().to_bits()).max().unwrap_or(0));
        let (values, scale) = (if peak > 0.0 { values } else { &[] }, 127.0 / peak);
        let cells = values.iter().map(|it| (it * scale + 0.5f32.copysign(*it)) as i8 as u8);
        Self { name, corner, cell_size, columns, peak, cells: cells.collect() }
    }

    /// How many rows it has.
    pub fn rows(&self) -> u32 {
        (self.cells.len() as u32).checked_div(self.columns).unwrap_or(0)
    }

    /// A cell's value, and 0 outside the grid.
    pub fn value(&self, column: u32, row: u32) -> f32 {
        let index = u64::from(row) * u64::from(self.columns) + u64::from(column);
        let cell = usize::try_from(index).ok().and_then(|index| self.cells.get(index));
        let cell = cell.filter(|_| column < self.columns);
        cell.map_or(0.0, |&cell| f32::from(cell as i8) / 127.0 * self.peak)
    }
}
