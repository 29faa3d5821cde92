//! What a brain tells the trace. Nothing here bears on what it does.

use wits_core::trace::{self, Record, Step, StepKind};
use wits_core::{Name, Value};

use super::digest::{Digest, Digests};
use super::run::{Go, Run};
use crate::Host;
use crate::blackboard::Slot;
use crate::expression::{Expr, Expression, Order};
use crate::program::{Id, Op};

impl<H: Host> Run<'_, '_, '_, H> {
    #[inline(always)]
    pub(super) fn is_traced(&self) -> bool {
        self.turn.trace.as_ref().is_some_and(|trace| trace.follows(self.mind.memory.agent))
    }

    /// The words, if anyone will read them.
    #[inline(always)]
    pub(super) fn reason(&self, words: impl FnOnce(&Self) -> String) -> String {
        if self.is_traced() { words(self) } else { String::new() }
    }

    /// The node fails, for a reason that is worked out only for a trace.
    #[inline(always)]
    pub(super) fn fail(&mut self, id: Id, words: impl FnOnce(&Self) -> String) -> Go {
        if self.is_traced() {
            self.turn.scratch.failure = words(self);
        }
        Go::Ended(id, false)
    }

    #[inline(always)]
    pub(super) fn refuse(&mut self, id: Id, condition: Expr) -> Go {
        self.fail(id, |run| run.verdict(condition, false))
    }

    #[inline(always)]
    pub(super) fn report(&mut self, node: Id, kind: StepKind, reason: &str) {
        self.keep_step(node, kind);
        if self.is_traced() {
            self.push_step(node, kind, reason.to_owned());
        }
    }

    #[inline(always)]
    pub(super) fn keep_step(&mut self, node: Id, kind: StepKind) {
        if let Some(steps) = &mut self.turn.scratch.steps {
            steps.push((self.mind.memory.agent, node, kind));
        }
    }

    #[cold]
    pub(super) fn report_end(&mut self, id: Id, result: bool) {
        let mut reason = std::mem::take(&mut self.turn.scratch.failure);
        if matches!(self.program.node(id).op, Op::Action(_)) {
            let said = std::mem::take(&mut self.turn.scratch.outbox.reason);
            reason.push_str(if result { "" } else { &said });
        }
        self.push_step(id, if result { StepKind::Succeeded } else { StepKind::Failed }, reason);
    }

    #[cold]
    fn push_step(&mut self, node: Id, kind: StepKind, reason: String) {
        let (agent, outline) = (self.mind.memory.agent, self.program.id);
        if !self.is_routine(node) {
            self.push(Record::Step(Step { agent, outline, node, kind, reason }));
        }
    }

    fn push(&mut self, record: Record) {
        if let Some(trace) = &mut self.turn.trace {
            trace.push_outline(self.program.id, || self.program.outline());
            trace.push(record);
        }
    }

    /// Whether only a thought can have changed what the trace was told. Others write a team's keys.
    pub(super) fn is_known(&self) -> bool {
        self.mind.is_told
            && self.program.team_keys.is_empty()
            && self.turn.trace.as_ref().is_some_and(|trace| !trace.is_new())
    }

    /// Tells the trace of the running nodes and the blackboard, unless it has them as they are.
    #[cold]
    pub(super) fn review_mind(&mut self) {
        let (agent, digest) = (self.mind.memory.agent, Digest::new(self.program.id));
        self.visit_mind(|id| digest.add(id.into()), |_, value| digest.add_value(value));
        let Some(trace) = &mut self.turn.trace else { return };
        let mut is_news = !self.mind.is_told;
        trace.with_memo(|told: &mut Digests, _| is_news |= told.replace(agent, &digest));
        if is_news {
            let (mut active, mut blackboard) = (Vec::new(), Vec::new());
            self.visit_mind(
                |id| active.push(id),
                |key, value| blackboard.push((key, value.clone())),
            );
            let (outline, is_paused) = (self.program.id, self.mind.is_paused);
            self.push(Record::Mind(trace::Mind { agent, outline, active, is_paused, blackboard }));
        }
    }

    fn visit_mind(&self, mut node: impl FnMut(Id), mut key: impl FnMut(Name, &Value)) {
        let (program, memory) = (self.program, &self.mind.memory);
        let running = self.mind.running(program, 0).inspect(|&id| node(id)).filter(|&id| id != 0);
        for place in [0].into_iter().chain(running).flat_map(|id| program.keys_of(id)) {
            key(program.keys[place].name, &memory.keys[place]);
        }
        for (label, shared) in &program.team_keys {
            key(*label, self.turn.stage.teams.read(memory.team, shared));
        }
    }

    /// A service that only sets a key does so over and over, and the blackboard shows what came of it.
    fn is_routine(&self, id: Id) -> bool {
        let node = self.program.node(id);
        matches!(node.op, Op::Set(..))
            && id == node.parent + 1
            && matches!(self.program.node(node.parent).op, Op::Service(_))
    }

    /// Why a condition comes out as `outcome`: the part that decides it, with its numbers.
    #[cold]
    pub(super) fn verdict(&self, condition: Expr, outcome: bool) -> String {
        let phrase = |expr: Expr| &self.program.phrases[expr as usize];
        let value = |expr: Expr| self.reckon(|reckoner| reckoner.value(expr));
        let stated = |expr: Expr| match self.program.expressions[expr as usize] {
            Expression::Stored(Slot::Constant(_)) => value(expr).to_string(),
            _ => format!("{} ({})", phrase(expr), value(expr)),
        };
        let negation = if outcome { "" } else { "not " };
        match &self.program.expressions[condition as usize] {
            Expression::Not(inner) => self.verdict(*inner, !outcome),
            Expression::All(parts) | Expression::Any(parts) => {
                let deciding = parts.iter().filter(|&&part| self.holds(part, false) == outcome);
                deciding.map(|&part| self.verdict(part, outcome)).collect::<Vec<_>>().join(", and ")
            }
            &Expression::Compare { left, order, right, .. } => {
                let order = match order {
                    Order::Below => "below",
                    Order::AtMost => "at most",
                    Order::Above => "above",
                    Order::AtLeast => "at least",
                };
                format!("{} is {negation}{order} {}", stated(left), stated(right))
            }
            &Expression::Equal(left, right) => {
                format!("{} is {negation}{}", stated(left), stated(right))
            }
            Expression::Stored(Slot::Constant(Value::Flag(_))) => String::new(),
            _ => format!("{} is {}", phrase(condition), value(condition)),
        }
    }

    #[cold]
    pub(super) fn takeover(&self, rival: Id) -> String {
        let way_in = std::iter::successors(Some(rival), |&id| self.program.way_in(id));
        let name = way_in.clone().find_map(|id| self.program.detail(id).name);
        let line = self.program.detail(rival).outline.line;
        let branch = name.map_or(format!("the branch on line {line}"), |name| name.to_string());
        let conditions = way_in.filter_map(|id| match self.program.node(id).op {
            Op::Guard { condition, .. } | Op::Check(condition) => Some(condition),
            _ => None,
        });
        let causes: Vec<String> =
            conditions.map(|condition| self.verdict(condition, true)).collect();
        match causes.join(", and ") {
            causes if causes.is_empty() => format!("{branch} has priority, and can begin"),
            causes => format!("{branch} has priority, and {causes}"),
        }
    }

    #[cold]
    pub(super) fn cooling(&self, id: Id) -> String {
        let until = self.mind.memory.words[usize::from(self.program.node(id).lasting)];
        let seconds =
            until.saturating_sub(self.now()) as f32 * self.turn.stage.rate.seconds_per_tick();
        format!("its cooldown has {seconds:.1} s to go")
    }
}
