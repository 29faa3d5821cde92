//! The chart under the map: a row for each agent, with what it was doing when.

use wits::Vec2;

use super::colors::{self, INK, PALE_INK, WHITE};
use super::drawing::{Drawing, Pen, Rect, TextStyle};
use super::plot::Plot;
use super::routes::Route;
use super::{font, margins};

const ROW: f32 = 26.0;
const WORDS: TextStyle = TextStyle::plain(12.0, INK);
const FIGURES: TextStyle = TextStyle::plain(12.0, PALE_INK);

/// Makes the page longer by the chart, which is as wide as `frame`.
pub(super) fn draw(drawing: &mut Drawing, frame: Rect, plot: &Plot, routes: &[Route]) {
    let ([first, last], top) = (plot.span, drawing.size.y + 6.0);
    let rows = plot
        .episodes
        .iter()
        .zip(routes)
        .enumerate()
        .filter(|(_, (episodes, _))| !episodes.is_empty());
    if rows.clone().next().is_none() || last <= first {
        return;
    }
    let pixels_per_second = frame.size().x / (last - first);
    let x = |time: f32| frame.min.x + (time - first) * pixels_per_second;
    let mut y = top;
    for (index, (episodes, route)) in rows {
        let color = colors::route(index);
        let ends = episodes.iter().skip(1).map(|next| next.time).chain([last]);
        for (episode, end) in episodes.iter().zip(ends) {
            let (left, right) = (x(episode.time), x(end));
            // What it began with is its routine, and is pale.
            let share = if episode.name == episodes[0].name { 0.86 } else { 0.62 };
            let bar = Rect {
                min: Vec2::new(left, y),
                max: Vec2::new((right - 2.0).max(left + 0.5), y + ROW - 4.0),
            };
            drawing.fill(vec![bar.ring()], color.toward(WHITE, share));
            if right - left > 24.0 {
                drawing.text(
                    &font::fitted(&episode.name, WORDS.size, right - left - 7.0),
                    bar.min + Vec2::new(4.0, 15.0),
                    WORDS,
                );
            }
        }
        let name = font::fitted(&route.name, 13.0, drawing.size.x - frame.max.x - 30.0);
        drawing.text(&name, Vec2::new(frame.max.x + 10.0, y + 16.0), TextStyle::bold(13.0, color));
        y += ROW;
    }

    let (step, decimals) = margins::round_step(70.0 / pixels_per_second);
    for time in ((first / step).ceil() as u32..=(last / step) as u32).map(|tick| tick as f32 * step)
    {
        let (foot, words) = (Vec2::new(x(time), y), format!("{time:.decimals$} s"));
        drawing.lines(
            vec![vec![foot - Vec2::Y * 2.0, foot + Vec2::Y * 3.0]],
            Pen::solid(PALE_INK, 1.0),
        );
        drawing.text(
            &words,
            foot + Vec2::new(-font::width(&words, FIGURES.size) / 2.0, 17.0),
            FIGURES,
        );
    }
    drawing.size.y = (y + 32.0).ceil();
}
