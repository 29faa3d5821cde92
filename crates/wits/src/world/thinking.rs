//! The part of a step in which brains think, and what they asked for is done.

use serde::{Deserialize, Serialize};
use wits_core::trace::Trace;
use wits_core::{AgentId, Controls, Error, FramePoint, Value, Vec3};
use wits_decide::{Audience, Host, Message, Turn};
use wits_sense::{SenseEvent, Stamp};

use super::desk::{Deed, Desk, Walk, Wish};
use super::minds::Seat;
use super::{Event, Goal, State, World, handle_of};

/// Where an agent's walk has ended, and whether events have told that it arrived, that it could not
/// get there, and that it is stuck.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Halt {
    position: Vec3,
    is_told: [bool; 3],
}

impl<H: Host> World<H> {
    /// Brains read the world as it was when they began, so their order matters only where they
    /// compete: for claims, budgets and their team's keys.
    pub(super) fn think(&mut self, game: &H::Context<'_>) {
        self.tell_brains();
        let (state, minds, trace) = (&self.state, &mut self.minds, &mut self.scratch.trace);
        let scratch = &mut minds.desk.scratch;
        (scratch.budget, scratch.is_short) = (state.settings.query_budget, false);
        scratch.trace = trace.as_ref().map(|_| Trace::new());
        let turn = minds.hub.next_turn(game).budget(state.settings.think_budget);
        let mut turn = turn.traced(trace.as_mut()).within(state, &mut minds.desk);

        for mut brain in minds.leaving.drain(..) {
            brain.stop(&mut turn);
            note_wish(&mut turn, brain.agent(), false);
        }
        let far_interval = state.settings.tick_rate.ticks_in(state.settings.far_interval);
        let count = minds.seats.len();
        let (first, mut left_out) = ((minds.first as usize).min(count), None);
        for slot in (first..count).chain(0..first) {
            let Some(Seat { brain, interval, edited, .. }) = &mut minds.seats[slot] else {
                continue;
            };
            if let Some(edited) = edited.take() {
                brain.reload(&edited, &mut turn);
            }
            let is_far = !minds.focus.is_empty() && state.is_far(brain.agent(), &minds.focus);
            brain.set_interval((*interval).max(if is_far { far_interval as u32 } else { 1 }));
            let (before, was_spent) = (brain.thought_at(), turn.is_spent());
            brain.tick(&mut turn);
            let has_thought = brain.thought_at() != before;
            let is_short = (has_thought || brain.is_paused())
                && note_wish(&mut turn, brain.agent(), has_thought);
            left_out = left_out.or((was_spent || is_short).then_some(slot as u32));
        }
        minds.first = left_out.unwrap_or(minds.first);
        if let (Some(trace), Some(queries)) = (trace, minds.desk.scratch.trace.take()) {
            queries.records().iter().for_each(|record| trace.push(record.clone()));
        }
        self.grant_wishes();
    }

    /// What an agent senses wakes its brain, and reaches it as a message.
    fn tell_brains(&mut self) {
        for event in self.state.perception.events() {
            let seat = self.minds.seats.get_mut(handle_of(event.agent()).slot());
            let Some(Some(seat)) = seat else { continue };
            seat.brain.wake();
            let (value, from): (Value, _) = match *event {
                SenseEvent::Heard { agent, position, source, .. } => {
                    let own = self.state.agents.get(handle_of(agent)).and_then(|it| it.frame);
                    (self.state.convert(position.into(), own).into(), source)
                }
                SenseEvent::Damaged { amount, attacker, .. } => (amount.into(), attacker),
                SenseEvent::Told { other, by, .. } => (other.into(), Some(by)),
                _ => (event.other().into(), None),
            };
            let mut message =
                Message::new(event.name(), Audience::Agent(event.agent())).value(value);
            message.from = from;
            self.minds.hub.send(message);
        }
    }

    /// Wakes those whose walks have ended, since one that thinks seldom should not stand about. A
    /// brain may try one walk over and over, so such an end is an event only once at one place.
    pub(super) fn note_halts(&mut self) {
        /// An agent that has moved so far has been on another walk.
        const ELSEWHERE: f32 = 0.5;
        let (agents, seats) = (&self.state.agents, &mut self.minds.seats);
        for seat in seats.iter_mut().flatten() {
            seat.halt.take_if(|halt| {
                let walker = agents.get(handle_of(seat.brain.agent()));
                walker.is_none_or(|walker| walker.pose.position.distance(halt.position) > ELSEWHERE)
            });
        }
        self.state.events.retain(|event| {
            let (agent, kind) = match *event {
                Event::Arrived { agent } => (agent, 0),
                Event::Unreachable { agent } => (agent, 1),
                Event::Stuck { agent } => (agent, 2),
                _ => return true,
            };
            let agent = handle_of(agent);
            let (Some(Some(seat)), Some(walker)) = (seats.get_mut(agent.slot()), agents.get(agent))
            else {
                return true;
            };
            seat.brain.wake();
            let halt = Halt { position: walker.pose.position, is_told: [false; 3] };
            let is_the_hosts = walker.pace.is_none();
            is_the_hosts
                || !std::mem::replace(&mut seat.halt.get_or_insert(halt).is_told[kind], true)
        });
    }

