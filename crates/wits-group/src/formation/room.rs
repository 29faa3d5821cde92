//! Which way the trail's rungs lie, and how much room there is on them.

use serde::{Deserialize, Serialize};
use wits_core::glam::Vec4;
use wits_core::planar::to_world;
use wits_core::{Vec2, Vec3};

use super::trail::{Ground, Rung, Trail};

/// How far slots keep from the edge of the mesh, where they can.
const MARGIN: f32 = 0.05;
/// How many meters a file moves sideways in a meter forward, to get past a wall.
const FUNNEL: f32 = 0.5;
/// The farthest that anything is prepared for, in meters.
const HORIZON: f32 = 50.0;
/// The share of their distance that ranks keep on the inside of a turn.
const CRUSH: f32 = 0.55;
/// The sign of a distance to the right, on the left and on the right.
const SIDES: [f32; 2] = [-1.0, 1.0];

/// How wide a shape is on open ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Span {
    /// How far to the leader's right its middle is.
    pub(super) middle: f32,
    pub(super) half: f32,
}

impl Span {
    /// With a wall at the leader's side, the whole width is on the other.
    fn reach(self) -> f32 {
        self.middle.abs() + 2.0 * self.half
    }

    /// How far from a wall the files begin to make way for it.
    pub(super) fn funnel(self) -> f32 {
        (self.reach() / FUNNEL).clamp(1.0, HORIZON)
    }

    /// How far before a corner the ranks begin to wheel.
    pub(super) fn wheel(self) -> f32 {
        (self.reach() + 1.0).clamp(2.0, HORIZON)
    }
}

impl Trail {
    /// Notes that the trail has changed from a place on, which turns the rungs before it too.
    pub(super) fn disturb(&mut self, from: Option<f32>, span: Span) {
        self.measured = self.measured.min(from.map_or(f32::MAX, |from| from - span.wheel()));
    }

    /// Measures the rungs up to a place. Gives the place from which any were.
    pub(super) fn survey(&mut self, limit: f32, span: Span, ground: Ground<'_>) -> Option<f32> {
        let first = self.rungs.partition_point(|rung| rung.along < self.measured);
        let last = (self.index_at(limit) + 1).min(self.rungs.len() - 1);
        if first > last {
            return None;
        }
        for index in first..=last {
            let mut rung = self.rungs[index];
            rung.forward = self.facing_at(rung.along, span).unwrap_or(rung.forward);
            rung.measure(index.checked_sub(1).map(|before| &self.rungs[before]), span, ground);
            self.rungs[index] = rung;
        }
        self.measured = self.rungs[last].along + 0.005;
        share_out(&mut self.rungs[..=last], span);
        Some(self.rungs[first].along)
    }

    /// A wide rank turns over a long stretch, but never walks more sideways than forward.
    fn facing_at(&self, along: f32, span: Span) -> Option<Vec2> {
        const NEARBY: f32 = 1.5;
        let near = self.chord(along - NEARBY, along + NEARBY)?;
        let wide = self.chord(along - span.wheel(), along + span.wheel()).unwrap_or(near);
        if wide.dot(near) >= std::f32::consts::FRAC_1_SQRT_2 {
            return Some(wide);
        }
        Some((near + near.perp() * near.perp_dot(wide).signum()).normalize())
    }

    /// Whether a change to the mesh since a revision lies on the trail or beside it.
    pub(super) fn is_touched(&self, since: u64, span: Span, ground: Ground<'_>) -> bool {
        self.rungs.iter().any(|rung| {
            let end = |side: usize| {
                let length = (rung.reach[side] + 1.0).min(span.reach() + MARGIN);
                let height = rung.spot.position().y + rung.rise[side] * length;
                to_world(rung.across(SIDES[side] * length)) + Vec3::Y * height
            };
            ground.mesh.changed_along(since, &[end(0), rung.spot.position(), end(1)])
        })
    }
}

impl Rung {
    fn measure(&mut self, before: Option<&Self>, span: Span, ground: Ground<'_>) {
        for (side, sign) in SIDES.into_iter().enumerate() {
            let (end, _) = ground.walk(self.spot, self.across(sign * (span.reach() + MARGIN)));
            let offset = end.position() - self.spot.position();
            let length = offset.with_y(0.0).length();
            self.reach[side] = (length - MARGIN).max(0.0);
            self.rise[side] = offset.y / length.max(0.5);
            (self.clear[side], self.bend[side]) = match before {
                Some(before) => {
                    let most = self.reach[side].min(before.reach[side]);
                    (self.clear_from(before, sign, most, ground), self.bend_from(before, sign))
                }
                None => (self.reach[side], f32::MAX),
            };
        }
    }

    /// Both rungs and the trail are clear, so what lies between them must cross their outer edge.
    fn clear_from(&self, before: &Self, sign: f32, most: f32, ground: Ground<'_>) -> f32 {
        const HALVINGS: usize = 6;
        let is_clear = |out: f32| {
            let (start, _) = ground.walk(before.spot, before.across(sign * out));
            ground.is_clear(start, self.across(sign * out))
        };
        if most == 0.0 || is_clear(most) {
            return most;
        }
        let (mut clear, mut blocked) = (0.0, most);
        for _ in 0..HALVINGS {
            let out = 0.5 * (clear + blocked);
            *(if is_clear(out) { &mut clear } else { &mut blocked }) = out;
        }
        clear
    }

    fn bend_from(&self, before: &Self, sign: f32) -> f32 {
        let (stride, forward) =
            (self.point() - before.point(), self.forward.midpoint(before.forward));
        let loss = -sign * (self.forward - before.forward).perp().dot(forward);
        let spare = (stride.dot(forward) - CRUSH * stride.length()).max(0.1 * stride.length());
        if loss > 1e-4 { spare / loss } else { f32::MAX }
    }
}

/// Says where on each rung a rank lies. Walls and turns are felt from afar, so that a file makes way
/// for them on a slant.
fn share_out(rungs: &mut [Rung], span: Span) {
    let slope = (span.reach() / span.funnel()).max(FUNNEL);
    let open = Vec4::splat(span.reach());
    // A stretch limits the rungs at both its ends.
    let (mut felt, mut stretch, mut along) = (open, open, rungs[rungs.len() - 1].along);
    for rung in rungs.iter_mut().rev() {
        let own = Vec4::new(rung.clear[0], rung.clear[1], rung.bend[0], rung.bend[1]).min(open);
        felt = (felt + slope * (along - rung.along)).min(own).min(stretch);
        (rung.ahead, stretch, along) = (felt.to_array(), own, rung.along);
    }
    for rung in rungs {
        felt = (felt + slope * (rung.along - along)).min(rung.ahead.into());
        along = rung.along;
        let [left, right, left_bend, right_bend] = felt.to_array();
        let (least, most) = (span.half - left_bend, right_bend - span.half);
        let wanted =
            if least > most { least.midpoint(most) } else { span.middle.max(least).min(most) };
        rung.half = span.half.min(left.midpoint(right));
        rung.middle = wanted.max(rung.half - left).min(right - rung.half);
    }
}
