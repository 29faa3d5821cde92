//! What the host does to agents between steps.

use std::sync::Arc;

use wits_core::{Error, ErrorKind, FrameId, Vec3};
use wits_decide::Host;
use wits_motion::Limits;
use wits_nav::{FeatureId, Filter, Link, NavMesh, NavMeshSet};
use wits_sense::Senses;

use super::agent::{Target, check_vector};
use super::links::Way;
use super::settings::check_amount;
use super::step::mesh_for;
use super::walker::{Moment, Walker};
use super::{Agent, AgentId, AgentStatus, Crossing, Goal, Pose, World, handle_of, id_of, stale};

/// The gap that a follower leaves by default between itself and its leader.
const FOLLOWING_GAP: f32 = 0.25;
/// A point goal that is set anew within this distance is the same goal on the move.
const GOAL_STRIDE: f32 = 2.0;

impl<H: Host> World<H> {
    /// Adds an agent, on the ground nearest to its position. If there is none, its status says so.
    ///
    /// # Errors
    ///
    /// If a number is out of range, no mesh is wide enough, the tag is taken, its frame or its
    /// goal is gone, or a key does not fit the behavior.
    pub fn spawn(&mut self, mut agent: Agent) -> Result<AgentId, Error> {
        check_vector("the facing", agent.facing)?;
        check_amount("the clearance", agent.clearance)?;
        self.state.frames.require(agent.frame)?;
        let navigation = self.state.frames.navigation(agent.frame, &self.state.navigation);
        let radius =
            agent.radius.or(navigation.meshes().first().map(NavMesh::radius)).unwrap_or(0.0);
        let (mind, team) = (std::mem::take(&mut agent.mind), agent.team);
        // The id is not known yet, and nothing may be added before all has been checked.
        let interval = self.interval_of(mind.think_every)?;
        let has_brain = self.brain_of(&mind, AgentId::from_bits(0), team)?.is_some();
        let (goal, senses) = (agent.goal, agent.senses.or(has_brain.then(Senses::default)));
        senses.as_ref().map_or(Ok(()), Senses::check)?;
        let mut walker = Walker::new(agent, radius);
        walker.check()?;
        walker.goal = goal.map(|goal| self.resolve(goal, radius, walker.frame)).transpose()?;
        let (mesh, tag) = (wide_mesh(navigation, walker.clearance)?, walker.tag);
        if let Some(tag) = tag.filter(|tag| self.state.tags.contains_key(tag)) {
            return Err(Error::invalid(format!("another agent already has the tag {tag}")));
        }

        walker.revision = mesh.revision();
        walker.restart_at(walker.pose.position, mesh);
        let id = id_of(self.state.agents.insert(walker));
        self.state.is_untouched = false;
        if let Some(tag) = tag {
            Arc::make_mut(&mut self.state.tags).insert(tag, id);
        }
        self.set_senses(id, senses)?;
        if let Some(brain) = self.brain_of(&mind, id, team)? {
            self.minds.seat(brain, interval);
        }
        Ok(id)
    }

    /// Removes an agent. Those that follow it get an [`Event::GoalLost`](crate::Event::GoalLost).
    /// Its claim is freed now, and its actions end in the next step.
    /// Those that know of it remember it, unless they are made to [`forget`](Self::forget).
    pub fn despawn(&mut self, id: AgentId) -> Result<(), Error> {
        self.state.is_untouched = false;
        self.state.discharge(id);
        if let Some(tag) = self.state.agents.remove(handle_of(id)).ok_or_else(|| stale(id))?.tag {
            Arc::make_mut(&mut self.state.tags).remove(&tag);
        }
        self.state.engagements.remove(id);
        self.state.perception.remove_senses(id);
        self.minds.unseat(id);
        Ok(())
    }

