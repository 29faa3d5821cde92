//! What happened in the last tick, for logs and traces. The rules never read it.

use wits::trace::{Event, Identity, Record, Trace};
use wits::{AgentId, Name};

use super::Siege;
use super::structure::{structure_id, structure_index};

#[derive(Default)]
pub(super) struct Journal {
    /// What happened, to whom, and through whom.
    pub(super) events: Vec<(&'static str, String, Option<String>)>,
    /// `None` while tracing is off.
    pub(super) trace: Option<Trace>,
    /// How many structures the trace has been told of.
    introduced: usize,
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { events: self.events.clone(), ..Self::default() }
    }
}

impl Journal {
    pub(super) fn set_tracing(&mut self, is_on: bool) {
        if is_on != self.trace.is_some() {
            (self.trace, self.introduced) = (is_on.then(Trace::new), 0);
        }
    }
}

impl Siege {
    pub(super) fn turn_page(&mut self) {
        self.journal.events.clear();
        let Some(trace) = &mut self.journal.trace else { return };
        trace.clear();
        for (index, it) in self.battle.structures.iter().enumerate().skip(self.journal.introduced) {
            trace.push(Record::Identity(Identity::new(structure_id(index), &it.name)));
        }
        self.journal.introduced = self.battle.structures.len();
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
