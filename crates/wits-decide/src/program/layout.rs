//! What follows from a program's shape: where each node keeps its state, and what it watches.

use std::ops::Range;

use wits_core::state_hash;

use super::{Id, Op, Program, Watch};
use crate::Host;
use crate::expression::Expr;

/// The first lane and the first word that are not in use.
#[derive(Clone, Copy)]
struct Free {
    lane: usize,
    word: usize,
}

impl<H: Host> Program<H> {
    /// Fills in all that the compiler leaves open. False if the program is too large.
    pub(crate) fn lay_out(&mut self) -> bool {
        const MOST_WATCHES: usize = 1 << 22;
        for id in (0..self.nodes.len() as Id).rev() {
            self.summarize(id);
        }
        let mut lasting = 0;
        for node in self.nodes.iter_mut().filter(|node| node.op.has_lasting_word()) {
            node.lasting = lasting as u16;
            lasting += 1;
        }
        let free = self.allot(0, 0, Free { lane: 1, word: lasting });
        (self.lanes, self.words) = (free.lane, free.word);
        self.id = state_hash(&(&self.name, self.detail(0).content, self.lines()));
        self.words <= u16::MAX.into()
            && (1..self.nodes.len() as Id).all(|id| {
                self.nodes[id as usize].watches = self.list_watches(id);
                self.watches.len() <= MOST_WATCHES
            })
    }

    fn lines(&self) -> Vec<u32> {
        self.details.iter().map(|detail| detail.outline.line).collect()
    }

    /// Works out what depends on a node's children, which have been summarized.
    fn summarize(&mut self, id: Id) {
        let children: Vec<Id> = self.children(id).collect();
        let mut rivals = 0;
        for (place, &child) in children.iter().enumerate() {
            self.nodes[child as usize].place = place as u16;
            rivals |= u64::from(self.aborts_lower(child)).checked_shl(place as u32).unwrap_or(0);
            // A body must not be taken for the clean-up or the task beside it.
            let role = match &self.node(id).op {
                Op::State(state) => u64::from(state.body != Some(child)),
                Op::Finally | Op::Service(_) => place as u64,
                _ => 0,
            };
            self.details[child as usize].head ^= role;
        }
        if let Op::Selector { watched, .. } = &mut self.nodes[id as usize].op {
            *watched |= rivals;
        }
        let below: Vec<u64> = children.iter().map(|&child| self.detail(child).content).collect();
        let detail = &mut self.details[id as usize];
        detail.content = state_hash(&(detail.head, detail.content, below));
    }

    /// Whether the first thing in a branch is a guard that aborts lower priorities.
    fn aborts_lower(&self, id: Id) -> bool {
        match self.node(id).op {
            Op::Guard { aborts_lower: true, .. } => true,
            _ => self.way_in(id).is_some_and(|child| self.aborts_lower(child)),
        }
    }

    /// The child that is entered first whenever a node is.
    pub(crate) fn way_in(&self, id: Id) -> Option<Id> {
        match self.node(id).op {
            Op::Service(_) => self.children(id).nth(1),
            Op::Scope
            | Op::Sequence { .. }
            | Op::Guard { .. }
            | Op::Cooldown(_)
            | Op::Finally
            | Op::Pause(_)
            | Op::Outcome([false, _])
            | Op::Loop { .. }
            | Op::Timeout(_) => self.children(id).next(),
            _ => None,
        }
    }

    /// Lays state out as a call stack would: children that take turns share the same room.
    fn allot(&mut self, id: Id, lane: usize, mut free: Free) -> Free {
        let node = &mut self.nodes[id as usize];
        (node.lane, node.word) = (lane as u16, free.word as u16);
        free.word += usize::from(node.op.words());
        let mut most = free;
        for child in self.children(id).collect::<Vec<_>>() {
            let used = if self.node(id).op.forks(self.node(child).place) {
                free = self.allot(child, free.lane, Free { lane: free.lane + 1, ..free });
                free
            } else {
                self.allot(child, lane, free)
            };
            most = Free { lane: most.lane.max(used.lane), word: most.word.max(used.word) };
        }
        most
    }

    /// A node's watches: its parent's, and then those that its parent keeps while it runs.
    fn list_watches(&mut self, child: Id) -> Range<u32> {
        let node = self.node(child).parent;
        if self.node(node).lane != self.node(child).lane {
            return 0..0;
        }
        let earlier = || self.children(node).take_while(|&sibling| sibling < child);
        let own: Vec<Watch> = match self.node(node).op {
            Op::Guard { condition, aborts_self: true, .. } => {
                vec![Watch::Holds { node, condition }]
            }
            Op::Sequence { is_reactive: true } => {
                let conditions = earlier().filter_map(|sibling| self.condition_of(sibling));
                conditions.map(|condition| Watch::Holds { node, condition }).collect()
            }
            Op::Selector { watched, .. } => {
                let is_rival =
                    |&(place, _): &(u32, Id)| watched.checked_shr(place).unwrap_or(0) & 1 == 1;
                let rival = |(_, child)| Watch::Rival { node, child, condition: self.gate(child) };
                (0..).zip(earlier()).filter(is_rival).map(rival).collect()
            }
            Op::Utility(_) | Op::State(_) | Op::Service(_) | Op::Pause(_) | Op::Timeout(_) => {
                vec![Watch::Duty { node, child }]
            }
            _ => Vec::new(),
        };
        let inherited = self.node(node).watches.clone();
        if own.is_empty() {
            return inherited;
        }
        let start = self.watches.len() as u32;
        let inherited = inherited.start as usize..inherited.end as usize;
        self.watches.extend_from_within(inherited.clone());
        self.probes.extend_from_within(inherited);
        for watch in own {
            self.watches.push(watch);
            self.probes.push(self.probe(watch));
        }
        start..self.watches.len() as u32
    }

    /// The condition that a node is, if it is nothing else.
    pub(crate) fn condition_of(&self, id: Id) -> Option<Expr> {
        match self.node(id).op {
            Op::Check(condition) => Some(condition),
            Op::Scope => self.condition_of(id + 1),
            _ => None,
        }
    }

    /// The one condition on which it depends whether a node can begin, if there is just one.
    fn gate(&self, id: Id) -> Option<Expr> {
        let (condition, rest) = match self.node(id).op {
            Op::Guard { condition, .. } => (condition, Some(id + 1)),
            Op::Check(condition) => (condition, None),
            Op::Scope => return self.gate(id + 1),

            Op::Sequence { .. } => {
                let mut children = self.children(id);
                (self.condition_of(children.next()?)?, children.next())
            }
            _ => return None,
        };
        rest.is_none_or(|rest| self.always_begins(rest)).then_some(condition)
    }

    fn always_begins(&self, id: Id) -> bool {
        match self.node(id).op {
            Op::Guard { .. } | Op::Cooldown(_) | Op::Check(_) | Op::Utility(_) => false,
            Op::Selector { .. } | Op::Random { .. } => {
                self.children(id).any(|child| self.always_begins(child))
            }
            _ => self.way_in(id).is_none_or(|child| self.always_begins(child)),
        }
    }
}