    /// Sends an agent to a [`Vec3`], an [`AgentId`] or a [`Goal`]. It is cheap to call in every
    /// tick, with the same goal or with a point that moves. A [`Vec3`] is a point of the ground that
    /// the agent is on, and a [`FramePoint`](crate::FramePoint) one of any.
    pub fn set_goal(&mut self, id: AgentId, goal: impl Into<Goal>) -> Result<(), Error> {
        let agent = self.agent(id)?;
        let goal = self.resolve(goal.into(), agent.radius(), agent.walker.frame)?;
        if goal.target == Target::Agent(id) {
            return Err(Error::invalid("an agent cannot follow itself"));
        }
        let walker = self.walker_mut(id)?;
        walker.pace = None;
        match walker.goal.replace(goal) {
            Some(old) if old == goal => return Ok(()),
            Some(Goal { target: Target::Point(old), within, frame })
                if (within, frame) == (goal.within, goal.frame)
                    && matches!(goal.target, Target::Point(new) if new.distance(old) <= GOAL_STRIDE) =>
                {}
            _ => {
                walker.journey = None;
                walker.drop_plan();
                walker.announced = walker.announced.unless_concluded();
            }
        }
        if walker.status == AgentStatus::Arrived {
            walker.announced = walker.announced.unless_concluded();
        }
        walker.review_status();
        Ok(())
    }

    /// Takes an agent's goal away. It brakes, or first finishes the link that it is on.
    pub fn stop(&mut self, id: AgentId) -> Result<(), Error> {
        let walker = self.walker_mut(id)?;
        (walker.goal, walker.pace, walker.journey) = (None, None, None);
        walker.drop_route();
        walker.review_status();
        Ok(())
    }

    /// Gives the still ground other meshes, as after a bake in the background. Its agents go on from the
    /// nearest ground of those, and search anew. The ids of the old areas, obstacles and links mean nothing.
    pub fn set_navigation(&mut self, navigation: impl Into<NavMeshSet>) {
        let state = &mut self.state;
        (state.navigation, state.is_untouched) = (Arc::new(navigation.into()), false);
        state.crossings.clear();
        let still = state.agents.iter().filter(|(_, walker)| walker.frame.is_none());
        for handle in still.map(|(handle, _)| handle).collect::<Vec<_>>() {
            let Some(walker) = state.agents.get_mut(handle) else { continue };
            walker.journey = None;
            mesh_for(&state.navigation, walker.clearance)
                .into_iter()
                .for_each(|it| walker.change_mesh(it));
        }
    }

    /// Says where the host has moved an agent. It keeps its route as long as it can walk to the
    /// next corner. On a frame, the pose is in that frame's coordinates.
    ///
    /// For an agent that the world moves this is a push: it goes on from the ground nearest to the
    /// pose, with the pose's velocity. While an agent waits for the host at a link, the pose may be
    /// anywhere.
    pub fn set_pose(&mut self, id: AgentId, pose: Pose) -> Result<(), Error> {
        pose.check()?;
        let (walker, moment) = self.walker_on_mesh(id)?;
        if walker.is_with_host() {
            walker.pose = pose;
            return Ok(());
        }
        if walker.transit.is_some() {
            walker.restart_at(pose.position, moment.mesh);
        }
        let had_ground = walker.body.is_some();
        walker.push_to(pose, moment.mesh);
        if had_ground != walker.body.is_some() {
            walker.review_status();
        }
        Ok(())
    }

    /// Puts an agent at rest somewhere else on its ground, also from a link. It keeps its goal and
    /// searches anew.
    pub fn warp(&mut self, id: AgentId, position: Vec3) -> Result<(), Error> {
        check_vector("the position", position)?;
        let (walker, moment) = self.walker_on_mesh(id)?;
        walker.restart_at(position, moment.mesh);
        Ok(())
    }

    /// Changes what an agent's body can do.
    pub fn set_limits(&mut self, id: AgentId, limits: Limits) -> Result<(), Error> {
        limits.check()?;
        let walker = self.walker_mut(id)?;
        walker.limits = limits;
        walker.body.as_mut().map_or(Ok(()), |body| body.set_limits(limits))
    }

    /// Moves an agent to the mesh for another [clearance](Agent::clearance), on the nearest ground
    /// there. It searches anew.
    pub fn set_clearance(&mut self, id: AgentId, meters: f32) -> Result<(), Error> {
        check_amount("the clearance", meters)?;
        let clearance = meters.max(self.agent(id)?.radius());
        let state = &mut self.state;
        state.is_untouched = false;
        let walker = state.agents.get_mut(handle_of(id)).ok_or_else(|| stale(id))?;
        let navigation = state.frames.navigation(walker.frame, &state.navigation);
        let mesh = wide_mesh(navigation, clearance)?;
        let old = std::mem::replace(&mut walker.clearance, clearance);
        if navigation.size_for(old) != navigation.size_for(clearance) {
            walker.change_mesh(mesh);
        }
        Ok(())
    }

