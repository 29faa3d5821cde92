//! What a layer does by itself as time passes.

use serde::{Deserialize, Serialize};
use wits_core::Error;

/// How a layer decays and spreads in [`InfluenceMap::step`](crate::InfluenceMap::step). By
/// default it does neither.
///
/// ```
/// use wits_sense::{LayerSettings, Spread};
///
/// let json = br#"{"half_life": 5, "spread": {"flow": 8}, "interval": 0.25}"#;
/// let scent = LayerSettings::default().half_life(5.0).spread(Spread::Flow(8.0)).every(0.25);
/// assert_eq!(wits_core::asset::parse::<LayerSettings>(json)?, scent);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LayerSettings {
    /// The seconds in which values fall to half. `None` keeps them.
    pub half_life: Option<f32>,
    /// How values move, by one cell in each interval. `None` leaves them in place.
    pub spread: Option<Spread>,
    /// The seconds between updates: 0.1 by default, and 0 for every tick.
    pub interval: f32,
}

/// How values move to neighboring cells. Neither way crosses a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spread {
    /// A cell takes the strongest of its own value and its eight neighbors', which halve over this
    /// many meters. Sources keep their strength, as a threat does. Of equal strengths, the positive
    /// one wins.
    Flow(f32),
    /// This share of a cell's value, from 0 to 1, is divided among itself and its four neighbors.
    /// The total stays the same, as with smoke.
    Blur(f32),
}

impl Default for LayerSettings {
    fn default() -> Self {
        Self { half_life: None, spread: None, interval: 0.1 }
    }
}

impl LayerSettings {
    /// With a half-life, in seconds.
    #[must_use]
    pub fn half_life(self, seconds: f32) -> Self {
        Self { half_life: Some(seconds), ..self }
    }

    /// With a way to spread.
    #[must_use]
    pub fn spread(self, spread: Spread) -> Self {
        Self { spread: Some(spread), ..self }
    }

    /// With the seconds between updates.
    #[must_use]
    pub fn every(self, seconds: f32) -> Self {
        Self { interval: seconds, ..self }
    }

    /// Refuses a number that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        let within = |key: &str, value: f32, low: f32, high: f32| {
            let message = || format!("{key} is {value}, but must be from {low} to {high}");
            (low..=high).contains(&value).then_some(()).ok_or_else(|| Error::invalid(message()))
        };
        within("interval", self.interval, 0.0, 1e6)?;
        within("half_life", self.half_life.unwrap_or(1.0), 0.001, 1e6)?;
        match self.spread {
            Some(Spread::Flow(meters)) => within("flow", meters, 0.001, 1e6),
            Some(Spread::Blur(share)) => within("blur", share, 0.0, 1.0),
            None => Ok(()),
        }
    }
}
