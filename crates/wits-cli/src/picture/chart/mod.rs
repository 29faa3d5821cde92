//! The picture of a game: its overview as a map, and beside that the legend and the story.

mod heat;
mod marks;
mod panel;
mod signs;

use std::path::Path;

use wits::{Bounds, Error, Vec2, planar};
use wits_games::{Overview, Story, Style};

use super::colors::Color;
use super::drawing::Drawing;
use super::labels::Labels;
use super::view::View;
use super::{margins, write};

const PIXELS: f32 = 900.0;
/// The room under the map, for coordinates and the scale bar.
const FOOT: f32 = 66.0;
/// Where the game has no ground of its own.
const FIELD: Color = Color::hex(0xe9efd9);

/// What the picture of a game shows.
pub(crate) struct Chart<'a> {
    pub(crate) title: &'a str,
    pub(crate) subtitle: String,
    pub(crate) overview: &'a Overview,
    pub(crate) story: &'a Story,
}

impl Chart<'_> {
    /// Writes the picture in the format that the path's extension names.
    pub(crate) fn save(&self, path: &Path) -> Result<(), Error> {
        write(&self.draw(), self.title, path)
    }

    fn draw(&self) -> Drawing {
        let Overview { min, max, layers, heat, .. } = self.overview;
        let view = View::new(Bounds::of([*min, *max].map(planar::to_world)), PIXELS);
        let size = view.frame.max + Vec2::new(panel::WIDTH, FOOT);
        let (mut drawing, mut labels) = (Drawing { size, marks: Vec::new() }, Labels::default());

        drawing.fill(vec![view.frame.ring()], FIELD);
        let (ground, rest): (Vec<_>, Vec<_>) =
            layers.iter().partition(|it| it.style == Style::Ground);
        ground.iter().for_each(|layer| marks::draw(&mut drawing, &mut labels, &view, layer));
        heat.iter().for_each(|heat| heat::draw(&mut drawing, &view, heat));
        rest.iter().for_each(|layer| marks::draw_shadows(&mut drawing, &view, layer));
        rest.iter().for_each(|layer| marks::draw(&mut drawing, &mut labels, &view, layer));

        margins::crop(&mut drawing, view.frame);
        labels.draw(&mut drawing, view.frame);
        margins::draw(&mut drawing, &view, self.title, &self.subtitle);
        panel::draw(&mut drawing, view.frame, self.overview, self.story);
        drawing
    }
}

fn color(rgb: [u8; 3]) -> Color {
    Color { rgb, opacity: u8::MAX }
}
