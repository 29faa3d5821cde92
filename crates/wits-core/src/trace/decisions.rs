//! The records of behaviors and utility sets.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Name, Value};

/// The shape of a behavior or a utility set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Outline {
    /// What other records call it. An edited behavior has another id.
    pub id: u64,
    /// The name that it was loaded by.
    pub name: String,
    /// Its nodes, each before its children. Other records give a node by its place here.
    pub nodes: Vec<OutlineNode>,
}

/// One node of an [`Outline`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct OutlineNode {
    /// `None` for the root.
    pub parent: Option<u32>,
    /// Its sort, such as `sequence`, `if`, `action`, `state` or `option`.
    pub kind: String,
    /// What it is called, if it is a state, an option or a named node.
    pub name: Option<String>,
    /// One line that says what it does, after any name: `march: go_to $post within 1`.
    pub label: String,
    /// The file that it was written in.
    pub file: String,
    /// Its line there, or 0 if it was built in Rust.
    pub line: u32,
    /// For an option, what it is scored by.
    pub considerations: Vec<OutlineConsideration>,
}

/// How an option turns one input into a factor of its score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct OutlineConsideration {
    /// The input as it was written, such as `distance $target`.
    pub input: String,
    /// The inputs that map to 0 and to 1.
    pub range: [f32; 2],
    /// The curve in words, such as `logistic slope -1`.
    pub curve: String,
    /// The curve's outputs at even steps from 0 to 1.
    pub plot: Vec<f32>,
}

/// A brain's state after a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    /// Whose.
    pub agent: AgentId,
    /// The id of its behavior's [`Outline`].
    pub outline: u64,
    /// Its running nodes, each before its children.
    pub active: Vec<u32>,
    /// Whether the host has paused it.
    pub is_paused: bool,
    /// The keys in use. A team's start with `team.`.
    pub blackboard: Vec<(Name, Value)>,
}

/// A node was entered or ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Whose.
    pub agent: AgentId,
    /// The id of the node's [`Outline`].
    pub outline: u64,
    /// Which node.
    pub node: u32,
    /// What happened to it.
    pub kind: StepKind,
    /// Why, such as `can_see $target is false`. It is empty where the order of nodes says why.
    pub reason: String,
}

/// What happened in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// The node began.
    Entered,
    /// It ended well.
    Succeeded,
    /// It ended badly, or could not begin.
    Failed,
    /// Something above it ended it.
    Aborted,
}

/// A utility set weighed its options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// Who chose.
    pub agent: AgentId,
    /// The id of the set's [`Outline`].
    pub outline: u64,
    /// The set's node.
    pub node: u32,
    /// Every option with each of its targets, scored in full, in the file's order.
    pub options: Vec<Scored>,
    /// How many more were scored, and left out because the set explains only its best.
    #[serde(default)]
    pub left_out: u32,
}

/// One option with one target, in a [`Choice`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    /// The option's node.
    pub node: u32,
    /// Its target and other arguments.
    pub arguments: Vec<(Name, Value)>,
    /// In the order of the node's [`considerations`](OutlineNode::considerations).
    pub considerations: Vec<Consideration>,
    /// Its priority tier.
    pub tier: i32,
    /// The option's weight.
    pub weight: f32,
    /// The share that was added because it was running.
    pub bonus: f32,
    /// The considerations combined, times the weight and the bonus.
    pub score: f32,
    /// What became of it.
    pub verdict: Verdict,
}

/// One input on its way through a curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Consideration {
    /// As it was read; `None` if it had no value.
    pub input: Option<f32>,
    /// Mapped to 0..1.
    pub mapped: f32,
    /// The curve's output.
    pub output: f32,
}

/// What became of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It was picked.
    Chosen,
    /// Another scored more, or was drawn in its place.
    Outscored,
    /// An option of a higher tier could be taken.
    Outranked,
    /// Its score is 0, or under the set's least.
    TooLow,
    /// Its condition does not hold.
    Refused,
    /// Its cooldown has not ended.
    CoolingDown,
    /// It was tried, and failed.
    Failed,
    /// Its list of targets is empty.
    NoTargets,
}
