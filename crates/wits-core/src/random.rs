use rand_core::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::hash::scramble;

/// A seeded stream of random numbers that is the same on every platform. A clone, or a stream that
/// was saved and loaded, goes on with the same numbers.
///
/// ```
/// use wits_core::Random;
///
/// let mut dice = Random::new(7);
/// assert!((1..=6).contains(&(dice.below(6) + 1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random {
    // The generator's parts stand here in place of the generator, so that the saved form is ours
    // and every value of it is a working stream.
    state: u64,
    stream: u64,
}

impl Random {
    /// The first stream of a seed.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's independent streams, such as an agent's own.
    pub fn stream(seed: u64, id: u64) -> Self {
        // PCG streams from neighboring states or stream numbers are correlated.
        let stream = scramble(id);
        let generator = Pcg32::new(scramble(scramble(seed) ^ stream), stream);
        Self { state: generator.state(), stream: generator.stream() }
    }

    /// The next 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let mut generator = Pcg32::from_state(self.state, self.stream);
        let bits = generator.next_u32();
        self.state = generator.state();
        bits
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        // An `f32` holds 24 bits exactly; more could round up to 1.
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` up to, but not including, `high`; `low` if there is no such number.
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        let width = f64::from(high) - f64::from(low);
        let value = (f64::from(low) + width * f64::from(self.unit())) as f32;
        if low < high { value.min(high.next_down()) } else { low }
    }

    /// A whole number below `count`, each equally likely; 0 if `count` is 0.
    pub fn below(&mut self, count: u32) -> u32 {
        // Lemire's method: the draws that would favor some results are drawn again.
        let unfair = count.wrapping_neg().checked_rem(count).unwrap_or(0);
        loop {
            let product = u64::from(self.next_u32()) * u64::from(count);
            if product as u32 >= unfair {
                return (product >> 32) as u32;
            }
        }
    }
}
