//! A JSON Schema from the grammar, for editors.

use std::collections::BTreeSet;

use super::{Data, Form, Group, Json, Param, Term};
use crate::{Error, Kind};

/// The group whose terms may stand wherever a [`Form::Value`] may.
const INPUT: &str = "input";

/// The text of a JSON Schema (draft 7) for files that hold one of the group `root`.
///
/// It checks keys, names, types and ranges. What needs other files or the types of keys is left to
/// the asset's own reader. It is an error if a group that is referred to is not among `groups`.
///
/// ```
/// use wits_core::asset::{self, Form, Group, Param};
///
/// let speed = Param::new("speed", Form::Number, "In meters a second.").at_least(0.0);
/// let schema = asset::schema(&[Group::new("runner", "Someone who runs.", [speed])], "runner")?;
/// assert!(schema.contains(r#""minimum": 0"#));
/// # Ok::<(), wits_core::Error>(())
/// ```
pub fn schema(groups: &[Group], root: &str) -> Result<String, Error> {
    let find = |name: &str| {
        let unknown = || Error::unknown("group", name, groups.iter().map(|group| group.name));
        groups.iter().find(|group| group.name == name).ok_or_else(unknown)
    };
    let root = find(root)?;
    let has_inputs = groups.iter().any(|group| group.name == INPUT);
    let mut writer = Writer { has_inputs, wanted: BTreeSet::new(), shared: Json::object() };

    let own = typed("string").with("description", "The schema by which an editor checks the file.");
    let file = writer.group(root, Json::object().with("$schema", own));
    let mut definitions = Json::object();
    while let Some(&name) = writer.wanted.iter().find(|name| definitions.get(&id(name)).is_none()) {
        definitions = definitions.with(&id(name), writer.group(find(name)?, Json::object()));
    }

    let start = Json::object()
        .with("$schema", "http://json-schema.org/draft-07/schema#")
        .with("title", format!("Wits {}", root.name))
        .with("allowComments", true)
        .with("allowTrailingCommas", true);
    let whole = merged(start, &file).with("definitions", merged(definitions, &writer.shared));
    Ok(indented(&whole, 0) + "\n")
}

struct Writer {
    has_inputs: bool,
    /// The groups that have been referred to.
    wanted: BTreeSet<&'static str>,
    /// The keys that all terms of a group have, each defined once.
    shared: Json,
}

impl Writer {
    /// `keys` are allowed beside the group's own.
    fn group(&mut self, group: &Group, keys: Json) -> Json {
        let mut choices = vec![match group.terms.is_empty() {
            true => self.closed(keys, &group.params),
            false => self.one_of_terms(group, keys),
        }];
        let needs_nothing =
            |term: &&Term| !term.params.iter().chain(&group.params).any(|param| param.is_required);
        choices.extend(group.terms.iter().filter(needs_nothing).map(name_of));
        // An input that is only an input would be a definition without end.
        let has_inputs = self.has_inputs;
        self.has_inputs &= group.name != INPUT;
        choices.extend(group.shorthands.iter().map(|form| self.form(form, ANY_NUMBER)));
        self.has_inputs = has_inputs;
        merged(Json::object().with("description", group.about), &any_of(choices))
    }

    /// An object with these keys and parameters, and no others.
    fn closed(&mut self, keys: Json, params: &[Param]) -> Json {
        let keys = params.iter().fold(keys, |keys, param| keys.with(param.name, self.param(param)));
        requiring(
            typed("object").with("properties", keys).with("additionalProperties", false),
            params,
        )
    }

    /// Each term's keys are checked only if it is named. Otherwise the time that a validator takes
    /// would multiply with each level of a tree.
    fn one_of_terms(&mut self, group: &Group, keys: Json) -> Json {
        let mut common = keys.clone();
        for param in &group.params {
            let (name, definition) =
                (format!("{}.{}", id(group.name), id(param.name)), self.param(param));
            self.shared = std::mem::take(&mut self.shared).with(&name, definition);
            common = common.with(param.name, reference(&name));
        }
        let mut choices = Vec::new();
        for (index, term) in group.terms.iter().enumerate() {
            let (named, rest) = match group.tag {
                Some(tag) => {
                    let keys = common.clone().with(tag, true);
                    let named = having(tag, Json::object().with("const", term.name));
                    let named = if index == 0 { named } else { named.with("required", [tag]) };
                    (named, self.closed(keys, &term.params))
                }
                None => (required(term.name), self.headed(term, common.clone())),
            };
            choices.push(named.clone().with("if", named).with("then", rest));
        }
        let described = |term: &Term| Json::object().with("description", term.about);
        let offered = match group.tag {
            Some(tag) => {
                Json::object().with(tag, any_of(group.terms.iter().map(name_of).collect()))
            }
            None => {
                group.terms.iter().fold(keys, |keys, term| keys.with(term.name, described(term)))
            }
        };
        requiring(typed("object").with("properties", offered).with("anyOf", choices), &group.params)
    }

