//! One tick's bodies, arranged to be found by id and by place.

use wits_core::AgentId;

use super::Presence;
use super::grid::Grid;
use super::observer::Observer;

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// Sorted by id, so that the host's order does not matter.
    pub(super) bodies: Vec<Presence>,
    /// Of the bodies' positions.
    pub(super) grid: Grid,
    /// The bodies again, in the order of a sweep, and for each body its place among those.
    swept: Vec<Presence>,
    swept_places: Vec<u32>,
    /// For each body, the place of its observer.
    observers: Vec<Option<u32>>,
    /// For each observer, the place of its body.
    own_bodies: Vec<Option<u32>>,
    /// The best hearing of any observer.
    pub(super) keenest_hearing: f32,
}

impl Crowd {
    /// Also tells the observers which teams they are on.
    pub(super) fn gather(
        &mut self,
        bodies: impl Iterator<Item = Presence>,
        observers: &mut [Observer],
    ) {
        self.bodies.clear();
        self.bodies.extend(bodies.filter_map(Presence::mended));
        self.bodies.sort_unstable_by_key(|body| body.id);
        self.bodies.dedup_by_key(|body| body.id);

        self.observers.clear();
        self.observers.resize(self.bodies.len(), None);
        self.own_bodies.clear();
        self.keenest_hearing = 0.0;
        let (mut place, mut ranges) = (0, 0.0);
        for (observer, index) in observers.iter_mut().zip(0..) {
            place += self.bodies[place..].iter().take_while(|body| body.id < observer.id).count();
            let body = self.bodies.get(place).filter(|body| body.id == observer.id);
            if let Some(body) = body {
                (observer.team, self.observers[place]) = (body.team, Some(index));
            }
            self.own_bodies.push(body.map(|_| place as u32));
            self.keenest_hearing = self.keenest_hearing.max(observer.senses.hearing);
            // A float's bits are nearly its logarithm. By their mean, one watchtower does not make
            // every cell huge.
            ranges += f64::from(observer.senses.keeping_range().max(4.0).to_bits());
        }
        let usual_range = f32::from_bits((ranges / observers.len().max(1) as f64) as u32);
        self.grid.fill(self.bodies.iter().map(|body| body.position), usual_range);

        self.swept.clear();
        self.swept_places.resize(self.bodies.len(), 0);
        self.grid.sweep().for_each(|index| {
            self.swept_places[index as usize] = self.swept.len() as u32;
            self.swept.push(self.bodies[index as usize]);
        });
    }

    /// The same as `bodies[index]`, but from beside its neighbors in memory.
    pub(super) fn near(&self, index: u32) -> &Presence {
        &self.swept[self.swept_places[index as usize] as usize]
    }

    pub(super) fn body(&self, id: AgentId) -> Option<&Presence> {
        self.bodies.get(self.bodies.binary_search_by_key(&id, |body| body.id).ok()?)
    }

    pub(super) fn body_of(&self, observer: usize) -> Option<&Presence> {
        self.own_bodies[observer].map(|index| self.near(index))
    }

    /// The place of every observer, with neighbors mostly next to each other.
    pub(super) fn sweep(&self) -> impl Iterator<Item = usize> {
        let absent = (0..self.own_bodies.len()).filter(|&place| self.own_bodies[place].is_none());
        self.grid.sweep().filter_map(|body| self.observer_of(body)).chain(absent)
    }

    pub(super) fn observer_of(&self, body: u32) -> Option<usize> {
        self.observers[body as usize].map(|place| place as usize)
    }
}
