//! What the plugin tells the game.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use wits::Error;

use crate::Ai;

/// Something happened to an agent: it arrived, saw someone, or waits at a link.
#[derive(Clone, Debug, Message)]
#[non_exhaustive]
pub struct AiEvent {
    /// The agent's.
    pub entity: Entity,
    /// What happened. [`Ai::entity`] gives the entity of another agent that it names.
    pub event: wits::Event,
}

/// A message of a behavior or of the senses has arrived, such as `alarm`.
#[derive(Clone, Debug, Message)]
#[non_exhaustive]
pub struct AiMessage {
    /// Who sent it.
    pub from: Option<Entity>,
    /// Its name, audience and value.
    pub message: wits::Message,
}

/// A bake has taken effect.
#[derive(Clone, Copy, Debug, Message)]
#[non_exhaustive]
pub struct NavBaked {
    /// The frame that it was for, or `None` for the still ground.
    pub frame: Option<Entity>,
}

/// A component or a file was refused, and all goes on with what was there before. It is also logged.
#[derive(Clone, Debug, Message)]
#[non_exhaustive]
pub struct AiError {
    /// The entity to blame, if there is one.
    pub entity: Option<Entity>,
    /// The cause, with its file and line if it has those.
    pub error: Error,
}

/// Errors that are yet to be told. One that comes again in each tick is told once.
#[derive(Default)]
pub(crate) struct Faults {
    now: BTreeMap<(Option<Entity>, String), Error>,
    last_tick: BTreeMap<(Option<Entity>, String), Error>,
}

impl Faults {
    pub(crate) fn note<T>(
        &mut self,
        entity: impl Into<Option<Entity>>,
        result: Result<T, Error>,
    ) -> Option<T> {
        result.map_err(|error| self.now.insert((entity.into(), error.to_string()), error)).ok()
    }
}

pub(crate) fn write_messages(
    mut ai: ResMut<Ai>,
    mut events: MessageWriter<AiEvent>,
    mut messages: MessageWriter<AiMessage>,
    mut errors: MessageWriter<AiError>,
) {
    let own = |event: &wits::Event| {
        Some(AiEvent { entity: ai.entity(event.agent())?, event: event.clone() })
    };
    events.write_batch(ai.events().iter().filter_map(own));
    messages.write_batch(ai.hub().bus().current().map(|message| AiMessage {
        from: message.from.and_then(|agent| ai.entity(agent)),
        message: message.clone(),
    }));

    let Faults { now, last_tick } = &mut ai.faults;
    for (&(entity, _), error) in now.iter().filter(|(key, _)| !last_tick.contains_key(key)) {
        log::error!("{}{error}", entity.map(|it| format!("entity {it}: ")).unwrap_or_default());
        errors.write(AiError { entity, error: error.clone() });
    }
    *last_tick = std::mem::take(now);
}
