//! Composites, leaves and subtrees.

use wits_core::asset::{Data, Fields, Json, Param};
use wits_core::{Error, Kind, Name, Value, nearest_name};

use super::keys::Caller;
use super::words::{term_digest, term_words, words};
use super::{Compiler, Sort, mended};
use crate::expression::Expression;
use crate::program::{Deed, Dispatch, Id, MOST_MARKED, Op, Policy, Recipient, Trigger};
use crate::registry::Meaning;
use crate::{Host, Role};

impl<'a, H: Host> Compiler<'a, '_, H> {
    /// A node that should be there. If it is not, that has been noted, and a stand-in is added.
    pub(super) fn child(&mut self, json: Option<&Json>, parent: &Json) {
        match json {
            Some(json) => self.node(json),
            None => self.leaf(Op::Idle, "idle", "idle".into(), parent),
        }
    }

    pub(super) fn node(&mut self, json: &Json) {
        let group = &self.grammar.node;

        self.nesting += 1;
        if !self.has_room(json) || self.has_states_beside(json) {
            self.child(None, json);
        } else if let Data::List(items) = &json.data {
            self.composite(
                Op::Sequence { is_reactive: false },
                "sequence",
                "sequence".into(),
                json,
                items,
            );
        } else if let Some((key, value)) = self.stray_decorator(json) {
            let error = Error::invalid(format!("a bare condition cannot have the key {key:?}"));
            self.reading.fault_at_key(
                value,
                error.with_help(format!("write {{\"check\": ..., {key:?}: ...}}")),
            );
            self.child(None, json);
        } else if self.is_condition(json) {
            let condition = self.condition(json);
            self.leaf(Op::Check(condition), "check", words(json), json);
        } else if let Some(fields) = self.reading.fields(json, group) {
            self.decorated(&fields);
        } else {
            self.child(mended(json, group).as_ref(), json);
        }
        self.nesting -= 1;
    }

    /// A key of nodes on an input, which has no such parameter.
    fn stray_decorator<'j>(&self, json: &'j Json) -> Option<&'j (String, Json)> {
        let (_, input) = self.grammar.input.term_of(json).filter(|_| self.is_condition(json))?;
        let has = |params: &[Param], key: &str| params.iter().any(|param| param.name == key);
        json.entries()
            .iter()
            .find(|(key, _)| has(&self.grammar.node.params, key) && !has(&input.params, key))
    }

    /// Whether a value in a node's place is a condition, or is likelier to be meant as one.
    fn is_condition(&self, json: &Json) -> bool {
        let (nodes, inputs) = (&self.grammar.node, &self.grammar.input);
        if nodes.term_of(json).is_some() {
            return false;
        }
        let written =
            json.text().or(json.entries().first().map(|(key, _)| &**key)).unwrap_or_default();
        let names = nodes.terms.iter().chain(&inputs.terms).map(|term| term.name);
        let is_near_input = |name: &str| inputs.terms.iter().any(|term| term.name == name);
        json.flag().is_some()
            || written.starts_with('$')
            || inputs.term_of(json).is_some()
            || nodes.params.iter().all(|param| param.name != written)
                && nodes.hint_for(written).is_none()
                && nearest_name(written, names).is_some_and(is_near_input)
    }

    pub(super) fn params(&self, fields: &Fields<'_>) -> &'a [Param] {
        &self.grammar.node.terms[fields.term_index()].params
    }

    /// The node itself, within its decorators.
    pub(super) fn bare_node(&mut self, fields: &Fields<'_>) {
        let (json, params) = (fields.json, self.params(fields));
        let mut kind = fields.term();
        self.check_time_to_wait(fields);
        let op = match kind {
            "do" => return self.child(fields.given("node"), json),
            "sequence" | "reactive_sequence" | "selector" | "reactive_selector" | "random"
            | "parallel" => {
                let op = self.composite_op(fields);
                let settings = params[1..]
                    .iter()
                    .filter_map(|param| Some((param.name, fields.given(param.name)?)));
                let label = settings.fold(kind.to_owned(), |label, (key, value)| {
                    format!("{label} {key} {}", words(value))
                });
                return match fields.given("children") {
                    Some(list) => self.composite(op, kind, label, json, list.items()),
                    None => self.child(None, json),
                };
            }
            "utility" => return self.utility(fields, Sort::Behavior),
            "machine" => return self.machine(fields),
            "subtree" => return self.subtree(fields),
            "check" => {
                let value = self.comparand(fields);
                let value = self.compared(value, fields);
                Op::Check(self.as_condition(fields.given("value").unwrap_or(json), value))
            }
            "succeed" | "fail" => Op::Check(self.constant((kind == "succeed").into()).expr),
            "wait" => {
                let mut number =
                    |param: &Param| Some(self.number(fields.given(param.name)?, Some(param)));
                let (seconds, vary) = (number(&params[0]), number(&params[1]));
                seconds.map_or(Op::Idle, |seconds| Op::Wait { seconds, vary })
            }
            "set" => {
                let key = fields.given("key").and_then(|key| self.writable(key, Kind::Any));
                let kind = key.as_ref().map_or(Kind::Any, |(_, kind)| *kind);
                let value = fields.given("to").map(|value| self.typed(value, kind).expr);
                key.zip(value).map_or(Op::Idle, |((slot, _), value)| Op::Set(slot, value))
            }
            "send" => Op::Send(Box::new(self.dispatch(fields))),
            "await" => Op::Await(Box::new(self.trigger(fields, "message"))),
            name => match self.registry.find(name).map(|entry| (entry, &entry.meaning)) {
                Some((entry, Meaning::Action(starter))) => {
                    kind = "action";
                    Op::Action(Box::new(Deed {
                        name,
                        starter: starter.clone(),
                        call: self.call(entry, fields),
                    }))
                }
                _ => Op::Idle,
            },
        };
        let id =
            self.begin(op, kind, term_words(fields, params), json, term_digest(fields, params));
        self.end(id);
    }

    fn composite(&mut self, op: Op<H>, kind: &str, label: String, json: &Json, children: &[Json]) {
        let id = self.begin(op, kind, label, json, 0);
        if children.is_empty() {
            self.reading.fault(json, Error::invalid(format!("this {kind} has no children")));
            self.child(None, json);
        }
        self.check_names(children);
        children.iter().for_each(|child| self.node(child));
        self.end(id);
    }

    fn composite_op(&mut self, fields: &Fields<'_>) -> Op<H> {
        let (kind, count) = (fields.term(), fields.items("children").len());
        if count > MOST_MARKED && !kind.ends_with("sequence") {
            let error =
                Error::invalid(format!("a {kind} may have {MOST_MARKED} children, not {count}"));
            self.reading
                .fault(fields.json, error.with_help("put some of them in another within it"));
        }
        let retry_after = fields.number("retry_after").unwrap_or_default();
        match kind {
            "selector" => Op::Selector { watched: 0, retry_after },
            "reactive_selector" => Op::Selector { watched: u64::MAX, retry_after },
            "random" => {
                let Some(list) = fields.given("weights") else {
                    return Op::Random { weights: vec![1.0; count].into() };
                };
                if list.items().len() != count && count > 0 {
                    self.reading.expected::<()>(
                        list,
                        &format!("a list of {count}, with a weight for each child"),
                    );
                }
                self.check_weights(list, list.items().iter().map(Some));
                Op::Random { weights: list.items().iter().filter_map(Json::number).collect() }
            }
            "parallel" => Op::Parallel(match (fields.text("policy"), fields.given("policy")) {
                (Some("race"), _) => Policy::Race,
                (Some("main"), _) => Policy::Main,
                (Some("any"), _) => Policy::Successes(1),
                (None, Some(json)) => {
                    let needed = json.number().unwrap_or(1.0) as u16;
                    if usize::from(needed) > count && count > 0 {
                        self.reading.expected::<()>(
                            json,
                            &format!("at most {count}, the number of children"),
                        );
                    }
                    Policy::Successes(needed)
                }
                _ => Policy::Successes(count as u16),
            }),
            _ => Op::Sequence { is_reactive: kind == "reactive_sequence" },
        }
    }

    fn dispatch(&mut self, fields: &Fields<'_>) -> Dispatch {
        let to = match (fields.text("to"), fields.given("to")) {
            (Some("everyone"), _) => Recipient::Everyone,
            (Some("team"), _) | (_, None) => Recipient::Team,
            (Some("self"), _) => {
                Recipient::Agent(self.add(Expression::Me, Kind::Agent, "self".into()).expr)
            }
            (Some(word), Some(json))
                if !word.starts_with('$') && self.grammar.input.term_of(json).is_none() =>
            {
                let inputs =
                    self.grammar.input.terms.iter().filter(|term| term.gives == Some(Kind::Agent));
                let known = ["team", "everyone"].into_iter().chain(inputs.map(|term| term.name));
                self.reading.fault(json, Error::unknown("recipient", word, known));
                Recipient::Team
            }
            (_, Some(json)) => Recipient::Agent(self.typed(json, Kind::Agent).expr),
        };
        let value = fields.given("value").map(|json| self.typed(json, Kind::Any));
        let delay = fields.given("delay").map(|json| self.number(json, self.params(fields).last()));
        let name = Name::new(fields.text("message").unwrap_or_default());
        self.mention(name, Role::Sent, fields.given("message").unwrap_or(fields.json));
        Dispatch {
            name,
            to,
            value: value.unwrap_or_else(|| self.constant(Value::Nothing)).expr,
            delay: delay.unwrap_or_else(|| self.constant(0.0.into()).expr),
        }
    }

    pub(super) fn trigger(&mut self, fields: &Fields<'_>, key: &str) -> Trigger {
        let mut slot = |key, kind| self.writable(fields.given(key)?, kind);
        let (into, sender) = (slot("into", Kind::Any), slot("sender", Kind::Agent));
        let name = self.topic(fields, key);
        if let Some(((_, kind), json)) = into.as_ref().zip(fields.given("into")) {
            self.mention(name, Role::Stored(*kind), json);
        }
        Trigger { name, into: into.map(|(slot, _)| slot), sender: sender.map(|(slot, _)| slot) }
    }

    /// Puts another file's behavior in this node's place.
    fn subtree(&mut self, fields: &Fields<'_>) {
        let label = term_words(fields, self.params(fields));
        let head = term_digest(fields, self.params(fields));
        let id = self.begin(Op::Scope, "subtree", label, fields.json, head);
        if fields.given("file").and_then(|file| self.expand(id, fields, file)).is_none() {
            self.child(None, fields.json);
        }
        self.end(id);
    }

    fn expand(&mut self, id: Id, fields: &Fields<'_>, name: &Json) -> Option<()> {
        // What the file declares is read first, since its caller's values must be read as those kinds.
        let file = self.reading.enter(name)?;
        let inner = self.file(&file, &self.grammar.behavior);
        let parameters = inner
            .as_ref()
            .and_then(|inner| inner.given("parameters"))
            .map_or(&[][..], Json::entries);
        let declared = parameters.iter().map(|(name, json)| {
            let declared = self.declaration(name, json);
            (&**name, declared.key.kind, declared.has_default)
        });
        let declared: Vec<_> = declared.collect();
        self.reading.leave();

        let inner = inner?;
        let caller =
            Caller { json: fields.json, with: fields.given("with").map_or(&[], Json::entries) };
        let given = self.pass(&caller, &declared, name.text().unwrap_or_default());
        self.reading.enter(name)?;
        let outer = (std::mem::take(&mut self.scope), self.one_tick.take());
        self.declare_keys(id, &inner, Some(&given));
        self.child(inner.given("do"), &file);
        (self.scope, self.one_tick) = outer;
        self.reading.leave();
        Some(())
    }
}
