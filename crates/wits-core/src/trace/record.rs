//! The kinds of record.

use serde::{Deserialize, Serialize};

use super::{Choice, Mind, Outline, Step};

/// One entry of a [`Trace`](super::Trace).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Record {
    /// A behavior's nodes, recorded once, before the first record that refers to them.
    Outline(Outline),
    /// A brain's state after a tick.
    Mind(Mind),
    /// A node was entered or ended.
    Step(Step),
    /// A utility set weighed its options.
    Choice(Choice),
    /// What an agent senses and remembers after a tick.
    Sensed(super::Sensed),
    /// A spatial query weighed its points.
    Query(super::QueryRecord),
    /// A message was sent.
    Sent(super::Sent),
    /// An agent is there from now on.
    Identity(super::Identity),
    /// An agent is gone.
    Removed(crate::AgentId),
    /// Where an agent is.
    Pose(super::Pose),
    /// Where an agent is going, or why it is not moving.
    Route(super::Route),
    /// Something happened.
    Event(super::Event),
    /// A host's debug line.
    Line(super::Line),
    /// A host's remark.
    Note(super::Note),
}
