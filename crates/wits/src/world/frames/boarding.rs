//! Taking an agent from one frame to another.

use wits_core::{Error, ErrorKind, FrameId, FramePoint};
use wits_decide::Host;
use wits_motion::Intent;

use crate::world::agent::check_vector;
use crate::world::links::{Transit, Way};
use crate::world::orders::wide_mesh;
use crate::world::settings::check_amount;
use crate::world::step::mesh_for;
use crate::world::walker::rotation_facing;
use crate::world::{AgentId, AgentStatus, AgentView, State, World, handle_of};

impl<H: Host> World<H> {
    /// As [`warp`](Self::warp), to a point of any frame or of the still ground.
    ///
    /// # Errors
    ///
    /// If the agent or the frame is gone, the point is not finite, or no mesh there is wide enough.
    pub fn warp_to(&mut self, id: AgentId, to: impl Into<FramePoint>) -> Result<(), Error> {
        let to = self.admit_to(id, to.into())?;
        self.warp(id, to.position)
    }

    /// Has the world carry an agent in a straight line to a point of any frame, in so many seconds, as
    /// when a player climbs a ladder or is thrown overboard. It is on that frame from now on, and keeps
    /// its goal. The errors are those of [`warp_to`](Self::warp_to).
    pub fn leap(
        &mut self,
        id: AgentId,
        to: impl Into<FramePoint>,
        seconds: f32,
    ) -> Result<(), Error> {
        check_amount("the time", seconds)?;
        let (to, ticks) = (self.admit_to(id, to.into())?, self.tick_rate().ticks_in(seconds));
        let walker = self.walker_mut(id)?;
        walker.drop_route();
        walker.transit =
            Some(Transit::new(Way::Leap, [walker.pose.position, to.position], Some(ticks)));
        walker.status = AgentStatus::OnLink;
        Ok(())
    }

    /// An agent, if it is on the still ground.
    pub(in crate::world) fn ashore(&self, id: AgentId, deed: &str) -> Result<AgentView<'_>, Error> {
        let aboard = |frame: &str| {
            let message =
                format!("the agent is on the moving frame {frame:?}, so it cannot {deed}");
            Error::new(ErrorKind::Unsupported, message)
        };
        let agent = self.agent(id)?;
        agent.frame().map_or(Ok(agent), |frame| Err(aboard(frame.name())))
    }

    fn admit_to(&mut self, id: AgentId, to: FramePoint) -> Result<FramePoint, Error> {
        check_vector("the position", to.position)?;
        let state = &self.state;
        state.frames.require(to.frame)?;
        wide_mesh(
            state.frames.navigation(to.frame, &state.navigation),
            state.agent(id)?.clearance(),
        )?;
        self.state.change_frame(id, to.frame);
        Ok(to)
    }
}

impl State {
    /// Puts an agent's pose and goal into another frame's terms, with no footing there yet. It leaves
    /// its company and its line, which are things of the still ground.
    pub(in crate::world) fn change_frame(&mut self, id: AgentId, frame: Option<FrameId>) {
        if self.agents.get(handle_of(id)).is_none_or(|walker| walker.frame == frame) {
            return;
        }
        self.discharge(id);
        self.engagements.remove(id);
        let Some(walker) = self.agents.get_mut(handle_of(id)) else { return };
        let [old, new] = [walker.frame, frame].map(|it| self.frames.placement(it));
        let (pose, turn) = (&mut walker.pose, |way| new.turn_to_local(old.rotation * way));
        pose.position = new.to_local(old.to_world(pose.position));
        (pose.rotation, pose.velocity) =
            (rotation_facing(turn(pose.facing())), turn(pose.velocity));
        walker.goal = walker.goal.map(|goal| goal.pinned(walker.frame).seen_from(frame));
        (walker.frame, walker.intent) = (frame, Intent::STOP);
        (walker.body, walker.journey, walker.look_at, walker.lead) = (None, None, None, None);
        walker.held.iter_mut().for_each(|held| **held = Default::default());
        walker.drop_route();
        walker.pedestrian.reset();
        let mesh = mesh_for(self.frames.navigation(frame, &self.navigation), walker.clearance);
        walker.revision = mesh.map_or(u64::MAX, |mesh| mesh.revision());
    }

    /// Sets an agent down where it is.
    pub(super) fn settle(&mut self, id: AgentId) {
        let Some(walker) = self.agents.get_mut(handle_of(id)) else { return };
        match mesh_for(self.frames.navigation(walker.frame, &self.navigation), walker.clearance) {
            Some(mesh) => walker.restart_at(walker.pose.position, mesh),
            None => (walker.transit, walker.status) = (None, AgentStatus::OffMesh),
        }
    }
}
