//! The record of an encounter director.

use serde::{Deserialize, Serialize};

use crate::Name;

/// A director's budget and cooldowns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Agenda {
    /// The most that may run at once.
    pub budget: f32,
    /// What the encounters that run cost.
    pub encounters: f32,
    /// What the small creatures that are awake cost.
    pub creatures: f32,
    /// How many of those are awake, and how many asleep.
    pub awake: u32,
    /// See `awake`.
    pub asleep: u32,
    /// One for each kind of encounter.
    pub items: Vec<AgendaItem>,
}

/// One kind of encounter on an [`Agenda`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgendaItem {
    /// Such as `serpent`.
    pub name: Name,
    /// How many run now.
    pub running: u32,
    /// The ticks in which its cooldown began and ends.
    pub cooldown: [u64; 2],
    /// Why no more starts, in words.
    pub reason: String,
}

impl AgendaItem {
    /// One that does not run.
    pub fn new(name: Name, cooldown: [u64; 2], reason: String) -> Self {
        Self { name, running: 0, cooldown, reason }
    }
}
