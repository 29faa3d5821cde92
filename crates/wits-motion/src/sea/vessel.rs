//! The one sailing model.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{AgentId, Controls, Error, Vec3};

use super::{Hull, approach, stick, turned};
use crate::flight::check_positive;

/// The button that holds a vessel's anchor down.
pub const ANCHOR: u32 = 0;

/// The wind, in meters a second, in which a rig makes its top speed.
const FRESH_WIND: f32 = 10.0;
/// The share of its turn rate that a vessel has with no way on, as by warps and backed sails.
const LEAST_STEERAGE: f32 = 0.3;
/// How much harder than the water an anchor brakes.
pub(super) const ANCHOR_GRIP: f32 = 4.0;
/// The seconds from amidships to hard over.
const RUDDER_TIME: f32 = 0.8;

/// What one type of vessel can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rig {
    /// In meters. Default 20.
    pub length: f32,
    /// Its width. Default 6.
    pub beam: f32,
    /// Its top speed on its best course in a wind of 10 m/s. Default 8.
    pub speed: f32,
    /// The most that its speed changes in a second, but at anchor. Default 0.9.
    pub acceleration: f32,
    /// The degrees a second with the rudder hard over, from half its top speed up. Default 14.
    pub turn_rate: f32,
    /// The least degrees off the wind at which its sails draw well, up to 80. Default 45.
    pub close_hauled: f32,
    /// The share of its speed that it makes straight into the wind, up to 1. Default 0.15.
    pub crawl: f32,
    /// The seconds to set all sail, or to take it in. Default 3.
    pub sail_time: f32,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            length: 20.0,
            beam: 6.0,
            speed: 8.0,
            acceleration: 0.9,
            turn_rate: 14.0,
            close_hauled: 45.0,
            crawl: 0.15,
            sail_time: 3.0,
        }
    }
}

impl Rig {
    /// Refuses a number that is not above 0, or out of its range.
    pub fn check(&self) -> Result<(), Error> {
        let Self { length, beam, speed, acceleration, turn_rate, close_hauled, crawl, sail_time } =
            *self;
        check_positive([
            ("length", length),
            ("beam", beam),
            ("speed", speed),
            ("turn_rate", turn_rate),
        ])?;
        check_positive([("acceleration", acceleration), ("sail_time", sail_time)])?;
        for (name, value, most) in [("close_hauled", close_hauled, 80.0), ("crawl", crawl, 1.0)] {
            if !(0.0..=most).contains(&value) {
                return Err(Error::invalid(format!(
                    "{name} is {value}, but must be from 0 to {most}"
                )));
            }
        }
        Ok(())
    }

    /// Its speed under all sail on a heading, a meter long. The wind is the way that it blows.
    pub fn speed_on(&self, heading: Vec3, wind: Vec3) -> f32 {
        let cosine = -from_world(heading).dot(from_world(wind).normalize_or_zero());
        let [pinched, close] =
            [0.6, 1.0].map(|share| libm::cosf((share * self.close_hauled).to_radians()));
        let polar = [
            (1.0, self.crawl),
            (pinched, self.crawl),
            (close, 0.65),
            (0.0, 0.95),
            (-0.6, 1.0),
            (-1.0, 0.85),
        ];
        let between = |pair: &[(f32, f32)]| {
            let ((from, low), (to, high)) = (pair[0], pair[1]);
            (cosine >= to && from > to).then(|| low + (high - low) * (from - cosine) / (from - to))
        };
        let share = polar.windows(2).find_map(between).unwrap_or(0.85);
        self.speed * share.max(self.crawl) * (from_world(wind).length() / FRESH_WIND).sqrt()
    }
}

/// Where a vessel is, and how it is trimmed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vessel {
    /// Of its middle, at the surface.
    pub position: Vec3,
    /// The way that its bow points, level and a meter long.
    pub heading: Vec3,
    /// In meters a second, along its heading.
    pub speed: f32,
    /// In radians a second, to the left.
    pub spin: f32,
    /// From -1 for hard right to 1 for hard left.
    pub rudder: f32,
    /// The share of its sail that is set.
    pub sail: f32,
    /// Whether its anchor is down.
    pub is_anchored: bool,
}

impl Vessel {
    /// At rest, with no sail set.
    pub fn new(position: Vec3, heading: Vec3) -> Self {
        let (position, heading) =
            (position.with_y(0.0), heading.with_y(0.0).normalize_or(Vec3::NEG_Z));
        Self {
            position,
            heading,
            speed: 0.0,
            spin: 0.0,
            rudder: 0.0,
            sail: 0.0,
            is_anchored: false,
        }
    }

    /// As others see it.
    pub fn hull(&self, id: AgentId, rig: &Rig) -> Hull {
        let Self { position, heading, speed, spin, .. } = *self;
        Hull { id, position, heading, speed, spin, length: rig.length, beam: rig.beam }
    }

    /// Sails on for one tick. Of the controls, `turn.y` puts the rudder to the left, `turn.x` sets more
    /// sail or, below 0, takes it in, and [`ANCHOR`] stops it. Land and other ships are the game's matter.
    pub fn step(&mut self, controls: &Controls, rig: &Rig, wind: Vec3, seconds: f32) {
        self.rudder = approach(self.rudder, stick(controls.turn.y), seconds / RUDDER_TIME);
        self.sail = (self.sail + stick(controls.turn.x) * seconds / rig.sail_time).clamp(0.0, 1.0);
        self.is_anchored = controls.is_pressed(ANCHOR);
        let (wanted, grip) = match self.is_anchored {
            true => (0.0, ANCHOR_GRIP),
            false if self.sail == 0.0 => (0.0, 1.0),
            false => (self.sail * rig.speed_on(self.heading, wind), 1.0),
        };
        self.speed = approach(self.speed, wanted.max(0.0), grip * rig.acceleration * seconds);
        let steerage =
            LEAST_STEERAGE + (1.0 - LEAST_STEERAGE) * (2.0 * self.speed / rig.speed).min(1.0);
        self.spin = self.rudder * steerage * rig.turn_rate.to_radians();
        if self.spin != 0.0 {
            self.heading =
                to_world(turned(from_world(self.heading), self.spin * seconds).normalize());
        }
        self.position += self.heading * self.speed * seconds;
    }
}
