//! Values and conditions, and their types.

use wits_core::asset::{Data, Fields, Json, Param};
use wits_core::{Error, Kind, Name, Value, nearest_name};

use super::words::{shortened, term_words, words};
use super::{Compiler, is_sound, mended};
use crate::blackboard::Slot;
use crate::expression::{Expr, Expression, Fold, Order, Part, constant};
use crate::registry::Meaning;
use crate::{Host, Role};

/// Parameters can be passed on twice at each of many levels, which would double the work each time.
const MOST_COST: u32 = 2_000;
const MOST_EXPRESSIONS: usize = 200_000;

#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub(super) expr: Expr,
    pub(super) kind: Kind,
}

impl<H: Host> Compiler<'_, '_, H> {
    pub(super) fn add(&mut self, expression: Expression<H>, kind: Kind, phrase: String) -> Typed {
        let cost = |expr: &Expr| self.costs[*expr as usize];
        let below: u32 = match &expression {
            Expression::Input(_, call) => call.computed.iter().map(cost).sum(),
            Expression::All(parts) | Expression::Any(parts) | Expression::Fold(_, parts) => {
                parts.iter().map(cost).fold(0, u32::saturating_add)
            }
            Expression::Not(inner) => cost(inner),
            Expression::Compare { left, right, .. } | Expression::Equal(left, right) => {
                cost(left) + cost(right)
            }
            _ => 0,
        };
        self.costs.push(below.min(MOST_COST) + 1);
        self.program.expressions.push(expression);
        self.program.phrases.push(shortened(phrase));
        Typed { expr: self.costs.len() as Expr - 1, kind }
    }

    pub(super) fn constant(&mut self, value: Value) -> Typed {
        let (kind, phrase) = (value.kind(), value.to_string());
        self.add(Expression::Stored(Slot::Constant(value)), kind, phrase)
    }

    /// Stands for something that has a fault, and causes no more.
    pub(super) fn unknown(&mut self) -> Typed {
        self.constant(Value::Nothing)
    }

    /// A value that must be of a kind. One that only may be is checked when it is used.
    pub(super) fn typed(&mut self, json: &Json, wanted: Kind) -> Typed {
        if wanted == Kind::Flag {
            return self.flag(json);
        }
        let typed = self.read(json, wanted);
        if wanted.includes(typed.kind) || typed.kind.includes(wanted) {
            return typed;
        }
        self.mismatch(json, wanted.in_words(), typed.kind, None)
    }

    fn mismatch(&mut self, json: &Json, expected: &str, found: Kind, help: Option<&str>) -> Typed {
        let found = match constant(json, Kind::Number) {
            Some(_) => json.in_words(),
            None => format!("{}, which is {}", shortened(words(json)), found.in_words()),
        };
        let error = Error::invalid(format!("expected {expected}, found {found}"));
        self.reading.fault(json, help.into_iter().fold(error, Error::with_help));
        self.unknown()
    }

    pub(super) fn condition(&mut self, json: &Json) -> Expr {
        let typed = self.read(json, Kind::Flag);
        self.as_condition(json, typed)
    }

    pub(super) fn as_condition(&mut self, json: &Json, typed: Typed) -> Expr {
        if typed.kind != Kind::Number {
            return typed.expr;
        }
        let help = "compare it, as in {\"compare\": \"$count\", \"above\": 0}";
        self.mismatch(json, "a condition", typed.kind, Some(help)).expr
    }

    /// A condition whose value is true or false, also if it asks whether something is set.
    fn flag(&mut self, json: &Json) -> Typed {
        let typed = self.read(json, Kind::Flag);
        let expr = self.as_condition(json, typed);
        match typed.kind {
            Kind::Flag => typed,
            _ if matches!(json.data, Data::Null) => typed,
            _ => self.add(Expression::All([expr].into()), Kind::Flag, words(json)),
        }
    }

    /// A number that must be in its parameter's range if it is known now.
    pub(super) fn number(&mut self, json: &Json, param: Option<&Param>) -> Expr {
        let expr = self.typed(json, Kind::Number).expr;
        self.check_passed(json, expr, param);
        expr
    }

    /// Checks a constant that has come by way of a subtree's parameter.
    pub(super) fn check_passed(&mut self, json: &Json, expr: Expr, param: Option<&Param>) {
        if let (Expression::Stored(Slot::Constant(points @ Value::Points(_))), Some(param)) =
            (&self.program.expressions[expr as usize], param)
            && (points.points().len() as f32) < param.range.0
        {
            let (name, count, least) = (param.name, points.points().len(), param.range.0);
            let message = format!("{name} is a list of {count} points, but needs {least} or more");
            self.reading.fault(json, Error::invalid(message));
        }
        if let (Expression::Stored(Slot::Constant(Value::Number(number))), Some(param)) =
            (&self.program.expressions[expr as usize], param)
        {
            let mut passed = json.clone();
            passed.data = Data::Number((*number).into());
            let subject =
                format!("{}, which the file's user gives as {},", param.name, words(json));
            let subject = if json.number().is_some() { param.name } else { &subject };
            self.reading.check_form(subject, &passed, &param.form, param.range);
        }
    }

