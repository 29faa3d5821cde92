//! The changes that a scenario makes while it runs.

use std::sync::Arc;

use wits_core::{Error, ErrorKind, FramePoint, Name, Value, Vec3};
use wits_decide::{Audience, Message};
use wits_nav::{Area, Level, Obstacle};
use wits_sense::Noise;

use super::props::{Prop, Props};
use crate::{AgentId, Goal, World};

/// A change, and the tick that starts with it.
#[derive(Debug)]
pub(super) struct Cue {
    pub(super) tick: u64,
    pub(super) change: Change,
}

#[derive(Debug)]
pub(super) enum Change {
    AddArea(Option<Arc<str>>, Area),
    AddObstacle(Option<Arc<str>>, Obstacle),
    /// The obstacle as it is after the move.
    MoveObstacle(Arc<str>, Obstacle),
    Remove(Arc<str>),
    SwitchLink(Arc<str>, bool),
    RemovePart(Arc<str>),
    SetGoal(AgentId, Option<Goal>),
    Warp(AgentId, Vec3),
    WarpTo(AgentId, FramePoint),
    /// With `true`, it is made where its source is by then.
    Noise(Noise, bool),
    Damage {
        victim: AgentId,
        attacker: Option<AgentId>,
        amount: f32,
    },
    Send(Message),
    SetKey(AgentId, Name, Value),
    SetTeamKey(Name, Name, Value),
    Pause(AgentId, bool),
    RemoveAgent(AgentId),
}

impl Change {
    pub(super) fn apply(
        &self,
        world: &mut World,
        props: &mut Props,
        level: &mut Option<Level>,
    ) -> Result<(), Error> {
        // The timeline was checked against the names, so only a forged save can lack one.
        let lost = |name: &str| {
            Error::new(ErrorKind::Damaged, format!("the run has lost track of {name:?}"))
        };
        match self {
            Self::AddArea(name, area) => {
                let id = world.navigation_mut().add(area.clone())?;
                props.extend(name.clone().map(|name| (name, Prop::Area(id))));
            }
            Self::AddObstacle(name, obstacle) => {
                let id = world.navigation_mut().add(obstacle.clone())?;
                props.extend(name.clone().map(|name| (name, Prop::Obstacle(id))));
            }
            Self::MoveObstacle(name, obstacle) => match props.get(name) {
                Some(&Prop::Obstacle(id)) => world.navigation_mut().set(id, obstacle.clone())?,
                _ => return Err(lost(name)),
            },
            Self::Remove(name) => match props.remove(name).ok_or_else(|| lost(name))? {
                Prop::Area(id) => drop(world.navigation_mut().remove(id)?),
                Prop::Obstacle(id) => drop(world.navigation_mut().remove(id)?),
                Prop::Link(id) => drop(world.navigation_mut().remove(id)?),
            },
            Self::SwitchLink(name, enabled) => match props.get(name) {
                Some(&Prop::Link(id)) => world.navigation_mut().switch_link(id, *enabled)?,
                _ => return Err(lost(name)),
            },
            Self::RemovePart(name) => {
                let level = level.as_mut().ok_or_else(|| lost(name))?;
                let changed = level.remove(name)?;
                world.navigation_mut().rebake(level, changed)?;
                world.set_level(level);
            }
            Self::SetGoal(agent, Some(goal)) => world.set_goal(*agent, *goal)?,
            Self::SetGoal(agent, None) => world.stop(*agent)?,
            Self::Warp(agent, position) => world.warp(*agent, *position)?,
            Self::WarpTo(agent, place) => world.warp_to(*agent, *place)?,
            Self::Noise(noise, is_at_source) => {
                let mut noise = *noise;
                if let Some(source) = noise.source.filter(|_| *is_at_source) {
                    noise.position = world.agent(source)?.position();
                }
                world.make_noise(noise)?;
            }
            Self::Damage { victim, attacker, amount } => {
                world.report_damage(*victim, *attacker, *amount)?;
            }
            Self::Send(message) => world.send(message.clone()),
            // A behavior that was edited while it ran may have lost the key, and has no use for it.
            Self::SetKey(agent, key, value) => {
                drop(world.set_key(*agent, key.as_str(), value.clone()))
            }
            Self::SetTeamKey(team, key, value) => world.set_team_value(*team, *key, value.clone()),
            Self::Pause(agent, is_paused) => world.set_paused(*agent, *is_paused)?,
            Self::RemoveAgent(agent) => world.despawn(*agent)?,
        }
        Ok(())
    }

    /// Whether it may move the edges of the mesh.
    pub(super) fn moves_walls(&self) -> bool {
        matches!(
            self,
            Self::AddObstacle(..) | Self::MoveObstacle(..) | Self::Remove(_) | Self::RemovePart(_)
        )
    }

    /// Its key in the file, and what and whom it concerns.
    pub(super) fn summary(&self) -> (&'static str, Option<Arc<str>>, Option<AgentId>) {
        let shared = |name: Name| Some(name.as_str().into());
        match self {
            Self::AddArea(name, _) => ("add_area", name.clone(), None),
            Self::AddObstacle(name, _) => ("add_obstacle", name.clone(), None),
            Self::MoveObstacle(name, _) => ("move_obstacle", Some(name.clone()), None),
            Self::Remove(name) => ("remove", Some(name.clone()), None),
            Self::SwitchLink(name, _) => ("switch_link", Some(name.clone()), None),
            Self::RemovePart(name) => ("remove_part", Some(name.clone()), None),
            Self::SetGoal(agent, _) => ("set_goal", None, Some(*agent)),
            Self::Warp(agent, _) | Self::WarpTo(agent, _) => ("warp", None, Some(*agent)),
            Self::Noise(noise, _) => ("noise", shared(noise.kind), noise.source),
            Self::Damage { victim, .. } => ("damage", None, Some(*victim)),
            Self::Send(Message { name, to: Audience::Agent(agent), .. }) => {
                ("send", shared(*name), Some(*agent))
            }
            Self::Send(message) => ("send", shared(message.name), None),
            Self::SetKey(agent, key, _) => ("set_key", shared(*key), Some(*agent)),
            Self::SetTeamKey(_, key, _) => ("set_key", shared(*key), None),
            Self::Pause(agent, true) => ("pause", None, Some(*agent)),
            Self::Pause(agent, false) => ("resume", None, Some(*agent)),
            Self::RemoveAgent(agent) => ("remove_agent", None, Some(*agent)),
        }
    }
}
