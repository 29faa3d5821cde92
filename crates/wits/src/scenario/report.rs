//! What a run says about itself: events, each agent's summary, the outcome and the metrics.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::Run;
use crate::AgentStatus;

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

    /// The area, obstacle, link, part of the level or other agent that it concerns, if that has a
    /// name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// How a run has gone for one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSummary<'a> {
    /// Its name.
    pub name: &'a str,
    /// What it is doing now.
    pub status: AgentStatus,
    /// In meters, in 3D. Links and warps do not count.
    pub distance_walked: f32,
    /// The tick in which it arrived, if it is still there.
    pub arrived_tick: Option<u64>,
}

impl Run {
    /// Each agent's summary, in the file's order.
    pub fn summaries(&self) -> impl Iterator<Item = AgentSummary<'_>> {
        self.world.agents().zip(&self.record.tallies).map(|(agent, tally)| AgentSummary {
            name: agent.name(),
            status: agent.status(),
            distance_walked: tally.distance as f32,
            arrived_tick: tally.arrived_tick.filter(|_| agent.status() == AgentStatus::Arrived),
        })
    }

    /// `timeout` until the run [is finished](Self::is_finished). Then it is `complete` if every
    /// agent with a goal has arrived, and `incomplete` if not.
    pub fn outcome(&self) -> &'static str {
        let mut with_goals = self.world.agents().filter(|agent| agent.goal_position().is_some());
        if !self.is_finished() {
            "timeout"
        } else if with_goals.all(|agent| agent.status() == AgentStatus::Arrived) {
            "complete"
        } else {
            "incomplete"
        }
    }

    /// Figures that sum the run up: `agents`, how many now are `arrived`, `unreachable` or
    /// `off_mesh`, and the totals `distance_walked`, `links_crossed` and `searches`.
    pub fn metrics(&self) -> BTreeMap<String, f64> {
        let count = |status: AgentStatus| {
            self.world.agents().filter(|agent| agent.status() == status).count() as f64
        };
        let distance = self.record.tallies.iter().fold(0.0, |sum, tally| sum + tally.distance);
        let metrics = [
            ("agents", self.record.tallies.len() as f64),
            ("arrived", count(AgentStatus::Arrived)),
            ("unreachable", count(AgentStatus::Unreachable)),
            ("off_mesh", count(AgentStatus::OffMesh)),
            ("distance_walked", distance),
            ("links_crossed", self.record.links_crossed as f64),
            ("searches", self.world.agents().fold(0.0, |sum, agent| sum + agent.searches() as f64)),
        ];
        metrics.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
