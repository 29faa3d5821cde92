//! The running nodes of a behavior, and its blackboard.

use std::collections::BTreeMap;

use serde::Serialize;
use wits::AgentId;
use wits::trace::{self, Record, State};

use super::names::{Names, Node, Shown, ancestors};
use super::page::Page;

#[derive(Default, Serialize)]
pub(super) struct Mind {
    behavior: Option<String>,
    is_paused: bool,
    path: Vec<Running>,
    blackboard: BTreeMap<String, Shown>,
}

#[derive(Serialize)]
struct Running {
    #[serde(flatten)]
    node: Node,
    depth: usize,
    /// `None` if it was entered before the trace began, or before its file was reloaded.
    since: Option<u64>,
    /// Why it was entered, where the order of nodes does not say.
    reason: String,
}

pub(super) fn mind_of(state: &State, agent: AgentId) -> Option<&trace::Mind> {
    state
        .of(agent)
        .find_map(|(_, record)| if let Record::Mind(it) = record { Some(it) } else { None })
}

impl Mind {
    pub(super) fn read(state: &State, names: &Names, agent: AgentId) -> Self {
        let Some(mind) = mind_of(state, agent) else { return Self::default() };
        let outline = state.outline(mind.outline);
        let running = |&index: &u32| {
            let entry = state.of(agent).find_map(|(tick, record)| match record {
                Record::Step(step) if (step.outline, step.node) == (mind.outline, index) => {
                    Some((tick, names.in_text(&step.reason)))
                }
                _ => None,
            });
            let (since, reason) = entry.unzip();
            let depth = ancestors(outline, index).filter(|it| mind.active.contains(it)).count();
            Running {
                node: Node::of(outline, index),
                depth,
                since,
                reason: reason.unwrap_or_default(),
            }
        };
        let keys = mind.blackboard.iter().map(|(key, value)| (key.to_string(), names.value(value)));
        Self {
            behavior: Some(outline.map_or("a behavior", |outline| &outline.name).to_owned()),
            is_paused: mind.is_paused,
            path: mind.active.iter().map(running).collect(),
            blackboard: keys.collect(),
        }
    }

    pub(super) fn write_path(&self, page: &mut Page) {
        let Some(behavior) = &self.behavior else { return };
        page.heading(&format!(
            "{} {behavior}",
            if self.is_paused { "Paused in" } else { "Running" }
        ));
        if self.path.is_empty() {
            page.text(2, "no node is running");
        }
        // The root of a file has the name that the heading gives.
        let skipped = usize::from(self.path.len() > 1 && self.path[0].node.label == *behavior);
        let row = |running: &Running| {
            let since = running.since.map(|tick| format!("since {}", page.when(tick)));
            let label = "  ".repeat(running.depth.saturating_sub(skipped)) + &running.node.label;
            [label, running.node.place(), since.unwrap_or_default()]
        };
        page.table(2, "", self.path[skipped..].iter().map(row).collect::<Vec<_>>());
    }

    pub(super) fn write_blackboard(&self, page: &mut Page) {
        if !self.blackboard.is_empty() {
            page.heading("Blackboard");
            page.table(
                2,
                "",
                self.blackboard.iter().map(|(key, it)| [key.clone(), it.to_string()]),
            );
        }
    }
}