    /// Changes what ground and links cost an agent, which then searches anew.
    pub fn set_filter(&mut self, id: AgentId, filter: Filter) -> Result<(), Error> {
        let (walker, moment) = self.walker_on_mesh(id)?;
        if walker.filter != filter {
            (walker.filter, walker.journey) = (filter, None);
            walker.drop_plan();
            if walker.transit.is_none() {
                walker.keep_footing(moment.mesh);
            }
            walker.review_status();
        }
        Ok(())
    }

    /// Says how agents get across a link. Those that [hand over](Agent::hands_over_links) at every
    /// link still do.
    pub fn set_crossing(&mut self, link: FeatureId<Link>, crossing: Crossing) -> Result<(), Error> {
        if let Crossing::Timed(seconds) = crossing {
            check_amount("the duration", seconds)?;
        }
        if self.state.navigation.get(link).is_none() {
            return Err(Error::new(ErrorKind::StaleHandle, "the link has been removed"));
        }
        self.state.crossings.insert(link, crossing);
        Ok(())
    }

    /// Reports that the host has taken an agent across the link or gangway where it handed over. It
    /// goes on from the far end. If the frame there is gone, that is an error.
    pub fn finish_link(&mut self, id: AgentId) -> Result<(), Error> {
        if let Some(Way::Onto(frame)) = self.walker_with_host(id)?.0.transit.map(|it| it.way) {
            self.state.frames.require(frame)?;
            self.state.change_frame(id, frame);
        }
        let (walker, moment) = self.walker_with_host(id)?;
        walker.land(0.0, moment);
        Ok(())
    }

    /// Reports that an agent did not get across the link where it handed over. After half a second
    /// it searches again from its last pose, and may choose the same link: to prevent that, switch
    /// the link off or change the agent's filter.
    pub fn fail_link(&mut self, id: AgentId) -> Result<(), Error> {
        let (walker, moment) = self.walker_with_host(id)?;
        walker.abandon_link(moment);
        Ok(())
    }

    /// Checks a goal, and fills in its stop distance.
    fn resolve(&self, goal: Goal, radius: f32, own: Option<FrameId>) -> Result<Goal, Error> {
        goal.check()?;
        self.state.frames.require(goal.frame.and_then(|ground| ground.0))?;
        let usual = match goal.target {
            Target::Point(_) => 0.0,
            Target::Agent(leader) => radius + self.agent(leader)?.radius() + FOLLOWING_GAP,
        };
        Ok(goal.within(goal.within.unwrap_or(usual)).seen_from(own))
    }

    pub(super) fn walker_mut(&mut self, id: AgentId) -> Result<&mut Walker, Error> {
        self.state.is_untouched = false;
        self.state.agents.get_mut(handle_of(id)).ok_or_else(|| stale(id))
    }

    fn walker_on_mesh(&mut self, id: AgentId) -> Result<(&mut Walker, Moment<'_>), Error> {
        let state = &mut self.state;
        state.is_untouched = false;
        let walker = state.agents.get_mut(handle_of(id)).ok_or_else(|| stale(id))?;
        let mesh =
            wide_mesh(state.frames.navigation(walker.frame, &state.navigation), walker.clearance)?;
        Ok((walker, Moment { mesh, tick: state.tick, rate: state.settings.tick_rate }))
    }

    fn walker_with_host(&mut self, id: AgentId) -> Result<(&mut Walker, Moment<'_>), Error> {
        let (walker, moment) = self.walker_on_mesh(id)?;
        if walker.is_with_host() {
            return Ok((walker, moment));
        }
        Err(Error::invalid(format!(
            "the agent has not handed over at a link: its status is {}",
            walker.status
        )))
    }
}

impl AgentStatus {
    /// What counts as announced for a new goal, whose end is news even if it is the same as before.
    fn unless_concluded(self) -> Self {
        if matches!(self, Self::Arrived | Self::Unreachable) { Self::Idle } else { self }
    }
}

pub(super) fn wide_mesh(navigation: &NavMeshSet, radius: f32) -> Result<&NavMesh, Error> {
    mesh_for(navigation, radius).ok_or_else(|| {
        let widest = navigation.meshes().last().map_or(0.0, NavMesh::radius);
        Error::invalid(format!(
            "the agent's radius is {radius}, but the widest navmesh is for {widest}"
        ))
        .with_help(format!("bake a navmesh with radius {radius} as well"))
    })
}
