//! A test as it was read: what it measures, and whether it rejects or scores.

use wits_core::asset::{Fields, Json, Reading};
use wits_core::{Error, Name};
use wits_decide::{Combine, Response};

use super::grammar;
use super::measure::Measure;
use super::parameter::{Number, Scope, Values};

#[derive(Debug)]
pub(super) struct Test {
    pub(super) label: String,
    pub(super) measure: Measure,
    /// Present if it rejects.
    pub(super) limits: Option<Limits>,
    /// Present if it scores.
    pub(super) liking: Option<Liking>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) is: Option<bool>,
    pub(super) at_least: Option<Number>,
    pub(super) at_most: Option<Number>,
}

#[derive(Debug)]
pub(super) struct Liking {
    pub(super) response: Response,
    /// Values are first mapped from the span of the points that pass to 0..1.
    pub(super) is_relative: bool,
    /// A span this narrow counts as none.
    pub(super) noise: f64,
}

impl Test {
    pub(super) fn read(
        reading: &mut Reading<'_>,
        json: &Json,
        query: &Fields<'_>,
        scope: &Scope,
        host: &[&str],
    ) -> Option<Self> {
        let grammar = grammar::test();
        let fields = reading.fields(json, &grammar)?;
        let mut values = Values { reading, scope, fields: &fields };
        let (label, measure) = (values.label(), read_measure(&mut values, host));
        let mut limits = read_limits(&mut values);
        let mut response = Response::read(reading, &fields);
        Combine::check_weight(reading, query, &fields);
        let has_range = fields.given("range").is_some();
        if let Some(prefer) = fields.given("prefer").filter(|_| has_range) {
            let error = Error::invalid("\"prefer\" has no effect beside \"range\"");
            reading
                .fault_at_key(prefer, error.with_help("to prefer low values, reverse the range"));
        }
        let measure = measure?;
        check_filter(reading, &fields, &measure);

        let has_any = |keys: &[&str]| keys.iter().any(|key| fields.given(key).is_some());
        let mut rejects = has_any(&["is", "at_least", "at_most"]);
        let scores = has_any(&["range", "prefer", "curve", "weight"]);
        if measure.is_yes_or_no() && !rejects && !scores {
            (rejects, limits.is) = (true, Some(true));
        }
        let (span, prefers_low) = match measure {
            Measure::Direction { .. } => (Some(180.0), true),
            Measure::Distance { .. } | Measure::PathCost { .. } => (None, true),
            _ => (measure.is_yes_or_no().then_some(1.0), false),
        };
        if !has_range {
            let (is_low, span) = (fields.text("prefer").map(|it| it == "low"), span.unwrap_or(1.0));
            response.range = if is_low.unwrap_or(prefers_low) { [span, 0.0] } else { [0.0, span] };
        }
        let is_length = matches!(measure, Measure::Distance { .. } | Measure::PathCost { .. });
        let noise = if is_length { 0.002 } else { 0.0 };
        let liking = Liking { response, is_relative: !has_range && span.is_none(), noise };
        let liking = (scores || !rejects).then_some(liking);
        Some(Self { label, measure, limits: rejects.then_some(limits), liking })
    }
}

/// Notes a filter that would let every point pass, or none, because it is for another sort of measure.
fn check_filter(reading: &mut Reading<'_>, fields: &Fields<'_>, measure: &Measure) {
    let term = fields.term();
    if let Measure::Distance { .. } | Measure::Direction { .. } | Measure::PathCost { .. } = measure
        && let Some(json) = fields.given("is")
    {
        let error =
            Error::invalid(format!("\"is\" needs a yes or no, but {term:?} measures a number"));
        let other = if term == "path_cost" { ", or test \"path_exists\"" } else { "" };
        reading.fault_at_key(
            json,
            error.with_help(format!("write \"at_least\" or \"at_most\"{other}")),
        );
    }
    for key in ["at_least", "at_most"].into_iter().filter(|_| measure.is_yes_or_no()) {
        let Some((json, limit)) = fields.given(key).zip(fields.number(key)) else { continue };
        let passes = |value: f32| if key == "at_least" { value >= limit } else { value <= limit };
        if passes(0.0) == passes(1.0) {
            let error =
                Error::invalid(format!("{key:?} needs a number, but {term:?} is a yes or no"));
            reading.fault_at_key(json, error.with_help("write \"is\": true or \"is\": false"));
        }
    }
}

fn read_limits(values: &mut Values<'_, '_>) -> Limits {
    let (at_least, at_most) = (values.optional("at_least"), values.optional("at_most"));
    if let (Some(Number::Constant(low)), Some(Number::Constant(high))) = (at_least, at_most)
        && low > high
    {
        let message = format!("no value is at least {low} and at most {high}");
        let error = Error::invalid(message).with_help("both limits must hold; swap them");
        values.reading.fault(values.fields.json, error);
    }
    Limits { is: values.fields.get("is").and_then(Json::flag), at_least, at_most }
}

fn read_measure(values: &mut Values<'_, '_>, host: &[&str]) -> Option<Measure> {
    let fields = values.fields;
    let (from, to, flat) = (values.place("from"), values.place("to"), fields.flag("flat"));
    let (height, within) = (values.number("height"), values.number("within"));
    let radius = values.optional("radius");
    Some(match fields.term() {
        "distance" => Measure::Distance { to, flat },
        "direction" => Measure::Direction { from, toward: values.place("toward"), flat },
        "compass" => Measure::Compass(values.directions("allowed")?),
        "line_of_sight" => Measure::Sight { to, heights: [height, values.number("target_height")] },
        "cover" => {
            let heights = [height, values.number("threat_height")];
            Measure::Cover { threat: values.place("threat"), within, heights }
        }
        "room" => Measure::Room { radius, height },
        "on_mesh" => Measure::OnMesh { within },
        "walkable" => Measure::Walkable { from },
        "path_exists" => Measure::PathExists { from },
        "path_cost" => Measure::PathCost { from, back: fields.flag("back") },
        "free" => {
            Measure::Free { margin: values.number("margin"), on_the_way: fields.flag("on_the_way") }
        }
        "influence" => Measure::Influence { layer: Name::new(fields.text("layer")?), radius },
        _ => {
            let (name, index) = values.host_name("host test", host)?;
            Measure::Host { name, index, work: fields.number("work")? as u32 }
        }
    })
}
