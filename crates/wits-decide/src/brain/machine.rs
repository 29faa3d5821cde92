//! State machines.

use super::Tip;
use super::run::{Go, Run};
use crate::Host;
use crate::program::{Destination, Id, NO_NODE, Op, State, Transition};

impl<H: Host> Run<'_, '_, '_, H> {
    pub(super) fn enter_machine(&mut self, id: Id, initial: Id, has_history: bool) -> Go {
        let mut states = self.program.children(id);
        let on_route = states.clone().find(|&state| self.program.contains(state, self.route));
        let last = if has_history { self.lasting(id).checked_sub(1) } else { None };
        Go::Enter(on_route.or_else(|| states.nth(last? as usize)).unwrap_or(initial))
    }

    pub(super) fn enter_state(&mut self, id: Id, state: &State) -> Go {
        let node = self.program.node(id);
        if self.program.node(node.parent).op.has_lasting_word() {
            *self.lasting(node.parent) = u64::from(node.place) + 1;
        }
        if self.route == id {
            self.route = NO_NODE;
        }
        (*self.word(id, 0), *self.word(id, 1)) = (self.now(), 0);
        if let Some(enter) = state.enter {
            self.run_once(enter);
        }
        state.body.map_or(Go::Stay(Tip::At(id)), Go::Enter)
    }

    /// A state whose body has ended stays until a transition takes it away.
    pub(super) fn resume_state(&mut self, id: Id, state: &State, result: bool) -> Go {
        *self.word(id, 1) = 1 + u64::from(result);
        *self.tip(id) = Tip::At(id);
        // One that was entered in this tick waits, or a ring of states could go round without end.
        let has_lasted = *self.word(id, 0) < self.now();
        has_lasted.then(|| self.transition(id, state)).flatten().unwrap_or(Go::Stay(Tip::At(id)))
    }

    /// Takes the first of a state's transitions that is open.
    pub(super) fn transition(&mut self, id: Id, state: &State) -> Option<Go> {
        let taken = self.way_out(id, state)?;
        let (program, reason) = (self.program, &*taken.words);
        if let Some(trigger) = &taken.on {
            self.receive(trigger);
        }
        match taken.to {
            Destination::End(result) => {
                let machine = program.node(id).parent;
                self.unwind(id, machine, reason);
                Some(Go::Ended(machine, result))
            }
            Destination::State(to) => {
                // States are left up to the nearest running machine that holds the destination.
                let mut branch = to;
                while !self.mind.is_running(program, program.node(branch).parent)
                    || !matches!(program.node(branch).op, Op::State(_))
                {
                    branch = program.node(branch).parent;
                }
                self.unwind(id, program.node(branch).parent, reason);
                self.route = to;
                Some(Go::Enter(branch))
            }
        }
    }

    fn way_out<'s>(&mut self, id: Id, state: &'s State) -> Option<&'s Transition> {
        let mut held_back = None;
        for transition in &state.transitions {
            if held_back.is_some() && transition.ladder == held_back {
                continue;
            }
            let is_there = transition.ladder.is_some()
                && matches!(transition.to, Destination::State(to) if self.mind.is_running(self.program, to));
            match self.is_open(id, transition, is_there) {
                true if is_there => held_back = transition.ladder,
                true => return Some(transition),
                false => {}
            }
        }
        None
    }

    fn is_open(&mut self, id: Id, transition: &Transition, is_there: bool) -> bool {
        let (lasted, result) = (self.now().saturating_sub(*self.word(id, 0)), *self.word(id, 1));
        let ticks = |seconds| self.turn.stage.rate.ticks_in(self.number(seconds));
        transition.when.get(result as usize) == Some(&true)
            && transition
                .on
                .as_ref()
                .is_none_or(|on| self.mind.memory.inbox().find(on.name).is_some())
            && transition.after.is_none_or(|seconds| lasted >= ticks(seconds))
            && transition.condition.is_none_or(|condition| self.holds(condition, is_there))
    }
}
