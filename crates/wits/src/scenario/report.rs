//! What a run says about itself: events, each agent's summary, the outcome and the metrics.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{ExpectationStatus, ExpectationSummary, Run};
use crate::{AgentId, AgentStatus, AgentView};

/// Something that happened in a step of a [`Run`]. It serializes as in a log:
/// `{"kind": "arrived", "agent": "runner"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RunEvent {
    pub(super) kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) agent: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<Arc<str>>,
}

impl RunEvent {
    /// What happened: an [`Event`](crate::Event) such as `arrived`, or a change of the timeline such
    /// as `add_area`.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// The agent that it happened to.
    pub fn agent(&self) -> Option<&str> {
        self.agent.as_deref()
    }

    /// The area, obstacle, link, part of the level, other agent, kind of noise, message or key that
    /// it concerns, if that has a name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// How a run has gone for one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSummary<'a> {
    /// Its id in the run's world.
    pub id: AgentId,
    /// Its name.
    pub name: &'a str,
    /// Whether the timeline has taken it out of the world.
    pub is_removed: bool,
    /// How it is moving now: idle, if it has been removed.
    pub status: AgentStatus,
    /// In meters, in 3D. Links and warps do not count.
    pub distance_walked: f32,
    /// The tick in which it arrived, if it is still there.
    pub arrived_tick: Option<u64>,
}

impl Run {
    /// Each agent's summary, in the file's order.
    pub fn summaries(&self) -> impl Iterator<Item = AgentSummary<'_>> {
        self.script.members.iter().zip(&self.record.tallies).map(|(member, tally)| {
            let status = self.world.agent(member.id).ok().map(|agent| agent.status());
            AgentSummary {
                id: member.id,
                name: &member.name,
                is_removed: status.is_none(),
                status: status.unwrap_or(AgentStatus::Idle),
                distance_walked: tally.distance as f32,
                arrived_tick: tally.arrived_tick.filter(|_| status == Some(AgentStatus::Arrived)),
            }
        })
    }

    /// How each expectation stands, in the file's order.
    pub fn expectations(&self) -> impl Iterator<Item = ExpectationSummary<'_>> {
        let all = self.script.expectations.iter().zip(&self.record.expectations);
        all.map(|(expectation, progress)| expectation.summary(progress))
    }

    fn expectations_that_are(&self, status: ExpectationStatus) -> usize {
        self.record.expectations.iter().filter(|progress| progress.status == status).count()
    }

    /// The agents without a behavior. The others' goals come and go, and say nothing of the run.
    fn travelers(&self) -> impl Iterator<Item = AgentView<'_>> {
        self.world.agents().filter(|agent| self.world.brain(agent.id()).is_none())
    }

    /// With expectations, `failed` once one has failed, `passed` once all are met, and until then
    /// `timeout`. Without, it is `timeout` until the run [is finished](Self::is_finished), and then
    /// `complete` if every agent with a goal and no behavior has arrived, and `incomplete` if not.
    pub fn outcome(&self) -> &'static str {
        let mut with_goals = self.travelers().filter(|agent| agent.goal_position().is_some());
        let expected = self.record.expectations.len();
        if self.expectations_that_are(ExpectationStatus::Failed) > 0 {
            "failed"
        } else if expected > 0 && self.expectations_that_are(ExpectationStatus::Met) == expected {
            "passed"
        } else if !self.is_finished() {
            "timeout"
        } else if with_goals.all(|agent| agent.status() == AgentStatus::Arrived) {
            "complete"
        } else {
            "incomplete"
        }
    }

    /// Figures that sum the run up: `agents`; how many now are `off_mesh` and, of those without a
    /// behavior, `arrived`, `unreachable` or `stuck`; the totals `distance_walked`, `links_crossed`, `searches`,
    /// `sightings`, `sightings_lost`, `noises_heard`, `hits` and `messages`; and `expectations_met` and
    /// `expectations_failed`.
    pub fn metrics(&self) -> BTreeMap<String, f64> {
        let travelers =
            |status: AgentStatus| self.travelers().filter(|agent| agent.status() == status).count();
        let off_mesh = self.world.agents().filter(|agent| agent.status() == AgentStatus::OffMesh);
        let (tallies, counts) = (&self.record.tallies, self.record.counts);
        let metrics = [
            ("agents", tallies.len() as f64),
            ("arrived", travelers(AgentStatus::Arrived) as f64),
            ("unreachable", travelers(AgentStatus::Unreachable) as f64),
            ("stuck", travelers(AgentStatus::Stuck) as f64),
            ("off_mesh", off_mesh.count() as f64),
            ("distance_walked", tallies.iter().fold(0.0, |sum, tally| sum + tally.distance)),
            ("searches", tallies.iter().fold(0.0, |sum, tally| sum + tally.searches as f64)),
            ("links_crossed", counts.links_crossed as f64),
            ("sightings", counts.sightings as f64),
            ("sightings_lost", counts.sightings_lost as f64),
            ("noises_heard", counts.noises_heard as f64),
            ("hits", counts.hits as f64),
            ("messages", counts.messages as f64),
            ("expectations_met", self.expectations_that_are(ExpectationStatus::Met) as f64),
            ("expectations_failed", self.expectations_that_are(ExpectationStatus::Failed) as f64),
        ];
        metrics.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
