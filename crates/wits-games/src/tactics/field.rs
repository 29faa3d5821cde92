//! A map, with all its lines of sight worked out before the battle.

use wits::glam::IVec2;
use wits::grid::{CellSet, Cover, Grid, is_within};
use wits::{Vec2, Vec3};

use super::kit::Kit;
use super::terrain::Terrain;

pub(super) struct Field {
    pub(super) terrain: Terrain,
    /// For each cell: what a character there sees, and all that a skill from there could reach.
    views: Vec<CellSet>,
    lines: Vec<CellSet>,
    /// For each range that an attack has, and each cell: those it reaches that have no cover against
    /// it, at most half cover, and any.
    exposures: Vec<(u32, Vec<[CellSet; 3]>)>,
}

impl Field {
    pub(super) fn new(terrain: Terrain, kit: &Kit) -> Self {
        let (grid, sight) = (&terrain.grid, kit.settings.sight);
        let longest = kit.skills.iter().map(|skill| skill.danger_range()).fold(sight, u32::max);
        let lines: Vec<CellSet> =
            grid.cells().map(|cell| grid.field_of_view(cell, longest)).collect();
        let mut ranges: Vec<u32> =
            kit.skills.iter().filter(|it| it.is_attack()).map(|it| it.danger_range()).collect();
        ranges.sort_unstable();
        ranges.dedup();

        let blank = || std::array::from_fn(|_| CellSet::new(grid));
        let mut views = vec![CellSet::new(grid); lines.len()];
        let mut exposures: Vec<(u32, Vec<[CellSet; 3]>)> =
            ranges.into_iter().map(|range| (range, vec![blank(); lines.len()])).collect();
        for (index, from) in grid.cells().enumerate() {
            views[index].extend(lines[index].iter().filter(|&cell| is_within(from, cell, sight)));
            for cell in lines[index].iter().filter(|&cell| grid.tile(cell).cost.is_some()) {
                let cover = grid.cover(cell, from) as usize;
                for (_, sets) in exposures.iter_mut().filter(|it| is_within(from, cell, it.0)) {
                    sets[index][cover..].iter_mut().for_each(|set| set.insert(cell));
                }
            }
        }
        Self { terrain, views, lines, exposures }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.terrain.grid
    }

    /// Of a cell of the map.
    #[inline]
    pub(super) fn index(&self, cell: IVec2) -> usize {
        self.grid().index(cell).unwrap_or_default()
    }

    pub(super) fn is_open(&self, cell: IVec2) -> bool {
        self.grid().tile(cell).cost.is_some()
    }

    pub(super) fn view(&self, from: IVec2) -> &CellSet {
        &self.views[self.index(from)]
    }

    /// Whether the line is clear, as far as any skill reaches.
    #[inline]
    pub(super) fn has_line(&self, from: IVec2, to: IVec2) -> bool {
        self.lines[self.index(from)].contains(to)
    }

    /// What an attack of some range reaches from any of these cells, with at most so much cover.
    pub(super) fn exposed(
        &self,
        range: u32,
        from: impl Iterator<Item = IVec2>,
        cover: Cover,
        all: &mut CellSet,
    ) {
        all.clear();
        if let Some((_, sets)) = self.exposures.iter().find(|it| it.0 == range) {
            from.for_each(|cell| all.add_all(&sets[self.index(cell)][cover as usize]));
        }
    }
}

/// A tile is a meter wide, and its center has its column and row as X and Z.
#[inline]
pub(super) fn center(tile: IVec2) -> Vec3 {
    wits::planar::to_world(tile.as_vec2())
}

pub(super) fn corners(tile: IVec2) -> [Vec2; 4] {
    [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(|it| tile.as_vec2() + Vec2::from(it))
}

/// As orders take it.
pub(super) fn written(tile: IVec2) -> String {
    format!("{},{}", tile.x, tile.y)
}
