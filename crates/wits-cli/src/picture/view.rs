//! Where the world lies on the page: X runs right and Z runs down.

use wits::{Bounds, Vec2, Vec3, planar};

use super::drawing::Rect;

/// The room left of the map and above it, for coordinates and the title.
const CORNER: Vec2 = Vec2::new(68.0, 84.0);
const PADDING: f32 = 14.0;
/// Room for the scale bar and the legend beside a long, thin level.
const LEAST_SIZE: Vec2 = Vec2::new(420.0, 300.0);

#[derive(Clone, Copy)]
pub(super) struct View {
    /// The map's place on the page, in whole pixels.
    pub(super) frame: Rect,
    pub(super) pixels_per_meter: f32,
    center: Vec2,
}

impl View {
    /// Shows all of `bounds`, with its longer side `pixels` long.
    pub(super) fn new(bounds: Bounds, pixels: f32) -> Self {
        let meters = planar::from_world(bounds.size()).max(Vec2::splat(0.01));
        let pixels_per_meter = pixels / meters.max_element();
        let size = (meters * pixels_per_meter + 2.0 * PADDING).round().max(LEAST_SIZE);
        let frame = Rect { min: CORNER, max: CORNER + size };
        Self { frame, pixels_per_meter, center: planar::from_world(bounds.center()) }
    }

    pub(super) fn place(&self, point: Vec3) -> Vec2 {
        self.place_flat(planar::from_world(point))
    }

    pub(super) fn place_flat(&self, point: Vec2) -> Vec2 {
        (point - self.center) * self.pixels_per_meter + self.frame.min.midpoint(self.frame.max)
    }

    /// The X and Z under a pixel.
    pub(super) fn world_at(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.frame.min.midpoint(self.frame.max)) / self.pixels_per_meter + self.center
    }
}
