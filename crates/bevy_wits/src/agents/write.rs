//! From the world to agents' components.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_transform::prelude::Transform;

use super::{AiIntent, AiStatus};
use crate::hierarchy::Hierarchy;
use crate::{Ai, ToBevy};

pub(crate) fn write_agents(
    ai: ResMut<Ai>,
    mut outputs: Query<(&mut AiIntent, &mut AiStatus)>,
    mut places: ParamSet<(Hierarchy, Query<&mut Transform>)>,
) {
    let Ai { world, agents, .. } = ai.into_inner();
    for (&entity, own) in agents {
        let Some(agent) = own.id.and_then(|id| world.agent(id).ok()) else { continue };
        if let Ok(((mut intent, mut status), Ok(wish))) =
            outputs.get_mut(entity).map(|it| (it, world.intent(agent.id())))
        {
            let turn = agent.frame().map(|frame| frame.placement().rotation).unwrap_or_default();
            let facing = wish.facing.map(|way| (turn * way).to_bevy());
            intent.set_if_neq(AiIntent { velocity: (turn * wish.velocity).to_bevy(), facing });
            status.set_if_neq(AiStatus(agent.status()));
        }
        if !own.told.moves_transform {
            continue;
        }
        let hierarchy = places.p0();
        let parent = hierarchy.parent(entity);
        let outer = parent.map_or(Affine3A::IDENTITY, |parent| hierarchy.in_world(parent));
        let rotation = agent.rotation().to_bevy();
        let origin = agent.position().to_bevy() + rotation * Vec3::Y * own.told.lift;
        let translation = outer.inverse().transform_point3(origin);
        // Under a parent that is scaled to nothing, no transform would do.
        if let Some(mut transform) =
            places.p1().get_mut(entity).ok().filter(|_| translation.is_finite())
        {
            let rotation = outer.to_scale_rotation_translation().1.inverse() * rotation;
            let scale = transform.scale;
            transform.set_if_neq(Transform { translation, rotation, scale });
        }
        own.written = Some(places.p0().on_ground(entity)).filter(|_| translation.is_finite());
    }
}
