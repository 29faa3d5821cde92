//! What the host tells the senses between steps, and the part of a step that runs them.

use wits_core::trace::Trace;
use wits_core::{AgentId, Error, Geometry, Name};
use wits_decide::Host;
use wits_sense::{Aboard, InfluenceMap, Noise, Presence, Relation, Senses};

use super::frames::Frames;
use super::scenery::Scenery;
use super::settings::check_amount;
use super::walker::Walker;
use super::{Event, Pose, State, World, id_of};

impl<H: Host> World<H> {
    /// Gives an agent [`Senses`], or other ones, and it keeps what it knows. `None` takes them away,
    /// with all that it knows.
    pub fn set_senses(
        &mut self,
        id: AgentId,
        senses: impl Into<Option<Senses>>,
    ) -> Result<(), Error> {
        self.agent(id)?;
        let senses = senses.into();
        match senses {
            Some(senses) => self.state.perception.set_senses(id, senses)?,
            None => self.state.perception.remove_senses(id),
        }
        self.walker_mut(id)?.has_senses = senses.is_some();
        Ok(())
    }

    /// Says how easy an agent is to see, from 0 for not at all to the default of 1. It multiplies
    /// the range at which the agent is seen, and how fast it is noticed.
    pub fn set_visibility(&mut self, id: AgentId, visibility: f32) -> Result<(), Error> {
        check_visibility(visibility)?;
        self.walker_mut(id)?.visibility = visibility;
        Ok(())
    }

    /// Says how far above an agent's feet the point is that others must have a clear line to: less
    /// while it crouches. Default 1.6.
    pub fn set_visible_height(&mut self, id: AgentId, meters: f32) -> Result<(), Error> {
        check_amount("the visible height", meters)?;
        self.walker_mut(id)?.visible_height = meters;
        Ok(())
    }

    /// Puts an agent on another team, or on none. All who know of it learn that at once, and its
    /// brain goes on with the new team's blackboard and messages.
    pub fn set_team<'a>(
        &mut self,
        id: AgentId,
        team: impl Into<Option<&'a str>>,
    ) -> Result<(), Error> {
        let team = team.into().map(Name::new);
        self.walker_mut(id)?.team = team;
        self.state.perception.reveal_team(id, team);
        if let Ok(seat) = self.seat_mut(id) {
            seat.brain.set_team(team.unwrap_or_else(|| Name::new("")));
            seat.brain.wake();
        }
        Ok(())
    }

    /// Says how two teams regard each other, or a team itself.
    pub fn set_relation(&mut self, a: impl Into<Name>, b: impl Into<Name>, relation: Relation) {
        self.state.perception.set_relation(a, b, relation);
    }

    /// How two agents regard each other, by their teams.
    pub fn relation(&self, a: AgentId, b: AgentId) -> Result<Relation, Error> {
        Ok(self.state.perception.relation(self.agent(a)?.team(), self.agent(b)?.team()))
    }

    /// Makes a noise in the next step.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or its source has been despawned.
    pub fn make_noise(&mut self, noise: Noise) -> Result<(), Error> {
        noise.source.map(|source| self.agent(source)).transpose()?;
        self.state.perception.make_noise(noise)
    }

    /// Has an agent with senses feel damage in the next step, and learn where the attacker is. The
    /// attacker may be gone by now, as when its arrow outlives it.
    ///
    /// # Errors
    ///
    /// If the amount is negative or not finite, or the victim has been despawned.
    pub fn report_damage(
        &mut self,
        victim: AgentId,
        attacker: Option<AgentId>,
        amount: f32,
    ) -> Result<(), Error> {
        self.agent(victim)?;
        self.state.perception.report_damage(victim, attacker, amount)
    }

    /// Has every agent forget one at once and without an event, as when it is known to be dead.
    /// Otherwise a despawned agent is remembered like any that went out of sight.
    pub fn forget(&mut self, id: AgentId) {
        self.state.perception.forget(id);
    }

    /// Gives the world an influence map, or another one, which each step then advances. `None`
    /// takes it away. Its walls are the host's to keep up, with [`InfluenceMap::take_walls`].
    pub fn set_influence(&mut self, map: impl Into<Option<InfluenceMap>>) {
        self.state.influence = map.into();
    }

    /// The influence map, if one was [set](Self::set_influence).
    pub fn influence(&self) -> Option<&InfluenceMap> {
        self.state.influence.as_ref()
    }

    /// The influence map, to add layers to and to stamp.
    pub fn influence_mut(&mut self) -> Option<&mut InfluenceMap> {
        self.state.influence.as_mut()
    }
}

impl State {
    /// Runs the senses on the poses that the tick starts with, and advances the influence map. The
    /// host's geometry, if given, stands in for the world's own.
    pub(super) fn sense(&mut self, geometry: Option<&dyn Geometry>, trace: Option<&mut Trace>) {
        self.place_obstacles();
        let frames = &self.frames;
        let bodies =
            self.agents.iter().map(|(handle, walker)| walker.presence(id_of(handle), frames));
        let scenery = Scenery::new(self.level.as_ref(), &self.navigation, frames);
        self.perception.step(bodies, geometry.unwrap_or(&scenery), trace);
        if frames.have_been() {
            self.perception.carry(|id| Some(frames.get(id)?.placement));
            self.take_bearings();
        }
        self.events.extend(self.perception.events().iter().copied().map(Event::Sensed));
        if let Some(influence) = &mut self.influence {
            influence.step(self.settings.tick_rate);
        }
    }
}

impl Walker {
    #[inline]
    pub(super) fn presence(&self, id: AgentId, frames: &Frames) -> Presence {
        let Pose { position, velocity, rotation } = self.pose;
        let body = match frames.get(self.frame) {
            Some(frame) => Presence::new(id, frame.placement.to_world(position))
                .velocity(frame.placement.rotation * velocity)
                .rotation(frame.placement.rotation * rotation)
                .aboard(Aboard::new(frame.id, position, velocity)),
            None => Presence::new(id, position).velocity(velocity).rotation(rotation),
        };
        body.team(self.team).visibility(self.visibility).visible_height(self.visible_height)
    }
}

pub(super) fn check_visibility(visibility: f32) -> Result<(), Error> {
    if (0.0..=1.0).contains(&visibility) {
        return Ok(());
    }
    Err(Error::invalid(format!("the visibility is {visibility}, but must be from 0 to 1")))
}
