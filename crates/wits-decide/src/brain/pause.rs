//! Holding a branch, or the whole brain, still.

use super::run::Run;
use crate::Host;
use crate::expression::Expr;
use crate::program::{Id, Op};

impl<H: Host> Run<'_, '_, '_, H> {
    /// Brings a `pause_while` node up to date. Gives whether it is paused.
    ///
    /// A pause lasts from the last thought before it to the last within it, so that an action's
    /// deltas add up to its time, however seldom the brain thinks.
    pub(super) fn hold(&mut self, id: Id, condition: Expr) -> bool {
        let since = self.word(id, 0).checked_sub(1);
        let is_paused = self.holds(condition, since.is_some());
        match (since, is_paused) {
            (None, true) => {
                *self.word(id, 0) = self.mind.memory.thought_at.saturating_add(1);
                self.tell_actions(id, true);
            }
            (Some(since), false) => {
                *self.word(id, 0) = 0;
                self.go_on(id, self.mind.memory.thought_at.saturating_sub(since));
            }
            _ => {}
        }
        is_paused
    }

    /// Begins or ends the pause that the host has asked for.
    #[cold]
    pub(super) fn follow_pause(&mut self) {
        match (self.mind.rare.as_ref().and_then(|rare| rare.paused_at), self.mind.is_paused) {
            (None, true) => {
                self.mind.rare.get_or_insert_default().paused_at = Some(self.now());
                self.tell_actions(0, true);
            }
            (Some(_), true) => {}
            (Some(since), false) => {
                (self.mind.rare, self.mind.is_woken) = (None, true);
                let (length, memory) = (self.now().saturating_sub(since), &mut self.mind.memory);
                memory.thought_at = memory.thought_at.saturating_add(length);
                self.go_on(0, length);
            }
            (None, false) => self.mind.rare = None,
        }
    }

    /// Puts off the timers below a node by the length of its pause.
    fn go_on(&mut self, top: Id, length: u64) {
        let (mut id, end) = (top, self.program.node(top).end);
        while let Some(next) = self.mind.next_running(self.program, id + 1, end) {
            id = next;
            let op = &self.program.node(id).op;
            if op.has_clock() && (!matches!(op, Op::Pause(_)) || *self.word(id, 0) != 0) {
                *self.word(id, 0) = self.word(id, 0).saturating_add(length);
            }
        }
        self.tell_actions(top, false);
    }

    /// Those under another pause know already, and stay paused.
    fn tell_actions(&mut self, top: Id, is_paused: bool) {
        let (mut from, end) = (top + 1, self.program.node(top).end);
        while let Some(id) = self.mind.next_running(self.program, from, end) {
            let node = self.program.node(id);
            from = id + 1;
            match &node.op {
                Op::Pause(_) if *self.word(id, 0) != 0 => from = node.end,
                Op::Action(deed) => self.act(id, &deed.call, |slot, game, act| {
                    if let Some(action) = slot {
                        action.set_paused(game, act, is_paused);
                    }
                }),
                _ => {}
            }
        }
    }
}
