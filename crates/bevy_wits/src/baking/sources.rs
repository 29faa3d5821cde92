//! Finds the meshes that make each ground, and when they have changed.

use std::collections::{BTreeMap, BTreeSet};

use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Vec3};
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};
use bevy_transform::prelude::Transform;
use wits::{Error, Level, Part};

use crate::hierarchy::Hierarchy;
use crate::messages::Faults;
use crate::{AiAgent, NavFrame, NavIgnore, NavObstacle, NavSource, ToWits};

/// One mesh in its place. Equal ones bake the same, whichever entities they are of.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    entity: Entity,
    pub(super) mesh: AssetId<Mesh>,
    /// How often the mesh has been edited.
    edition: u32,
    is_loaded: bool,
    place: Affine3A,
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        let bits = |it: &Self| {
            (it.mesh, it.edition, it.is_loaded, it.place.to_cols_array().map(f32::to_bits))
        };
        bits(self) == bits(other)
    }
}

#[derive(Default)]
pub(crate) struct Known {
    /// The entities with a mesh that counts, and the meshes of those that are not there yet.
    meshes: Vec<Entity>,
    absent: Vec<AssetId<Mesh>>,
    /// How many have a [`NavSource`], and how many a [`NavIgnore`].
    marked: [usize; 2],
    /// Each frame, with its scale.
    frames: Vec<(Entity, Affine3A)>,
    /// Those whose transform places such a mesh.
    bearers: BTreeSet<Entity>,
    editions: BTreeMap<AssetId<Mesh>, u32>,
}

type Rearranged = Or<(
    Changed<Mesh3d>,
    Changed<ChildOf>,
    Added<NavSource>,
    Added<NavIgnore>,
    Added<NavObstacle>,
    Added<AiAgent>,
)>;
type LeftOut = Or<(With<AiAgent>, With<NavObstacle>, With<NavIgnore>)>;

#[derive(SystemParam)]
pub(crate) struct Sources<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    meshes: Query<'w, 's, (Entity, &'static Mesh3d)>,
    roots: Query<'w, 's, (), With<NavSource>>,
    frames: Query<'w, 's, Entity, With<NavFrame>>,
    ignored: Query<'w, 's, (), With<NavIgnore>>,
    assets: Res<'w, Assets<Mesh>>,
    left_out: Query<'w, 's, (), LeftOut>,
    moved: Query<'w, 's, Entity, Changed<Transform>>,
    rearranged: Query<'w, 's, Entity, Rearranged>,
    edits: MessageReader<'w, 's, AssetEvent<Mesh>>,
    known: Local<'s, Known>,
}

impl Sources<'_, '_> {
    /// The pieces of each ground, unless nothing has happened that could have changed them.
    pub(super) fn changed(&mut self) -> Option<BTreeMap<Option<Entity>, Vec<Piece>>> {
        let mut is_edited = false;
        for event in self.edits.read() {
            if let AssetEvent::Modified { id } = event
                && let Some(edition) = self.known.editions.get_mut(id)
            {
                (*edition, is_edited) = (edition.wrapping_add(1), true);
            }
        }
        let marked = [self.roots.count(), self.ignored.count()];
        let is_changed = is_edited
            || marked != self.known.marked
            || !self.scales().eq(self.known.frames.iter().copied())
            || self.known.absent.iter().any(|&mesh| self.assets.contains(mesh))
            || self.known.meshes.iter().any(|&entity| !self.meshes.contains(entity))
            || self.moved.iter().any(|entity| self.known.bearers.contains(&entity))
            || self.rearranged.iter().any(|it| self.known.bearers.contains(&it) || self.counts(it));
        is_changed.then(|| self.gather(marked))
    }

    fn scales(&self) -> impl Iterator<Item = (Entity, Affine3A)> {
        self.frames.iter().map(|frame| (frame, self.hierarchy.on_ground(frame).1))
    }

    fn counts(&self, entity: Entity) -> bool {
        let mut lineage =
            self.hierarchy.lineage(entity).take_while(|&it| !self.left_out.contains(it));
        lineage.any(|it| self.roots.contains(it))
    }

    fn gather(&mut self, marked: [usize; 2]) -> BTreeMap<Option<Entity>, Vec<Piece>> {
        let (mut known, mut all) = (
            Known { marked, frames: self.scales().collect(), ..Known::default() },
            BTreeMap::<_, Vec<_>>::new(),
        );
        for (entity, mesh) in self.meshes.iter().filter(|(entity, _)| self.counts(*entity)) {
            let ((ground, place), mesh) = (self.hierarchy.on_ground(entity), mesh.id());
            let edition = self.known.editions.get(&mesh).copied().unwrap_or(0);
            let is_loaded = self.assets.contains(mesh);
            all.entry(ground).or_default().push(Piece { entity, mesh, edition, is_loaded, place });
            known.absent.extend((!is_loaded).then_some(mesh));
            known.editions.insert(mesh, edition);
            known.meshes.push(entity);
            known
                .bearers
                .extend(self.hierarchy.lineage(entity).take_while(|&it| Some(it) != ground));
        }
        // A query's order changes whenever an entity gains a component.
        let key = |it: &Piece| (it.place.to_cols_array().map(f32::to_bits), it.mesh);
        all.values_mut().for_each(|pieces| pieces.sort_by_key(key));
        *self.known = known;
        all
    }
}

/// A mesh that cannot be read is reported, and left out. One that is not there may yet come.
pub(super) fn level_of(pieces: &[Piece], meshes: &Assets<Mesh>, faults: &mut Faults) -> Level {
    let mut level = Level::new();
    for piece in pieces {
        let Some(mesh) = meshes.get(piece.mesh) else { continue };
        let part = part_of(mesh, piece.place);
        faults.note(piece.entity, part.and_then(|part| level.add("mesh", part)));
    }
    level
}

fn part_of(mesh: &Mesh, place: Affine3A) -> Result<Part, Error> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok().and_then(|it| it.as_float3());
    let positions = positions.ok_or_else(|| {
        Error::invalid("the positions of its mesh cannot be read")
            .with_help("a mesh that is baked needs RenderAssetUsages::MAIN_WORLD")
    })?;
    let indices: Vec<u32> = match mesh.try_indices() {
        Ok(indices) => indices.iter().map(|index| index as u32).collect(),
        Err(_) => (0..positions.len() as u32).collect(),
    };
    let mut triangles: Vec<[u32; 3]> = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => indices.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => {
            let windows = indices.windows(3).enumerate();
            windows.map(|(at, it)| [it[at % 2], it[1 - at % 2], it[2]]).collect()
        }
        _ => Vec::new(),
    };
    if place.matrix3.determinant() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    let vertices = positions.iter().map(|&it| place.transform_point3(Vec3::from(it)).to_wits());
    Part::new(vertices.collect(), triangles)
}
