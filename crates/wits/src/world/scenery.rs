//! What blocks sight and sound, unless the host answers from its own physics.

use std::sync::Arc;

use wits_core::{Geometry, OpenSpace, Placement, Vec3};
use wits_decide::Host;
use wits_nav::{Level, NavMesh, NavMeshSet, Obstacle};
use wits_sense::{LevelGeometry, MeshGeometry};

use super::frames::Frames;
use super::{State, World};

/// A triangle is a wall if its normal is within about 6 degrees of level.
const WALL_TILT: f32 = 0.1;

/// The level if there is one, or else the edges of the narrowest mesh; and the frames' decks.
#[derive(Clone, Copy)]
pub(super) struct Scenery<'a> {
    level: Option<&'a LevelGeometry>,
    edges: Option<MeshGeometry<'a>>,
    frames: &'a Frames,
}

impl<'a> Scenery<'a> {
    pub(super) fn new(
        level: Option<&'a LevelGeometry>,
        navigation: &'a NavMeshSet,
        frames: &'a Frames,
    ) -> Self {
        // A world of frames alone has no ground to have edges.
        let has_ground = |mesh: &&NavMesh| frames.is_empty() || mesh.polygons().next().is_some();
        Self {
            level,
            edges: navigation.meshes().first().filter(has_ground).map(MeshGeometry::new),
            frames,
        }
    }

    /// The edges of a mesh say nothing of a line that ends on a frame, beyond them.
    fn still(&self, ends: [Vec3; 2]) -> &dyn Geometry {
        let is_aboard = |&end: &Vec3| self.frames.any_near([end; 2], 0.0, |_| true);
        match (self.level, &self.edges) {
            (Some(level), _) => level,
            (None, Some(edges)) if !ends.iter().any(is_aboard) => edges,
            _ => &OpenSpace,
        }
    }

    /// Whether `test` holds for any deck near a segment, with the segment in the deck's own coordinates.
    fn any_deck(
        &self,
        ends: [Vec3; 2],
        meters: f32,
        mut test: impl FnMut(&LevelGeometry, [Vec3; 2]) -> bool,
    ) -> bool {
        self.frames.any_near(ends, meters, |it| {
            test(self.frames.deck_of(it).geometry(), ends.map(|end| it.placement.to_local(end)))
        })
    }
}

impl Geometry for Scenery<'_> {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let mut first = self.still([from, to]).cast_ray(from, to);
        self.any_deck([from, to], 0.0, |deck, [from, to]| {
            first = first.into_iter().chain(deck.cast_ray(from, to)).reduce(f32::min);
            false
        });
        first
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        !self.any_deck([from, to], 0.0, |deck, [from, to]| !deck.is_clear(from, to))
            && self.still([from, to]).is_clear(from, to)
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.still([center; 2]).overlaps_sphere(center, radius)
            || self.any_deck([center; 2], radius, |deck, [center, _]| {
                deck.overlaps_sphere(center, radius)
            })
    }
}

/// What blocks sight, for one who asks in a frame's coordinates.
pub(super) struct Outlook<'a> {
    pub(super) host: Option<&'a dyn Geometry>,
    pub(super) scenery: Scenery<'a>,
    pub(super) from: Option<Placement>,
}

impl Outlook<'_> {
    fn place(&self, point: Vec3) -> Vec3 {
        self.from.map_or(point, |frame| frame.to_world(point))
    }
}

impl Geometry for Outlook<'_> {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.host.unwrap_or(&self.scenery).cast_ray(self.place(from), self.place(to))
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.host.unwrap_or(&self.scenery).is_clear(self.place(from), self.place(to))
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.host.unwrap_or(&self.scenery).overlaps_sphere(self.place(center), radius)
    }
}

impl<H: Host> World<H> {
    /// Has a level's triangles block sight and sound, together with the obstacles that have a
    /// height. Call it again when the level changes. The triangles are saved with the world.
    ///
    /// Until then every edge of the navmesh counts as a wall, as in a [`MeshGeometry`]. So it does
    /// for a level that has no walls to give: a tile map, or an authored mesh itself.
    pub fn set_level(&mut self, level: &Level) {
        let is_wall = |[a, b, c]: [Vec3; 3]| {
            (b - a).cross(c - a).try_normalize().is_some_and(|normal| normal.y.abs() < WALL_TILT)
        };
        let is_authored = self.navigation().meshes().iter().any(|mesh| mesh.settings().authored);
        let is_bare = level.is_tile_map() || (is_authored && !level.triangles().any(is_wall));
        self.state.level = (!is_bare).then(|| LevelGeometry::new(level));
        self.state.place_obstacles();
        self.show_level(level);
    }

    /// Has traces hold a level's triangles, of which a save does not keep the materials.
    pub(crate) fn show_level(&mut self, level: &Level) {
        self.state.look = Some(Arc::new(level.clone()));
    }

    /// What blocks sight and sound, with the frames' decks, for the host's own rays. With a [level](Self::set_level), a
    /// change to an obstacle shows from the next step.
    pub fn geometry(&self) -> impl Geometry + '_ {
        self.state.scenery()
    }
}

impl State {
    pub(super) fn scenery(&self) -> Scenery<'_> {
        Scenery::new(self.level.as_ref(), &self.navigation, &self.frames)
    }

    pub(super) fn place_obstacles(&mut self) {
        if let Some(level) = &mut self.level {
            // Every mesh of a set has the same ones.
            let mesh = self.navigation.meshes().first();
            let features = mesh.into_iter().flat_map(NavMesh::features::<Obstacle>);
            level.set_obstacles(features.map(|(_, obstacle)| obstacle));
        }
    }
}
