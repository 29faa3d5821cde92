//! The entries of a story, with what comes again and again folded into one.

use serde::Serialize;

use super::names::Node;
use super::page::Page;

/// An event or a message that comes again within this many seconds is told once.
const REPEAT: f64 = 0.5;
/// So many entries are searched for an earlier time of the same.
const MOST_SEARCHED: usize = 256;

#[derive(Serialize)]
pub(super) struct Entry {
    pub(super) tick: u64,
    time: f64,
    /// `action`, `status`, `event`, `message`, `failure`, `timeout` or `restart`.
    pub(super) kind: &'static str,
    text: String,
    pub(super) nodes: Vec<Node>,
    /// For an action, why the one before it ended. For the others, the reason of the last time.
    pub(super) reason: String,
    /// How often it came, up to `last_tick`.
    times: u64,
    last_tick: u64,
    #[serde(skip)]
    has_other_reasons: bool,
}

impl Entry {
    pub(super) fn new(tick: u64, rate: f64, kind: &'static str, text: String) -> Self {
        let (time, nodes, reason) = (tick as f64 / rate, Vec::new(), String::new());
        Self {
            tick,
            time,
            kind,
            text,
            nodes,
            reason,
            times: 1,
            last_tick: tick,
            has_other_reasons: false,
        }
    }

    /// Its line, and any line under that.
    pub(super) fn words(&self, page: &Page) -> (String, Option<String>) {
        let (text, reason) = (&self.text, &self.reason);
        if matches!(self.kind, "action" | "status") {
            return (text.clone(), (!reason.is_empty()).then(|| format!("  {reason}")));
        }
        let span = match (self.times, page.time(self.tick), page.time(self.last_tick)) {
            (1, ..) => String::new(),
            (times, first, last) => format!(" {times} times from {first} to {last}"),
        };
        let cause = match self.has_other_reasons {
            _ if reason.is_empty() => String::new(),
            true => format!("; the last time: {reason}"),
            false => format!(": {reason}"),
        };
        match self.is_of_a_node() {
            true => (format!("  {text}{span}{cause}"), None),
            false if span.is_empty() => (format!("  ({text})"), None),
            false => (format!("  ({text},{span})"), None),
        }
    }

    fn is_of_a_node(&self) -> bool {
        matches!(self.kind, "failure" | "timeout" | "restart")
    }

    /// Whether it is an action that went on past its tick.
    fn is_lasting(&self) -> bool {
        self.kind == "action" && !self.nodes.is_empty()
    }
}

#[derive(Default)]
pub(super) struct Chronicle(Vec<Entry>);

impl Chronicle {
    /// Adds a change of action or status, and gives whether it is one. A behavior that ends starts
    /// again in the next tick, and that gap is not worth telling.
    pub(super) fn change(&mut self, mut entry: Entry) -> bool {
        let last_action = |entries: &[Entry]| entries.iter().rposition(|it| it.kind == "action");
        let is_gap = |last: &Entry| {
            !last.is_lasting() && last.tick.abs_diff(entry.tick) <= 1 && entry.is_lasting()
        };
        if let Some(gap) = last_action(&self.0).filter(|&it| is_gap(&self.0[it])) {
            let reason = self.0.remove(gap).reason;
            entry.reason = if reason.is_empty() { entry.reason } else { reason };
            if last_action(&self.0).is_some_and(|it| self.0[it].text == entry.text) {
                return false;
            }
        }
        self.0.push(entry);
        true
    }

    /// Adds anything else. If the same has come since the agent began its action, it is counted there.
    pub(super) fn add(&mut self, entry: Entry, rate: f64) {
        let is_same = |old: &&mut Entry| {
            (old.kind, &old.text, &old.nodes) == (entry.kind, &entry.text, &entry.nodes)
                && (old.is_of_a_node()
                    || entry.tick.abs_diff(old.last_tick) as f64 <= REPEAT * rate)
        };
        let mut latest = self.0.iter().rev().take(MOST_SEARCHED);
        let began_at = latest.find(|it| it.is_lasting()).map_or(0, |it| it.tick);
        let recent = self.0.iter_mut().rev().take(MOST_SEARCHED);
        match recent.take_while(|it| it.tick >= began_at).find(is_same) {
            Some(old) => {
                old.has_other_reasons |= old.reason != entry.reason;
                (old.times, old.last_tick, old.reason) = (old.times + 1, entry.tick, entry.reason);
            }
            None => self.0.push(entry),
        }
    }

    /// Without the single failures that the next action gives as its reason.
    pub(super) fn finish(self) -> Vec<Entry> {
        let is_told = |place: usize| {
            let entry = &self.0[place];
            let near = &self.0[place.saturating_sub(1)..];
            let mut near = near.iter().take_while(|it| it.tick <= entry.tick.saturating_add(1));
            (entry.kind, entry.times, entry.reason.is_empty()) == ("failure", 1, false)
                && near.any(|it| {
                    it.kind == "action"
                        && it.tick >= entry.tick
                        && it.reason.ends_with(&entry.reason)
                })
        };
        let told: Vec<bool> = (0..self.0.len()).map(is_told).collect();
        self.0.into_iter().zip(told).filter_map(|(entry, told)| (!told).then_some(entry)).collect()
    }
}
