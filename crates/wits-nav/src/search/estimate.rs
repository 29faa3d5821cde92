//! A lower bound on the cost to the goal that holds with cheap ground and teleporters too.

use glam::DVec2;
use smallvec::SmallVec;

use crate::ground::Filter;
use crate::mesh::NavMesh;

/// With more shortcuts than this, the way to the nearest is not worth measuring.
const MOST_ENTRANCES: usize = 8;

/// The default estimates zero, for a search that spreads evenly.
#[derive(Default)]
pub(crate) struct Estimate {
    goal: DVec2,
    /// The lowest cost of a meter.
    rate: f64,
    /// Where links start that cost less than walking could.
    entrances: SmallVec<[DVec2; MOST_ENTRANCES + 1]>,
    /// The least that it costs to take one of them and walk on to the goal.
    beyond: f64,
}

impl Estimate {
    pub(crate) fn new(mesh: &NavMesh, goal: DVec2, filter: &Filter) -> Self {
        let rate = mesh.survey.rates(filter)[0].into();
        let mut estimate = Self { goal, rate, entrances: SmallVec::new(), beyond: f64::INFINITY };
        for end in 0..mesh.links.end_count() {
            let [entrance, exit] = [end, end ^ 1].map(|end| mesh.links.end(end).point);
            let cost = mesh.links.cost_from(end, filter).map_or(f64::INFINITY, f64::from);
            if cost < rate * entrance.distance(exit) - 1e-4 {
                estimate.beyond = estimate.beyond.min(cost + rate * exit.distance(goal));
                estimate
                    .entrances
                    .extend((estimate.entrances.len() <= MOST_ENTRANCES).then_some(entrance));
            }
        }
        estimate
    }

    #[inline]
    pub(crate) fn at(&self, point: DVec2) -> f64 {
        let walking = self.rate * point.distance(self.goal);
        if walking <= self.beyond || self.entrances.len() > MOST_ENTRANCES {
            return walking.min(self.beyond);
        }
        self.entrances.iter().fold(walking, |least, entrance| {
            least.min(self.rate * point.distance(*entrance) + self.beyond)
        })
    }
}
