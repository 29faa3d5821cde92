//! What the parts considered, chose and rejected, and why.
//!
//! A part that is given a [`Trace`] adds [`Record`]s to it, and never reads them back, so tracing
//! changes no result. Records hold names and numbers only: reading them takes none of the game's
//! code or assets. A [`Writer`] appends them to a file, and a [`Reader`] gives the [`State`] at any
//! tick of one.

mod agenda;
mod agents;
mod decisions;
mod file;
mod frames;
mod ground;
mod key;
mod marks;
mod messages;
mod motion;
mod perception;
mod poses;
mod queries;
mod recall;
mod record;
mod scene;
mod senses;
mod state;
mod water;

use std::any::Any;

pub use agenda::{Agenda, AgendaItem};
pub use agents::{Event, Identity, Pose, Route};
pub use decisions::{
    Choice, Consideration, Mind, Outline, OutlineConsideration, OutlineNode, Scored, Step,
    StepKind, Verdict,
};
pub use file::{Header, Reader, Writer};
pub use frames::{Aboard, Deck, Fitting, Fittings, Frame};
pub use ground::{Fixtures, Heat, MeshPolygon, MeshTile, Passage, Surface, Terrain};
pub use marks::{Line, Note};
pub use messages::Sent;
pub use motion::{Pressed, RankSlot, Ranks, Steering};
pub use perception::{Appearance, Awareness, AwarenessStage, Contact, Lapse, Sensor};
pub use queries::{Fate, QueryPoint, QueryRecord};
pub use record::Record;
pub use scene::{Callout, Figure, Flight, Fog, Plate, Stage, Stance, Strand};
pub use senses::{Known, KnownNoise, Sensed, Unseen, UnseenReason};
pub use state::State;
pub use water::{Water, Wave};

use self::poses::Poses;
use crate::AgentId;

/// The records of one tick, in the order in which things happened.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    records: Vec<Record>,
    /// The outlines that have been recorded, in this tick or an earlier one. Sorted.
    outlines: Vec<u64>,
    /// Those that it follows, sorted, unless that is everyone.
    agents: Option<Vec<AgentId>>,
    memos: Memos,
    poses: Poses,
    /// How many ticks that had records have been cleared away.
    age: u64,
    /// The ticks since the last round of samples began, and those from one sample to the next.
    sampling: (u64, u64),
}

/// One of each type. A clone has none, so it is told everything anew.
#[derive(Debug, Default)]
struct Memos(Vec<Box<dyn Any + Send + Sync>>);

impl Clone for Memos {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Trace {
    /// A trace with no records.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has it follow only these agents, or with `None` all, as it does at first. Of the others it
    /// keeps who and where they are, their messages, and their events that concern one of these.
    pub fn set_agents(&mut self, agents: Option<&[AgentId]>) {
        self.agents = agents.map(<[_]>::to_vec);
        self.agents.iter_mut().for_each(|agents| agents.sort_unstable());
    }

    /// Whether it keeps what an agent senses, thinks and does. If not, a part can spare itself the work.
    #[inline]
    pub fn follows(&self, agent: AgentId) -> bool {
        self.agents.as_ref().is_none_or(|agents| agents.binary_search(&agent).is_ok())
    }

    /// Has what changes in nearly every tick, such as steering, recorded only in every so many ticks,
    /// with the agents taking turns. Call it in each tick. At first every tick is sampled.
    pub fn set_sampling(&mut self, tick: u64, interval: u64) {
        let interval = interval.clamp(1, u32::MAX.into());
        self.sampling = (tick % interval, interval);
    }

    /// Whether it is an agent's turn to be [sampled](Self::set_sampling).
    #[inline]
    pub fn samples(&self, agent: AgentId) -> bool {
        let (tick, interval) = self.sampling;
        // Scattered over the interval by a multiplication, which is faster than a remainder.
        let turn = u64::from((agent.to_bits() as u32).wrapping_mul(0x9e37_79b9)) * interval;
        turn >> 32 == tick
    }

