//! The cheapest way between two cells, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::{Grid, STEPS, Traffic, Way};

/// In a cell's mark, beside the step that led to it.
const REACHED: u8 = 8;
const SETTLED: u8 = 16;

impl Grid {
    /// The cells of the way with the least movement and tolls together, from the start to the goal,
    /// and what it takes. `None` if there is no way, or if the goal is occupied.
    pub fn path(&self, from: IVec2, to: IVec2, traffic: &Traffic) -> Option<(Vec<IVec2>, Way)> {
        let (start, goal) = (self.index(from)?, self.index(to)?);
        let end = traffic.spot(self.size, goal);
        if self.tiles[goal].cost.is_none() || start != goal && (end.is_taken || end.is_blocked) {
            return None;
        }
        let (least, shortcut) = (self.least_cost(), 2.0 - self.length(4));
        let estimate = |cell: IVec2| {
            let gap = (to - cell).abs();
            least * (f64::from(gap.x + gap.y) - shortcut * f64::from(gap.min_element()))
        };
        // Zeros come from the system untouched, so a short search of a large grid pays for few.
        let (mut costs, mut marks) = (vec![0.0; self.tiles.len()], vec![0; self.tiles.len()]);
        let mut open = BinaryHeap::from([(Reverse(0), start as u32)]);
        while let Some((_, index)) = open.pop() {
            let index = index as usize;
            if index == goal {
                return Some(self.trace_back(from, to, &marks, traffic));
            } else if marks[index] & SETTLED != 0 {
                continue;
            }
            marks[index] |= SETTLED;
            let paid = costs[index] + f64::from(traffic.spot(self.size, index).toll);
            let cell = self.size.cell(index);
            for (way, next, movement) in self.steps(index) {
                let cost = paid + movement;
                let is_better = marks[next] == 0 || marks[next] < SETTLED && cost < costs[next];
                if is_better && !traffic.spot(self.size, next).is_blocked {
                    (costs[next], marks[next]) = (cost, REACHED | way as u8);
                    // Numbers above 0 order as their bits do.
                    let total = cost + estimate(cell + STEPS[way]);
                    open.push((Reverse(total.to_bits()), next as u32));
                }
            }
        }
        None
    }

    fn least_cost(&self) -> f64 {
        let tiles = if self.cheap > 0 { &self.tiles[..] } else { &[] };
        tiles.iter().filter_map(|tile| tile.cost).fold(1.0, f32::min).into()
    }

    fn trace_back(
        &self,
        from: IVec2,
        to: IVec2,
        marks: &[u8],
        traffic: &Traffic,
    ) -> (Vec<IVec2>, Way) {
        let (mut cells, mut cell, mut movement, mut tolls) = (vec![to], to, 0.0, 0.0);
        while let Some(index) = self.index(cell).filter(|_| cell != from) {
            let way = usize::from(marks[index] % REACHED);
            movement += self.length(way) * f64::from(self.tiles[index].cost.unwrap_or(1.0));
            cell -= STEPS[way];
            tolls += f64::from(traffic.toll(cell));
            cells.push(cell);
        }
        cells.reverse();
        (cells, Way { movement: movement as f32, tolls: tolls as f32 })
    }
}
