//! What the rules keep of each troop. Its body, senses and brain are the world's.

use serde::Serialize;

/// What a troop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TroopKind {
    /// The attacker who leads a squad when it sets out.
    Leader,
    /// An attacker with a sword.
    Melee,
    /// An attacker with a bow.
    Ranged,
    /// A defender with a sword.
    Defender,
    /// Those who shoot from one tower.
    Crew,
}

impl TroopKind {
    pub(super) const ALL: [Self; 5] =
        [Self::Leader, Self::Melee, Self::Ranged, Self::Defender, Self::Crew];

    /// The word that files use, such as `melee`.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Leader => "leader",
            Self::Melee => "melee",
            Self::Ranged => "ranged",
            Self::Defender => "defender",
            Self::Crew => "crew",
        }
    }

    /// Whether it is on the commander's side.
    pub(super) fn is_attacker(self) -> bool {
        matches!(self, Self::Leader | Self::Melee | Self::Ranged)
    }

    pub(super) fn shoots(self) -> bool {
        matches!(self, Self::Ranged | Self::Crew)
    }
}

/// One living troop.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Troop {
    /// What it is.
    pub(super) kind: TroopKind,
    /// What is left of it.
    pub(super) health: f32,
    /// Its health when it came.
    pub(super) full_health: f32,
    /// The index of an attacker's squad, or of a crew's tower.
    pub(super) home: u32,
    pub(super) ready_at: u64,
}

impl Troop {
    pub(super) fn squad(&self) -> Option<usize> {
        self.kind.is_attacker().then_some(self.home as usize)
    }
}
