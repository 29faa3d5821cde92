//! The costs from one place to many, from one search.

use super::estimate::Estimate;
use super::live::{LiveSearch, Spread};
use super::spacing::Spacing;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::query::location::Location;

/// The meters between crossings near the start, and how far "near" is. They are not refined.
const SPACING: f64 = 3.0;
const NEAR: f64 = 48.0;

impl NavMesh {
    /// The cost of the way to each goal, or `None` where there is none. One search serves them all,
    /// and spreads only as far as the dearest.
    ///
    /// Costs are exact on uniform ground, and a little high where the way crosses between costs.
    pub fn costs_to(
        &self,
        from: Location,
        goals: &[Location],
        filter: &Filter,
    ) -> Vec<Option<f32>> {
        let usable = |place: Location| {
            self.refresh(place).filter(|place| self.rate(place.polygon, filter).is_finite())
        };
        let Some(from) = usable(from) else { return vec![None; goals.len()] };
        let spacing = Spacing { center: from.point, radius: NEAR, step: SPACING };
        let spread = Spread { estimate: Estimate::default(), backward: false, spacing };
        let mut search = LiveSearch::default();
        search.start(self, from, filter, spread);
        let cost_to = |&goal: &Location| {
            let goal =
                usable(goal).filter(|goal| self.may_reach(from.polygon, goal.polygon, filter))?;
            search.aim(self, goal, filter, self.walk_between(from, goal, filter).0);
            while !search.is_done() {
                search.step(self, filter);
            }
            Some(search.best_cost() as f32).filter(|cost| cost.is_finite())
        };
        goals.iter().map(cost_to).collect()
    }
}
