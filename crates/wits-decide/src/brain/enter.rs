//! Starting a node, and going on with one that has no running child.

use super::Tip;
use super::run::{Go, Run};
use crate::program::{Deed, Dispatch, Id, Op, Policy, Recipient, Trigger};
use crate::{Audience, Host, Message, Status};

impl<H: Host> Run<'_, '_, '_, H> {
    #[inline]
    pub(super) fn enter(&mut self, id: Id) -> Go {
        let (now, child, stay) = (self.now(), Go::Enter(id + 1), Go::Stay(Tip::At(id)));
        match &self.program.node(id).op {
            Op::Scope | Op::Sequence { .. } | Op::Option | Op::Outcome(_) => child,
            Op::Selector { watched: 0, .. } => child,
            Op::Selector { .. } => {
                (*self.word(id, 0), *self.word(id, 1)) = (0, 0);
                child
            }
            Op::Random { weights } => {
                *self.word(id, 0) = 0;
                self.draw(id, weights)
            }
            Op::Parallel(policy) => self.tick_parallel(id, *policy),
            Op::Utility(set) => self.choose(id, set),
            Op::Machine { initial, has_history } => self.enter_machine(id, *initial, *has_history),
            Op::State(state) => self.enter_state(id, state),

            Op::Guard { condition, .. } if self.holds(*condition, false) => child,
            Op::Guard { condition, .. } => self.refuse(id, *condition),
            Op::Cooldown(_) if *self.lasting(id) <= now => child,
            Op::Cooldown(_) => self.fail(id, |run| run.cooling(id)),
            Op::Finally => {
                *self.word(id, 0) = 0;
                child
            }
            Op::Service(every) => {
                *self.word(id, 0) = now;
                self.serve(id, *every);
                Go::Enter(self.program.node(id + 1).end)
            }
            Op::Pause(condition) => {
                let is_paused = self.holds(*condition, false);
                *self.word(id, 0) = if is_paused { now.saturating_add(1) } else { 0 };
                if is_paused { Go::Stay(Tip::Before(id + 1)) } else { child }
            }
            Op::Loop { .. } => {
                (*self.word(id, 0), *self.word(id, 1)) = (now, 0);
                child
            }
            Op::Timeout(seconds) => {
                *self.word(id, 0) = self.after(self.number(*seconds));
                child
            }

            Op::Check(condition) if self.holds(*condition, false) => Go::Ended(id, true),
            Op::Check(condition) => self.refuse(id, *condition),
            Op::Wait { seconds, vary } => {
                let most = vary.map(|vary| self.number(vary));
                let change = most.map_or(0.0, |most| self.mind.random.range(-most, most));
                *self.word(id, 0) = self.after(self.number(*seconds) + change);
                self.proceed(id)
            }
            // A message that came before the wait began is not the one that it waits for.
            Op::Idle | Op::Await(_) => stay,
            Op::Set(slot, value) => {
                self.write(slot, self.reckon(|reckoner| reckoner.value(*value)));
                Go::Ended(id, true)
            }
            Op::Send(dispatch) => self.send(id, dispatch),
            Op::Action(deed) => {
                *self.word(id, 0) = now;
                self.tick_action(id, deed).result().map_or(stay, |result| Go::Ended(id, result))
            }
        }
    }

    /// Enters a node that was put off until this thought.
    pub(super) fn enter_late(&mut self, id: Id) -> Go {
        let parent = self.program.node(id).parent;
        if id != 0 && matches!(self.program.node(parent).op, Op::Loop { .. }) {
            *self.word(parent, 0) = self.now();
        }
        Go::Enter(id)
    }

    /// Goes on with anything but an action.
    #[inline(never)]
    pub(super) fn proceed(&mut self, id: Id) -> Go {
        let (now, stay) = (self.now(), Go::Stay(Tip::At(id)));
        match &self.program.node(id).op {
            Op::Wait { .. } if *self.word(id, 0) <= now => Go::Ended(id, true),
            Op::Await(trigger) if self.receive(trigger) => Go::Ended(id, true),
            Op::Parallel(policy) => self.tick_parallel(id, *policy),
            Op::State(state) => self.transition(id, state).unwrap_or(stay),
            // An edit has taken away the rest of it.
            Op::Sequence { .. } => Go::Ended(id, true),
            _ => stay,
        }
    }

    #[inline(always)]
    pub(super) fn tick_action(&mut self, id: Id, deed: &Deed<H>) -> Status {
        self.act(id, &deed.call, |slot, game, act| {
            // One call through a pointer, which is hard to predict, and not one through each.
            let Some(action) = slot else { return deed.starter.start(slot, game, act) };
            let status = action.proceed(game, act);
            if status != Status::Running {
                *slot = None;
            }
            status
        })
    }

    /// Ticks the children in order, and stops as soon as the result is certain.
    fn tick_parallel(&mut self, id: Id, policy: Policy) -> Go {
        let children = self.program.children(id);
        let (mut successes, mut hopes) = (0, children.clone().count());
        for child in children.clone() {
            match *self.tip(child) {
                Tip::Ended(true) => successes += 1,
                Tip::Ended(false) => hopes -= 1,
                _ => {}
            }
        }
        for child in children {
            let is_fresh = !matches!(self.tip(child), Tip::Ended(_));
            let Some(result) = self.tick_lane(child) else { continue };
            successes += usize::from(is_fresh && result);
            hopes -= usize::from(is_fresh && !result);
            let outcome = match policy {
                Policy::Successes(needed) if successes >= needed.into() => true,
                Policy::Successes(needed) if hopes < needed.into() => false,
                Policy::Race => result,
                Policy::Main if child == id + 1 => result,
                _ => continue,
            };
            self.release(id, "the parallel node has ended");
            return Go::Ended(id, outcome);
        }
        Go::Stay(Tip::At(id))
    }

    /// Enters one of the children that have not been tried, by weight.
    pub(super) fn draw(&mut self, id: Id, weights: &[f32]) -> Go {
        let tried = *self.word(id, 0);
        let children = (0..).zip(self.program.children(id)).zip(weights);
        let left =
            children.filter(|&((place, _), &weight)| tried >> place & 1 == 0 && weight > 0.0);
        let Some((mut drawn, _)) = left.clone().last() else { return Go::Ended(id, false) };
        let mut rest =
            self.mind.random.unit() * left.clone().map(|(_, weight)| weight).sum::<f32>();
        for (child, weight) in left {
            rest -= weight;
            if rest < 0.0 {
                drawn = child;
                break;
            }
        }
        *self.word(id, 0) |= 1_u64 << drawn.0;
        Go::Enter(drawn.1)
    }

    /// Whether the message has come. If it has, its value and its sender go into their keys.
    pub(super) fn receive(&mut self, trigger: &Trigger) -> bool {
        let Some(message) = self.mind.memory.inbox().find(trigger.name) else { return false };
        let parts =
            [(&trigger.into, message.value.clone()), (&trigger.sender, message.from.into())];
        for (slot, value) in parts {
            if let Some(slot) = slot {
                self.write(slot, value);
            }
        }
        true
    }

    fn send(&mut self, id: Id, dispatch: &Dispatch) -> Go {
        let value = |expr| self.reckon(|reckoner| reckoner.value(expr));
        let to = match dispatch.to {
            Recipient::Agent(agent) => value(agent).agent().map(Audience::Agent),
            Recipient::Team => Some(Audience::Team(self.team())),
            Recipient::Everyone => Some(Audience::Everyone),
        };
        let Some(to) = to else { return self.fail(id, |_| "there is nobody to send to".into()) };
        let (from, delay) = (Some(self.mind.memory.agent), self.number(dispatch.delay).max(0.0));
        let message =
            Message { name: dispatch.name, to, from, value: value(dispatch.value), delay };
        self.turn.send(message);
        Go::Ended(id, true)
    }
}
