//! What each style of mark looks like, on the map and in the legend. All is in pixels.

use std::f32::consts::TAU;

use wits::{Random, Vec2};
use wits_games::Style;

use crate::picture::colors::{Color, INK, WHITE};
use crate::picture::drawing::{Drawing, Pen};
use crate::picture::markers::arrowhead;
use crate::picture::routes::arrowheads;

/// The radius that a round sign is drawn with, so that a small thing can still be seen.
pub(super) fn radius(style: Style, pixels: f32) -> f32 {
    match style {
        Style::Tower => pixels.max(6.0),
        Style::Star => pixels.max(8.0) * 1.25,
        Style::Flag => pixels.clamp(7.0, 14.0),
        _ => pixels.max(2.2),
    }
}

pub(super) fn draw(
    drawing: &mut Drawing,
    style: Style,
    points: &[Vec2],
    radius: f32,
    color: Color,
) {
    let Some(&center) = points.first() else { return };
    let dark = color.toward(INK, 0.55);
    match style {
        Style::Ground => drawing.fill(vec![points.to_vec()], color),
        Style::Wall => {
            drawing.fill(vec![points.to_vec()], color);
            drawing.outline(points.to_vec(), Pen::solid(dark, 1.2));
        }
        Style::Rubble => rubble(drawing, points, color),
        Style::Outline => drawing.outline(points.to_vec(), Pen::solid(color, 1.2).dashed(5.0, 5.0)),
        Style::Range => {
            let pen = Pen::solid(color.faded(0.45), 1.0).dashed(3.0, 5.0);
            drawing.outline(circle(center, radius), pen);
        }
        Style::Route => route(drawing, points, color),
        Style::Plan => {
            drawing.lines(vec![points.to_vec()], Pen::solid(color, 1.4).dashed(5.0, 4.0));
            drawing.fill(last_arrowhead(points, 8.0).into_iter().collect(), color);
        }
        Style::Tower => tower(drawing, center, radius, color),
        Style::Cross => {
            let arm = |step: Vec2| vec![center - step * radius * 0.8, center + step * radius * 0.8];
            let arms = vec![arm(Vec2::ONE), arm(Vec2::new(1.0, -1.0))];
            drawing.lines(arms, Pen::solid(color.faded(0.8), (radius * 0.4).max(1.1)));
        }
        Style::Star => {
            let tip = |step: u8| if step.is_multiple_of(2) { radius } else { radius * 0.48 };
            let star: Vec<Vec2> =
                (0..10).map(|step| center + turned(f32::from(step) / 10.0) * tip(step)).collect();
            drawing.outline(star.clone(), Pen::solid(WHITE.faded(0.9), 4.5));
            drawing.fill(vec![star.clone()], color);
            drawing.outline(star, Pen::solid(dark, 1.2));
        }
        Style::Flag => {
            let at = |x: f32, y: f32| center + Vec2::new(x, y) * radius;
            let cloth = vec![at(-0.4, -1.1), at(1.0, -0.6), at(-0.4, -0.1)];
            drawing.outline(cloth.clone(), Pen::solid(WHITE.faded(0.9), 3.0));
            drawing.fill(vec![cloth], color);
            drawing.lines(vec![vec![at(-0.4, -1.1), at(-0.4, 0.9)]], Pen::solid(dark, 1.6));
        }
        _ => {
            drawing.disc(center, radius + 0.9, WHITE.faded(0.9));
            drawing.disc(center, radius, color);
        }
    }
}

/// The unit vector at a share of a turn from straight up.
fn turned(share: f32) -> Vec2 {
    Vec2::from_angle(share * TAU).rotate(Vec2::NEG_Y)
}

pub(super) fn circle(center: Vec2, radius: f32) -> Vec<Vec2> {
    (0..72_u8).map(|step| center + turned(f32::from(step) / 72.0) * radius).collect()
}

fn tower(drawing: &mut Drawing, center: Vec2, radius: f32, color: Color) {
    let merlon = |step: u8| {
        let corners = [(0.0, 0.66), (0.0, 0.97), (0.55, 0.97), (0.55, 0.66)];
        let corner = |(along, out): (f32, f32)| {
            center + turned((f32::from(step) + along) / 8.0) * radius * out
        };
        corners.map(corner).to_vec()
    };
    drawing.disc(center, radius + 1.2, color.toward(INK, 0.6));
    drawing.disc(center, radius, color);
    drawing.fill((0..8).map(merlon).collect(), color.toward(WHITE, 0.55));
    drawing.disc(center, radius * 0.55, color.toward(INK, 0.3));
}

/// Stones strewn along the edge of what stood there.
fn rubble(drawing: &mut Drawing, ring: &[Vec2], color: Color) {
    let mut random = Random::stream(ring[0].x.to_bits().into(), 0);
    drawing.fill(vec![ring.to_vec()], color.faded(0.25));
    let mut stones = Vec::new();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let count = (from.distance(to) / 5.5 + random.unit()).min(200.0) as u32;
        for stone in 0..count {
            let stray = turned(random.unit()) * random.range(0.0, 4.0);
            let center = from.lerp(to, stone as f32 / count as f32) + stray;
            let (size, turn) = (random.range(1.4, 3.0), random.unit());
            stones.push([0.0, 0.22, 0.5, 0.8].map(|at| center + turned(turn + at) * size).to_vec());
        }
    }
    drawing.fill(stones, color);
}

fn route(drawing: &mut Drawing, line: &[Vec2], color: Color) {
    drawing.lines(vec![line.to_vec()], Pen::solid(WHITE.faded(0.7), 5.2));
    drawing.lines(vec![line.to_vec()], Pen::solid(color, 2.6));
    let mut heads = arrowheads(line);
    heads.extend(last_arrowhead(line, 11.0));
    drawing.fill(heads, color);
}

fn last_arrowhead(line: &[Vec2], size: f32) -> Option<Vec<Vec2>> {
    let end = *line.last()?;
    let direction = (end - line.iter().rev().find(|point| point.distance(end) > 8.0)?).normalize();
    Some(arrowhead(end + direction * 4.0, direction, size))
}
