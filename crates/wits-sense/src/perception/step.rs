//! One tick of perception.

use std::ops::Range;

use wits_core::prefetch;
use wits_core::trace::Trace;
use wits_core::{AgentId, Geometry, Vec3};

use super::contact::Fix;
use super::crowd::Crowd;
use super::observer::{News, Now, Observer};

use super::rays::{EVERYONE, FIRST_TURN, Rays};
use super::sharing::Letter;
use super::sight::SightScratch;
use super::{Aboard, Perception, Presence, SenseEvent};

/// Buffers that a step fills anew. A clone starts empty.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub(super) crowd: Crowd,
    sight: SightScratch,
    letters: Vec<Letter>,
    /// For a trace: whom each observer had rays for, unless it looked or rested as usual.
    pub(super) rays: Vec<Option<Range<AgentId>>>,
    /// For a trace: whether nothing can have changed for each, unless the host has edited it.
    pub(super) is_calm: Vec<bool>,
    pub(super) is_unedited: bool,
    pub(super) is_vouched_for: bool,
    /// The places of the observers, in the order in which they look.
    order: Vec<usize>,
    /// The events in that order, and then with their numbers in it.
    found: Vec<SenseEvent>,
    numbered: Vec<(AgentId, usize)>,
    pub(super) events: Vec<SenseEvent>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Perception {
    /// Runs one tick on the bodies as they are now, in any order and with each id once. A body
    /// whose position is not finite counts as absent. An agent whose own body is absent sees and
    /// hears nothing, and its memory goes on fading.
    ///
    /// With a trace, it records what has changed since it last told that trace, which must take no
    /// other `Perception`. From that, [`State::sensed`](wits_core::trace::State::sensed) gives what an
    /// agent knows, and why it does not see the bodies near it.
    ///
    /// Without one, it allocates only when there is more to keep than ever before.
    pub fn step(
        &mut self,
        bodies: impl IntoIterator<Item = Presence>,
        geometry: &dyn Geometry,
        trace: Option<&mut Trace>,
    ) {
        self.scratch.events.clear();
        if self.observers.is_empty() {
            self.hearing.clear();
            self.hurts.clear();
        } else {
            self.scratch.crowd.gather(bodies.into_iter(), &mut self.observers);
            self.feel();
            let rays = self.listen(geometry);
            self.look(geometry, self.settings.ray_budget - rays, trace.is_some());
        }
        if let Some(trace) = trace {
            self.explain(trace);
        }
        (self.scratch.is_unedited, self.scratch.is_vouched_for) = (true, false);
        self.tick = self.tick.saturating_add(1);
    }

    fn feel(&mut self) {
        let now =
            Now { tick: self.tick, rate: self.settings.tick_rate, relations: &self.relations };
        for hurt in self.hurts.drain(..) {
            let Ok(place) = self.observers.binary_search_by_key(&hurt.victim, |victim| victim.id)
            else {
                continue;
            };
            let culprit = hurt.attacker.filter(|&attacker| attacker != hurt.victim);
            let fix = culprit.and_then(|id| self.scratch.crowd.body(id)).map(|body| {
                let Presence { id, team, position, .. } = *body;
                let aboard = body.aboard.map(Aboard::at_rest);
                Fix { id, team, position, velocity: Vec3::ZERO, aboard, tick: now.tick }
            });
            let news = News::Damage { attacker: hurt.attacker, amount: hurt.amount, fix };
            self.observers[place].post(news, 0.0, now);
        }
    }

    /// Returns how many rays it took: at most half, with an odd one in every other tick.
    fn listen(&mut self, geometry: &dyn Geometry) -> u32 {
        let now =
            Now { tick: self.tick, rate: self.settings.tick_rate, relations: &self.relations };
        let budget = self.settings.ray_budget;
        let share = if self.tick.is_multiple_of(2) { budget.div_ceil(2) } else { budget / 2 };
        self.hearing.spread(&self.scratch.crowd, &mut self.observers, now);
        self.hearing.deliver(&mut self.observers, geometry, share, now)
    }

    /// Each agent looks, reacts, forgets and tells in one go, while its memory is in the cache.
    fn look(&mut self, geometry: &dyn Geometry, budget: u32, is_traced: bool) {
        let now =
            Now { tick: self.tick, rate: self.settings.tick_rate, relations: &self.relations };
        let Scratch {
            crowd,
            sight,
            letters,
            rays: granted,
            is_calm,
            order,
            found,
            numbered,
            events,
            ..
        } = &mut self.scratch;
        granted.resize(if is_traced { self.observers.len() } else { 0 }, None);
        is_calm.resize(granted.len(), false);
        let mut rays = Rays { geometry, left: budget, first: self.turn, next: None };
        found.clear();
        order.clear();
        match self.turn {
            Some((agent, _)) => {
                let first = self.observers.partition_point(|observer| observer.id < agent);
                order.extend((first..self.observers.len()).chain(0..first));
            }
            // While the rays suffice any order gives the same, and neighbors read the same memory.
            None => order.extend(crowd.sweep()),
        }
        for (number, &place) in order.iter().enumerate() {
            fetch_ahead(&self.observers, &order[number..]);
            let (observer, body) = (&mut self.observers[place], crowd.body_of(place));
            let (looks, was_short) = (observer.is_due_to_look(now), observer.is_short_of_rays);
            let held = |it: &Observer| (it.contacts.len(), it.noises.len());
            let before = (is_traced && !looks && observer.is_at_rest()).then(|| held(observer));
            if looks {
                observer.look_around(body, crowd, &mut rays, sight, now, found);
                observer.is_short_of_rays = rays.next.is_some();
            } else {
                observer.rest_eyes(sight, now, found);
            }
            if let Some(granted) = granted.get_mut(place) {
                let own = looks.then(|| rays.granted(observer.id));
                *granted = own.filter(|own| was_short || *own != EVERYONE);
            }
            observer.react(now, found);
            observer.fade(now, found);
            if let Some(is_calm) = is_calm.get_mut(place) {
                *is_calm = before == Some(held(observer));
            }
            if let Some(body) = body {
                observer.share(body, crowd, now, letters);
            }
        }
        // A sweep's order changes as agents move, so turns start from the lowest ids.
        self.turn = rays.next.map(|next| if self.turn.is_some() { next } else { FIRST_TURN });

        numbered.clear();
        numbered.extend(found.iter().map(SenseEvent::agent).zip(0..));
        numbered.sort_unstable();
        events.extend(numbered.iter().map(|&(_, number)| found[number]));

        // Posted last, so that the agents' order does not decide who hears a tick sooner.
        for (place, report, delay) in letters.drain(..) {
            self.observers[place].post(report, delay, now);
        }
    }
}

/// Asks for what the next observer holds, and for the one after it, whose lists come next time.
fn fetch_ahead(observers: &[Observer], places: &[usize]) {
    if let [_, next, after, ..] = *places {
        prefetch(&observers[after..=after]);
        prefetch(&observers[next].glimpses);
        prefetch(&observers[next].contacts);
    }
}
