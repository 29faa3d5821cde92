//! Places a layer's marks on the map, with their shadows and labels.

use wits::Vec2;
use wits_games::{Layer, Mark, Style};

use super::{color, signs};
use crate::picture::colors::INK;
use crate::picture::drawing::{Drawing, Rect, TextStyle};
use crate::picture::labels::Labels;
use crate::picture::view::View;

/// Where the shadow of a wall's top falls.
const SHADOW: Vec2 = Vec2::new(5.0, 6.0);

fn placed(view: &View, style: Style, mark: &Mark) -> (Vec<Vec2>, f32) {
    let points = mark.points.iter().map(|&point| view.place_flat(point)).collect();
    (points, signs::radius(style, mark.radius * view.pixels_per_meter))
}

pub(super) fn draw_shadows(drawing: &mut Drawing, view: &View, layer: &Layer) {
    let mut rings = Vec::new();
    for (points, radius) in layer.marks.iter().map(|mark| placed(view, layer.style, mark)) {
        let (ring, reach) = match (layer.style, points.first()) {
            (Style::Wall, _) => (points, SHADOW),
            (Style::Tower, Some(&center)) => (signs::circle(center, radius), SHADOW * 1.7),
            _ => continue,
        };
        // Wound alike, so that where they overlap they fill as one.
        for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (a, b) = if (b - a).perp_dot(reach) > 0.0 { (a, b) } else { (b, a) };
            rings.push(vec![a, b, b + reach, a + reach]);
        }
    }
    drawing.fill(rings, INK.faded(0.17));
}

pub(super) fn draw(drawing: &mut Drawing, labels: &mut Labels, view: &View, layer: &Layer) {
    let (style, color) = (layer.style, color(layer.color));
    for mark in layer.marks.iter().filter(|mark| !mark.points.is_empty()) {
        let (points, radius) = placed(view, style, mark);
        signs::draw(drawing, style, &points, radius, color);
        let mut anchor = points.iter().sum::<Vec2>() / points.len() as f32;
        let mut words = TextStyle::bold(13.0, color.toward(INK, 0.6));
        match style {
            Style::Route => {
                labels.avoid_line(&points);
                // Routes tend to begin together, and to end among much else.
                (anchor, words) = (along(&points, 0.55), TextStyle::bold(15.0, color));
            }
            Style::Wall | Style::Rubble => labels.avoid_line(&points),
            Style::Tower | Style::Star | Style::Flag => {
                labels.avoid_box(Rect::around(anchor, Vec2::splat(radius * 0.9)));
            }
            _ => {}
        }
        if !mark.label.is_empty() && view.frame.contains(anchor) {
            labels.add(&mark.label, anchor, words);
        }
    }
}

/// The point at a share of a line's length.
fn along(line: &[Vec2], share: f32) -> Vec2 {
    let mut left = share * line.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
    for pair in line.windows(2) {
        match pair[0].distance(pair[1]) {
            length if length < left => left -= length,
            _ => return pair[0].move_towards(pair[1], left),
        }
    }
    line[0]
}
