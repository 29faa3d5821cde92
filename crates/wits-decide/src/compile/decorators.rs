//! The keys that wrap a node.

use wits_core::asset::{Fields, Json, Param};
use wits_core::{Error, Kind};

use super::words::words;
use super::{Compiler, is_sound};
use crate::Host;
use crate::expression::Expression;
use crate::program::{Id, Op};

impl<H: Host> Compiler<'_, '_, H> {
    /// Each key of the grammar's list becomes a node around the next, and the last around the term.
    pub(super) fn decorated(&mut self, fields: &Fields<'_>) {
        let (outermost, mut open) = (self.program.nodes.len() as Id, Vec::new());
        if let Some(abort) =
            fields.given("abort").filter(|_| fields.given("if").is_none() && is_sound(fields))
        {
            let error = Error::invalid("there is no \"if\" beside \"abort\" for it to watch");
            self.reading.fault_at_key(abort, error);
        }
        for param in &self.grammar.node.params {
            let Some(json) = fields.given(param.name) else { continue };
            if param.name == "services" {
                open.extend(json.items().iter().filter_map(|service| self.service(service)));
            } else if let Some(op) = self.decorator(param, json, fields) {
                let label = match (&op, fields.given("abort")) {
                    (Op::Finally, _) => "finally".to_owned(),
                    (Op::Guard { .. }, Some(abort)) => {
                        format!("if {}, abort {}", words(json), words(abort))
                    }
                    _ => format!("{} {}", param.name, words(json)),
                };
                open.push(self.begin(op, param.name, label, json, 0));
            }
        }
        self.bare_node(fields);
        for &id in open.iter().rev() {
            let op = &self.program.node(id).op;
            let is_inversion = matches!(op, Op::Outcome([true, false]));
            if matches!(op, Op::Finally) {
                self.child(fields.given("finally"), fields.json);
            }
            if !(is_inversion && self.invert_condition(id)) {
                self.end(id);
            }
        }
        if let Some(name) = fields.text("name") {
            self.name(outermost, name);
        }
    }

    fn decorator(&mut self, param: &Param, json: &Json, fields: &Fields<'_>) -> Option<Op<H>> {
        Some(match param.name {
            "if" => {
                fields.given("abort").into_iter().for_each(|abort| self.check_abort(abort));
                let abort = fields.text("abort");
                Op::Guard {
                    condition: self.condition(json),
                    aborts_self: matches!(abort, Some("self" | "both")),
                    aborts_lower: matches!(abort, Some("lower" | "both")),
                }
            }
            "cooldown" => Op::Cooldown(self.number(json, Some(param))),
            "finally" => Op::Finally,
            "pause_while" => Op::Pause(self.condition(json)),
            "result" => Op::Outcome(match json.text()? {
                "inverted" => [true, false],
                result => [result == "succeeded"; 2],
            }),
            "retry" | "repeat" if json.flag() != Some(false) => {
                let times = json.flag().is_none().then(|| self.number(json, Some(param)));
                if json.number().is_some_and(|times| times.fract() != 0.0) {
                    self.reading.expected::<()>(json, "a whole number, or true");
                }
                Op::Loop { on: param.name == "repeat", times }
            }
            "timeout" => Op::Timeout(self.number(json, Some(param))),
            _ => return None,
        })
    }

    /// Begins a service, and adds its task. What it serves comes next.
    fn service(&mut self, json: &Json) -> Option<Id> {
        let group = &self.grammar.service;
        let fields = self.has_room(json).then(|| self.reading.fields(json, group))??;
        let every = fields.given("every").map(|every| self.number(every, group.params.first()));
        let label =
            format!("service every {}", fields.given("every").map(words).unwrap_or_default());
        let op = Op::Service(every.unwrap_or_else(|| self.unknown().expr));
        let id = self.begin(op, "service", label, json, 0);
        self.child(fields.given("do"), json);
        Some(id)
    }

    /// An inverted condition is a condition, so that reactive nodes watch it as one.
    fn invert_condition(&mut self, id: Id) -> bool {
        let Op::Check(condition) = self.program.node(id + 1).op else { return false };
        let label = format!("not {}", self.program.phrases[condition as usize]);
        let inverse = self.add(Expression::Not(condition), Kind::Flag, label.clone());
        let line = self.program.detail(id + 1).outline.line;
        self.program.nodes.truncate(id as usize);
        self.program.details.truncate(id as usize);
        self.open.pop();
        self.leaf(Op::Check(inverse.expr), "check", label, &Json::default());
        self.program.details[id as usize].outline.line = line;
        true
    }
}
