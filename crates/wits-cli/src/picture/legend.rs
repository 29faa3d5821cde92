//! The column beside the map that says what each color and sign means.

use wits::Vec2;

use super::colors::{Color, INK, PALE_INK};
use super::drawing::{Drawing, Pen, Rect, TextStyle};
use super::font;
use super::markers::{self, Marker};
use crate::wording::number;

/// The room that the legend takes right of the map, with its margins.
pub(super) const WIDTH: f32 = 268.0;
const MARGIN: f32 = 22.0;
const ROOM: f32 = WIDTH - 2.0 * MARGIN;
const ROW: f32 = 22.0;
const SYMBOL_WIDTH: f32 = 24.0;
const INDENT: f32 = SYMBOL_WIDTH + 10.0;
const WORDS: TextStyle = TextStyle::plain(13.0, INK);
const REMARK: TextStyle = TextStyle::plain(12.0, PALE_INK);

#[derive(Default)]
pub(super) struct Legend {
    /// Each route's pen, name and remark.
    routes: Vec<(Pen, String, String)>,
    entries: Vec<(Symbol, String)>,
    pub(super) scales: Vec<Scale>,
}

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    None,
    Patch(Color),
    Line(Pen),
    Arrow(Color),
    Marker(Marker),
}

/// Colors that stand for heights.
pub(super) struct Scale {
    pub(super) name: &'static str,
    pub(super) low: f32,
    pub(super) high: f32,
    /// The color at a share of the way from `low` to `high`.
    pub(super) color: fn(f32) -> Color,
}

impl Scale {
    /// Heights that differ by fewer meters count as flat.
    pub(super) const LEAST_SPAN: f32 = 0.5;

    fn draw(&self, drawing: &mut Drawing, corner: Vec2) {
        const STEPS: u8 = 32;
        drawing.text(self.name, corner + Vec2::new(0.0, 12.0), WORDS);
        let bar = Rect { min: corner + Vec2::new(0.0, 20.0), max: corner + Vec2::new(ROOM, 30.0) };
        for step in 0..STEPS {
            let share = f32::from(step) / f32::from(STEPS);
            let rest = Rect { min: bar.min + Vec2::X * ROOM * share, ..bar };
            drawing.fill(vec![rest.ring()], (self.color)(share));
        }
        let [low, high] = [self.low, self.high]
            .map(|height| format!("{} m", number((height * 10.0).round() / 10.0)));
        drawing.text(&low, corner + Vec2::new(0.0, 45.0), REMARK);
        drawing.text(
            &high,
            corner + Vec2::new(ROOM - font::width(&high, REMARK.size), 45.0),
            REMARK,
        );
    }
}

impl Legend {
    /// Adds an entry, unless it is there already.
    pub(super) fn add(&mut self, symbol: Symbol, words: &str) {
        if !self.entries.iter().any(|(_, known)| known == words) {
            self.entries.push((symbol, words.to_owned()));
        }
    }

    pub(super) fn add_route(&mut self, pen: Pen, name: &str, remark: &str) {
        self.routes.push((pen, name.to_owned(), remark.to_owned()));
    }

    /// Draws the legend right of `frame`, and makes the page longer if it needs that.
    pub(super) fn draw(&self, drawing: &mut Drawing, frame: Rect) {
        let mut corner = Vec2::new(frame.max.x + MARGIN, frame.min.y);
        for (pen, name, remark) in &self.routes {
            let remark_width = font::width(remark, REMARK.size);
            draw_row(drawing, corner, Symbol::Line(*pen), name, ROOM - remark_width - 6.0);
            drawing.text(remark, corner + Vec2::new(ROOM - remark_width, 13.0), REMARK);
            corner.y += ROW;
        }
        corner.y += if self.routes.is_empty() { 0.0 } else { ROW / 2.0 };
        for (symbol, words) in &self.entries {
            draw_row(drawing, corner, *symbol, words, ROOM);
            corner.y += ROW;
        }
        for scale in &self.scales {
            scale.draw(drawing, corner + Vec2::Y * ROW / 2.0);
            corner.y += 3.0 * ROW - 4.0;
        }
        drawing.size.y = drawing.size.y.max(corner.y + MARGIN);
    }
}

fn draw_row(drawing: &mut Drawing, corner: Vec2, symbol: Symbol, words: &str, room: f32) {
    let center = corner + Vec2::new(SYMBOL_WIDTH / 2.0, 8.5);
    let [left, right] = [-0.5, 0.5].map(|side| center + Vec2::X * side * SYMBOL_WIDTH);
    match symbol {
        Symbol::None => {}
        Symbol::Patch(color) => {
            drawing.fill(vec![Rect::around(center, Vec2::new(12.0, 6.5)).ring()], color)
        }
        Symbol::Line(pen) => drawing.lines(vec![vec![left, right]], pen),
        Symbol::Arrow(color) => markers::arrow(drawing, left, right, true, color),
        Symbol::Marker(marker) => marker.draw(drawing, center, markers::RADIUS, INK),
    }
    drawing.text(
        &font::fitted(words, WORDS.size, room - INDENT),
        corner + Vec2::new(INDENT, 13.0),
        WORDS,
    );
}
