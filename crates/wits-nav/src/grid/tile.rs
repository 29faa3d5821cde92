//! What a cell holds, and how steps are counted.

use serde::{Deserialize, Serialize};
use wits_core::Error;

const COSTS: [f32; 2] = [0.001, 1e6];

/// What is in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tile {
    /// The movement that a straight step into it takes, from 0.001 to a million. `None` blocks it.
    pub cost: Option<f32>,
    /// Whether it hides what is behind it.
    pub is_opaque: bool,
    /// The cover that it gives to those beside it.
    pub cover: Cover,
}

impl Tile {
    /// Plain ground.
    pub const OPEN: Self = Self::costing(1.0);
    /// It blocks movement and sight, and gives full cover.
    pub const WALL: Self = Self { cost: None, is_opaque: true, cover: Cover::Full };
    /// It blocks movement alone, and gives half cover.
    pub const LOW_WALL: Self = Self { cost: None, is_opaque: false, cover: Cover::Half };

    /// Open ground of another cost, such as mud or a road.
    pub const fn costing(cost: f32) -> Self {
        Self { cost: Some(cost), is_opaque: false, cover: Cover::None }
    }

    pub(super) fn is_cheap(&self) -> bool {
        self.cost.is_some_and(|cost| cost < 1.0)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let [least, most] = COSTS;
        match self.cost.filter(|cost| !(least..=most).contains(cost)) {
            Some(cost) => Err(Error::invalid(format!(
                "a tile's cost is {cost}, but must be from {least} to {most}"
            ))
            .with_help("a tile that cannot be entered has no cost")),
            None => Ok(()),
        }
    }
}

impl Default for Tile {
    fn default() -> Self {
        Self::OPEN
    }
}

/// How well a cell is shielded from one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    /// In the open.
    #[default]
    None,
    /// Behind something low.
    Half,
    /// Behind something tall.
    Full,
}

/// How long a diagonal step is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Diagonals {
    /// There are none.
    Never,
    /// As long as a straight one.
    Equal,
    /// 1.5, as in many tabletop games.
    OneAndAHalf,
    /// The square root of 2.
    #[default]
    Exact,
}
