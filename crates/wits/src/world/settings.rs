//! What a world is told when it is made.

use serde::{Deserialize, Serialize};
use wits_core::{Error, TickRate};
use wits_sense::{Perception, PerceptionSettings};

/// A world's clock, seed and budgets. A unit of work takes about 40 ns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WorldSettings {
    /// Ticks in a second. Default 60.
    pub tick_rate: TickRate,
    /// What the random streams start from. Default 0.
    pub seed: u64,
    /// The work that all path searches together may do in one tick. Default 100,000.
    pub search_budget: u32,
    /// The work that rebuilding the path index may do in one tick; 0 leaves it to the host. Default
    /// 25,000.
    pub index_budget: u32,
    /// For how many seconds the mesh must stay unchanged before its index is rebuilt. Default 0.25.
    pub index_delay: f32,
    /// The most rays that sight and hearing together cast in one tick. Default 2,000.
    pub ray_budget: u32,
    /// The work that all brains together may do in one tick. Those left out think first in the next.
    /// A thought is 2 units, and its utility sets more. Default 100,000.
    pub think_budget: u32,
    /// The work that all spatial queries together may do in one tick. Default 25,000.
    pub query_budget: u32,
    /// How many meters from every [focus](crate::World::set_focus) an agent is far. Default 60.
    pub far_distance: f32,
    /// The seconds between two thoughts of a far agent. Default 0.5.
    pub far_interval: f32,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            tick_rate: TickRate::default(),
            seed: 0,
            search_budget: 100_000,
            index_budget: 25_000,
            index_delay: 0.25,
            ray_budget: PerceptionSettings::default().ray_budget,
            think_budget: 100_000,
            query_budget: 25_000,
            far_distance: 60.0,
            far_interval: 0.5,
        }
    }
}

impl WorldSettings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.search_budget == 0 {
            return Err(Error::invalid("search_budget is 0, so no path would ever be found"));
        }
        for (name, budget) in
            [("think_budget", self.think_budget), ("query_budget", self.query_budget)]
        {
            if budget == 0 {
                return Err(Error::invalid(format!(
                    "{name} is 0, so that work would never be done"
                )));
            }
        }
        check_amount("far_distance", self.far_distance)?;
        check_amount("far_interval", self.far_interval)?;
        check_amount("index_delay", self.index_delay)
    }

    pub(super) fn perception(&self) -> Result<Perception, Error> {
        let mut settings = PerceptionSettings::default();
        (settings.tick_rate, settings.ray_budget) = (self.tick_rate, self.ray_budget);
        Perception::with_settings(&settings)
    }
}

/// Refuses a length or a time that is negative or not finite.
pub(crate) fn check_amount(name: &str, value: f32) -> Result<(), Error> {
    if value >= 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(Error::invalid(format!("{name} is {value}, but must be a finite number, 0 or more")))
}
