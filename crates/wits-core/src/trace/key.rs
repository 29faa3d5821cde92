//! Which records are state, and so hold until another takes their place.

use super::{AwarenessStage, Lapse, Record, StepKind};
use crate::{AgentId, Name};

/// What a state record is the state of. An agent's keys sort together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) agent: Option<AgentId>,
    pub(super) subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Identity,
    Outline(u64),
    Stage,
    Terrain,
    Fixtures,
    /// By mesh and tile.
    MeshTile(u32, u32),
    Heat(Name),
    Fog(Name),
    Deck(u64),
    Water,
    Agenda,
    Pose,
    Frame,
    Aboard,
    Fittings,
    Appearance,
    Figure,
    Plate,
    Stance,
    Pressed,
    /// This and those below are the details.
    Route,
    Steering,
    Mind,
    Sensed,
    Sensor,
    /// By the other agent.
    Contact(AgentId),
    Awareness(AgentId),
    /// By outline and node.
    Entered(u64, u32),
    Choice(u64, u32),
    /// By fallback.
    Query(u32),
}

impl Key {
    /// Keys that are seldom set may share one.
    #[inline]
    pub(super) fn hash(self) -> usize {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let subject = match self.subject {
            Subject::Pose => 1,
            Subject::Appearance => 2,
            Subject::Route => 3,
            Subject::Steering => 4,
            Subject::Mind => 5,
            Subject::Figure => 6,
            Subject::Entered(_, node) => 8 + u64::from(node),
            Subject::Contact(other) => !other.to_bits(),
            Subject::Awareness(other) => other.to_bits().rotate_left(12),
            _ => 0,
        };
        let agent = self.agent.map_or(0, AgentId::to_bits);
        ((agent ^ subject.rotate_left(20)).wrapping_mul(SPREAD) >> 36) as usize
    }
}

/// What a record does to the state.
pub(super) enum Effect {
    /// It is state. If it equals the one before, it says nothing.
    Sets(Key),
    /// It happened, and the latest is kept as state.
    Renews(Key),
    Ends(Key),
    /// Ends this subject of an agent, and all that sort after it.
    Removes(AgentId, Subject),
    /// It happened, and leaves nothing.
    Passes,
}

impl Record {
    /// The agent that it is about. For a message, that is the sender.
    pub fn agent(&self) -> Option<AgentId> {
        match self {
            Self::Identity(record) => Some(record.agent),
            Self::Removed(agent) | Self::Lapsed(agent, _) => Some(*agent),
            Self::Appearance(record) => Some(record.agent),
            Self::Sensor(record) => Some(record.agent),
            Self::Contact(record) => Some(record.agent),
            Self::Awareness(record) => Some(record.agent),
            Self::Pose(record) => Some(record.agent),
            Self::Route(record) => Some(record.agent),
            Self::Mind(record) => Some(record.agent),
            Self::Step(record) => Some(record.agent),
            Self::Choice(record) => Some(record.agent),
            Self::Sent(record) => record.from,
            Self::Event(record) => record.agent,
            Self::Line(record) => record.agent,
            Self::Strand(record) => record.agent,
            Self::Note(record) => record.agent,
            Self::Sensed(record) => Some(record.agent),
            Self::Query(record) => Some(record.agent),
            Self::Steering(record) => Some(record.agent),
            Self::Pressed(record) => Some(record.agent),
            Self::Ranks(record) => Some(record.leader),
            Self::Figure(record) => Some(record.agent),
            Self::Plate(record) => Some(record.agent),
            Self::Stance(record) => Some(record.agent),
            Self::Callout(record) => Some(record.agent),
            Self::Frame(record) => Some(record.agent),
            Self::Aboard(record) => Some(record.agent),
            Self::Fittings(record) => Some(record.agent),
            Self::Deck(_) | Self::Water(_) | Self::Agenda(_) => None,
            Self::Outline(_) | Self::Stage(_) | Self::Flight(_) | Self::Fog(_) => None,
            Self::Terrain(_) | Self::MeshTile(_) | Self::Fixtures(_) | Self::Heat(_) => None,
        }
    }

