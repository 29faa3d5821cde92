//! A scenario file as a plain tree, for overrides to edit and for saves to recognize.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits_core::{Error, Value, Vec3, asset};

use super::source::unknown_name;

/// Keys are sorted and numbers have one type, so layout and comments make no difference.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Json {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    /// Reads a value as people type it on a command line: JSON, `1,0,2`, or bare text.
    pub(super) fn typed(text: &str) -> Self {
        let numbers = || {
            text.split(',').map(|part| {
                part.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Self::Number)
            })
        };
        asset::parse(text.as_bytes()).unwrap_or_else(|_| {
            match numbers().collect::<Option<Vec<_>>>() {
                Some(mut numbers) if numbers.len() == 1 => numbers.remove(0),
                Some(numbers) => Self::List(numbers),
                None => Self::Text(text.to_owned()),
            }
        })
    }

    /// Sets the value at a dotted key, in which a list's items go by name or number. Returns the
    /// key path of that value, as errors give it.
    pub(super) fn set(&mut self, key: &str, value: Self) -> Result<String, Error> {
        const MOST_PARTS: usize = 16;
        if key.split('.').any(str::is_empty) || key.split('.').count() > MOST_PARTS {
            return Err(Error::invalid(
                "expected a key such as navigation.radius or agents.runner.speed",
            ));
        }
        let (mut place, mut rest, mut path) = (self, Some(key), String::new());
        while let Some(key) = rest {
            let (first, after) =
                key.split_once('.').map_or((key, None), |(first, after)| (first, Some(after)));
            if matches!(place, Self::Null) {
                *place = Self::Object(BTreeMap::new());
            }
            (place, rest) = match place {
                Self::Object(entries) => {
                    path =
                        if path.is_empty() { first.to_owned() } else { format!("{path}.{first}") };
                    (entries.entry(first.to_owned()).or_insert(Self::Null), after)
                }
                Self::List(items) => {
                    let numbered = || {
                        first
                            .parse()
                            .ok()
                            .filter(|&index| index < items.len())
                            .map(|index| (index, after))
                    };
                    let Some((index, after)) = find_named(items, key).or_else(numbered) else {
                        return Err(unknown_name(
                            &format!("item of {path}"),
                            first,
                            items.iter().filter_map(Self::name),
                        ));
                    };
                    path = format!("{path}[{index}]");
                    (&mut items[index], after)
                }
                _ => {
                    return Err(Error::invalid(format!(
                        "{path} is a single value, with no key {first:?}"
                    )));
                }
            };
        }
        *place = value;
        Ok(path)
    }

    /// The value that it stands for, if it is one. Text is a name.
    pub(super) fn constant(&self) -> Option<Value> {
        match self {
            Self::Null => Some(Value::Nothing),
            Self::Flag(flag) => Some((*flag).into()),
            Self::Number(_) => self.number().map(Value::from),
            Self::Text(name) => Some(name.as_str().into()),
            Self::List(items) => self.point().map(Value::from).or_else(|| {
                items.iter().map(Self::point).collect::<Option<Vec<_>>>().map(Value::from)
            }),
            Self::Object(_) => None,
        }
    }

    fn number(&self) -> Option<f32> {
        let Self::Number(number) = *self else { return None };
        Some(number as f32).filter(|number| number.is_finite())
    }

    fn point(&self) -> Option<Vec3> {
        let Self::List(items) = self else { return None };
        let [x, y, z] = &items[..] else { return None };
        Some(Vec3::new(x.number()?, y.number()?, z.number()?))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        if let Self::Object(entries) = self { entries.get(key) } else { None }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn name(&self) -> Option<&str> {
        self.get("name")?.text()
    }
}

/// The item whose name a key starts with, and the rest of the key. A name may have dots in it.
fn find_named<'a>(items: &[Json], key: &'a str) -> Option<(usize, Option<&'a str>)> {
    let matches = items.iter().enumerate().filter_map(|(index, item)| {
        match key.strip_prefix(item.name()?)? {
            "" => Some((index, None)),
            rest => Some((index, Some(rest.strip_prefix('.')?))),
        }
    });
    matches.min_by_key(|(_, rest)| rest.map(str::len))
}
