//! What brains and the host tell each other.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Name, Value};

use crate::blackboard::storable;

/// An event that a behavior can await or react to.
///
/// ```
/// use wits_core::Vec3;
/// use wits_decide::{Audience, Message};
///
/// let alarm = Message::new("alarm", Audience::Team("keep".into())).value(Vec3::X).delay(0.5);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// What it is about.
    pub name: Name,
    /// Who gets it.
    pub to: Audience,
    /// Who sent it, unless the host did.
    pub from: Option<AgentId>,
    /// What it carries.
    pub value: Value,
    /// The seconds that it takes to arrive. It takes at least a tick.
    pub delay: f32,
}

/// Who gets a [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    /// One agent.
    Agent(AgentId),
    /// A team, and so the sender too if it is on it.
    Team(Name),
    /// All agents.
    Everyone,
}

impl Message {
    /// A message from the host that carries nothing.
    pub fn new(name: impl Into<Name>, to: Audience) -> Self {
        Self { name: name.into(), to, from: None, value: Value::Nothing, delay: 0.0 }
    }

    /// It carries this value.
    #[must_use]
    pub fn value(self, value: impl Into<Value>) -> Self {
        Self { value: value.into(), ..self }
    }

    /// It takes so many seconds to arrive.
    #[must_use]
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    pub(crate) fn made_storable(self) -> Self {
        let delay = if self.delay > 0.0 { self.delay.min(f32::MAX) } else { 0.0 };
        Self { value: storable(self.value), delay, ..self }
    }
}

/// The messages for a brain's next thought.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inbox(Vec<Message>);

impl Inbox {
    pub(crate) const EMPTY: Self = Self(Vec::new());
    /// So many are kept for a brain that is paused. Later ones push out the oldest.
    const MOST: usize = 256;

    pub(crate) fn messages(&self) -> &[Message] {
        &self.0
    }

    /// The first message of a name.
    pub(crate) fn find(&self, name: Name) -> Option<&Message> {
        self.messages().iter().find(|message| message.name == name)
    }

    pub(crate) fn push(&mut self, message: Message) {
        let messages = &mut self.0;
        if messages.len() >= Self::MOST {
            messages.remove(0);
        }
        messages.push(message);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
