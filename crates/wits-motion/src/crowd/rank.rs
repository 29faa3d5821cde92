//! Right of way: one order over all agents, which is what rules out a deadlock.
//!
//! Whoever is pressed by a senior borrows its rank, less a little, and so can press the next in turn.
//! The most senior agent of a jam therefore gets through, and then the next.

use serde::{Deserialize, Serialize};

const LOAN: u64 = 1 << 12;
const AGE_SHIFT: u32 = 36;
const OLDEST: u32 = (1 << 20) - 1;
/// How many agents a rank can be handed through. It also ends a rank that goes around in a ring.
const MOST_LOANS: u64 = 31;

/// From the highest bits down: priority (8), the ticks since its owner was first held up (20), the
/// owner (19), the loans that are left (5) and the borrower (12). The greater goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rank(u64);

impl Rank {
    /// For one who cannot be asked to move.
    pub(super) const FIRST: Self = Self(u64::MAX);

    pub(super) fn new(priority: u8, age: u32, id: u64) -> Self {
        let (age, owner) = (u64::from(age.min(OLDEST)), !id & 0x7_ffff);
        Self(u64::from(priority) << 56 | age << AGE_SHIFT | owner << 17 | (MOST_LOANS * LOAN))
    }

    /// The rank as one who is pressed by it holds it.
    pub(super) fn lent_to(self, id: u64) -> Self {
        match self.0 / LOAN % (MOST_LOANS + 1) {
            0 => Self::default(),
            _ => Self((self.0 - LOAN) & !(LOAN - 1) | id & (LOAN - 1)),
        }
    }

    /// Whether it stems from one who is on the way somewhere.
    pub(super) fn is_of_walker(self) -> bool {
        self.age() > 0
    }

    /// A borrowed rank in the next tick, in step with its owner's.
    pub(super) fn older(self) -> Self {
        if (2..OLDEST).contains(&self.age()) { Self(self.0 + (1 << AGE_SHIFT)) } else { self }
    }

    fn age(self) -> u32 {
        (self.0 >> AGE_SHIFT) as u32 & OLDEST
    }
}
