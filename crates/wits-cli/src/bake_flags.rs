//! The flags that `bake` and `path` share, and the navmesh that they lead to.

use std::path::Path;
use std::time::Instant;

use clap::Args;
use wits::{BakeSettings, Error, ImportSettings, Level, Material, NavMesh, UpAxis};

use crate::failure::Failure;
use crate::flag_values::{self, number};
use crate::outputs::has_extension;
use crate::{progress, setting_notes, wording};

#[derive(Args)]
#[command(next_help_heading = "Baking (lengths in meters)")]
pub(crate) struct BakeFlags {
    /// How far the mesh keeps from walls [default: 0.6; 0 for a tile map or with --authored]
    #[arg(long, value_name = "M", value_parser = number)]
    radius: Option<f32>,
    /// The headroom that the agent needs [default: 2]
    #[arg(long, value_name = "M", value_parser = number)]
    height: Option<f32>,
    /// The highest step that it takes [default: 0.9]
    #[arg(long, value_name = "M", value_parser = number)]
    climb: Option<f32>,
    /// The steepest ground that it walks [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = number)]
    slope: Option<f32>,
    /// The width of a voxel; half the radius suits most levels [default: 0.3]
    #[arg(long, value_name = "M", value_parser = number)]
    cell_size: Option<f32>,
    /// The height of a voxel [default: 0.2]
    #[arg(long, value_name = "M", value_parser = number)]
    cell_height: Option<f32>,
    /// The width of a tile, in cells [default: 64]
    #[arg(long, value_name = "N")]
    tile_cells: Option<u32>,
    /// Leave out smaller islands [default: 64 cells; 0 for a tile map or with --authored]
    #[arg(long, value_name = "M²", value_parser = number)]
    min_island_area: Option<f32>,
    /// Meters per unit of the file [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = number)]
    scale: Option<f32>,
    /// The file's up axis; all points given and printed are Y up [default: y]
    #[arg(long, value_name = "y|z", value_parser = flag_values::up_axis)]
    up: Option<UpAxis>,
    /// Give ground of a material a cost per meter, or close it; may be repeated
    #[arg(long, value_name = "NAME=COST|blocked", value_parser = flag_values::material)]
    material: Vec<(String, Material)>,
    /// Leave no mesh inside closed solids
    #[arg(long)]
    fill_solids: bool,
    /// Take the file's faces as the finished navmesh
    #[arg(long)]
    authored: bool,
}

/// A navmesh, baked or read.
pub(crate) struct Loaded {
    pub(crate) mesh: NavMesh,
    /// `None` for a `.navmesh` file.
    pub(crate) level: Option<Level>,
    /// How long the bake took without reading the level, or how long the navmesh took to read.
    pub(crate) seconds: f64,
}

impl BakeFlags {
    pub(crate) fn scale(&self) -> f32 {
        self.scale.unwrap_or(1.0)
    }

    #[expect(clippy::disallowed_methods, reason = "the time is only reported")]
    pub(crate) fn load(&self, path: &Path) -> Result<Loaded, Failure> {
        let is_baked = has_extension(path, &["navmesh"]);
        if is_baked && let Some(flag) = self.first_given() {
            let error = Error::invalid(format!(
                "{flag} is a bake flag, but a .navmesh file is baked already"
            ));
            return Err(error
                .in_file(path)
                .with_help("leave the flag out, or give the level in place of the navmesh")
                .into());
        }
        let _spinner = progress::spinner(&format!(
            "{} {}",
            if is_baked { "Reading" } else { "Baking" },
            wording::file_name(path)
        ));
        let level = (!is_baked).then(|| Level::load_with(path, &self.import_settings()));
        let level = level.transpose().map_err(setting_notes::as_flags)?;
        let start = Instant::now();
        let mesh = match &level {
            Some(level) => {
                NavMesh::bake(level, &self.bake_settings()).map_err(setting_notes::as_flags)?
            }
            None => NavMesh::load(path)?,
        };
        Ok(Loaded { mesh, level, seconds: start.elapsed().as_secs_f64() })
    }

    fn import_settings(&self) -> ImportSettings {
        let mut settings = ImportSettings::default();
        settings.scale = self.scale();
        settings.up = self.up.unwrap_or_default();
        settings
    }

    fn bake_settings(&self) -> BakeSettings {
        let mut settings = BakeSettings::default();
        settings.radius = self.radius;
        settings.height = self.height.unwrap_or(settings.height);
        settings.climb = self.climb.unwrap_or(settings.climb);
        settings.slope = self.slope.unwrap_or(settings.slope);
        settings.cell_size = self.cell_size.unwrap_or(settings.cell_size);
        settings.cell_height = self.cell_height.unwrap_or(settings.cell_height);
        settings.tile_cells = self.tile_cells.unwrap_or(settings.tile_cells);
        settings.min_island_area = self.min_island_area;
        settings.materials = self.material.iter().cloned().collect();
        settings.fill_solids = self.fill_solids;
        settings.authored = self.authored;
        settings
    }

    fn first_given(&self) -> Option<&'static str> {
        let flags = [
            ("--radius", self.radius.is_some()),
            ("--height", self.height.is_some()),
            ("--climb", self.climb.is_some()),
            ("--slope", self.slope.is_some()),
            ("--cell-size", self.cell_size.is_some()),
            ("--cell-height", self.cell_height.is_some()),
            ("--tile-cells", self.tile_cells.is_some()),
            ("--min-island-area", self.min_island_area.is_some()),
            ("--scale", self.scale.is_some()),
            ("--up", self.up.is_some()),
            ("--material", !self.material.is_empty()),
            ("--fill-solids", self.fill_solids),
            ("--authored", self.authored),
        ];
        flags.into_iter().find(|&(_, given)| given).map(|(flag, _)| flag)
    }
}
