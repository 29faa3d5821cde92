//! What the others can tell about an agent.

use serde::{Deserialize, Serialize};
use wits_core::Vec2;

use super::Avoidance;
use super::rank::Rank;

/// Two agents whose feet are farther apart in height than this are on different stories.
const STORY: f32 = 1.7;

/// An agent as a [`Crowd`](super::Crowd) holds it. See [`Pedestrian::passerby`](super::Pedestrian::passerby).
#[derive(Clone, Copy, Debug, Default)]
pub struct Passerby {
    pub(super) id: u64,
    pub(super) position: Vec2,
    pub(super) height: f32,
    pub(super) velocity: Vec2,
    pub(super) radius: f32,
    /// The braking distance for each square of speed.
    pub(super) sluggishness: f32,
    pub(super) avoidance: Avoidance,
    pub(super) party: u32,
    pub(super) minds_party: bool,
    pub(super) signals: Signals,
}

/// An agent's body language in the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Signals {
    /// The velocity that it would have alone.
    pub(super) heading: Vec2,
    /// The velocity that it would have if its juniors made room.
    pub(super) drive: Vec2,
    /// Where it is going, or else where it belongs.
    pub(super) spot: Vec2,
    /// How far it means to go along its drive.
    pub(super) stretch: f32,
    /// From 0 to 1, how surely it is held up by oncoming traffic, or behind those who are.
    pub(super) opposition: f32,
    pub(super) rank: Rank,
    /// Whether it is on its way to somewhere, and not just stepping aside or back.
    pub(super) is_walking: bool,
    /// Whether it will not dodge or make room, whoever asks.
    pub(super) is_firm: bool,
    /// Whether it has stopped short of its place, for lack of room.
    pub(super) is_displaced: bool,
}

impl Passerby {
    /// The same agent, but one that does as it likes, such as a player. The others do all the dodging.
    #[must_use]
    pub fn heedless(mut self) -> Self {
        self.signals = Signals {
            heading: self.velocity,
            drive: self.velocity,
            spot: self.position,
            stretch: f32::MAX,
            opposition: 0.0,
            rank: Rank::FIRST,
            is_walking: self.velocity != Vec2::ZERO,
            is_firm: true,
            is_displaced: false,
        };
        self
    }

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.id != other.id
            && (self.minds_party || !self.is_of_party_with(other))
            && self.avoidance.meets(other.avoidance)
            && (self.height - other.height).abs() < STORY
    }

    #[inline]
    fn is_of_party_with(&self, other: &Self) -> bool {
        self.party != 0 && self.party == other.party
    }

    /// Whether it will neither dodge another nor make room for it.
    #[inline]
    pub(super) fn is_firm_to(&self, other: &Self) -> bool {
        self.signals.is_firm || !self.minds_party && self.is_of_party_with(other)
    }

    #[inline]
    pub(super) fn is_slowed(&self) -> bool {
        self.velocity.dot(self.signals.heading) < 0.8 * self.signals.heading.length_squared()
    }

    /// Whether the two cannot both stand where they want to.
    #[inline]
    pub(super) fn shares_spot_with(&self, other: &Self) -> bool {
        let apart = 0.9 * (self.radius + other.radius);
        self.signals.spot.distance_squared(other.signals.spot) < apart * apart
    }

    /// Whether it stands where a walker wants to end up.
    #[inline]
    pub(super) fn occupies_goal_of(&self, walker: &Self) -> bool {
        !self.signals.is_walking && self.shares_spot_with(walker)
    }

    /// Whether the two go about the same way, so that one follows the other and does not dodge it.
    #[inline]
    pub(super) fn goes_along_with(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.signals.heading, other.signals.heading);
        let agreement = mine.dot(theirs);
        agreement > 0.0
            && agreement * agreement > 0.25 * mine.length_squared() * theirs.length_squared()
    }
}
