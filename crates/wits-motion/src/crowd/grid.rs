//! Everyone, sorted by cell into columns of numbers that are read four agents at a time.
//!
//! The grid wraps around at its sides, so its size follows the number of agents and not how far apart
//! they are. Agents from elsewhere that share a cell fail the test of distance.

use std::ops::Range;

use wits_core::{Vec2, prefetch};

use super::Passerby;

const CELL: f32 = 2.0;
/// How many places before its turn an agent is asked for from memory.
const AHEAD: usize = 12;
pub(super) const LANES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// The columns and rows, each a power of two.
    size: [u32; 2],
    /// Where each cell's agents start, and one more for the end.
    starts: Vec<u32>,
    /// For sorting: each agent's cell, and the agent at each place.
    cells: Vec<u32>,
    order: Vec<u32>,
    pub(super) passersby: Vec<Passerby>,
    /// These have [`LANES`] more entries than there are agents.
    pub(super) x: Vec<f32>,
    pub(super) z: Vec<f32>,
    pub(super) velocity_x: Vec<f32>,
    pub(super) velocity_z: Vec<f32>,
    pub(super) radius: Vec<f32>,
    pub(super) sluggishness: Vec<f32>,
    pub(super) widest: f32,
}

impl Grid {
    /// The order within a cell is that of `everyone`.
    pub(super) fn fill(&mut self, everyone: &[Passerby]) {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        self.widest = 0.0;
        for passerby in everyone {
            (low, high) = (low.min(passerby.position), high.max(passerby.position));
            self.widest = self.widest.max(passerby.radius);
        }
        self.resize(high - low, everyone.len());

        self.cells.clear();
        for passerby in everyone {
            let cell = self.cell_of(passerby.position);
            self.starts[cell] += 1;
            self.cells.push(cell as u32);
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        // Only numbers are scattered, so that the columns are each written from end to end.
        for (index, &cell) in self.cells.iter().enumerate().rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.order[*start as usize] = index as u32;
        }
        for (place, &index) in self.order.iter().enumerate() {
            if let Some(&later) = self.order.get(place + AHEAD) {
                prefetch(&everyone[later as usize..=later as usize]);
            }
            let passerby = &everyone[index as usize];
            self.passersby[place] = *passerby;
            [self.x[place], self.z[place]] = passerby.position.to_array();
            [self.velocity_x[place], self.velocity_z[place]] = passerby.velocity.to_array();
            (self.radius[place], self.sluggishness[place]) =
                (passerby.radius, passerby.sluggishness);
        }
    }

    fn resize(&mut self, extent: Vec2, count: usize) {
        let most = (4 * count).next_power_of_two().max(64) as u64;
        self.size = extent
            .to_array()
            .map(|side| (((side / CELL) as u32).min(1 << 20) + 2).next_power_of_two());
        while u64::from(self.size[0]) * u64::from(self.size[1]) > most {
            self.size[usize::from(self.size[1] >= self.size[0])] /= 2;
        }
        self.starts.clear();
        self.starts.reserve(most as usize + 1);
        self.starts.resize((self.size[0] * self.size[1]) as usize + 1, 0);
        self.order.resize(count, 0);
        self.passersby.resize(count, Passerby::default());
        let Self { x, z, velocity_x, velocity_z, radius, sluggishness, .. } = self;
        for column in [x, z, velocity_x, velocity_z, radius, sluggishness] {
            column.resize(count + LANES, 0.0);
        }
    }

    #[inline]
    fn cell_of(&self, position: Vec2) -> usize {
        let [column, row] = coordinates(position);
        ((row & (self.size[1] - 1)) * self.size[0] + (column & (self.size[0] - 1))) as usize
    }

    /// Visits runs of agents that hold, once each, all those within a box.
    #[inline]
    pub(super) fn visit(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(Range<usize>)) {
        let ([left, top], [right, bottom]) = (coordinates(low), coordinates(high));
        let [width, height] = self.size;
        let columns = right.wrapping_sub(left).saturating_add(1).min(width);
        let rows = bottom.wrapping_sub(top).saturating_add(1).min(height);
        let first = left & width.wrapping_sub(1);
        for row in 0..rows {
            let base = (top.wrapping_add(row) & (height - 1)) * width;
            let start = |column: u32| self.starts[(base + column) as usize] as usize;
            visit(start(first)..start((first + columns).min(width)));
            if first + columns > width {
                visit(start(0)..start(first + columns - width));
            }
        }
    }
}

/// The bias makes the cast round down for every place within 100 km of the origin.
#[inline]
fn coordinates(position: Vec2) -> [u32; 2] {
    position.to_array().map(|along| (along * (1.0 / CELL) + 65_536.0) as i32 as u32)
}