    /// Whether it is still in its first tick, so that it has been told nothing before.
    #[inline]
    pub fn is_new(&self) -> bool {
        self.age == 0
    }

    /// Adds a record, unless it is a detail of an agent that is not [followed](Self::follows), or a
    /// pose that has not changed.
    #[inline(always)]
    pub fn push(&mut self, record: Record) {
        if let Record::Removed(agent) = record {
            self.poses.remove(agent);
        }
        match record {
            Record::Pose(pose) if self.poses.set(self.age, &pose) == Some(false) => {}
            // Made anew, so that the rest of a large record is not copied.
            Record::Pose(pose) => self.records.extend(std::iter::once_with(|| Record::Pose(pose))),
            _ if self.agents.is_none() => self.records.push(record),
            _ => self.push_if_kept(record),
        }
    }

    #[inline(never)]
    fn push_if_kept(&mut self, record: Record) {
        if self.keeps(&record) {
            self.records.push(record);
        }
    }

    /// Where an earlier tick left an agent, if it knows that and this tick has given it no pose.
    #[doc(hidden)]
    #[inline]
    pub fn last_pose(&self, agent: AgentId) -> Option<&Pose> {
        self.poses.get(agent).filter(|(age, _)| *age < self.age).map(|(_, pose)| pose)
    }

    fn keeps(&self, record: &Record) -> bool {
        use Record::{Appearance, Figure, Identity, Lapsed, Pose, Pressed, Removed, Sent};
        match record {
            Identity(_) | Removed(_) | Pose(_) | Appearance(_) | Lapsed(..) | Sent(_) => true,
            Figure(_) | Pressed(_) | Record::Plate(_) | Record::Callout(_) => true,
            Record::Frame(_) | Record::Aboard(_) | Record::Fittings(_) => true,
            Record::Ranks(ranks) if ranks.slots.iter().any(|it| self.follows(it.agent)) => true,
            Record::Awareness(awareness) if awareness.stage == AwarenessStage::Over => true,
            Record::Event(event) if event.other.is_some_and(|other| self.follows(other)) => true,
            _ => record.agent().is_none_or(|agent| self.follows(agent)),
        }
    }

    /// Lends a part its own note of what it has told this trace, so that it can tell only what has
    /// changed. There is one note of each type, which starts from `Default`.
    pub fn with_memo<T: Any + Default + Send + Sync>(
        &mut self,
        tell: impl FnOnce(&mut T, &mut Self),
    ) {
        let place = self.memos.0.iter().position(|memo| memo.is::<T>());
        let memo = place.and_then(|place| self.memos.0.swap_remove(place).downcast().ok());
        let mut memo: Box<T> = memo.unwrap_or_default();
        tell(&mut memo, self);
        self.memos.0.push(memo);
    }

    /// Adds the outline with this id, unless this trace has had it before.
    pub fn push_outline(&mut self, id: u64, outline: impl FnOnce() -> Outline) {
        if let Err(place) = self.outlines.binary_search(&id) {
            self.outlines.insert(place, id);
            self.push(Record::Outline(outline()));
        }
    }

    /// The records since the last [`clear`](Self::clear).
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Drops the records, to start the next tick.
    pub fn clear(&mut self) {
        self.age += u64::from(!self.records.is_empty());
        self.records.clear();
    }
}

/// Text from a trace, such as a step's reason, with a name in place of each `agent 12` that has one.
pub fn with_names(text: &str, name: impl Fn(AgentId) -> Option<String>) -> String {
    let mut parts = text.split("agent ");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        let rest = part.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let id = part[..part.len() - rest.len()].parse().ok().map(AgentId::from_bits);
        match id.and_then(&name) {
            Some(name) => format!("{done}{name}{rest}"),
            None => format!("{done}agent {part}"),
        }
    })
}
