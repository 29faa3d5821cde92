//! The numbers in `duel.json`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wits::ability::Reflexes;

/// The rules of the fight. Lengths are in meters, and times in seconds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Settings {
    /// Whom the player fights.
    pub(super) enemy: Kind,
    /// How many of them.
    #[schemars(range(min = 1, max = 32))]
    pub(super) enemies: u32,
    /// What controls the player, unless a person does.
    pub(super) player: Mind,
    /// Whose body and abilities the player has.
    pub(super) body: Kind,
    /// When the fight is a draw.
    #[schemars(range(min = 1, max = 3600))]
    pub(super) time_limit: f32,
    /// How long one whose blow is parried is staggered.
    #[schemars(range(min = 0, max = 10))]
    pub(super) parry_stagger: f32,
    /// The same for one who has too little stamina to block a blow.
    #[schemars(range(min = 0, max = 10))]
    pub(super) guard_break: f32,
    /// The degrees in front of a fighter that it can block and parry in.
    #[schemars(range(min = 0, max = 360))]
    pub(super) guard_arc: f32,
    pub(super) arena: Plan,
    pub(super) sword_knight: Type,
    pub(super) axe_knight: Type,
    pub(super) fodder: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    SwordKnight,
    AxeKnight,
    Fodder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mind {
    SwordKnight,
    AxeKnight,
    Fodder,
    Masher,
}

/// What arenas are generated from.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Plan {
    /// From one outer wall to the one across.
    #[schemars(range(min = 16, max = 48))]
    pub(super) size: f32,
    /// How many walls stand inside, if there is room.
    #[schemars(range(min = 0, max = 32))]
    pub(super) walls: u32,
    /// The same for pillars.
    #[schemars(range(min = 0, max = 64))]
    pub(super) pillars: u32,
    /// The steps up to the ledge, each 0.225 high.
    #[schemars(range(min = 0, max = 6))]
    pub(super) steps: u32,
}

/// One kind of enemy. The first two are its body's, and the rest its brain's.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Type {
    /// What it starts with.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) health: f32,
    /// Its top speed, in meters a second.
    #[schemars(range(min = 0.5, max = 12))]
    pub(super) speed: f32,
    /// The directions that it dodges in, where n is toward its target.
    #[schemars(length(max = 8))]
    pub(super) dodges: Vec<Direction>,
    /// The least time from seeing a wind-up to knowing of it.
    #[schemars(range(min = 0.2, max = 5))]
    pub(super) reaction: f32,
    /// The most that is added to that at random. It is less for a strike that is familiar.
    #[schemars(range(min = 0, max = 5))]
    pub(super) hesitation: f32,
    /// The most by which it misjudges when a strike will land, likewise.
    #[schemars(range(min = 0, max = 1))]
    pub(super) misjudgment: f32,
    /// How many uses in a row make a strike wholly familiar. With 0 it learns nothing.
    #[schemars(range(min = 0, max = 100))]
    pub(super) lessons: u32,
}

/// In the order of [`wits::Compass`].
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

impl Kind {
    pub(super) const ALL: [Self; 3] = [Self::SwordKnight, Self::AxeKnight, Self::Fodder];

    pub(super) fn mind(self) -> Mind {
        Mind::ALL[self as usize]
    }
}

impl Mind {
    pub(super) const ALL: [Self; 4] =
        [Self::SwordKnight, Self::AxeKnight, Self::Fodder, Self::Masher];

    pub(super) fn name(self) -> &'static str {
        ["sword_knight", "axe_knight", "fodder", "masher"][self as usize]
    }
}

impl Settings {
    pub(super) fn of(&self, kind: Kind) -> &Type {
        [&self.sword_knight, &self.axe_knight, &self.fodder][kind as usize]
    }

    /// The masher has the sword knight's, which only a modded one has any use for.
    pub(super) fn wits_of(&self, mind: Mind) -> &Type {
        self.of(Kind::ALL.get(mind as usize).copied().unwrap_or(Kind::SwordKnight))
    }
}

impl Type {
    pub(super) fn reflexes(&self) -> Reflexes {
        let mut reflexes = Reflexes::default();
        (reflexes.reaction, reflexes.hesitation) = (self.reaction, self.hesitation);
        (reflexes.misjudgment, reflexes.lessons) = (self.misjudgment, self.lessons);
        reflexes
    }
}
