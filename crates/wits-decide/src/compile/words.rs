//! JSON as a line for people to read, and as a hash.

use wits_core::asset::{Data, Fields, Json, Param};
use wits_core::state_hash;

/// A value without its punctuation: `distance $target below 2`.
pub(super) fn words(json: &Json) -> String {
    match &json.data {
        Data::Text(text) => text.clone(),
        Data::List(items) => {
            format!("[{}]", items.iter().map(nested).collect::<Vec<_>>().join(", "))
        }
        Data::Object(entries) => pairs(entries.iter().map(|(key, value)| (&**key, value))),
        _ => json.to_string(),
    }
}

fn nested(json: &Json) -> String {
    if json.entries().len() > 1 { format!("({})", words(json)) } else { words(json) }
}

fn pairs<'a>(entries: impl Iterator<Item = (&'a str, &'a Json)>) -> String {
    let pair = |(key, value)| format!("{key} {}", nested(value)).trim_end().to_owned();
    entries.map(pair).collect::<Vec<_>>().join(" ")
}

/// A term and those of these parameters that were given, whatever order they were written in.
pub(super) fn term_words(fields: &Fields<'_>, params: &[Param]) -> String {
    let first = params.first().and_then(|param| fields.given(param.name)).map(nested);
    let rest = pairs(
        params.iter().skip(1).filter_map(|param| Some((param.name, fields.given(param.name)?))),
    );
    let parts = [fields.term(), first.as_deref().unwrap_or_default(), &rest];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A hash of what [`term_words`] says.
pub(super) fn term_digest(fields: &Fields<'_>, params: &[Param]) -> u64 {
    let given =
        params.iter().filter_map(|param| Some((param.name, digest(fields.given(param.name)?))));
    state_hash(&(
        fields.term(),
        given.fold(0, |sum: u64, pair| sum.wrapping_add(state_hash(&pair))),
    ))
}

pub(super) fn shortened(mut text: String) -> String {
    const MOST_CHARACTERS: usize = 100;
    if let Some((end, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.replace_range(end.., "...");
    }
    text
}

/// A hash of what a value says, whatever its layout and the order of its keys.
pub(super) fn digest(json: &Json) -> u64 {
    match &json.data {
        Data::List(items) => state_hash(&items.iter().map(digest).collect::<Vec<_>>()),
        Data::Object(entries) => entries
            .iter()
            .map(|(key, value)| state_hash(&(key, digest(value))))
            .fold(1, u64::wrapping_add),
        _ => state_hash(&json.to_string()),
    }
}
