//! A map, with all its lines of sight worked out before the battle.

use wits::glam::IVec2;
use wits::grid::{Cover, Grid, is_within};
use wits::{Vec2, Vec3};

use super::kit::Kit;
use super::surroundings::{Region, Surroundings};
use super::terrain::Terrain;

pub(super) struct Field {
    pub(super) terrain: Terrain,
    /// What a character sees, and all that a skill could reach.
    views: Surroundings,
    lines: Surroundings,
    /// For each range that an attack has: the cells it reaches that have no cover against it, at most
    /// half cover, and any.
    exposures: Vec<(u32, [Surroundings; 3])>,
}

impl Field {
    pub(super) fn new(terrain: Terrain, kit: &Kit) -> Self {
        let (grid, sight) = (&terrain.grid, kit.settings.sight);
        let longest = kit.skills.iter().map(|skill| skill.danger_range()).fold(sight, u32::max);
        let mut ranges: Vec<u32> =
            kit.skills.iter().filter(|it| it.is_attack()).map(|it| it.danger_range()).collect();
        ranges.sort_unstable();
        ranges.dedup();

        let blank = |range| Surroundings::new(grid.size(), range);
        let (mut views, mut lines) = (blank(sight), blank(longest));
        let mut exposures: Vec<(u32, [Surroundings; 3])> =
            ranges.into_iter().map(|range| (range, [range; 3].map(blank))).collect();
        for from in grid.cells() {
            for cell in grid.field_of_view(from, longest).iter() {
                lines.insert(from, cell);
                if is_within(from, cell, sight) {
                    views.insert(from, cell);
                }
                if grid.tile(cell).cost.is_none() {
                    continue;
                }
                let cover = grid.cover(cell, from) as usize;
                for (_, sets) in exposures.iter_mut().filter(|it| is_within(from, cell, it.0)) {
                    sets[cover..].iter_mut().for_each(|set| set.insert(from, cell));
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

    pub(super) fn sees(&self, from: IVec2, to: IVec2) -> bool {
        self.views.contains(from, to)
    }

    /// What characters on these cells see between them.
    pub(super) fn view(&self, from: impl Iterator<Item = IVec2>) -> Region {
        self.views.around(from)
    }

    /// Whether the line is clear, as far as any skill reaches.
    #[inline]
    pub(super) fn has_line(&self, from: IVec2, to: IVec2) -> bool {
        self.lines.contains(from, to)
    }

    /// What an attack of some range reaches from any of these cells, with at most so much cover.
    pub(super) fn exposed(&self, range: u32, from: &[IVec2], cover: Cover) -> Option<Region> {
        let (_, sets) = self.exposures.iter().find(|it| it.0 == range)?;
        Some(sets[cover as usize].around(from.iter().copied()))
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
