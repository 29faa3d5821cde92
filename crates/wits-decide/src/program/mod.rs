//! A behavior as it is compiled: flat arrays that all its agents share.

mod layout;
mod mention;
mod node;
mod probe;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use wits_core::trace::{Outline, OutlineNode};
use wits_core::{AgentId, Error, Kind, Name, Value};

pub use self::mention::{Mention, Role};
pub(crate) use self::node::{
    Deed, Destination, Dispatch, Id, Ladder, MOST_MARKED, NO_NODE, Node, Op, Policy, Recipient,
    State, Transition, Trigger,
};
use crate::blackboard::{Key, Memory};
use crate::expression::{Expr, Expression};
use crate::registry::Probe;
use crate::{Host, Registry};

/// A tree, a state machine or a utility set, with whatever is nested in it, checked and compiled.
/// It holds no agent's state, and cloning it is cheap. A [`Library`](crate::Library) loads one, and a
/// [`Brain`](crate::Brain) runs it.
///
/// ```
/// use wits_decide::{Library, Registry};
///
/// let mut library = Library::new(Registry::<()>::new());
/// let nap = library.parse("nap", r#"{"parameters": {"length": "number"}, "do": {"wait": "$length"}}"#)?;
/// assert_eq!((nap.name(), nap.required_keys()[0].as_str()), ("nap", "length"));
/// # Ok::<(), wits_core::Error>(())
/// ```
pub struct Behavior<H: Host = ()>(pub(crate) Arc<Program<H>>);

pub(crate) struct Program<H: Host> {
    pub(crate) nodes: Vec<Node<H>>,
    pub(crate) watches: Vec<Watch>,
    /// Beside each watch.
    pub(crate) probes: Vec<Option<Probe<H>>>,
    pub(crate) expressions: Vec<Expression<H>>,
    pub(crate) keys: Vec<Key>,
    pub(crate) lanes: usize,
    pub(crate) words: usize,
    /// The messages that any node listens for.
    pub(crate) topics: Vec<Name>,

    pub(crate) name: String,
    /// A hash of everything that it was made from.
    pub(crate) id: u64,
    pub(crate) details: Vec<Detail>,
    /// Each expression as it was written.
    pub(crate) phrases: Vec<String>,
    /// Each with the name that a trace gives it.
    pub(crate) team_keys: Vec<(Name, Key)>,
    pub(crate) required: Vec<Name>,
    pub(crate) mentions: Vec<Mention>,
    pub(crate) registry: Arc<Registry<H>>,
}

/// Something that a running node must look at in every tick, before whatever runs below it.
#[derive(Clone, Copy)]
pub(crate) enum Watch {
    /// A guard, or a reactive sequence's earlier condition, that fails `node` unless it holds.
    Holds { node: Id, condition: Expr },
    /// A selector's earlier child, which takes over if it can begin. Where that hangs on one
    /// condition, as it mostly does, the condition is here.
    Rival { node: Id, child: Id, condition: Option<Expr> },
    /// A node with a duty of its own, and its running child.
    Duty { node: Id, child: Id },
}

/// What is known of a node beside how it runs.
#[derive(Default)]
pub(crate) struct Detail {
    pub(crate) outline: OutlineNode,
    /// What makes it the same node after an edit: its sort, and its name or its own settings.
    pub(crate) head: u64,
    /// A hash of it and all below it.
    pub(crate) content: u64,
    pub(crate) name: Option<Name>,
    /// Whether its author gave it that name. Options with none share those of what they do.
    pub(crate) is_named: bool,
    /// The keys that belong to it.
    pub(crate) keys: Range<u16>,
}

impl<H: Host> Program<H> {
    pub(crate) fn empty(name: &str, registry: Arc<Registry<H>>) -> Self {
        let (nodes, watches, expressions, keys, lanes, words, topics) = Default::default();
        let (id, details, phrases, team_keys, required) = Default::default();
        let name = name.to_owned();
        Self {
            nodes,
            watches,
            probes: Vec::new(),
            expressions,
            keys,
            lanes,
            words,
            topics,
            name,
            id,
            details,
            phrases,
            team_keys,
            required,
            mentions: Vec::new(),
            registry,
        }
    }

