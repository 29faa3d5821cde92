//! Ending running nodes from above.

use wits_core::trace::StepKind;

use super::Tip;
use super::run::Run;
use crate::blackboard::Slot;
use crate::program::{Id, NO_NODE, Op};
use crate::registry::Call;
use crate::{Host, Registry};

impl<H: Host> Run<'_, '_, '_, H> {
    /// Aborts the running nodes in the lane of `id` that lie below `until`, deepest first.
    pub(super) fn unwind(&mut self, id: Id, until: Id, reason: &str) {
        let (mut node, mut child) = match std::mem::replace(self.tip(id), Tip::Unused) {
            Tip::At(tip) => (tip, NO_NODE),
            Tip::Before(tip) => (self.program.node(tip).parent, tip),
            Tip::Unused | Tip::Ended(_) => return,
        };
        while node != until {
            match &self.program.node(node).op {
                Op::Action(deed) => self.abort_action(node, &deed.call),
                Op::Finally if child == node + 1 => self.run_once(self.program.node(child).end),
                _ => self.release(node, reason),
            }
            self.report(node, StepKind::Aborted, reason);
            (node, child) = (self.program.node(node).parent, node);
        }
        *self.tip(id) = Tip::Unused;
    }

    fn abort_action(&mut self, id: Id, call: &Call) {
        self.act(id, call, |slot, game, act| {
            if let Some(mut action) = slot.take() {
                action.abort(game, act);
            }
        });
    }

    /// What a node must do whichever way it ends.
    pub(super) fn release(&mut self, id: Id, reason: &str) {
        let program = self.program;
        match &program.node(id).op {
            Op::Parallel(_) => {
                program.children(id).for_each(|child| self.unwind(child, id, reason))
            }
            Op::Service(_) => self.unwind(id + 1, id, reason),
            Op::Cooldown(seconds) => *self.lasting(id) = self.after(self.number(*seconds)),
            Op::Option => self.leave_option(id),
            Op::State(state) => state.exit.into_iter().for_each(|exit| self.run_once(exit)),
            // Whoever asks whether a subtree can begin must find its keys as they will be then.
            Op::Scope if id != 0 => {
                for place in program.keys_of(id) {
                    self.mind.memory.keys[place] = program.keys[place].default.clone();
                }
            }
            _ => {}
        }
    }

    /// Ends the actions of a save that are no longer in the behavior. Their parameters went with it.
    #[cold]
    pub(super) fn end_orphans(&mut self) {
        let Some(rare) = &mut self.mind.rare else { return };
        let registry: &Registry<H> = &self.program.registry;
        for saved in std::mem::take(&mut rare.orphans) {
            let Some(mut action) = saved.unpack(registry) else { continue };
            let (arguments, computed) = Default::default();
            let target = Slot::Constant(Default::default());
            let call = Call { arguments, own: 0, target, computed, asset: None };
            self.act(0, &call, |_, game, act| action.abort(game, act));
        }
    }
}
