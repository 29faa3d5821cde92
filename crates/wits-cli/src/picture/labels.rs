//! Places names beside what they name, clear of markers, lines and each other.

use wits::Vec2;

use super::drawing::{Drawing, Pen, Rect, TextStyle};
use super::font;

const MOST_WIDTH: f32 = 180.0;
/// The gaps between a point and its name to try. All but the first two get a leader line.
const GAPS: [f32; 7] = [9.0, 14.0, 26.0, 42.0, 60.0, 82.0, 110.0];
const DIRECTIONS: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
];

#[derive(Default)]
pub(super) struct Labels {
    wanted: Vec<Label>,
    /// What a name must not cover.
    boxes: Vec<Rect>,
    /// Points along the lines that a name had better not cover.
    dots: Vec<Vec2>,
}

struct Label {
    words: String,
    anchor: Vec2,
    style: TextStyle,
}

impl Labels {
    pub(super) fn add(&mut self, words: &str, anchor: Vec2, style: TextStyle) {
        self.wanted.push(Label {
            words: font::fitted(words, style.size, MOST_WIDTH),
            anchor,
            style,
        });
    }

    pub(super) fn avoid_box(&mut self, rect: Rect) {
        self.boxes.push(rect);
    }

    pub(super) fn avoid_line(&mut self, line: &[Vec2]) {
        for pair in line.windows(2) {
            let steps = (pair[0].distance(pair[1]) / 4.0).ceil().min(1000.0);
            self.dots
                .extend((0..steps as u32).map(|step| pair[0].lerp(pair[1], step as f32 / steps)));
        }
    }

    /// Draws the names within `frame`. Those added last choose their places first.
    pub(super) fn draw(mut self, drawing: &mut Drawing, frame: Rect) {
        while let Some(Label { words, anchor, style }) = self.wanted.pop() {
            let half_size =
                Vec2::new(font::width(&words, style.size) / 2.0 + 2.0, style.size * 0.6);
            let places = GAPS.iter().flat_map(|&gap| {
                DIRECTIONS.map(Vec2::from).map(|direction| {
                    let center = anchor + direction.normalize() * gap + direction * half_size;
                    (gap, Rect::around(center, half_size))
                })
            });
            let scored = places.map(|(gap, rect)| (gap + self.clutter(rect, frame), gap, rect));
            let Some((_, gap, rect)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            if gap > GAPS[1] {
                let end = anchor.clamp(rect.min, rect.max);
                let leader = vec![anchor.move_towards(end, 7.0), end];
                self.avoid_line(&leader);
                drawing.lines(vec![leader], Pen::solid(style.color, 0.8));
            }
            drawing.text(&words, Vec2::new(rect.min.x + 2.0, rect.max.y - style.size * 0.3), style);
            self.boxes.push(rect);
        }
    }

    /// How bad a place is, in pixels of distance that are worth going to avoid it.
    fn clutter(&self, rect: Rect, frame: Rect) -> f32 {
        let outside = usize::from(!frame.contains(rect.min) || !frame.contains(rect.max));
        let boxes = self.boxes.iter().filter(|other| other.overlaps(rect)).count();
        let dots = self.dots.iter().filter(|&&dot| rect.contains(dot)).count();
        (5000 * outside + 1000 * boxes + (8 * dots).min(80)) as f32
    }
}
