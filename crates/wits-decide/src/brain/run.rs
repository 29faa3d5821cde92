//! One thought: the loop that moves each lane on.

use wits_core::trace::StepKind;
use wits_core::{Name, Value};

use super::{Brain, Mind, Tip};
use crate::blackboard::Slot;
use crate::expression::{Expr, Reckoner};
use crate::program::{Id, NO_NODE, Op, Program};
use crate::registry::{Call, Running};
use crate::{Act, Host, Status, Turn};

/// What a thought costs of a turn's budget, beside its utility sets.
const WORK_OF_A_THOUGHT: i64 = 2;

pub(super) struct Run<'r, 'a, 'c, H: Host> {
    pub(super) program: &'r Program<H>,
    pub(super) mind: &'r mut Mind<H>,
    pub(super) turn: &'r mut Turn<'a, 'c, H>,
    /// The state that a transition is on its way to.
    pub(super) route: Id,
}

/// What a lane does next.
#[derive(Clone, Copy)]
pub(super) enum Go {
    Enter(Id),
    /// The node has ended with this result, and has let go of all that it held.
    Ended(Id, bool),
    /// Nothing more in this thought.
    Stay(Tip),
}

/// The reckoner of a run, which borrows only the fields that it reads.
macro_rules! reckoner {
    ($run:expr) => {
        $crate::expression::Reckoner {
            expressions: &$run.program.expressions,
            game: $run.turn.game,
            stage: &$run.turn.stage,
            memory: &$run.mind.memory,
            row: &[],
            reads_row: &std::cell::Cell::new(false),
        }
    };
}
pub(super) use reckoner;

impl<'r, 'a, 'c, H: Host> Run<'r, 'a, 'c, H> {
    #[inline]
    pub(super) fn new(brain: &'r mut Brain<H>, turn: &'r mut Turn<'a, 'c, H>) -> Self {
        Self { program: &brain.behavior.0, mind: &mut brain.mind, turn, route: NO_NODE }
    }

