//! What an agent could see if nothing stood in the way, and how fast it would notice it.

use wits_core::Vec3;

use super::{Presence, Senses};

/// The share of the notice time that a body takes at no distance.
const CLOSE_SHARE: f32 = 0.25;

pub(super) struct Cone {
    senses: Senses,
    pub(super) eye: Vec3,
    facing: Vec3,
    rim: f32,
}

/// The cosine of the angle from the middle of a cone to its rim.
pub(super) fn rim_of(senses: &Senses) -> f32 {
    match senses.field_of_view {
        // Below any cosine, however it is rounded.
        360.0.. => -1.001,
        degrees => libm::cosf((degrees / 2.0).to_radians()),
    }
}

impl Cone {
    pub(super) fn new(body: &Presence, senses: &Senses) -> Self {
        let rim = rim_of(senses);
        let (eye, facing) = (body.above(senses.eye_height), body.rotation * Vec3::NEG_Z);
        Self { senses: *senses, eye, facing, rim }
    }

    /// Whether a body at this offset is in the field of view, or near enough not to need it.
    #[inline]
    pub(super) fn faces(&self, offset: Vec3, distance: f32) -> bool {
        (self.facing.dot(offset) >= self.rim * distance) | (distance <= self.senses.near_radius)
    }

    /// Whether a body is too far away to see, or too dim for its distance.
    #[inline]
    pub(super) fn is_too_far(&self, distance: f32, visibility: f32, is_noticed: bool) -> bool {
        let range = if is_noticed { self.senses.keeping_range() } else { self.senses.sight_range };
        distance > range
            || visibility == 0.0
            || distance > (range * visibility).max(self.senses.near_radius)
    }

    /// The seconds in plain view that take awareness of a body from 0 to 1.
    pub(super) fn notice_time(&self, offset: Vec3, visibility: f32) -> f32 {
        let distance = offset.length();
        let farness = (distance / self.senses.sight_range).min(1.0);
        let cosine = if distance > 0.0 { self.facing.dot(offset) / distance } else { 1.0 };
        let sideness = ((1.0 - cosine) / (1.0 - self.rim).max(f32::EPSILON)).clamp(0.0, 1.0);
        let share = (CLOSE_SHARE + (1.0 - CLOSE_SHARE) * farness) * (1.0 + sideness);
        self.senses.notice_time * share / visibility
    }
}
