//! Follows expectations from tick to tick, and says why one has failed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::Value;

use super::ExpectationStatus::{self, Failed, Met, Pending};
use super::doing::{Outlines, doer};
use super::{Check, Expectation, Mode, Start};
use crate::scenario::Script;
use crate::world::ids::slot_of;
use crate::{AgentId, World};

/// How one expectation has fared. It is part of a run's state.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::scenario) struct Progress {
    pub(in crate::scenario) status: ExpectationStatus,
    pub(super) settled_at: Option<u64>,
    pub(super) reason: Option<Arc<str>>,
    /// The tick since which it has held without a break.
    since: Option<u64>,
    /// The most ticks for which it has.
    longest: Option<u64>,
    /// The least gap so far, and its tick.
    nearest: Option<(f32, u64)>,
    /// The nearest that a subject has come to noticing the agent that it should see.
    awareness: f32,
}

/// Judges the step that the world has just made.
pub(in crate::scenario) fn judge(
    script: &Script,
    world: &World,
    outlines: &Outlines,
    all: &mut [Progress],
) {
    let (tick, is_last) = (world.tick(), script.duration.is_some_and(|last| world.tick() >= last));
    for (index, expectation) in script.expectations.iter().enumerate() {
        let Some((earlier, [progress, ..])) = all.split_at_mut_checked(index) else { return };
        if progress.status != Pending {
            continue;
        }
        // The tick that the window counts from, and the first that is in it.
        let window = match expectation.start {
            Start::Tick(start) => Some((start, start)),
            Start::After(other) => match &earlier[other] {
                Progress { status: Failed, .. } => {
                    progress.settle(tick, Some("the one that it follows was not met".to_owned()));
                    continue;
                }
                other => other.settled_at.map(|met| (met, met.saturating_add(1))),
            },
        };
        match window.filter(|&(_, first)| first <= tick) {
            Some((start, _)) => {
                let is_over =
                    expectation.within.is_some_and(|ticks| tick >= start.saturating_add(ticks));
                Hearing { script, world, outlines, expectation }.weigh(progress, is_over, is_last);
            }
            None if is_last => {
                progress.settle(tick, Some("the run ended before its turn".to_owned()))
            }
            None => {}
        }
    }
}

impl Progress {
    fn settle(&mut self, tick: u64, failure: Option<String>) {
        self.status = if failure.is_some() { Failed } else { Met };
        (self.settled_at, self.reason) = (Some(tick), failure.map(Arc::from));
    }
}

/// One expectation in one tick of its window.
struct Hearing<'a> {
    script: &'a Script,
    world: &'a World,
    outlines: &'a Outlines,
    expectation: &'a Expectation,
}

impl Hearing<'_> {
    fn weigh(&self, progress: &mut Progress, is_over: bool, is_last: bool) {
        let (tick, witness) = (self.world.tick(), self.observe(progress));
        progress.since = witness.map(|_| progress.since.unwrap_or(tick));
        let held = progress.since.map(|since| tick.saturating_sub(since));
        progress.longest = progress.longest.max(held);
        let failure = match (self.expectation.mode, held) {
            (Mode::For(ticks), Some(held)) if held >= ticks => None,
            // What began in the window may go on past it.
            (Mode::For(_), held) if is_last || is_over && held.is_none() => {
                Some(self.shortfall(progress))
            }
            (Mode::Never, Some(_)) => Some("it happened".to_owned()),
            (Mode::Always, None) => Some("it did not hold".to_owned()),
            (Mode::Never | Mode::Always, _) if is_over || is_last => None,
            _ => return,
        };
        let subjects =
            witness.as_ref().map_or(&self.expectation.subjects[..], std::slice::from_ref);
        let reason = failure.map(|lead| {
            const MOST_DESCRIBED: usize = 3;
            let states = subjects.iter().take(MOST_DESCRIBED).map(|&id| self.state_of(id));
            std::iter::once(lead).chain(states).collect::<Vec<_>>().join("; ")
        });
        progress.settle(tick, reason);
    }

    /// The first subject for which the check holds. It notes how near they all come.
    fn observe(&self, progress: &mut Progress) -> Option<AgentId> {
        let (check, mut witness) = (&self.expectation.check, None);
        if let Check::Doing(name) = check {
            return doer(self.world, self.outlines, &self.expectation.subjects, name);
        }
        for agent in self.expectation.subjects.iter().filter_map(|&id| self.world.agent(id).ok()) {
            witness = witness.or_else(|| check.holds(self.world, &agent).then_some(agent.id()));
            let is_nearer = |gap: &f32| progress.nearest.is_none_or(|(least, _)| *gap < least);
            if let Some(gap) = check.gap(self.world, &agent).filter(is_nearer) {
                progress.nearest = Some((gap, self.world.tick()));
            }
            if let Check::Sees(other) = *check {
                progress.awareness = progress.awareness.max(agent.awareness(other));
            }
        }
        witness
    }

    fn shortfall(&self, progress: &Progress) -> String {
        let seconds = |ticks: u64| ticks as f32 * self.world.tick_rate().seconds_per_tick();
        if let Some(longest) = progress.longest {
            return format!("it held for {:.1} s at most", seconds(longest));
        }
        let Some((gap, tick)) = progress.nearest else { return "it did not happen".to_owned() };
        let nearest = format!("it came within {gap:.1} m, at {:.1} s", seconds(tick));
        match self.expectation.check {
            Check::Sees(_) if progress.awareness > 0.0 => {
                format!("{nearest}, and its awareness reached {:.0}%", progress.awareness * 100.0)
            }
            Check::Sees(other) => format!("{nearest}, but never had {} in view", self.name(other)),
            _ => nearest,
        }
    }

    fn name(&self, id: AgentId) -> &str {
        self.script.members.get(slot_of(id)).map_or("an agent", |member| &member.name)
    }

    fn state_of(&self, id: AgentId) -> String {
        let name = self.name(id);
        let Ok(agent) = self.world.agent(id) else { return format!("{name} had been removed") };
        let doing = match self
            .world
            .brain(id)
            .map(|brain| (brain.is_paused(), brain.doing().collect::<Vec<_>>()))
        {
            Some((true, _)) => "paused".to_owned(),
            Some((_, doing)) if !doing.is_empty() => format!("doing {}", doing.join(" > ")),
            _ => agent.status().name().replace('_', " "),
        };
        let key = match &self.expectation.check {
            Check::Key(key, _) => key.value(self.world, &agent).map(|value| match value {
                Value::Agent(other) => format!(", and the key was {}", self.name(*other)),
                value => format!(", and the key was {value}"),
            }),
            _ => None,
        };
        format!("{name} was {doing} at {:.1}{}", agent.place().position, key.unwrap_or_default())
    }
}
