//! Bakes level geometry, tile by tile.

use std::sync::OnceLock;

use glam::{DVec2, IVec2};
use wits_core::{Error, ErrorKind};

use super::diagnosis::Tally;
use super::erode::erode;
use super::floor::Floor;
use super::grid::Grid;
use super::layers::Layers;
use super::palette::Palette;
use super::polygons::{Placement, fill};
use super::rasterize::{MOST_STORIES, Voxels};
use super::settings::BakeSettings;
use super::simplify::simplify;
use super::triangles::{TileBins, Triangle};
use crate::level::Level;
use crate::plane::rect::Rect;
use crate::plane::triangulation::Triangulation;
use crate::threads;
use crate::tile::heights::HeightGrid;
use crate::tile::sheet::SheetBuilder;
use crate::tile::source::Source;

#[derive(Default)]
struct Scratch {
    voxels: Voxels,
    floor: Floor,
    distances: Vec<u16>,
    layers: Layers,
    triangles: Triangulation,
}

/// Bakes every tile that geometry within `region` bears on, also those that come out empty.
pub(crate) fn bake_region(
    level: &Level,
    settings: &BakeSettings,
    region: Rect,
) -> Result<(Vec<Source>, Tally), Error> {
    let grid = Grid::new(settings)?;
    let palette = Palette::new(settings);
    let bins =
        TileBins::new(level, &grid, &palette, settings.fill_solids, grid.tiles_near(region))?;
    let fault = OnceLock::new();
    let baked = threads::map(bins.tiles(), Scratch::default, |scratch, (tile, numbers)| {
        let mut tally = Tally::default();
        let triangles = numbers.iter().map(|&number| bins.triangle(number));
        let source = match fault.get() {
            Some(_) => return None,
            None => scratch.bake_tile(*tile, triangles, &grid, &palette, &mut tally),
        };
        source.map(|source| (source, tally)).map_err(|error| fault.set(error)).ok()
    });
    fault.into_inner().map_or(Ok(()), Err)?;
    let mut baked: Vec<_> = baked.into_iter().flatten().collect();
    baked.sort_by_key(|(source, _)| (source.coordinates.y, source.coordinates.x));
    let tally = baked.iter().fold(Tally::default(), |sum, (_, tally)| sum.plus(tally));
    Ok((baked.into_iter().map(|(source, _)| source).collect(), tally))
}

impl Scratch {
    /// Bakes one tile. Reads nothing but its arguments, so tiles can bake on any thread.
    fn bake_tile<'a>(
        &mut self,
        tile: IVec2,
        triangles: impl Iterator<Item = &'a Triangle> + Clone,
        grid: &Grid,
        palette: &Palette,
        tally: &mut Tally,
    ) -> Result<Source, Error> {
        let mut sheet = SheetBuilder::default();
        let mut height_grids = Vec::new();
        if !triangles.clone().any(|triangle| triangle.walkable) {
            return Ok(Source::new(tile, sheet.finish(), height_grids));
        }
        self.voxels.rasterize(grid, tile, triangles);
        if let Some(column) = self.voxels.overfull {
            let cell = DVec2::new((column % grid.window()) as f64, (column / grid.window()) as f64);
            let DVec2 { x, y: z } = grid.window_corner(tile) + cell * grid.cell_size;
            let message = format!(
                "more than {MOST_STORIES} surfaces lie above each other at x {x:.1}, z {z:.1}"
            );
            return Err(Error::new(ErrorKind::TooLarge, message)
                .with_help("export only the collision geometry, or raise cell_height"));
        }
        self.floor.gather(&self.voxels, grid, tally);
        self.floor.connect(grid, tally);
        erode(&mut self.floor, grid.radius, &mut self.distances);
        tally.wide += self.floor.cells.iter().filter(|cell| cell.walkable).count() as u64;

        for (layer, number) in self.layers.split(&self.floor, grid).into_iter().zip(0..) {
            let corner = grid.window_corner(tile) + layer.corner.as_dvec2() * grid.cell_size;
            let heights = HeightGrid::new(
                corner,
                grid.cell_size,
                layer.plan.size().x as usize,
                &layer.heights,
            );
            let mut chains = layer.plan.chains();
            simplify(&mut chains, grid.radius);
            let placement =
                Placement { corner, cell_size: grid.cell_size, layer: Some((number, &heights)) };
            fill(&chains, &placement, palette, &mut self.triangles, &mut sheet);
            height_grids.push(heights);
        }
        Ok(Source::new(tile, sheet.finish(), height_grids))
    }
}
