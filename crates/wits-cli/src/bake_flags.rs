//! The flags that `bake`, `path` and `new` share, and the navmesh that they lead to.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use clap::Args;
use serde_json::Value;
use wits::{BakeSettings, Error, ImportSettings, Level, Material, NavMesh, UpAxis};

use crate::failure::{Failure, warn};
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
        let (import, name) = (self.import_settings(), wording::file_name(path));
        let mut _spinner = progress::spinner(&format!("Reading {name}"));
        let level = (!is_baked).then(|| Level::load_with(path, &import));
        let level = level.transpose().map_err(setting_notes::as_flags)?;
        if let Some(level) = &level {
            // Before the bake, since that of a level in centimeters takes minutes.
            drop(_spinner);
            level.doubts(&import).iter().for_each(|doubt| warn(&setting_notes::as_hint(doubt)));
            _spinner = progress::spinner(&format!("Baking {name}"));
        }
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

    pub(crate) fn first_given(&self) -> Option<String> {
        self.given().next().map(|(key, _)| match key {
            "materials" => "--material".to_owned(),
            _ => format!("--{}", key.replace('_', "-")),
        })
    }

    /// The flags that were given, as the `navigation` object of a scenario.
    pub(crate) fn as_navigation(&self) -> String {
        object(self.given())
    }

    /// Each flag that was given, as a scenario's key and its value in JSON.
    fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        let amount = |value: Option<f32>| value.map(|value| value.to_string());
        let switch = |is_on: bool| is_on.then(|| "true".to_owned());
        let up = |axis: UpAxis| if axis == UpAxis::Z { r#""z""# } else { r#""y""# }.to_owned();
        let materials = self.material.iter().map(|(name, material)| match material.walkable {
            true => (name.as_str(), object([("cost", material.cost.to_string())])),
            false => (name.as_str(), object([("walkable", "false".to_owned())])),
        });
        let materials: BTreeMap<&str, String> = materials.collect();
        let flags = [
            ("radius", amount(self.radius)),
            ("height", amount(self.height)),
            ("climb", amount(self.climb)),
            ("slope", amount(self.slope)),
            ("cell_size", amount(self.cell_size)),
            ("cell_height", amount(self.cell_height)),
            ("tile_cells", self.tile_cells.map(|cells| cells.to_string())),
            ("min_island_area", amount(self.min_island_area)),
            ("scale", amount(self.scale)),
            ("up", self.up.map(up)),
            ("materials", (!materials.is_empty()).then(|| object(materials))),
            ("fill_solids", switch(self.fill_solids)),
            ("authored", switch(self.authored)),
        ];
        flags.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

/// A JSON object on one line, from values that are JSON already.
fn object<'a>(entries: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let entries = entries.into_iter().map(|(key, value)| format!("{}: {value}", Value::from(key)));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
}
