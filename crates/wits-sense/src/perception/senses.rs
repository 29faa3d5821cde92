//! What one agent can sense, and how well.

use serde::{Deserialize, Serialize};
use wits_core::Error;

use super::Relation;

/// An agent's senses. Lengths are in meters, times in seconds and angles in degrees.
///
/// ```
/// let mut owl = wits_sense::Senses::default();
/// (owl.sight_range, owl.field_of_view, owl.hearing) = (60.0, 270.0, 2.0);
/// assert!(owl.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Senses {
    /// How far away it can notice a body. With 0 it is blind. Default 20.
    pub sight_range: f32,
    /// How far away it keeps seeing one. By default a quarter more than `sight_range`.
    pub lose_sight_range: Option<f32>,
    /// The whole angle of its cone of sight, up to 360. Default 120.
    pub field_of_view: f32,
    /// Within this it also sees behind itself. Default 1.5.
    pub near_radius: f32,
    /// How far above its position it looks and listens from. Default 1.6.
    pub eye_height: f32,
    /// The time between two looks around. Agents take turns, and between its looks one goes on seeing
    /// what it saw, where it saw it. Default 0, which is every tick.
    pub look_interval: f32,
    /// How long it takes to notice a body straight ahead at the end of its range. Close by takes a
    /// quarter of that, and the rim of the cone twice as long as its middle. Default 1.
    pub notice_time: f32,
    /// How long full awareness of a body takes to drain once it is out of view. Default 4.
    pub calm_time: f32,
    /// Multiplies the range of every noise. With 0 it is deaf. Default 1.
    pub hearing: f32,
    /// The share of its range that a noise loses behind a wall, up to 1. Default 0.5.
    pub muffling: f32,
    /// The time from noticing, hearing, being hurt or being told to knowing it. Default 0.2.
    pub reaction_time: f32,
    /// How long after the last news a contact or a noise is forgotten. Default 10.
    pub memory_time: f32,
    /// How far away teammates learn what it senses itself. Default 0, which tells nobody.
    pub share_range: f32,
    /// How long the telling takes. Default 0.5.
    pub share_delay: f32,
    /// The least time between two reports of one contact. Default 0.5.
    pub share_interval: f32,
    /// How far away it knows where its friends are, as they call out to each other, also through
    /// walls. That makes no contacts and no events. With 0 it knows of none. Default 50.
    pub friend_range: f32,
    /// Whether neutral bodies become contacts. Default true.
    pub notices_neutrals: bool,
    /// Whether friendly bodies become contacts. Default false.
    pub notices_friends: bool,
}

impl Default for Senses {
    fn default() -> Self {
        Self {
            sight_range: 20.0,
            lose_sight_range: None,
            field_of_view: 120.0,
            near_radius: 1.5,
            eye_height: 1.6,
            look_interval: 0.0,
            notice_time: 1.0,
            calm_time: 4.0,
            hearing: 1.0,
            muffling: 0.5,
            reaction_time: 0.2,
            memory_time: 10.0,
            share_range: 0.0,
            share_delay: 0.5,
            share_interval: 0.5,
            friend_range: 50.0,
            notices_neutrals: true,
            notices_friends: false,
        }
    }
}

impl Senses {
    /// Gives the error that handing these to an agent would. It holds every fault, and the
    /// message of each starts with the field.
    ///
    /// # Errors
    ///
    /// If a number is negative, not finite, or out of its range.
    pub fn check(&self) -> Result<(), Error> {
        let amounts = [
            ("sight_range", self.sight_range),
            ("lose_sight_range", self.lose_sight_range.unwrap_or(0.0)),
            ("near_radius", self.near_radius),
            ("eye_height", self.eye_height),
            ("look_interval", self.look_interval),
            ("notice_time", self.notice_time),
            ("calm_time", self.calm_time),
            ("hearing", self.hearing),
            ("reaction_time", self.reaction_time),
            ("memory_time", self.memory_time),
            ("share_range", self.share_range),
            ("share_delay", self.share_delay),
            ("share_interval", self.share_interval),
            ("friend_range", self.friend_range),
        ];
        let amounts =
            amounts.into_iter().filter_map(|(name, value)| check_amount(name, value).err());
        let shares =
            [("field_of_view", self.field_of_view, 360.0), ("muffling", self.muffling, 1.0)];
        let shares = shares.into_iter().filter(|(_, value, most)| !(0.0..=*most).contains(value));
        let shares = shares.map(|(name, value, most)| {
            Error::invalid(format!("{name} is {value}, but must be from 0 to {most}"))
        });
        let (sight, keeping) = (self.sight_range, self.keeping_range());
        let ranges = (0.0..sight).contains(&keeping).then(|| {
            Error::invalid(format!(
                "lose_sight_range is {keeping}, but must be at least sight_range, which is {sight}"
            ))
        });
        Error::all(amounts.chain(shares).chain(ranges)).map_or(Ok(()), Err)
    }

    pub(super) fn keeping_range(&self) -> f32 {
        self.lose_sight_range.unwrap_or(1.25 * self.sight_range)
    }

    pub(super) fn notices(&self, relation: Relation) -> bool {
        match relation {
            Relation::Hostile => true,
            Relation::Neutral => self.notices_neutrals,
            Relation::Friendly => self.notices_friends,
        }
    }

    /// How well something is remembered after this many seconds.
    pub(super) fn confidence_after(&self, age: f32) -> f32 {
        if age <= 0.0 { 1.0 } else { (1.0 - age / self.memory_time).max(0.0) }
    }
}

pub(super) fn check_amount(name: &str, value: f32) -> Result<(), Error> {
    if value >= 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(Error::invalid(format!("{name} is {value}, but must be a finite number, 0 or more")))
}