    #[inline]
    pub(crate) fn node(&self, id: Id) -> &Node<H> {
        &self.nodes[id as usize]
    }

    pub(crate) fn detail(&self, id: Id) -> &Detail {
        &self.details[id as usize]
    }

    #[inline]
    pub(crate) fn children(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        let (end, mut next) = (self.node(id).end, id + 1);
        std::iter::from_fn(move || {
            (next < end).then(|| {
                let child = next;
                next = self.node(child).end;
                child
            })
        })
    }

    /// Whether `inner` is `outer` or lies below it.
    #[inline]
    pub(crate) fn contains(&self, outer: Id, inner: Id) -> bool {
        (outer..self.node(outer).end).contains(&inner)
    }

    /// The places of a node's own keys.
    pub(crate) fn keys_of(&self, id: Id) -> Range<usize> {
        let keys = &self.detail(id).keys;
        keys.start.into()..keys.end.into()
    }

    /// The place of one of the root's keys.
    pub(crate) fn key_for(&self, name: &str, value: &Value) -> Result<usize, Error> {
        let keys = &self.keys[self.keys_of(0)];
        let Some(place) = keys.iter().position(|key| key.name == name) else {
            let what = format!("key of {}:", self.name);
            return Err(Error::unknown(&what, name, keys.iter().map(|key| key.name.as_str())));
        };
        let is_finite = value.number().is_none_or(f32::is_finite)
            && value.point().iter().chain(value.points()).all(|point| point.is_finite());
        match keys[place].kind {
            kind if kind.holds(value) && is_finite => Ok(place),
            kind => Err(Error::invalid(format!(
                "the key {name:?} holds {}, and cannot be set to {value}",
                kind.in_words()
            ))),
        }
    }

    pub(crate) fn new_memory(&self, agent: AgentId, team: Name) -> Memory {
        let keys = self.keys.iter().map(|key| key.default.clone()).collect();
        let words = vec![0; self.words].into();
        Memory { agent, team, keys, words, seldom: None, thought_at: 0 }
    }

    pub(crate) fn outline(&self) -> Outline {
        let mut outline = Outline::default();
        (outline.id, outline.name) = (self.id, self.name.clone());
        outline.nodes = self.details.iter().map(|detail| detail.outline.clone()).collect();
        outline
    }
}

impl<H: Host> Behavior<H> {
    /// About how many bytes each of its brains takes.
    pub fn brain_bytes(&self) -> usize {
        // The same on every platform, so that a limit on it is too.
        const BYTES: [usize; 4] = [256, 64, 8, 24];
        let counts = [1, self.0.lanes, self.0.words, self.0.keys.len()];
        counts.into_iter().zip(BYTES).map(|(count, bytes)| count * bytes).sum()
    }

    /// The name that it was loaded by.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its parameters and blackboard keys, which the host may [set](crate::Brain::set).
    pub fn keys(&self) -> impl Iterator<Item = (Name, Kind)> {
        self.0.keys[self.0.keys_of(0)].iter().map(|key| (key.name, key.kind))
    }

    /// The keys of its team's blackboard that it and its subtrees use, with their defaults.
    pub fn team_keys(&self) -> impl Iterator<Item = (Name, Kind, &Value)> {
        self.0.team_keys.iter().map(|(_, key)| (key.name, key.kind, &key.default))
    }

    /// Each place where it or a subtree sends a message, listens for one, or declares a team's key.
    pub fn mentions(&self) -> &[Mention] {
        &self.0.mentions
    }

    /// Those of its keys that are parameters with no default.
    pub fn required_keys(&self) -> &[Name] {
        &self.0.required
    }

    /// Its nodes, as a trace shows them.
    pub fn outline(&self) -> Outline {
        self.0.outline()
    }
}

impl<H: Host> Clone for Behavior<H> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<H: Host> fmt::Debug for Behavior<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Behavior").field(&self.name()).finish()
    }
}
