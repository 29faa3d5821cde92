//! Square tiles, for turn-based and other 2D games: paths, movement range, sight and cover.
//!
//! A cell is an [`IVec2`]: its column and its row. A [`Grid`] holds what lasts, and [`Traffic`] what
//! holds for one mover, such as who stands where and whose zones of control cost how much.
//!
//! ```
//! use wits_core::glam::ivec2;
//! use wits_nav::grid::{Cover, Grid, Tile, Traffic};
//!
//! let mut grid = Grid::new(9, 7)?;
//! grid.set(ivec2(7, 3), Tile::LOW_WALL)?;
//! let (knight, ogre, goal) = (ivec2(0, 3), ivec2(3, 3), ivec2(6, 3));
//!
//! let mut traffic = Traffic::new(&grid);
//! traffic.block(ogre);
//! traffic.add_zone(&grid, ogre, 10.0);
//! // The long way round keeps out of the ogre's zone. With less movement, it has to be crossed.
//! assert_eq!(grid.range([knight], 8.0, &traffic).way(goal).map(|way| way.tolls), Some(0.0));
//! assert_eq!(grid.range([knight], 7.0, &traffic).way(goal).map(|way| way.tolls), Some(30.0));
//!
//! assert!(grid.sees(goal, ivec2(8, 3)));
//! assert_eq!(grid.cover(goal, ivec2(8, 3)), Cover::Half);
//! # Ok::<(), wits_core::Error>(())
//! ```

mod cells;
mod path;
mod range;
mod sight;
mod tile;
mod traffic;

use std::f64::consts::SQRT_2;

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};
use wits_core::{Error, ErrorKind};

pub use self::cells::CellSet;
pub use self::range::{Range, Way};
pub use self::sight::is_within;
pub use self::tile::{Cover, Diagonals, Tile};
pub use self::traffic::Traffic;
use crate::Level;
use crate::level::Terrain;

/// The most tiles in a grid.
const MOST_TILES: u64 = 1 << 24;

/// The steps to a cell's neighbors: the four straight ones, and then the diagonal ones.
pub const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];

/// A rectangle of [`Tile`]s, from the cell (0, 0). All that lies outside it is wall.
///
/// See [the module](self) for an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Grid {
    size: Size,
    diagonals: Diagonals,
    tiles: Vec<Tile>,
    /// For each cell, a bit for each of the [`STEPS`] that can be taken from it.
    exits: Vec<u8>,
    /// How many tiles cost less than 1, so that a search need not look for the least if none does.
    cheap: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    width: u32,
    height: u32,
    diagonals: Diagonals,
    tiles: Vec<Tile>,
}

/// Numbers the cells of a rectangle, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Size {
    width: u32,
    height: u32,
}

impl Size {
    #[inline]
    fn index(self, cell: IVec2) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    #[inline]
    fn cell(self, index: usize) -> IVec2 {
        let width = self.width.max(1);
        ivec2((index as u32 % width) as i32, (index as u32 / width) as i32)
    }

    fn count(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl Grid {
    /// An open grid, on which a diagonal step is as long as it looks.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let size = checked(width, height)?;
        Self::of(size, Diagonals::default(), vec![Tile::OPEN; size.count()])
    }

    /// The grid of a level that is a tile map. Its blocked cells are walls, and swamp costs 1.
    pub fn from_level(level: &Level) -> Result<Self, Error> {
        let map = level.tile_map().ok_or_else(|| {
            Error::invalid("this level is no tile map").with_help("a grid is read from a .map file")
        })?;
        let tile = |&cell: &Terrain| if cell == Terrain::Blocked { Tile::WALL } else { Tile::OPEN };
        let tiles = map.cells.iter().map(tile).collect();
        Self::of(checked(map.width, map.height)?, Diagonals::default(), tiles)
    }

    fn of(size: Size, diagonals: Diagonals, tiles: Vec<Tile>) -> Result<Self, Error> {
        if tiles.len() != size.count() {
            let (Size { width, height }, count) = (size, tiles.len());
            return Err(Error::invalid(format!("a grid of {width} by {height} has {count} tiles")));
        }
        tiles.iter().try_for_each(Tile::check)?;
        let cheap = tiles.iter().filter(|tile| tile.is_cheap()).count() as u32;
        let grid = Self { size, diagonals, tiles, exits: Vec::new(), cheap };
        Ok(grid.with_diagonals(diagonals))
    }

    /// With another rule for diagonal steps.
    #[must_use]
    pub fn with_diagonals(mut self, diagonals: Diagonals) -> Self {
        self.diagonals = diagonals;
        self.exits = self.cells().map(|cell| self.find_exits(cell)).collect();
        self
    }

    /// Its columns and rows.
    pub fn size(&self) -> IVec2 {
        ivec2(self.size.width as i32, self.size.height as i32)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = IVec2> + Clone + use<> {
        let size = self.size;
        (0..size.count()).map(move |index| size.cell(index))
    }

    /// A cell's place among the [`cells`](Self::cells), for a game's own tables. `None` outside.
    #[inline]
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        self.size.index(cell)
    }

    /// What is in a cell.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.index(cell).map_or(Tile::WALL, |index| self.tiles[index])
    }

