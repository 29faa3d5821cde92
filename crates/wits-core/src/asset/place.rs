//! Converts between the three names of a place: byte offset, key path, and line and column.

use std::iter::Peekable;
use std::str::CharIndices;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

pub(super) fn line_and_column(text: &str, offset: usize) -> (u32, u32) {
    Lines::new(text).advance_to(offset)
}

/// Finds the lines and columns of rising offsets, in one pass over the text.
pub(super) struct Lines<'a> {
    rest: Peekable<CharIndices<'a>>,
    place: (u32, u32),
    previous: char,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text.char_indices().peekable(), place: (1, 1), previous: ' ' }
    }

    pub(super) fn advance_to(&mut self, offset: usize) -> (u32, u32) {
        while let Some((_, character)) = self.rest.next_if(|&(start, _)| start < offset) {
            match character {
                '\n' if self.previous == '\r' => {}
                '\n' | '\r' => self.place = (self.place.0 + 1, 1),
                _ => self.place.1 += 1,
            }
            self.previous = character;
        }
        self.place
    }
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
