//! An agent that has left its place to let someone by, and means to step back.

use serde::{Deserialize, Serialize};
use wits_core::Vec2;

/// The seconds that it waits after it was last asked for room.
const WAIT: f32 = 0.6;
/// The seconds in which it must come nearer: before it asks others for room, and before it gives up.
const PATIENCE: [f32; 2] = [0.7, 6.0];
/// How near is back: where the way is free, and where it would have to ask for room.
const BACK: [f32; 2] = [0.002, 0.08];
const BRAKING: f32 = 1.5;
const TOP_SPEED: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Aside {
    pub(super) home: Vec2,
    /// Where its path ended when it stepped aside.
    pub(super) end: Option<Vec2>,
    calm_for: f32,
    nearest: f32,
    /// Whether it goes back as any walker would, and not only where the way is free.
    pub(super) insists: bool,
}

impl Aside {
    pub(super) fn new(home: Vec2, end: Option<Vec2>) -> Self {
        Self { home, end, calm_for: 0.0, nearest: f32::MAX, insists: false }
    }

    pub(super) fn disturb(&mut self) {
        (self.calm_for, self.nearest) = (0.0, f32::MAX);
    }

    /// The velocity that takes it back, or `None` when it is back or has given up.
    pub(super) fn step_back(
        &mut self,
        position: Vec2,
        speed: f32,
        is_resigned: bool,
        seconds: f32,
    ) -> Option<Vec2> {
        self.calm_for += seconds;
        if self.calm_for < WAIT {
            return Some(Vec2::ZERO);
        }
        let (offset, distance) = (self.home - position, self.home.distance(position));
        if distance < self.nearest - 0.1 {
            (self.nearest, self.calm_for) = (distance, WAIT);
        }
        self.insists = !is_resigned && (self.insists || self.calm_for > WAIT + PATIENCE[0]);
        let speed = if is_resigned { 0.0 } else { speed };
        let speed = speed.min(TOP_SPEED).min((2.0 * BRAKING * distance).sqrt());
        (distance > BACK[usize::from(self.insists)] && self.calm_for < WAIT + PATIENCE[1])
            .then(|| (offset / seconds).clamp_length_max(speed))
    }
}
