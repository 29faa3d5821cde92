//! A message that an agent sent, or that was addressed to it.

use serde::Serialize;
use wits::trace::{Record, Sent, State};
use wits::{AgentId, Value};

use super::names::{Names, Shown};
use crate::wording::number;

#[derive(Serialize)]
pub(super) struct Message {
    pub(super) tick: u64,
    name: String,
    from: Option<String>,
    to: String,
    value: Shown,
    delay: f32,
    #[serde(skip)]
    is_own: bool,
}

impl Message {
    /// `None` unless it is a message from this agent or for it.
    pub(super) fn of(
        tick: u64,
        record: &Record,
        state: &State,
        names: &Names,
        agent: AgentId,
    ) -> Option<Self> {
        let Record::Sent(Sent { name, from, to, value, delay, .. }) = record else { return None };
        let team = state.of(agent).find_map(|(_, record)| match record {
            Record::Identity(identity) => Some(identity.team.as_deref()),
            _ => None,
        });
        let is_addressed = match to.strip_prefix("team ") {
            // A trace with no identities does not say who is in which team.
            Some(addressed) => team.is_none_or(|team| team == Some(addressed)),
            None => !to.starts_with("agent ") || *to == Value::Agent(agent).to_string(),
        };
        let is_own = *from == Some(agent);
        (is_own || is_addressed).then(|| Self {
            tick,
            name: name.to_string(),
            from: from.map(|from| names.of(from)),
            to: names.in_text(to),
            value: names.value(value),
            delay: *delay,
            is_own,
        })
    }

    pub(super) fn in_words(&self) -> String {
        let sender = if self.is_own {
            String::new()
        } else {
            format!("{} ", self.from.as_deref().unwrap_or("the game"))
        };
        let mut text = format!("{sender}sent {:?} to {}", self.name, self.to);
        if self.value != Shown::Nothing {
            text += &format!(", with {}", self.value);
        }
        if self.delay > 0.0 {
            text += &format!(", to arrive after {} s", number(self.delay));
        }
        text
    }
}