    /// Calls what is not inlined on a copy. Nothing then takes this run's address, so that its fields
    /// stay in registers on the way through a usual thought.
    #[inline(always)]
    fn apart<T>(&mut self, call: impl FnOnce(&mut Run<'_, 'a, 'c, H>) -> T) -> T {
        let (program, route) = (self.program, self.route);
        let mut copy = Run { program, mind: &mut *self.mind, turn: &mut *self.turn, route };
        let result = call(&mut copy);
        self.route = copy.route;
        result
    }

    #[inline(always)]
    pub(super) fn tick(&mut self) -> Status {
        if self.turn.has_mail {
            self.apart(|run| run.collect_mail());
        }
        if self.mind.rare.is_some() | self.mind.is_paused {
            self.apart(|run| {
                run.end_orphans();
                run.follow_pause();
            });
        }
        let (mut result, mut has_thought) = (None, false);
        if !self.mind.is_paused && !self.turn.is_spent() && self.is_due() {
            (self.mind.is_woken, has_thought) = (false, true);
            result = self.move_on(0, 0);
            if result.is_some() {
                self.mind.lanes[0].tip = Tip::Before(0);
            }
            self.mind.memory.clear_inbox();
            self.mind.memory.thought_at = self.now();
            self.turn.work_left -= WORK_OF_A_THOUGHT;
        }
        let is_traced = self.is_traced();
        if is_traced {
            self.apart(|run| {
                if has_thought || !run.is_known() {
                    run.review_mind();
                }
            });
        }
        self.mind.is_told = is_traced;
        result.map_or(Status::Running, Status::from)
    }

    pub(super) fn stop(&mut self) {
        self.end_orphans();
        self.unwind(0, NO_NODE, "the brain was stopped");
        (self.mind.lanes[0].tip, self.mind.rare) = (Tip::Before(0), None);
        self.mind.memory.clear_inbox();
        self.mind.is_told = false;
        if self.is_traced() {
            self.review_mind();
        }
    }

    #[inline(never)]
    fn collect_mail(&mut self) {
        let (mind, topics) = (&mut *self.mind, &self.program.topics);
        if !topics.is_empty() {
            self.turn.collect(mind.memory.agent, mind.memory.team, |message| {
                if topics.contains(&message.name) {
                    mind.memory.inbox_mut().push(message.clone());
                    mind.is_woken = true;
                }
            });
        }
    }

    /// Agents' periods start at different ticks, so that they do not all think at once.
    #[inline(always)]
    fn is_due(&self) -> bool {
        let (mind, interval) = (&*self.mind, u64::from(self.mind.interval));
        let period =
            |tick: u64| tick.saturating_add(mind.memory.agent.to_bits() % interval) / interval;
        interval == 1 || mind.is_woken || period(self.now()) != period(mind.memory.thought_at)
    }

    /// Moves on the lane whose first node is `root`. Gives its result if it has ended.
    #[inline(never)]
    pub(super) fn tick_lane(&mut self, root: Id) -> Option<bool> {
        self.move_on(root, self.program.node(root).lane.into())
    }

    /// In most thoughts no watch has anything to do, and an action or a wait goes on. That way makes
    /// no [`Go`] and leaves the tip as it is.
    #[inline(always)]
    fn move_on(&mut self, root: Id, lane: usize) -> Option<bool> {
        let Tip::At(id) = self.mind.lanes[lane].tip else {
            return self.apart(|run| run.take_up(root));
        };
        let node = self.program.node(id);
        let mut watches = node.watches.clone();
        while let Some(place) = self.next_stirred(&mut watches) {
            if let Some(go) = self.apart(|run| run.look(place)) {
                return self.apart(|run| run.drive(root, go));
            }
        }
        let go = match &node.op {
            Op::Action(deed) => Go::Ended(id, self.tick_action(id, deed).result()?),
            Op::Wait { .. } if self.mind.memory.words[usize::from(node.word)] > self.now() => {
                return None;
            }
            _ => self.apart(|run| run.proceed(id)),
        };
        self.apart(|run| run.drive(root, go))
    }

    /// Moves on a lane that is not at a running node.
    #[inline(never)]
    fn take_up(&mut self, root: Id) -> Option<bool> {
        let go = match *self.tip(root) {
            Tip::Before(id) => self.watch(id).unwrap_or_else(|| self.enter_late(id)),
            Tip::Ended(result) => return Some(result),
            Tip::Unused | Tip::At(_) => Go::Enter(root),
        };
        self.drive(root, go)
    }

    /// Goes on until the lane must wait, or `floor` has ended.
    #[inline(never)]
    pub(super) fn drive(&mut self, floor: Id, mut go: Go) -> Option<bool> {
        loop {
            go = match go {
                Go::Enter(id) => {
                    self.report(id, StepKind::Entered, "");
                    self.enter(id)
                }
                Go::Ended(id, result) => {
                    self.keep_step(id, if result { StepKind::Succeeded } else { StepKind::Failed });
                    if self.is_traced() {
                        self.report_end(id, result);
                    }
                    if id == floor {
                        *self.tip(floor) = Tip::Ended(result);
                        return Some(result);
                    }
                    self.resume(self.program.node(id).parent, id, result)
                }
                Go::Stay(tip) => {
                    *self.tip(floor) = tip;
                    return None;
                }
            }
        }
    }

    /// Runs a node for this thought only, and aborts whatever of it is left running.
    pub(super) fn run_once(&mut self, id: Id) {
        if self.drive(id, Go::Enter(id)).is_none() {
            self.unwind(id, self.program.node(id).parent, "it had only this tick to run");
        }
    }

    /// Calls on the action of the lane of `id`.
    #[inline(always)]
    pub(super) fn act<T>(
        &mut self,
        id: Id,
        call: &Call,
        make: impl FnOnce(&mut Option<Running<H>>, &H::Context<'c>, &mut Act<'_, H>) -> T,
    ) -> T {
        if call.computed.is_empty() {
            self.act_with(id, call, &[], make)
        } else {
            self.apart(|run| run.act_computed(id, call, make))
        }
    }

    #[inline(never)]
    fn act_computed<T>(
        &mut self,
        id: Id,
        call: &Call,
        make: impl FnOnce(&mut Option<Running<H>>, &H::Context<'c>, &mut Act<'_, H>) -> T,
    ) -> T {
        self.act_with(id, call, &self.reckon(|reckoner| reckoner.compute(call)), make)
    }

    #[inline(always)]
    fn act_with<T>(
        &mut self,
        id: Id,
        call: &Call,
        computed: &[Value],
        make: impl FnOnce(&mut Option<Running<H>>, &H::Context<'c>, &mut Act<'_, H>) -> T,
    ) -> T {
        let node = self.program.node(id);
        let started_at = match node.op {
            Op::Action(_) => self.mind.memory.words[usize::from(node.word)],
            _ => self.now(),
        };
        let reckoner = reckoner!(self);
        let mut act = Act {
            ask: reckoner.ask(call, computed),
            started_at,
            random: &mut self.mind.random,
            commands: self.turn.commands,
            outbox: &mut self.turn.scratch.outbox,
            requests: self.turn.requests.as_deref_mut(),
        };
        let action = &mut self.mind.lanes[usize::from(node.lane)].action;
        let result = make(action, self.turn.game, &mut act);
        if self.turn.scratch.outbox.is_used {
            self.apart(|run| run.empty_outbox(call));
        }
        result
    }

    #[inline(never)]
    fn empty_outbox(&mut self, call: &Call) {
        let mut outbox = std::mem::take(&mut self.turn.scratch.outbox);
        for (place, value) in outbox.writes.drain(..) {
            self.write(&call.arguments[place].1, value);
        }
        outbox.messages.drain(..).for_each(|message| self.turn.send(message));
        self.mind.is_woken |= std::mem::take(&mut outbox.wakes);
        outbox.is_used = false;
        self.turn.scratch.outbox = outbox;
    }

    pub(super) fn write(&mut self, slot: &Slot, value: Value) {
        match slot {
            Slot::Key(place) => {
                let place = usize::from(*place);
                self.mind.memory.keys[place] = self.program.keys[place].admit(value);
            }
            Slot::Team(key) => self.turn.stage.teams.set(self.team(), key.name, key.admit(value)),
            Slot::Constant(_) | Slot::Row(_) | Slot::Computed(_) => {}
        }
    }

    #[inline(always)]
    pub(super) fn holds(&self, condition: Expr, is_held: bool) -> bool {
        self.reckon(|reckoner| reckoner.holds(condition, is_held))
    }

    #[inline(always)]
    pub(super) fn reckon<T>(&self, ask: impl FnOnce(&Reckoner<'_, 'c, H>) -> T) -> T {
        ask(&reckoner!(self))
    }

    /// The tick that is so many seconds from now.
    #[inline]
    pub(super) fn after(&self, seconds: f32) -> u64 {
        self.now().saturating_add(self.turn.stage.rate.ticks_in(seconds))
    }

    #[inline]
    pub(super) fn number(&self, expr: Expr) -> f32 {
        self.reckon(|reckoner| reckoner.number(expr))
    }

    #[inline]
    pub(super) fn now(&self) -> u64 {
        self.turn.stage.tick
    }

    pub(super) fn team(&self) -> Name {
        self.mind.memory.team
    }

    #[inline]
    pub(super) fn tip(&mut self, id: Id) -> &mut Tip {
        &mut self.mind.lanes[usize::from(self.program.node(id).lane)].tip
    }

    #[inline]
    pub(super) fn word(&mut self, id: Id, index: usize) -> &mut u64 {
        &mut self.mind.memory.words[usize::from(self.program.node(id).word) + index]
    }

    #[inline]
    pub(super) fn lasting(&mut self, id: Id) -> &mut u64 {
        &mut self.mind.memory.words[usize::from(self.program.node(id).lasting)]
    }
}
