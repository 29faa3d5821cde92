//! Parameters, and the values that may be either constants or parameters.

use wits_core::asset::{Data, Fields, Json, Reading};
use wits_core::{Compass, Error, Kind, Name, Value, Vec3};

use super::grammar;

/// Something that an asker supplies to a query.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryParameter {
    /// Its name, without the `$`.
    pub name: Name,
    /// Its type.
    pub kind: Kind,
    /// Its value if the asker gives none. `None` if the asker must give one.
    pub default: Option<Value>,
    /// What it means, or nothing.
    pub about: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Constant(f32),
    Parameter(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Asker,
    Constant(Vec3),
    Parameter(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Points {
    Constant(Value),
    Parameter(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Directions {
    Constant(Name),
    Parameter(usize),
}

/// The parameters that have been declared so far.
#[derive(Debug, Default)]
pub(super) struct Scope(pub(super) Vec<QueryParameter>);

fn constant(json: &Json) -> Option<Value> {
    let points = || json.items().iter().map(Json::point).collect::<Option<Vec<_>>>();
    match &json.data {
        Data::Null => Some(Value::Nothing),
        Data::Flag(flag) => Some((*flag).into()),
        Data::Number(_) => json.number().map(Value::from),
        Data::Text(text) => Some(text.as_str().into()),
        Data::List(_) => json.point().map(Value::from).or_else(|| points().map(Value::from)),
        Data::Object(_) => None,
    }
}

/// A declaration's kind and default.
fn declaration(reading: &mut Reading<'_>, json: &Json) -> Option<(Kind, Option<Value>)> {
    let kind_named = |name: &str| Kind::ALL.iter().copied().find(|kind| kind.name() == name);
    let (kind, default) = match &json.data {
        Data::Text(name) => {
            let known = Kind::ALL.iter().map(|kind| kind.name());
            let unknown = || reading.fail(json, Error::unknown("type", name, known));
            return Some((kind_named(name).or_else(unknown)?, None));
        }
        Data::Object(_) => {
            let grammar = grammar::parameter();
            let fields = reading.fields(json, &grammar)?;
            let kind = json.get("type").map(|_| fields.text("type").and_then(kind_named));
            (kind.map(|kind| kind.unwrap_or(Kind::Any)), json.get("default"))
        }
        _ => (None, Some(json)),
    };
    let Some(default) = default else {
        let neither =
            || reading.fail(json, Error::invalid("a parameter needs a type or a default"));
        return Some((kind.or_else(neither)?, None));
    };
    match constant(default).filter(|value| kind.is_none_or(|kind| kind.holds(value))) {
        // An agent may stand wherever a point does.
        Some(value @ Value::Point(_)) => Some((kind.unwrap_or(Kind::Place), Some(value))),
        Some(value) => Some((kind.unwrap_or(value.kind()), Some(value))),
        None => reading.expected(default, kind.map_or("a constant", Kind::in_words)),
    }
}

impl Scope {
    /// Adds an object of declarations. A fallback may repeat one, whose first default then holds.
    pub(super) fn declare(&mut self, reading: &mut Reading<'_>, declarations: &Json) {
        for (name, json) in declarations.entries() {
            if name.is_empty() || name.starts_with('$') {
                let error = Error::invalid(format!("a parameter cannot be called {name:?}"));
                reading.fault_at_key(json, error.with_help("write the $ only where it is used"));
            }
            let name = Name::new(name.trim_start_matches('$'));
            let declared = declaration(reading, json);
            match (self.0.iter().find(|known| known.name == name), declared) {
                (Some(known), Some((kind, _))) if !kind.includes(known.kind) => {
                    let (here, before) = (kind.in_words(), known.kind.in_words());
                    let message = format!("{name:?} is {here} here, but was declared as {before}");
                    reading.fault(json, Error::invalid(message));
                }
                (Some(_), _) => {}
                (None, declared) => {
                    let (kind, default) = declared.unwrap_or((Kind::Any, None));
                    let about = json.get("about").and_then(Json::text).unwrap_or("").to_owned();
                    self.0.push(QueryParameter { name, kind, default, about });
                }
            }
        }
    }

    /// The parameter that a `"$name"` stands for. Any other value is a fault.
    fn find(&self, reading: &mut Reading<'_>, json: &Json, kind: Kind) -> Option<usize> {
        let Some(name) = json.text().and_then(|text| text.strip_prefix('$')) else {
            let constants = match kind {
                Kind::Place => "\"self\", [x, y, z]",
                kind => kind.in_words(),
            };
            return reading.expected(json, &format!("{constants} or a \"$parameter\""));
        };
        let Some(index) = self.0.iter().position(|known| known.name == name) else {
            let error = Error::unknown("parameter", name, self.0.iter().map(|it| it.name.as_str()));
            let help = error.help().unwrap_or("declare it under \"parameters\"").to_owned();
            return reading.fail(json, error.with_help(help));
        };
        let declared = self.0[index].kind;
        if declared != Kind::Any && !kind.includes(declared) {
            let (is, wanted) = (declared.in_words(), kind.in_words());
            let message = format!("\"${name}\" is {is}, but {wanted} is needed here");
            return reading.fail(json, Error::invalid(message));
        }
        Some(index)
    }
}

/// Reads the values of one object. A value with a fault is noted and reads as a stand-in, so that
/// the others are checked too.
pub(super) struct Values<'a, 'files> {
    pub(super) reading: &'a mut Reading<'files>,
    pub(super) scope: &'a Scope,
    pub(super) fields: &'a Fields<'a>,
}

impl Values<'_, '_> {
    pub(super) fn optional(&mut self, key: &str) -> Option<Number> {
        let json = self.fields.get(key)?;
        let parameter = || self.scope.find(self.reading, json, Kind::Number).map(Number::Parameter);
        json.number().map(Number::Constant).or_else(parameter)
    }

    pub(super) fn number(&mut self, key: &str) -> Number {
        self.optional(key).unwrap_or(Number::Constant(1.0))
    }

    pub(super) fn count(&mut self, key: &str) -> Number {
        let is_fraction = |json: &&Json| json.number().is_some_and(|count| count.fract() != 0.0);
        if let Some(json) = self.fields.given(key).filter(is_fraction) {
            self.reading.expected::<()>(json, "a whole number");
        }
        self.number(key)
    }

    pub(super) fn place(&mut self, key: &str) -> Place {
        let Some(json) = self.fields.get(key).filter(|json| json.text() != Some("self")) else {
            return Place::Asker;
        };
        let parameter = || self.scope.find(self.reading, json, Kind::Place).map(Place::Parameter);
        json.point().map(Place::Constant).or_else(parameter).unwrap_or(Place::Asker)
    }

    pub(super) fn points(&mut self, key: &str) -> Option<Points> {
        let json = self.fields.get(key)?;
        let list = constant(json).filter(|value| value.kind() == Kind::Points);
        let parameter = || self.scope.find(self.reading, json, Kind::Points).map(Points::Parameter);
        list.map(Points::Constant).or_else(parameter)
    }

    pub(super) fn directions(&mut self, key: &str) -> Option<Directions> {
        let json = self.fields.get(key)?;
        let (directions, text) = match json.text().filter(|text| !text.starts_with('$')) {
            Some(text) => (Directions::Constant(text.into()), text),
            None => {
                let index = self.scope.find(self.reading, json, Kind::Name)?;
                let default = self.scope.0[index].default.as_ref().and_then(Value::name);
                (Directions::Parameter(index), default.map_or("", Name::as_str))
            }
        };
        Compass::list(text).filter_map(Result::err).for_each(|it| self.reading.fault(json, it));
        Some(directions)
    }

    /// The text at the key `name`, and its place among the host's names.
    pub(super) fn host_name(&mut self, what: &str, known: &[&str]) -> Option<(Name, u32)> {
        let json = self.fields.get("name")?;
        let name = json.text()?;
        match known.iter().position(|&known| known == name) {
            Some(index) => Some((name.into(), index as u32)),
            None => self.reading.fail(json, Error::unknown(what, name, known.iter().copied())),
        }
    }

    /// The object in one line, such as `distance $threat at_most 10`.
    pub(super) fn label(&self) -> String {
        let word = |json: &Json| json.text().map_or_else(|| json.to_string(), str::to_owned);
        let (term, json) = (self.fields.term(), self.fields.json);
        let first = json.get(term).filter(|value| !matches!(value.data, Data::Object(_)));
        let others = json.entries().iter().filter(|(key, _)| key != term);
        let others = others.flat_map(|(key, value)| [key.clone(), word(value)]);
        let words = [term.to_owned()].into_iter().chain(first.map(word)).chain(others);
        words.collect::<Vec<_>>().join(" ")
    }
}
