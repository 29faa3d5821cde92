//! The cheapest chain of spans from one ground to another.
//!
//! A walk between two spans is first taken to be straight. Only the walks of the chain that then looks
//! best are searched, and that is repeated until all of the best chain's are known. So most are never
//! searched.

use std::collections::BTreeMap;

use wits_core::FramePoint;

use super::{Grounds, Span};
use crate::{Filter, Location};

/// What a closed span adds, in meters. Any open way that is not this much longer is preferred.
const WAIT: f32 = 1_000.0;

/// A walk from the end of one span to the start of another. `None` is the start, or the goal.
type Walk = (Option<usize>, Option<usize>);

impl Span {
    /// The places in `spans` of those that lead most cheaply from one point to another, in order. It is
    /// empty if walking is best, and `None` if nothing leads there.
    pub fn chain(
        spans: &[Self],
        [start, goal]: [FramePoint; 2],
        grounds: &dyn Grounds,
        filter: &Filter,
    ) -> Option<Vec<usize>> {
        let mut chart = Chart { spans, start, goal, known: BTreeMap::new() };
        loop {
            let chain = chart.cheapest()?;
            let stops = || chain.iter().copied().map(Some);
            let walks = [None].into_iter().chain(stops()).zip(stops().chain([None]));
            let mut is_known = true;
            for walk in walks {
                if !chart.known.contains_key(&walk) {
                    let cost = search(chart.ends(walk), grounds, filter);
                    chart.known.insert(walk, cost.unwrap_or(f32::INFINITY));
                    is_known = false;
                }
            }
            if is_known {
                return Some(chain);
            }
        }
    }
}

struct Chart<'a> {
    spans: &'a [Span],
    start: FramePoint,
    goal: FramePoint,
    known: BTreeMap<Walk, f32>,
}

impl Chart<'_> {
    fn ends(&self, (from, to): Walk) -> [FramePoint; 2] {
        [
            from.map_or(self.start, |it| self.spans[it].to),
            to.map_or(self.goal, |it| self.spans[it].from),
        ]
    }

    fn cost(&self, walk: Walk) -> f32 {
        let [from, to] = self.ends(walk);
        if from.frame != to.frame {
            return f32::INFINITY;
        }
        let straight = || (to.position - from.position).with_y(0.0).length();
        self.known.get(&walk).copied().unwrap_or_else(straight)
    }

    /// Dijkstra's search, in which a node is the far end of a span.
    fn cheapest(&self) -> Option<Vec<usize>> {
        let mut nodes = vec![(f32::INFINITY, None, false); self.spans.len()];
        let (mut best, mut here) = ((f32::INFINITY, None), (None, 0.0));
        while here.1 < best.0 {
            let (node, spent) = here;
            let whole = spent + self.cost((node, None));
            best = if whole < best.0 { (whole, node) } else { best };
            here.1 = f32::INFINITY;
            for (next, (cost, before, is_done)) in nodes.iter_mut().enumerate() {
                *is_done |= node == Some(next);
                let span = &self.spans[next];
                let toll = span.cost + if span.is_open { 0.0 } else { WAIT };
                let through = spent + self.cost((node, Some(next))) + toll;
                if !*is_done && through < *cost {
                    (*cost, *before) = (through, node);
                }
                if !*is_done && *cost < here.1 {
                    here = (Some(next), *cost);
                }
            }
        }
        let mut chain: Vec<usize> = std::iter::successors(best.1, |&it| nodes[it].1).collect();
        chain.reverse();
        best.0.is_finite().then_some(chain)
    }
}

fn search([from, to]: [FramePoint; 2], grounds: &dyn Grounds, filter: &Filter) -> Option<f32> {
    let (mesh, _) = grounds.ground(from.frame)?;
    let locate = |point: FramePoint| -> Option<Location> {
        mesh.nearest_within(point.position, mesh.snap_range(), filter)
    };
    mesh.costs_to(locate(from)?, &[locate(to)?], filter)[0]
}
