//! Utility sets as nodes.

use wits_core::Value;

use super::run::{Go, Run, reckoner};
use crate::Host;
use crate::program::{Id, Op};
use crate::utility::{Candidate, MOST_FIELDS, Rest, Set, Standing};

impl<H: Host> Run<'_, '_, '_, H> {
    /// Enters the best option, or fails.
    pub(super) fn choose(&mut self, id: Id, set: &Set<H>) -> Go {
        let pick = self.pick(id, set, None);
        self.switch(id, set, pick, None)
    }

    /// Weighs the options again while one is running.
    pub(super) fn reconsider(&mut self, id: Id, set: &Set<H>, option: Id) -> Option<Go> {
        let running = usize::from(self.program.node(option).place);
        if *self.word(id, 0) > self.now() || !set.options[running].is_interruptible {
            return None;
        }
        let pick = self.pick(id, set, Some(running));
        (!pick.is_some_and(|pick| pick.is_running))
            .then(|| self.switch(id, set, pick, Some(running)))
    }

    /// Scores the options. Gives whether any could be taken.
    pub(super) fn weigh(&mut self, set: &Set<H>, running: Option<usize>) -> bool {
        let standing = Standing::of(self.program, set, &self.mind.memory, running);
        let weighing = &mut self.turn.scratch.weighing;
        weighing.start(set);
        weighing.advance(set, &reckoner!(self), standing, u64::MAX);
        self.turn.work_left -= weighing.work() as i64;
        weighing.has_candidates()
    }

    fn pick(&mut self, id: Id, set: &Set<H>, running: Option<usize>) -> Option<Candidate> {
        *self.word(id, 0) = self.after(set.every);
        self.weigh(set, running);
        let pick = self.turn.scratch.weighing.pick(set, &mut self.mind.random);
        let agent = self.mind.memory.agent;
        if let Some(trace) = self.turn.trace.as_mut().filter(|trace| trace.follows(agent)) {
            let standing = Standing::of(self.program, set, &self.mind.memory, running);
            let weighing = &mut self.turn.scratch.weighing;
            weighing.report(set, &reckoner!(self), standing, pick, trace);
        }
        pick
    }

    fn switch(&mut self, id: Id, set: &Set<H>, pick: Option<Candidate>, old: Option<usize>) -> Go {
        // A clean-up may weigh options of its own, so the row is taken out first.
        let row = pick.map_or(&[][..], |pick| self.turn.scratch.weighing.row(set, pick));
        let row: [Value; MOST_FIELDS] = std::array::from_fn(|index| row.get(index).cloned().into());
        if old.is_some() {
            let reason = self.reason(|_| match pick {
                Some(pick) if Some(pick.option) == old => "it has a better target".to_owned(),
                Some(pick) => format!("the option {} is better", set.options[pick.option].name),
                None => "no option can be taken".to_owned(),
            });
            self.unwind(id, id, &reason);
        }
        let Some(pick) = pick else { return self.fail(id, |_| "no option can be taken".into()) };
        let option = set.options[pick.option].node;
        for (place, value) in self.program.keys_of(option).zip(row) {
            self.mind.memory.keys[place] = value;
        }
        Go::Enter(option)
    }

    pub(super) fn leave_option(&mut self, id: Id) {
        let node = self.program.node(id);
        if let Op::Utility(set) = &self.program.node(node.parent).op {
            let cooldown = set.options[usize::from(node.place)].cooldown;
            let until = if cooldown > 0.0 { self.after(cooldown) } else { 0 };
            *self.lasting(id) = Rest { until, has_failed: false }.to_word();
        }
    }

    /// An option that has failed gives its other targets, and the other options, their turn.
    pub(super) fn rest_after_failure(&mut self, set: &Set<H>, option: Id) {
        let until = self.after(set.retry_after).max(self.now().saturating_add(1));
        let (now, memory) = (self.now(), &mut self.mind.memory);
        let keys = &memory.keys[self.program.keys_of(option)];
        if !keys.is_empty() {
            let row: [Value; MOST_FIELDS] =
                std::array::from_fn(|index| keys.get(index).cloned().into());
            memory.failures_mut().forget_past(now);
            if memory.failures_mut().add(option, &row, until) {
                return;
            }
        }
        let until = until.max(Rest::from_word(*self.lasting(option)).until);
        *self.lasting(option) = Rest { until, has_failed: true }.to_word();
    }
}
