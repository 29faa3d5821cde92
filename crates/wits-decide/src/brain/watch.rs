//! What running nodes look at in each thought, before whatever runs below them.

use std::ops::Range;

use super::Tip;
use super::run::{Go, Run};
use crate::Host;
use crate::expression::Expr;
use crate::program::{Id, Op, Watch};

impl<H: Host> Run<'_, '_, '_, H> {
    /// Goes through the watches above a lane's tip, from the top. Gives what to do in place of going
    /// on with the tip.
    pub(super) fn watch(&mut self, tip: Id) -> Option<Go> {
        let mut watches = self.program.node(tip).watches.clone();
        loop {
            let place = self.next_stirred(&mut watches)?;
            if let Some(go) = self.look(place) {
                return Some(go);
            }
        }
    }

    /// Passes over the watches whose probes say that they have nothing to do.
    #[inline(always)]
    pub(super) fn next_stirred(&self, watches: &mut Range<u32>) -> Option<usize> {
        let (turn, memory) = (&*self.turn, &self.mind.memory);
        watches.map(|place| place as usize).find(|&place| {
            let probe = self.program.probes[place].as_ref();
            !probe.is_some_and(|is_calm| is_calm(turn.game, &turn.stage, memory))
        })
    }

    #[inline(never)]
    pub(super) fn look(&mut self, place: usize) -> Option<Go> {
        match self.program.watches[place] {
            Watch::Holds { condition, .. } if self.holds(condition, true) => None,
            Watch::Holds { node, condition } => Some(self.give_up(node, condition)),
            Watch::Rival { node, child, condition } => {
                let can_begin = match condition {
                    Some(condition) => self.holds(condition, false),
                    None => self.can_begin(child),
                };
                if !can_begin && *self.word(node, 1) == 0 {
                    return None;
                }
                self.contest(node, child, can_begin)
            }
            Watch::Duty { node, child } => self.duty(node, child),
        }
    }

    fn give_up(&mut self, id: Id, condition: Expr) -> Go {
        let reason = self.reason(|run| run.verdict(condition, false));
        self.unwind(id, id, &reason);
        self.fail(id, |_| reason)
    }

    /// A rival that has failed is left alone until it has been unable to begin, or its rest is over.
    fn contest(&mut self, id: Id, rival: Id, can_begin: bool) -> Option<Go> {
        let mark = 1 << self.program.node(rival).place;
        if can_begin && *self.word(id, 1) & mark != 0 && *self.word(id, 0) > self.now() {
            return None;
        }
        *self.word(id, 1) &= !mark;
        can_begin.then(|| {
            let reason = self.reason(|run| run.takeover(rival));
            self.unwind(id, id, &reason);
            Go::Enter(rival)
        })
    }

    fn duty(&mut self, id: Id, child: Id) -> Option<Go> {
        let now = self.now();
        match &self.program.node(id).op {
            Op::Utility(set) => self.reconsider(id, set, child),
            Op::State(state) => self.transition(id, state),
            Op::Service(every) => {
                self.serve(id, *every);
                None
            }
            Op::Pause(condition) => self.hold(id, *condition).then(|| Go::Stay(*self.tip(id))),
            Op::Timeout(_) if *self.word(id, 0) <= now => {
                self.unwind(id, id, "the time is up");
                Some(self.fail(id, |_| "the time is up".into()))
            }
            _ => None,
        }
    }

    /// Goes on with a service's task, or starts it if it is due.
    pub(super) fn serve(&mut self, id: Id, every: Expr) {
        let task = id + 1;
        if matches!(self.tip(task), Tip::Unused | Tip::Ended(_)) {
            if *self.word(id, 0) > self.now() {
                return;
            }
            *self.word(id, 0) = self.after(self.number(every));
            *self.tip(task) = Tip::Unused;
        }
        self.tick_lane(task);
    }

    /// Whether entering a node would get past its leading conditions. It starts nothing, so a running
    /// branch is aborted only for one that will begin, and before it does.
    pub(super) fn can_begin(&mut self, id: Id) -> bool {
        let program = self.program;
        match &program.node(id).op {
            Op::Check(condition) => return self.holds(*condition, false),
            Op::Selector { .. } | Op::Random { .. } => {
                return program.children(id).any(|child| self.can_begin(child));
            }
            Op::Utility(set) => return self.weigh(set, None),
            Op::Sequence { .. } => {
                for child in program.children(id) {
                    match program.condition_of(child) {
                        Some(condition) if self.holds(condition, false) => {}
                        Some(_) => return false,
                        None => return self.can_begin(child),
                    }
                }
                return true;
            }
            Op::Guard { condition, .. } if !self.holds(*condition, false) => return false,
            Op::Cooldown(_) if *self.lasting(id) > self.now() => return false,
            _ => {}
        }
        program.way_in(id).is_none_or(|child| self.can_begin(child))
    }
}
