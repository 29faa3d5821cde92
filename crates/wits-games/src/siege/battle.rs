//! The part of the game's state that troops' behaviors may ask about.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use wits::{AgentId, CompanyId, Controls, Host, SquadId, Vec3};

use super::settings::Settings;
use super::structure::{Structure, structure_index};
use super::troop::Troop;

/// Inputs and actions read from it only a troop's own state and orders, and the fortress, which all
/// can see. Where enemies are, they must learn from the senses.
#[derive(Clone, Serialize)]
pub(super) struct Battle {
    #[serde(skip)]
    pub(super) settings: Arc<Settings>,
    pub(super) tick: u64,
    pub(super) troops: BTreeMap<AgentId, Troop>,
    /// Also those that have fallen.
    pub(super) structures: Vec<Structure>,
    /// All that have set out, in order.
    pub(super) squads: Vec<Squad>,
}

/// A leader and those who follow.
#[derive(Clone, Serialize)]
pub(super) struct Squad {
    pub(super) id: SquadId,
    pub(super) company: CompanyId,
    pub(super) wave: usize,
    /// Where it mustered.
    pub(super) camp: Vec3,
    /// How many of it are on the field.
    pub(super) strength: u32,
    pub(super) sent: u32,
    /// The structure that it is to destroy.
    pub(super) objective: Option<usize>,
    /// Where its leader is to go.
    pub(super) rally: Vec3,
    /// When it last advanced, and where its leader was then.
    pub(super) advanced_at: u64,
    pub(super) anchor: Vec3,
    /// When it last did damage.
    pub(super) struck_at: u64,
    /// If it is withdrawing, the tick in which it leaves the field.
    pub(super) leaves_at: Option<u64>,
}

/// The one button: a swordsman strikes his target, and an archer shoots where he aims.
pub(super) const ATTACK: u32 = 0;

impl Host for Battle {
    type Context<'a> = Self;
    type Command = Controls;
}

impl Battle {
    pub(super) fn squad_of(&self, troop: AgentId) -> Option<&Squad> {
        self.squads.get(self.troops.get(&troop)?.squad()?)
    }

    /// `None` for a troop, and for a structure that has fallen.
    pub(super) fn standing(&self, id: AgentId) -> Option<&Structure> {
        self.structures.get(structure_index(id)?).filter(|structure| structure.stands())
    }
}
