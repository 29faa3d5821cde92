//! The one Wits world, and which entity is what in it.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use wits::{
    AgentId, AgentView, Error, FrameId, FramePoint, Level, NavMesh, NavMeshSet, WorldSettings,
};

use crate::agents::Enlisted;
use crate::baking::Ground;
use crate::frames::Moored;
use crate::messages::Faults;
use crate::{Bevy, ToWits};

/// The [`wits::World`] behind the components, for all that they do not cover: noises, damage, relations,
/// companies, queries and paths. It is there from `Startup` on.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use bevy_wits::prelude::*;
///
/// # #[derive(Component)] struct Hurt;
/// fn report_wounds(mut ai: ResMut<Ai>, hurt: Query<Entity, Added<Hurt>>) -> Result {
///     for victim in hurt.iter().filter_map(|entity| ai.id(entity)).collect::<Vec<_>>() {
///         ai.report_damage(victim, None, 10.0)?;
///     }
///     Ok(())
/// }
/// # bevy_app::App::new().add_systems(bevy_app::Update, report_wounds);
/// ```
#[derive(Resource)]
pub struct Ai {
    pub(crate) world: wits::World<Bevy>,
    pub(crate) agents: BTreeMap<Entity, Enlisted>,
    /// It holds a despawned agent until its actions have ended.
    pub(crate) entities: BTreeMap<AgentId, Entity>,
    pub(crate) frames: BTreeMap<Entity, FrameId>,
    /// By the frame's entity, or with `None` the still ground.
    pub(crate) grounds: BTreeMap<Option<Entity>, Ground>,
    pub(crate) gangways: BTreeMap<Entity, Moored>,
    pub(crate) faults: Faults,
}

impl Ai {
    pub(crate) fn new(settings: &WorldSettings) -> Result<Self, Error> {
        let (agents, entities, frames, gangways, faults) = Default::default();
        let world = wits::World::for_host(NavMesh::empty(), settings)?;
        let grounds = BTreeMap::from([(None, Ground::default())]);
        Ok(Self { world, agents, entities, frames, grounds, gangways, faults })
    }

    /// An entity's agent. It has none until there is ground to put it on.
    pub fn id(&self, entity: Entity) -> Option<AgentId> {
        self.agents.get(&entity)?.id
    }

    /// An agent's entity.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities.get(&agent).copied()
    }

    /// All that can be read of an entity's agent, such as its route and its contacts.
    pub fn agent_of(&self, entity: Entity) -> Option<AgentView<'_>> {
        self.world.agent(self.id(entity)?).ok()
    }

    /// The frame of an entity with a [`NavFrame`](crate::NavFrame).
    pub fn frame_id(&self, entity: Entity) -> Option<FrameId> {
        self.frames.get(&entity).copied()
    }

    /// Whether a bake is under way, or waits for a mesh to load.
    pub fn is_baking(&self) -> bool {
        self.grounds.values().any(Ground::is_baking)
    }

    /// Takes meshes that were baked beforehand for the still ground, and a level to block sight. Areas,
    /// obstacles and links are laid on them in the next tick.
    pub fn set_navigation(&mut self, navigation: impl Into<NavMeshSet>, level: &Level) {
        self.world.set_navigation(navigation);
        self.world.set_level(level);
        self.grounds.entry(None).or_default().start_over(self.world.navigation());
    }

    /// A point of the world, on the ground whose mesh is nearest to it, with the meters to that.
    pub(crate) fn ground_at(&self, point: bevy_math::Vec3) -> Option<(FramePoint, f32)> {
        let point = point.to_wits();
        let decks = self
            .world
            .frames()
            .map(|it| (it.deck().navigation(), it.id().at(it.placement().to_local(point))));
        let gaps = [(self.world.navigation(), point.into())].into_iter().chain(decks).filter_map(
            |(navigation, place): (_, FramePoint)| {
                let nearest = navigation.meshes().first()?.nearest(place.position)?;
                Some((place, nearest.position().distance(place.position)))
            },
        );
        gaps.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// A point of the world, in the coordinates of a frame's entity.
    pub(crate) fn point_on(&self, ground: Option<Entity>, point: bevy_math::Vec3) -> FramePoint {
        let frame = ground.and_then(|it| self.world.frame(self.frame_id(it)?).ok());
        let point = point.to_wits();
        frame.map_or(point.into(), |frame| frame.id().at(frame.placement().to_local(point)))
    }
}

impl Deref for Ai {
    type Target = wits::World<Bevy>;

    fn deref(&self) -> &Self::Target {
        &self.world
    }
}

impl DerefMut for Ai {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.world
    }
}
