//! A JSON value that remembers where it was written.

use std::fmt;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;

use super::fault::{list_of, quoted};
use super::place::Lines;
use super::syntax;
use crate::{Error, Vec3};

/// A JSON value and its place in its file, for assets that a [`Reading`](super::Reading) checks.
/// Rust builders make these too, so that one set of rules checks both.
#[derive(Clone, Debug, Default)]
pub struct Json {
    /// The value.
    pub data: Data,
    /// Line and column, from 1; zeros if it was not read from text.
    pub(super) place: (u32, u32),
    /// The same for its key, if it is in an object.
    pub(super) key_place: (u32, u32),
}

/// What a [`Json`] holds.
#[derive(Clone, Debug, Default)]
pub enum Data {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Flag(bool),
    /// A number.
    Number(f64),
    /// Text.
    Text(String),
    /// A list.
    List(Vec<Json>),
    /// An object's keys and values, in the order written.
    Object(Vec<(String, Json)>),
}

impl Json {
    /// Reads the bytes of a JSON file, as [`parse`](super::parse) does. A key may be given twice.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let text = syntax::decode(bytes)?;
        let root = syntax::parse(&text)?;
        syntax::check_depth(&root).map_err(|fault| fault.into_error(&text, &root))?;
        Ok(Self::from_ast(&root, &mut Lines::new(&text)))
    }

    fn from_ast(value: &ast::Value<'_>, lines: &mut Lines<'_>) -> Self {
        let place = lines.advance_to(value.start());
        let data = match value {
            ast::Value::NullKeyword(_) => Data::Null,
            ast::Value::BooleanLit(flag) => Data::Flag(flag.value),
            ast::Value::NumberLit(number) => Data::Number(number.value.parse().unwrap_or(f64::NAN)),
            ast::Value::StringLit(text) => Data::Text(text.value.to_string()),
            ast::Value::Array(list) => {
                Data::List(list.elements.iter().map(|item| Self::from_ast(item, lines)).collect())
            }
            ast::Value::Object(object) => {
                let entry = |entry: &ast::ObjectProp<'_>| {
                    let key_place = lines.advance_to(entry.start());
                    let value = Self { key_place, ..Self::from_ast(&entry.value, lines) };
                    (entry.name.as_str().to_owned(), value)
                };
                Data::Object(object.properties.iter().map(entry).collect())
            }
        };
        Self { data, place, key_place: place }
    }

    /// An object with no keys.
    pub fn object() -> Self {
        Data::Object(Vec::new()).into()
    }

    /// This object with one more key, or with a new value for one that it has.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Self>) -> Self {
        if let Data::Object(entries) = &mut self.data {
            match entries.iter_mut().find(|(name, _)| name == key) {
                Some((_, old)) => *old = value.into(),
                None => entries.push((key.to_owned(), value.into())),
            }
        }
        self
    }

    /// This object with one more item in the list at a key.
    #[must_use]
    pub fn with_item(self, key: &str, item: impl Into<Self>) -> Self {
        let items = self.get(key).map_or(&[][..], Self::items).iter().cloned();
        let list: Self = items.chain([item.into()]).collect();
        self.with(key, list)
    }

    /// Its line, from 1; 0 if it was not read from text.
    pub fn line(&self) -> u32 {
        self.place.0
    }

    /// Its column, from 1; 0 if it was not read from text.
    pub fn column(&self) -> u32 {
        self.place.1
    }

    /// The value at a key, if this is an object that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The value at a key path such as `agents[2].goal`. The empty path is this value.
    pub fn at(&self, key_path: &str) -> Option<&Self> {
        let (inner, rest) = match &self.data {
            _ if key_path.is_empty() => return Some(self),
            // Trying each key, and not splitting the path, finds keys that have dots in them.
            Data::Object(entries) => {
                return entries
                    .iter()
                    .find_map(|(key, inner)| inner.after_key(key_path.strip_prefix(&**key)?));
            }
            Data::List(items) => {
                let (index, rest) = key_path.strip_prefix('[')?.split_once(']')?;
                (items.get(index.parse::<usize>().ok()?)?, rest)
            }
            _ => return None,
        };
        inner.after_key(rest)
    }

    /// Goes on along what is left of a key path after the part that led here.
    fn after_key(&self, rest: &str) -> Option<&Self> {
        let is_whole = rest.is_empty() || rest.starts_with('[');
        self.at(rest.strip_prefix('.').or(is_whole.then_some(rest))?)
    }

    /// An object's keys and values, and otherwise none.
    pub fn entries(&self) -> &[(String, Self)] {
        if let Data::Object(entries) = &self.data { entries } else { &[] }
    }

    /// A list's items, and otherwise none.
    pub fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    /// The text, if it is text.
    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The flag, if it is one.
    pub fn flag(&self) -> Option<bool> {
        if let Data::Flag(flag) = self.data { Some(flag) } else { None }
    }

    /// The number, if it is one that fits an `f32`.
    pub fn number(&self) -> Option<f32> {
        let Data::Number(number) = self.data else { return None };
        Some(number as f32).filter(|number| number.is_finite())
    }

    /// The numbers, if it is a list of just so many.
    pub fn numbers<const N: usize>(&self) -> Option<[f32; N]> {
        self.items().iter().map(Self::number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The point, if it is a list of three numbers.
    pub fn point(&self) -> Option<Vec3> {
        self.numbers().map(Vec3::from_array)
    }

    /// What a message calls it, such as `the text "fast"`.
    pub fn in_words(&self) -> String {
        match &self.data {
            Data::Text(text) => format!("the text {}", quoted(text)),
            Data::Number(_) if self.number().is_none() => "a number that is too large".to_owned(),
            Data::List(items) => match self.odd_item() {
                Some((place, item)) => {
                    format!("{} whose item {place} is {}", list_of(items.len()), item.in_words())
                }
                None => list_of(items.len()),
            },
            Data::Object(_) => "an object".to_owned(),
            _ => self.to_string(),
        }
    }

    /// The first item, and its place from 1, that spoils a list of numbers or of points.
    fn odd_item(&self) -> Option<(usize, &Self)> {
        let tests: [fn(&Self) -> bool; 2] =
            [|item| item.number().is_some(), |item| item.point().is_some()];
        let is_usual = tests.into_iter().find(|test| self.items().iter().any(test))?;
        (1..).zip(self.items()).find(|(_, item)| !is_usual(item))
    }
}

/// Writes it as JSON, on one line. With `{:#}`, what is too long for a line is spread over several.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return write_spread(f, self, 0);
        }
        let comma = |index: usize| if index == 0 { "" } else { ", " };
        match &self.data {
            Data::Null => f.write_str("null"),
            Data::Flag(flag) => write!(f, "{flag}"),
            Data::Number(number) if f64::from(*number as f32) == *number => {
                write!(f, "{}", *number as f32)
            }
            Data::Number(number) => write!(f, "{number}"),
            Data::Text(text) => write_text(f, text),
            Data::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_str("]")
            }
            Data::Object(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    f.write_str(comma(index))?;
                    write_text(f, key)?;
                    write!(f, ": {value}")?;
                }
                f.write_str("}")
            }
        }
    }
}

