//! The records of perception. Each is written only when it changes, and nothing is written of a
//! body that an agent merely does not see: [`State::sensed`](super::State::sensed) works that out.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Known, KnownNoise, Pose};
use crate::{AgentId, Name, TickRate};

/// A body as the senses find it in a tick, which is before it moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appearance {
    /// Whose.
    pub agent: AgentId,
    /// Where it is. With `None`, that is in each tick where the tick before left it.
    pub pose: Option<Pose>,
    /// The side that it is on.
    pub team: Option<Name>,
    /// How easy it is to see, from 0 to 1.
    pub visibility: f32,
    /// If it looks: the ids of those that it had rays for in this tick. With `None`, it has rays for
    /// all in the ticks in which its [`Sensor`] is due to look, and for none in the others.
    pub rays: Option<Range<AgentId>>,
}

/// An agent's senses, and the noises that it remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sensor {
    /// Whose.
    pub agent: AgentId,
    /// How far it sees, in meters.
    pub sight_range: f32,
    /// How far it keeps seeing.
    pub lose_sight_range: f32,
    /// The whole angle of its cone of sight, in degrees.
    pub field_of_view: f32,
    /// The cosine of the angle from the middle of that cone to its rim.
    pub rim: f32,
    /// Within this it also sees behind itself.
    pub near_radius: f32,
    /// How far above its position it looks from.
    pub eye_height: f32,
    /// The seconds in which it forgets.
    pub memory_time: f32,
    /// The rate at which its memories age.
    pub tick_rate: TickRate,
    /// The ticks from one look to the next.
    #[serde(default)]
    pub look_interval: u64,
    /// The ticks since the last one was due.
    #[serde(default)]
    pub since_look: u64,
    /// Whether it takes notice of most teams.
    pub notices: bool,
    /// The teams for which the opposite holds. `None` stands for the bodies that have no team.
    pub exceptions: Vec<Option<Name>>,
    /// With their ages in this tick, the latest last.
    pub noises: Vec<KnownNoise>,
}

/// An agent has come to see someone, has lost sight, or has other news.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// Who knows.
    pub agent: AgentId,
    /// What it knows in this tick. One that it sees is from then on where its [`Appearance`] says.
    pub known: Known,
}

/// How near an agent is to noticing a body that it does not see.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Awareness {
    /// Who looks.
    pub agent: AgentId,
    /// At whom.
    pub other: AgentId,
    /// How far it has got.
    pub stage: AwarenessStage,
    /// From 0 to 1.
    pub level: f32,
    /// What that changes by in each tick, until the next record.
    pub rate: f32,
}

/// How far an [`Awareness`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AwarenessStage {
    /// The body is seen now, or no awareness is left.
    Over,
    /// It is out of view.
    Draining,
    /// It is in plain view.
    Building,
    /// It has been noticed, and the reaction delay has not passed.
    Reacting,
}

/// A part of an agent's state that no longer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lapse {
    /// No senses are given its body.
    Appearance,
    /// It has lost its senses.
    Sensor,
    /// It has forgotten this agent.
    Contact(AgentId),
    /// The trace no longer [follows](super::Trace::follows) it, so all but who it is, where it is
    /// and how it looks.
    Details,
}
