//! What happened in a game's last tick, for logs and traces. The rules never read it.

use wits::trace::{Event, Record, Trace};
use wits::{AgentId, Name};

use crate::LogEvent;

/// The colors of callouts.
pub(crate) const PLAIN: [u8; 3] = [236, 240, 244];
pub(crate) const HARM: [u8; 3] = [255, 110, 90];
pub(crate) const HELP: [u8; 3] = [120, 232, 140];
pub(crate) const STATUS: [u8; 3] = [214, 160, 255];
pub(crate) const ALERT: [u8; 3] = [255, 204, 64];

#[derive(Default)]
pub(crate) struct Journal {
    /// What happened, to whom, and whom or what else it concerns.
    pub(crate) events: Vec<(&'static str, Option<String>, Option<String>)>,
    /// `None` while tracing is off.
    pub(crate) trace: Option<Trace>,
    /// Whether the trace has been told of what never moves.
    pub(crate) has_scenery: bool,
    /// Whether more than the characters' poses may have changed in this tick.
    pub(crate) is_stale: bool,
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { events: self.events.clone(), ..Self::default() }
    }
}

impl Journal {
    pub(crate) fn set_tracing(&mut self, is_on: bool) {
        if is_on != self.trace.is_some() {
            (self.trace, self.has_scenery) = (is_on.then(Trace::new), false);
        }
    }

    pub(crate) fn turn_page(&mut self) {
        self.events.clear();
        self.trace.iter_mut().for_each(Trace::clear);
    }

    pub(crate) fn record(&mut self, record: impl FnOnce() -> Record) {
        if let Some(trace) = &mut self.trace {
            trace.push(record());
        }
    }

    pub(crate) fn event(&mut self, kind: &str, [agent, other]: [Option<AgentId>; 2], detail: &str) {
        self.record(|| {
            let mut event = Event::new(Name::new(kind), agent);
            (event.other, event.detail) = (other, detail.to_owned());
            Record::Event(event)
        });
    }

    /// The last tick's events, for a log.
    pub(crate) fn logged(&self) -> Vec<LogEvent<'_>> {
        let events = self.events.iter().map(|(kind, whom, other)| {
            other
                .iter()
                .fold(whom.iter().fold(LogEvent::new(kind), LogEvent::agent), LogEvent::name)
        });
        events.collect()
    }
}
