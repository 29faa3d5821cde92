//! Ground that moves with its entity, and the ways on and off it.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_transform::prelude::Transform;
use wits::{Deck, FramePoint, Gangway, GangwayId, Level, NavMesh, Placement};

use crate::baking::Ground;
use crate::hierarchy::Hierarchy;
use crate::{Ai, ToWits};

/// Ground that moves, such as a ship or a lift. The [`NavSource`](crate::NavSource)s, areas, obstacles and
/// links of the entity and its descendants are in its own coordinates, so moving it bakes nothing. Frames
/// with the same meshes share one bake.
///
/// An agent that stands on it goes with it. One that the game moves is the game's to carry, as a child of
/// the frame or by physics.
#[derive(Clone, Copy, Component, Debug, Default, Reflect)]
#[reflect(Component)]
#[require(Transform)]
pub struct NavFrame;

/// A way from where this entity is to other ground, which is open while that is close.
#[derive(Clone, Component, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
#[must_use]
pub struct NavGangway {
    /// An entity where it ends. With `None`, it leads to any other ground in reach.
    #[entities]
    pub to: Option<Entity>,
    /// How far apart its ends may be.
    pub reach: f32,
    /// Whether it can be taken backward too.
    pub two_way: bool,
    /// The name that filters know it by.
    pub kind: Option<String>,
}

impl NavGangway {
    /// One with two set ends, as a lift needs.
    pub fn to(end: Entity, reach: f32) -> Self {
        Self { to: Some(end), ..Self::open_ended(reach) }
    }

    /// One that leads to whatever comes near.
    pub fn open_ended(reach: f32) -> Self {
        Self { to: None, reach, two_way: true, kind: None }
    }
}

/// A gangway as the world was told it, and its id unless it was refused.
pub(crate) type Moored = (Gangway, Option<GangwayId>);

pub(crate) fn read_frames(
    ai: ResMut<Ai>,
    frames: Query<(Entity, Option<&Name>), With<NavFrame>>,
    hierarchy: Hierarchy,
) {
    let ai = ai.into_inner();
    for (entity, id) in ai.frames.extract_if(.., |&entity, _| !frames.contains(entity)) {
        ai.grounds.remove(&Some(entity));
        ai.faults.note(entity, ai.world.remove_frame(id));
    }
    for (entity, name) in &frames {
        let (_, rotation, position) = hierarchy.in_world(entity).to_scale_rotation_translation();
        let placement = Placement::new(position.to_wits(), rotation.normalize().to_wits());
        if let Some(id) = ai.frame_id(entity) {
            ai.faults.note(entity, ai.world.place_frame(id, placement));
            continue;
        }
        let name = name.map_or_else(|| entity.to_string(), |name| name.to_string());
        let bare = Deck::new(NavMesh::empty(), &Level::new());
        if let Some(id) = ai.faults.note(entity, ai.world.add_frame(&name, &bare, placement)) {
            ai.frames.insert(entity, id);
            ai.grounds.insert(Some(entity), Ground::default());
        }
    }
}

pub(crate) fn read_gangways(
    ai: ResMut<Ai>,
    gangways: Query<(Entity, &NavGangway)>,
    hierarchy: Hierarchy,
) {
    let Ai { world, frames, gangways: moored, faults, .. } = ai.into_inner();
    let end = |entity: Entity| {
        let (ground, place) = hierarchy.on_ground(entity);
        let frame = ground.and_then(|it| frames.get(&it).copied());
        let position = bevy_math::Vec3::from(place.translation).to_wits();
        hierarchy.exists(entity).then_some(FramePoint { frame, position })
    };
    let wanted = |entity: Entity| {
        let own = gangways.get(entity).ok()?.1;
        let mut gangway = Gangway::open_ended(end(entity)?, own.reach);
        (gangway.two_way, gangway.kind) = (own.two_way, own.kind.clone());
        gangway.to = match own.to {
            Some(to) => Some(end(to)?),
            None => None,
        };
        Some(gangway)
    };
    for (_, (_, id)) in
        moored.extract_if(.., |&entity, (told, _)| wanted(entity).as_ref() != Some(told))
    {
        // It has gone with its frame, if that has been removed.
        let _ = id.map(|id| world.remove_gangway(id));
    }
    for (entity, _) in &gangways {
        if let Some(gangway) = (!moored.contains_key(&entity)).then(|| wanted(entity)).flatten() {
            let id = faults.note(entity, world.add_gangway(gangway.clone()));
            moored.insert(entity, (gangway, id));
        }
    }
}
