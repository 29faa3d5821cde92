//! From a wanted velocity and facing to a stick.

use serde::{Deserialize, Serialize};
use wits_core::{Controls, Vec2, Vec3};

use super::{Airframe, Craft};

/// The share of a small error in the facing that is taken away in a second.
const GAIN: f32 = 9.0;
/// The share of its turn acceleration that it plans to stop a turn with.
const BRAKING: f32 = 0.75;

/// Flies a craft by its stick, within its limits and without overshooting. It remembers the facing that it was
/// last asked for, and so follows one that moves with no lag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Autopilot {
    last_facing: Vec3,
}

impl Autopilot {
    /// The controls for one tick. The craft rolls to keep its top toward where it is turning.
    #[inline]
    pub fn steer(
        &mut self,
        craft: &Craft,
        frame: &Airframe,
        velocity: Vec3,
        facing: Vec3,
        seconds: f32,
    ) -> Controls {
        let (inward, facing) = (craft.rotation.conjugate(), facing.normalize_or(craft.nose()));
        let rates = frame.turn_rate * 1_f32.to_radians();
        let last = std::mem::replace(&mut self.last_facing, facing);
        let drift = inward * last.cross(facing) / seconds;
        // A jump is a new facing, and says nothing of the next.
        let drift = if last.dot(facing) > 0.0 && drift.length() < rates.x.min(rates.y) {
            drift.truncate()
        } else {
            Vec2::ZERO
        };

        let own = inward * facing;
        let axis = Vec2::new(own.y, -own.x);
        let error = libm::atan2f(axis.length(), -own.z);
        let (braking, gain) =
            (BRAKING * frame.turn_acceleration.to_radians(), GAIN.min(0.5 / seconds));
        let knee = braking / (gain * gain);
        let rate =
            if error > knee { (2.0 * braking * (error - knee / 2.0)).sqrt() } else { gain * error };
        let turn = (drift + axis.normalize_or(Vec2::X) * rate) / rates.truncate();
        let turn = turn / turn.abs().max_element().max(1.0);
        Controls::moving((inward * velocity / frame.speed).clamp_length_max(1.0))
            .turning(turn.extend(0.35 * turn.y))
    }
}
