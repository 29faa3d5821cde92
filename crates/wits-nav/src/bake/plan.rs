//! A flat map of cells, and the chains of cell edges that bound its kinds of ground.

use glam::IVec2;

use super::floor::STEPS;

/// The ground of a cell that has none.
const EMPTY: u16 = u16::MAX;

/// A rectangle of cells, of which the outermost ring stays empty.
pub(crate) struct Plan {
    size: IVec2,
    grounds: Vec<u16>,
    /// A bit for each direction in which the ground goes on outside this plan.
    exits: Vec<u8>,
}

/// What a cell edge divides, for one who walks along it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Divide {
    /// The ground on the left and on the right.
    pub(crate) grounds: [Option<u16>; 2],
    /// The empty side has ground of another plan.
    pub(crate) border: bool,
}

/// Cell edges in a row that all divide the same things, from one junction to the next or in a ring.
pub(crate) struct Chain {
    pub(crate) divide: Divide,
    /// Its ends and the corners between them.
    pub(crate) points: Vec<IVec2>,
}

impl Plan {
    pub(crate) fn new(size: IVec2) -> Self {
        let count = size.element_product() as usize;
        Self { size, grounds: vec![EMPTY; count], exits: vec![0; count] }
    }

    pub(crate) fn size(&self) -> IVec2 {
        self.size
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.grounds.len()
    }

    #[inline]
    pub(crate) fn index(&self, place: IVec2) -> usize {
        (place.y * self.size.x + place.x) as usize
    }

    #[inline]
    pub(crate) fn set(&mut self, place: IVec2, ground: u16, exits: u8) {
        let index = self.index(place);
        (self.grounds[index], self.exits[index]) = (ground, exits);
    }

    /// The four cells at a corner. The one at index `d` is left of the edge in direction `d`.
    #[inline]
    fn cells_at(&self, corner: IVec2) -> [usize; 4] {
        let (cell, width) = (self.index(corner), self.size.x as usize);
        [cell, cell - 1, cell - 1 - width, cell - width]
    }

    /// A bit for each direction in which an edge leaves a corner between different grounds.
    #[inline]
    fn edges_at(&self, corner: IVec2) -> u8 {
        let [a, b, c, d] = self.cells_at(corner).map(|cell| self.grounds[cell]);
        u8::from(a != d) | u8::from(b != a) << 1 | u8::from(c != b) << 2 | u8::from(d != c) << 3
    }

    fn divide(&self, corner: IVec2, direction: usize) -> Divide {
        let cells = self.cells_at(corner);
        let (left, right) = (cells[direction], cells[(direction + 3) % 4]);
        let border = self.exits[left] >> ((direction + 3) % 4) & 1 == 1
            || self.exits[right] >> ((direction + 1) % 4) & 1 == 1;
        Divide {
            grounds: [left, right]
                .map(|cell| Some(self.grounds[cell]).filter(|&ground| ground != EMPTY)),
            border,
        }
    }

    /// Whether chains end at this corner.
    fn is_junction(&self, corner: IVec2, edges: u8) -> bool {
        let border = |direction: u32| self.divide(corner, direction as usize).border;
        edges.count_ones() != 2 || border(edges.trailing_zeros()) != border(edges.ilog2())
    }

    pub(crate) fn chains(&self) -> Vec<Chain> {
        let mut unused = vec![0; self.cell_count()];
        let mut corners = Vec::new();
        for z in 1..self.size.y {
            for x in 1..self.size.x {
                let corner = IVec2::new(x, z);
                let edges = self.edges_at(corner);
                if edges != 0 {
                    unused[self.index(corner)] = edges;
                    corners.push((!self.is_junction(corner, edges), corner));
                }
            }
        }
        // Junctions go first, so that what is left over is whole rings.
        corners.sort_by_key(|&(ordinary, _)| ordinary);
        let mut chains = Vec::new();
        for (_, corner) in corners {
            while unused[self.index(corner)] != 0 {
                chains.push(self.follow(corner, &mut unused));
            }
        }
        chains
    }

    fn follow(&self, start: IVec2, unused: &mut [u8]) -> Chain {
        let mut direction = unused[self.index(start)].trailing_zeros() as usize;
        let mut chain = Chain { divide: self.divide(start, direction), points: vec![start] };
        let mut corner = start;
        loop {
            unused[self.index(corner)] &= !(1 << direction);
            corner += IVec2::from(STEPS[direction]);
            let left = &mut unused[self.index(corner)];
            *left &= !(1 << ((direction + 2) % 4));
            if *left == 0 || self.is_junction(corner, self.edges_at(corner)) {
                chain.points.push(corner);
                return chain;
            }
            if left.trailing_zeros() as usize != direction {
                direction = left.trailing_zeros() as usize;
                chain.points.push(corner);
            }
        }
    }
}
