//! The velocity of an agent that the game moves, from where it is in each tick.

use wits::{FramePoint, TickRate, Vec3};

/// A stride that would take more meters a second than this is a teleport.
const FASTEST: f32 = 100.0;
/// One that is moved in `Update` may stand for up to so many seconds between two strides.
const LONGEST_FRAME: f32 = 0.1;

#[derive(Default)]
pub(super) struct Gait {
    last: Option<FramePoint>,
    velocity: Vec3,
    /// The ticks since the last stride, and those that that stride took.
    stood: u64,
    took: u64,
}

impl Gait {
    pub(super) fn step(&mut self, place: FramePoint, rate: TickRate) -> Vec3 {
        let last = self.last.replace(place).filter(|last| last.frame == place.frame);
        let stride = last.map_or(Vec3::ZERO, |last| place.position - last.position);
        self.stood = self.stood.saturating_add(1);
        if stride != Vec3::ZERO {
            let stood = std::mem::take(&mut self.stood);
            self.took = if stood <= rate.ticks_in(LONGEST_FRAME) { stood } else { 1 };
            let velocity = stride / (self.took as f32 * rate.seconds_per_tick());
            self.velocity = if velocity.length() <= FASTEST { velocity } else { Vec3::ZERO };
        } else if self.took == 1 || self.stood > self.took {
            self.velocity = Vec3::ZERO;
        }
        self.velocity
    }
}
