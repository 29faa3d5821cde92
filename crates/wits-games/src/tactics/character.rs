//! The sides, and all that the rules know of one character.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wits::AgentId;
use wits::glam::IVec2;

/// The most skills that one class has, and the most statuses that there are.
pub(super) const MOST_SKILLS: usize = 16;
pub(super) const MOST_STATUSES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    Red,
    Blue,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["red", "blue"][self as usize]
    }

    pub(super) fn title(self) -> &'static str {
        ["Red", "Blue"][self as usize]
    }

    pub(super) fn color(self) -> [u8; 3] {
        [[204, 60, 48], [52, 112, 214]][self as usize]
    }

    /// What traces call its teleporter.
    pub(super) fn teleporter(self) -> AgentId {
        AgentId::from_bits(1000 + self as u64)
    }
}

/// A character's place among all that have been in the battle.
pub(super) type Id = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Character {
    pub(super) id: Id,
    pub(super) side: Side,
    pub(super) class: u16,
    pub(super) tile: IVec2,
    pub(super) health: u32,
    pub(super) energy: u32,
    pub(super) has_acted: bool,
    /// Beside each of its class's skills: how many rounds must begin before it can be used.
    pub(super) cooldowns: [u8; MOST_SKILLS],
    /// For each status, the turns of its own that it has left.
    pub(super) statuses: [u8; MOST_STATUSES],
}

pub(super) fn agent_of(id: Id) -> AgentId {
    AgentId::from_bits(u64::from(id) + 1)
}

pub(super) fn id_of(agent: AgentId) -> Option<Id> {
    Id::try_from(agent.to_bits().checked_sub(1)?).ok()
}
