//! Bakes navmeshes from Bevy's meshes, in the background.

mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_asset::{AssetId, AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh;
use bevy_reflect::Reflect;
use bevy_transform::prelude::Transform;
use wits::{BakeSettings, Error, Level, NavMesh, NavMeshSet, Thought};

use self::sources::{Piece, Sources, level_of};
use crate::props::Laid;
use crate::{Ai, NavBaked, WitsPlugin};

/// The `Mesh3d` of this entity and of all its descendants is ground and walls: it is baked, and blocks
/// sight. So it can be put on the root of a glTF scene. What is, or is under, an agent, an obstacle or a [`NavIgnore`]
/// is left out.
///
/// When such a mesh comes, goes, moves or is edited, its ground is baked again in the background, and
/// agents walk the old navmesh meanwhile. For what moves often, use a [`NavObstacle`](crate::NavObstacle)
/// or a [`NavFrame`](crate::NavFrame).
#[derive(Clone, Copy, Component, Debug, Default, Reflect)]
#[reflect(Component)]
#[require(Transform)]
pub struct NavSource;

/// Keeps the meshes of this entity and of its descendants out of a [`NavSource`] above, as for foliage.
#[derive(Clone, Copy, Component, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct NavIgnore;

/// A level, and its meshes with nothing laid on them.
pub(crate) type Baked = Arc<(NavMeshSet, Level)>;

/// The still ground, or one frame's.
#[derive(Default)]
pub(crate) struct Ground {
    /// What it was last asked to be made of.
    pieces: Vec<Piece>,
    /// Those have not been given to a bake yet.
    is_stale: bool,
    bake: Option<Bake>,
    /// For a frame, the last result.
    pub(crate) baked: Option<Baked>,
    /// Whether its meshes have anything to stand on.
    pub(crate) has_floor: bool,
    pub(crate) props: BTreeMap<(Entity, u8), Laid>,
    /// A frame's deck is to be made anew from its bake and its props.
    pub(crate) is_deck_stale: bool,
}

struct Bake {
    pieces: Vec<Piece>,
    due_at: Option<u64>,
    work: Thought<Result<Baked, Error>>,
}

impl Ground {
    pub(crate) fn is_baking(&self) -> bool {
        self.is_stale || self.bake.is_some()
    }

    /// It has other meshes now, with nothing on them.
    pub(crate) fn start_over(&mut self, navigation: &NavMeshSet) {
        self.has_floor = navigation.meshes().iter().any(|mesh| mesh.polygons().next().is_some());
        self.is_deck_stale = true;
        self.props.clear();
    }
}

impl Ai {
    /// Whether agents can be put down: there is some ground, and none that awaits its first bake.
    pub(crate) fn has_first_ground(&self) -> bool {
        let mut grounds = self.grounds.values();
        grounds.clone().any(|it| it.has_floor) && grounds.all(|it| it.has_floor || !it.is_baking())
    }

    fn install(&mut self, frame: Option<Entity>, baked: &Baked) {
        match (frame, self.grounds.get_mut(&frame)) {
            (None, _) => self.set_navigation(baked.0.clone(), &baked.1),
            (_, Some(ground)) => {
                ground.baked = Some(baked.clone());
                ground.start_over(&baked.0);
            }
            (_, None) => {}
        }
    }
}

pub(crate) fn start_bakes(
    ai: ResMut<Ai>,
    mut sources: Sources,
    (meshes, server, settings): (Res<Assets<Mesh>>, Res<AssetServer>, Res<WitsPlugin>),
    mut done: MessageWriter<NavBaked>,
) {
    let ai = ai.into_inner();
    if let Some(mut all) = sources.changed() {
        for (frame, ground) in &mut ai.grounds {
            let pieces = all.remove(frame).unwrap_or_default();
            ground.is_stale |= pieces != ground.pieces;
            ground.pieces = pieces;
        }
    }
    let stale = ai.grounds.iter().filter(|(_, it)| it.is_stale && it.bake.is_none());
    for frame in stale.map(|(&frame, _)| frame).collect::<Vec<_>>() {
        let pieces = ai.grounds[&frame].pieces.clone();
        let ids: BTreeSet<AssetId<Mesh>> = pieces.iter().map(|piece| piece.mesh).collect();
        if ids.into_iter().any(|id| !meshes.contains(id) && server.load_state(id).is_loading()) {
            continue;
        }
        let mut twins =
            ai.grounds.iter().filter(|(other, _)| frame.and(**other).is_some() && **other != frame);
        if twins.clone().any(|(_, it)| it.bake.as_ref().is_some_and(|bake| bake.pieces == pieces)) {
            continue;
        }
        let twin = twins.find_map(|(_, it)| {
            it.baked.clone().filter(|_| it.pieces == pieces && !it.is_baking())
        });
        let bake = match twin {
            Some(baked) => {
                ai.install(frame, &baked);
                done.write(NavBaked { frame });
                None
            }
            None => {
                let level = level_of(&pieces, &meshes, &mut ai.faults);
                let due_at = settings.bake_ticks.map(|ticks| ai.world.tick() + u64::from(ticks));
                let sizes = settings.sizes.clone();
                let work = Thought::start(move |_| Some(bake(level.clone(), &sizes)));
                Some(Bake { pieces, due_at, work })
            }
        };
        ai.grounds.entry(frame).and_modify(|ground| (ground.is_stale, ground.bake) = (false, bake));
    }
}

fn bake(level: Level, sizes: &[BakeSettings]) -> Result<Baked, Error> {
    let navigation = match level.triangle_count() {
        0 => NavMesh::empty().into(),
        _ => NavMeshSet::bake(&level, sizes)?,
    };
    Ok(Arc::new((navigation, level)))
}

pub(crate) fn finish_bakes(ai: ResMut<Ai>, mut done: MessageWriter<NavBaked>) {
    let (ai, mut results) = (ai.into_inner(), Vec::new());
    for (&frame, ground) in &mut ai.grounds {
        let result = ground.bake.as_mut().and_then(|bake| match bake.due_at {
            None => bake.work.poll(1),
            Some(tick) => (ai.world.tick() >= tick).then(|| bake.work.wait()).flatten(),
        });
        results.extend(result.inspect(|_| ground.bake = None).map(|result| (frame, result)));
    }
    for (frame, result) in results {
        if let Some(baked) = ai.faults.note(frame, result) {
            ai.install(frame, &baked);
            done.write(NavBaked { frame });
        }
    }
}
