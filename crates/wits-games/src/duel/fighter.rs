//! The fighters, who are also all that brains are lent.

use serde::Serialize;
use wits::ability::{Performer, Watcher};
use wits::{AgentId, Fighting, Host, Name};

use super::movement::Frame;
use super::settings::{Kind, Mind};

#[derive(Clone, Serialize)]
pub(super) struct Fight {
    pub(super) tick: u64,
    /// The living, the player first.
    pub(super) fighters: Vec<Fighter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Side {
    Player,
    Enemy,
}

#[derive(Clone, Serialize)]
pub(super) struct Fighter {
    pub(super) id: AgentId,
    pub(super) side: Side,
    pub(super) kind: Kind,
    pub(super) mind: Mind,
    pub(super) health: f32,
    pub(super) full_health: f32,
    pub(super) dodges: Name,
    pub(super) frame: Frame,
    pub(super) performer: Performer,
    pub(super) watcher: Watcher,
    /// Those whom its present strike has met, and those whom it has so far passed through.
    pub(super) met: Vec<AgentId>,
    pub(super) passed: Vec<AgentId>,
    pub(super) dash: Option<Dash>,
    /// The ticks in which its last ability and its last stagger began.
    pub(super) began_at: u64,
    pub(super) staggered_at: u64,
}

/// A dodge under way.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Dash {
    pub(super) from: wits::Vec3,
    /// The whole way that it is meant to go.
    pub(super) way: wits::Vec3,
    /// Whether anything stood on that when it began.
    pub(super) is_obstructed: bool,
}

impl Host for Fight {
    type Context<'a> = Self;
    type Command = ();
}

impl Fighting for Fight {
    const BUTTONS: &'static [&'static str] =
        &["light", "heavy", "dodge", "parry", "block", "jump", "feint"];

    fn fighter<'a>(
        fight: &'a Self::Context<'_>,
        agent: AgentId,
    ) -> Option<(&'a Performer, &'a Watcher)> {
        fight.get(agent).map(|it| (&it.performer, &it.watcher))
    }
}

impl Fight {
    pub(super) fn get(&self, id: AgentId) -> Option<&Fighter> {
        self.fighters.iter().find(|it| it.id == id)
    }

    pub(super) fn of(&self, side: Side) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().filter(move |it| it.side == side)
    }
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Player, Self::Enemy];

    pub(super) fn name(self) -> &'static str {
        ["player", "enemy"][self as usize]
    }

    pub(super) fn color(self) -> [u8; 3] {
        [[52, 112, 214], [196, 56, 44]][self as usize]
    }
}
