//! What perception is told when it is made.

use serde::{Deserialize, Serialize};
use wits_core::{Error, TickRate};

/// The clock and the budget of a [`Perception`](super::Perception).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PerceptionSettings {
    /// Ticks in a second. Default 60.
    pub tick_rate: TickRate,
    /// The most rays that sight and hearing together cast in one tick. Default 2,000.
    pub ray_budget: u32,
}

impl Default for PerceptionSettings {
    fn default() -> Self {
        Self { tick_rate: TickRate::default(), ray_budget: 2000 }
    }
}

impl PerceptionSettings {
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.ray_budget == 0 {
            return Err(Error::invalid("ray_budget is 0, so nothing would ever be seen"));
        }
        Ok(())
    }
}
