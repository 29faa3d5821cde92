//! The highest surface under each pixel of the map.

use wits::{Vec2, Vec3};

use super::view::View;

pub(super) struct HeightMap {
    view: View,
    pub(super) columns: usize,
    /// Row by row. Minus infinity where there is nothing.
    pub(super) heights: Vec<f32>,
}

impl HeightMap {
    pub(super) fn empty(view: View) -> Self {
        let size = view.frame.size();
        let columns = size.x as usize;
        Self { view, columns, heights: vec![f32::NEG_INFINITY; columns * size.y as usize] }
    }

    /// The lowest and the highest height.
    pub(super) fn range(&self) -> (f32, f32) {
        let present = self.heights.iter().copied().filter(|height| height.is_finite());
        present.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)))
    }

    /// Raises the map to a triangle, at those pixels for whose index and new height `accept` holds.
    pub(super) fn raise(
        &mut self,
        triangle: [Vec3; 3],
        mut accept: impl FnMut(usize, f32) -> bool,
    ) {
        let [a, b, c] = triangle.map(|corner| self.view.place(corner) - self.view.frame.min);
        let area = (b - a).perp_dot(c - a);
        if area.abs() < 1e-6 {
            return;
        }
        let heights = Vec3::from(triangle.map(|corner| corner.y));
        let (min, max) = (a.min(b).min(c), a.max(b).max(c).ceil().min(self.view.frame.size()));
        for row in min.y as usize..max.y as usize {
            for column in min.x as usize..max.x as usize {
                let pixel = Vec2::new(column as f32, row as f32) + 0.5;
                let [a, b, c] = [a - pixel, b - pixel, c - pixel];
                let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                let (index, height) = (row * self.columns + column, weights.dot(heights));
                if weights.min_element() >= -1e-4
                    && height > self.heights[index]
                    && accept(index, height)
                {
                    self.heights[index] = height;
                }
            }
        }
    }

    /// The height at a place on the page.
    pub(super) fn at(&self, place: Vec2) -> f32 {
        let pixel = place - self.view.frame.min;
        let inside = pixel.min_element() >= 0.0 && pixel.cmplt(self.view.frame.size()).all();
        if inside {
            self.heights[pixel.y as usize * self.columns + pixel.x as usize]
        } else {
            f32::NEG_INFINITY
        }
    }
}
