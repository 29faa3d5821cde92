//! What an option is scored by.

use wits_core::asset::{Fields, Json};
use wits_core::trace::OutlineConsideration;
use wits_core::{Error, Kind, Value, nearest_name};

use super::words::words;
use super::{Compiler, is_sound};
use crate::blackboard::Slot;
use crate::expression::{Expr, Expression};
use crate::{Combine, Host, Response};

/// A consideration, but for its input's column.
pub(super) struct Considered<'j> {
    pub(super) input: &'j Json,
    pub(super) response: Response,
    /// The ends of a range that is known only when the option is scored. The response's is then 0..1.
    pub(super) range: Option<[Expr; 2]>,
    pub(super) outline: OutlineConsideration,
}

impl<H: Host> Compiler<'_, '_, H> {
    pub(super) fn consideration<'j>(
        &mut self,
        json: &'j Json,
        option: &Fields<'_>,
    ) -> Option<Considered<'j>> {
        let group = &self.grammar.consideration;
        let has_own_key = group.params.iter().any(|param| json.get(param.name).is_some());
        let is_input = self.grammar.input.term_of(json).is_some();
        let is_mistyped = |(key, _): &(String, Json)| nearest_name(key, ["input"]).is_some();
        let (mut input, mut response, mut range) = (json, Response::default(), None);
        let mut lacks_range = true;
        if is_input && has_own_key && json.get("input").is_none() {
            let error = Error::invalid(
                "an input that has a range, a curve or a weight stands under \"input\"",
            );
            return self
                .reading
                .fail(json, error.with_help("write {\"input\": ..., \"curve\": ...}"));
        } else if has_own_key || !is_input && json.entries().iter().any(is_mistyped) {
            let fields = self.reading.fields(json, group)?;
            response = Response::read(self.reading, &fields);
            Combine::check_weight(self.reading, option, &fields);
            let keyed = fields.given("range").filter(|json| json.numbers::<2>().is_none());
            range = keyed.and_then(|json| self.range(json, &mut response));
            lacks_range = json.get("range").is_none() && is_sound(&fields);
            input = json.get("input")?;
        }
        if lacks_range {
            self.check_bounded(input);
        }
        let mut outline = OutlineConsideration::default();
        outline.input = match json.get("range").filter(|_| range.is_some()) {
            Some(range) => format!("{}, as a share of {}", words(input), words(range)),
            None => words(input),
        };
        outline.range = response.range;
        (outline.curve, outline.plot) = (response.curve.to_string(), response.curve.plot());
        Some(Considered { input, response, range, outline })
    }

    /// A range that is not written as two numbers. If both are known now, it becomes the response's.
    fn range(&mut self, json: &Json, response: &mut Response) -> Option<[Expr; 2]> {
        let [low, high] = json.items() else {
            return self.reading.expected(json, "a range: a list of 2 numbers or $keys");
        };
        let ends = [low, high].map(|end| self.typed(end, Kind::Number).expr);
        let [Some(low), Some(high)] = ends.map(|end| self.known_number(end)) else {
            return Some(ends);
        };
        if (1.0 / (high - low)).is_normal() {
            response.range = [low, high];
            return None;
        }
        let message = format!("the range's two ends must differ, but are {low} and {high} here");
        self.reading.fail(json, Error::invalid(message))
    }

    pub(super) fn known_number(&self, expr: Expr) -> Option<f32> {
        match self.program.expressions[expr as usize] {
            Expression::Stored(Slot::Constant(Value::Number(number))) => Some(number),
            _ => None,
        }
    }

    /// Checks an input that has no range, and so is clamped to 0..1.
    fn check_bounded(&mut self, input: &Json) {
        let Some((_, term)) = self.grammar.input.term_of(input) else { return };
        let is_own = |(key, _): &(String, Json)| {
            key == term.name || term.params.iter().any(|param| param.name == key)
        };
        let unit = self.registry.find(term.name).and_then(|entry| entry.unit);
        if let Some(unit) = unit.filter(|_| input.entries().iter().all(is_own)) {
            let error = Error::invalid(format!(
                "{:?} is in {unit} and has no \"range\" here, so all from 1 up would score alike",
                term.name
            ));
            let help = format!(
                "write {{\"input\": {input}, \"range\": [0, 20]}}, with the {unit} that map to 0 and to 1"
            );
            self.reading.fault(input, error.with_help(help));
        }
    }
}