    /// A term that is written with its name as the key of its first parameter.
    fn headed(&mut self, term: &Term, keys: Json) -> Json {
        let blank = || typed("object").with("maxProperties", 0);
        let Some(first) = term.params.first() else {
            return self.closed(keys.with(term.name, blank()), &[]);
        };
        let head = any_of(vec![self.form(&first.form, first.range), blank()])
            .with("description", format!("{} {}: {}", term.about, first.name, first.about));
        let keys = keys.with(first.name, self.param(first)).with(term.name, head);
        let object = self.closed(keys, &term.params[1..]);
        match first.is_required && first.name != term.name {
            true => {
                object.with("if", having(term.name, blank())).with("then", required(first.name))
            }
            false => object,
        }
    }

    fn param(&mut self, param: &Param) -> Json {
        let form = self.form(&param.form, param.range);
        // Draft 7 ignores whatever stands beside a reference.
        let form =
            if form.get("$ref").is_some() { Json::object().with("allOf", [form]) } else { form };
        let described = merged(Json::object().with("description", param.about), &form);
        param.default.iter().fold(described, |json, value| json.with("default", value.clone()))
    }

    fn form(&mut self, form: &Form, range: (f32, f32)) -> Json {
        match form {
            Form::Flag => typed("boolean"),
            Form::Number => ranged("number", range),
            Form::Whole => ranged("integer", range),
            Form::Numbers(count) => numbers(*count),
            Form::Text | Form::File => typed("string"),
            Form::Word(words) => Json::object().with("enum", words.to_vec()),
            Form::Key(_) => key(),
            Form::Value(kind) => self.value(*kind, range),
            Form::Group(name) => {
                self.wanted.insert(name);
                reference(&id(name))
            }
            Form::List(item) => typed("array").with("items", self.form(item, range)),
            Form::Pair(item) => numbers(2).with("items", self.form(item, range)),
            Form::Map(value) => {
                typed("object").with("additionalProperties", self.form(value, range))
            }
            Form::Either(forms) => {
                any_of(forms.iter().map(|form| self.form(form, range)).collect())
            }
        }
    }

    fn value(&mut self, kind: Kind, range: (f32, f32)) -> Json {
        let constants = [
            (Kind::Flag, typed("boolean")),
            (Kind::Number, ranged("number", range)),
            (Kind::Point, numbers(3)),
            (Kind::Agent, Json::object().with("const", "self")),
            (Kind::Name, typed("string")),
            (Kind::Points, typed("array").with("items", numbers(3))),
        ];
        let fitting = constants.into_iter().filter(|(constant, _)| kind.includes(*constant));
        let mut choices: Vec<Json> = fitting.map(|(_, form)| form).collect();
        choices.extend([key(), typed("null")]);
        if self.has_inputs && kind.includes(Kind::Flag) {
            // A list of conditions is a condition.
            let item = self.form(&Form::Group(INPUT), range);
            let items = any_of(vec![item, key(), typed("boolean"), typed("array")]);
            choices.push(typed("array").with("items", items));
        }
        choices.extend(self.has_inputs.then(|| self.form(&Form::Group(INPUT), range)));
        any_of(choices)
    }
}

const ANY_NUMBER: (f32, f32) = (f32::NEG_INFINITY, f32::INFINITY);

fn requiring(object: Json, params: &[Param]) -> Json {
    let required = params.iter().filter(|param| param.is_required);
    required.fold(object, |object, param| object.with_item("required", param.name))
}

fn reference(definition: &str) -> Json {
    Json::object().with("$ref", format!("#/definitions/{definition}"))
}

fn id(group: &str) -> String {
    group.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "_")
}

fn typed(name: &str) -> Json {
    Json::object().with("type", name)
}

fn name_of(term: &Term) -> Json {
    Json::object().with("const", term.name).with("description", term.about)
}

fn key() -> Json {
    typed("string").with("pattern", "^\\$")
}

fn required(key: &str) -> Json {
    Json::object().with("required", [key])
}

fn having(key: &str, form: Json) -> Json {
    Json::object().with("properties", Json::object().with(key, form))
}

fn numbers(count: u32) -> Json {
    typed("array").with("items", typed("number")).with("minItems", count).with("maxItems", count)
}

fn ranged(name: &str, (low, high): (f32, f32)) -> Json {
    let limits = [("minimum", low), ("maximum", high)].into_iter();
    let finite = limits.filter(|(_, limit)| limit.is_finite());
    finite.fold(typed(name), |json, (key, limit)| json.with(key, limit))
}

fn any_of(mut choices: Vec<Json>) -> Json {
    if choices.len() == 1 { choices.remove(0) } else { Json::object().with("anyOf", choices) }
}

fn merged(first: Json, second: &Json) -> Json {
    second.entries().iter().fold(first, |json, (key, value)| json.with(key, value.clone()))
}

/// Breaks only the lists and objects that are too long for a line.
fn indented(json: &Json, depth: usize) -> String {
    let line = json.to_string();
    let inner = |value: &Json| indented(value, depth + 1);
    let entry = |(key, value): &(String, Json)| format!("{}: {}", Json::from(&**key), inner(value));
    let (open, parts, close): (_, Vec<String>, _) = match &json.data {
        Data::List(items) if line.len() > 100 => ('[', items.iter().map(inner).collect(), ']'),
        Data::Object(keys) if line.len() > 100 => ('{', keys.iter().map(entry).collect(), '}'),
        _ => return line,
    };
    let margin = format!("\n{}", "  ".repeat(depth));
    format!("{open}{margin}  {}{margin}{close}", parts.join(&format!(",{margin}  ")))
}
