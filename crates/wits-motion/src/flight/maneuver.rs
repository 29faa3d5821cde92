//! What a pilot can be told to do, and how well it does it.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, Vec3};

use super::craft::check_positive;

macro_rules! maneuvers {
    ($($(#[$about:meta])* $variant:ident $name:literal,)*) => {
        /// A way to fly. None is a fixed pattern: each steers by how things stand in every tick, so any can be
        /// dropped for another at any time.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Maneuver {
            $($(#[$about])* $variant,)*
        }

        impl Maneuver {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            /// What files call them, in the same order.
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

maneuvers! {
    /// Goes to the target or the place, and stops the distance short of its edge.
    #[default]
    Cruise "cruise",
    /// Wanders within the distance of the place.
    Patrol "patrol",
    /// Keeps a station the distance from the target.
    Escort "escort",
    /// Flies at the target, firing.
    AttackRun "attack_run",
    /// Turns aside from the target, and speeds off.
    BreakAway "break_away",
    /// Slides sideways around the target at the distance, firing.
    Strafe "strafe",
    /// Backs away from the target, firing.
    FlyBackward "fly_backward",
    /// Coasts, and turns to fire at the target.
    ClutchTurn "clutch_turn",
    /// Slips out of the way of one shot, and keeps firing.
    DodgeShot "dodge_shot",
    /// Gets out from in front of the target, toward its tail.
    LeaveLineOfFire "leave_line_of_fire",
    /// Runs across a missile's way, and breaks hard just before it arrives.
    EvadeMissile "evade_missile",
    /// Swerves at irregular times, on its way to the place or else away from the target.
    Jink "jink",
    /// Joins its wingmen the distance behind the target.
    Gather "gather",
    /// Bolts, jinking, for the far side of an obstacle from the target.
    Hide "hide",
    /// Drifts across the target's sights, within the distance, as an easy enemy does.
    EnterSights "enter_sights",
}

impl Maneuver {
    /// What files call it, such as `attack_run`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The one of this name.
    pub fn named(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|it| it.name() == name);
        found.ok_or_else(|| Error::unknown("maneuver", name, Self::NAMES.iter().copied()))
    }
}

/// A maneuver, and what it is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Order {
    /// Which.
    pub maneuver: Maneuver,
    /// Whom.
    pub target: Option<AgentId>,
    /// Where.
    pub place: Option<Vec3>,
    /// In meters.
    pub distance: f32,
    /// The share of its top speed that it leaves unused.
    pub slack: f32,
}

impl Order {
    /// With no target or place, at full speed.
    pub fn new(maneuver: Maneuver) -> Self {
        Self { maneuver, ..Self::default() }
    }

    /// With a target.
    #[must_use]
    pub fn on(self, target: AgentId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// With a place.
    #[must_use]
    pub fn to(self, place: Vec3) -> Self {
        Self { place: Some(place), ..self }
    }

    /// With a distance.
    #[must_use]
    pub fn within(self, distance: f32) -> Self {
        Self { distance, ..self }
    }
}

/// How good a pilot is. The default holds nothing back, and a lower difficulty takes things away from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Skill {
    /// The most degrees by which it aims wrongly. Default 0.
    pub aim_error: f32,
    /// The share of its craft's turn rate and thrust that it uses. Default 1.
    pub agility: f32,
    /// The seconds ahead in which it sees a collision coming. Default 3.
    pub foresight: f32,
    /// The seconds from a shot or a missile showing on its sensors to its knowing of it. Default 0.2.
    pub reaction: f32,
    /// A bit for each maneuver that it does not know.
    unknown: u32,
}

impl Default for Skill {
    fn default() -> Self {
        Self { aim_error: 0.0, agility: 1.0, foresight: 3.0, reaction: 0.2, unknown: 0 }
    }
}

impl Skill {
    /// The same, without a maneuver.
    #[must_use]
    pub fn without(self, maneuver: Maneuver) -> Self {
        Self { unknown: self.unknown | 1 << maneuver as u32, ..self }
    }

    /// Whether it has a maneuver.
    pub fn knows(&self, maneuver: Maneuver) -> bool {
        self.unknown >> maneuver as u32 & 1 == 0
    }

    /// Refuses a number that is negative or not finite, and an agility that is 0 or above 1.
    pub fn check(&self) -> Result<(), Error> {
        let times = [
            ("aim_error", self.aim_error),
            ("foresight", self.foresight),
            ("reaction", self.reaction),
        ];
        check_positive(
            times.into_iter().filter(|it| it.1 != 0.0).chain([("agility", self.agility)]),
        )?;
        let error =
            || Error::invalid(format!("agility is {}, but must be at most 1", self.agility));
        (self.agility <= 1.0).then_some(()).ok_or_else(error)
    }
}
