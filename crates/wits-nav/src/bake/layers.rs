//! Splits a tile's floor into layers: connected sheets that never lie above themselves.
//!
//! A layer grows by whole runs of cells along X, so the lines between layers are straight.

use glam::IVec2;

use super::floor::{EAST, Floor, NORTH, SOUTH, STEPS, WEST};
use super::grid::Grid;
use super::plan::Plan;
use super::rasterize::END;
use crate::tile::heights::HeightGrid;

/// Parts of a layer this few cells apart are of like height, so that samples between them are too.
const CLEARANCE: i32 = 2;

/// Cells that follow each other along X.
#[derive(Clone, Copy)]
struct Run {
    start: IVec2,
    length: i32,
    /// Where its cells start in [`Layers::run_cells`].
    first: u32,
    taken: bool,
}

/// One layer, with its place in the window and the heights of the plan's cells in millimeters.
pub(crate) struct Layer {
    pub(crate) corner: IVec2,
    pub(crate) plan: Plan,
    pub(crate) heights: Vec<i32>,
}

#[derive(Default)]
pub(crate) struct Layers {
    runs: Vec<Run>,
    run_cells: Vec<u32>,
    /// The run that each cell of the floor is in, if it is inside the tile.
    run_of: Vec<u32>,
    /// The growing layer's cell in each column.
    occupied: Vec<u32>,
    members: Vec<Run>,
}

impl Layers {
    pub(crate) fn split(&mut self, floor: &Floor, grid: &Grid) -> Vec<Layer> {
        self.find_runs(floor, grid);
        self.occupied.clear();
        self.occupied.resize(floor.width * floor.width, END);
        let mut layers = Vec::new();
        for seed in 0..self.runs.len() {
            if !self.runs[seed].taken {
                self.grow(seed, floor, grid);
                layers.extend(self.draw(floor, grid));
                for run in &self.members {
                    self.occupied[column(floor, run.start)..][..run.length as usize].fill(END);
                }
            }
        }
        layers
    }

    fn find_runs(&mut self, floor: &Floor, grid: &Grid) {
        self.runs.clear();
        self.run_cells.clear();
        self.run_of.clear();
        self.run_of.resize(floor.cells.len(), END);
        let inside = grid.border()..grid.border() + grid.tile_cells;
        for z in inside.clone() {
            for x in inside.clone() {
                let start = IVec2::new(x, z);
                for cell in floor.column(column(floor, start)) {
                    if !floor.cells[cell].walkable || self.run_of[cell] != END {
                        continue;
                    }
                    let first = self.run_cells.len();
                    let cells = std::iter::successors(Some(cell), |&cell| floor.step(cell, EAST));
                    for cell in cells.take((inside.end - x) as usize) {
                        self.run_of[cell] = self.runs.len() as u32;
                        self.run_cells.push(cell as u32);
                    }
                    let length = (self.run_cells.len() - first) as i32;
                    self.runs.push(Run { start, length, first: first as u32, taken: false });
                }
            }
        }
    }

    fn cells(&self, run: Run) -> &[u32] {
        &self.run_cells[run.first as usize..][..run.length as usize]
    }

    fn take(&mut self, number: usize, floor: &Floor) {
        self.runs[number].taken = true;
        let run = self.runs[number];
        let cells = &self.run_cells[run.first as usize..][..run.length as usize];
        self.occupied[column(floor, run.start)..][..cells.len()].copy_from_slice(cells);
        self.members.push(run);
    }

    fn grow(&mut self, seed: usize, floor: &Floor, grid: &Grid) {
        self.members.clear();
        self.take(seed, floor);
        let mut visited = 0;
        while let Some(&run) = self.members.get(visited) {
            visited += 1;
            for direction in [NORTH, SOUTH] {
                let mut tried = END;
                for offset in 0..run.length as usize {
                    let beside = floor.cells[self.cells(run)[offset] as usize].neighbors[direction];
                    let number = self.run_of.get(beside as usize).copied().unwrap_or(END);
                    if number != tried && number != END {
                        tried = number;
                        let other = self.runs[number as usize];
                        if !other.taken && self.fits(other, floor, grid) {
                            self.take(number as usize, floor);
                        }
                    }
                }
            }
        }
    }

    /// Whether the layer stays one sheet with this run in it.
    fn fits(&self, run: Run, floor: &Floor, grid: &Grid) -> bool {
        let cells = self.cells(run);
        (-CLEARANCE..=CLEARANCE).all(|dz| {
            let row = column(floor, run.start + IVec2::new(-CLEARANCE, dz));
            let others = &self.occupied[row..][..(run.length + 2 * CLEARANCE) as usize];
            others.iter().zip(-CLEARANCE..).filter(|(other, _)| **other != END).all(
                |(&other, x)| {
                    let nearest = x.clamp(0, run.length - 1);
                    let cell = &floor.cells[cells[nearest as usize] as usize];
                    match (x - nearest, dz) {
                        (-1..=1, 0) => false,
                        (0, -1) => cell.neighbors[NORTH] == other,
                        (0, 1) => cell.neighbors[SOUTH] == other,
                        (dx, dz) => {
                            (cell.floor - floor.cells[other as usize].floor).abs()
                                <= grid.climb * (dx.abs() + dz.abs()).min(2)
                        }
                    }
                },
            )
        })
    }

    /// Draws the grown layer, unless it is a whole island and too small to keep.
    fn draw(&self, floor: &Floor, grid: &Grid) -> Option<Layer> {
        let (mut low, mut high, mut count) = (IVec2::MAX, IVec2::MIN, 0);
        for run in &self.members {
            (low, high) = (low.min(run.start), high.max(run.start + IVec2::new(run.length, 1)));
            count += run.length as usize;
        }
        let corner = low - 1;
        let mut plan = Plan::new(high - low + 2);
        let mut heights = vec![HeightGrid::NO_GROUND; plan.cell_count()];
        let mut leads_on = false;
        for &run in &self.members {
            for (&cell, x) in self.cells(run).iter().zip(0..) {
                let place = run.start + IVec2::new(x, 0);
                let mut exits = 0;
                for direction in [EAST, SOUTH, WEST, NORTH] {
                    let beside = place + IVec2::from(STEPS[direction]);
                    if self.occupied[column(floor, beside)] == END
                        && let Some(other) = floor.step(cell as usize, direction)
                    {
                        exits |= 1 << direction;
                        // Both sides of a border blend the same cells, so their heights meet.
                        heights[plan.index(beside - corner)] = floor.cells[other].surface;
                    }
                }
                leads_on |= exits != 0;
                plan.set(place - corner, floor.cells[cell as usize].ground, exits);
                heights[plan.index(place - corner)] = floor.cells[cell as usize].surface;
            }
        }
        (leads_on || count >= grid.island_cells).then_some(Layer { corner, plan, heights })
    }
}

fn column(floor: &Floor, place: IVec2) -> usize {
    place.y as usize * floor.width + place.x as usize
}
