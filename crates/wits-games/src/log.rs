//! One tick as plain data, which serializes as a line of `wits run --log`.

use std::borrow::Cow;

use serde::Serialize;
use wits::{Host, Placement, Quat, Vec3, World};

/// Where everyone is after a tick, in world space, and what happened in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Log<'a> {
    /// How many ticks have been run.
    pub tick: u64,
    /// Everyone who is in the game.
    pub agents: Vec<LogAgent<'a>>,
    /// The levels that move.
    pub frames: Vec<LogFrame<'a>>,
    /// In the order in which they happened.
    pub events: Vec<LogEvent<'a>>,
}

/// An agent in a [`Log`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogAgent<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where its feet are.
    pub position: Vec3,
    /// In meters a second.
    pub velocity: Vec3,
    /// The turn that takes -Z to the way it faces.
    pub rotation: Quat,
    /// Such as `moving`.
    pub status: &'a str,
    /// What its behavior is running, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doing: Option<Vec<&'a str>>,
}

/// A level that moves, in a [`Log`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogFrame<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
}

/// Something that happened, in a [`Log`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LogEvent<'a> {
    /// Such as `killed`.
    pub kind: &'a str,
    /// The agent that it happened to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<Cow<'a, str>>,
    /// Whom or what else it concerns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Cow<'a, str>>,
}

impl<'a> Log<'a> {
    /// A world's tick, agents and frames, with no events.
    pub fn of<H: Host>(world: &'a World<H>) -> Self {
        let agents = world.agents().map(|agent| LogAgent {
            name: agent.name(),
            position: agent.position(),
            velocity: agent.velocity(),
            rotation: agent.rotation(),
            status: agent.status().name(),
            doing: world.brain(agent.id()).map(|brain| brain.doing().collect()),
        });
        let frames = world.frames().map(|frame| {
            let Placement { position, rotation } = frame.placement();
            LogFrame { name: frame.name(), position, rotation }
        });
        Self {
            tick: world.tick(),
            agents: agents.collect(),
            frames: frames.collect(),
            events: Vec::new(),
        }
    }
}

impl<'a> LogEvent<'a> {
    /// An event that concerns nobody.
    pub fn new(kind: &'a str) -> Self {
        Self { kind, agent: None, name: None }
    }

    /// It happened to this agent.
    #[must_use]
    pub fn agent(self, agent: impl Into<Cow<'a, str>>) -> Self {
        Self { agent: Some(agent.into()), ..self }
    }

    /// It also concerns this agent or thing.
    #[must_use]
    pub fn name(self, name: impl Into<Cow<'a, str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}
