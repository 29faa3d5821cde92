//! What happened in the last tick, for logs and traces. The rules never read it.

use wits::trace::{Event, Record, Trace};
use wits::{AgentId, Name};

use super::Siege;
use super::scene::Tally;
use super::structure::structure_index;

#[derive(Default)]
pub(super) struct Journal {
    /// What happened, to whom, and through whom.
    pub(super) events: Vec<(&'static str, String, Option<String>)>,
    /// `None` while tracing is off.
    pub(super) trace: Option<Trace>,
    /// The troops and structures that may look different since the trace was told of them.
    pub(super) changed: Vec<AgentId>,
    /// What the trace was last told of the score. `None` before it has been told of the scene.
    pub(super) tally: Option<Tally>,
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { events: self.events.clone(), ..Self::default() }
    }
}

impl Journal {
    pub(super) fn set_tracing(&mut self, is_on: bool) {
        if is_on != self.trace.is_some() {
            (self.trace, self.tally) = (is_on.then(Trace::new), None);
        }
    }

    pub(super) fn record(&mut self, record: Record) {
        if let Some(trace) = &mut self.trace {
            trace.push(record);
        }
    }

    pub(super) fn note_change(&mut self, id: AgentId) {
        self.changed.extend(self.trace.is_some().then_some(id));
    }
}

impl Siege {
    pub(super) fn turn_page(&mut self) {
        self.journal.events.clear();
        self.journal.trace.iter_mut().for_each(Trace::clear);
    }

    pub(super) fn announce(&mut self, kind: &'static str, whom: AgentId, by: Option<AgentId>) {
        let name = |id| match structure_index(id) {
            Some(index) => Some(self.battle.structures[index].name.clone()),
            None => self.world.agent(id).ok().map(|agent| agent.name().to_owned()),
        };
        self.journal.events.push((kind, name(whom).unwrap_or_default(), by.and_then(name)));
        if let Some(trace) = &mut self.journal.trace {
            let mut event = Event::new(Name::new(kind), Some(whom));
            event.other = by;
            trace.push(Record::Event(event));
        }
    }
}
