//! Converts between the three names of a place: byte offset, key path, and line and column.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

pub(super) fn line_and_column(text: &str, offset: usize) -> (u32, u32) {
    let (mut line, mut column, mut previous) = (1, 1, ' ');
    for (_, character) in text.char_indices().take_while(|&(start, _)| start < offset) {
        match character {
            '\n' if previous == '\r' => {}
            '\n' | '\r' => (line, column) = (line + 1, 1),
            _ => column += 1,
        }
        previous = character;
    }
    (line, column)
}

/// The path of the innermost value around the offset. A key lies in its object, not in its value.
pub(super) fn key_path_at(root: &Value<'_>, offset: usize) -> String {
    let holds = |value: &Value<'_>| (value.start()..value.end()).contains(&offset);
    let (mut path, mut value) = (String::new(), root);
    loop {
        if let Value::Object(object) = value
            && let Some(entry) = object.properties.iter().find(|entry| holds(&entry.value))
        {
            if !path.is_empty() {
                path.push('.');
            }
            path.push_str(entry.name.as_str());
            value = &entry.value;
        } else if let Value::Array(list) = value
            && let Some(index) = list.elements.iter().position(holds)
        {
            path.push_str(&format!("[{index}]"));
            value = &list.elements[index];
        } else {
            return path;
        }
    }
}

pub(super) fn offset_of(value: &Value<'_>, key_path: &str) -> Option<usize> {
    let descend = |inner: &Value<'_>, rest: &str| match rest.strip_prefix('.') {
        Some(rest) => offset_of(inner, rest),
        None if rest.is_empty() || rest.starts_with('[') => offset_of(inner, rest),
        None => None,
    };
    match value {
        _ if key_path.is_empty() => Some(value.start()),
        // Trying each key, and not splitting the path, finds keys that have dots in them.
        Value::Object(object) => object
            .properties
            .iter()
            .find_map(|entry| descend(&entry.value, key_path.strip_prefix(entry.name.as_str())?)),
        Value::Array(list) => {
            let (index, rest) = key_path.strip_prefix('[')?.split_once(']')?;
            descend(list.elements.get(index.parse::<usize>().ok()?)?, rest)
        }
        _ => None,
    }
}
