//! The embedded font, so that text looks the same on a machine with no fonts.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, OutlineCurve, Point};
use tiny_skia::{Path, PathBuilder};
use wits::Vec2;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the embedded font is sound")
});

fn pixels_per_unit(size: f32) -> f32 {
    size / FONT.units_per_em().unwrap_or(1000.0)
}

fn advance(letter: char, size: f32) -> f32 {
    // The letters are drawn heavier than they were designed, and need the room.
    const SPACING: f32 = 0.015;
    FONT.h_advance_unscaled(FONT.glyph_id(letter)) * pixels_per_unit(size) + SPACING * size
}

pub(super) fn width(words: &str, size: f32) -> f32 {
    words.chars().map(|letter| advance(letter, size)).sum()
}

/// The words, cut short with an ellipsis if they are wider than `room`.
pub(super) fn fitted(words: &str, size: f32, room: f32) -> String {
    if width(words, size) <= room {
        return words.to_owned();
    }
    let mut used = advance('…', size);
    let fits = |&letter: &char| {
        used += advance(letter, size);
        used <= room
    };
    words.chars().take_while(fits).chain(['…']).collect()
}

/// The shapes of the letters, or `None` if all are blank.
pub(super) fn outlines(words: &str, size: f32, mut start: Vec2) -> Option<Path> {
    let scale = pixels_per_unit(size);
    let mut path = PathBuilder::new();
    for letter in words.chars() {
        let place = |point: Point| start + Vec2::new(point.x, -point.y) * scale;
        let mut pen = None;
        for curve in FONT.outline(FONT.glyph_id(letter)).into_iter().flat_map(|glyph| glyph.curves)
        {
            let (OutlineCurve::Line(from, to)
            | OutlineCurve::Quad(from, _, to)
            | OutlineCurve::Cubic(from, _, _, to)) = curve;
            if pen.replace(to) != Some(from) {
                path.move_to(place(from).x, place(from).y);
            }
            let end = place(to);
            match curve {
                OutlineCurve::Line(..) => path.line_to(end.x, end.y),
                OutlineCurve::Quad(_, a, _) => path.quad_to(place(a).x, place(a).y, end.x, end.y),
                OutlineCurve::Cubic(_, a, b, _) => {
                    let (a, b) = (place(a), place(b));
                    path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
                }
            }
        }
        start.x += advance(letter, size);
    }
    path.finish()
}