fn write_spread(f: &mut fmt::Formatter<'_>, json: &Json, indent: usize) -> fmt::Result {
    const WIDTH: usize = 80;
    let line = json.to_string();
    let (brackets, children): (_, Vec<(Option<&str>, &Json)>) = match &json.data {
        _ if indent + line.len() <= WIDTH => return f.write_str(&line),
        Data::List(items) => (["[", "]"], items.iter().map(|item| (None, item)).collect()),
        Data::Object(all) => (["{", "}"], all.iter().map(|(key, it)| (Some(&**key), it)).collect()),
        _ => return f.write_str(&line),
    };
    f.write_str(brackets[0])?;
    for (index, (key, child)) in children.into_iter().enumerate() {
        write!(f, "{}\n{:indent$}  ", if index == 0 { "" } else { "," }, "")?;
        if let Some(key) = key {
            write_text(f, key)?;
            f.write_str(": ")?;
        }
        write_spread(f, child, indent + 2)?;
    }
    write!(f, "\n{:indent$}{}", "", brackets[1])
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_str("\"")?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(f, "\\{character}")?,
            '\0'..' ' => write!(f, "\\u{:04x}", u32::from(character))?,
            _ => write!(f, "{character}")?,
        }
    }
    f.write_str("\"")
}

macro_rules! conversions {
    ($($value:ident: $type:ty => $data:expr),* $(,)?) => {$(
        impl From<$type> for Json {
            fn from($value: $type) -> Self {
                Self { data: $data, ..Self::default() }
            }
        }
    )*};
}

conversions!(
    data: Data => data,
    flag: bool => Data::Flag(flag),
    number: f32 => Data::Number(number.into()),
    number: f64 => Data::Number(number),
    number: i32 => Data::Number(number.into()),
    number: u32 => Data::Number(number.into()),
    text: &str => Data::Text(text.to_owned()),
    text: String => Data::Text(text),
    point: Vec3 => Json::from(point.to_array()).data,
);

impl<T: Into<Json>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Data::List(items.into_iter().map(Into::into).collect()).into()
    }
}

impl<T: Into<Json>, const N: usize> From<[T; N]> for Json {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Json>> From<Vec<T>> for Json {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}
