//! From a level to a navmesh.

mod authored;
mod diagnosis;
mod erode;
mod floor;
mod grid;
mod layers;
mod margins;
mod palette;
mod plan;
mod polygons;
mod rasterize;
pub(crate) mod settings;
mod simplify;
mod solids;
mod tile_map;
mod triangles;
mod voxel;
mod weld;

use std::sync::Arc;

use wits_core::{Bounds, Error, ErrorKind};

use self::palette::Palette;
use self::settings::BakeSettings;
use crate::level::{Level, check_triangle_count};
use crate::mesh::NavMesh;
use crate::plane::lattice::{WORLD_LIMIT, flatten, in_world};
use crate::plane::rect::Rect;
use crate::tile::source::Source;

impl NavMesh {
    /// Makes a navmesh from level geometry, a tile map or an authored mesh, with its path index.
    ///
    /// With the `parallel` feature, tiles bake on the current rayon pool. The result is the same
    /// on any number of threads.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the level is too large, or no ground is found. The error says
    /// why, and what to try.
    pub fn bake(level: &Level, settings: &BakeSettings) -> Result<Self, Error> {
        settings.check()?;
        check_extent(level, level.bounds())?;
        let settings = resolve(settings, level);
        let palette = Palette::new(&settings);
        palette.check(&if level.is_tile_map() {
            vec![tile_map::SWAMP]
        } else {
            level.materials()
        })?;

        let mut tally = None;
        let mut sources = if let Some(map) = level.tile_map() {
            tile_map::trace(map, &palette, settings.tile_cells)
        } else if settings.authored {
            authored::adopt(level, &settings, &palette)
        } else {
            let (sources, counts) =
                voxel::bake_region(level, &settings, footprint(level.bounds()))?;
            tally = Some(counts);
            sources
        };
        sources.retain(|source| !source.sheet.faces.is_empty());
        let (had_faces, radius) = (!sources.is_empty(), settings.radius.unwrap_or(0.0));
        if settings.authored && radius > 0.0 {
            margins::add_margins(&mut sources, radius, settings.climb);
        }

        let mut mesh = Self::assemble(
            settings,
            sources.into_iter().map(Arc::new).collect(),
            Default::default(),
        );
        if mesh.stats().polygons == 0 {
            return Err(match tally {
                Some(tally) => diagnosis::explain_geometry(level, mesh.settings(), tally),
                None => diagnosis::explain_finished(level, mesh.settings(), had_faces),
            });
        }
        mesh.build_index();
        Ok(mesh)
    }

    /// A mesh with no ground, for a world in which everyone is on a moving frame.
    pub fn empty() -> Self {
        let settings =
            BakeSettings { origin: Some(Default::default()), ..BakeSettings::authored() };
        let mut mesh =
            Self::assemble(resolve(&settings, &Level::new()), Vec::new(), Default::default());
        mesh.build_index();
        mesh
    }

    /// Bakes the tiles again that geometry within `changed` bears on, and returns how many now
    /// differ. `level` is the whole level as it is now. Dropped tiles stay dropped.
    ///
    /// ```
    /// # use wits_nav::*;
    /// # use wits_core::{Vec2, Vec3};
    /// let mut level = Level::new();
    /// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
    /// level.add("wall", Part::cuboid(Vec3::new(9.5, 0.0, 0.0), Vec3::new(10.5, 3.0, 20.0)))?;
    /// let mut mesh = NavMesh::bake(&level, &BakeSettings::default())?;
    /// let (west, east) = (Vec3::new(3.0, 0.0, 9.0), Vec3::new(17.0, 0.0, 9.0));
    /// assert_eq!(mesh.path(west, east).status(), PathStatus::Unreachable);
    ///
    /// let rubble = level.remove("wall")?;
    /// mesh.rebake(&level, rubble)?;
    /// assert_eq!(mesh.path(west, east).points(), [west, east]);
    /// # Ok::<(), wits_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the mesh is from a tile map or authored, or the region is too large. The mesh is then
    /// unchanged.
    pub fn rebake(&mut self, level: &Level, changed: Bounds) -> Result<usize, Error> {
        let sources = self.bake_changes(level, changed)?;
        Ok(self.replace_sources(sources))
    }

    /// The tiles that [`Self::rebake`] would replace.
    pub(crate) fn bake_changes(
        &self,
        level: &Level,
        changed: Bounds,
    ) -> Result<Vec<Arc<Source>>, Error> {
        if self.settings().authored || level.is_tile_map() {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "a tile map or an authored mesh cannot be rebaked",
            )
            .with_help("add and remove obstacles on it instead"));
        }
        if changed.is_empty() {
            return Ok(Vec::new());
        }
        check_extent(level, changed.union(level.bounds()))?;
        let (mut sources, _) = voxel::bake_region(level, self.settings(), footprint(changed))?;
        sources.retain(|new| match self.source_at(new.coordinates) {
            Some(old) => !old.dropped && (old.sheet != new.sheet || old.layers != new.layers),
            None => !new.sheet.faces.is_empty(),
        });
        Ok(sources.into_iter().map(Arc::new).collect())
    }
}

/// Fills in the settings whose defaults depend on the level.
fn resolve(settings: &BakeSettings, level: &Level) -> BakeSettings {
    let mut settings = settings.clone();
    settings.authored |= level.is_tile_map();
    let (radius, island) = if settings.authored {
        (0.0, 0.0)
    } else {
        (0.6, 64.0 * settings.cell_size * settings.cell_size)
    };
    settings.radius.get_or_insert(radius);
    settings.min_island_area.get_or_insert(island);
    settings.origin.get_or_insert(level.bounds().min);
    settings
}

fn footprint(bounds: Bounds) -> Rect {
    Rect { min: flatten(bounds.min), max: flatten(bounds.max) }
}

fn check_extent(level: &Level, bounds: Bounds) -> Result<(), Error> {
    check_triangle_count(level.triangle_count() as u64)?;
    if bounds.is_empty() {
        return Err(Error::new(ErrorKind::NoGround, "no walkable ground: the level is empty")
            .with_help("add a part to it"));
    }
    match [bounds.min, bounds.max].into_iter().find(|&corner| !in_world(corner)) {
        Some(corner) => Err(diagnosis::explain_extent(
            level,
            format!("the level reaches {corner}, more than {WORLD_LIMIT} m from the origin"),
        )),
        None => Ok(()),
    }
}
