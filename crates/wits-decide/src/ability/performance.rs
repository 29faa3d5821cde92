//! An ability under way, and what a game and an onlooker read of it.

use serde::{Deserialize, Serialize};
use wits_core::{Compass, Name, TickRate, Vec3};

use super::moveset::Window;
use super::{Ability, Strike};

/// A part of an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Others can see it coming.
    WindUp,
    /// It strikes, blocks or travels.
    Active,
    /// The fighter is not yet free.
    Recovery,
}

impl Phase {
    pub(super) const ALL: [Self; 3] = [Self::WindUp, Self::Active, Self::Recovery];

    /// What files call it, such as `wind_up`.
    pub fn name(self) -> &'static str {
        ["wind_up", "active", "recovery"][self as usize]
    }
}

/// What an ability began from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lead {
    /// The fighter was free.
    Rest,
    /// It follows this one in a combo.
    Combo(Name),
    /// It has cut this one short, in this phase.
    Cancel(Name, Phase),
}

/// An ability under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Performance<'a> {
    /// Which.
    pub ability: &'a Ability,
    /// The part that it is in.
    pub phase: Phase,
    /// The ticks of that part before this one, and how many it has. The first stands still while it is held.
    pub progress: [u32; 2],
    /// What it began from.
    pub lead: Lead,
    /// The way that it travels, if it is aimed.
    pub direction: Option<Compass>,
    /// Whether it has hit, blocked or parried.
    pub has_contact: bool,
}

/// What a fighter's ability asks of its body in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Whether an ability has begun in this tick.
    pub has_begun: bool,
    /// The share of its speed at which it can walk.
    pub pace: f32,
    /// The most degrees a second that it can turn at.
    pub turn_rate: f32,
    /// How far it is carried, in meters.
    pub travel: Vec3,
    /// The meters that it jumps, from this tick. Mostly 0.
    pub rise: f32,
}

/// How a fighter meets a strike that covers it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Defense {
    /// The strike passes through it.
    Invulnerable,
    /// It parries.
    Parry,
    /// It stops this share of the damage.
    Block(f32),
    /// It is hit, and not staggered.
    Armor,
    /// It is hit.
    Open,
}

/// What an onlooker can see of a fighter who is not free. Times are in seconds from now, and may be past.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tell {
    /// `None` if it is staggered.
    pub ability: Option<Name>,
    /// A stagger counts as a recovery.
    pub phase: Phase,
    /// The ability's blow.
    pub strike: Option<Strike>,
    /// The ability's [range](Ability::range).
    pub range: f32,
    /// Whether the ability blocks or parries.
    pub is_guard: bool,
    /// When the wind-up, the active phase and the recovery end, if nothing cuts them short.
    pub ends: [f32; 3],
    pub(super) is_parry: bool,
    pub(super) is_combo: bool,
    /// It tells one use of an ability from the next.
    pub(super) serial: u32,
}

/// An ability's times in ticks.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    rate: TickRate,
    /// Of each phase, from the start.
    pub(super) ends: [u32; 3],
}

impl Timing {
    pub(super) fn of(ability: &Ability, rate: TickRate) -> Self {
        let [wind_up, active, recovery] =
            ability.phases.map(|it| rate.ticks_in(it).min(1 << 28) as u32);
        let struck = wind_up + active.max(1);
        Self { rate, ends: [wind_up, struck, struck + recovery] }
    }

    pub(super) fn phase(&self, elapsed: u32) -> Option<Phase> {
        Phase::ALL.into_iter().find(|&phase| elapsed < self.ends[phase as usize])
    }

    pub(super) fn start(&self, phase: Phase) -> u32 {
        [0, self.ends[0], self.ends[1]][phase as usize]
    }

    pub(super) fn is_in(&self, window: Window, elapsed: u32) -> bool {
        match window {
            Window::Phase(phase) => self.phase(elapsed) == Some(phase),
            Window::Seconds(seconds) => {
                let [from, to] = seconds.map(|it| self.rate.ticks_in(it));
                (from..to.max(from.saturating_add(1))).contains(&elapsed.into())
            }
        }
    }

    /// The share of its travel that is done in a tick. It starts fast, and comes to rest.
    pub(super) fn stride(&self, elapsed: u32) -> f32 {
        let ticks = self.ends[1] - self.ends[0];
        match self.phase(elapsed) {
            Some(Phase::Active) => {
                (2 * (self.ends[1] - elapsed) - 1) as f32 / (ticks as f32 * ticks as f32)
            }
            _ => 0.0,
        }
    }
}