    /// Any value. The kind that is wanted says what a list or bare text means.
    pub(super) fn read(&mut self, json: &Json, wanted: Kind) -> Typed {
        let group = &self.grammar.input;
        let is_input = wanted != Kind::Name && group.term_of(json).is_some();
        let typed = if let Some(name) = json.text().and_then(|text| text.strip_prefix('$')) {
            self.key(json, name)
        } else if let Some(value) = constant(json, wanted).filter(|_| !is_input) {
            self.constant(value)
        } else if wanted == Kind::Flag && matches!(json.data, Data::List(_)) {
            let parts = json.items().iter().map(|item| self.condition(item)).collect();
            self.add(Expression::All(parts), Kind::Flag, words(json))
        } else if !matches!(json.data, Data::Text(_) | Data::Object(_)) {
            self.reading.expected::<()>(json, wanted.in_words());
            self.unknown()
        } else if let Some(error) = self.misplaced(json, wanted).filter(|_| !is_input) {
            self.reading.fault(json, error);
            self.unknown()
        } else if let Some(fields) = self.reading.fields(json, group) {
            let value = self.input(&fields);
            self.compared(value, &fields)
        } else {
            mended(json, group).map(|json| self.read(&json, Kind::Any));
            self.unknown()
        };
        if self.costs[typed.expr as usize] > MOST_COST || self.costs.len() > MOST_EXPRESSIONS {
            self.too_large(
                json,
                "this value has too many parts, counting those of parameters".into(),
            );
            return self.unknown();
        }
        typed
    }

    /// The fault of text that names something, but no input.
    fn misplaced(&self, json: &Json, wanted: Kind) -> Option<Error> {
        let name = json.text()?;
        let error = Error::invalid(format!("unknown input {name:?}"));
        let help = if self.find_key(name).or(self.find_key(&format!("team.{name}"))).is_some() {
            self.how_to_use_key(name)
        } else if self.grammar.node.term_of(json).is_some() {
            format!("{name:?} is a node, which runs and has no value")
        } else if self.grammar.list.term_of(json).is_some() {
            format!("{name:?} is a list, which only an option's \"for\" takes")
        } else if name.parse::<f32>().is_ok_and(f32::is_finite) || name.parse::<bool>().is_ok() {
            format!("write {name} without quotes")
        } else if name.contains(['<', '>', '=']) {
            "write a comparison as in {\"compare\": \"$count\", \"below\": 3}".to_owned()
        } else {
            return self.stranger(name, wanted).map(|help| error.with_help(help));
        };
        Some(error.with_help(help))
    }

    /// The help for a bare word that is not near any input's name.
    fn stranger(&self, name: &str, wanted: Kind) -> Option<String> {
        const MOST_LISTED: usize = 8;
        let inputs = &self.grammar.input.terms;
        if nearest_name(name, inputs.iter().map(|term| term.name)).is_some() {
            return None;
        }
        let fitting = inputs.iter().filter(|term| {
            term.gives.is_some_and(|kind| wanted.includes(kind))
                && !term.params.iter().any(|param| param.is_required)
        });
        let names: Vec<String> =
            fitting.take(MOST_LISTED).map(|term| format!("{:?}", term.name)).collect();
        let key = self.how_to_use_key(name);
        Some(match names.is_empty() {
            true => key,
            false => format!("a bare word is an input, such as {}; {key}", names.join(", ")),
        })
    }

    fn input(&mut self, fields: &Fields<'_>) -> Typed {
        let term = &self.grammar.input.terms[fields.term_index()];
        let phrase = term_words(fields, &term.params);
        let mut conditions =
            || fields.items("parts").iter().map(|part| self.condition(part)).collect();
        let expression = match term.name {
            "all" => Expression::All(conditions()),
            "any" => Expression::Any(conditions()),
            "self" => Expression::Me,
            "compare" => return self.comparand(fields),
            "not" => match fields.given("condition") {
                Some(json) => Expression::Not(self.condition(json)),
                None => return self.unknown(),
            },
            "add" => return self.fold(Fold::Add, fields, phrase),
            "subtract" => return self.fold(Fold::Subtract, fields, phrase),
            "multiply" => return self.fold(Fold::Multiply, fields, phrase),
            "divide" => return self.fold(Fold::Divide, fields, phrase),
            "min" => return self.fold(Fold::Least, fields, phrase),
            "max" => return self.fold(Fold::Most, fields, phrase),
            "first_set" => return self.fold(Fold::FirstSet, fields, phrase),
            "received" => Expression::Message(Part::Presence, self.topic(fields, "message")),
            "message_value" => Expression::Message(Part::Value, self.topic(fields, "message")),
            "message_sender" => Expression::Message(Part::Sender, self.topic(fields, "message")),
            name => match self.registry.find(name).map(|entry| (entry, &entry.meaning)) {
                Some((entry, Meaning::Input(input))) => {
                    Expression::Input(input.clone(), self.call(entry, fields))
                }
                _ => return self.unknown(),
            },
        };
        self.add(expression, term.gives.unwrap_or(Kind::Any), phrase)
    }

