//! What led up to a tick: steps with their reasons, events, notes and messages.

use serde::Serialize;
use wits::trace::{Reader, Record, State};
use wits::{AgentId, Error};

use super::message::Message;
use super::names::{Names, Node, word_for};
use super::page::Page;

/// It looks back this many seconds at a time, this many times, until it has enough.
const WINDOW: f32 = 10.0;
const WINDOWS: usize = 6;
const ENOUGH: usize = 12;
/// What comes again within this many seconds is told once.
const REPEAT: f32 = 1.5;
const MOST_MESSAGES: usize = 6;

#[derive(Default, Serialize)]
pub(super) struct History {
    recent: Vec<Happening>,
    messages: Vec<Message>,
}

/// A step, an event or a note.
#[derive(Serialize)]
pub(super) struct Happening {
    tick: u64,
    /// Such as `aborted` or `saw`.
    pub(super) what: String,
    /// The node's label, or what the event is about.
    pub(super) subject: String,
    node: Option<Node>,
    reason: String,
    /// How many times in quick succession, up to this tick.
    times: u32,
}

impl History {
    pub(super) fn read(
        reader: &mut Reader,
        state: &State,
        names: &mut Names,
        agent: AgentId,
        tick: u64,
        keeps_all: bool,
    ) -> Result<Self, Error> {
        let rate = reader.header().tick_rate;
        let ends = std::iter::successors(Some(tick), |end| end.checked_sub(rate.ticks_in(WINDOW)));
        let mut history = Self::default();
        for end in ends.take(WINDOWS) {
            let start = end.saturating_sub(rate.ticks_in(WINDOW) - 1);
            // Those who have been removed since are still spoken of.
            reader.state_at(start)?.records().for_each(|(_, record)| names.learn_if_new(record));
            let mut earlier = Self::default();
            reader.replay(start..=end, |tick, record| {
                names.learn_if_new(&record);
                earlier.recent.extend(Happening::of(tick, &record, state, names, agent));
                earlier.messages.extend(Message::of(tick, &record, state, names, agent));
            })?;
            history.messages.splice(..0, earlier.messages);
            history.recent.splice(..0, earlier.recent);
            if !keeps_all {
                history.recent = without_repeats(telling(history.recent), rate.ticks_in(REPEAT));
            }
            if history.recent.len() >= ENOUGH {
                break;
            }
        }
        // A tick is told whole, since its first step is the reason for the others.
        let oldest = history.recent.iter().nth_back(ENOUGH - 1).map_or(0, |it| it.tick);
        history.recent.retain(|happening| happening.tick >= oldest);
        history.messages.drain(..history.messages.len().saturating_sub(MOST_MESSAGES));
        Ok(history)
    }

    pub(super) fn write_steps(&self, page: &mut Page) {
        if self.recent.is_empty() {
            return;
        }
        page.heading("Recently");
        let mut previous = None;
        let row = |it: &Happening| {
            let is_new = previous.replace(it.tick) != Some(it.tick);
            let mut text = it.subject.clone();
            if !it.reason.is_empty() {
                text += &format!(", because {}", it.reason);
            }
            if it.times > 1 {
                text = format!("{text} ({} times)", it.times).trim_start().to_owned();
            }
            let when = if is_new { page.when(it.tick) } else { String::new() };
            [
                when,
                it.what.replace('_', " "),
                text,
                it.node.as_ref().map(Node::place).unwrap_or_default(),
            ]
        };
        page.table(2, "", self.recent.iter().map(row).collect::<Vec<_>>());
    }

    pub(super) fn write_messages(&self, page: &mut Page) {
        if !self.messages.is_empty() {
            page.heading("Messages");
            let row = |message: &Message| [page.when(message.tick), message.in_words()];
            page.table(2, "", self.messages.iter().map(row).collect::<Vec<_>>());
        }
    }
}

/// Leaves out what follows from the rest: the steps of nodes that only hold others, the entry of a
/// node that ends at once, and an abort on its way up the tree.
fn telling(happenings: Vec<Happening>) -> Vec<Happening> {
    let is_telling = |it: &Happening| {
        let is_landmark =
            |node: &Node| node.is_leaf || it.what == "entered" && node.name().is_some();
        !it.reason.is_empty() || it.node.as_ref().is_none_or(is_landmark)
    };
    let mut kept: Vec<Happening> = Vec::new();
    for next in happenings.into_iter().filter(is_telling) {
        kept.pop_if(|last| {
            (last.tick, &last.node) == (next.tick, &next.node) && last.what == "entered"
        });
        let is_echo = |last: &Happening| {
            (last.tick, &last.what, &last.reason) == (next.tick, &next.what, &next.reason)
        };
        if next.reason.is_empty() || !kept.last().is_some_and(is_echo) {
            kept.push(next);
        }
    }
    kept
}

/// Folds what comes again within so many ticks into its latest time.
fn without_repeats(happenings: Vec<Happening>, gap: u64) -> Vec<Happening> {
    let mut kept: Vec<Happening> = Vec::new();
    for mut next in happenings {
        let mut near =
            kept.iter().enumerate().rev().take_while(|(_, it)| it.tick.abs_diff(next.tick) <= gap);
        if let Some((index, _)) = near.find(|(_, it)| it.gist() == next.gist()) {
            next.times += kept.remove(index).times;
        }
        kept.push(next);
    }
    kept
}

impl Happening {
    /// `None` unless it is a step, event or note of this agent or of the whole world.
    pub(super) fn of(
        tick: u64,
        record: &Record,
        state: &State,
        names: &Names,
        agent: AgentId,
    ) -> Option<Self> {
        let (what, subject, node, reason) = match record {
            _ if record.agent().is_some_and(|other| other != agent) => return None,
            Record::Step(step) => {
                let node = Node::of(state.outline(step.outline), step.node);
                (
                    word_for(step.kind),
                    node.brief().to_owned(),
                    Some(node),
                    names.in_text(&step.reason),
                )
            }
            Record::Event(event) => {
                let detail = Some(names.in_text(&event.detail)).filter(|it| !it.is_empty());
                let joint = match event.kind.as_str() {
                    "damaged" | "healed" | "killed" | "pushed" | "status" => "by ",
                    "opportunity_attack" | "used" => "on ",
                    "lost_sight" | "told" => "of ",
                    _ => "",
                };
                let other = event.other.map(|other| format!("{joint}{}", names.of(other)));
                let parts: Vec<String> = other.into_iter().chain(detail).collect();
                (event.kind.to_string(), parts.join(", "), None, String::new())
            }
            Record::Note(note) => {
                ("note".to_owned(), names.in_text(&note.text), None, String::new())
            }
            _ => return None,
        };
        Some(Self { tick, what, subject, node, reason, times: 1 })
    }

    fn gist(&self) -> (&str, &str, &Option<Node>, &str) {
        (&self.what, &self.subject, &self.node, &self.reason)
    }
}
