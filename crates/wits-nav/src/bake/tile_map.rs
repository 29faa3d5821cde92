//! Traces a tile map's open cells exactly.

use glam::IVec2;

use super::floor::STEPS;
use super::palette::{BLOCKED, Palette};
use super::plan::Plan;
use super::polygons::{Placement, fill};
use crate::level::{Terrain, TileMap};
use crate::plane::lattice::coarse;
use crate::plane::triangulation::Triangulation;
use crate::threads;
use crate::tile::sheet::SheetBuilder;
use crate::tile::source::Source;

/// The material that a tile map's swamp cells have.
pub(crate) const SWAMP: &str = "swamp";

pub(crate) fn trace(map: &TileMap, palette: &Palette, tile_cells: u32) -> Vec<Source> {
    let size = IVec2::new(map.width as i32, map.height as i32);
    let swamp = Some(palette.number(SWAMP)).filter(|&ground| ground != BLOCKED);
    let ground_at = |cell: IVec2| {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all();
        match inside.then(|| &map.cells[cell.y as usize * map.width as usize + cell.x as usize])? {
            Terrain::Ground => Some(0),
            Terrain::Swamp => swamp,
            Terrain::Blocked => None,
        }
    };
    let cell_size = coarse(map.cell_size.into());
    let counts = [map.width, map.height].map(|cells| cells.div_ceil(tile_cells) as i32);
    let tiles: Vec<_> =
        (0..counts[1]).flat_map(|z| (0..counts[0]).map(move |x| IVec2::new(x, z))).collect();
    let width = tile_cells as i32;

    threads::map(&tiles, Triangulation::default, |triangles, &tile| {
        let corner = tile * width - 1;
        let mut plan = Plan::new(IVec2::splat(width + 2));
        for place in (1..=width).flat_map(|z| (1..=width).map(move |x| IVec2::new(x, z))) {
            let Some(ground) = ground_at(corner + place) else { continue };
            let leaves = |&direction: &usize| {
                let beside = place + IVec2::from(STEPS[direction]);
                (beside.min_element() == 0 || beside.max_element() > width)
                    && ground_at(corner + beside).is_some()
            };
            plan.set(place, ground, (0..4).filter(leaves).map(|direction| 1 << direction).sum());
        }
        let mut sheet = SheetBuilder::default();
        let placement = Placement { corner: corner.as_dvec2() * cell_size, cell_size, layer: None };
        fill(&plan.chains(), &placement, palette, triangles, &mut sheet);
        Source::new(tile, sheet.finish(), Vec::new())
    })
}
