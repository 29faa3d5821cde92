//! Agents, values and nodes by the names that people know them by.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use wits::trace::{Outline, Record};
use wits::{AgentId, Error, Value, Vec3};

use crate::wording::{self, number};

/// The agents that have been met, each with its name if it has one.
#[derive(Default)]
pub(super) struct Names(BTreeMap<AgentId, Option<String>>);

impl Names {
    pub(super) fn learn(&mut self, record: &Record) {
        let Some(name) = record.agent().map(|agent| self.0.entry(agent).or_default()) else {
            return;
        };
        let given = match record {
            Record::Identity(identity) => &identity.name,
            Record::Frame(frame) => &frame.name,
            _ => return,
        };
        *name = Some(given.clone()).filter(|name| !name.is_empty());
    }

    /// From an earlier tick, whose names may have changed since.
    pub(super) fn learn_if_new(&mut self, record: &Record) {
        if matches!(record, Record::Identity(identity) if self.name(identity.agent).is_none()) {
            self.learn(record);
        }
    }

    /// As `--agent` takes it.
    pub(super) fn key(&self, agent: AgentId) -> String {
        self.name(agent).map_or_else(|| agent.to_bits().to_string(), str::to_owned)
    }

    /// For a sentence, where a bare number would not do.
    pub(super) fn of(&self, agent: AgentId) -> String {
        self.name(agent).map_or_else(|| Value::Agent(agent).to_string(), str::to_owned)
    }

    fn name(&self, agent: AgentId) -> Option<&str> {
        self.0.get(&agent)?.as_deref()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.values().any(|known| known.as_deref() == Some(name))
    }

    /// By name, or else by id.
    pub(super) fn find(&self, wanted: &str) -> Result<AgentId, Error> {
        let agents = || self.0.keys().copied();
        let named: Vec<AgentId> = agents().filter(|&it| self.name(it) == Some(wanted)).collect();
        let id = wanted.trim_start_matches("agent ").parse().ok().map(AgentId::from_bits);
        match (&named[..], id.filter(|id| self.0.contains_key(id))) {
            (&[agent], _) | (_, Some(agent)) => Ok(agent),
            ([], None) => {
                let keys: Vec<String> = agents().map(|agent| self.key(agent)).collect();
                let error = Error::unknown("agent", wanted, keys.iter().map(String::as_str));
                let help =
                    error.help().unwrap_or("without --agent, they are all listed").to_owned();
                Err(error.with_help(help))
            }
            (_, None) => {
                let ids = wording::listed(named.iter().take(8).map(|it| it.to_bits().to_string()));
                Err(Error::invalid(format!("{} agents are named {wanted:?}", named.len()))
                    .with_help(format!("give --agent an id: {}", ids.unwrap_or_default())))
            }
        }
    }

    /// Text from a trace, with a name in place of each `agent 12`.
    pub(super) fn in_text(&self, text: &str) -> String {
        wits::trace::with_names(text, |id| self.name(id).map(str::to_owned))
    }

    pub(super) fn value(&self, value: &Value) -> Shown {
        match value {
            Value::Nothing => Shown::Nothing,
            Value::Flag(flag) => Shown::Flag(*flag),
            Value::Number(number) => Shown::Number(*number),
            Value::Point(point) => Shown::Point(*point),
            Value::Agent(agent) => Shown::Agent(self.of(*agent)),
            Value::Name(name) => Shown::Word(name.to_string()),
            Value::Points(points) => Shown::Points(points.to_vec()),
            other => Shown::Word(other.to_string()),
        }
    }
}

/// A value as an asset would have it, but for an agent, which is its name.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Shown {
    Nothing,
    Flag(bool),
    Number(f32),
    Point(Vec3),
    Agent(String),
    Word(String),
    Points(Vec<Vec3>),
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Nothing => "nothing".to_owned(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(value) => number(*value),
            Self::Point(at) => point(*at),
            Self::Agent(name) => name.clone(),
            Self::Word(word) => format!("{word:?}"),
            Self::Points(points) => wording::count(points.len(), "point"),
        })
    }
}

pub(super) fn point(point: Vec3) -> String {
    format!("[{}]", wording::point(point).replace(',', ", "))
}

/// One node of an outline.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct Node {
    pub(super) kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    pub(super) label: String,
    pub(super) file: String,
    pub(super) line: u32,
    #[serde(skip)]
    pub(super) is_leaf: bool,
}

impl Node {
    /// A trace that lacks the outline still has the node's number.
    pub(super) fn of(outline: Option<&Outline>, index: u32) -> Self {
        let Some(node) = outline.and_then(|outline| outline.nodes.get(index as usize)) else {
            return Self { label: format!("node {index}"), is_leaf: true, ..Self::default() };
        };
        let label = if node.label.is_empty() { &node.kind } else { &node.label }.clone();
        let next = outline.and_then(|outline| outline.nodes.get(index as usize + 1));
        let is_leaf = next.is_none_or(|next| next.parent != Some(index));
        let (kind, name, file) = (node.kind.clone(), node.name.clone(), node.file.clone());
        Self { kind, name, label, file, line: node.line, is_leaf }
    }

    /// What its author called it.
    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its name, unless it is a leaf, whose label says what is done.
    pub(super) fn brief(&self) -> &str {
        self.name().filter(|_| !self.is_leaf).unwrap_or(&self.label)
    }

    /// Such as `guard.json:14`.
    pub(super) fn place(&self) -> String {
        if self.line == 0 { self.file.clone() } else { format!("{}:{}", self.file, self.line) }
    }
}

/// The nodes above one, the nearest first.
pub(super) fn ancestors(outline: Option<&Outline>, index: u32) -> impl Iterator<Item = u32> {
    // A parent comes before its children, and holding to that ends the walk in any file.
    let parent =
        move |&child: &u32| outline?.nodes.get(child as usize)?.parent.filter(|&it| it < child);
    std::iter::successors(parent(&index), parent)
}

/// The word that a trace has for a variant, such as `too_low`.
pub(super) fn word_for(variant: impl Serialize) -> String {
    serde_json::to_value(variant)
        .ok()
        .and_then(|it| Some(it.as_str()?.to_owned()))
        .unwrap_or_default()
}
