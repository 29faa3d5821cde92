//! The small signs that the map and its legend share.

use wits::Vec2;

use super::colors::{ALERT, Color, WHITE};
use super::drawing::{Drawing, Pen};

/// The radius of a marker at full size.
pub(super) const RADIUS: f32 = 5.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Start,
    Goal,
    /// Where a route ends short of its goal.
    Stop,
    /// A goal that was not reached.
    Missed,
    /// Where a route ends that has no goal.
    End,
    /// Where an agent began something.
    Began,
    Noise,
}

impl Marker {
    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Start => "Start",
            Self::Goal => "Goal",
            Self::Stop => "End, short of the goal",
            Self::Missed => "Goal not reached",
            Self::End => "End",
            Self::Began => "Begins something else",
            Self::Noise => "Noise",
        }
    }

    pub(super) fn draw(self, drawing: &mut Drawing, center: Vec2, radius: f32, color: Color) {
        let corners =
            |radius: f32, steps: [Vec2; 4]| steps.map(|step| center + step * radius).to_vec();
        let diagonals = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        match self {
            Self::Start => {
                drawing.disc(center, radius * 1.25, WHITE);
                drawing.disc(center, radius, color);
                drawing.disc(center, radius * 0.5, WHITE);
            }
            Self::Goal => {
                let axes = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
                drawing.fill(vec![corners(radius * 1.7, axes)], WHITE);
                drawing.fill(vec![corners(radius * 1.35, axes)], color);
            }
            Self::Began => {
                drawing.disc(center, radius, WHITE);
                drawing.disc(center, radius * 0.75, color);
            }
            Self::Noise => {
                let ray = |step: Vec2| {
                    [1.2, 2.0].map(|reach| center + step.normalize() * radius * reach).to_vec()
                };
                let steps =
                    diagonals.into_iter().chain([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]);
                let rays: Vec<_> = steps.map(ray).collect();
                drawing.lines(rays.clone(), Pen::solid(WHITE, radius * 0.8));
                drawing.lines(rays, Pen::solid(color, radius * 0.35));
            }
            Self::Stop | Self::End => {
                drawing.fill(vec![corners(radius * 1.05, diagonals)], WHITE);
                drawing.fill(vec![corners(radius * 0.8, diagonals)], color);
            }
            Self::Missed => {
                let tips = corners(radius * 0.8, diagonals);
                let cross = vec![vec![tips[0], tips[2]], vec![tips[1], tips[3]]];
                drawing.lines(cross.clone(), Pen::solid(WHITE, radius * 0.9));
                drawing.lines(cross, Pen::solid(ALERT, radius * 0.45));
            }
        }
    }
}

/// A triangle with its tip at `tip`, pointing along the unit vector `direction`.
pub(super) fn arrowhead(tip: Vec2, direction: Vec2, length: f32) -> Vec<Vec2> {
    let (base, side) = (tip - direction * length, direction.perp() * length * 0.5);
    vec![tip, base + side, base - side]
}

pub(super) fn arrow(drawing: &mut Drawing, from: Vec2, to: Vec2, two_way: bool, color: Color) {
    // A ladder's ends are at one spot when seen from above, and it still needs a sign.
    let direction = (to - from).normalize_or(Vec2::NEG_Y);
    let reach = direction * (from.distance(to) / 2.0).max(10.0);
    let (from, to) = (from.midpoint(to) - reach, from.midpoint(to) + reach);
    let shaft = vec![from + direction * 3.0, to - direction * 3.0];
    drawing.lines(vec![shaft.clone()], Pen::solid(WHITE.faded(0.9), 4.5));
    drawing.lines(vec![shaft], Pen::solid(color, 1.8));
    let mut heads = vec![arrowhead(to, direction, 8.0)];
    heads.extend(two_way.then(|| arrowhead(from, -direction, 8.0)));
    drawing.fill(heads, color);
}
