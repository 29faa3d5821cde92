//! What `run` tells a person of a scenario, and the last lines of any run.

use wits::scenario::{AgentSummary, ExpectationStatus, Run};
use wits::{AgentStatus, AgentView, Filter, planar};

use super::activity::FAILING;
use super::story::Story;
use super::telling;
use crate::reasons::off_ground;
use crate::runs::{RunLine, Timing, Verified};
use crate::wording::{count, duration, number};

const MOST_AGENTS_LISTED: usize = 20;

/// Without the story, if that `is_told` already.
pub(super) fn describe(name: &str, run: &Run, story: Option<&Story>, is_told: bool) -> Vec<String> {
    let mut lines = vec![format!("{name}: {}", headline(run))];
    let told = story.filter(|_| !is_told).map(|story| telling::summary(story, run));
    let parts = [
        ("Story", told.unwrap_or_default()),
        ("Agents", roll_call(run, story)),
        ("Expectations", telling::verdicts(run)),
    ];
    let has_headings = parts.iter().filter(|(_, part)| !part.is_empty()).count() > 1;
    for (heading, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
        lines.extend(has_headings.then(|| heading.to_owned()).into_iter().chain(part));
    }
    lines
}

pub(super) fn footer(RunLine { seed, hash, timing, verified, .. }: &RunLine) -> Vec<String> {
    let Timing { total_ms_per_tick, worst_tick_ms, .. } = *timing;
    let times = format!(
        "Seed {seed}, hash {hash}; a tick took {total_ms_per_tick:.3} ms on average, and {} ms at most",
        number(worst_tick_ms)
    );
    let verified = verified.map(|Verified { snapshots, saves }| {
        let snapshots = count(snapshots as usize, "snapshot");
        let saves = (saves > 0).then(|| format!(" and {}", count(saves as usize, "save")));
        let saves = saves.unwrap_or_default();
        format!("Verified: replays from {snapshots}{saves} agree with the run at every tick")
    });
    [times].into_iter().chain(verified).collect()
}

/// A line for each agent: how far it went, and how it ended.
fn roll_call(run: &Run, story: Option<&Story>) -> Vec<String> {
    // Of many agents, those that did not arrive are the ones to look at.
    let mut agents: Vec<_> = run.summaries().enumerate().collect();
    let unlisted = agents.len().saturating_sub(MOST_AGENTS_LISTED);
    if unlisted > 0 {
        agents.sort_by_key(|(_, agent)| (has_arrived(agent), agent.status == AgentStatus::Idle));
        agents.truncate(MOST_AGENTS_LISTED);
    }
    let width = agents.iter().map(|(_, agent)| agent.name.chars().count()).max().unwrap_or(0);
    let doing = |activity: &str| match activity.starts_with(FAILING) {
        true => format!("{activity}; `wits explain` tells why from a --record"),
        false => format!("doing {activity}"),
    };
    let line = |(place, agent): &(usize, AgentSummary<'_>)| {
        let activity = story.and_then(|story| story.activity(*place)).filter(|_| !agent.is_removed);
        let reason = run.world().agent(agent.id).ok().and_then(|view| reason(run, &view));
        format!(
            "  {:width$}  {:>7.1} m  {}{}",
            agent.name,
            agent.distance_walked,
            activity.map_or_else(|| fate(run, agent), doing),
            reason.map(|reason| format!(": {reason}")).unwrap_or_default()
        )
    };
    let rest = (unlisted > 0).then(|| format!("  and {unlisted} more, which --log lists"));
    agents.iter().map(line).chain(rest).collect()
}

pub(super) fn headline(run: &Run) -> String {
    let (world, expected) = (run.world(), run.expectations().count());
    let (thinkers, others): (Vec<_>, Vec<_>) =
        world.agents().partition(|agent| world.brain(agent.id()).is_some());
    let with_goals = others.iter().filter(|agent| agent.goal_position().is_some()).count();
    let arrived = others.iter().filter(|agent| agent.status() == AgentStatus::Arrived).count();
    let result = if expected > 0 {
        format!(
            "{} of {} met",
            telling::tally(run, ExpectationStatus::Met),
            count(expected, "expectation")
        )
    } else if with_goals > 0 {
        format!("{arrived} of {} arrived{}", count(with_goals, "agent"), companies(run))
    } else if !thinkers.is_empty() {
        format!("{} with a behavior", count(thinkers.len(), "agent"))
    } else {
        "no agent has a goal".to_owned()
    };
    format!(
        "{result}; {} after {} ({})",
        if run.is_finished() { "finished" } else { "stopped at the tick limit," },
        count(world.tick() as usize, "tick"),
        time_at(run, world.tick())
    )
}

/// Such as ", and 1 of 2 companies formed", if there are any.
fn companies(run: &Run) -> String {
    let all = run.world().companies().count();
    let formed = run.world().companies().filter(|company| company.is_formed()).count();
    match all {
        0 => String::new(),
        1 => format!(", and {formed} of 1 company formed"),
        _ => format!(", and {formed} of {all} companies formed"),
    }
}

pub(super) fn has_arrived(agent: &AgentSummary<'_>) -> bool {
    agent.status == AgentStatus::Arrived
}

/// When the agent arrived, or else its status.
pub(super) fn fate(run: &Run, agent: &AgentSummary<'_>) -> String {
    match agent.arrived_tick.filter(|_| has_arrived(agent)) {
        Some(tick) => format!("arrived in {}", time_at(run, tick)),
        None if agent.is_removed => "removed".to_owned(),
        None => in_company(run, agent).unwrap_or_else(|| agent.status.name().replace('_', " ")),
    }
}

/// Where a member of a company has come to rest.
fn in_company(run: &Run, agent: &AgentSummary<'_>) -> Option<String> {
    let member = run.world().agent(agent.id).ok().filter(|it| it.status() == AgentStatus::Idle)?;
    let leader = run.world().agent(member.company()?.leader()).ok()?.name();
    Some(match planar::from_world(member.slot()?.position - member.position()).length() {
        off if off <= member.radius() => format!("in its slot with {leader}"),
        off => format!("{} m from its slot with {leader}", number(off)),
    })
}

/// Why the agent is stuck, is off the mesh or cannot reach its goal, if that is so.
fn reason(run: &Run, agent: &AgentView<'_>) -> Option<String> {
    let (mesh, any) = (agent.mesh(), &Filter::new());
    if let Some(other) = agent.hindrance().filter(|_| agent.status() == AgentStatus::Stuck) {
        return Some(format!("{} is in its way", run.world().agent(other).ok()?.name()));
    } else if agent.status() == AgentStatus::OffMesh {
        return Some(format!("it {}", off_ground(mesh, agent.place().position, any)));
    }
    let goal = agent.goal().filter(|_| agent.status() == AgentStatus::Unreachable)?;
    if goal.frame != agent.place().frame {
        return Some(
            "the goal is on other ground, and no gangway that it may take leads there".to_owned(),
        );
    }
    let goal = goal.position;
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
    Some(format!("{cause}; it got within {} m", number(agent.place().position.distance(goal))))
}

fn time_at(run: &Run, tick: u64) -> String {
    duration(tick as f64 * f64::from(run.world().tick_rate().seconds_per_tick()))
}
