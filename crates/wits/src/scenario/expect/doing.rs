//! Whether an agent does something of a name, however briefly.

use std::collections::BTreeMap;

use wits_core::trace::{Outline, OutlineNode, StepKind};

use crate::scenario::roles::{names_of, word_of};
use crate::{AgentId, World};

/// Those of the behaviors that are running, by name.
pub(in crate::scenario) type Outlines = BTreeMap<String, Outline>;

/// One of the subjects, which are sorted, that has done it in the last step.
pub(super) fn doer(
    world: &World,
    outlines: &Outlines,
    subjects: &[AgentId],
    name: &str,
) -> Option<AgentId> {
    let nodes_of = |agent| Some(&outlines.get(world.brain(agent)?.behavior().name())?.nodes[..]);
    let is_running = |&agent: &AgentId| {
        // A brain calls an action by its author's name for it, if it has one.
        let actions = nodes_of(agent).into_iter().flatten().filter(|it| word_of(it) == Some(name));
        let mut names = actions.filter_map(|node| node.name.as_deref()).chain([name]);
        world.brain(agent).is_some_and(|brain| names.any(|name| brain.doing().any(|it| it == name)))
    };
    let steps = world.hub().steps();
    let has_run = |(place, &(agent, node, kind)): (usize, &(AgentId, u32, StepKind))| {
        let is_refused = steps.get(place + 1) == Some(&(agent, node, StepKind::Failed));
        let counts = kind == StepKind::Succeeded || kind == StepKind::Entered && !is_refused;
        subjects.binary_search(&agent).ok().filter(|_| counts)?;
        is_deed_in(nodes_of(agent)?, node, name).then_some(agent)
    };
    subjects.iter().copied().find(is_running).or_else(|| steps.iter().enumerate().find_map(has_run))
}

/// Whether a node does something itself, and is or lies within one of this name. A branch is entered
/// each time that its condition is tried, which is not doing it.
fn is_deed_in(nodes: &[OutlineNode], index: u32, name: &str) -> bool {
    let Some(node) = nodes.get(index as usize) else { return false };
    let is_leaf = nodes.get(index as usize + 1).is_none_or(|next| next.parent != Some(index));
    let mut path = std::iter::successors(Some(node), |node| nodes.get(node.parent? as usize));
    (node.kind == "state" || is_leaf && node.kind != "check")
        && path.any(|node| names_of(node).any(|it| it == name))
}
