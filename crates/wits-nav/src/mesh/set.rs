//! One level's meshes for several sizes of agent.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wits_core::{Bounds, Error, state_hash};

use super::NavMesh;
use super::streaming::{NavTile, TileId};
use crate::bake::settings::BakeSettings;
use crate::feature::area::Area;
use crate::feature::link::Link;
use crate::feature::sealed::Any;
use crate::feature::{Feature, FeatureId};
use crate::level::Level;

/// Meshes of one level that share their areas, obstacles and links, under the same ids. One size
/// can also have [areas of its own](Self::replace_own_areas).
///
/// ```
/// # use wits_nav::*;
/// # use wits_core::{Vec2, Vec3};
/// # let mut level = Level::new();
/// # level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(30.0), 0.0))?;
/// let mut sizes = NavMeshSet::bake(&level, &[BakeSettings::for_radius(0.2), BakeSettings::for_radius(1.2)])?;
/// sizes.add(Obstacle::cylinder(Vec3::new(15.0, 1.0, 15.0), 2.0, 2.0))?;
///
/// let [rat, ogre] = sizes.meshes() else { unreachable!() };
/// assert!(rat.stats().area > ogre.stats().area);
/// assert_eq!(sizes.size_for(0.5), Some(1));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct NavMeshSet {
    meshes: Vec<NavMesh>,
    /// The ids of the areas that only one mesh has.
    own: BTreeSet<u64>,
}

#[derive(Deserialize)]
struct Unchecked {
    meshes: Vec<NavMesh>,
    #[serde(default)]
    own: BTreeSet<u64>,
}

impl TryFrom<Unchecked> for NavMeshSet {
    type Error = Error;

    fn try_from(unchecked: Unchecked) -> Result<Self, Error> {
        Self::with_own(unchecked.meshes, unchecked.own)
    }
}

impl From<NavMesh> for NavMeshSet {
    fn from(mesh: NavMesh) -> Self {
        Self { meshes: vec![mesh], own: BTreeSet::new() }
    }
}

impl NavMeshSet {
    /// Puts meshes together.
    ///
    /// # Errors
    ///
    /// If there is none, or their features differ.
    pub fn new(meshes: Vec<NavMesh>) -> Result<Self, Error> {
        Self::with_own(meshes, BTreeSet::new())
    }

    fn with_own(mut meshes: Vec<NavMesh>, own: BTreeSet<u64>) -> Result<Self, Error> {
        let Some(first) = meshes.first() else {
            return Err(Error::invalid("a set needs at least one navmesh"));
        };
        let is_shared = |(id, _): &(u64, &Any)| !own.contains(id);
        let shared = || first.overlay.features().filter(is_shared);
        if !meshes.iter().all(|mesh| mesh.overlay.features().filter(is_shared).eq(shared())) {
            return Err(Error::invalid(
                "the meshes of a set must have the same areas, obstacles and links",
            )
            .with_help("make the set first, and add them to it"));
        }
        let next_id = meshes.iter().map(|mesh| mesh.overlay.next_id).max().unwrap_or(0);
        meshes.iter_mut().for_each(|mesh| mesh.overlay.next_id = next_id);
        meshes.sort_by(|a, b| a.radius().total_cmp(&b.radius()));
        Ok(Self { meshes, own })
    }

    /// Bakes a mesh for each of `sizes`.
    ///
    /// # Errors
    ///
    /// As [`NavMesh::bake`], or if there is no size.
    pub fn bake(level: &Level, sizes: &[BakeSettings]) -> Result<Self, Error> {
        Self::new(
            sizes
                .iter()
                .map(|settings| NavMesh::bake(level, settings))
                .collect::<Result<_, _>>()?,
        )
    }

    /// The meshes, smallest radius first. There is always one.
    pub fn meshes(&self) -> &[NavMesh] {
        &self.meshes
    }

    /// The place in [`Self::meshes`] of the smallest one that an agent of this radius fits.
    pub fn size_for(&self, radius: f32) -> Option<usize> {
        self.meshes.iter().position(|mesh| mesh.radius() + 1e-4 >= radius)
    }

    /// Makes one edit to every mesh. Their features are equal, so the first fails if any would.
    fn each<R>(
        &mut self,
        mut edit: impl FnMut(&mut NavMesh) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let result = edit(&mut self.meshes[0])?;
        self.meshes[1..].iter_mut().try_for_each(|mesh| edit(mesh).map(drop))?;
        Ok(result)
    }

    /// The one mesh that has a feature, if the others do not.
    fn owner<F: Feature>(&self, id: FeatureId<F>) -> Option<usize> {
        self.own.get(&id.number)?;
        self.meshes.iter().position(|mesh| mesh.get(id).is_some())
    }

    fn size_mut(&mut self, size: usize) -> Result<&mut NavMesh, Error> {
        let count = self.meshes.len();
        let missing =
            || Error::invalid(format!("there is no size {size} in a set of {count} meshes"));
        self.meshes.get_mut(size).ok_or_else(missing)
    }

