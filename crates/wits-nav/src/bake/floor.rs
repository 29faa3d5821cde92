//! The tops of the solid spans: where an agent can stand, and step to the next cell.

use super::diagnosis::Tally;
use super::grid::Grid;
use super::palette::BLOCKED;
use super::rasterize::{END, Voxels};

/// Directions, in the order of a cell's neighbors. Each is a left turn from the one before.
pub(crate) const EAST: usize = 0;
pub(crate) const SOUTH: usize = 1;
pub(crate) const WEST: usize = 2;
pub(crate) const NORTH: usize = 3;
pub(crate) const STEPS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

const SKY: i32 = i32::MAX / 2;

/// The open space above a span, from `floor` to `ceiling` in cell heights.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) floor: i32,
    ceiling: i32,
    /// The true height of the floor, in millimeters.
    pub(crate) surface: i32,
    pub(crate) ground: u16,
    pub(crate) walkable: bool,
    /// The cell that an agent steps to in each direction, or [`END`].
    pub(crate) neighbors: [u32; 4],
}

#[derive(Default)]
pub(crate) struct Floor {
    pub(crate) width: usize,
    /// Where each column's cells start, and where the last one's end.
    starts: Vec<u32>,
    pub(crate) cells: Vec<Cell>,
    /// The underside of each column's lowest span.
    undersides: Vec<i32>,
}

impl Floor {
    pub(crate) fn column(&self, column: usize) -> std::ops::Range<usize> {
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    /// Lists the spaces with enough headroom, and marks those with a floor to stand on.
    pub(crate) fn gather(&mut self, voxels: &Voxels, grid: &Grid, tally: &mut Tally) {
        self.width = voxels.width;
        self.starts.clear();
        self.cells.clear();
        self.undersides.clear();
        let above_own_surface = (grid.cell_height * 1000.0) as i32;
        for (&lowest, column) in voxels.columns.iter().zip(0..) {
            self.starts.push(self.cells.len() as u32);
            let mut next = voxels.spans.get(lowest as usize);
            self.undersides.push(next.map_or(SKY, |span| span.bottom));
            let mut walkable_below = i32::MIN;
            while let Some(span) = next {
                next = voxels.spans.get(span.next as usize);
                let ceiling = next.map_or(SKY, |span| span.bottom);
                // A curb or a stair's riser is stepped onto from the surface just under it.
                let flat = span.walkable_top >= span.top - grid.climb;
                let standable = flat || walkable_below >= span.top - grid.climb;
                walkable_below = if flat { span.top } else { i32::MIN };
                tally.flat += u64::from(standable);
                if ceiling - span.top < grid.height {
                    continue;
                }
                tally.roomy += u64::from(standable);
                let walkable = standable
                    && span.ground() != BLOCKED
                    && (voxels.crossings.is_empty()
                        || !voxels.is_enclosed(column, span.surface() + above_own_surface));
                tally.allowed += u64::from(walkable);
                let (surface, ground) = (span.surface(), span.ground());
                self.cells.push(Cell {
                    floor: span.top,
                    ceiling,
                    surface,
                    ground,
                    walkable,
                    neighbors: [END; 4],
                });
            }
        }
        self.starts.push(self.cells.len() as u32);
    }

    /// Finds each cell's neighbors, and unmarks cells at a drop or on ground too steep in sum.
    pub(crate) fn connect(&mut self, grid: &Grid, tally: &mut Tally) {
        let width = self.width;
        for z in 0..width {
            for x in 0..width {
                let inner = x > 0 && z > 0 && x + 1 < width && z + 1 < width;
                let column = z * width + x;
                for cell in self.column(column) {
                    if self.cells[cell].walkable {
                        let neighbors = if inner {
                            self.neighbors(column, &self.cells[cell], grid)
                        } else {
                            None
                        };
                        tally.safe += u64::from(neighbors.is_some());
                        self.cells[cell].walkable = neighbors.is_some();
                        self.cells[cell].neighbors = neighbors.unwrap_or([END; 4]);
                    }
                }
            }
        }
    }

    /// A cell's neighbors, or `None` if it is a ledge.
    #[inline]
    fn neighbors(&self, column: usize, cell: &Cell, grid: &Grid) -> Option<[u32; 4]> {
        let mut neighbors = [END; 4];
        let (mut lowest, mut highest) = (cell.floor, cell.floor);
        for (neighbor, beside) in neighbors.iter_mut().zip([
            column + 1,
            column + self.width,
            column - 1,
            column - self.width,
        ]) {
            if cell.ceiling.min(self.undersides[beside]) - cell.floor >= grid.height {
                return None;
            }
            for index in self.column(beside) {
                let other = &self.cells[index];
                if other.floor > cell.floor + grid.climb {
                    break;
                }
                if cell.ceiling.min(other.ceiling) - cell.floor.max(other.floor) >= grid.height {
                    if other.floor < cell.floor - grid.climb {
                        return None;
                    }
                    (*neighbor, lowest, highest) =
                        (index as u32, lowest.min(other.floor), highest.max(other.floor));
                }
            }
        }
        (highest - lowest <= grid.climb).then_some(neighbors)
    }

    /// The cell that an agent steps to from `cell`, if it can stand there.
    #[inline]
    pub(crate) fn step(&self, cell: usize, direction: usize) -> Option<usize> {
        let neighbor = self.cells[cell].neighbors[direction] as usize;
        self.cells.get(neighbor).filter(|other| other.walkable).map(|_| neighbor)
    }
}
