//! A brain's state in a form that outlasts an edit of its behavior.

use serde::{Deserialize, Serialize, Serializer};
use wits_core::{AgentId, Name, Random, Value};

use super::{Brain, Tip};
use crate::program::{Id, Op};
use crate::registry::{Meaning, Running};
use crate::utility::SavedFailure;
use crate::{Host, Message, Registry};

/// What a [`Brain`] serializes as. [`Brain::restore`] makes a brain of it again.
///
/// It knows nodes by what they are and what is around them, and keys by name, so it can be restored
/// into a behavior that has been edited since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedBrain {
    pub(super) behavior: String,
    pub(super) agent: AgentId,
    pub(super) team: Name,
    pub(super) random: Random,
    pub(super) interval: u32,
    pub(super) thought_at: u64,
    pub(super) is_woken: bool,
    pub(super) is_paused: bool,
    pub(super) paused_at: Option<u64>,
    pub(super) inbox: Vec<Message>,
    /// The nodes that have any state and those above them, each before its children.
    pub(super) nodes: Vec<SavedNode>,
    pub(super) orphans: Vec<SavedAction>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedNode {
    pub(super) depth: u16,
    pub(super) head: u64,
    pub(super) content: u64,
    /// The content of the sibling before it, or 0.
    pub(super) after: u64,
    pub(super) place: u16,
    pub(super) siblings: u16,
    pub(super) progress: Progress,
    /// Whether its parent has marked it: as tried, as failed, or as the last state.
    pub(super) is_marked: bool,
    pub(super) words: Vec<u64>,
    pub(super) lasting: u64,
    pub(super) failures: Vec<SavedFailure>,
    /// Those that differ from their defaults, so that an edited default takes effect.
    pub(super) keys: Vec<(Name, Value)>,
    pub(super) action: Option<SavedAction>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Progress {
    #[default]
    Idle,
    Due,
    Running,
    Succeeded,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedAction {
    name: Name,
    state: Vec<u8>,
}

impl SavedAction {
    pub(super) fn unpack<H: Host>(&self, registry: &Registry<H>) -> Option<Running<H>> {
        let Meaning::Action(starter) = &registry.find(self.name.as_str())?.meaning else {
            return None;
        };
        starter.unpack(&self.state)
    }
}

impl SavedBrain {
    /// The name of the behavior that it ran.
    pub fn behavior(&self) -> &str {
        &self.behavior
    }

    /// Whose it is.
    pub fn agent(&self) -> AgentId {
        self.agent
    }
}

impl<H: Host> Brain<H> {
    /// Its state, to be stored.
    pub fn save(&self) -> SavedBrain {
        self.save_with_ids().0
    }

    /// Also gives the node that each saved one stands for.
    pub(super) fn save_with_ids(&self) -> (SavedBrain, Vec<Id>) {
        let (mind, mut nodes) = (&self.mind, Vec::new());
        self.save_node(0, SavedNode::default(), true, &mut nodes);
        let (ids, nodes) = nodes.into_iter().unzip();
        let rare = mind.rare.as_deref().cloned().unwrap_or_default();
        let saved = SavedBrain {
            behavior: self.behavior.name().to_owned(),
            agent: mind.memory.agent,
            team: mind.memory.team,
            random: mind.random.clone(),
            interval: mind.interval,
            thought_at: mind.memory.thought_at,
            is_woken: mind.is_woken,
            is_paused: mind.is_paused,
            paused_at: rare.paused_at,
            inbox: mind.memory.inbox().messages().to_vec(),
            nodes,
            orphans: rare.orphans,
        };
        (saved, ids)
    }

    /// `saved` has what the parent knows. Lanes and words mean nothing unless the parent is running.
    fn save_node(
        &self,
        id: Id,
        mut saved: SavedNode,
        is_live: bool,
        out: &mut Vec<(Id, SavedNode)>,
    ) {
        let (program, mind) = (&*self.behavior.0, &self.mind);
        let (node, detail, words) = (program.node(id), program.detail(id), &mind.memory.words);
        let lane = &mind.lanes[usize::from(node.lane)];
        (saved.head, saved.content, saved.place) = (detail.head, detail.content, node.place);
        saved.progress = match lane.tip {
            _ if !is_live => Progress::Idle,
            Tip::Before(tip) if tip == id => Progress::Due,
            Tip::Ended(true) => Progress::Succeeded,
            Tip::Ended(false) => Progress::Failed,
            _ if mind.is_running(program, id) => Progress::Running,
            _ => Progress::Idle,
        };
        let is_running = saved.progress == Progress::Running;
        if is_running {
            saved.words = words[usize::from(node.word)..][..node.op.words().into()].to_vec();
        }
        if is_running || id == 0 {
            let keys =
                program.keys_of(id).map(|place| (&program.keys[place], &mind.memory.keys[place]));
            let changed = keys.filter(|(key, value)| key.default != **value);
            saved.keys = changed.map(|(key, value)| (key.name, value.clone())).collect();
        }
        if let (true, Op::Action(deed), Some(action)) = (is_running, &node.op, &lane.action) {
            saved.action = Some(SavedAction { name: Name::new(deed.name), state: action.pack() });
        }
        if node.op.has_lasting_word() {
            saved.lasting = words[usize::from(node.lasting)];
        }
        saved.failures = mind.memory.failures().save(id, program.keys_of(id).len());
        // What is known of children goes with them, since an edit may change their order.
        let is_machine = matches!(node.op, Op::Machine { .. });
        let last_state = if is_machine { std::mem::take(&mut saved.lasting) } else { 0 };
        let marks = node.op.marks().and_then(|word| saved.words.get_mut(word)).map(std::mem::take);

        let has_state = saved.progress != Progress::Idle
            || saved.is_marked
            || saved.lasting != 0
            || !saved.failures.is_empty();
        let (start, depth) = (out.len(), saved.depth + 1);
        out.push((id, saved));
        let (siblings, mut after) = (program.children(id).count() as u16, 0);
        for (place, child) in (0..).zip(program.children(id)) {
            let is_marked = marks.unwrap_or(0).checked_shr(place).unwrap_or(0) & 1 == 1
                || last_state == u64::from(place) + 1;
            let known = SavedNode { depth, after, siblings, is_marked, ..SavedNode::default() };
            self.save_node(child, known, is_running, out);
            after = program.detail(child).content;
        }
        if !has_state && out.len() == start + 1 {
            out.pop();
        }
    }
}

impl<H: Host> Serialize for Brain<H> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save().serialize(serializer)
    }
}
