//! Generates a map from a seed. Turned around, it is the same map, so neither side has the better half.

use wits::glam::{IVec2, ivec2};
use wits::grid::{Diagonals, Grid, STEPS, Tile, Traffic, is_within};
use wits::{Error, Random};

use super::settings::Plan;

pub(super) const MUD: Tile = Tile::costing(2.0);
/// Nothing is put within so many tiles of a teleporter.
const CLEARING: u32 = 3;
/// The pieces that are tried, for each tile that is wanted.
const TRIES: usize = 20;

#[derive(Clone)]
pub(super) struct Terrain {
    pub(super) grid: Grid,
    /// By side.
    pub(super) teleporters: [IVec2; 2],
}

impl Terrain {
    pub(super) fn generate(plan: &Plan, random: &mut Random) -> Result<Self, Error> {
        let grid = Grid::new(plan.width, plan.height)?.with_diagonals(Diagonals::OneAndAHalf);
        let red = ivec2(1, 2 + random.below(plan.height - 4) as i32);
        let mut terrain = Self { teleporters: [red, grid.size() - 1 - red], grid };
        terrain.lay(&[red], Tile::LOW_WALL)?;
        terrain.scatter(Tile::WALL, plan.walls, random, |random| ruin(random, 2, 4, 3))?;
        terrain.scatter(Tile::LOW_WALL, plan.barricades, random, |random| ruin(random, 1, 3, 1))?;
        terrain.scatter(MUD, plan.mud, random, puddle)?;
        Ok(terrain)
    }

    pub(super) fn opposite(&self, cell: IVec2) -> IVec2 {
        self.grid.size() - 1 - cell
    }

    /// Where red's characters start, the foremost first.
    pub(super) fn muster(&self, count: usize) -> Vec<IVec2> {
        let teleporter = self.teleporters[0];
        let is_own = |cell: &IVec2| 2 * cell.x + 1 < self.grid.size().x;
        let mut cells: Vec<IVec2> = self.open_cells().filter(is_own).collect();
        // Every other tile comes first, so that they do not start shoulder to shoulder.
        cells.sort_by_key(|&cell| {
            cell.distance_squared(teleporter + IVec2::X)
                + 12 * ((cell - teleporter).element_sum() & 1)
        });
        cells.truncate(count);
        cells.sort_by_key(|cell| -cell.x);
        cells
    }

    fn open_cells(&self) -> impl Iterator<Item = IVec2> {
        self.grid.cells().filter(|&cell| self.grid.tile(cell).cost.is_some())
    }

    fn scatter(
        &mut self,
        tile: Tile,
        share: f32,
        random: &mut Random,
        shape: fn(&mut Random) -> Vec<IVec2>,
    ) -> Result<(), Error> {
        let (size, mut laid) = (self.grid.size().as_uvec2(), 0);
        let wanted = (share * size.element_product() as f32) as usize;
        for _ in 0..TRIES * wanted {
            let start = ivec2(random.below(size.x) as i32, random.below(size.y) as i32);
            let cells: Vec<IVec2> = shape(random).into_iter().map(|cell| start + cell).collect();
            if laid + cells.len() <= wanted && cells.iter().all(|&cell| self.has_room(cell, tile)) {
                self.lay(&cells, tile)?;
                match tile.cost.is_some() || self.has_way_round(&cells) || self.is_in_one_piece() {
                    true => laid += 2 * cells.len(),
                    false => self.lay(&cells, Tile::OPEN)?,
                }
            }
        }
        Ok(())
    }

    /// What blocks the way keeps a tile from all else that does.
    fn has_room(&self, cell: IVec2, tile: Tile) -> bool {
        let is_clear =
            |near: IVec2| self.grid.index(near).is_none() || self.grid.tile(near).cost.is_some();
        self.grid.tile(cell) == Tile::OPEN
            && self.teleporters.iter().all(|&it| !is_within(it, cell, CLEARING))
            && (tile.cost.is_some() || STEPS.iter().all(|&step| is_clear(cell + step)))
    }

    fn lay(&mut self, cells: &[IVec2], tile: Tile) -> Result<(), Error> {
        cells.iter().try_for_each(|&cell| {
            self.grid.set(cell, tile)?;
            self.grid.set(self.opposite(cell), tile)
        })
    }

    /// Whether all the cells beside these are open, and joined to each other. Then these part nothing, which is
    /// known without a search of the whole map.
    fn has_way_round(&self, cells: &[IVec2]) -> bool {
        let beside = cells.iter().flat_map(|&cell| STEPS.map(|step| cell + step));
        let mut left: Vec<IVec2> =
            beside.filter(|it| self.grid.index(*it).is_some() && !cells.contains(it)).collect();
        if left.iter().any(|&it| self.grid.tile(it).cost.is_none()) {
            return false;
        }
        let mut reached = Vec::from_iter(left.pop());
        while let Some(cell) = reached.pop() {
            reached.extend(left.extract_if(.., |it| it.distance_squared(cell) <= 1));
        }
        left.is_empty()
    }

    fn is_in_one_piece(&self) -> bool {
        let all = self.grid.range(self.open_cells().take(1), f32::INFINITY, &Traffic::default());
        all.iter().len() == self.open_cells().count()
    }
}

/// A straight run of tiles, with a wing of less than `wing` at its end.
fn ruin(random: &mut Random, shortest: u32, longest: u32, wing: u32) -> Vec<IVec2> {
    let way = STEPS[random.below(4) as usize];
    let length = (shortest + random.below(longest - shortest + 1)) as i32;
    let turn = if random.below(2) == 0 { way.perp() } else { -way.perp() };
    let wing = (1..=random.below(wing) as i32).map(|step| way * (length - 1) + turn * step);
    (0..length).map(|step| way * step).chain(wing).collect()
}

fn puddle(random: &mut Random) -> Vec<IVec2> {
    STEPS.into_iter().filter(|_| random.below(2) == 0).chain([IVec2::ZERO]).collect()
}
