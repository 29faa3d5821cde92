//! What each agent with a behavior is busy with, in a few words.

use std::collections::{BTreeMap, BTreeSet};

use wits::trace::{OutlineNode, StepKind};
use wits::{AgentId, Behavior, Brain, World};

/// A behavior runs nothing between two of its rounds. Only after so many seconds is that told.
const IDLE_SECONDS: f32 = 0.5;
pub(super) const FAILING: &str = "failing at ";

#[derive(Default)]
pub(super) struct Activities {
    /// By their behaviors' names.
    plans: BTreeMap<String, Plan>,
    minds: BTreeMap<AgentId, Mind>,
}

struct Plan {
    nodes: Vec<OutlineNode>,
    /// The names that its author gave.
    names: BTreeSet<String>,
}

#[derive(Default)]
struct Mind {
    doing: Vec<String>,
    changed_at: Option<u64>,
    /// What its latest steps came to, while nothing runs.
    passing: Option<String>,
    activity: String,
}

impl Activities {
    /// Call it for a behavior that has been edited.
    pub(super) fn learn(&mut self, behavior: &Behavior) {
        let nodes = behavior.outline().nodes;
        let names = nodes.iter().filter_map(|node| node.name.clone()).collect();
        self.plans.insert(behavior.name().to_owned(), Plan { nodes, names });
    }

    pub(super) fn of(&self, agent: AgentId) -> Option<&str> {
        Some(&*self.minds.get(&agent)?.activity).filter(|activity| !activity.is_empty())
    }

    /// Call it after every tick. Gives those who have begun something new, and what.
    pub(super) fn follow(&mut self, world: &World) -> Vec<(AgentId, String)> {
        let steps = world.hub().steps().chunk_by(|a, b| a.0 == b.0);
        let steps: BTreeMap<AgentId, _> = steps.map(|own| (own[0].0, own)).collect();
        let brains = world.agents().filter_map(|agent| world.brain(agent.id()));
        let begun = brains.filter_map(|brain| {
            let steps = steps.get(&brain.agent()).copied().unwrap_or_default();
            Some((brain.agent(), self.begun(world, brain, steps)?))
        });
        begun.collect()
    }

    fn begun(&mut self, world: &World, brain: &Brain, steps: &[Step]) -> Option<String> {
        if !self.plans.contains_key(brain.behavior().name()) {
            self.learn(brain.behavior());
        }
        let plan = &self.plans[brain.behavior().name()];
        let (mind, tick) = (self.minds.entry(brain.agent()).or_default(), world.tick());
        if !brain.doing().eq(&mind.doing) {
            (mind.doing, mind.changed_at) = (brain.doing().map(str::to_owned).collect(), None);
        }
        let age = tick - *mind.changed_at.get_or_insert(tick);
        let activity = if mind.doing.is_empty() {
            if !steps.is_empty() {
                mind.passing = plan.passing(steps);
            }
            let is_due = age > 0 && age % world.tick_rate().ticks_in(IDLE_SECONDS).max(1) == 0;
            is_due.then(|| mind.passing.clone().unwrap_or_else(|| "idle".to_owned()))?
        } else {
            (age == 0).then(|| plan.in_words(&mind.doing))?
        };
        (activity != mind.activity).then(|| {
            mind.activity.clone_from(&activity);
            activity
        })
    }
}

type Step = (AgentId, u32, StepKind);

impl Plan {
    /// The names that its author gave, or else its action. A state may be named like its action.
    fn in_words(&self, doing: &[String]) -> String {
        let named = doing.iter().filter(|name| self.names.contains(*name));
        let mut names: Vec<&str> = named.map(String::as_str).collect();
        names.dedup();
        if names.is_empty() { doing[doing.len() - 1].clone() } else { names.join(" > ") }
    }

    /// For a thought that leaves nothing running: what failed in it, or else what it did at once.
    fn passing(&self, steps: &[Step]) -> Option<String> {
        let node = |step: &Step| self.nodes.get(step.1 as usize);
        let is_deed = |step: &&Step| {
            let next = self.nodes.get(step.1 as usize + 1);
            next.is_none_or(|next| next.parent != Some(step.1))
                && node(step).is_some_and(|node| node.kind != "check")
        };
        let words = |step: &Step| {
            let node = node(step)?;
            let word = node.label.split(' ').next().filter(|_| is_deed(&step));
            Some(node.name.as_deref().or(word).unwrap_or(&node.label).to_owned())
        };
        let of_kind = |kind: StepKind| steps.iter().filter(move |step| step.2 == kind);
        if steps.last()?.2 != StepKind::Failed {
            return words(of_kind(StepKind::Entered).rfind(is_deed)?);
        }
        let cause = of_kind(StepKind::Failed).rfind(is_deed).or(of_kind(StepKind::Failed).next());
        Some(format!("{FAILING}{}", words(cause?)?))
    }
}
