//! With no `--tick`: what an agent did over the whole trace, and what made it change.

use serde::Serialize;
use wits::trace::{Reader, Record, State, Step, StepKind};
use wits::{AgentId, Error};

use super::doing::Doing;
use super::history::Happening;
use super::message::Message;
use super::mind::mind_of;
use super::names::{Names, Node, word_for};
use super::page::{Page, titles};
use super::roster::Roster;

#[derive(Serialize)]
pub(super) struct Story {
    agent: String,
    story: Vec<Entry>,
    #[serde(skip)]
    title: String,
}

#[derive(Serialize)]
struct Entry {
    tick: u64,
    time: f64,
    /// `action`, `status`, `event` or `message`.
    kind: &'static str,
    text: String,
    /// For an action: its nodes, and why the one before it ended.
    nodes: Vec<Node>,
    reason: String,
}

/// Follows one agent through a trace.
struct Teller<'a> {
    agent: AgentId,
    names: &'a Names,
    rate: f64,
    /// The outlines, and this agent's records.
    state: State,
    tick: u64,
    /// Its steps in this tick.
    steps: Vec<Step>,
    /// What it was last said to be doing, or its status if it has no behavior.
    doing: Option<(String, Vec<Node>)>,
    entries: Vec<Entry>,
}

impl Story {
    pub(super) fn read(reader: &mut Reader, name: &str) -> Result<Self, Error> {
        let names = Roster::read(reader)?.names;
        let agent = names.find(name)?;
        let mut teller = Teller {
            agent,
            names: &names,
            rate: reader.header().tick_rate.per_second().into(),
            state: State::new(),
            tick: 0,
            steps: Vec::new(),
            doing: None,
            entries: Vec::new(),
        };
        reader.replay(0..=u64::MAX, |tick, record| teller.follow(tick, record))?;
        teller.end_tick();
        Ok(Self { agent: names.key(agent), story: teller.entries, title: names.of(agent) })
    }

    pub(super) fn write(&self, page: &mut Page) {
        page.heading(&format!("The story of {}", self.title));
        let mut previous = None;
        let mut rows = vec![titles(["tick", "time", "", ""])];
        for entry in &self.story {
            let [tick, time] = match previous.replace(entry.tick) == Some(entry.tick) {
                true => titles(["", ""]),
                false => [entry.tick.to_string(), page.time(entry.tick)],
            };
            let is_deed = matches!(entry.kind, "action" | "status");
            let text = if is_deed { entry.text.clone() } else { format!("  ({})", entry.text) };
            rows.push([tick, time, text, entry.nodes.first().map(Node::place).unwrap_or_default()]);
            if !entry.reason.is_empty() {
                rows.push(titles(["", "", &format!("  {}", entry.reason), ""]));
            }
        }
        page.table(2, ">><<", rows);
        page.heading(
            "For all that it knew and weighed at one moment, add --tick N or --time SECONDS.",
        );
    }
}

impl Teller<'_> {
    fn follow(&mut self, tick: u64, record: Record) {
        let is_other = record.agent().is_some_and(|other| other != self.agent);
        if is_other && !matches!(record, Record::Sent(_)) {
            return;
        } else if tick != self.tick {
            self.end_tick();
            self.tick = tick;
        }
        self.state.apply(tick, &record);
        let Self { state, names, agent, .. } = &*self;
        if let Record::Step(step) = record {
            self.steps.push(step);
        } else if let Record::Removed(_) = record {
            self.add("event", "removed".to_owned());
        } else if let Some(message) = Message::of(tick, &record, state, names, *agent) {
            self.add("message", message.in_words());
        } else if let Some(event) = Happening::of(tick, &record, state, names, *agent) {
            // Each walk of a behavior ends so, and a walker's status says it already.
            if event.what != "arrived" {
                let text = format!("{} {}", event.what.replace('_', " "), event.subject);
                self.add("event", text.trim_end().to_owned());
            }
        }
    }

    fn add(&mut self, kind: &'static str, text: String) {
        let (tick, time) = (self.tick, self.tick as f64 / self.rate);
        self.entries.push(Entry {
            tick,
            time,
            kind,
            text,
            nodes: Vec::new(),
            reason: String::new(),
        });
    }

    fn end_tick(&mut self) {
        let now =
            Doing { agent: self.agent, names: self.names, state: &self.state, steps: &self.steps };
        let (kind, doing) = match mind_of(&self.state, self.agent) {
            Some(mind) => ("action", Some(now.actions(mind))),
            None => ("status", now.status().map(|status| (status, Vec::new()))),
        };
        if let Some((text, nodes)) = doing.clone().filter(|_| doing != self.doing) {
            let (tick, time) = (self.tick, self.tick as f64 / self.rate);
            let entry = Entry { tick, time, kind, text, nodes, reason: self.reason() };
            self.tell(entry);
        }
        self.doing = doing;
        self.steps.clear();
    }

    /// A behavior that ends starts again in the next tick, and that gap is not worth telling.
    fn tell(&mut self, mut entry: Entry) {
        let last_action = |entries: &[Entry]| entries.iter().rposition(|it| it.kind == "action");
        let is_gap = |last: &Entry| {
            last.nodes.is_empty() && last.tick.abs_diff(entry.tick) <= 1 && !entry.nodes.is_empty()
        };
        if let Some(gap) = last_action(&self.entries).filter(|&it| is_gap(&self.entries[it])) {
            let reason = self.entries.remove(gap).reason;
            entry.reason = if reason.is_empty() { entry.reason } else { reason };
            if last_action(&self.entries).is_some_and(|it| self.entries[it].text == entry.text) {
                return;
            }
        }
        self.entries.push(entry);
    }

    /// Why what it did before has ended, or else why this has begun.
    fn reason(&self) -> String {
        let explained = || self.steps.iter().filter(|step| !step.reason.is_empty());
        let node = |step: &Step| Node::of(self.state.outline(step.outline), step.node);
        let was_doing =
            |step: &&Step| self.doing.as_ref().is_some_and(|(_, it)| it.contains(&node(step)));
        let is_entry = |step: &&Step| step.kind == StepKind::Entered;
        let step = explained()
            .filter(|step| !is_entry(step))
            .find(was_doing)
            .or_else(|| explained().find(is_entry));
        step.map_or(String::new(), |step| {
            let (label, reason) = (node(step).brief().to_owned(), self.names.in_text(&step.reason));
            format!("{} {label}, because {reason}", word_for(step.kind))
        })
    }
}
