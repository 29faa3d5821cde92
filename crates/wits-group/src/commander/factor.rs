//! The six things that a target is scored on.

use serde::{Deserialize, Serialize};

/// One of the six things that a [`Commander`](crate::Commander) scores a target on. As a number, it
/// is its place in an [`Appraisal`](crate::Appraisal)'s lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Factor {
    /// How attacks on it have gone, from 0 to 1: damage raises it, and deaths lower it.
    Success,
    /// The troops that it has killed.
    Threat,
    /// The share of its health that is gone, times its value.
    Damage,
    /// Its value.
    Value,
    /// The heat where the squad would stand: above 0 where troops die, and below where they do well.
    Influence,
    /// The cost of the way to it, across the commander's areas.
    PathCost,
}

impl Factor {
    /// All of them, in order.
    pub const ALL: [Self; 6] =
        [Self::Success, Self::Threat, Self::Damage, Self::Value, Self::Influence, Self::PathCost];

    /// Its key in a [`Doctrine`](crate::Doctrine).
    pub fn name(self) -> &'static str {
        ["success", "threat", "damage", "value", "influence", "path_cost"][self as usize]
    }
}
