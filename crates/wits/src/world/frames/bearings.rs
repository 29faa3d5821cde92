//! What an agent aboard knows, in the coordinates of its frame. Its brain thinks in those, so a behavior
//! works on a ship as it does on land.

use wits_core::Vec3;
use wits_sense::{Aboard, Contact, HeardNoise, Presence};

use super::Frame;
use crate::world::{AgentId, State, handle_of, id_of};

/// By the agents' slots. It follows from what they sense.
#[derive(Debug, Default)]
pub(in crate::world) struct Bearings(Vec<(Vec<Contact>, Vec<HeardNoise>)>);

impl Clone for Bearings {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Bearings {
    pub(in crate::world) fn of(&self, agent: AgentId) -> (&[Contact], &[HeardNoise]) {
        self.0
            .get(handle_of(agent).slot())
            .map_or((&[], &[]), |(contacts, noises)| (contacts, noises))
    }
}

impl State {
    pub(in crate::world) fn take_bearings(&mut self) {
        let riders = self.agents.iter().filter(|_| !self.frames.is_empty());
        for (handle, walker) in riders.filter(|(_, walker)| walker.has_senses) {
            let Some(frame) = self.frames.get(walker.frame) else { continue };
            let (id, all) = (id_of(handle), &mut self.bearings.0);
            all.resize_with(all.len().max(handle.slot() + 1), Default::default);
            let (contacts, noises) = &mut all[handle.slot()];
            self.perception.contacts(id).clone_into(contacts);
            for it in contacts {
                (it.position, it.velocity) = frame.localize(it.aboard, it.position, it.velocity);
            }
            self.perception.noises(id).clone_into(noises);
            for it in noises {
                it.position = frame.localize(it.aboard, it.position, Vec3::ZERO).0;
            }
        }
    }
}

impl Frame {
    /// What is on this very frame is taken as it is there, free of rounding far from the origin.
    fn localize(&self, aboard: Option<Aboard>, position: Vec3, velocity: Vec3) -> (Vec3, Vec3) {
        match aboard.filter(|it| it.frame == self.id) {
            Some(own) => (own.position, own.velocity),
            None => (self.placement.to_local(position), self.placement.turn_to_local(velocity)),
        }
    }

    pub(in crate::world) fn localize_body(&self, body: Presence) -> Presence {
        let (position, velocity) = self.localize(body.aboard, body.position, body.velocity);
        let mut body =
            body.velocity(velocity).rotation(self.placement.rotation.conjugate() * body.rotation);
        body.position = position;
        body
    }
}
