//! What blocks sight and sound, unless the host answers from its own physics.

use std::sync::Arc;

use wits_core::{Geometry, OpenSpace, Vec3};
use wits_decide::Host;
use wits_nav::{Level, NavMesh, NavMeshSet, Obstacle};
use wits_sense::{LevelGeometry, MeshGeometry};

use super::{State, World};

/// A triangle is a wall if its normal is within about 6 degrees of level.
const WALL_TILT: f32 = 0.1;

/// The level if there is one, or else the edges of the narrowest mesh.
#[derive(Clone, Copy)]
pub(super) struct Scenery<'a> {
    level: Option<&'a LevelGeometry>,
    edges: Option<MeshGeometry<'a>>,
}

impl<'a> Scenery<'a> {
    pub(super) fn new(level: Option<&'a LevelGeometry>, navigation: &'a NavMeshSet) -> Self {
        Self { level, edges: navigation.meshes().first().map(MeshGeometry::new) }
    }

    fn chosen(&self) -> &dyn Geometry {
        match (self.level, &self.edges) {
            (Some(level), _) => level,
            (None, Some(edges)) => edges,
            (None, None) => &OpenSpace,
        }
    }
}

impl Geometry for Scenery<'_> {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.chosen().cast_ray(from, to)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.chosen().is_clear(from, to)
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.chosen().overlaps_sphere(center, radius)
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

    /// What blocks sight and sound, for the host's own rays. With a [level](Self::set_level), a
    /// change to an obstacle shows from the next step.
    pub fn geometry(&self) -> impl Geometry + '_ {
        self.state.scenery()
    }
}

impl State {
    pub(super) fn scenery(&self) -> Scenery<'_> {
        Scenery::new(self.level.as_ref(), &self.navigation)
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
