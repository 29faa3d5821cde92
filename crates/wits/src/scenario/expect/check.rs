//! The things that can be expected of an agent, each read from the world after a step.

use wits_core::{FrameId, Name, Value};
use wits_decide::{Audience, Message};
use wits_sense::SenseEvent;

use crate::{AgentId, AgentView, Event, World};

/// The messages by which a brain learns what its agent senses. Nobody sends them.
pub(in crate::scenario) const SENSED: [&str; 6] =
    ["saw", "lost_sight", "heard", "damaged", "told", "forgot"];

#[derive(Debug)]
pub(super) enum Check {
    Sees(AgentId),
    /// A kind of noise, or the agent of that name.
    Hears(Name, Option<AgentId>),
    /// The [name](SenseEvent::name) of an event about another agent.
    Senses(&'static str, AgentId),
    Doing(String),
    /// A point or an agent, the most meters to it, and the frame that the point is on.
    Near(Value, f32, Option<FrameId>),
    Arrives,
    Key(Key, Option<Value>),
    Gets(Name),
    Sends(Name),
}

#[derive(Debug)]
pub(super) enum Key {
    Own(String),
    /// With what it holds until it is written.
    Team(Name, Value),
}

impl Check {
    /// Whether it happens in a moment, and cannot last.
    pub(super) fn is_event(&self) -> bool {
        !matches!(self, Self::Sees(_) | Self::Doing(_) | Self::Near(..) | Self::Key(..))
    }

    pub(super) fn holds(&self, world: &World, agent: &AgentView<'_>) -> bool {
        let me = agent.id();
        let mut sensed = world.events().iter().filter_map(|event| match event {
            Event::Sensed(sensed) if sensed.agent() == me => Some(sensed),
            _ => None,
        });
        let mut messages = world.hub().bus().current();
        match self {
            // A glimpse can be over by the time that the agent has reacted to it.
            Self::Sees(other) => {
                agent.contact(*other).is_some_and(|contact| contact.is_visible)
                    || sensed.any(
                        |it| matches!(it, SenseEvent::Saw { other: seen, .. } if seen == other),
                    )
            }
            Self::Hears(name, other) => sensed.any(|event| match *event {
                SenseEvent::Heard { kind, source, .. } => {
                    kind == *name || source.is_some() && source == *other
                }
                _ => false,
            }),
            Self::Senses(name, other) => {
                sensed.any(|event| event.name() == *name && event.other() == Some(*other))
            }
            // That is judged for all subjects at once.
            Self::Doing(_) => false,
            Self::Near(_, most, _) => self.gap(world, agent).is_some_and(|gap| gap <= *most),
            Self::Arrives => world.events().contains(&Event::Arrived { agent: me }),
            Self::Key(key, wanted) => key.value(world, agent).is_some_and(|value| {
                wanted.as_ref().map_or(value.is_true(), |wanted| is_same(value, wanted))
            }),
            Self::Gets(name) => {
                messages.any(|message| message.name == *name && reaches(message, agent))
            }
            Self::Sends(name) => {
                messages.any(|message| message.name == *name && message.from == Some(me))
            }
        }
    }

    /// The meters from the agent to the place or the other agent, if the check has one.
    pub(super) fn gap(&self, world: &World, agent: &AgentView<'_>) -> Option<f32> {
        let place = match self {
            Self::Near(Value::Point(point), _, None) => *point,
            Self::Near(Value::Point(point), _, Some(frame)) => {
                world.frame(*frame).ok()?.placement().to_world(*point)
            }
            Self::Near(Value::Agent(other), ..) | Self::Sees(other) => {
                world.agent(*other).ok()?.position()
            }
            Self::Arrives => agent.goal_position()?,
            _ => return None,
        };
        Some(place.distance(agent.position()))
    }
}

impl Key {
    pub(super) fn value<'a>(
        &'a self,
        world: &'a World,
        agent: &AgentView<'_>,
    ) -> Option<&'a Value> {
        match self {
            Self::Own(name) => world.brain(agent.id())?.get(name),
            Self::Team(name, default) => {
                Some(world.hub().team_value(agent.team()?, *name).unwrap_or(default))
            }
        }
    }
}

fn reaches(message: &Message, agent: &AgentView<'_>) -> bool {
    match message.to {
        Audience::Agent(to) => to == agent.id(),
        Audience::Team(team) => Some(team) == agent.team(),
        _ => true,
    }
}

/// Sums such as 0.1 + 0.2 are not exact.
fn is_same(found: &Value, wanted: &Value) -> bool {
    const TOLERANCE: f32 = 1e-3;
    match (found, wanted) {
        (Value::Number(found), Value::Number(wanted)) => (found - wanted).abs() <= TOLERANCE,
        (Value::Point(found), Value::Point(wanted)) => found.distance(*wanted) <= TOLERANCE,
        _ => found == wanted,
    }
}
