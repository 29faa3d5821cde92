//! A reference page from the grammar, for people.

use super::{Form, Group, Param, Term};
use crate::Kind;

/// Markdown that lists every group with its keys and terms, under headings from the second level
/// down. `illustrate` may give more Markdown for a term, such as a picture.
///
/// ```
/// use wits_core::asset::{self, Group, Term};
///
/// let moves = Group::new("move", "What a fencer does.", []).terms([Term::new("Attacks", "lunge", "Leaps.")]);
/// assert!(asset::reference(&[moves], |_, _| None).contains("#### `lunge`"));
/// ```
pub fn reference(groups: &[Group], illustrate: impl Fn(&Group, &Term) -> Option<String>) -> String {
    let is_first = |&(index, group): &(usize, &Group)| {
        groups[..index].iter().all(|earlier| earlier.name != group.name)
    };
    let groups: Vec<&Group> =
        groups.iter().enumerate().filter(is_first).map(|(_, it)| it).collect();
    let mut parts = vec![contents(&groups)];
    for group in groups {
        parts.extend([format!("## {}", capitalized(group.name)), escaped(group.about)]);
        parts.extend(other_forms(group));
        if !group.params.is_empty() && !group.terms.is_empty() {
            parts.push(format!("Every {} may have these keys.", group.name));
        }
        parts.extend(table(&group.params, None));
        for (heading, terms) in by_heading(group) {
            parts.push(format!("### {heading}"));
            for term in terms {
                let gives = term.gives.map(|kind| format!(" Gives {}.", kind.in_words()));
                parts.push(format!("#### `{}`", term.name));
                parts.push(escaped(term.about) + &gives.unwrap_or_default());
                parts.extend(table(&term.params, group.tag.is_none().then_some(term.name)));
                parts.extend(illustrate(group, term));
            }
        }
    }
    parts.join("\n\n") + "\n"
}

fn by_heading(group: &Group) -> Vec<(&str, Vec<&Term>)> {
    let mut headings: Vec<(&str, Vec<&Term>)> = Vec::new();
    for term in &group.terms {
        match headings.iter_mut().find(|(heading, _)| *heading == term.heading) {
            Some((_, terms)) => terms.push(term),
            None => headings.push((term.heading, vec![term])),
        }
    }
    headings
}

fn contents(groups: &[&Group]) -> String {
    let mut lines = Vec::new();
    for group in groups {
        lines.push(format!("- {}", link(&capitalized(group.name))));
        for (heading, terms) in by_heading(group) {
            let names: Vec<String> = terms.iter().map(|term| format!("`{}`", term.name)).collect();
            lines.push(format!("  - {}: {}", link(heading), names.join(", ")));
        }
    }
    lines.join("\n")
}

fn other_forms(group: &Group) -> Option<String> {
    let tag = group.tag.zip(group.terms.first()).map(|(tag, first)| {
        format!("The key `{tag}` says which it is; by default `{}`.", first.name)
    });
    let shorthands = (!group.shorthands.is_empty()).then(|| {
        format!(
            "In place of an object, it may be {}.",
            in_words(&Form::Either(group.shorthands.clone()))
        )
    });
    let sentences: Vec<String> = tag.into_iter().chain(shorthands).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// `head` is the key that the first parameter is written under.
fn table(params: &[Param], head: Option<&str>) -> Option<String> {
    let row = |(index, param): (usize, &Param)| {
        let key = head.filter(|_| index == 0).unwrap_or(param.name);
        let default = match &param.default {
            Some(default) => format!("`{default}`"),
            None if param.is_required => "Required".to_owned(),
            None => String::new(),
        };
        let range = match param.range {
            (low, high) if low.is_finite() && high.is_finite() && high >= 1e6 => {
                format!(", {low} to {high:e}")
            }
            (low, high) if low.is_finite() && high.is_finite() => format!(", {low} to {high}"),
            (low, _) if low.is_finite() => format!(", {low} or more"),
            (_, high) if high.is_finite() => format!(", {high} or less"),
            _ => String::new(),
        };
        let (form, about) = (in_words(&param.form), escaped(param.about));
        format!("\n| `{key}` | {form}{range} | {default} | {about} |")
    };
    let rows: String = params.iter().enumerate().map(row).collect();
    (!params.is_empty())
        .then(|| format!("| Key | Value | Default | Meaning |\n|---|---|---|---|{rows}"))
}

fn in_words(form: &Form) -> String {
    match form {
        Form::Group(name) => form.in_words().replace(name, &link(name)),
        Form::Value(Kind::Flag) => "a condition".to_owned(),
        Form::Text => "text".to_owned(),
        Form::List(item) if matches!(**item, Form::Numbers(_)) => {
            in_words(item).replace("a list of", "a list of lists of")
        }
        Form::List(item) => format!("a list, each {}", in_words(item)),
        Form::Pair(item) => format!("a list of two, each {}", in_words(item)),
        Form::Map(value) => format!("an object of names, each with {}", in_words(value)),
        Form::Either(forms) => forms.iter().map(in_words).collect::<Vec<_>>().join(", or "),
        _ => escaped(&form.in_words()),
    }
}

fn link(heading: &str) -> String {
    format!("[{heading}](#{})", heading.to_lowercase().replace(' ', "-"))
}

fn capitalized(name: &str) -> String {
    let mut rest = name.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// Keeps plain text plain. Two dollar signs in a line would otherwise start a formula.
fn escaped(text: &str) -> String {
    let escape = |text: String, symbol: char| text.replace(symbol, &format!("\\{symbol}"));
    ['|', '$', '*', '<'].into_iter().fold(text.replace('\n', " "), escape)
}
