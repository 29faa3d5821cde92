//! The events that the timeline marks. However long the run, there are only so many.

use std::collections::BTreeMap;

use wits::trace::Record;
use wits::{AgentId, Name};

const MOST_KINDS: usize = 64;
const MOST_OF_A_KIND: usize = 400;

#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) tick: u64,
    pub(crate) agent: Option<AgentId>,
    pub(crate) text: String,
}

/// The marks of one kind of event.
#[derive(Clone, Default)]
pub(crate) struct Track {
    pub(crate) marks: Vec<Mark>,
    /// The least ticks from one to the next. It grows when they are too many.
    gap: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Marks(pub(crate) BTreeMap<Name, Track>);

impl Marks {
    pub(super) fn note(&mut self, tick: u64, record: &Record, name: impl Fn(AgentId) -> String) {
        let kind = match record {
            Record::Event(event) => event.kind,
            Record::Sent(sent) => sent.name,
            Record::Note(_) => Name::new("note"),
            _ => return,
        };
        if self.0.len() >= MOST_KINDS && !self.0.contains_key(&kind) {
            return;
        }
        let track = self.0.entry(kind).or_default();
        if track.marks.last().is_some_and(|last| tick.saturating_sub(last.tick) < track.gap) {
            return;
        }
        let (agent, what) = (record.agent(), crate::words::happening(record, &name));
        let text = agent.map_or_else(|| what.clone(), |agent| format!("{}: {what}", name(agent)));
        track.marks.push(Mark { tick, agent, text });
        while track.marks.len() > MOST_OF_A_KIND {
            let gap = track.gap.saturating_mul(2).max(1);
            track.marks.dedup_by(|later, kept| later.tick.saturating_sub(kept.tick) < gap);
            track.gap = gap;
        }
    }

    pub(super) fn cut_after(&mut self, tick: u64) {
        self.0.values_mut().for_each(|track| track.marks.retain(|mark| mark.tick <= tick));
        self.0.retain(|_, track| !track.marks.is_empty());
    }
}
