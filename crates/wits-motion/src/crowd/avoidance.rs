//! How an agent treats the others in a crowd.

use serde::{Deserialize, Serialize};

/// Whom an agent avoids, and to whom it gives way. By default it avoids everyone, as an equal.
///
/// ```
/// use wits_motion::Avoidance;
///
/// const RATS: u8 = 1;
/// let rat = Avoidance::new().group(RATS).ignoring(RATS);
/// let sentry = Avoidance::new().priority(200).holding_ground();
/// assert!(rat.meets(sentry) && !rat.meets(rat));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Avoidance {
    pub(super) priority: u8,
    /// One bit is set, or none for a ghost.
    pub(super) group: u32,
    pub(super) ignored: u32,
    pub(super) holds_ground: bool,
}

impl Avoidance {
    /// How many groups there are.
    pub const GROUPS: u8 = 32;

    /// It avoids nobody, and nobody avoids it.
    pub const NONE: Self = Self { group: 0, ..Self::new() };

    /// Priority 100, in group 0.
    pub const fn new() -> Self {
        Self { priority: 100, group: 1, ignored: 0, holds_ground: false }
    }

    /// Those of a lower priority do all the dodging, and give way. Among equals, whoever has been
    /// held up the longest goes first.
    pub const fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// The group that it is in. Numbers wrap around at [`GROUPS`](Self::GROUPS).
    pub const fn group(self, group: u8) -> Self {
        Self { group: 1 << (group % Self::GROUPS), ..self }
    }

    /// It and the agents of this group pass through each other. The group may be its own.
    pub const fn ignoring(self, group: u8) -> Self {
        Self { ignored: self.ignored | 1 << (group % Self::GROUPS), ..self }
    }

    /// While it has nowhere to go, it steps aside for nobody.
    pub const fn holding_ground(self) -> Self {
        Self { holds_ground: true, ..self }
    }

    /// Whether two agents keep apart. That is always mutual.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.group & !other.ignored != 0 && other.group & !self.ignored != 0
    }
}

impl Default for Avoidance {
    fn default() -> Self {
        Self::new()
    }
}
