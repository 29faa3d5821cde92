//! Shares out a tick's rays of sight.

use wits_core::{AgentId, Geometry, Vec3};

/// An agent, and a body that it looks at.
pub(super) type Pair = (AgentId, AgentId);

pub(super) const FIRST_TURN: Pair = (AgentId::from_bits(0), AgentId::from_bits(0));

/// When rays are short, pairs take turns in the order of their ids, and a tick goes on from where
/// the last one ran out.
pub(super) struct Rays<'a> {
    pub(super) geometry: &'a dyn Geometry,
    pub(super) left: u32,
    /// The pair whose turn it was when the tick began.
    pub(super) first: Option<Pair>,
    /// The pair whose turn is next, once the rays have run out.
    pub(super) next: Option<Pair>,
    /// The pairs that got no ray, kept only for a trace.
    pub(super) waiting: Option<&'a mut Vec<Pair>>,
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
        if let Some(waiting) = &mut self.waiting {
            waiting.push(pair);
        }
        None
    }
}
