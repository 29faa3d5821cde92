//! Paints a drawing into pixels.

use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    PremultipliedColorU8, Stroke, StrokeDash, Transform,
};
use wits::{Error, ErrorKind, Vec2};

use super::colors::{Color, WHITE};
use super::drawing::{Drawing, Mark, Pen, Text, TextStyle};
use super::font;

/// The scan converter slows down with the edges in one path, so long lists go in batches.
const LINES_PER_BATCH: usize = 256;

pub(super) fn encode(image: &Pixmap) -> Result<Vec<u8>, Error> {
    image
        .encode_png()
        .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot encode the picture: {cause}")))
}

/// A transparent image.
pub(super) fn blank(size: Vec2) -> Pixmap {
    Pixmap::new((size.x as u32).max(1), (size.y as u32).max(1)).expect("a view has a modest size")
}

pub(super) fn pixel(Color { rgb: [red, green, blue], opacity }: Color) -> PremultipliedColorU8 {
    ColorU8::from_rgba(red, green, blue, opacity).premultiply()
}

pub(super) fn paint(drawing: &Drawing) -> Pixmap {
    let mut image = blank(drawing.size);
    image.fill(tiny_skia::Color::WHITE);
    for mark in &drawing.marks {
        match mark {
            Mark::Fill(rings, color) => fill(&mut image, path_of(rings).as_ref(), *color),
            Mark::Lines(lines, pen) => {
                for batch in lines.chunks(LINES_PER_BATCH) {
                    stroke(&mut image, path_of(batch).as_ref(), *pen);
                }
            }
            Mark::Disc(center, radius, color) => {
                fill(
                    &mut image,
                    PathBuilder::from_circle(center.x, center.y, *radius).as_ref(),
                    *color,
                );
            }
            Mark::Text(text) => write(&mut image, text),
            Mark::Image(corner, source) => {
                let (x, y) = (corner.x as i32, corner.y as i32);
                image.draw_pixmap(
                    x,
                    y,
                    source.as_ref(),
                    &PixmapPaint::default(),
                    Transform::identity(),
                    None,
                );
            }
        }
    }
    image
}

fn write(image: &mut Pixmap, Text { words, start, style }: &Text) {
    let letters = font::outlines(words, style.size, start.round());
    if style.bold {
        stroke(image, letters.as_ref(), Pen::solid(WHITE.faded(0.9), TextStyle::RIM_WIDTH));
    }
    fill(image, letters.as_ref(), style.color);
    // The font has only a light weight; a stroke around it makes the others.
    let weight = style.size * if style.bold { 0.05 } else { 0.018 };
    let rim = letters
        .and_then(|letters| letters.stroke(&stroke_of(Pen::solid(style.color, weight)), 1.0));
    fill(image, rim.as_ref(), style.color);
}

fn path_of(lines: &[Vec<Vec2>]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (first, rest) in lines.iter().filter_map(|line| line.split_first()) {
        path.move_to(first.x, first.y);
        rest.iter().for_each(|point| path.line_to(point.x, point.y));
    }
    path.finish()
}

fn fill(image: &mut Pixmap, path: Option<&Path>, color: Color) {
    if let Some(path) = path {
        image.fill_path(path, &paint_of(color), FillRule::Winding, Transform::identity(), None);
    }
}

fn stroke(image: &mut Pixmap, path: Option<&Path>, pen: Pen) {
    if let Some(path) = path {
        image.stroke_path(path, &paint_of(pen.color), &stroke_of(pen), Transform::identity(), None);
    }
}

fn stroke_of(pen: Pen) -> Stroke {
    Stroke {
        width: pen.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: pen.dashes.and_then(|dashes| StrokeDash::new(dashes.to_vec(), 0.0)),
        ..Stroke::default()
    }
}

fn paint_of(Color { rgb: [red, green, blue], opacity }: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
