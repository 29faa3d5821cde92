//! What is well formed, and yet cannot do what its author meant.
//!
//! These are errors, so each must be certain. A number that comes through a parameter is let be,
//! since a file's user may give one that switches something off.

use std::collections::BTreeSet;

use wits_core::Error;
use wits_core::asset::{Fields, Json};

use super::Compiler;
use crate::Host;
use crate::program::{Destination, Id, Op};

impl<H: Host> Compiler<'_, '_, H> {
    /// Checks the `abort` of the guard that is about to begin.
    pub(super) fn check_abort(&mut self, abort: &Json) {
        if matches!(abort.text(), Some("lower" | "both")) && !self.may_take_over() {
            let error = Error::invalid(format!(
                "\"abort\": {abort} has nothing to take over from, since this node does not begin a child of a selector"
            ));
            let own = if abort.text() == Some("both") { "self" } else { "none" };
            let help =
                format!("move the \"if\" to a selector's child, or write \"abort\": {own:?}");
            self.reading.fault(abort, error.with_help(help));
        }
    }

    /// Whether a selector looks at the next node while a later child runs. The start of a file may be
    /// a selector's child in another.
    fn may_take_over(&self) -> bool {
        let (mut child, mut is_way_in) = (self.program.nodes.len() as Id, true);
        for &id in self.open.iter().rev() {
            let is_first = child == id + 1;
            match self.program.node(id).op {
                Op::Selector { watched, .. } => return is_way_in || watched != 0,
                Op::Scope => return is_way_in,
                Op::Sequence { .. } => is_way_in &= is_first,
                Op::Random { .. } => is_way_in = false,
                Op::Service(_) if !is_first => {}
                Op::Finally if is_first => {}
                Op::Guard { .. }
                | Op::Cooldown(_)
                | Op::Pause(_)
                | Op::Outcome([false, _])
                | Op::Loop { .. }
                | Op::Timeout(_) => {}
                _ => return false,
            }
            child = id;
        }
        false
    }

    /// A state's `enter` and `exit` are aborted at the end of their one tick.
    pub(super) fn check_time_to_wait(&mut self, fields: &Fields<'_>) {
        let takes_time = match fields.term() {
            "wait" => fields.number("seconds").is_some_and(|seconds| seconds > 0.0),
            term => term == "await",
        };
        if let Some(key) = self.one_tick.filter(|_| takes_time) {
            let term = fields.term();
            let error = Error::invalid(format!(
                "this {term:?} never ends, since {key:?} runs for only one tick"
            ));
            let help = "put what takes time under \"do\", or in a state of its own";
            self.reading.fault(fields.json, error.with_help(help));
        }
    }

    pub(super) fn check_names(&mut self, siblings: &[Json]) {
        let mut seen = BTreeSet::new();
        for json in siblings.iter().filter_map(|sibling| sibling.get("name")) {
            if json.text().is_some_and(|name| !seen.insert(name)) {
                let error = Error::invalid(format!("another node of this list is named {json}"));
                let help = "an edit finds a node again by its name, so give each its own";
                self.reading.fault(json, error.with_help(help));
            }
        }
    }

    pub(super) fn check_weights<'j>(
        &mut self,
        json: &Json,
        weights: impl IntoIterator<Item = Option<&'j Json>>,
    ) {
        let mut weights = weights.into_iter().peekable();
        if weights.peek().is_some() && weights.all(|json| json.and_then(Json::number) == Some(0.0))
        {
            let error = Error::invalid("every weight is 0, so nothing is ever chosen");
            self.reading.fault(json, error.with_help("give at least one a weight above 0"));
        }
    }

    pub(super) fn check_bounds(&mut self, fields: &Fields<'_>) {
        let bounds = |keys: [&'static str; 2]| {
            keys.into_iter().filter_map(|key| Some((key, fields.number(key)?)))
        };
        for (lower, low) in bounds(["above", "at_least"]) {
            for (upper, high) in bounds(["below", "at_most"]) {
                if low > high || low == high && (lower, upper) != ("at_least", "at_most") {
                    let message = format!("no value is {lower} {low} and {upper} {high}");
                    let help =
                        "all bounds must hold; for one or the other, put two conditions in \"any\"";
                    let error = Error::invalid(message.replace('_', " ")).with_help(help);
                    return self.reading.fault(fields.json, error);
                }
            }
        }
    }

    /// Notes each outermost state of a machine that nothing leads to.
    pub(super) fn check_reached(&mut self, machine: Id, states: &[(&str, Id, &Json)]) {
        let program = &self.program;
        let (mut reached, mut next) = (BTreeSet::new(), vec![machine]);
        while let Some(id) = next.pop() {
            if !reached.insert(id) {
                continue;
            }
            match &program.node(id).op {
                Op::Machine { initial, .. } if program.contains(id, *initial) => {
                    next.push(*initial)
                }
                Op::State(state) => {
                    next.extend(state.body);
                    next.extend(state.transitions.iter().filter_map(|it| match it.to {
                        Destination::State(to) => Some(to),
                        Destination::End(_) => None,
                    }));
                }
                _ => {}
            }
            next.extend((id != machine).then(|| program.node(id).parent));
        }
        for &(name, id, json) in states {
            if !reached.contains(&id) && reached.contains(&program.node(id).parent) {
                let error = Error::invalid(format!("the state {name:?} can never be reached"));
                let help = format!(
                    "give a state that can be a transition {{\"to\": {name:?}}}, or make this one \"initial\""
                );
                self.reading.fault_at_key(json, error.with_help(help));
            }
        }
    }

    /// Notes a key of a machine that was written as if it were one of its states.
    pub(super) fn is_misplaced_among_states(&mut self, name: &str, json: &Json) -> bool {
        let is_of_state = |(key, _): &(String, Json)| {
            self.grammar.state.params.iter().any(|param| param.name == key)
        };
        let is_misplaced = match name {
            "initial" | "history" => json.text().is_some(),
            "transitions" => !json.items().is_empty(),
            "states" => !json.entries().is_empty() && !json.entries().iter().any(is_of_state),
            _ => false,
        };
        if is_misplaced {
            let error = Error::invalid(format!("{name:?} stands among the states"));
            self.reading.fault_at_key(json, error.with_help(MACHINE));
        }
        is_misplaced
    }

    /// Notes a machine whose states stand beside its name.
    pub(super) fn has_states_beside(&mut self, json: &Json) -> bool {
        let Some((_, term)) = self.grammar.node.term_of(json) else { return false };
        let is_known = |key: &str| {
            term.params.iter().chain(&self.grammar.node.params).any(|param| param.name == key)
        };
        let is_beside = term.name == "machine"
            && json.get("states").is_none()
            && json.get("machine").is_some_and(|states| states.entries().is_empty())
            && json
                .entries()
                .iter()
                .any(|(key, json)| !is_known(key) && !json.entries().is_empty());
        if is_beside {
            let error = Error::invalid("the states stand beside \"machine\", and not in it");
            self.reading.fault(json, error.with_help(MACHINE));
        }
        is_beside
    }
}

const MACHINE: &str = "write {\"machine\": {\"calm\": {...}, \"alert\": {...}}, \"initial\": \"calm\", \"transitions\": [...]}";
