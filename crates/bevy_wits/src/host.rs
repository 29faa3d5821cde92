//! How behaviors read and act on a Bevy world.

use std::collections::BTreeMap;

use bevy_app::App;
use bevy_ecs::prelude::*;
use wits::{AgentId, Answer, Builtins, Entry, Host, Registry};

use crate::actions::Bridge;
use crate::{Ai, AiAction};

/// The [`Host`] that is a Bevy app.
#[derive(Debug)]
pub struct Bevy;

impl Host for Bevy {
    type Context<'a> = AiView<'a>;
    type Command = AiCommand;
}

/// What inputs and actions read: the whole Bevy world, and nothing is copied.
///
/// For an AI that does not cheat, read of others only what the agent could tell by looking.
#[derive(Clone, Copy, Debug)]
pub struct AiView<'a> {
    world: &'a World,
    entities: &'a BTreeMap<AgentId, Entity>,
}

impl<'a> AiView<'a> {
    /// All entities and resources but [`Ai`].
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// An agent's entity.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities.get(&agent).copied()
    }

    /// One of an agent's components.
    pub fn get<C: Component>(&self, agent: AgentId) -> Option<&'a C> {
        self.world.get(self.entity(agent)?)
    }
}

/// What an action does to its agent's entity, once all have thought.
pub struct AiCommand(Box<dyn FnOnce(EntityWorldMut<'_>) + Send + Sync>);

impl AiCommand {
    /// It is dropped if the entity is gone by then.
    pub fn new(command: impl FnOnce(EntityWorldMut<'_>) + Send + Sync + 'static) -> Self {
        Self(Box::new(command))
    }
}

/// Gives behaviors the game's own inputs and actions, beside the built-in ones.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use bevy_wits::AiCommand;
/// use bevy_wits::prelude::*;
/// use bevy_wits::wits::Status;
///
/// #[derive(Component)]
/// struct Health(f32);
///
/// # let mut app = bevy_app::App::new();
/// app.add_ai_input("health", |health: &Health| health.0).about("From 0 to 1.");
/// app.ai_registry().action_fn("drink", |_, act| {
///     act.command(AiCommand::new(|mut me| drop(me.insert(Health(1.0)))));
///     Status::Succeeded
/// });
/// ```
pub trait AiApp {
    /// All names, to add any kind to.
    ///
    /// # Panics
    ///
    /// Once the app has started, since files have been checked against the names by then.
    fn ai_registry(&mut self) -> &mut Registry<Bevy>;

    /// An input that reads one of the agent's own components. Without that, it gives nothing.
    fn add_ai_input<C: Component, T: Answer>(
        &mut self,
        name: &'static str,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> &mut Entry<Bevy> {
        self.ai_registry().input(name, move |view, ask| view.get(ask.me()).map(&read))
    }

    /// An action that a system carries out, while the agent has an [`Acting<A>`](crate::Acting).
    fn add_ai_action<A: AiAction>(&mut self, name: &'static str) -> &mut Entry<Bevy> {
        self.ai_registry().action::<Bridge<A>>(name)
    }
}

/// The registry, until the app starts.
#[derive(Resource)]
pub(crate) struct Names(pub(crate) Registry<Bevy>);

impl Default for Names {
    fn default() -> Self {
        Self(Registry::with_builtins())
    }
}

impl AiApp for App {
    fn ai_registry(&mut self) -> &mut Registry<Bevy> {
        let world = self.world_mut();
        assert!(!world.contains_resource::<Ai>(), "add inputs and actions before the app starts");
        &mut world.get_resource_or_init::<Names>().into_inner().0
    }
}

pub(crate) fn think(world: &mut World) {
    let commands = world.resource_scope(|world, ai: Mut<Ai>| {
        let Ai { world: agents, entities, .. } = ai.into_inner();
        agents.step_with(&AiView { world, entities });
        let commands = agents.drain_commands();
        let commands: Vec<_> =
            commands.filter_map(|(id, it)| Some((*entities.get(&id)?, it))).collect();
        entities.retain(|&id, _| agents.agent(id).is_ok());
        commands
    });
    // With `Ai` back in its place, for the observers that these set off.
    for (entity, AiCommand(command)) in commands {
        if let Ok(entity) = world.get_entity_mut(entity) {
            command(entity);
        }
    }
    world.flush();
}
