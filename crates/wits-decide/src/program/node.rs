//! The nodes of a compiled behavior.

use std::ops::Range;
use std::sync::Arc;

use wits_core::Name;

use crate::Host;
use crate::blackboard::Slot;
use crate::expression::Expr;
use crate::registry::{Call, Starter};
use crate::utility::Set;

/// A node's place in its program. Nodes stand in depth-first order, so a node's first child is the
/// next, and its next sibling is at its [`end`](Node::end).
pub(crate) type Id = u32;

/// The parent of the root.
pub(crate) const NO_NODE: Id = Id::MAX;

/// The most children of a node that keeps a bit for each.
pub(crate) const MOST_MARKED: usize = 64;

pub(crate) struct Node<H: Host> {
    pub(crate) op: Op<H>,
    pub(crate) parent: Id,
    pub(crate) end: Id,
    /// Its place among its siblings.
    pub(crate) place: u16,
    pub(crate) lane: u16,
    /// The first of its [`Op::words`]. Nodes that cannot run at once share words.
    pub(crate) word: u16,
    /// Its own word that lasts while it is not running, if it [has one](Op::has_lasting_word).
    pub(crate) lasting: u16,
    /// What must be looked at in each tick in which this is the deepest running node of its lane.
    pub(crate) watches: Range<u32>,
}

pub(crate) enum Op<H: Host> {
    /// The root, or a subtree.
    Scope,
    Sequence {
        is_reactive: bool,
    },
    /// Words: when failed children may be tried again; the marks of those children.
    Selector {
        watched: u64,
        retry_after: f32,
    },
    /// Word: the marks of the children that have been tried.
    Random {
        weights: Box<[f32]>,
    },
    /// Each child has a lane of its own.
    Parallel(Policy),
    /// Word: when it weighs its options again.
    Utility(Box<Set<H>>),
    /// Lasting word: when it may be chosen again, times two, plus one if it failed.
    Option,
    /// Lasting word: one more than the place of the last state that it was in.
    Machine {
        initial: Id,
        has_history: bool,
    },
    /// Words: when it was entered; 0 until its body ends, then 1 for failure and 2 for success.
    State(Box<State>),

    Guard {
        condition: Expr,
        aborts_self: bool,
        aborts_lower: bool,
    },
    /// Lasting word: when it may be entered again.
    Cooldown(Expr),
    /// The body, then the clean-up. Word: whether the body succeeded.
    Finally,
    /// The task, in a lane of its own, then the body. Word: when the task is next due.
    Service(Expr),
    /// Word: one more than the tick in which the pause began, or 0.
    Pause(Expr),
    /// What a failure and a success become.
    Outcome([bool; 2]),
    /// Words: when the child was last entered; how often it has ended with `on`.
    Loop {
        on: bool,
        times: Option<Expr>,
    },
    /// Word: the deadline.
    Timeout(Expr),

    Check(Expr),
    /// Word: the deadline.
    Wait {
        seconds: Expr,
        vary: Option<Expr>,
    },
    Idle,
    Set(Slot, Expr),
    Send(Box<Dispatch>),
    Await(Box<Trigger>),
    /// Word: when it started.
    Action(Box<Deed<H>>),
}

#[derive(Clone, Copy)]
pub(crate) enum Policy {
    /// It succeeds when so many children have, and fails when that can no longer be.
    Successes(u16),
    Race,
    Main,
}

pub(crate) struct Deed<H: Host> {
    pub(crate) name: &'static str,
    pub(crate) starter: Arc<dyn Starter<H>>,
    pub(crate) call: Call,
}

#[derive(Default)]
pub(crate) struct State {
    pub(crate) enter: Option<Id>,
    pub(crate) body: Option<Id>,
    pub(crate) exit: Option<Id>,
    pub(crate) transitions: Vec<Transition>,
}

#[derive(Clone)]
pub(crate) struct Transition {
    pub(crate) to: Destination,
    pub(crate) on: Option<Trigger>,
    pub(crate) condition: Option<Expr>,
    pub(crate) after: Option<Expr>,
    /// For each value of the state's second word, whether the transition may be taken.
    pub(crate) when: [bool; 3],
    /// Set if it is not taken while its destination is running.
    pub(crate) ladder: Option<Ladder>,
    pub(crate) words: String,
}

/// Transitions that are still looked at after one of them has been taken. They are in order of
/// priority: one that is open while its destination runs holds back those after it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ladder {
    /// The machine's own, from any state.
    AnyState,
    /// A state's, into its own substates.
    Inward,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    State(Id),
    /// The state's machine ends with this result.
    End(bool),
}

/// A message to wait for, and the keys that take its value and its sender.
#[derive(Clone)]
pub(crate) struct Trigger {
    pub(crate) name: Name,
    pub(crate) into: Option<Slot>,
    pub(crate) sender: Option<Slot>,
}

pub(crate) struct Dispatch {
    pub(crate) name: Name,
    pub(crate) to: Recipient,
    pub(crate) value: Expr,
    pub(crate) delay: Expr,
}

pub(crate) enum Recipient {
    Agent(Expr),
    Team,
    Everyone,
}

impl<H: Host> Op<H> {
    /// How many words it needs while it runs.
    pub(crate) fn words(&self) -> u16 {
        match self {
            Self::Selector { watched: 1.., .. } | Self::State(_) | Self::Loop { .. } => 2,
            Self::Random { .. } | Self::Finally => 1,
            _ => self.has_clock().into(),
        }
    }

    /// Whether its first word is a tick, which a pause must put off.
    pub(crate) fn has_clock(&self) -> bool {
        matches!(
            self,
            Self::Selector { watched: 1.., .. }
                | Self::Utility(_)
                | Self::State(_)
                | Self::Service(_)
                | Self::Pause(_)
                | Self::Timeout(_)
                | Self::Wait { .. }
                | Self::Action(_)
        )
    }

    /// Which of its words has a bit for each child.
    pub(crate) fn marks(&self) -> Option<usize> {
        match self {
            Self::Selector { watched: 1.., .. } => Some(1),
            Self::Random { .. } => Some(0),
            _ => None,
        }
    }

    pub(crate) fn has_lasting_word(&self) -> bool {
        matches!(self, Self::Option | Self::Cooldown(_) | Self::Machine { has_history: true, .. })
    }

    /// Whether the child at a place runs in a lane of its own.
    pub(crate) fn forks(&self, place: u16) -> bool {
        matches!((self, place), (Self::Parallel(_), _) | (Self::Service(_), 0))
    }
}
