//! Where each of a brain's lanes has got to.

use std::ops::{Index, IndexMut};

use crate::Host;
use crate::program::Id;
use crate::registry::Running;

/// Most behaviors have one lane, so the first is kept in the brain itself and costs no cache miss.
pub(super) struct Lanes<H: Host> {
    first: Lane<H>,
    others: Box<[Lane<H>]>,
}

pub(super) struct Lane<H: Host> {
    pub(super) tip: Tip,
    /// The state of the action at the tip.
    pub(super) action: Option<Running<H>>,
}

/// How far a lane has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tip {
    Unused,
    /// The nodes above this one are running, and it is entered in the next thought.
    Before(Id),
    At(Id),
    Ended(bool),
}

impl<H: Host> Lanes<H> {
    /// Before the root.
    pub(super) fn new(count: usize) -> Self {
        let lane = |tip| Lane { tip, action: None };
        Self {
            first: lane(Tip::Before(0)),
            others: (1..count).map(|_| lane(Tip::Unused)).collect(),
        }
    }
}

impl<H: Host> Index<usize> for Lanes<H> {
    type Output = Lane<H>;

    #[inline]
    fn index(&self, lane: usize) -> &Lane<H> {
        if lane == 0 { &self.first } else { &self.others[lane - 1] }
    }
}

impl<H: Host> IndexMut<usize> for Lanes<H> {
    #[inline]
    fn index_mut(&mut self, lane: usize) -> &mut Lane<H> {
        if lane == 0 { &mut self.first } else { &mut self.others[lane - 1] }
    }
}

impl<H: Host> Clone for Lanes<H> {
    fn clone(&self) -> Self {
        let lane = |lane: &Lane<H>| Lane {
            tip: lane.tip,
            action: lane.action.as_ref().map(|action| action.duplicate()),
        };
        Self { first: lane(&self.first), others: self.others.iter().map(lane).collect() }
    }
}
