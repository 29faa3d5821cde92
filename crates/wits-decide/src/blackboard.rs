//! Where values are kept, and how compiled code refers to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Kind, Name, Value};

use crate::message::Inbox;
use crate::utility::Failures;

pub(crate) static NOTHING: Value = Value::Nothing;

/// What one agent knows and remembers, apart from where it is in its behavior.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    pub(crate) agent: AgentId,
    pub(crate) team: Name,
    /// The values of [`Program::keys`](crate::program::Program::keys).
    pub(crate) keys: Box<[Value]>,
    /// The nodes' timers, counters and marks.
    pub(crate) words: Box<[u64]>,
    pub(crate) seldom: Option<Box<Seldom>>,
    pub(crate) thought_at: u64,
}

/// What most agents never have, and so takes one pointer of their memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seldom {
    inbox: Inbox,
    failures: Failures,
}

static NEVER: Seldom = Seldom { inbox: Inbox::EMPTY, failures: Failures::NONE };

impl Memory {
    #[inline]
    pub(crate) fn inbox(&self) -> &Inbox {
        &self.seldom.as_deref().unwrap_or(&NEVER).inbox
    }

    pub(crate) fn inbox_mut(&mut self) -> &mut Inbox {
        &mut self.seldom.get_or_insert_default().inbox
    }

    #[inline]
    pub(crate) fn clear_inbox(&mut self) {
        if let Some(seldom) = &mut self.seldom {
            seldom.inbox.clear();
        }
    }

    #[inline]
    pub(crate) fn failures(&self) -> &Failures {
        &self.seldom.as_deref().unwrap_or(&NEVER).failures
    }

    pub(crate) fn failures_mut(&mut self) -> &mut Failures {
        &mut self.seldom.get_or_insert_default().failures
    }
}

/// A declared key.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub(crate) name: Name,
    pub(crate) kind: Kind,
    pub(crate) default: Value,
}

impl Key {
    /// What the key holds after a value is written to it.
    #[inline]
    pub(crate) fn admit(&self, value: Value) -> Value {
        match storable(value) {
            Value::Nothing if matches!(self.kind, Kind::Flag | Kind::Number) => {
                self.default.clone()
            }
            value if self.kind.holds(&value) => value,
            _ => Value::Nothing,
        }
    }
}

/// Nothing in place of a value that is not finite, with which a save in JSON could not be loaded.
#[inline]
pub(crate) fn storable(value: Value) -> Value {
    let is_finite = match &value {
        Value::Number(number) => number.is_finite(),
        Value::Point(point) => point.is_finite(),
        other => other.points().iter().all(|point| point.is_finite()),
    };
    if is_finite { value } else { Value::Nothing }
}

/// Where a value is found. Names are resolved to these when a behavior is loaded.
#[derive(Clone, Debug)]
// A tag of its own is quicker to read than one that is folded into the constant's.
#[repr(u8)]
pub(crate) enum Slot {
    Constant(Value),
    /// One of the agent's keys.
    Key(u16),
    Team(Box<Key>),
    /// One of the arguments of the option that is being scored.
    Row(u8),
    /// One of the values that were worked out just before a call.
    Computed(u8),
}

/// Each team's blackboard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Teams(BTreeMap<Name, BTreeMap<Name, Value>>);

impl Teams {
    pub(crate) fn get(&self, team: Name, key: Name) -> Option<&Value> {
        self.0.get(&team)?.get(&key)
    }

    /// Two behaviors may disagree on a key's type. Each then sees only values of its own.
    // Kept apart, so that an input that reads a parameter is small enough to be inlined.
    #[inline(never)]
    pub(crate) fn read<'a>(&'a self, team: Name, key: &'a Key) -> &'a Value {
        self.get(team, key.name).filter(|value| key.kind.holds(value)).unwrap_or(&key.default)
    }

    pub(crate) fn set(&mut self, team: Name, key: Name, value: Value) {
        self.0.entry(team).or_default().insert(key, value);
    }
}