    /// Takes the `old` areas off one size's mesh and lays the `new` ones, as one change. The other
    /// meshes keep their index and their revision, so nobody who walks them plans again.
    ///
    /// # Errors
    ///
    /// If there is no such size, or a new area fails its `check`. Then nothing changes. An old id
    /// that is not of this size's own areas is passed over.
    pub fn replace_own_areas(
        &mut self,
        size: usize,
        old: &[FeatureId<Area>],
        new: impl IntoIterator<Item = Area>,
    ) -> Result<Vec<FeatureId<Area>>, Error> {
        let new: Vec<Area> = new.into_iter().collect();
        new.iter().try_for_each(Area::check)?;
        let first = self.size_mut(size)?.overlay.next_id;
        let numbers = first..first + new.len() as u64;
        let old = old.iter().filter(|&&id| self.owner(id) == Some(size));
        let mut edits: Vec<_> = old.map(|id| (id.number, None)).collect();
        self.own.retain(|number| edits.iter().all(|(old, _)| old != number));
        self.own.extend(numbers.clone());
        edits.extend(numbers.clone().zip(new.into_iter().map(Any::Area).map(Some)));
        self.meshes.iter_mut().for_each(|mesh| mesh.overlay.next_id = numbers.end);
        self.meshes[size].edit(edits);
        Ok(numbers.map(FeatureId::new).collect())
    }

    /// [`NavMesh::add`] for every size, with its errors.
    pub fn add<F: Feature>(&mut self, feature: F) -> Result<FeatureId<F>, Error> {
        self.each(|mesh| mesh.add(feature.clone()))
    }

    /// [`NavMesh::add_all`] for every size, with its errors.
    pub fn add_all<F: Feature>(
        &mut self,
        features: impl IntoIterator<Item = F>,
    ) -> Result<Vec<FeatureId<F>>, Error> {
        let features: Vec<_> = features.into_iter().collect();
        self.each(|mesh| mesh.add_all(features.iter().cloned()))
    }

    /// [`NavMesh::set`] for every size, with its errors.
    pub fn set<F: Feature>(&mut self, id: FeatureId<F>, feature: F) -> Result<(), Error> {
        match self.owner(id) {
            Some(size) => self.meshes[size].set(id, feature),
            None => self.each(|mesh| mesh.set(id, feature.clone())),
        }
    }

    /// [`NavMesh::remove`] for every size, with its errors.
    pub fn remove<F: Feature>(&mut self, id: FeatureId<F>) -> Result<F, Error> {
        let Some(size) = self.owner(id) else { return self.each(|mesh| mesh.remove(id)) };
        self.own.remove(&id.number);
        self.meshes[size].remove(id)
    }

    /// [`NavMesh::switch_link`] for every size, with its errors.
    pub fn switch_link(&mut self, id: FeatureId<Link>, enabled: bool) -> Result<(), Error> {
        self.each(|mesh| mesh.switch_link(id, enabled))
    }

    /// A feature, unless it was removed.
    pub fn get<F: Feature>(&self, id: FeatureId<F>) -> Option<&F> {
        self.meshes[self.owner(id).unwrap_or(0)].get(id)
    }

    /// [`NavMesh::rebake`] for every size, with its errors. After one, no mesh has changed.
    pub fn rebake(&mut self, level: &Level, changed: Bounds) -> Result<usize, Error> {
        let baked: Vec<_> = self
            .meshes
            .iter()
            .map(|mesh| mesh.bake_changes(level, changed))
            .collect::<Result<_, _>>()?;
        Ok(self
            .meshes
            .iter_mut()
            .zip(baked)
            .map(|(mesh, sources)| mesh.replace_sources(sources))
            .sum())
    }

    /// [`NavMesh::load_tiles`] for one size.
    ///
    /// # Errors
    ///
    /// If there is no such size, or a tile does not fit it.
    pub fn load_tiles(
        &mut self,
        size: usize,
        tiles: impl IntoIterator<Item = NavTile>,
    ) -> Result<(), Error> {
        self.size_mut(size)?.load_tiles(tiles)
    }

    /// [`NavMesh::drop_tiles`] for one size.
    pub fn drop_tiles(
        &mut self,
        size: usize,
        ids: impl IntoIterator<Item = TileId>,
    ) -> Vec<NavTile> {
        self.meshes.get_mut(size).map(|mesh| mesh.drop_tiles(ids)).unwrap_or_default()
    }

    /// Gives `work` to the first mesh whose index is still being built. True once none is.
    pub fn advance_index(&mut self, work: u32) -> bool {
        if let Some(mesh) = self.meshes.iter_mut().find(|mesh| !mesh.has_index()) {
            mesh.advance_index(work);
        }
        self.has_index()
    }

    /// [`NavMesh::build_index`] for every size.
    pub fn build_index(&mut self) {
        self.meshes.iter_mut().for_each(NavMesh::build_index);
    }

    /// Whether every mesh's index is built.
    pub fn has_index(&self) -> bool {
        self.meshes.iter().all(NavMesh::has_index)
    }

    /// A hash of all that can affect an answer.
    pub fn state_hash(&self) -> u64 {
        self.meshes.iter().fold(0, |hash, mesh| state_hash(&(hash, mesh.state_hash())))
    }
}
