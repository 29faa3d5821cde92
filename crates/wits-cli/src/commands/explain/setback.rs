//! The failures and timeouts among an agent's steps in one tick.

use wits::trace::{State, Step, StepKind};

use super::names::{Node, ancestors};

pub(super) struct Setback<'a> {
    /// `failure` or `timeout`.
    pub(super) kind: &'static str,
    pub(super) node: Node,
    pub(super) reason: &'a str,
}

/// A condition that does not hold is how a tree finds its way. It counts only where it fails the
/// whole behavior or a round of `retry`, and no action is to blame.
pub(super) fn setbacks<'a>(state: &State, steps: &'a [Step]) -> Vec<Setback<'a>> {
    let node_of = |step: &Step| Node::of(state.outline(step.outline), step.node);
    let mut found = Vec::new();
    for (place, step) in steps.iter().enumerate().filter(|(_, it)| it.kind == StepKind::Failed) {
        let (node, outline) = (node_of(step), state.outline(step.outline));
        let earlier = || steps[..=place].iter().rev();
        if node.is_leaf && node.kind != "check" {
            found.push(Setback { kind: "failure", node, reason: &step.reason });
        } else if node.kind == "timeout" && !step.reason.is_empty() {
            // An abort starts at the deepest node, which is the one that took too long.
            let aborts = earlier().skip(1).take_while(|it| it.kind == StepKind::Aborted);
            let node = aborts.last().map_or(node, node_of);
            found.push(Setback { kind: "timeout", node, reason: &step.reason });
        } else if found.is_empty()
            && ancestors(outline, step.node)
                .next()
                .is_none_or(|it| Node::of(outline, it).kind == "retry")
        {
            let cause = earlier().find(|it| it.kind == StepKind::Failed && !it.reason.is_empty());
            let cause = cause.unwrap_or(step);
            found.push(Setback { kind: "failure", node: node_of(cause), reason: &cause.reason });
        }
    }
    found
}
