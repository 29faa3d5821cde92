use serde::{Deserialize, Serialize};

use crate::Error;

/// How many ticks make a second: 60 by default. Simulations count ticks, and assets speak in
/// seconds. In a file it is a plain number.
///
/// ```
/// use wits_core::TickRate;
///
/// assert_eq!(TickRate::default().ticks_in(0.1), 6);
/// assert_eq!(TickRate::new(20)?.seconds_per_tick(), 0.05);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct TickRate(u32);

impl TickRate {
    const FASTEST: u32 = 10_000;

    /// A rate of 1 to 10,000 ticks a second. Any other is an error.
    pub fn new(per_second: u32) -> Result<Self, Error> {
        if (1..=Self::FASTEST).contains(&per_second) {
            Ok(Self(per_second))
        } else {
            Err(Error::invalid(format!(
                "the tick rate must be from 1 to {} ticks a second, not {per_second}",
                Self::FASTEST
            )))
        }
    }

    /// The ticks in one second.
    pub fn per_second(self) -> u32 {
        self.0
    }

    /// The length of one tick.
    pub fn seconds_per_tick(self) -> f32 {
        1.0 / self.0 as f32
    }

    /// The whole number of ticks nearest to a time. Any time above zero takes at least one tick,
    /// and any other takes none. The most is 2^48, which is never over and yet can be added to a tick.
    pub fn ticks_in(self, seconds: f32) -> u64 {
        let nearest = (f64::from(seconds) * f64::from(self.0)).round() as u64;
        nearest.clamp(u64::from(seconds > 0.0), 1 << 48)
    }
}

impl Default for TickRate {
    fn default() -> Self {
        Self(60)
    }
}

impl TryFrom<u32> for TickRate {
    type Error = Error;

    fn try_from(per_second: u32) -> Result<Self, Error> {
        Self::new(per_second)
    }
}

impl From<TickRate> for u32 {
    fn from(rate: TickRate) -> Self {
        rate.0
    }
}
