//! From text to a tree of values, and the rules that hold for every asset.

use std::borrow::Cow;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::fault::{Fault, quoted};
use super::place::line_and_column;
use crate::{Error, ErrorKind, files};

const MOST_MEGABYTES: usize = 16;
/// A value takes a hundred times the memory of its shortest text.
const MOST_VALUES: usize = 1_000_000;
/// Deep enough for any behavior tree, and shallow enough for a small stack.
const DEEPEST_NESTING: usize = 128;
const TOO_DEEP: &str = "lists and objects are nested too deeply";

/// What editors accept as "JSON with comments", and no more.
const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The key by which an editor finds a file's schema. Any asset may have it, and no reader sees it.
const SCHEMA_KEY: &str = "$schema";

/// The text of a file that is not too large to parse.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    // Each value but the outermost follows one of these.
    let values = || bytes.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    let message = if bytes.len() > MOST_MEGABYTES * 1_000_000 {
        format!("the file is larger than the limit of {MOST_MEGABYTES} MB for JSON")
    } else if values() > MOST_VALUES {
        format!("the file has more than the limit of {MOST_VALUES} values")
    } else {
        return files::decode_text(bytes);
    };
    Err(Error::new(ErrorKind::TooLarge, message).with_help("split it into several files"))
}

pub(super) fn parse(text: &str) -> Result<Value<'_>, Error> {
    let mut root = parse_to_ast(text, &CollectOptions::default(), &DIALECT)
        .map_err(|cause| explain(&cause, text))?
        .value
        .ok_or_else(|| Error::new(ErrorKind::Parse, "the file is empty; expected JSON").at(1, 1))?;
    if let Value::Object(object) = &mut root {
        object.properties.retain(|entry| entry.name.as_str() != SCHEMA_KEY);
    }
    Ok(root)
}

fn explain(cause: &ParseError, text: &str) -> Error {
    use ParseErrorKind as Kind;

    let range = cause.range();
    let found = text.get(range.start..range.end).unwrap_or_default();
    let (message, help) = match cause.kind() {
        _ if found.starts_with(['“', '”', '„', '‘', '’']) => {
            ("found a curly quote".to_owned(), Some("JSON needs straight double quotes: \""))
        }
        Kind::UnexpectedWord | Kind::UnexpectedToken => (
            format!("unexpected {}", quoted(found)),
            Some(
                "a value is a number, text in double quotes, true, false, null, [...] or {...}; a comment starts with //",
            ),
        ),
        Kind::ExpectedStringObjectProperty => {
            (format!("the key {found} needs double quotes around it"), None)
        }
        Kind::ExpectedColonAfterObjectKey => ("expected a colon after the key".to_owned(), None),
        Kind::UnexpectedTokenInObject => {
            (format!("expected a key or }}, found {}", quoted(found)), None)
        }
        Kind::UnterminatedObject => ("this { is never closed".to_owned(), None),
        Kind::UnterminatedArray => ("this [ is never closed".to_owned(), None),
        Kind::MultipleRootJsonValues => (
            "there is more text after the end of the JSON".to_owned(),
            Some("look for a missing { or [, or a } or ] too many, before this place"),
        ),
        Kind::SingleQuotedStringsNotAllowed => {
            ("text needs double quotes, not single ones".to_owned(), None)
        }
        Kind::BareDecimalPointNumbersNotAllowed => {
            ("a number needs a digit on each side of its point, as in 0.5".to_owned(), None)
        }
        Kind::NestingDepthExceeded => (TOO_DEEP.to_owned(), Some("the limit is 128 levels")),
        Kind::String(_) if found.starts_with('\\') => (
            "invalid escape in text".to_owned(),
            Some("write a backslash as \\\\, or use / in a file's path"),
        ),
        other => {
            let mut message = other.to_string();
            if let Some(first) = message.get_mut(..1) {
                first.make_ascii_lowercase();
            }
            (message, None)
        }
    };
    let (line, column) = line_and_column(text, range.start);
    let error = Error::new(ErrorKind::Parse, message).at(line, column);
    help.into_iter().fold(error, Error::with_help)
}

/// Refuses nesting that could overflow the stack.
pub(super) fn check_depth(root: &Value<'_>) -> Result<(), Fault> {
    check_below(root, 0)
}

fn check_below(value: &Value<'_>, depth: usize) -> Result<(), Fault> {
    match value {
        _ if depth > DEEPEST_NESTING => Err(Fault::new(TOO_DEEP)
            .with_help(format!("the limit is {DEEPEST_NESTING} levels"))
            .or_at(value.start())),
        Value::Array(list) => {
            list.elements.iter().try_for_each(|item| check_below(item, depth + 1))
        }
        Value::Object(object) => {
            object.properties.iter().try_for_each(|entry| check_below(&entry.value, depth + 1))
        }
        _ => Ok(()),
    }
}
