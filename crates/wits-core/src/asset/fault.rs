//! What went wrong in an asset, in the words of the person who wrote it.

use std::fmt;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use serde::de::{self, Expected, Unexpected};

use super::place::{key_path_at, line_and_column};
use crate::{Error, nearest_name};

/// An error on its way out of serde. The innermost value that it passes gives it its place.
#[derive(Debug)]
pub(super) struct Fault {
    message: String,
    help: Option<String>,
    offset: Option<usize>,
    key: Option<Key>,
}

/// The key of a struct that a fault bears on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Missing(&'static str),
    /// An unknown key is most likely a misspelling of this one.
    Meant(&'static str),
}

impl Fault {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, offset: None, key: None }
    }

    pub(super) fn mismatch(expected: &str, found: &Value<'_>) -> Self {
        let found = match found {
            Value::StringLit(text) => format!("the text {}", quoted(&text.value)),
            Value::NumberLit(number) => shortened(number.value),
            Value::BooleanLit(flag) => flag.value.to_string(),
            Value::Object(_) => "an object".to_owned(),
            Value::Array(list) => list_of(list.elements.len()),
            Value::NullKeyword(_) => "null".to_owned(),
        };
        Self::expected(expected, &found)
    }

    pub(super) fn given_twice(key: &str) -> Self {
        Self::new(format!("the key {} is given twice", quoted(key))).with_help("remove one of them")
    }

    fn expected(expected: &str, found: &str) -> Self {
        Self::new(format!("expected {expected}, found {found}"))
    }

    fn unknown(what: &str, name: &str, known: &[&str]) -> Self {
        let help = match nearest_name(name, known) {
            Some(nearest) => format!("did you mean \"{nearest}\"?"),
            None if known.is_empty() => "nothing is allowed here".to_owned(),
            None => format!("expected one of \"{}\"", known.join("\", \"")),
        };
        Self::new(format!("unknown {what} {}", quoted(name))).with_help(help)
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn offset(&self) -> Option<usize> {
        self.offset
    }

    pub(super) fn key(&self) -> Option<Key> {
        self.key
    }

    pub(super) fn or_at(self, offset: usize) -> Self {
        Self { offset: self.offset.or(Some(offset)), ..self }
    }

    pub(super) fn into_error(self, text: &str, root: &Value<'_>) -> Error {
        const LONGEST_PATH: usize = 300;
        let offset = self.offset.unwrap_or(root.start());
        let message = match key_path_at(root, offset).as_str() {
            "" => self.message,
            path if path.len() > LONGEST_PATH => self.message,
            path => format!("{path}: {}", self.message),
        };
        let (line, column) = line_and_column(text, offset);
        self.help.into_iter().fold(Error::invalid(message).at(line, column), Error::with_help)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        let message = message.to_string();
        if message.starts_with("data did not match any variant of untagged enum") {
            return Self::new("this value has none of the forms that are allowed here");
        }
        // A `try_from` conversion hands over its `Error` only as text.
        match message.split_once("\nhelp: ") {
            Some((message, help)) => Self::new(message).with_help(help),
            None => Self::new(message),
        }
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Float(number) => number.to_string(),
            Unexpected::Str(text) => format!("the text {}", quoted(text)),
            Unexpected::Unit | Unexpected::Option => "null".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            Unexpected::UnitVariant => "only a name".to_owned(),
            other => other.to_string(),
        };
        Self::expected(&in_plain_words(expected), &found)
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::expected(&in_plain_words(expected), &list_of(length))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("name", name, known)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let meant = nearest_name(key, known.iter().copied()).map(Key::Meant);
        Self { key: meant, ..Self::unknown("key", key, known) }
    }

    fn missing_field(key: &'static str) -> Self {
        Self { key: Some(Key::Missing(key)), ..Self::new(format!("the key \"{key}\" is missing")) }
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::given_twice(key)
    }
}

/// Rewords what the visitors of serde and glam say they expect, which is in Rust's terms. A
/// hand-written visitor's own words pass through.
pub(super) fn in_plain_words(expected: &dyn Expected) -> String {
    let text = expected.to_string();
    let words: Vec<&str> = text.split(' ').collect();
    let whole = |low: i64, high: i64| format!("a whole number from {low} to {high}");
    match words.as_slice() {
        ["f32" | "f64"] => "a number".to_owned(),
        ["u8"] => whole(0, u8::MAX.into()),
        ["u16"] => whole(0, u16::MAX.into()),
        ["u32"] => whole(0, u32::MAX.into()),
        ["i8"] => whole(i8::MIN.into(), i8::MAX.into()),
        ["i16"] => whole(i16::MIN.into(), i16::MAX.into()),
        ["i32"] => whole(i32::MIN.into(), i32::MAX.into()),
        ["u64" | "u128" | "usize"] => "a whole number, 0 or more".to_owned(),
        ["i64" | "i128" | "isize"] => "a whole number".to_owned(),
        ["a", "nonzero", _] => "a whole number other than 0".to_owned(),
        ["a", "boolean"] => "true or false".to_owned(),
        ["a", "string"] | ["path", "string"] => "text in double quotes".to_owned(),
        ["variant" | "field", "identifier"] | ["enum", _] => "a name in double quotes".to_owned(),
        ["unit", ..] => "null".to_owned(),
        ["a", "sequence", "of", count, _, "values"] => format!("a list of {count} numbers"),
        ["an", "array", "of", "length", count]
        | ["a", "tuple", "of", "size", count]
        | ["tuple", .., "with", count, _]
        | [count, "element" | "elements", "in", "sequence"] => format!("a list of {count} values"),
        ["a", "sequence"] | ["tuple", ..] => "a list".to_owned(),
        ["a", "map"] | ["newtype", "variant"] | ["struct", ..] | [_, "tagged", "enum", _] => {
            "an object".to_owned()
        }
        _ => text,
    }
}

pub(super) fn list_of(length: usize) -> String {
    if length == 0 { "an empty list".to_owned() } else { format!("a list of {length}") }
}

pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text))
}

pub(super) fn shortened(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
