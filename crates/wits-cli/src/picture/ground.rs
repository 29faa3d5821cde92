//! Draws the navmesh: its floors from the lowest up, then its edges and walls.

use std::collections::{BTreeMap, BTreeSet};

use wits::{NavMesh, Vec2, Vec3};

use super::canvas::Canvas;
use super::colors::{self, Color, WALL};
use super::cover::Stretches;
use super::drawing::{Mark, Pen};
use super::legend::{Scale, Symbol};
use super::png;
use super::surface::Surface;
use crate::islands;
use crate::wording::{count, number};

/// The steps of height in which floors are stacked and tinted.
const BANDS: f32 = 24.0;
/// The share of the height scale whose color a flat mesh has.
const FLAT: f32 = 0.3;
const MOST_LISTED: usize = colors::LARGE_ISLANDS.len();
const COVERED_WALL: Pen = Pen::solid(WALL.faded(0.55), 0.9).dashed(2.0, 3.5);

/// What the color of plain ground tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tint {
    Height,
    Island,
}

/// `opacity` below 1 lets the level's relief, and lower stories, show through.
pub(super) fn draw(canvas: &mut Canvas, mesh: &NavMesh, tint: Tint, opacity: f32) {
    let islands = islands::by_size(mesh);
    let by_island = tint == Tint::Island && islands.len() > 1;
    let ranks: BTreeMap<u32, usize> =
        islands.iter().enumerate().map(|(rank, &(id, _))| (id, rank)).collect();
    let (bounds, (top_low, top_high)) = (mesh.bounds(), canvas.cover.top.range());
    let (low, high) = (bounds.min.y.min(top_low), bounds.max.y.max(top_high));
    let is_flat = high - low <= Scale::LEAST_SPAN;
    let share = |height: f32| if is_flat { FLAT } else { (height - low) / (high - low) };

    let mut floors: BTreeMap<(u8, Color), Vec<Vec<Vec2>>> = BTreeMap::new();
    let mut is_slope = vec![false; canvas.cover.rises.len()];
    let mut costs = BTreeSet::new();
    for (index, polygon) in mesh.polygons().enumerate() {
        let Surface { corners, center, .. } = Surface::new(mesh, &polygon, &canvas.view);
        let band = (share(center.y) * BANDS).round();
        let (cost, kind) = (polygon.ground().cost(), polygon.ground().kind());
        let plain = match by_island {
            true => colors::island(ranks[&polygon.island()]),
            false => colors::ground(band / BANDS),
        };
        if cost != 1.0 {
            // The bits of positive numbers sort as the numbers do.
            costs.insert((cost.to_bits(), kind.map(str::to_owned)));
        }
        let color = if cost == 1.0 { plain } else { colors::cost(cost) };
        let spans_bands = canvas.cover.rises[index] * BANDS > high - low;
        is_slope[index] = spans_bands && cost == 1.0 && !by_island && !is_flat;
        if !is_slope[index] {
            let ring = corners.iter().map(|&corner| canvas.view.place(corner)).collect();
            floors.entry((band as u8, color)).or_default().push(ring);
        }
    }
    for ((_, color), rings) in floors {
        canvas.drawing.fill(rings, color.faded(opacity));
    }
    if is_slope.contains(&true) {
        draw_slopes(canvas, &is_slope, |height| colors::ground(share(height)).faded(opacity));
    }

    if by_island {
        list_islands(canvas, &islands);
    } else if is_flat {
        canvas.legend.add(Symbol::Patch(colors::ground(FLAT)), "Walkable ground");
    } else {
        canvas.legend.scales.insert(
            0,
            Scale { name: "Walkable ground, by height", low, high, color: colors::ground },
        );
    }
    list_costs(canvas, &costs);
    draw_edges(canvas, mesh, islands.iter().map(|(_, area)| area).sum());
}

/// Tints the polygons that no one color suits pixel by pixel, where they are the top story.
fn draw_slopes(canvas: &mut Canvas, is_slope: &[bool], color_at: impl Fn(f32) -> Color) {
    let mut image = png::blank(canvas.view.frame.size());
    let top = canvas.cover.owners.iter().zip(&canvas.cover.top.heights);
    for (pixel, (owner, &height)) in image.pixels_mut().iter_mut().zip(top) {
        if owner.is_some_and(|polygon| is_slope[polygon as usize]) {
            *pixel = png::pixel(color_at(height));
        }
    }
    canvas.drawing.marks.push(Mark::Image(canvas.view.frame.min, image));
}

fn draw_edges(canvas: &mut Canvas, mesh: &NavMesh, area: f32) {
    // Lines thin out, then go, as polygons get too small on the page to be told apart.
    let polygon_width =
        (area / mesh.stats().polygons.max(1) as f32).sqrt() * canvas.view.pixels_per_meter;
    let (mut edges, mut walls) = (Stretches::default(), Stretches::default());
    for polygon in mesh.polygons() {
        let own_walls: Vec<[Vec3; 2]> = polygon.walls().collect();
        let surface = Surface::new(mesh, &polygon, &canvas.view);
        for &[from, to] in &own_walls {
            canvas.cover.split(&surface.side(from, to), &mut walls);
        }
        let points = &surface.corners;
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            // Two polygons run along a shared edge in opposite directions, and one draws it.
            if polygon_width > 8.0
                && (from.x, from.z) < (to.x, to.z)
                && !own_walls.contains(&[from, to])
            {
                canvas.cover.split(&surface.side(from, to), &mut edges);
            }
        }
    }
    let wall = Pen::solid(WALL, if polygon_width > 16.0 { 1.0 } else { 0.6 });
    canvas.legend.add(Symbol::Line(wall), "Edge of the navmesh");
    if !walls.covered.is_empty() {
        canvas.legend.add(Symbol::Line(COVERED_WALL), "Edge under an upper story");
    }
    canvas.drawing.lines(edges.open, Pen::solid(WALL.faded(0.16), 0.7));
    canvas.drawing.lines(walls.covered, COVERED_WALL);
    canvas.drawing.lines(walls.open, wall);
}

fn list_islands(canvas: &mut Canvas, islands: &[(u32, f32)]) {
    for (rank, &(_, area)) in islands.iter().enumerate().take(MOST_LISTED) {
        canvas.legend.add(
            Symbol::Patch(colors::island(rank)),
            &format!("Island {}: {} m²", rank + 1, number(area)),
        );
    }
    if islands.len() > MOST_LISTED {
        canvas.legend.add(
            Symbol::None,
            &format!("and {}", count(islands.len() - MOST_LISTED, "smaller island")),
        );
    }
}

fn list_costs(canvas: &mut Canvas, costs: &BTreeSet<(u32, Option<String>)>) {
    // Of many costs, a spread from the cheapest to the dearest shows what the tints mean.
    let last = costs.len().saturating_sub(1);
    let spread: BTreeSet<usize> =
        (0..MOST_LISTED).map(|step| step * last / (MOST_LISTED - 1)).collect();
    for (_, (bits, kind)) in costs.iter().enumerate().filter(|(index, _)| spread.contains(index)) {
        let cost = f32::from_bits(*bits);
        let words =
            kind.as_ref().map_or(format!("Cost {cost}"), |kind| format!("Cost {cost}: {kind}"));
        canvas.legend.add(Symbol::Patch(colors::cost(cost)), &words);
    }
}
