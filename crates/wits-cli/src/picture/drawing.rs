//! The drawing model that PNG and SVG are both written from. It is in pixels, with Y down.

use tiny_skia::Pixmap;
use wits::Vec2;

use super::colors::Color;

/// Marks on white paper, from the bottom one up.
pub(super) struct Drawing {
    pub(super) size: Vec2,
    pub(super) marks: Vec<Mark>,
}

pub(super) enum Mark {
    /// Rings that are filled as one shape, so no seam shows between them.
    Fill(Vec<Vec<Vec2>>, Color),
    Lines(Vec<Vec<Vec2>>, Pen),
    /// A center and a radius.
    Disc(Vec2, f32, Color),
    Text(Text),
    /// An image and its top left corner.
    Image(Vec2, Pixmap),
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) color: Color,
    pub(super) width: f32,
    /// The lengths of a dash and of a gap.
    pub(super) dashes: Option<[f32; 2]>,
}

impl Pen {
    pub(super) const fn solid(color: Color, width: f32) -> Self {
        Self { color, width, dashes: None }
    }

    pub(super) const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

pub(super) struct Text {
    pub(super) words: String,
    /// The left end of the baseline.
    pub(super) start: Vec2,
    pub(super) style: TextStyle,
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub(super) size: f32,
    pub(super) color: Color,
    /// Heavier, and with a white rim that keeps it readable over the map.
    pub(super) bold: bool,
}

impl TextStyle {
    pub(super) const RIM_WIDTH: f32 = 3.6;

    pub(super) const fn plain(size: f32, color: Color) -> Self {
        Self { size, color, bold: false }
    }

    pub(super) const fn bold(size: f32, color: Color) -> Self {
        Self { size, color, bold: true }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) min: Vec2,
    pub(super) max: Vec2,
}

impl Rect {
    pub(super) fn around(center: Vec2, half_size: Vec2) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    pub(super) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(super) fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub(super) fn ring(self) -> Vec<Vec2> {
        vec![self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }
}

impl Drawing {
    pub(super) fn fill(&mut self, rings: Vec<Vec<Vec2>>, color: Color) {
        if !rings.is_empty() {
            self.marks.push(Mark::Fill(rings, color));
        }
    }

    pub(super) fn lines(&mut self, lines: Vec<Vec<Vec2>>, pen: Pen) {
        if !lines.is_empty() {
            self.marks.push(Mark::Lines(lines, pen));
        }
    }

    pub(super) fn outline(&mut self, mut ring: Vec<Vec2>, pen: Pen) {
        ring.extend(ring.first().copied());
        self.lines(vec![ring], pen);
    }

    pub(super) fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.marks.push(Mark::Disc(center, radius, color));
    }

    pub(super) fn text(&mut self, words: &str, start: Vec2, style: TextStyle) {
        // XML has no way to hold these, and the font has no shapes for them.
        let unprintable =
            |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        self.marks.push(Mark::Text(Text { words: words.replace(unprintable, " "), start, style }));
    }

    /// How many points all fills and lines have.
    pub(super) fn point_count(&self) -> usize {
        let points = |mark: &Mark| match mark {
            Mark::Fill(lines, _) | Mark::Lines(lines, _) => lines.iter().map(Vec::len).sum(),
            _ => 0,
        };
        self.marks.iter().map(points).sum()
    }
}
