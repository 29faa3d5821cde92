//! The components of an agent.

mod gait;
mod read;
mod write;

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::prelude::Transform;
use wits::{AgentId, AgentStatus, Avoidance, Filter, Limits, Name, Senses};

use self::gait::Gait;
pub(crate) use self::read::{read_agents, read_goals};
pub(crate) use self::write::write_agents;

/// A character that walks, is seen, and may have an [`AiBehavior`](crate::AiBehavior) or an [`AiGoal`].
///
/// The game moves it, by its [`AiIntent`] or as a player likes, unless it
/// [moves its transform](Self::moves_transform). A change takes effect in the next tick.
///
/// ```
/// use bevy_wits::prelude::*;
///
/// let hero = AiAgent::default().team("raiders");
/// let dog = AiAgent::default().team("keep").speed(6.0).moves_transform();
/// ```
#[derive(Clone, Component, Debug, Default, PartialEq)]
#[require(Transform, AiIntent, AiStatus)]
#[non_exhaustive]
#[must_use]
pub struct AiAgent {
    /// By default that of the smallest mesh. A change starts the agent and its behavior over.
    pub radius: Option<f32>,
    /// Its speed, acceleration and turn rate.
    pub limits: Limits,
    /// Whose side it is on.
    pub team: Option<Name>,
    /// With none, it has the default senses if it has a behavior.
    pub senses: Option<Senses>,
    /// Whom it makes way for.
    pub avoidance: Avoidance,
    /// Its own costs for kinds of ground and links.
    pub filter: Filter,
    /// How far its transform's origin is above its feet, such as half a capsule's height.
    pub lift: f32,
    /// Whether the plugin writes its transform. A change starts the agent and its behavior over.
    pub moves_transform: bool,
}

impl AiAgent {
    /// With this radius.
    pub fn radius(self, meters: f32) -> Self {
        Self { radius: Some(meters), ..self }
    }

    /// With this top speed.
    pub fn speed(mut self, meters_per_second: f32) -> Self {
        self.limits.speed = meters_per_second;
        self
    }

    /// On this team.
    pub fn team(self, team: impl Into<Name>) -> Self {
        Self { team: Some(team.into()), ..self }
    }

    /// With these senses.
    pub fn senses(self, senses: Senses) -> Self {
        Self { senses: Some(senses), ..self }
    }

    /// With its origin so far above its feet.
    pub fn lift(self, meters: f32) -> Self {
        Self { lift: meters, ..self }
    }

    /// Moved by the plugin, also over links and with a frame. Setting its transform warps it.
    pub fn moves_transform(self) -> Self {
        Self { moves_transform: true, ..self }
    }
}

/// Where an agent is to walk, until its behavior wants something else. Removing it stops the agent.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
#[must_use]
pub struct AiGoal {
    /// What it follows: an agent, or any entity with a transform.
    #[entities]
    pub entity: Option<Entity>,
    /// A point of the world, or with an entity that is no agent, in that entity's own coordinates.
    pub point: Vec3,
    /// How far from it to stop.
    pub within: Option<f32>,
}

impl AiGoal {
    /// A point of the still ground.
    pub fn point(point: Vec3) -> Self {
        Self { entity: None, point, within: None }
    }

    /// An entity, wherever it goes.
    pub fn entity(entity: Entity) -> Self {
        Self::on(entity, Vec3::ZERO)
    }

    /// A point that goes with an entity, such as a place on a ship.
    pub fn on(entity: Entity, point: Vec3) -> Self {
        Self { entity: Some(entity), point, within: None }
    }

    /// Reached so many meters from it.
    pub fn within(self, meters: f32) -> Self {
        Self { within: Some(meters), ..self }
    }
}

/// How an agent wants to move in this tick, in the world's axes. It keeps to the agent's limits.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub struct AiIntent {
    /// In meters a second, over the ground that it is on. A frame's own motion is not in it.
    pub velocity: Vec3,
    /// The way that it wants to face.
    pub facing: Option<Vec3>,
}

/// What an agent is doing, or why it does not move. It is `OffMesh` until its ground has been baked.
#[derive(Clone, Copy, Component, Debug, PartialEq)]
pub struct AiStatus(pub AgentStatus);

impl Default for AiStatus {
    fn default() -> Self {
        Self(AgentStatus::OffMesh)
    }
}

/// What the world has been told of an entity.
#[derive(Default)]
pub(crate) struct Enlisted {
    pub(crate) id: Option<AgentId>,
    told: AiAgent,
    goal: Option<wits::Goal>,
    /// Its place as the plugin left it, within the frame whose descendant it is.
    written: Option<(Option<Entity>, Affine3A)>,
    gait: Gait,
    pub(crate) mind: Option<crate::behaviors::Seated>,
}
