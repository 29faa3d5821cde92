//! Draws paths and agents' trails, with their starts, goals and names.

use wits::{Vec2, Vec3};

use super::canvas::Canvas;
use super::colors::{self, Color, INK, WHITE};
use super::cover::Stretches;
use super::drawing::{Pen, Rect, TextStyle};
use super::legend::Symbol;
use super::markers::{self, Marker};

/// More routes than this are drawn thin and without names.
const MOST_NAMED: usize = 20;
const ARROW_SPACING: f32 = 150.0;

/// A path, or the trail that an agent left.
pub(crate) struct Route {
    pub(crate) name: String,
    /// What the legend says after the name.
    pub(crate) remark: String,
    pub(crate) start: Vec3,
    /// The stretches covered on foot. Between two of them is a link or a warp.
    pub(crate) legs: Vec<Vec<Vec3>>,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Arrived,
    /// It ends short of this goal.
    ShortOf(Vec3),
    NoGoal,
}

impl Route {
    fn end(&self) -> Option<Vec3> {
        self.legs.last()?.last().copied()
    }

    pub(super) fn missed_goal(&self) -> Option<Vec3> {
        match self.ending {
            Ending::ShortOf(goal) => Some(goal),
            Ending::Arrived | Ending::NoGoal => None,
        }
    }
}

pub(super) fn draw_lines(canvas: &mut Canvas, routes: &[Route]) {
    let are_few = routes.len() <= MOST_NAMED;
    for (index, route) in routes.iter().enumerate() {
        let color = colors::route(index);
        let mut stretches = Stretches::default();
        route.legs.iter().for_each(|leg| canvas.cover.split(leg, &mut stretches));
        let pen = if are_few { Pen::solid(color, 2.6) } else { Pen::solid(color.faded(0.55), 1.0) };
        if are_few {
            let all = || stretches.open.iter().chain(&stretches.covered);
            all().for_each(|line| canvas.labels.avoid_line(line));
            canvas.drawing.lines(all().cloned().collect(), Pen::solid(WHITE.faded(0.75), 5.0));
            canvas
                .drawing
                .fill(stretches.open.iter().flat_map(|line| arrowheads(line)).collect(), color);
            canvas.legend.add_route(pen, &route.name, &route.remark);
        }
        if !stretches.covered.is_empty() {
            canvas.legend.add(
                Symbol::Line(Pen::solid(INK, 2.2).dashed(1.0, 5.0)),
                "Route under an upper story",
            );
        }
        let gap = |pair: &[Vec<Vec3>]| {
            Some(vec![canvas.view.place(*pair[0].last()?), canvas.view.place(*pair[1].first()?)])
        };
        let gaps = route.legs.windows(2).filter_map(gap).collect();
        canvas.drawing.lines(gaps, Pen::solid(color.faded(0.7), 1.0).dashed(6.0, 4.0));
        canvas.drawing.lines(stretches.covered, pen.dashed(1.0, 5.0));
        canvas.drawing.lines(stretches.open, pen);
    }
}

pub(super) fn draw_ends(canvas: &mut Canvas, routes: &[Route]) {
    let are_few = routes.len() <= MOST_NAMED;
    let radius = if are_few { markers::RADIUS } else { 2.2 };
    for (index, route) in routes.iter().enumerate() {
        let color = colors::route(index);
        let start = mark(canvas, Marker::Start, route.start, radius, color);
        let end = route.end().filter(|&end| end != route.start);
        if let Some(end) = end {
            let marker = match route.ending {
                Ending::Arrived => Marker::Goal,
                Ending::ShortOf(_) => Marker::Stop,
                Ending::NoGoal => Marker::End,
            };
            mark(canvas, marker, end, radius, color);
        }
        let missed =
            route.missed_goal().map(|goal| mark(canvas, Marker::Missed, goal, radius, color));
        if are_few {
            canvas.labels.add(&route.name, start, TextStyle::bold(14.0, color));
            let rest =
                missed.map(|goal| vec![end.map_or(start, |end| canvas.view.place(end)), goal]);
            canvas.drawing.lines(
                rest.into_iter().collect(),
                Pen::solid(color.faded(0.5), 1.0).dashed(1.0, 4.0),
            );
        }
    }
}

/// Draws a marker and returns its place. One far outside the level is held at the frame.
pub(super) fn mark(
    canvas: &mut Canvas,
    marker: Marker,
    point: Vec3,
    radius: f32,
    color: Color,
) -> Vec2 {
    let place = canvas.view.place(point).clamp(canvas.view.frame.min, canvas.view.frame.max);
    marker.draw(&mut canvas.drawing, place, radius, color);
    canvas.labels.avoid_box(Rect::around(place, Vec2::splat(radius * 1.3)));
    canvas.legend.add(Symbol::Marker(marker), marker.meaning());
    place
}

pub(super) fn arrowheads(line: &[Vec2]) -> Vec<Vec<Vec2>> {
    let mut heads = Vec::new();
    let mut next = ARROW_SPACING / 2.0;
    for pair in line.windows(2) {
        let (direction, length) = (pair[1] - pair[0]).normalize_and_length();
        while next < length {
            heads.push(markers::arrowhead(pair[0] + direction * (next + 5.0), direction, 10.0));
            next += ARROW_SPACING;
        }
        next -= length;
    }
    // One at the very end would merge with the marker there.
    heads.retain(|head| {
        line.last().is_some_and(|end| end.distance(head[0]) > 3.0 * markers::RADIUS)
    });
    heads
}
