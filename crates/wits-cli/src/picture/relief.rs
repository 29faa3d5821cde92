//! The level's geometry as a shaded relief. It is an image, so its cost does not grow with the
//! number of triangles.

use wits::{Level, Vec3};

use super::canvas::Canvas;
use super::colors::{self, Color, INK, VOID, WHITE};
use super::drawing::Mark;
use super::height_map::HeightMap;
use super::legend::Scale;
use super::png;

/// Toward the light, which is at the top left of the page.
const LIGHT: Vec3 = Vec3::new(-0.48, 0.8, -0.36);
/// How many meters a shadow's upper edge falls in a meter.
const SHADOW_SLOPE: f32 = 4.5;
const SHADE: Color = Color::hex(0x232a3d);

pub(super) fn draw(canvas: &mut Canvas, level: &Level, headroom: f32) {
    let mut surface = HeightMap::empty(canvas.view);
    let mut lights = vec![0.0; surface.heights.len()];
    let ground = &canvas.cover.top.heights;
    for triangle @ [a, b, c] in level.triangles() {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        // Ceilings, and roofs over the top story, are left out so that rooms can be seen.
        if normal.y > 0.0 {
            surface.raise(triangle, |pixel, height| {
                let shown = ground[pixel].is_infinite() || height < ground[pixel] + headroom;
                if shown {
                    lights[pixel] = normal.dot(LIGHT) - LIGHT.y;
                }
                shown
            });
        }
    }

    let (low, high) = surface.range();
    let meters_per_pixel = canvas.view.pixels_per_meter.recip();
    let shadows = shadow_depths(&surface, meters_per_pixel);
    let mut image = png::blank(canvas.view.frame.size());
    for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let height = surface.heights[index];
        let mut color = VOID;
        if height.is_finite() {
            color = colors::level((height - low) / (high - low).max(headroom))
                .toward(WHITE, lights[index] * 1.5)
                .toward(SHADE, -lights[index] * 0.55)
                .toward(SHADE, (shadows[index] / headroom * 2.0).min(1.0) * 0.3);
            if is_brink(&surface, index, (4.0 * meters_per_pixel).max(headroom * 0.1)) {
                color = color.toward(INK, 0.45);
            }
        }
        *pixel = png::pixel(color);
    }
    canvas.drawing.marks.push(Mark::Image(canvas.view.frame.min, image));
    if high - low > Scale::LEAST_SPAN {
        canvas.legend.scales.push(Scale { name: "Level height", low, high, color: colors::level });
    }
}

/// How far each pixel lies below the shadow cast from the top left.
fn shadow_depths(surface: &HeightMap, meters_per_pixel: f32) -> Vec<f32> {
    let fall = SHADOW_SLOPE * meters_per_pixel * std::f32::consts::SQRT_2;
    let mut edge = surface.heights.clone();
    for index in (surface.columns..edge.len()).filter(|index| index % surface.columns != 0) {
        edge[index] = edge[index].max(edge[index - surface.columns - 1] - fall);
    }
    edge.iter().zip(&surface.heights).map(|(edge, height)| edge - height).collect()
}

/// Whether the surface falls by more than `drop` right beside a pixel.
fn is_brink(surface: &HeightMap, index: usize, drop: f32) -> bool {
    let beside =
        [1, surface.columns].into_iter().flat_map(|step| [index + step, index.wrapping_sub(step)]);
    beside
        .filter_map(|other| surface.heights.get(other))
        .any(|other| surface.heights[index] - other > drop)
}
