//! The reference for paths with costs: Dijkstra on a fine square grid, with 32 neighbors to a node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::patches::{Patch, segment_cost};

/// Meters between nodes. The first node is at the origin.
pub const SPACING: f32 = 0.25;

pub struct Grid {
    side: i32,
    steps: Vec<IVec2>,
    /// For each node, the exact cost of each step.
    step_costs: Vec<f32>,
}

impl Grid {
    /// A grid of `side` by `side` nodes.
    pub fn new(side: i32, patches: &[Patch]) -> Self {
        let square = |from: i32, to: i32| {
            (from..to).flat_map(move |y| (from..to).map(move |x| IVec2::new(x, y)))
        };
        let is_shortest_in_its_direction =
            |step: &IVec2| *step % 2 != IVec2::ZERO && *step % 3 != IVec2::ZERO;
        let steps: Vec<IVec2> = square(-3, 4).filter(is_shortest_in_its_direction).collect();
        let position = |node: IVec2| node.as_dvec2() * f64::from(SPACING);
        let cost = |node: IVec2, step: IVec2| {
            segment_cost(patches, position(node), position(node + step)) as f32
        };
        let step_costs = square(0, side)
            .flat_map(|node| steps.iter().map(move |&step| cost(node, step)))
            .collect();
        Self { side, steps, step_costs }
    }

    /// The least cost from `start` to each of `goals`.
    pub fn costs(&self, start: IVec2, goals: &[IVec2]) -> Vec<f64> {
        let slot = |node: IVec2| (node.y * self.side + node.x) as usize;
        let mut best = vec![f64::INFINITY; (self.side * self.side) as usize];
        best[slot(start)] = 0.0;
        // Floats that are not negative sort as their bits do.
        let mut open = BinaryHeap::from([Reverse((0, start.to_array()))]);
        while let Some(Reverse((cost, node))) = open.pop() {
            let (cost, node) = (f64::from_bits(cost), IVec2::from(node));
            if cost > best[slot(node)] {
                continue;
            }
            let step_costs = &self.step_costs[slot(node) * self.steps.len()..];
            for (&step, &step_cost) in self.steps.iter().zip(step_costs) {
                let (next, cost) = (node + step, cost + f64::from(step_cost));
                if next.min_element() >= 0
                    && next.max_element() < self.side
                    && cost < best[slot(next)]
                {
                    best[slot(next)] = cost;
                    open.push(Reverse((cost.to_bits(), next.to_array())));
                }
            }
        }
        goals.iter().map(|&goal| best[slot(goal)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::patches::tests::strip;

    #[test]
    fn grid_comes_close_to_the_best_refraction() {
        let grid = Grid::new(81, &[strip(10.0, 30.0, 3.0)]);
        assert_eq!(grid.steps.len(), 32);
        let crossing_at = |z: f64| z.hypot(10.0) + 3.0 * (20.0 - z).hypot(10.0);
        let best = (0..2000).map(|z| crossing_at(f64::from(z) / 100.0)).fold(f64::MAX, f64::min);
        let found = grid.costs(IVec2::ZERO, &[IVec2::splat(80)])[0];
        assert!((0.999..1.014).contains(&(found / best)), "{found} against {best}");
    }
}
