//! A line of `--log`.

use serde::Serialize;
use wits::scenario::{Run, RunEvent};
use wits::{Quat, Vec3};

#[derive(Serialize)]
pub(super) struct Tick<'a> {
    tick: u64,
    agents: Vec<Agent<'a>>,
    /// A scenario's level stands still, so there are none.
    frames: [(); 0],
    events: &'a [RunEvent],
}

#[derive(Serialize)]
struct Agent<'a> {
    name: &'a str,
    position: Vec3,
    velocity: Vec3,
    rotation: Quat,
    status: &'static str,
    /// Only for an agent with a behavior.
    #[serde(skip_serializing_if = "Option::is_none")]
    doing: Option<Vec<&'a str>>,
}

impl<'a> Tick<'a> {
    pub(super) fn of(run: &'a Run) -> Self {
        let agents = run.world().agents().map(|agent| Agent {
            name: agent.name(),
            position: agent.position(),
            velocity: agent.velocity(),
            rotation: agent.rotation(),
            status: agent.status().name(),
            doing: run.world().brain(agent.id()).map(|brain| brain.doing().collect()),
        });
        Self {
            tick: run.world().tick(),
            agents: agents.collect(),
            frames: [],
            events: run.events(),
        }
    }
}
