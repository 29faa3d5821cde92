//! What a node does when its child has ended.

use super::Tip;
use super::run::{Go, Run};
use crate::Host;
use crate::program::{Id, Op};

impl<H: Host> Run<'_, '_, '_, H> {
    #[inline]
    pub(super) fn resume(&mut self, id: Id, child: Id, result: bool) -> Go {
        let (node, next) = (self.program.node(id), self.program.node(child).end);
        let next_or = |ended: Go| if next < node.end { Go::Enter(next) } else { ended };
        let ended = Go::Ended(id, result);
        match &node.op {
            Op::Sequence { .. } if result => next_or(ended),
            Op::Selector { watched, retry_after } if !result => {
                let mark = 1_u64.checked_shl(self.program.node(child).place.into()).unwrap_or(0);
                // A rival that could begin, and yet failed, would take over again in every tick.
                if watched & mark != 0 && next < node.end {
                    *self.word(id, 1) &= !mark;
                    if self.can_begin(child) {
                        // It shares an earlier rival's rest, which it must not put off.
                        if *self.word(id, 1) & (mark - 1) == 0 {
                            *self.word(id, 0) = self.after(*retry_after);
                        }
                        *self.word(id, 1) |= mark;
                    }
                }
                next_or(ended)
            }
            Op::Random { weights } if !result => self.draw(id, weights),
            Op::Utility(set) if !result => {
                self.rest_after_failure(set, child);
                self.choose(id, set)
            }
            Op::State(state) => self.resume_state(id, state, result),
            Op::Finally if child == id + 1 => {
                *self.word(id, 0) = result.into();
                Go::Enter(next)
            }
            Op::Finally => Go::Ended(id, *self.word(id, 0) != 0),
            Op::Outcome(outcomes) => Go::Ended(id, outcomes[usize::from(result)]),
            Op::Loop { on, times } if result == *on => {
                let rounds = self.word(id, 1).saturating_add(1);
                *self.word(id, 1) = rounds;
                let now = self.now();
                if times.is_some_and(|times| rounds >= self.number(times) as u64) {
                    ended
                } else if std::mem::replace(self.word(id, 0), now) < now {
                    Go::Enter(child)
                } else {
                    // A round that took no time waits for the next thought, or the loop would hang.
                    Go::Stay(Tip::Before(child))
                }
            }
            Op::Scope | Op::Option | Op::Cooldown(_) | Op::Service(_) => {
                self.release(id, "what it served has ended");
                ended
            }
            _ => ended,
        }
    }
}
