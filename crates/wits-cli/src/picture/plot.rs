//! Draws a run's story: sightings, noises, and where each agent began what.

use wits::{Vec2, Vec3};

use super::canvas::Canvas;
use super::colors::{self, INK};
use super::drawing::{Pen, Rect, TextStyle};
use super::legend::Symbol;
use super::markers::{self, Marker};

/// Of more episodes than this, only each agent's first of each name is labeled on the map.
const MOST_LABELED: usize = 24;
const SIGHT_LINE: Pen = Pen::solid(INK, 1.4).dashed(5.0, 4.0);

/// What happened along a picture's routes.
pub(crate) struct Plot {
    /// The first and the last second.
    pub(crate) span: [f32; 2],
    /// For each route, in order of time.
    pub(crate) episodes: Vec<Vec<Episode>>,
    pub(crate) sightings: Vec<Sighting>,
    pub(crate) noises: Vec<(Vec3, String)>,
}

/// The start of an activity, which lasts until the next.
#[derive(Clone)]
pub(crate) struct Episode {
    pub(crate) name: String,
    pub(crate) time: f32,
    pub(crate) position: Vec3,
}

pub(crate) struct Sighting {
    /// The route of the one who saw.
    pub(crate) route: usize,
    pub(crate) words: String,
    pub(crate) line: [Vec3; 2],
    /// The outline of all that it had in view, or nothing.
    pub(crate) cone: Vec<Vec3>,
}

impl Plot {
    /// What lies under the routes.
    pub(super) fn draw_cones(&self, canvas: &mut Canvas) {
        for sighting in self.sightings.iter().filter(|sighting| !sighting.cone.is_empty()) {
            let place = |&point: &Vec3| canvas.view.place(point);
            let ring: Vec<Vec2> = sighting.cone.iter().map(place).collect();
            let color = colors::route(sighting.route);
            canvas.drawing.fill(vec![ring.clone()], color.faded(0.16));
            canvas.drawing.outline(ring, Pen::solid(color.faded(0.35), 0.8));
            canvas.legend.add(Symbol::Patch(INK.faded(0.16)), "In view at a sighting");
        }
    }

    pub(super) fn draw_marks(&self, canvas: &mut Canvas) {
        for Sighting { route, words, line, .. } in &self.sightings {
            let (color, [from, to]) =
                (colors::route(*route), line.map(|point| canvas.view.place(point)));
            canvas.drawing.lines(vec![vec![from, to]], Pen { color, ..SIGHT_LINE });
            canvas
                .drawing
                .fill(vec![markers::arrowhead(to, (to - from).normalize_or(Vec2::X), 8.0)], color);
            canvas.labels.avoid_line(&[from, to]);
            canvas.labels.add(words, from.lerp(to, 0.4), TextStyle::bold(12.0, color));
            canvas.legend.add(Symbol::Line(SIGHT_LINE), "Sighting");
        }
        let are_few = self.episodes.iter().map(Vec::len).sum::<usize>() <= MOST_LABELED;
        for (route, episodes) in self.episodes.iter().enumerate() {
            for (position, names) in stops(episodes, are_few) {
                let place = mark(canvas, Marker::Began, position, colors::route(route));
                canvas.labels.add(
                    &names.join(", "),
                    place,
                    TextStyle::bold(14.0, colors::route(route)),
                );
            }
        }
        for (position, words) in &self.noises {
            let place = mark(canvas, Marker::Noise, *position, INK);
            canvas.labels.avoid_box(Rect::around(place, Vec2::splat(markers::RADIUS * 2.0)));
            canvas.labels.add(words, place, TextStyle::bold(13.0, INK));
        }
    }
}

/// The places where an agent began something, each with what. Its first activity begins at its start,
/// which has its name.
fn stops(episodes: &[Episode], with_repeats: bool) -> Vec<(Vec3, Vec<&str>)> {
    const SAME_PLACE: f32 = 1.0;
    let mut stops: Vec<(Vec3, Vec<&str>)> = Vec::new();
    for (index, Episode { name, position, .. }) in episodes.iter().enumerate().skip(1) {
        let is_at_start =
            *name == episodes[0].name && position.distance(episodes[0].position) < SAME_PLACE;
        if is_at_start
            || !with_repeats && episodes[1..index].iter().any(|earlier| earlier.name == *name)
        {
            continue;
        }
        match stops.iter_mut().find(|(known, _)| known.distance(*position) < SAME_PLACE) {
            Some((_, names)) if names.contains(&&**name) => {}
            Some((_, names)) => names.push(name),
            None => stops.push((*position, vec![name])),
        }
    }
    stops
}

fn mark(canvas: &mut Canvas, marker: Marker, point: Vec3, color: colors::Color) -> Vec2 {
    super::routes::mark(canvas, marker, point, markers::RADIUS, color)
}
