//! Declaring keys, and finding what a `$name` stands for.

use wits_core::asset::{Data, Fields, Json};
use wits_core::{Error, Kind, Name, Value};

use super::expressions::Typed;
use super::{Compiler, faulty_keys};
use crate::blackboard::{Key, Slot};
use crate::expression::{Expression, constant};
use crate::program::Id;
use crate::{Host, Role};

const MOST_KEYS: usize = 10_000;

/// The names that may follow a `$`, innermost last.
pub(super) type Scope = Vec<(String, Typed)>;

/// What the user of a subtree gives it.
pub(super) struct Caller<'j> {
    pub(super) json: &'j Json,
    pub(super) with: &'j [(String, Json)],
}

/// A key as a file declares it.
pub(super) struct Declared {
    pub(super) key: Key,
    pub(super) has_default: bool,
}

impl<H: Host> Compiler<'_, '_, H> {
    /// Gives a root or a subtree its keys, and makes them the scope. The parameters in `given` stand
    /// for what the caller gave; a root has no caller.
    pub(super) fn declare_keys(&mut self, id: Id, file: &Fields<'_>, given: Option<&Scope>) {
        self.scope.clear();
        let first = self.program.keys.len() as u16;
        for section in ["parameters", "blackboard", "team"] {
            let Some(declarations) = file.given(section) else { continue };
            self.stir(id, declarations);
            for (name, json) in declarations.entries() {
                let Declared { key, has_default } = self.declaration(name, json);
                let name = name.trim_start_matches('$');
                let label =
                    if section == "team" { format!("team.{name}") } else { name.to_owned() };
                if self.scope.iter().any(|(other, _)| *other == label) {
                    let error = Error::invalid(format!("{name:?} is a parameter already"));
                    self.reading.fault_at_key(json, error);
                }
                let passed = given.into_iter().flatten().find(|(other, _)| other == name);
                let typed = match (section, passed) {
                    ("parameters", Some((_, typed))) => *typed,
                    ("team", _) => self.team_key(&label, key, json),
                    _ => {
                        if section == "parameters" && id == 0 && !has_default {
                            self.program.required.push(key.name);
                        }
                        self.add_key(key, json)
                    }
                };
                self.scope.push((label, typed));
            }
        }
        // Keys in a section that has a fault are not unknown as well.
        for (name, json) in faulty_keys(file).flat_map(Json::entries) {
            let key = Key { name: Name::new(name), kind: Kind::Any, default: Value::Nothing };
            let typed = self.add_key(key, json);
            self.scope.extend([name.clone(), format!("team.{name}")].map(|name| (name, typed)));
        }
        self.program.details[id as usize].keys = first..self.program.keys.len() as u16;
    }

    pub(super) fn add_key(&mut self, key: Key, json: &Json) -> Typed {
        if self.program.keys.len() >= MOST_KEYS {
            self.too_large(json, format!("the behavior has more than {MOST_KEYS} keys"));
            return self.unknown();
        }
        let (slot, kind, name) = (Slot::Key(self.program.keys.len() as u16), key.kind, key.name);
        self.program.keys.push(key);
        self.add(Expression::Stored(slot), kind, format!("${name}"))
    }

    fn team_key(&mut self, label: &str, key: Key, json: &Json) -> Typed {
        self.mention(key.name, Role::TeamKey(key.kind), json);
        if self.program.team_keys.iter().all(|(_, known)| known.name != key.name) {
            self.program.team_keys.push((Name::new(label), key.clone()));
        }
        let kind = key.kind;
        self.add(Expression::Stored(Slot::Team(Box::new(key))), kind, format!("${label}"))
    }

    pub(super) fn declaration(&mut self, name: &str, json: &Json) -> Declared {
        if name.is_empty() || name.contains(['$', '.']) {
            let error = Error::invalid(format!("{name:?} cannot be the name of a key"));
            self.reading.fault_at_key(
                json,
                error.with_help("declare it without $ or dots, and use it as \"$name\""),
            );
        }

        let named = |name: &str| Kind::ALL.iter().copied().find(|kind| kind.name() == name);
        let grammar = self.grammar;
        let (kind, default) = match &json.data {
            Data::Object(_) => {
                self.reading.fields(json, &grammar.key).map_or((None, None), |fields| {
                    (fields.text("type").and_then(named), fields.given("default"))
                })
            }
            Data::Text(text) => {
                (named(text).or_else(|| self.reading.fail(json, unknown_type(text))), None)
            }
            _ => (constant(json, Kind::Any).map(|value| value.kind()), Some(json)),
        };
        let kind = kind.unwrap_or(Kind::Any);
        let value = default.and_then(|json| {
            let value = constant(json, kind).filter(|value| kind.holds(value));
            let expected =
                if kind == Kind::Any { "a type's name or a constant" } else { kind.in_words() };
            value.or_else(|| self.reading.expected(json, expected))
        });
        let usual = match kind {
            Kind::Flag => false.into(),
            Kind::Number => 0.0.into(),
            _ => Value::Nothing,
        };
        let key = Key { name: Name::new(name), kind, default: value.unwrap_or(usual) };
        Declared { key, has_default: default.is_some() }
    }

