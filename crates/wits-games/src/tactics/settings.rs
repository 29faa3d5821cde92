//! The numbers in `tactics.json`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::character::Side;
use super::surroundings::LONGEST_SIDE;

/// The rules of the battle. Lengths are in tiles.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Settings {
    /// What decides for the red side.
    pub(super) red: Leader,
    /// What decides for the blue side.
    pub(super) blue: Leader,
    /// The side that a person plays, if one does.
    pub(super) player: Side,
    /// The class of each character that a side starts with. The first stand in front.
    #[schemars(length(min = 1, max = 24))]
    pub(super) squad: Vec<String>,
    /// The rounds after which the battle is a draw.
    #[schemars(range(min = 1, max = 1000))]
    pub(super) rounds: u32,
    /// How far a character sees.
    #[schemars(range(min = 2, max = 24))]
    pub(super) sight: u32,
    /// The rounds for which a side remembers where it lost sight of an enemy.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) memory: u32,
    /// What half cover takes from the chance to hit.
    #[schemars(range(min = 0, max = 1))]
    pub(super) half_cover: f32,
    /// What full cover takes from the chance to hit.
    #[schemars(range(min = 0, max = 1))]
    pub(super) full_cover: f32,
    /// The damage to a character who is pushed into something.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) collision: u32,
    /// The behaviors that judge a move with no skill after it.
    #[schemars(length(min = 1, max = 16))]
    pub(super) walking: Vec<String>,
    /// Whether the AI thinks on another thread. That changes no result.
    pub(super) background: bool,
    pub(super) map: Plan,
    pub(super) teleporter: Teleporter,
    pub(super) pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Leader {
    Utility,
    Greedy,
    Random,
}

/// What maps are generated from. One half of a map is the other, turned around.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Plan {
    /// The tiles from one side's edge to the other's.
    #[schemars(range(min = 12, max = LONGEST_SIDE))]
    pub(super) width: u32,
    /// The tiles across.
    #[schemars(range(min = 8, max = LONGEST_SIDE))]
    pub(super) height: u32,
    /// The share of tiles that are walls, which block sight and give full cover.
    #[schemars(range(min = 0, max = 0.15))]
    pub(super) walls: f32,
    /// The share that are barricades, which give half cover.
    #[schemars(range(min = 0, max = 0.15))]
    pub(super) barricades: f32,
    /// The share that are mud, which takes twice the movement.
    #[schemars(range(min = 0, max = 0.5))]
    pub(super) mud: f32,
}

/// How reinforcements come.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Teleporter {
    /// How many characters each side can call.
    #[schemars(range(min = 0, max = 8))]
    pub(super) charges: u32,
    /// The first round in which it can be used.
    #[schemars(range(min = 1, max = 1000))]
    pub(super) first_round: u32,
    /// The rounds after a call in which it cannot be used.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) cooldown: u32,
    /// How far an arrival tile may be from the teleporter, or from one of the side's characters.
    #[schemars(range(min = 1, max = 24))]
    pub(super) reach: u32,
    /// The classes that can be called.
    #[schemars(length(min = 1, max = 16))]
    pub(super) classes: Vec<String>,
    /// The behaviors that judge a call.
    #[schemars(length(min = 1, max = 16))]
    pub(super) behaviors: Vec<String>,
    /// The AI saves its charge unless a call scores this much.
    #[schemars(range(min = 0, max = 1))]
    pub(super) least_score: f32,
}

/// How long things take, in seconds. None of it changes what is decided.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Pace {
    /// From the start of the AI's turn to its move. If it needs longer, the game waits.
    #[schemars(range(min = 0, max = 10))]
    pub(super) think: f32,
    /// A step of one tile.
    #[schemars(range(min = 0, max = 10))]
    pub(super) step: f32,
    /// From the start of a skill to its effect.
    #[schemars(range(min = 0, max = 10))]
    pub(super) wind_up: f32,
    /// The pause after it.
    #[schemars(range(min = 0, max = 10))]
    pub(super) rest: f32,
}

impl Settings {
    pub(super) fn leader(&self, side: Side) -> Leader {
        [self.red, self.blue][side as usize]
    }
}
