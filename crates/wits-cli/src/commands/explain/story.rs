//! With no `--tick`: what an agent did over the whole trace, and what made it change.

use serde::Serialize;
use wits::trace::{Reader, Record, State, Step, StepKind};
use wits::{AgentId, Error};

use super::chronicle::{Chronicle, Entry};
use super::doing::Doing;
use super::history::Happening;
use super::message::Message;
use super::mind::mind_of;
use super::names::{Names, Node, word_for};
use super::page::{Page, titles};
use super::roster::Roster;
use super::setback::setbacks;

#[derive(Serialize)]
pub(super) struct Story {
    agent: String,
    story: Vec<Entry>,
    #[serde(skip)]
    title: String,
    /// Whether the trace has more of it than of one that was not followed.
    #[serde(skip)]
    is_followed: bool,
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
    /// The nodes that it was last seen running.
    running: Vec<Node>,
    /// Why one of those was last aborted.
    abort: String,
    /// Whether its latest steps ended in a setback, which is reason enough to start again.
    has_failed: bool,
    chronicle: Chronicle,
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
            running: Vec::new(),
            abort: String::new(),
            has_failed: false,
            chronicle: Chronicle::default(),
        };
        reader.replay(0..=u64::MAX, |tick, record| teller.follow(tick, record))?;
        teller.end_tick();
        let story = teller.chronicle.finish();
        let is_followed = story.iter().any(|entry| matches!(entry.kind, "action" | "status"))
            || teller.state.of(agent).any(|(_, record)| matches!(record, Record::Choice(_)));
        Ok(Self { agent: names.key(agent), story, title: names.of(agent), is_followed })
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
            let (text, below) = entry.words(page);
            rows.push([tick, time, text, entry.nodes.first().map(Node::place).unwrap_or_default()]);
            rows.extend(below.map(|below| titles(["", "", &below, ""])));
        }
        page.table(2, ">><<", rows);
        if !self.is_followed {
            page.heading(
                "The trace holds nothing of what it did. Was it among the agents recorded?",
            );
        }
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

    fn entry(&self, kind: &'static str, text: String) -> Entry {
        Entry::new(self.tick, self.rate, kind, text)
    }

    fn add(&mut self, kind: &'static str, text: String) {
        self.chronicle.add(self.entry(kind, text), self.rate);
    }

    fn about(&self, kind: &'static str, node: Node, verb: &str, reason: &str) -> Entry {
        let mut entry = self.entry(kind, format!("{} {verb}", node.brief()));
        (entry.nodes, entry.reason) = (vec![node], self.names.in_text(reason));
        entry
    }

    fn end_tick(&mut self) {
        let now =
            Doing { agent: self.agent, names: self.names, state: &self.state, steps: &self.steps };
        let (kind, doing) = match mind_of(&self.state, self.agent) {
            Some(mind) => ("action", Some(now.actions(mind))),
            None => ("status", now.status().map(|status| (status, Vec::new()))),
        };
        let mut change = doing.clone().filter(|_| doing != self.doing).map(|(text, nodes)| {
            let mut entry = self.entry(kind, text);
            (entry.nodes, entry.reason) = (nodes, self.reason());
            entry
        });
        let setbacks = setbacks(&self.state, &self.steps).into_iter().map(|it| match it.kind {
            "timeout" => self.about(it.kind, it.node, "timed out", ""),
            _ => self.about(it.kind, it.node, "failed", it.reason),
        });
        let setbacks: Vec<Entry> = setbacks.collect();
        let has_failed = !setbacks.is_empty();

        // A setback comes before the action that follows it, and after a line that has none.
        let brief = change.take_if(|entry| entry.nodes.iter().all(|node| !node.is_leaf));
        let mut is_new = brief.is_some_and(|entry| self.chronicle.change(entry));
        setbacks.into_iter().for_each(|entry| self.chronicle.add(entry, self.rate));
        is_new |= change.is_some_and(|entry| self.chronicle.change(entry));
        let restart = self.restart().filter(|_| !(is_new || has_failed || self.has_failed));
        restart.into_iter().for_each(|entry| self.chronicle.add(entry, self.rate));

        let nodes = doing.as_ref().map_or(&[][..], |(_, nodes)| nodes);
        if !self.steps.is_empty() {
            self.has_failed = has_failed && nodes.iter().all(|node| !node.is_leaf);
        }
        if !nodes.is_empty() {
            (self.running, self.abort) = (nodes.to_vec(), String::new());
        }
        self.doing = doing;
        self.steps.clear();
    }

    /// The action that was running, if it has begun anew, or a behavior that is over in one tick.
    fn restart(&mut self) -> Option<Entry> {
        let node = |step: &Step| Node::of(self.state.outline(step.outline), step.node);
        let steps = |kind: StepKind| self.steps.iter().filter(move |step| step.kind == kind);
        let was_running = |step: &&Step| self.running.contains(&node(step));
        if let Some(abort) = steps(StepKind::Aborted).find(was_running) {
            self.abort.clone_from(&abort.reason);
        }
        let is_brief =
            |step: &&Step| step.node == 0 && steps(StepKind::Succeeded).any(|it| it.node == 0);
        let step = steps(StepKind::Entered).find(|step| was_running(step) || is_brief(step))?;
        Some(self.about("restart", node(step), "started again", &self.abort))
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