    /// The `value` of a `compare` or a `check`. Bare text there is an input, and a list is a condition
    /// unless it is compared.
    pub(super) fn comparand(&mut self, fields: &Fields<'_>) -> Typed {
        let is_equated = fields.given("is").or(fields.given("is_not")).is_some();
        match fields.given("value") {
            Some(json) => self.read(json, if is_equated { Kind::Point } else { Kind::Flag }),
            None => self.unknown(),
        }
    }

    /// The name of a message that the behavior listens for.
    pub(super) fn topic(&mut self, fields: &Fields<'_>, key: &str) -> Name {
        let name = Name::new(fields.text(key).unwrap_or_default());
        self.mention(name, Role::Awaited, fields.given(key).unwrap_or(fields.json));
        if !self.program.topics.contains(&name) {
            self.program.topics.push(name);
        }
        name
    }

    fn fold(&mut self, fold: Fold, fields: &Fields<'_>, phrase: String) -> Typed {
        if let Some(json) = fields.given("parts").filter(|json| json.items().len() < 2) {
            self.reading.expected::<()>(json, "a list of 2 values or more");
        }
        let (is_sum, mut kind) = (!matches!(fold, Fold::FirstSet), None);
        let mut part = |json: &Json| {
            let mut part = self.read(json, if is_sum { Kind::Number } else { Kind::Any });
            if is_sum && !matches!(part.kind, Kind::Number | Kind::Point | Kind::Place | Kind::Any)
            {
                part = self.mismatch(json, "a number or a point", part.kind, None);
            }
            kind = Some(match (kind.unwrap_or(part.kind), part.kind) {
                (Kind::Point | Kind::Place, _) | (_, Kind::Point | Kind::Place) if is_sum => {
                    Kind::Point
                }
                (a, b) if a == b => a,
                (a, b) if Kind::Place.includes(a) && Kind::Place.includes(b) => Kind::Place,
                _ => Kind::Any,
            });
            part.expr
        };
        let parts = fields.items("parts").iter().map(&mut part).collect();
        self.add(Expression::Fold(fold, parts), kind.unwrap_or(Kind::Any), phrase)
    }

    /// A value, or the condition that the comparisons beside it make of it.
    pub(super) fn compared(&mut self, value: Typed, fields: &Fields<'_>) -> Typed {
        let (left, margin) = (value.expr, fields.number("margin").unwrap_or(0.0));
        let subject = self.program.phrases[left as usize].clone();
        let orders = [
            ("below", Order::Below),
            ("at_most", Order::AtMost),
            ("above", Order::Above),
            ("at_least", Order::AtLeast),
        ];
        self.check_bounds(fields);
        let mut tests = Vec::new();
        for (key, order) in orders {
            let Some(json) = fields.given(key) else { continue };
            if !value.kind.includes(Kind::Number) {
                let error =
                    format!("{key:?} needs a number, but {subject} is {}", value.kind.in_words());
                self.reading.fault_at_key(json, Error::invalid(error));
            }
            let test = Expression::Compare { left, order, right: self.number(json, None), margin };
            tests.push(self.add(test, Kind::Flag, format!("{subject} {key} {}", words(json))));
        }
        if let Some(json) = fields.given("margin").filter(|_| tests.is_empty() && is_sound(fields))
        {
            let error =
                Error::invalid("there is no bound, such as \"below\", for the margin to ease");
            self.reading.fault_at_key(json, error);
        }
        for key in ["is", "is_not"] {
            let Some(json) = fields.given(key) else { continue };
            let phrase = format!("{subject} {key} {}", words(json));
            let equal = Expression::Equal(left, self.typed(json, value.kind).expr);
            let equal = self.add(equal, Kind::Flag, phrase.clone());
            tests.push(if key == "is" {
                equal
            } else {
                self.add(Expression::Not(equal.expr), Kind::Flag, phrase)
            });
        }
        match tests[..] {
            [] if !is_sound(fields) => self.unknown(),
            [] => value,
            [test] => test,
            _ => self.add(
                Expression::All(tests.iter().map(|test| test.expr).collect()),
                Kind::Flag,
                words(fields.json),
            ),
        }
    }
}
