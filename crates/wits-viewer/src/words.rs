//! Records and values in words.

use wits::trace::{Fate, QueryPoint, QueryRecord, Record, StepKind};
use wits::{AgentId, Value};

use crate::reel::{Happening, Moment};

/// `took_turn` as `took turn`.
pub(crate) fn spaced(name: impl ToString) -> String {
    name.to_string().replace('_', " ")
}

pub(crate) fn number(number: f32) -> String {
    Value::from(number).to_string()
}

/// Such as `1:07.25`.
pub(crate) fn clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

pub(crate) fn ago(moment: &Moment, tick: u64) -> String {
    match moment.tick.saturating_sub(tick) {
        0 => "now".to_owned(),
        ticks => format!("{:.2} s ago", moment.seconds(ticks)),
    }
}

pub(crate) fn value(value: &Value, moment: &Moment) -> String {
    with_names(&value.to_string(), |id| moment.name(id))
}

/// Text from a trace, with a name in place of each `agent 12`.
pub(crate) fn with_names(text: &str, name: impl Fn(AgentId) -> String) -> String {
    wits::trace::with_names(text, |id| Some(name(id)))
}

/// An event, a message, a note or a step, without whose it is.
pub(crate) fn happening(record: &Record, name: &impl Fn(AgentId) -> String) -> String {
    let text = match record {
        Record::Event(event) => {
            /// The other one did it, and not the one whose event it is.
            const PASSIVE: [&str; 7] =
                ["damaged", "destroyed", "healed", "killed", "pushed", "status", "stuck"];
            let by = match event.kind.as_str() {
                kind if PASSIVE.contains(&kind) => " by",
                "lost_sight" | "told" => " of",
                "opportunity_attack" | "used" => " on",
                "took_turn" | "waits_turn" | "heads_for_slot" | "no_slot" => " at",
                _ => "",
            };
            let other =
                event.other.map(|other| format!("{by} {}", name(other))).unwrap_or_default();
            let colon = if event.detail.is_empty() || other.is_empty() { "" } else { ":" };
            format!("{}{other}{colon} {}", spaced(event.kind), event.detail)
        }
        Record::Sent(sent) if sent.value == Value::Nothing => {
            format!("sent {} to {}", sent.name, sent.to)
        }
        Record::Sent(sent) => format!("sent {} to {}: {}", sent.name, sent.to, sent.value),
        Record::Note(note) => note.text.clone(),
        Record::Step(step) => match step.kind {
            StepKind::Entered => format!("began: {}", step.reason),
            StepKind::Aborted => format!("was aborted: {}", step.reason),
            _ => format!("failed: {}", step.reason),
        },
        _ => String::new(),
    };
    with_names(text.trim_end(), name)
}

pub(crate) fn told(told: &Happening, moment: &Moment) -> String {
    let known =
        |id| told.other.as_ref().filter(|other| other.agent == id && !other.name.is_empty());
    happening(&told.record, &|id| {
        known(id).map_or_else(|| moment.name(id), |other| other.name.clone())
    })
}

/// What became of a query's point, and why.
pub(crate) fn fate(query: &QueryRecord, point: &QueryPoint, moment: &Moment) -> String {
    match point.fate {
        Fate::Chosen => format!("Chosen, with a score of {:.2}", point.score),
        Fate::Rejected(test) => {
            format!(
                "Rejected by {}",
                query.tests.get(test as usize).map_or("a test", String::as_str)
            )
        }
        Fate::Claimed(other) => format!("Passed, but {} has claimed it", moment.name(other)),
        Fate::OffMesh => "Rejected: there is no ground near it".to_owned(),
        fate => format!(
            "{}, with a score of {:.2}",
            capital(crate::layers::verdict(query, fate).0),
            point.score
        ),
    }
}

/// An error and its help, as a sentence.
pub(crate) fn refusal(error: &wits::Error) -> String {
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    capital(&format!("{}{help}.", error.message()))
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
