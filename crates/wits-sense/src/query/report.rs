//! What a run found, for its caller and for a trace.

use serde::{Deserialize, Serialize};
use wits_core::trace::{Fate, QueryPoint, QueryRecord, Record, Trace};
use wits_core::{AgentId, Vec3};

use super::{Query, QueryRun, Stage};

/// One point of a [`QueryRun`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    /// Its place in the generator's order. On a ring of eight, 0 is ahead and 2 is to the right.
    pub index: u32,
    /// Where it is.
    pub position: Vec3,
    /// The agent that it stands for, if any.
    pub agent: Option<AgentId>,
    /// From 0 to 1, once the run is done.
    pub score: f32,
    /// What became of it.
    pub fate: Fate,
}

impl QueryRun {
    /// The point that was picked, or the best of them. `None` until it is done, or if none was left.
    pub fn answer(&self) -> Option<&Spot> {
        self.answers().next()
    }

    /// The points that were picked, best first. Of equal scores, the lower index comes first.
    pub fn answers(&self) -> impl Iterator<Item = &Spot> {
        self.chosen.iter().filter_map(|&index| self.spots.get(index as usize))
    }

    /// Every point of the query, or of the last fallback that was tried.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// Whose points those are: 0 for the query's own, 1 for its fallback's, and so on.
    pub fn fallback(&self) -> u32 {
        self.stage
    }

    /// What each test measured at a point, in the order written, with 1 for yes and 0 for no.
    /// `None` if the test had no answer, or did not run because the point was already out.
    pub fn values(&self, spot: &Spot) -> &[Option<f32>] {
        let tests = self.values.len() / self.spots.len().max(1);
        self.values.chunks(tests.max(1)).nth(spot.index as usize).unwrap_or(&[])
    }

    /// The test that rejected a point, in one line such as `cover $threat`.
    pub fn rejected_by<'a>(&self, query: &'a Query, spot: &Spot) -> Option<&'a str> {
        let Fate::Rejected(test) = spot.fate else { return None };
        Some(&self.stage_of(query).ok()?.tests.get(test as usize)?.label)
    }

    pub(super) fn record(
        &self,
        query: &Query,
        stage: &Stage,
        world: &super::Surroundings<'_>,
        trace: &mut Trace,
    ) {
        let point = |spot: &Spot| {
            let Spot { position, agent, score, fate, .. } = *spot;
            let position = world.to_world(position);
            QueryPoint { position, agent, score, values: self.values(spot).to_vec(), fate }
        };
        trace.push(Record::Query(QueryRecord {
            agent: self.question.asker,
            origin: world.to_world(self.question.position),
            name: query.name().to_owned(),
            fallback: self.stage,
            generator: stage.generator.label.clone(),
            tests: stage.tests.iter().map(|test| test.label.clone()).collect(),
            points: self.spots.iter().map(point).collect(),
        }));
    }
}
