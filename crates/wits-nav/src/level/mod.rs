//! A level's geometry, and the readers of its file formats.

mod doubts;
mod explain;
mod gltf;
mod import;
mod obj;
mod part;
mod polygon;
mod tile_map;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use wits_core::{Bounds, Error, ErrorKind, nearest_name};

pub use import::{ImportSettings, UpAxis};
pub use part::Part;
pub(crate) use tile_map::{Terrain, TileMap};

/// The name of triangles that were given none. It is also OBJ's name for its default group.
const DEFAULT_NAME: &str = "default";

pub(crate) fn check_triangle_count(count: u64) -> Result<(), Error> {
    check_count(count, 10_000_000, "triangles")
}

fn check_vertex_count(count: u64) -> Result<(), Error> {
    check_count(count, 30_000_000, "vertices")
}

fn check_count(count: u64, most: u64, what: &str) -> Result<(), Error> {
    if count <= most {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::TooLarge,
        format!("the level has more than the limit of {most} {what}"),
    )
    .with_help("export only the collision geometry, or bake the level in pieces"))
}

/// The geometry that a navmesh is baked from: named [`Part`]s, or a tile map.
///
/// Clones share their triangles, so cloning is cheap.
///
/// ```
/// use wits_core::{Vec2, Vec3};
/// use wits_nav::{Level, Part};
///
/// let mut level = Level::new();
/// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0).with_material("grass"))?;
/// level.add("wall", Part::cuboid(Vec3::new(9.0, 0.0, 0.0), Vec3::new(10.0, 3.0, 20.0)))?;
///
/// let changed = level.remove("wall")?;
/// assert_eq!(changed.size(), Vec3::new(1.0, 3.0, 20.0));
/// assert_eq!(level.triangle_count(), 2);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Level {
    /// Empty in a tile map.
    parts: Vec<Arc<Part>>,
    tile_map: Option<Arc<TileMap>>,
}

impl Level {
    /// A level with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A level of one part, named `default`. See [`Part::new`].
    pub fn from_triangles(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self, Error> {
        let mut level = Self::new();
        level.add(DEFAULT_NAME, Part::new(vertices, triangles)?)?;
        Ok(level)
    }

    /// Adds a part and returns its bounds, which are what to bake again. Parts may share a name.
    ///
    /// It is an error if the part has a coordinate that is not finite, or the level is a tile map.
    pub fn add(&mut self, name: &str, part: Part) -> Result<Bounds, Error> {
        self.check_has_parts()?;
        let part = part.checked_as(name)?;
        let changed = part.bounds();
        self.parts.push(Arc::new(part));
        Ok(changed)
    }

    /// Removes every part of a name and returns their bounds, which are what to bake again.
    ///
    /// It is an error if no part has the name.
    pub fn remove(&mut self, name: &str) -> Result<Bounds, Error> {
        self.first_named(name)?;
        let removed = self.parts.extract_if(.., |part| part.name() == name);
        Ok(removed.map(|part| part.bounds()).fold(Bounds::EMPTY, Bounds::union))
    }

    /// Puts one part in the place of all the parts of a name. Returns the bounds of the old and the
    /// new together, which are what to bake again.
    ///
    /// It fails where [`add`](Self::add) or [`remove`](Self::remove) would, and then changes nothing.
    pub fn replace(&mut self, name: &str, part: Part) -> Result<Bounds, Error> {
        let place = self.first_named(name)?;
        let part = part.checked_as(name)?;
        let changed = self.remove(name)?.union(part.bounds());
        self.parts.insert(place, Arc::new(part));
        Ok(changed)
    }

    /// The parts, in the order they were read or added. A tile map has none.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().map(Arc::as_ref)
    }

    /// The corners of every triangle, part by part.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.parts().flat_map(|part| {
            let corners =
                |triangle: &[u32; 3]| triangle.map(|index| part.vertices()[index as usize]);
            part.triangles().iter().map(corners)
        })
    }

    /// How many triangles all the parts have.
    pub fn triangle_count(&self) -> usize {
        self.parts().map(|part| part.triangles().len()).sum()
    }

    /// The box around all triangles, or a tile map's rectangle at height 0.
    pub fn bounds(&self) -> Bounds {
        match self.tile_map() {
            Some(map) => map.bounds(),
            None => self.parts().map(Part::bounds).fold(Bounds::EMPTY, Bounds::union),
        }
    }

    /// The names of the materials on the level's triangles, sorted, each once.
    pub fn materials(&self) -> Vec<&str> {
        let names = self.parts().flat_map(Part::material_names).map(String::as_str);
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether the level is a grid of cells, with no triangles.
    pub fn is_tile_map(&self) -> bool {
        self.tile_map.is_some()
    }

    pub(crate) fn tile_map(&self) -> Option<&TileMap> {
        self.tile_map.as_deref()
    }

    fn check_has_parts(&self) -> Result<(), Error> {
        if self.is_tile_map() {
            return Err(Error::invalid("a tile map has no parts to add, remove or replace")
                .with_help("to block some of its ground, add an obstacle to the navmesh"));
        }
        Ok(())
    }

    fn first_named(&self, name: &str) -> Result<usize, Error> {
        const MOST_LISTED: usize = 10;
        self.check_has_parts()?;
        self.parts().position(|part| part.name() == name).ok_or_else(|| {
            let names: BTreeSet<&str> = self.parts().map(Part::name).collect();
            let help = match nearest_name(name, names.iter().copied()) {
                Some(nearest) => format!("did you mean \"{nearest}\"?"),
                None if names.is_empty() => "the level is empty".to_owned(),
                None => {
                    let verb = if names.len() > MOST_LISTED { "include" } else { "are" };
                    let listed: Vec<&str> = names.into_iter().take(MOST_LISTED).collect();
                    format!("its parts {verb} \"{}\"", listed.join("\", \""))
                }
            };
            Error::invalid(format!("the level has no part named \"{name}\"")).with_help(help)
        })
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("parts", &self.parts.len())
            .field("triangles", &self.triangle_count())
            .field("is_tile_map", &self.is_tile_map())
            .field("bounds", &self.bounds())
            .finish()
    }
}
