//! Moves all agents among each other, on several threads when they are many.

use wits_core::{AgentId, Error};
use wits_decide::Host;
use wits_motion::{Avoidance, Crowd, Passerby};

use super::links::Crossings;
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

/// Agents avoid only those on the same ground.
#[derive(Debug, Default)]
pub(super) struct Crowds {
    still: Crowd,
    /// By the places of the frames, each with those who are about to be gathered into it.
    aboard: Vec<(Crowd, Vec<Passerby>)>,
}

impl Crowds {
    pub(super) fn gather(
        &mut self,
        frames: usize,
        everyone: impl Iterator<Item = (Option<usize>, Passerby)>,
    ) {
        self.aboard.resize_with(self.aboard.len().max(frames), Default::default);
        self.still.gather(everyone.filter_map(|(frame, passerby)| {
            let Some(frame) = frame else { return Some(passerby) };
            self.aboard[frame].1.push(passerby);
            None
        }));
        for (crowd, riders) in self.aboard.iter_mut().filter(|(_, riders)| !riders.is_empty()) {
            crowd.gather(riders.drain(..));
        }
    }
}

impl State {
    pub(super) fn walk(&mut self, crowds: &Crowds, round: &mut Round) {
        /// A deck's links have ids of their own, which the host's crossings are not for.
        static NO_CROSSINGS: Crossings = Crossings::new();
        let (navigation, frames) = (&*self.navigation, &self.frames);
        let moment = |walker: &Walker| {
            let mesh = mesh_for(frames.navigation(walker.frame, navigation), walker.clearance)?;
            Some(Moment { mesh, tick: self.tick, rate: self.settings.tick_rate })
        };
        let marked = round.make(&mut self.agents, &|id, walker| {
            let (crossings, crowd) = match walker.frame.and_then(|frame| frames.place_of(frame)) {
                Some(frame) => (&NO_CROSSINGS, &crowds.aboard[frame].0),
                None => (&self.crossings, &crowds.still),
            };
            if let Some(moment) = moment(walker) {
                walker.walk(id, moment, (crossings, frames), crowd);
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
