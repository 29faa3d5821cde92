//! What surrounds the map: the title, the frame with its coordinates, and the scale bar.

use wits::Vec2;

use super::colors::{INK, PALE_INK, WHITE};
use super::drawing::{Drawing, Pen, Rect, TextStyle};
use super::font;
use super::view::View;

const FIGURES: TextStyle = TextStyle::plain(12.0, PALE_INK);
const RULE: Pen = Pen::solid(PALE_INK, 1.0);
const LEAST_TICK_SPACING: f32 = 70.0;

/// Paints over all that has been drawn outside the frame, also below the page, which may yet grow.
pub(super) fn crop(drawing: &mut Drawing, frame: Rect) {
    let (Rect { min, max }, page) = (frame, drawing.size + Vec2::Y * 2000.0);
    let sides = [
        (Vec2::ZERO, page.with_y(min.y)),
        (Vec2::ZERO, page.with_x(min.x)),
        (max.with_y(0.0), page),
        (max.with_x(0.0), page),
    ];
    for (min, max) in sides {
        drawing.fill(vec![Rect { min, max }.ring()], WHITE);
    }
}

pub(super) fn draw(drawing: &mut Drawing, view: &View, title: &str, subtitle: &str) {
    let Rect { min, max } = view.frame;
    let room = drawing.size.x - min.x - 20.0;
    for (words, y, style) in [
        (title, 40.0, TextStyle::bold(24.0, INK)),
        (subtitle, 66.0, TextStyle::plain(14.0, PALE_INK)),
    ] {
        drawing.text(&font::fitted(words, style.size, room), Vec2::new(min.x, y), style);
    }
    drawing.outline(Rect { min: min - 0.5, max: max + 0.5 }.ring(), RULE);

    let (step, decimals) = round_step(LEAST_TICK_SPACING / view.pixels_per_meter);
    let (first, last) = (view.world_at(min) / step, view.world_at(max) / step);
    let ticks = |first: f32, last: f32| {
        (first.ceil() as i32..=last.floor() as i32).map(|tick| tick as f32 * step)
    };
    for x in ticks(first.x, last.x) {
        let foot = Vec2::new(view.place_flat(Vec2::splat(x)).x.floor() + 0.5, max.y + 1.0);
        drawing.lines(vec![vec![foot, foot + Vec2::Y * 4.0]], RULE);
        write_figure(drawing, &format!("{x:.decimals$}"), foot + Vec2::Y * 18.0, 0.5);
    }
    for z in ticks(first.y, last.y) {
        let foot = Vec2::new(min.x - 1.0, view.place_flat(Vec2::splat(z)).y.floor() + 0.5);
        drawing.lines(vec![vec![foot, foot - Vec2::X * 4.0]], RULE);
        write_figure(drawing, &format!("{z:.decimals$}"), foot + Vec2::new(-8.0, 4.0), 1.0);
    }
    let middle = min.midpoint(max);
    drawing.text("X", Vec2::new(middle.x - 4.0, max.y + 42.0), TextStyle::plain(13.0, INK));
    drawing.text("Z", Vec2::new(10.0, middle.y + 4.0), TextStyle::plain(13.0, INK));

    let (left, right) = (
        Vec2::new(min.x, max.y + 44.0),
        Vec2::new(min.x + step * view.pixels_per_meter, max.y + 44.0),
    );
    drawing.lines(
        vec![vec![left - Vec2::Y * 6.0, left, right, right - Vec2::Y * 6.0]],
        Pen::solid(INK, 1.5),
    );
    drawing.text(
        &format!("{step:.decimals$} m"),
        right + Vec2::X * 8.0,
        TextStyle::plain(13.0, INK),
    );
}

/// Writes a coordinate with the given share of its width left of `place`.
fn write_figure(drawing: &mut Drawing, figure: &str, place: Vec2, share: f32) {
    drawing.text(figure, place - Vec2::X * font::width(figure, FIGURES.size) * share, FIGURES);
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`, and the decimals it needs.
pub(super) fn round_step(least: f32) -> (f32, usize) {
    let exponent = least.log10().floor() as i32;
    let steps = [(1.0, exponent), (2.0, exponent), (5.0, exponent), (1.0, exponent + 1)];
    let steps =
        steps.map(|(digit, exponent)| (digit * 10_f32.powi(exponent), (-exponent).max(0) as usize));
    steps.into_iter().find(|&(step, _)| step >= least).unwrap_or(steps[3])
}
