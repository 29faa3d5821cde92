//! The navmesh: its tiles, what is laid on them, and what is worked out from both.

mod edit;
mod explain;
mod history;
pub(crate) mod links;
mod overlay;
pub(crate) mod set;
mod stitch;
mod storage;
pub(crate) mod streaming;
mod survey;
mod topology;
pub(crate) mod view;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;

use self::history::History;
use self::links::Links;
use self::overlay::Overlay;
use self::survey::Survey;
use crate::bake::settings::BakeSettings;
use crate::index::schedule::IndexSchedule;
use crate::plane::box_grid::BoxGrid;
use crate::plane::rect::Rect;
use crate::threads;
use crate::tile::Tile;
use crate::tile::cut::cut;
use crate::tile::cutter::Cutter;
use crate::tile::source::Source;
use crate::tile::surface::Surface;

/// The ground that one size of agent can walk, as convex polygons in tiles.
///
/// A clone shares every tile with the original until one of them changes it. No query panics: a
/// position that is not finite is off the mesh.
///
/// ```
/// use wits_core::{Vec2, Vec3};
/// use wits_nav::{BakeSettings, Level, NavMesh, Obstacle, Part};
///
/// let mut level = Level::new();
/// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0))?;
/// let mut mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?;
/// let (gate, well) = (Vec3::new(2.0, 0.0, 20.0), Vec3::new(38.0, 0.0, 20.0));
/// assert_eq!(mesh.path(gate, well).length(), 36.0);
///
/// let cart = mesh.add(Obstacle::cuboid(Vec3::new(20.0, 1.0, 20.0), Vec3::splat(2.0)))?;
/// assert!(mesh.path(gate, well).length() > 36.0);
/// mesh.remove(cart)?;
/// assert_eq!(mesh.path(gate, well).length(), 36.0);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone)]
pub struct NavMesh {
    settings: Arc<BakeSettings>,
    /// A tile keeps its place in this list for good, also while it is empty or dropped.
    pub(crate) tiles: Vec<Tile>,
    overlay: Overlay,
    history: History,
    pub(crate) index: IndexSchedule,

    // The rest follows from the above, whatever order the changes came in.
    places: Arc<BTreeMap<[i32; 2], u32>>,
    pub(crate) tile_grid: Arc<BoxGrid>,
    pub(crate) survey: Arc<Survey>,
    pub(crate) links: Arc<Links>,
    /// Differs between any two meshes that might answer differently. It only tells a search whether
    /// its buffers are still good, so it never affects a result.
    pub(crate) stamp: u64,
}

impl std::fmt::Debug for NavMesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("NavMesh");
        fields
            .field("radius", &self.radius())
            .field("revision", &self.revision())
            .field("stats", &self.stats());
        fields.finish_non_exhaustive()
    }
}

impl NavMesh {
    /// Puts tiles and features together into a mesh that has no index yet.
    pub(crate) fn assemble(
        settings: BakeSettings,
        sources: Vec<Arc<Source>>,
        overlay: Overlay,
    ) -> Self {
        let mut mesh = Self {
            settings: Arc::new(settings),
            tiles: sources.into_iter().map(Tile::new).collect(),
            overlay,
            history: History::default(),
            index: IndexSchedule::default(),
            places: Arc::default(),
            tile_grid: Arc::default(),
            survey: Arc::default(),
            links: Arc::default(),
            stamp: 0,
        };
        mesh.map_tiles();
        mesh.recut((0..mesh.tiles.len() as u32).collect(), &[]);
        mesh
    }

    /// The settings that it was baked with, with every default filled in.
    pub fn settings(&self) -> &BakeSettings {
        &self.settings
    }

    /// The radius of the agents that it is for.
    pub fn radius(&self) -> f32 {
        self.settings.radius.unwrap_or(0.0)
    }

    pub(crate) fn source_at(&self, coordinates: IVec2) -> Option<&Arc<Source>> {
        self.places.get(&coordinates.to_array()).map(|&tile| &self.tiles[tile as usize].source)
    }

    /// Puts baked tiles in place of those at their coordinates. Returns how many there were.
    pub(crate) fn replace_sources(&mut self, sources: Vec<Arc<Source>>) -> usize {
        if sources.is_empty() {
            return 0;
        }
        self.history.begin_revision();
        let (mut changed, mut vacated) = (Vec::new(), Vec::new());
        for source in sources {
            let fresh = self.tiles.len() as u32;
            let tile = *Arc::make_mut(&mut self.places)
                .entry(source.coordinates.to_array())
                .or_insert(fresh);
            if tile == fresh {
                self.tiles.push(Tile::new(Arc::default()));
            }
            let old = std::mem::replace(&mut self.tiles[tile as usize].source, source);
            self.history.note_tile(&old, &self.tiles[tile as usize].source);
            vacated.push(old.bounds);
            changed.push(tile);
        }
        let count = changed.len();
        self.map_tiles();
        self.recut(changed, &vacated);
        count
    }

    fn map_tiles(&mut self) {
        let sources = self.tiles.iter().map(|tile| &tile.source);
        self.places = Arc::new(
            sources.clone().map(|source| source.coordinates.to_array()).zip(0..).collect(),
        );
        self.tile_grid = Arc::new(BoxGrid::new(sources.map(|source| source.bounds).collect()));
    }

    /// Cuts the `changed` tiles anew and brings all that depends on them up to date. `vacated` is
    /// where they used to reach.
    fn recut(&mut self, mut changed: Vec<u32>, vacated: &[Rect]) {
        changed.sort_unstable();
        changed.dedup();
        let surfaces = threads::map_light(&changed, |&tile| {
            let source = &self.tiles[tile as usize].source;
            let margins: Vec<_> =
                source.margins.iter().map(|margin| Cutter::margin(margin, self.radius())).collect();
            let laid =
                self.overlay.cutters().filter(|cutter| cutter.bounds.overlaps(source.bounds));
            let cutters: Vec<_> = margins.iter().chain(laid).collect();
            Arc::new(Surface::new(cut(source, &cutters), source))
        });
        for (&tile, surface) in changed.iter().zip(surfaces) {
            self.tiles[tile as usize].surface = surface;
        }
        self.stitch(&changed, vacated);
        self.survey =
            Arc::new(Survey::new(&self.tiles, self.settings.min_island_area.unwrap_or(0.0)));
        self.index = IndexSchedule::default();
        self.attach_links();
    }

    fn attach_links(&mut self) {
        self.links = Arc::new(Links::new(self));
        self.restamp();
    }

    pub(crate) fn restamp(&mut self) {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        self.stamp = STAMPS.fetch_add(1, Ordering::Relaxed);
    }
}
