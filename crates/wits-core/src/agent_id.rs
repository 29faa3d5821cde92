use serde::{Deserialize, Serialize};

/// Names an agent, or anything else that an agent may aim at.
///
/// A `World` hands these out, and using one is an error once its agent is despawned. A host that
/// uses a part alone makes them from its own ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AgentId(u64);

impl AgentId {
    /// The id as one number.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that is this number.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}
