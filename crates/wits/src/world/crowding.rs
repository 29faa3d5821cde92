//! Moves all agents among each other, on several threads when they are many.

use wits_core::{AgentId, Error};
use wits_decide::Host;
use wits_motion::{Avoidance, Crowd, Passerby};

use super::round::Round;
use super::step::mesh_for;
use super::walker::{Moment, Walker};
use super::{State, World, id_of};

impl<H: Host> World<H> {
    /// Changes whom an agent avoids, and to whom it gives way.
    pub fn set_avoidance(&mut self, id: AgentId, avoidance: Avoidance) -> Result<(), Error> {
        self.walker_mut(id)?.pedestrian.avoidance = avoidance;
        Ok(())
    }
}

impl State {
    pub(super) fn walk(&mut self, crowd: &Crowd, round: &mut Round) {
        let (navigation, crossings) = (&*self.navigation, &self.crossings);
        let moment = |walker: &Walker| {
            let mesh = mesh_for(navigation, walker.clearance)?;
            Some(Moment { mesh, tick: self.tick, rate: self.settings.tick_rate })
        };
        let marked = round.make(&mut self.agents, &|id, walker| {
            if let Some(moment) = moment(walker) {
                walker.walk(id, moment, crossings, crowd);
            }
            walker.transit.is_some() || walker.status != walker.announced
        });
        // Events come in the agents' order, whichever thread walked them.
        let mut agents = self.agents.part_mut();
        for place in marked {
            let Some((handle, walker)) = agents.at(place) else { continue };
            if let Some(moment) = walker.transit.and_then(|_| moment(walker)) {
                walker.status = walker.cross(id_of(handle), moment, &mut self.events);
            }
            walker.announce(id_of(handle), &mut self.events);
        }
    }
}

impl Walker {
    pub(super) fn passerby(&self, id: AgentId) -> Passerby {
        let limits = self.limits;
        match &self.body {
            Some(body) if self.transit.is_none() && !self.is_heedless() => {
                self.pedestrian.passerby(id, body.position(), body.velocity(), limits)
            }
            _ => self
                .pedestrian
                .passerby(id, self.pose.position, self.pose.velocity, limits)
                .heedless(),
        }
    }

    /// Whether it is a player, or the like: the world has no say in where it goes.
    pub(super) fn is_heedless(&self) -> bool {
        self.stick().is_some()
            || self.is_moved_by_host && self.goal.is_none() && self.lead.is_none()
    }
}
