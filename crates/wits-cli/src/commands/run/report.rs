//! What `run` prints.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use wits::scenario::{AgentSummary, Run, Scenario};
use wits::{AgentStatus, AgentView, Filter, planar};

use super::verify::Verified;
use crate::reasons::off_ground;
use crate::wording::{count, duration, number};

const MOST_AGENTS_LISTED: usize = 20;

/// The line of `--json`.
#[derive(Serialize)]
pub(super) struct Report<'a> {
    scenario: &'a str,
    seed: u64,
    ticks: u64,
    outcome: &'a str,
    hash: String,
    metrics: BTreeMap<String, Metric>,
    timing: Milliseconds,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<Verified>,
}

/// Counts print without a decimal point.
#[derive(Serialize)]
#[serde(untagged)]
enum Metric {
    Whole(i64),
    Fraction(f32),
}

#[derive(Serialize)]
struct Milliseconds {
    ai_ms_per_tick: f32,
    total_ms_per_tick: f32,
    worst_tick_ms: f32,
}

#[derive(Default)]
pub(super) struct Timing {
    ticks: u64,
    stepping: Duration,
    total: Duration,
    worst: Duration,
}

impl Timing {
    /// Counts a tick. `total` is its step together with the log and the trails.
    pub(super) fn add(&mut self, stepping: Duration, total: Duration) {
        self.ticks += 1;
        self.stepping += stepping;
        self.total += total;
        self.worst = self.worst.max(total);
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        run: &'a Run,
        timing: Timing,
        verified: Option<Verified>,
    ) -> Self {
        let metric = |value: f64| match value == (value as i64) as f64 {
            true => Metric::Whole(value as i64),
            false => Metric::Fraction(value as f32),
        };
        let per_tick = |sum: Duration| sum.as_secs_f32() * 1000.0 / timing.ticks.max(1) as f32;
        Self {
            scenario: scenario.name(),
            seed: run.seed(),
            ticks: run.world().tick(),
            outcome: run.outcome(),
            hash: format!("{:016x}", run.state_hash()),
            metrics: run.metrics().into_iter().map(|(name, value)| (name, metric(value))).collect(),
            timing: Milliseconds {
                ai_ms_per_tick: per_tick(timing.stepping),
                total_ms_per_tick: per_tick(timing.total),
                worst_tick_ms: timing.worst.as_secs_f32() * 1000.0,
            },
            verified,
        }
    }

    /// The lines that tell a person about the run.
    pub(super) fn describe(&self, run: &Run) -> Vec<String> {
        let mut lines = vec![format!("{}: {}", self.scenario, headline(run))];
        // Of many agents, those that did not arrive are the ones to look at.
        let mut agents: Vec<_> = run.summaries().zip(run.world().agents()).collect();
        let unlisted = agents.len().saturating_sub(MOST_AGENTS_LISTED);
        if unlisted > 0 {
            agents
                .sort_by_key(|(agent, _)| (has_arrived(agent), agent.status == AgentStatus::Idle));
            agents.truncate(MOST_AGENTS_LISTED);
        }
        let name_width =
            agents.iter().map(|(agent, _)| agent.name.chars().count()).max().unwrap_or(0);
        for (agent, view) in &agents {
            lines.push(format!(
                "  {:name_width$}  {:>7.1} m  {}{}",
                agent.name,
                agent.distance_walked,
                fate(run, agent),
                reason(run, view).map(|reason| format!(": {reason}")).unwrap_or_default()
            ));
        }
        if unlisted > 0 {
            lines.push(format!("  and {unlisted} more, which --log lists"));
        }
        let Milliseconds { total_ms_per_tick, worst_tick_ms, .. } = self.timing;
        lines.push(format!(
            "Seed {}, hash {}; a tick took {total_ms_per_tick:.3} ms on average, and {} ms at most",
            self.seed,
            self.hash,
            number(worst_tick_ms)
        ));
        lines.extend(self.verified.map(|Verified { snapshots, saves }| {
            let (snapshots, saves) =
                (count(snapshots as usize, "snapshot"), count(saves as usize, "save"));
            format!(
                "Verified: replays from {snapshots} and {saves} agree with the run at every tick"
            )
        }));
        lines
    }
}

pub(super) fn headline(run: &Run) -> String {
    let tick = run.world().tick();
    let with_goals = run.world().agents().filter(|agent| agent.goal_position().is_some()).count();
    let arrived = run.summaries().filter(has_arrived).count();
    let arrivals = match with_goals {
        0 => "no agent has a goal".to_owned(),
        _ => format!("{arrived} of {} arrived", count(with_goals, "agent")),
    };
    format!(
        "{arrivals}; {} after {} ({})",
        if run.is_finished() { "finished" } else { "stopped at the tick limit," },
        count(tick as usize, "tick"),
        time_at(run, tick)
    )
}

pub(super) fn has_arrived(agent: &AgentSummary<'_>) -> bool {
    agent.status == AgentStatus::Arrived
}

/// When the agent arrived, or else its status.
pub(super) fn fate(run: &Run, agent: &AgentSummary<'_>) -> String {
    match agent.arrived_tick.filter(|_| has_arrived(agent)) {
        Some(tick) => format!("arrived in {}", time_at(run, tick)),
        None => agent.status.name().replace('_', " "),
    }
}

/// Why the agent is off the mesh or cannot reach its goal, if that is so.
fn reason(run: &Run, agent: &AgentView<'_>) -> Option<String> {
    let navigation = run.world().navigation();
    let (mesh, any) = (&navigation.meshes()[navigation.size_for(agent.radius())?], &Filter::new());
    if agent.status() == AgentStatus::OffMesh {
        return Some(format!("it {}", off_ground(mesh, agent.position(), any)));
    }
    let goal = agent.goal_position().filter(|_| agent.status() == AgentStatus::Unreachable)?;
    let cause = match agent.location().zip(mesh.nearest(goal)) {
        Some((from, to)) if !mesh.can_reach(from, to, any) => {
            "the goal is on another island, and no link leads across".to_owned()
        }
        Some((_, to))
            if planar::from_world(to.position() - goal).length() <= mesh.radius() + 1e-3 =>
        {
            "every way to the goal uses a forbidden kind".to_owned()
        }
        _ => format!("the goal {}", off_ground(mesh, goal, any)),
    };
    Some(format!("{cause}; it got within {} m", number(agent.position().distance(goal))))
}

fn time_at(run: &Run, tick: u64) -> String {
    duration(tick as f64 * f64::from(run.world().tick_rate().seconds_per_tick()))
}