    pub(super) fn effect(&self) -> Effect {
        let key = |subject: Subject| Key { agent: self.agent(), subject };
        match self {
            Self::Outline(outline) => Effect::Sets(key(Subject::Outline(outline.id))),
            Self::Stage(_) => Effect::Sets(key(Subject::Stage)),
            Self::Terrain(_) => Effect::Sets(key(Subject::Terrain)),
            Self::Fixtures(_) => Effect::Sets(key(Subject::Fixtures)),
            Self::MeshTile(it) => Effect::Sets(key(Subject::MeshTile(it.mesh, it.tile))),
            Self::Heat(heat) => Effect::Sets(key(Subject::Heat(heat.name))),
            Self::Deck(deck) => Effect::Sets(key(Subject::Deck(deck.id))),
            Self::Water(_) => Effect::Sets(key(Subject::Water)),
            Self::Agenda(_) => Effect::Sets(key(Subject::Agenda)),
            Self::Frame(_) => Effect::Sets(key(Subject::Frame)),
            Self::Aboard(_) => Effect::Sets(key(Subject::Aboard)),
            Self::Fittings(_) => Effect::Sets(key(Subject::Fittings)),
            Self::Figure(_) => Effect::Sets(key(Subject::Figure)),
            Self::Plate(_) => Effect::Sets(key(Subject::Plate)),
            Self::Stance(_) => Effect::Sets(key(Subject::Stance)),
            Self::Fog(fog) => Effect::Sets(key(Subject::Fog(fog.team))),
            Self::Pressed(_) => Effect::Renews(key(Subject::Pressed)),
            Self::Steering(_) => Effect::Sets(key(Subject::Steering)),
            Self::Identity(_) => Effect::Sets(key(Subject::Identity)),
            Self::Pose(_) => Effect::Sets(key(Subject::Pose)),
            Self::Route(_) => Effect::Sets(key(Subject::Route)),
            Self::Mind(_) => Effect::Sets(key(Subject::Mind)),
            Self::Step(step) if step.kind == StepKind::Entered => {
                Effect::Renews(key(Subject::Entered(step.outline, step.node)))
            }
            Self::Step(step) => Effect::Ends(key(Subject::Entered(step.outline, step.node))),
            Self::Choice(choice) => {
                Effect::Renews(key(Subject::Choice(choice.outline, choice.node)))
            }
            Self::Sensed(_) => Effect::Sets(key(Subject::Sensed)),
            Self::Query(query) => Effect::Renews(key(Subject::Query(query.fallback))),
            Self::Appearance(_) => Effect::Sets(key(Subject::Appearance)),
            // These hold ages and levels as of their tick, so an equal one is news.
            Self::Sensor(_) => Effect::Renews(key(Subject::Sensor)),
            Self::Contact(contact) => Effect::Renews(key(Subject::Contact(contact.known.id))),
            Self::Awareness(it) if it.stage == AwarenessStage::Over => {
                Effect::Ends(key(Subject::Awareness(it.other)))
            }
            Self::Awareness(it) => Effect::Renews(key(Subject::Awareness(it.other))),
            Self::Lapsed(_, Lapse::Appearance) => Effect::Ends(key(Subject::Appearance)),
            Self::Lapsed(_, Lapse::Sensor) => Effect::Ends(key(Subject::Sensor)),
            Self::Lapsed(_, Lapse::Contact(other)) => Effect::Ends(key(Subject::Contact(*other))),
            Self::Lapsed(agent, Lapse::Details) => Effect::Removes(*agent, Subject::Route),
            Self::Removed(agent) => Effect::Removes(*agent, Subject::Identity),
            Self::Sent(_) | Self::Event(_) | Self::Line(_) | Self::Note(_) => Effect::Passes,
            Self::Ranks(_) | Self::Flight(_) | Self::Callout(_) | Self::Strand(_) => Effect::Passes,
        }
    }

    /// Whether it is so large that later blocks of a file only point to it.
    pub(super) fn is_bulky(&self) -> bool {
        use Record::{Deck, Fixtures, Heat, MeshTile, Outline, Terrain};
        matches!(self, Terrain(_) | MeshTile(_) | Fixtures(_) | Heat(_) | Outline(_) | Deck(_))
            || matches!(self, Self::Choice(choice) if choice.left_out > 0)
    }
}
