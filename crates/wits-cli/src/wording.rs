//! Numbers and lists as people read them.

use std::path::Path;

use wits::Vec3;

/// Without the control characters by which a name in a file could command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}")
}

/// With no more decimals than matter at its size.
pub(crate) fn number(value: f32) -> String {
    let decimals = if value.abs() >= 1000.0 {
        0
    } else if value.abs() >= 100.0 {
        1
    } else {
        2
    };
    rounded(value, decimals)
}

/// As `--from` takes it.
pub(crate) fn point(point: Vec3) -> String {
    point.to_array().map(|coordinate| rounded(coordinate, 2)).join(",")
}

fn rounded(value: f32, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

pub(crate) fn duration(seconds: f64) -> String {
    match seconds < 1.0 {
        true => format!("{} ms", rounded(seconds as f32 * 1000.0, usize::from(seconds < 0.01))),
        false => format!("{} s", rounded(seconds as f32, 1)),
    }
}

/// Such as "1 island" or "3 queries".
pub(crate) fn count(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// Such as "a, b or c", unless there are no items.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> Option<String> {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) })
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Breaks text into lines of at most `width` letters, but for a longer word. There is at least one.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    wrapped_by(text, |line| line.chars().count() <= width)
}

/// As [`wrapped`], with a test of whether a line fits.
pub(crate) fn wrapped_by(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_whitespace() {
        line = match format!("{line} {word}") {
            _ if line.is_empty() => word.to_owned(),
            longer if fits(&longer) => longer,
            _ => {
                lines.push(line);
                word.to_owned()
            }
        };
    }
    lines.push(line);
    lines
}
