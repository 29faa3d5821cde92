//! A ship as others see it, and where it will be.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{AgentId, Vec2, Vec3};

use super::{Waters, nearest_on_segment, turned};

/// Nobody is taken to hold a turn for more seconds than this.
const LONGEST_TURN: f32 = 3.0;

/// What can be seen of a ship. Its shape is a band around its keel, with round ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hull {
    /// Which ship.
    pub id: AgentId,
    /// Of its middle.
    pub position: Vec3,
    /// The way that its bow points, a meter long.
    pub heading: Vec3,
    /// In meters a second.
    pub speed: f32,
    /// In radians a second, to the left.
    pub spin: f32,
    /// In meters.
    pub length: f32,
    /// Its width.
    pub beam: f32,
}

impl Hull {
    /// Where it will be in so many seconds, if it holds its speed, and its turn for a little.
    #[must_use]
    pub fn after(&self, seconds: f32) -> Self {
        let (turning, heading) = (seconds.min(LONGEST_TURN), from_world(self.heading));
        let [halfway, last] = [0.5, 1.0].map(|share| turned(heading, share * self.spin * turning));
        let way = (halfway * turning + last * (seconds - turning)) * self.speed;
        Self { position: self.position + to_world(way), heading: to_world(last), ..*self }
    }

    fn keel(&self) -> [Vec2; 2] {
        let half = from_world(self.heading) * 0.5 * (self.length - self.beam).max(0.0);
        [from_world(self.position) - half, from_world(self.position) + half]
    }

    /// The meters of water between its side and a point, seen from above, and below 0 within it.
    pub fn distance(&self, point: Vec3) -> f32 {
        nearest_on_segment(from_world(point), self.keel()).distance(from_world(point))
            - 0.5 * self.beam
    }

    /// The meters of water between two, which is below 0 where they overlap, and the direction in which
    /// this one gets clear.
    pub fn gap(&self, other: &Self) -> (f32, Vec3) {
        let (own, others) = (self.keel(), other.keel());
        let from_ends = own.map(|end| end - nearest_on_segment(end, others));
        let to_ends = others.map(|end| nearest_on_segment(end, own) - end);
        let shorter =
            |a: Vec2, b: Vec2| if b.length_squared() < a.length_squared() { b } else { a };
        let straddles = |[from, to]: [Vec2; 2], [a, b]: [Vec2; 2]| {
            (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
        };
        let offset = match straddles(own, others) && straddles(others, own) {
            true => Vec2::ZERO,
            false => from_ends.into_iter().chain(to_ends).fold(Vec2::MAX, shorter),
        };
        let apart = from_world(self.position - other.position).normalize_or(Vec2::X);
        (offset.length() - 0.5 * (self.beam + other.beam), to_world(offset.normalize_or(apart)))
    }

    /// The meters of water between it and the land, up to `most`, and the point of its keel that is nearest.
    pub fn sounding(&self, waters: &dyn Waters, most: f32) -> (f32, Vec3) {
        let (amidships, half) =
            (waters.clearance(self.position, most + self.length), 0.5 * self.beam);
        if amidships >= most + 0.5 * self.length {
            return (most, self.position);
        }
        let [stern, bow] = self.keel();
        let points = [0.0, 0.25, 0.75, 1.0].map(|share| to_world(stern.lerp(bow, share)));
        let soundings =
            points.into_iter().map(|point| (waters.clearance(point, most + half), point));
        let (least, point) =
            soundings.fold((amidships, self.position), |a, b| if b.0 < a.0 { b } else { a });
        ((least - half).min(most), point)
    }
}
