//! Moves all agents among each other, on several threads when they are many.

use wits_core::{AgentId, ArenaPart, Error};
use wits_decide::Host;
use wits_motion::{Avoidance, Crowd, Passerby};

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
    pub(super) fn walk(&mut self, crowd: &mut Crowd) {
        crowd.gather(self.agents.iter().map(|(handle, walker)| walker.passerby(id_of(handle))));

        let (navigation, crossings, crowd) = (&*self.navigation, &self.crossings, &*crowd);
        let moment = |walker: &Walker| {
            let mesh = mesh_for(navigation, walker.clearance)?;
            Some(Moment { mesh, tick: self.tick, rate: self.settings.tick_rate })
        };
        for_each(self.agents.part_mut(), &|id, walker| {
            if let Some(moment) = moment(walker) {
                walker.walk(id, moment, crossings, crowd);
            }
        });
        // Events come in the agents' order, whichever thread walked them.
        for (handle, walker) in self.agents.iter_mut() {
            if let Some(moment) = walker.transit.and_then(|_| moment(walker)) {
                walker.status = walker.cross(id_of(handle), moment, &mut self.events);
            }
            walker.announce(id_of(handle), &mut self.events);
        }
    }
}

impl Walker {
    fn passerby(&self, id: AgentId) -> Passerby {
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

    /// Whether it is a player, or the like: the host moves it, and the world has no say in where.
    pub(super) fn is_heedless(&self) -> bool {
        self.is_moved_by_host && self.goal.is_none() && self.lead.is_none()
    }
}

fn for_each(part: ArenaPart<'_, Walker>, work: &(impl Fn(AgentId, &mut Walker) + Sync)) {
    /// Fewer agents than this are not worth waking a thread for.
    #[cfg(feature = "parallel")]
    const LEAST_SHARE: usize = 192;
    #[cfg(feature = "parallel")]
    if part.slots() >= 2 * LEAST_SHARE && rayon::current_num_threads() > 1 {
        let (first, second) = part.halves();
        rayon::join(|| for_each(first, work), || for_each(second, work));
        return;
    }
    part.values().for_each(|(handle, walker)| work(id_of(handle), walker));
}
