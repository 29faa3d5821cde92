//! What a bake is told about the agent and the level.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use wits_core::Error;

use crate::ground::check_cost;
use crate::plane::lattice::in_world;

/// How to turn a level into a navmesh for one size of agent. Lengths are in meters.
///
/// ```
/// use wits_nav::{BakeSettings, Material};
///
/// let mut settings = BakeSettings::for_radius(0.4);
/// settings.climb = 0.5;
/// settings.materials.insert("Mud".into(), Material::costing(4.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BakeSettings {
    /// How far the mesh keeps from walls and edges. `None` is 0.6 for level geometry, and 0 for a
    /// tile map or an authored mesh.
    pub radius: Option<f32>,
    /// The headroom that the agent needs. Default 2.
    pub height: f32,
    /// The highest step that it takes. Default 0.9.
    pub climb: f32,
    /// The steepest ground that it walks, in degrees. Default 45.
    pub slope: f32,
    /// The width of a voxel. Half the radius suits most levels. Default 0.3.
    pub cell_size: f32,
    /// The height of a voxel. Default 0.2.
    pub cell_height: f32,
    /// The width of a tile, in cells. Default 64.
    pub tile_cells: u32,
    /// Islands of fewer square meters are left out, such as the tops of tables. `None` is 64 cells
    /// for level geometry, and 0 for a tile map or an authored mesh.
    pub min_island_area: Option<f32>,
    /// Leaves no mesh inside closed solids, or those that are open only at the bottom.
    pub fill_solids: bool,
    /// Takes the level's faces as the finished navmesh.
    pub authored: bool,
    /// A corner of the voxel grid. `None` is the level's lowest corner. Meshes that exchange tiles
    /// need the same one.
    pub origin: Option<Vec3>,
    /// The materials that mark a kind of ground, by name. A tile map has one, `swamp`.
    pub materials: BTreeMap<String, Material>,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            radius: None,
            height: 2.0,
            climb: 0.9,
            slope: 45.0,
            cell_size: 0.3,
            cell_height: 0.2,
            tile_cells: 64,
            min_island_area: None,
            fill_solids: false,
            authored: false,
            origin: None,
            materials: BTreeMap::new(),
        }
    }
}

impl BakeSettings {
    /// The defaults for an agent of this radius, with cells of a size that divides it.
    pub fn for_radius(radius: f32) -> Self {
        let cells = (radius / 0.3 - 1e-3).ceil().max(2.0);
        Self { radius: Some(radius), cell_size: (radius / cells).max(0.05), ..Self::default() }
    }

    /// The defaults for a level whose faces are the finished navmesh.
    pub fn authored() -> Self {
        Self { authored: true, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let ranges = [
            ("radius", self.radius.unwrap_or(0.0), 0.0, 1000.0),
            ("height", self.height, 0.001, 1000.0),
            ("climb", self.climb, 0.0, 1000.0),
            ("slope", self.slope, 0.0, 89.9),
            ("cell_size", self.cell_size, 0.001, 100.0),
            ("cell_height", self.cell_height, 0.001, 100.0),
            ("tile_cells", self.tile_cells as f32, 8.0, 512.0),
            ("min_island_area", self.min_island_area.unwrap_or(0.0), 0.0, 1e9),
        ];
        if let Some((name, value, low, high)) =
            ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&value))
        {
            return Err(Error::invalid(format!(
                "{name} is {value}, but must be from {low} to {high}"
            )));
        }
        if self.origin.is_some_and(|origin| !in_world(origin)) {
            return Err(Error::invalid("the grid's origin must be within 100 km of 0, 0, 0"));
        }
        self.materials.iter().try_for_each(|(name, material)| {
            check_cost(material.cost, &format!("material {name:?}"))
        })
    }
}

/// What a material of the level means for walking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Material {
    /// The cost of a meter. Default 1.
    pub cost: f32,
    /// The kind that filters know it by. `None` is the material's own name.
    pub kind: Option<String>,
    /// Whether there is any mesh on it. Default true.
    pub walkable: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { cost: 1.0, kind: None, walkable: true }
    }
}

impl Material {
    /// Ground of which a meter costs `cost`.
    pub fn costing(cost: f32) -> Self {
        Self { cost, ..Self::default() }
    }

    /// Ground that nobody walks on.
    pub fn blocked() -> Self {
        Self { walkable: false, ..Self::default() }
    }
}
