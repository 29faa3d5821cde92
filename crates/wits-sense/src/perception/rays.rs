//! Shares out a tick's rays of sight.

use std::ops::Range;

use wits_core::{AgentId, Geometry, Vec3};

/// An agent, and a body that it looks at.
pub(super) type Pair = (AgentId, AgentId);

pub(super) const FIRST_TURN: Pair = (AgentId::from_bits(0), AgentId::from_bits(0));

pub(super) const EVERYONE: Range<AgentId> = AgentId::from_bits(0)..AgentId::from_bits(u64::MAX);

/// When rays are short, pairs take turns in the order of their ids, and a tick goes on from where
/// the last one ran out.
pub(super) struct Rays<'a> {
    pub(super) geometry: &'a dyn Geometry,
    pub(super) left: u32,
    /// The pair whose turn it was when the tick began.
    pub(super) first: Option<Pair>,
    /// The pair whose turn is next, once the rays have run out.
    pub(super) next: Option<Pair>,
}

impl Rays<'_> {
    /// Whether a line is clear, or `None` if the pair has to wait.
    #[inline]
    pub(super) fn cast(&mut self, pair: Pair, from: Vec3, to: Vec3) -> Option<bool> {
        let had_turn = self.first.is_some_and(|first| pair.0 == first.0 && pair.1 < first.1);
        if !had_turn {
            if let Some(left) = self.left.checked_sub(1) {
                self.left = left;
                return Some(self.geometry.is_clear(from, to));
            }
            self.next.get_or_insert(pair);
        }
        None
    }

    /// The ids of those that the agent who has just looked had rays for.
    pub(super) fn granted(&self, agent: AgentId) -> Range<AgentId> {
        let own = |pair: Pair| if pair.0 == agent { pair.1 } else { EVERYONE.start };
        self.first.map_or(EVERYONE.start, own)..self.next.map_or(EVERYONE.end, own)
    }
}
