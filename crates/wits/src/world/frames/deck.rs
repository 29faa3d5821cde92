//! What all frames of one type share.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wits_core::trace::{self, Record, Surface, Trace};
use wits_core::{Bounds, Error, Vec3, state_hash};
use wits_nav::{BakeSettings, Level, NavMesh, NavMeshSet, Obstacle};
use wits_sense::LevelGeometry;

/// The ground and the walls of one type of vehicle, in its own coordinates. It is baked once, and all its
/// [frames](crate::World::add_frame) share it, in memory and in a save. Cloning it is cheap.
///
/// ```
/// use wits::prelude::*;
///
/// let mut raft = Level::new();
/// raft.add("planks", Part::floor(Vec2::new(-3.0, -8.0), Vec2::new(3.0, 8.0), 1.0))?;
/// let deck = Deck::bake(&raft, &BakeSettings::for_radius(0.4))?;
/// assert!(deck.navigation().meshes()[0].nearest(Vec3::Y).is_some());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Deck(Arc<Shared>);

struct Shared {
    parts: Parts,
    // These follow from the parts.
    geometry: LevelGeometry,
    hash: u64,
    /// A sphere that holds it all.
    center: Vec3,
    radius: f32,
}

#[derive(Serialize, Deserialize)]
struct Parts {
    navigation: NavMeshSet,
    surfaces: Arc<[Surface]>,
}

impl Deck {
    /// Bakes a level for one size of agent, with the errors of [`NavMesh::bake`].
    pub fn bake(level: &Level, settings: &BakeSettings) -> Result<Self, Error> {
        Ok(Self::new(NavMesh::bake(level, settings)?, level))
    }

    /// A deck of meshes that are baked already, with any areas, obstacles and links on them. The level's
    /// triangles block sight and sound; it may be empty.
    pub fn new(navigation: impl Into<NavMeshSet>, level: &Level) -> Self {
        let mut trace = Trace::new();
        level.describe(&mut trace);
        let surfaces = match trace.records() {
            [Record::Terrain(terrain)] => terrain.surfaces.clone(),
            _ => Arc::default(),
        };
        Self::of(Parts { navigation: navigation.into(), surfaces })
    }

    fn of(mut parts: Parts) -> Self {
        parts.navigation.build_index();
        let meshes = parts.navigation.meshes();
        let triangles = || parts.surfaces.iter().flat_map(|it| it.triangles.iter().copied());
        let mut geometry = LevelGeometry::from_triangles(triangles().collect());
        geometry.set_obstacles(meshes[0].features::<Obstacle>().map(|(_, obstacle)| obstacle));
        let ground = meshes.iter().map(NavMesh::bounds).fold(Bounds::EMPTY, Bounds::union);
        let heads = ground.grown(Vec3::Y * meshes[0].settings().height);
        let bounds = heads.union(Bounds::of(triangles().flatten()));
        let (center, radius) = match bounds.is_empty() {
            true => (Vec3::ZERO, 0.0),
            false => (bounds.center(), 0.5 * bounds.size().length()),
        };
        let hash = state_hash(&(parts.navigation.state_hash(), &parts.surfaces));
        Self(Arc::new(Shared { parts, geometry, hash, center, radius }))
    }

    /// Its meshes, for queries in its own coordinates.
    pub fn navigation(&self) -> &NavMeshSet {
        &self.0.parts.navigation
    }

    pub(in crate::world) fn geometry(&self) -> &LevelGeometry {
        &self.0.geometry
    }

    /// Equal decks have the same.
    pub(in crate::world) fn hash(&self) -> u64 {
        self.0.hash
    }

    pub(super) fn sphere(&self) -> (Vec3, f32) {
        (self.0.center, self.0.radius)
    }

    pub(super) fn record(&self) -> trace::Deck {
        let (mut trace, mut record) = (Trace::new(), trace::Deck::default());
        self.navigation().describe(&mut trace);
        let tiles = trace.records().iter().filter_map(|record| match record {
            Record::MeshTile(tile) if tile.mesh == 0 => Some(tile.polygons.iter().cloned()),
            _ => None,
        });
        (record.id, record.polygons) = (self.hash(), tiles.flatten().collect());
        record.surfaces = self.0.parts.surfaces.clone();
        record
    }
}

impl Serialize for Deck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.parts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Deck {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Parts::deserialize(deserializer).map(Self::of)
    }
}

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deck").field("navigation", self.navigation()).finish_non_exhaustive()
    }
}
