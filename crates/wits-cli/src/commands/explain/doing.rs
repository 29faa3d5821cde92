//! What an agent is doing, in one line.

use wits::trace::{Mind, Record, State, Step, StepKind, Verdict};
use wits::{AgentId, Value};

use super::names::{Names, Node, Shown, ancestors, word_for};

pub(super) struct Doing<'a> {
    pub(super) agent: AgentId,
    pub(super) names: &'a Names,
    pub(super) state: &'a State,
    /// Its steps in this tick.
    pub(super) steps: &'a [Step],
}

impl Doing<'_> {
    /// The running nodes that have no running child, after the named nodes that they are in.
    pub(super) fn actions(&self, mind: &Mind) -> (String, Vec<Node>) {
        let outline = self.state.outline(mind.outline);
        let is_leaf = |&node: &u32| {
            !mind.active.iter().any(|&it| ancestors(outline, it).any(|above| above == node))
        };
        let leaves = || mind.active.iter().copied().filter(is_leaf);
        let in_words = |leaf: u32| {
            let own = match Node::of(outline, leaf) {
                node if node.kind == "state" => format!("{} > nothing", node.label),
                node => self.with_agents(&node.label, mind),
            };
            ancestors(outline, leaf).fold(own, |inner, above| {
                match Node::of(outline, above).name() {
                    Some(name) => {
                        format!("{name}{} > {inner}", self.targets(mind.outline, above, &inner))
                    }
                    None => inner,
                }
            })
        };
        let text = match leaves().map(in_words).collect::<Vec<_>>().join(", and ") {
            text if text.is_empty() => self.passing(mind).unwrap_or_else(|| "nothing".to_owned()),
            text if mind.is_paused => format!("paused in {text}"),
            text => text,
        };
        (text, leaves().map(|leaf| Node::of(outline, leaf)).collect())
    }

    pub(super) fn status(&self) -> Option<String> {
        self.state.of(self.agent).find_map(|(_, record)| {
            let Record::Route(route) = record else { return None };
            let mut status = route.status.as_str().replace('_', " ");
            if let Some(other) = route.hindrance {
                let link = if route.status == "giving_way" { "to" } else { "behind" };
                status += &format!(" {link} {}", self.names.of(other));
            }
            Some(match self.names.value(&route.goal) {
                Shown::Nothing => status,
                goal => format!("{status}, with the goal {goal}"),
            })
        })
    }

    /// What an option was chosen for, such as ` thief`, unless the words within it say so.
    fn targets(&self, outline: u64, option: u32, within: &str) -> String {
        let options = self.state.of(self.agent).flat_map(|(_, record)| match record {
            Record::Choice(choice) if choice.outline == outline => &choice.options[..],
            _ => &[],
        });
        let chosen = options.filter(|it| it.node == option && it.verdict == Verdict::Chosen);
        let targets =
            chosen.flat_map(|it| &it.arguments).map(|(_, it)| format!(" {}", self.names.value(it)));
        targets.filter(|target| !within.contains(target)).collect()
    }

    /// With nothing left running: the last action that began and ended within this tick.
    fn passing(&self, mind: &Mind) -> Option<String> {
        let node = |step: &Step| Node::of(self.state.outline(step.outline), step.node);
        let is_brief = |pair: &&[Step]| {
            pair[0].node == pair[1].node
                && pair[0].kind == StepKind::Entered
                && node(&pair[0]).is_leaf
        };
        let end = &self.steps.windows(2).rfind(is_brief)?[1];
        Some(format!(
            "{}, which {} at once",
            self.with_agents(&node(end).label, mind),
            word_for(end.kind)
        ))
    }

    /// A label with its name in place of each key that holds an agent.
    fn with_agents(&self, label: &str, mind: &Mind) -> String {
        let word = |word: &str| {
            let held = mind
                .blackboard
                .iter()
                .find(|(key, _)| word.strip_prefix('$') == Some(key.as_str()));
            match held {
                Some((_, Value::Agent(agent))) => self.names.of(*agent),
                _ => word.to_owned(),
            }
        };
        label.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }
}
