//! What an agent knows: its contacts, and the noises that it remembers.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Name, Vec3};

use super::{Aboard, Relation};

/// The way in which news came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sense {
    /// The body was seen.
    Sight,
    /// It made a noise.
    Hearing,
    /// It hurt the agent.
    Damage,
    /// A teammate told of it.
    Team,
}

impl Sense {
    /// The word that files and logs use, such as `sight`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sight => "sight",
            Self::Hearing => "hearing",
            Self::Damage => "damage",
            Self::Team => "team",
        }
    }
}

/// A body that an agent sees or remembers. It holds only what the senses have learned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// Who it is. The body may be gone by now.
    pub id: AgentId,
    /// The side that it was on.
    pub team: Option<Name>,
    /// How the agent's team regards that side now.
    pub relation: Relation,
    /// Whether the agent sees it now.
    pub is_visible: bool,
    /// What the latest news came by.
    pub sense: Sense,
    /// Where it was last known to be.
    pub position: Vec3,
    /// How it was moving over its ground then. Hearing and damage do not tell, and leave zero.
    pub velocity: Vec3,
    /// The same on the moving frame that it was on, which [carries](super::Perception::carry) both.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aboard: Option<Aboard>,
    /// How many seconds ago it was there.
    pub age: f32,
    /// 1 while it is seen. Then it falls evenly with age, and at 0 the contact is forgotten.
    pub confidence: f32,
    /// All the damage that it has done to the agent since it became a contact.
    pub damage: f32,
    pub(super) sensed_at: u64,
    /// The tick in which teammates were last told of it.
    pub(super) shared_at: Option<u64>,
    /// Whether there is news at first hand that they have not been told.
    pub(super) is_untold: bool,
}

impl Contact {
    /// Where it would be by now, had it kept its velocity for at most this many seconds. That may
    /// be inside a wall.
    pub fn predicted_position(&self, most_seconds: f32) -> Vec3 {
        self.position + self.velocity * self.age.min(most_seconds).max(0.0)
    }

    pub(super) fn fix(&self) -> Fix {
        let Self { id, team, position, velocity, aboard, sensed_at, .. } = *self;
        Fix { id, team, position, velocity, aboard, tick: sensed_at }
    }
}

/// A noise that an agent remembers: a place to look at, whether or not it knows who was there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeardNoise {
    /// What it sounded like.
    pub kind: Name,
    /// Where it was made.
    pub position: Vec3,
    /// The same on the moving frame that it was made on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aboard: Option<Aboard>,
    /// Whom it gave away.
    pub source: Option<AgentId>,
    /// From 1 at the ear to 0 at the edge of hearing.
    pub strength: f32,
    /// How many seconds ago it was made.
    pub age: f32,
    /// It falls evenly from 1 with age, and at 0 the noise is forgotten.
    pub confidence: f32,
    pub(super) made_at: u64,
}

/// Where a body was in one tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fix {
    pub(super) id: AgentId,
    pub(super) team: Option<Name>,
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) aboard: Option<Aboard>,
    pub(super) tick: u64,
}
