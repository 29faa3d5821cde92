//! State machines.

use wits_core::Error;
use wits_core::asset::{Fields, Json};

use super::words::words;
use super::{Compiler, faulty_keys, is_sound};
use crate::Host;
use crate::program::{Destination, Id, Ladder, Op, State, Transition};

/// The states of a machine, at every depth.
#[derive(Default)]
struct States<'j> {
    /// Each one's name, its node, and what was written for it.
    all: Vec<(&'j str, Id, &'j Json)>,
    /// Beside each: its own transitions.
    transitions: Vec<&'j [Json]>,
    /// Whether a fault may hide a way into a state.
    is_in_doubt: bool,
}

impl<'a, H: Host> Compiler<'a, '_, H> {
    pub(super) fn machine<'j>(&mut self, fields: &Fields<'j>)
    where
        'a: 'j,
    {
        let (machine, mut states) = (self.program.nodes.len() as Id, States::default());
        self.level(fields, false, &mut states);

        // Only now is every state known that a transition may lead to.
        let shared = fields.items("transitions").iter();
        let shared: Vec<Transition> =
            shared.filter_map(|json| self.transition(json, &states)).collect();
        let mut is_in_doubt =
            states.is_in_doubt || shared.len() < fields.items("transitions").len();
        for (&(_, id, _), &own) in states.all.iter().zip(&states.transitions) {
            let is_outermost = self.program.node(id).parent == machine;
            let shared = shared.iter().filter(|_| is_outermost);
            let ladder = Some(Ladder::AnyState);
            let mut transitions: Vec<_> =
                shared.map(|shared| Transition { ladder, ..shared.clone() }).collect();
            for json in own {
                let Some(mut transition) = self.transition(json, &states) else {
                    is_in_doubt = true;
                    continue;
                };
                let is_inward = matches!(transition.to, Destination::State(to) if to != id && self.program.contains(id, to));
                transition.ladder = is_inward.then_some(Ladder::Inward);
                transitions.push(transition);
                self.stir(id, json);
            }
            if let Op::State(state) = &mut self.program.nodes[id as usize].op {
                state.transitions = transitions;
            }
        }
        fields.items("transitions").iter().for_each(|json| self.stir(machine, json));
        if !is_in_doubt && !self.is_too_large {
            self.check_reached(machine, &states.all);
        }
    }

    /// A machine's own states, or those within one state.
    fn level<'j>(&mut self, fields: &Fields<'j>, is_deep: bool, states: &mut States<'j>)
    where
        'a: 'j,
    {
        let history = fields.text("history").unwrap_or_default();
        let (has_history, is_deep) = (is_deep || history != "none", is_deep || history == "deep");
        let label = if has_history { "machine with history" } else { "machine" };
        let id = self.begin(Op::Idle, "machine", label.into(), fields.json, 0);
        let entries = fields.given("states").map_or(&[][..], Json::entries);
        if let Some(json) = fields.given("states").filter(|_| entries.is_empty()) {
            self.reading.fault(json, Error::invalid("a machine needs at least one state"));
        }
        let mut own: Vec<(&str, Id)> = Vec::new();
        for (name, json) in entries {
            if self.is_misplaced_among_states(name, json) {
                states.is_in_doubt = true;
            } else if self.has_room(json) {
                own.push((name, self.state(name, json, is_deep, states)));
            }
        }
        let named = fields.given("initial").and_then(|json| {
            self.stir(id, json);
            self.find_state(json, own.iter().copied())
        });
        states.is_in_doubt |=
            !is_sound(fields) || fields.given("initial").is_some() && named.is_none();
        self.program.nodes[id as usize].op =
            Op::Machine { initial: named.unwrap_or(id + 1), has_history };
        self.end(id);
    }

    fn state<'j>(
        &mut self,
        name: &'j str,
        json: &'j Json,
        is_deep: bool,
        states: &mut States<'j>,
    ) -> Id
    where
        'a: 'j,
    {
        let id = self.begin(Op::Idle, "state", String::new(), json, 0);
        self.name(id, name);
        if states.all.iter().any(|(other, ..)| *other == name) {
            states.is_in_doubt = true;
            let error = Error::invalid(format!("another state of this machine is named {name:?}"));
            self.reading.fault_at_key(json, error);
        }
        let mut state = State::default();
        let fields = self.reading.fields(json, &self.grammar.state);
        states.all.push((name, id, json));
        states.transitions.push(fields.as_ref().map_or(&[], |fields| fields.items("transitions")));
        states.is_in_doubt |= !fields.as_ref().is_some_and(is_sound);
        if let Some(fields) = fields {
            let next = |compiler: &Self| compiler.program.nodes.len() as Id;
            for (key, part) in
                [("enter", &mut state.enter), ("exit", &mut state.exit), ("do", &mut state.body)]
            {
                *part = fields.given(key).map(|_| next(self));
                let outer = self.one_tick;
                self.one_tick = if key == "do" { outer } else { Some(key) };
                fields.given(key).into_iter().for_each(|json| self.node(json));
                self.one_tick = outer;
            }
            if fields.given("states").is_some() {
                state.body = Some(next(self));
                self.level(&fields, is_deep, states);
            }
            // States under a mistyped key are not unknown as well.
            for (name, json) in faulty_keys(&fields).flat_map(Json::entries) {
                states.all.push((name, id, json));
                states.transitions.push(&[]);
            }
            let misfits: &[&str] = match json.get("states") {
                Some(_) => &["do"],
                None if is_sound(&fields) => &["initial", "history"],
                None => &[],
            };
            for (key, json) in misfits.iter().filter_map(|key| Some((key, fields.given(key)?))) {
                let fault = if *key == "do" {
                    "a state has \"do\" or \"states\", not both".to_owned()
                } else {
                    format!("{key:?} needs \"states\" beside it")
                };
                self.reading.fault_at_key(json, Error::invalid(fault));
            }
        }
        self.program.nodes[id as usize].op = Op::State(Box::new(state));
        self.end(id);
        id
    }

    fn find_state<'j>(
        &mut self,
        json: &Json,
        states: impl Iterator<Item = (&'j str, Id)> + Clone,
    ) -> Option<Id> {
        let wanted = json.text()?;
        let found = states.clone().find(|(name, _)| *name == wanted).map(|(_, id)| id);
        found.or_else(|| {
            self.reading.fail(json, Error::unknown("state", wanted, states.map(|(name, _)| name)))
        })
    }

    fn transition(&mut self, json: &Json, states: &States<'_>) -> Option<Transition> {
        let group = &self.grammar.transition;
        let fields = self.reading.fields(json, group)?;
        let condition = fields.given("if").map(|json| self.condition(json));
        let after = fields.given("after");
        let after = after
            .map(|json| self.number(json, group.params.iter().find(|param| param.name == "after")));
        let on = fields.given("on").map(|_| self.trigger(&fields, "on"));
        if let Some(json) = fields
            .given("into")
            .or(fields.given("sender"))
            .filter(|_| on.is_none() && is_sound(&fields))
        {
            self.reading.fault_at_key(
                json,
                Error::invalid("there is no message to take it from")
                    .with_help("name one with \"on\""),
            );
        }
        let when = match fields.text("when") {
            Some(when) => [false, when != "succeeded", when != "failed"],
            None => [true; 3],
        };
        let to = match (json.get("to"), json.get("end")) {
            (Some(_), None) => Destination::State(self.find_state(
                fields.given("to")?,
                states.all.iter().map(|&(name, id, _)| (name, id)),
            )?),
            (None, Some(_)) => Destination::End(fields.text("end")? == "succeeded"),
            (None, None) if !is_sound(&fields) => return None,
            _ => {
                return self.reading.fail(
                    json,
                    Error::invalid("a transition needs one of the keys \"to\" and \"end\""),
                );
            }
        };
        let words = format!("the transition `{}` was taken", words(json));
        Some(Transition { to, on, condition, after, when, ladder: None, words })
    }
}
