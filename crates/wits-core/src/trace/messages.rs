//! The record of the message bus.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Name, Value};

/// A message was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sent {
    /// What it is called.
    pub name: Name,
    /// Who sent it; `None` if the host did.
    pub from: Option<AgentId>,
    /// Whom it is for: `everyone`, `team NAME`, or `agent BITS` with the bits of an [`AgentId`].
    pub to: String,
    /// What it carries.
    pub value: Value,
    /// The seconds until it arrives.
    pub delay: f32,
}
