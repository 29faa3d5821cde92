//! Everyone who walks or swims: sailors, skeletons and animals.

use serde::Serialize;
use wits::{AgentId, FramePoint, Name, Senses, Vec3};

use super::hulls::{DECK, HOLD};

pub(super) const RADIUS: f32 = 0.35;
/// How near one must stand to work a station.
pub(super) const REACH: f32 = 1.3;

pub(super) const BUTTONS: [&str; 6] = ["attack", "pistol", "use", "bail", "climb", "anchor"];
/// Swings a sword, or fires the cannon that is being used.
pub(super) const ATTACK: u32 = 0;
pub(super) const PISTOL: u32 = 1;
/// Held, it works the nearest helm, cannon, hole or treasure.
pub(super) const USE: u32 = 2;
pub(super) const BAIL: u32 = 3;
pub(super) const CLIMB: u32 = 4;
pub(super) const ANCHOR: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Kind {
    Sailor,
    Captain,
    Deckhand,
    Guard,
    Pig,
    Chicken,
    Snake,
}

/// Something to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Station {
    Helm,
    Cannon(usize),
    Leak(usize),
    Bilge,
    Treasure,
}

/// Where someone belongs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Home {
    /// By its number, with the sailor's own within it.
    Crew(usize, u32),
    Ship(AgentId),
    Island(FramePoint),
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Person {
    pub(super) id: AgentId,
    pub(super) name: Name,
    pub(super) kind: Kind,
    pub(super) home: Home,
    pub(super) health: f32,
    pub(super) planks: u32,
    pub(super) place: FramePoint,
    /// In the world.
    pub(super) position: Vec3,
    /// Whether it is on a ladder, or in the air.
    pub(super) is_crossing: bool,
    pub(super) is_played: bool,
    pub(super) is_asleep: bool,
    /// The station that it works, and since when.
    pub(super) working: Option<(Station, u64)>,
    /// The one that it has called out to its mates as its own, and until when that holds.
    pub(super) called: Option<(Station, u64)>,
    /// The ticks in which its sword and its pistol were last used, and in which it was last hurt.
    pub(super) used_at: [Option<u64>; 2],
    pub(super) hurt_at: u64,
    /// The tick since which it has been in the water.
    pub(super) wet_since: Option<u64>,
    /// What it held in the last tick.
    pub(super) buttons: u32,
}

impl Kind {
    pub(super) const ALL: [Self; 7] = [
        Self::Sailor,
        Self::Captain,
        Self::Deckhand,
        Self::Guard,
        Self::Pig,
        Self::Chicken,
        Self::Snake,
    ];

    /// Also that of its behavior.
    pub(super) fn name(self) -> &'static str {
        ["sailor", "captain", "deckhand", "guard", "pig", "chicken", "snake"][self as usize]
    }

    pub(super) fn is_skeleton(self) -> bool {
        matches!(self, Self::Captain | Self::Deckhand | Self::Guard)
    }

    /// Whether it has hands, for a pistol and for work.
    pub(super) fn is_upright(self) -> bool {
        self == Self::Sailor || self.is_skeleton()
    }

    pub(super) fn senses(self) -> Senses {
        let mut senses = Senses::default();
        (senses.look_interval, senses.notice_time, senses.field_of_view) = (0.3, 0.5, 200.0);
        (senses.near_radius, senses.friend_range, senses.memory_time) = (3.0, 0.0, 6.0);
        senses.sight_range = if self.is_upright() { 22.0 } else { 9.0 };
        senses.notices_neutrals = !self.is_upright();
        senses.share_range = if self.is_skeleton() { 12.0 } else { 0.0 };
        senses
    }
}

impl Station {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Helm => "steering",
            Self::Cannon(_) => "at_cannon",
            Self::Leak(_) => "mending",
            Self::Bilge => "bailing",
            Self::Treasure => "digging",
        }
    }
}

impl Person {
    pub(super) fn crew(&self) -> Option<usize> {
        if let Home::Crew(crew, _) = self.home { Some(crew) } else { None }
    }

    pub(super) fn is_on(&self, ship: AgentId) -> bool {
        !self.is_crossing && self.place.frame.is_some_and(|frame| frame.as_agent() == ship)
    }

    pub(super) fn is_swimming(&self) -> bool {
        self.place.frame.is_none() && !self.is_crossing
    }

    /// It means something only on a ship.
    pub(super) fn is_below(&self) -> bool {
        self.place.position.y < 0.5 * (DECK + HOLD)
    }

    pub(super) fn station(&self) -> Option<Station> {
        self.working.map(|(station, _)| station)
    }

    /// Where it says more than the world's status.
    pub(super) fn status(&self) -> Option<&'static str> {
        let others = [(self.is_asleep, "asleep"), (self.is_swimming(), "swimming")];
        self.station()
            .map(Station::name)
            .or(others.into_iter().find_map(|(holds, name)| holds.then_some(name)))
    }

    /// Sailors do not hurt each other, nor do skeletons, nor animals.
    pub(super) fn can_hurt(&self, other: &Self) -> bool {
        (self.kind == Kind::Sailor) != (other.kind == Kind::Sailor)
    }
}