    /// The values of `with`, checked against what is declared, in the caller's scope and file.
    pub(super) fn pass(
        &mut self,
        caller: &Caller<'_>,
        declared: &[(&str, Kind, bool)],
        owner: &str,
    ) -> Scope {
        let names = || declared.iter().map(|(name, ..)| *name);
        let mut excused = Vec::new();
        let mut given = Scope::new();
        for (name, json) in caller.with {
            match declared.iter().find(|(other, ..)| other == name) {
                Some(&(_, kind, _)) => given.push((name.clone(), self.typed(json, kind))),
                None if self.reading.has_given_up() => {}
                None => {
                    let what = format!("parameter of {owner}:");
                    self.reading.fault_at_key(json, Error::unknown(&what, name, names()));
                    excused.extend(wits_core::nearest_name(name, names()));
                }
            }
        }
        for &(name, kind, has_default) in declared {
            if !has_default
                && !excused.contains(&name)
                && given.iter().all(|(other, _)| other != name)
            {
                let error = Error::invalid(format!("{owner} needs the parameter {name:?}"));
                let help = format!("give it {} under \"with\"", kind.in_words());
                self.reading.fault(caller.json, error.with_help(help));
            }
        }
        given
    }

    pub(super) fn find_key(&self, name: &str) -> Option<Typed> {
        self.scope.iter().rfind(|(other, _)| other == name).map(|(_, typed)| *typed)
    }

    /// What the text `"$name"` stands for.
    pub(super) fn key(&mut self, json: &Json, name: &str) -> Typed {
        self.find_key(name).unwrap_or_else(|| {
            let known: Vec<String> =
                self.scope.iter().map(|(name, _)| format!("${name}")).collect();
            let (name, shared) = (format!("${name}"), format!("$team.{name}"));
            let help = match wits_core::nearest_name(&name, &known) {
                _ if known.contains(&shared) => format!("the team's key is written {shared:?}"),
                Some(nearest) => format!("did you mean {nearest:?}?"),
                None if name == "$target" => {
                    "give an option around it \"for\", or declare it under \"blackboard\" or \"parameters\"".to_owned()
                }
                None if name.starts_with("$team.") => "declare it under \"team\"".to_owned(),
                None => "declare it under \"blackboard\" or \"parameters\"".to_owned(),
            };
            self.reading
                .fault(json, Error::invalid(format!("unknown key {name:?}")).with_help(help));
            self.unknown()
        })
    }

    /// The help for a key's name that lacks its `$`.
    pub(super) fn how_to_use_key(&self, word: &str) -> String {
        let shared = format!("team.{word}");
        match [word, &shared].into_iter().find(|name| self.find_key(name).is_some()) {
            Some(name) => format!("for the key of that name, write \"${name}\""),
            None => format!(
                "for a key, write \"${word}\", and declare it under \"blackboard\" or \"parameters\""
            ),
        }
    }

    /// A key that values of a kind are written to, and its own kind.
    pub(super) fn writable(&mut self, json: &Json, written: Kind) -> Option<(Slot, Kind)> {
        let Some(name) = json.text().and_then(|text| text.strip_prefix('$')) else {
            let Some(word) = json.text() else {
                return self.reading.expected(json, "a key, such as \"$spot\"");
            };
            let error = Error::invalid(format!("expected a key, found {}", json.in_words()));
            return self.reading.fail(json, error.with_help(self.how_to_use_key(word)));
        };
        let (is_declared, Typed { expr, kind }) =
            (self.find_key(name).is_some(), self.key(json, name));
        let error = match &self.program.expressions[expr as usize] {
            _ if !kind.includes(written) && !written.includes(kind) => Error::invalid(format!(
                "\"${name}\" holds {}, but would be given {}",
                kind.in_words(),
                written.in_words()
            )),
            Expression::Stored(slot @ (Slot::Key(_) | Slot::Team(_))) => {
                return Some((slot.clone(), kind));
            }
            _ if !is_declared => return None,
            _ => Error::invalid(format!(
                "\"${name}\" cannot be written to, since it was not given a key"
            ))
            .with_help("pass a \"$key\" for it under \"with\""),
        };
        self.reading.fail(json, error)
    }
}

fn unknown_type(text: &str) -> Error {
    let names = || Kind::ALL.iter().map(|kind| kind.name());
    let error = Error::unknown("type", text, names());
    if wits_core::nearest_name(text, names()).is_some() {
        return error;
    }
    let default = format!("{{\"type\": \"name\", \"default\": {text:?}}}");
    let help = format!("{}; a name as a default is {default}", error.help().unwrap_or_default());
    error.with_help(help)
}
