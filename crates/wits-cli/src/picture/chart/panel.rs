//! The column beside a game's map: the legend, and under it the story.

use wits::Vec2;
use wits_games::{Chapter, Layer, Overview, Story, Style};

use super::{FIELD, color, heat, signs};
use crate::picture::colors::{Color, INK, WHITE};
use crate::picture::drawing::{Drawing, Pen, Rect, TextStyle};
use crate::picture::font;
use crate::wording::wrapped_by;

/// The room that it takes right of the map, with its margins.
pub(super) const WIDTH: f32 = 460.0;
const MARGIN: f32 = 26.0;
const ROOM: f32 = WIDTH - 2.0 * MARGIN;
const ROW: f32 = 24.0;
const LINE: f32 = 18.0;
const INDENT: f32 = 34.0;
const WORDS: TextStyle = TextStyle::plain(13.0, INK);
const TITLE: TextStyle = TextStyle::bold(14.0, INK);

pub(super) fn draw(drawing: &mut Drawing, frame: Rect, overview: &Overview, story: &Story) {
    let left = frame.max.x + MARGIN;
    let top = legend(drawing, Vec2::new(left, frame.min.y), overview, story) + 12.0;
    let rule = vec![Vec2::new(left, top), Vec2::new(left + ROOM, top)];
    drawing.lines(vec![rule], Pen::solid(Color::hex(0xd5d9dd), 1.0));
    let bottom = drawing.size.y - MARGIN;
    tell(drawing, Vec2::new(left, top + 14.0), bottom, overview, story);
}

/// A layer that has the title of a chapter has its entry there.
fn is_told_by(layer: &Layer, chapter: &Chapter) -> bool {
    layer.name.eq_ignore_ascii_case(&chapter.title)
}

/// Draws the entries in two columns, and returns the height at which they end.
fn legend(drawing: &mut Drawing, corner: Vec2, overview: &Overview, story: &Story) -> f32 {
    let is_listed = |layer: &&Layer| {
        !layer.name.is_empty()
            && !layer.marks.is_empty()
            && !story.chapters.iter().any(|chapter| is_told_by(layer, chapter))
    };
    let layers: Vec<&Layer> = overview.layers.iter().filter(is_listed).collect();
    let heats: Vec<_> = overview.heat.iter().filter(|it| it.peak().is_some()).collect();
    let rows = (layers.len() + heats.len()).div_ceil(2).max(1);
    let names = layers.iter().map(|it| &it.name).chain(heats.iter().map(|it| &it.name));
    for (index, name) in names.enumerate() {
        let at =
            corner + Vec2::new((index / rows) as f32 * ROOM / 2.0, (index % rows) as f32 * ROW);
        match layers.get(index) {
            Some(layer) => sample(drawing, at, layer),
            None => (0..24_u8).map(f32::from).for_each(|step| {
                let tint = heat::tint(heats[index - layers.len()], ((step + 1.0) / 24.0).powi(2));
                let rest = Rect { min: at + Vec2::new(step, 2.0), max: at + Vec2::new(24.0, 15.0) };
                let share = f32::from(tint.opacity) / 255.0;
                drawing.fill(vec![rest.ring()], FIELD.toward(tint, share));
            }),
        }
        let name = font::fitted(name, WORDS.size, ROOM / 2.0 - INDENT - 4.0);
        drawing.text(&name, at + Vec2::new(INDENT, 13.0), WORDS);
    }
    corner.y + rows as f32 * ROW
}

fn sample(drawing: &mut Drawing, corner: Vec2, layer: &Layer) {
    let center = corner + Vec2::new(12.0, 8.5);
    let (points, radius) = match layer.style {
        Style::Ground | Style::Outline => (Rect::around(center, Vec2::new(12.0, 6.5)).ring(), 0.0),
        Style::Wall | Style::Rubble => (Rect::around(center, Vec2::new(11.0, 3.5)).ring(), 0.0),
        Style::Route | Style::Plan => (vec![center - Vec2::X * 11.0, center + Vec2::X * 8.0], 0.0),
        Style::Dot | Style::Cross => (vec![center], 3.5),
        _ => (vec![center], 8.5),
    };
    signs::draw(drawing, layer.style, &points, radius, color(layer.color));
}

/// Writes the chapters and the ending. Those in the middle that have no room are left out.
fn tell(drawing: &mut Drawing, mut at: Vec2, bottom: f32, overview: &Overview, story: &Story) {
    const GAP: f32 = 9.0;
    let wrap =
        |text: &str, size: f32, room: f32| wrapped_by(text, |it| font::width(it, size) <= room);
    let text_of = |chapter: &Chapter| wrap(&chapter.text, WORDS.size, ROOM - INDENT);
    let height = |chapter: &Chapter| (text_of(chapter).len() + 1) as f32 * LINE + GAP;
    let ending = wrap(&story.ending, TITLE.size, ROOM);

    let room = bottom - at.y - (ending.len() + 1) as f32 * LINE - GAP;
    let mut excess = story.chapters.iter().map(height).sum::<f32>() - room;
    let mut left_out = story.chapters.len() / 2..story.chapters.len() / 2;
    while excess > 0.0 && left_out.len() < story.chapters.len() {
        let is_earlier = left_out.start >= story.chapters.len() - left_out.end;
        let index = if is_earlier { left_out.start - 1 } else { left_out.end };
        left_out = left_out.start.min(index)..left_out.end.max(index + 1);
        excess -= height(&story.chapters[index]);
    }

    for (index, chapter) in story.chapters.iter().enumerate() {
        if index + 1 == left_out.end && !left_out.is_empty() {
            let words = match &story.chapters[left_out.clone()] {
                [first, .., last] => format!("{} to {} …", first.title, last.title),
                _ => format!("{} …", chapter.title),
            };
            let pale = TextStyle::plain(13.0, INK.toward(WHITE, 0.35));
            drawing.text(&words, at + Vec2::new(INDENT, 13.0), pale);
            at.y += LINE + GAP;
        }
        if left_out.contains(&index) {
            continue;
        }
        let layer = overview.layers.iter().find(|layer| is_told_by(layer, chapter));
        layer.inspect(|layer| sample(drawing, at, layer));
        let title = TextStyle { color: layer.map_or(INK, |layer| color(layer.color)), ..TITLE };
        drawing.text(&chapter.title, at + Vec2::new(INDENT, 13.0), title);
        for line in text_of(chapter) {
            at.y += LINE;
            drawing.text(&line, at + Vec2::new(INDENT, 13.0), WORDS);
        }
        at.y += LINE + GAP;
    }
    for line in ending {
        at.y += LINE;
        drawing.text(&line, at, TITLE);
    }
}