    fn grant_wishes(&mut self) {
        let mut wishes = std::mem::take(&mut self.minds.desk.scratch.wishes);
        for (id, wish) in wishes.drain(..) {
            // It fails only for an agent that is gone, whose last wish has no matter.
            let _ = self.grant(id, wish);
        }
        let (state, desk) = (&mut self.state, &mut self.minds.desk);
        desk.scratch.wishes = wishes;
        for (id, new) in desk.scratch.held.drain(..) {
            let Some(walker) = state.agents.get_mut(handle_of(id)) else { continue };
            let held = walker.held.get_or_insert_default();
            held.movement = if new.movement == Vec3::ZERO { held.movement } else { new.movement };
            held.turn = if new.turn == Vec3::ZERO { held.turn } else { new.turn };
            (held.facing, held.aim) = (new.facing.or(held.facing), new.aim.or(held.aim));
            (held.target, held.buttons) = (new.target.or(held.target), new.buttons | held.buttons);
        }
        desk.scratch.deeds.drain(..).for_each(|deed| state.carry_out(deed));
        desk.review_claims(|id| Some(state.agent(id).ok()?.place()));
    }

    /// A goal that the host has set stays until a brain wants another.
    fn grant(&mut self, id: AgentId, wish: Wish) -> Result<(), Error> {
        let walker = self.walker_mut(id)?;
        walker.keeps_formation = Some(wish.keeps_formation);
        walker.held.iter_mut().for_each(|held| **held = Controls::default());
        if self.grant_engagement(id, &wish)? {
            return Ok(());
        }
        match wish.walk {
            Some(Walk { to, frame, within, .. }) => {
                self.set_goal(id, Goal::from(FramePoint { frame, position: to }).within(within))?;
            }
            None if self.walker_mut(id)?.pace.is_some() => self.stop(id)?,
            None => {}
        }
        let walker = self.walker_mut(id)?;
        (walker.pace, walker.look_at) = (wish.walk.map(|walk| walk.pace), wish.look_at);
        Ok(())
    }
}

/// Files the wish of the brain that has just had its turn; one that is paused or stopped has none.
/// Gives whether the budget for queries has fallen short.
fn note_wish<H: Host>(turn: &mut Turn<'_, '_, H>, agent: AgentId, counts: bool) -> bool {
    turn.requests::<Desk>().is_some_and(|desk| {
        let wish = std::mem::take(&mut desk.scratch.wish);
        desk.scratch.wishes.push((agent, if counts { wish } else { Wish::default() }));
        desk.scratch.is_short
    })
}

impl State {
    fn is_far(&self, id: AgentId, focus: &[Vec3]) -> bool {
        let limit = self.settings.far_distance * self.settings.far_distance;
        let position = self.agent(id).map(|agent| agent.position());
        position.is_ok_and(|here| focus.iter().all(|point| point.distance_squared(here) > limit))
    }

    /// The actions have checked what they ask for, so nothing here is refused.
    fn carry_out(&mut self, deed: Deed) {
        let position = |id| Some(self.agent(id).ok()?.position());
        let _ = match deed {
            Deed::SetPhase { agent, phase } => return self.set_phase_of(agent, phase),
            Deed::Noise(noise) => self.perception.make_noise(noise),
            // The attacker went by what it believed. Whether it hits goes by what is true.
            Deed::Strike { attacker, victim, reach, damage } => {
                match position(attacker).zip(position(victim)) {
                    Some((from, to)) if from.distance(to) <= reach => {
                        self.perception.report_damage(victim, Some(attacker), damage)
                    }
                    _ => Ok(()),
                }
            }
            Deed::Stamp { layer, center, radius, strength } => {
                let stamp = Stamp::new(center, radius, strength).stopped_by_walls();
                self.influence.as_mut().map_or(Ok(()), |map| map.stamp(layer.as_str(), &stamp))
            }
        };
    }
}
