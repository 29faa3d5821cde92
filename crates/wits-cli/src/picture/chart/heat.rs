//! Heat, as a wash of color over the ground.

use wits::Vec2;
use wits_games::Heat;

use crate::picture::colors::Color;
use crate::picture::drawing::{Drawing, Mark};
use crate::picture::png;
use crate::picture::view::View;

const MOST_OPACITY: f32 = 0.72;

/// The color at a share of the peak. The root keeps faint heat in sight beside one hot spot.
pub(super) fn tint(heat: &Heat, share: f32) -> Color {
    super::color(heat.color).faded(share.sqrt().min(1.0) * (share * 30.0).min(1.0) * MOST_OPACITY)
}

pub(super) fn draw(drawing: &mut Drawing, view: &View, heat: &Heat) {
    let Some(peak) = heat.peak() else { return };
    let mut image = png::blank(view.frame.size());
    let width = image.width() as usize;
    for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let place = view.frame.min + Vec2::new((index % width) as f32, (index / width) as f32);
        *pixel = png::pixel(tint(heat, smoothed(heat, view.world_at(place + 0.5)) / peak));
    }
    drawing.marks.push(Mark::Image(view.frame.min, image));
}

/// A quadratic B-spline through the cells, in which their square shape does not show.
fn smoothed(heat: &Heat, point: Vec2) -> f32 {
    let place = (point - heat.origin) / heat.cell_size;
    let weights = |along: f32| {
        let part = along - along.floor();
        let (before, after) = ((1.0 - part).powi(2) / 2.0, part * part / 2.0);
        [(-1.0, before), (0.0, 1.0 - before - after), (1.0, after)]
    };
    let row = |(down, outer): (f32, f32)| {
        let cell = |(right, inner): (f32, f32)| {
            inner * heat.value_at(point + Vec2::new(right, down) * heat.cell_size)
        };
        outer * weights(place.x).map(cell).iter().sum::<f32>()
    };
    weights(place.y).map(row).iter().sum()
}
