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
    /// A body as the senses find it.
    Appearance(super::Appearance),
    /// An agent's senses, and the noises that it remembers.
    Sensor(super::Sensor),
    /// What an agent knows of another.
    Contact(super::Contact),
    /// How near an agent is to noticing another.
    Awareness(super::Awareness),
    /// All that an agent senses, in place of those four, from a game that has senses of its own.
    Sensed(super::Sensed),
    /// A part of an agent's state no longer holds.
    Lapsed(crate::AgentId, super::Lapse),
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
    /// What an agent's body is asked to do.
    Steering(super::Steering),
    /// A press of a button has taken effect.
    Pressed(super::Pressed),
    /// A company's slots.
    Ranks(super::Ranks),
    /// The level's triangles.
    Terrain(super::Terrain),
    /// One tile of a navmesh.
    MeshTile(super::MeshTile),
    /// The obstacles and links.
    Fixtures(super::Fixtures),
    /// One layer of an influence map.
    Heat(super::Heat),
    /// What holds for the whole scene.
    Stage(super::Stage),
    /// What an agent or a thing looks like.
    Figure(super::Figure),
    /// Something was shot or thrown.
    Flight(super::Flight),
    /// What a player is told of a character.
    Plate(super::Plate),
    /// Words rise from a character.
    Callout(super::Callout),
    /// What one team sees of a grid.
    Fog(super::Fog),
    /// What a fighter is in the middle of.
    Stance(super::Stance),
    /// A limb, a beam or a shot, for one tick.
    Strand(super::Strand),
    /// The triangles and the navmesh of one type of frame.
    Deck(super::Deck),
    /// A moving frame is there from now on.
    Frame(super::Frame),
    /// The frame that an agent is on.
    Aboard(super::Aboard),
    /// What is fixed to a frame or an agent.
    Fittings(super::Fittings),
    /// The sea and the wind.
    Water(super::Water),
    /// A director's budget and cooldowns.
    Agenda(super::Agenda),
}
