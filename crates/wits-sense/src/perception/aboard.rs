//! Memories of what was on a moving frame move with it.

use serde::{Deserialize, Serialize};
use wits_core::{FrameId, FramePoint, Placement, Vec3};

use super::Perception;

/// Where on a moving frame something is, and how it moves there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aboard {
    /// Which frame.
    pub frame: FrameId,
    /// In its coordinates.
    pub position: Vec3,
    /// In its axes, without the frame's own.
    pub velocity: Vec3,
}

impl Aboard {
    /// Something on a frame.
    pub fn new(frame: FrameId, position: Vec3, velocity: Vec3) -> Self {
        Self { frame, position, velocity }
    }

    /// Where it is.
    pub fn point(&self) -> FramePoint {
        self.frame.at(self.position)
    }

    /// Hearing and damage do not tell how a body moves.
    pub(super) fn at_rest(self) -> Self {
        Self { velocity: Vec3::ZERO, ..self }
    }
}

impl Perception {
    /// Moves the contacts and noises that were [aboard](super::Presence::aboard) a frame to where that
    /// spot of the frame is now. Call it after each [`step`](Self::step). Those of a frame that is gone
    /// stay where they were last.
    pub fn carry(&mut self, placement: impl Fn(FrameId) -> Option<Placement>) {
        let mut has_moved = false;
        let mut carry = |aboard: &mut Option<Aboard>, position: &mut Vec3| {
            let spot = aboard.take()?;
            let frame = placement(spot.frame)?;
            *aboard = Some(spot);
            let now = frame.to_world(spot.position);
            has_moved |= std::mem::replace(position, now) != now;
            Some(frame.rotation * spot.velocity)
        };
        for observer in &mut self.observers {
            for contact in &mut observer.contacts {
                contact.velocity =
                    carry(&mut contact.aboard, &mut contact.position).unwrap_or(contact.velocity);
            }
            for noise in &mut observer.noises {
                carry(&mut noise.aboard, &mut noise.position);
            }
        }
        self.scratch.is_unedited &= !has_moved;
    }
}
