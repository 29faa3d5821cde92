//! An agent's id is its handle in the world's arena, as a number.

use wits_core::{AgentId, Handle};

use super::walker::Walker;

pub(super) const fn handle_of(id: AgentId) -> Handle<Walker> {
    Handle::from_bits(id.to_bits())
}

pub(super) const fn id_of(handle: Handle<Walker>) -> AgentId {
    AgentId::from_bits(handle.to_bits())
}

/// The agent's place in the arena. A later agent may take the same.
#[cfg(feature = "scenario")]
pub(crate) const fn slot_of(id: AgentId) -> usize {
    handle_of(id).slot()
}
