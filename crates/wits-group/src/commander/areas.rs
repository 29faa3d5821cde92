//! Turns heat into a few simple cost areas on the leaders' mesh.

use wits_core::{Error, Vec2};
use wits_nav::{Area, NavMeshSet};

use super::Commander;
use super::contour::{contours, simplified};
use super::doctrine::Numbers;
use super::heat::HEAT;
use crate::footprint::signed_area;

/// A search takes longer with each line between costs, so these are capped.
const MOST_AREAS: usize = 24;
const MOST_CORNERS: usize = 200;
/// In cells: the least ground that is worth an area, and how far an outline may stray.
const LEAST_AREA: f32 = 4.0;
const TOLERANCE: f32 = 0.6;

/// A line of equal heat, with the costs on its side that is far from 0, and on the other.
struct Level {
    heat: f32,
    beyond: f32,
    before: f32,
}

/// Each cost is a like multiple of the last, and ground gets the one nearest to 1 plus its heat.
fn levels(numbers: &Numbers) -> impl Iterator<Item = Level> {
    let cost = |step: u32| libm::powf(numbers.most_cost, step as f32 / numbers.levels);
    let dear = (0..numbers.levels as u32).map(move |step| (cost(step), cost(step + 1)));
    let steps = dear.chain([(1.0, numbers.least_cost)]);
    let level = |(before, beyond): (f32, f32)| Level {
        heat: (before * beyond).sqrt() - 1.0,
        beyond,
        before,
    };
    steps.map(level).filter(|level| level.heat.abs() > 1e-4)
}

impl Commander {
    /// Lays the areas for what it knows now, in place of the old ones.
    pub(super) fn lay_areas(&mut self, navigation: &mut NavMeshSet) -> Result<(), Error> {
        self.refresh_heat()?;
        let areas = self.draw_areas()?;
        if areas != self.areas {
            let size = self.size_in(navigation)?;
            self.laid = navigation.replace_own_areas(size, &self.laid, areas.iter().cloned())?;
            self.areas = areas;
        }
        Ok(())
    }

    /// Contours never cross, so when the larger are laid first, each covers the middle of the one
    /// around it. A hole is an area too, with the cost of the level below.
    fn draw_areas(&self) -> Result<Vec<Area>, Error> {
        let (grid, heat) = (self.influence.grid(), self.influence.layer(HEAT)?);
        let cell = grid.cell_size();
        let mut outlines: Vec<(f32, Vec<Vec2>, f32)> = Vec::new();
        for level in levels(&self.doctrine.0.numbers) {
            for outline in contours(grid, heat, level.heat) {
                let area = signed_area(&outline);
                outlines.push((
                    area.abs(),
                    outline,
                    if area > 0.0 { level.beyond } else { level.before },
                ));
            }
        }
        outlines.retain(|(area, ..)| *area >= LEAST_AREA * cell * cell);
        outlines.sort_by(|a, b| b.0.total_cmp(&a.0));
        outlines.truncate(MOST_AREAS);

        let mut tolerance = TOLERANCE * cell;
        loop {
            let areas = outlines.iter().map(|(_, outline, cost)| {
                Area::new(simplified(outline, tolerance), *cost).multiplying()
            });
            let areas: Vec<Area> = areas.filter(|area| area.check().is_ok()).collect();
            if areas.iter().map(|area| area.polygon.len()).sum::<usize>() <= MOST_CORNERS {
                return Ok(areas);
            }
            tolerance *= 1.3;
        }
    }
}