    /// Changes a cell.
    pub fn set(&mut self, cell: IVec2, tile: Tile) -> Result<(), Error> {
        tile.check()?;
        let Size { width, height } = self.size;
        let outside =
            || Error::invalid(format!("{cell} is outside the grid of {width} by {height}"));
        let index = self.index(cell).ok_or_else(outside)?;
        let old = std::mem::replace(&mut self.tiles[index], tile);
        self.cheap = self.cheap + u32::from(tile.is_cheap()) - u32::from(old.is_cheap());
        for near in STEPS.into_iter().map(|step| cell + step).chain([cell]) {
            if let Some(index) = self.index(near) {
                self.exits[index] = self.find_exits(near);
            }
        }
        Ok(())
    }

    /// The cells that can be stepped to from one. No step cuts the corner of a blocked tile.
    pub fn neighbors(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let exits = self.index(cell).map_or(0, |index| self.exits[index]);
        ways(exits).map(move |way| cell + STEPS[way])
    }

    /// The movement that a step takes: its length times the cost of the tile that it enters. `None`
    /// if it cannot be taken.
    pub fn step_cost(&self, from: IVec2, to: IVec2) -> Option<f32> {
        let way = STEPS.iter().position(|&step| from.wrapping_add(step) == to)?;
        let is_open = self.exits[self.index(from)?] >> way & 1 == 1;
        self.tile(to).cost.filter(|_| is_open).map(|cost| cost * self.length(way) as f32)
    }

    fn find_exits(&self, cell: IVec2) -> u8 {
        let is_open = |step: IVec2| self.tile(cell + step).cost.is_some();
        let count = if self.diagonals == Diagonals::Never { 4 } else { 8 };
        let can_take =
            |step: IVec2| [step, step.with_x(0), step.with_y(0)].into_iter().all(is_open);
        (0..count).filter(|&way| can_take(STEPS[way])).fold(0, |exits, way| exits | 1 << way)
    }

    #[inline]
    fn length(&self, way: usize) -> f64 {
        match self.diagonals {
            _ if way < 4 => 1.0,
            Diagonals::Never => 2.0,
            Diagonals::Equal => 1.0,
            Diagonals::OneAndAHalf => 1.5,
            Diagonals::Exact => SQRT_2,
        }
    }

    /// Each step from a cell: its place among the [`STEPS`], where it leads, and the movement that it takes.
    #[inline]
    fn steps(&self, from: usize) -> impl Iterator<Item = (usize, usize, f64)> {
        ways(self.exits[from]).map(move |way| {
            let offset = STEPS[way].y as isize * self.size.width as isize + STEPS[way].x as isize;
            let to = from.wrapping_add_signed(offset);
            (way, to, self.length(way) * f64::from(self.tiles[to].cost.unwrap_or(1.0)))
        })
    }
}

#[inline]
fn ways(mut exits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let way = (exits != 0).then(|| exits.trailing_zeros() as usize);
        exits &= exits.wrapping_sub(1);
        way
    })
}

fn checked(width: u32, height: u32) -> Result<Size, Error> {
    let shape = format!("a grid of {width} by {height}");
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::invalid(format!("{shape} has no tiles"))),
        1..=MOST_TILES => Ok(Size { width, height }),
        _ => Err(Error::new(ErrorKind::TooLarge, format!("{shape} has over {MOST_TILES} tiles"))),
    }
}

impl TryFrom<Stored> for Grid {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self, Error> {
        Self::of(checked(stored.width, stored.height)?, stored.diagonals, stored.tiles)
    }
}

impl From<Grid> for Stored {
    fn from(Grid { size, diagonals, tiles, .. }: Grid) -> Self {
        Self { width: size.width, height: size.height, diagonals, tiles }
    }
}
