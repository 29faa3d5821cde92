//! The records that hold at one tick.

use std::collections::BTreeMap;

use super::key::{Effect, Key, Subject};
use super::{Outline, Pose, Record};
use crate::AgentId;

/// The records that hold at one tick: the outlines, the ground and the stage; each agent's identity,
/// figure, pose, route, steering, mind and senses; the step that entered each running node; and its latest choices and queries.
#[derive(Clone, Debug, Default)]
pub struct State {
    places: BTreeMap<Key, u32>,
    slots: Vec<Slot>,
    vacant: Vec<u32>,
    /// By a key's hash, the slot that was last found for such a key. It spares most searches.
    hints: Vec<u32>,
    /// The slot that was looked up last.
    last: u32,
}

#[derive(Clone, Debug)]
struct Slot {
    /// `None` while it is vacant.
    key: Option<Key>,
    /// The tick of the record, and the record.
    held: Option<(u64, Record)>,
    /// For a pose, the one that it held before the tick of its own.
    earlier: Option<Pose>,
    /// For a writer, where in its file the record is.
    link: Option<[u32; 2]>,
}

impl State {
    /// No records.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in the next record of a trace. It is false if that is state which has not changed.
    pub fn apply(&mut self, tick: u64, record: &Record) -> bool {
        if let Record::Pose(pose) = record {
            return self.apply_pose(tick, pose);
        }
        match record.effect() {
            Effect::Sets(key) => {
                let held = &mut self.slot(key).held;
                if held.as_ref().is_some_and(|(_, old)| old == record) {
                    return false;
                }
                *held = Some((tick, record.clone()));
            }
            Effect::Renews(key) => self.slot(key).held = Some((tick, record.clone())),
            // A node is entered over and over, so it keeps its slot.
            Effect::Ends(key @ Key { subject: Subject::Entered(..), .. }) => {
                self.slot(key).held = None
            }
            Effect::Ends(key) => self.vacate(key),
            Effect::Removes(agent, from) => {
                while let Some(key) = { self.places_of(agent, from).next().map(|(&key, _)| key) } {
                    self.vacate(key);
                }
            }
            Effect::Passes => {}
        }
        true
    }

    #[inline]
    fn apply_pose(&mut self, tick: u64, pose: &Pose) -> bool {
        let slot = self.slot(Key { agent: Some(pose.agent), subject: Subject::Pose });
        slot.earlier = match &mut slot.held {
            Some((_, Record::Pose(old))) if old == pose => return false,
            Some((since, Record::Pose(old))) => {
                let old = std::mem::replace(old, *pose);
                if std::mem::replace(since, tick) == tick {
                    return true;
                }
                Some(old)
            }
            held => {
                *held = Some((tick, Record::Pose(*pose)));
                None
            }
        };

        true
    }

    /// Where an agent was when the tick that this state is of began.
    pub(super) fn pose_before(&self, agent: AgentId, tick: u64) -> Option<Pose> {
        let place = *self.places.get(&Key { agent: Some(agent), subject: Subject::Pose })?;
        match self.held(place)? {
            (since, Record::Pose(pose)) if since < tick => Some(*pose),
            _ => self.slots[place as usize].earlier,
        }
    }

    /// Notes where the record that was just [applied](Self::apply) is written, if it is state.
    #[inline]
    pub(super) fn link(&mut self, record: &Record, link: [u32; 2]) {
        if matches!(record.effect(), Effect::Sets(_) | Effect::Renews(_)) {
            self.slots[self.last as usize].link = Some(link);
        }
    }

    /// Every record in no order, with its tick and where it is written.
    pub(super) fn linked(&mut self) -> impl Iterator<Item = (u64, &Record, &mut Option<[u32; 2]>)> {
        self.slots
            .iter_mut()
            .filter_map(|Slot { held, link, .. }| held.as_ref().map(|(tick, it)| (*tick, it, link)))
    }

    /// The records that are about no agent, such as the ground.
    pub fn shared(&self) -> impl Iterator<Item = (u64, &Record)> {
        let own = self.places.iter().take_while(|(key, _)| key.agent.is_none());
        own.filter_map(|(_, &place)| self.held(place))
    }

    /// Every record, with the tick in which it was made, agent by agent.
    pub fn records(&self) -> impl Iterator<Item = (u64, &Record)> {
        self.places.values().filter_map(|&place| self.held(place))
    }

    /// The same for one agent.
    pub fn of(&self, agent: AgentId) -> impl Iterator<Item = (u64, &Record)> {
        self.places_of(agent, Subject::Identity).filter_map(|(_, &place)| self.held(place))
    }

    /// The outline with this id.
    pub fn outline(&self, id: u64) -> Option<&Outline> {
        let key = Key { agent: None, subject: Subject::Outline(id) };
        match self.held(*self.places.get(&key)?)? {
            (_, Record::Outline(outline)) => Some(outline),
            _ => None,
        }
    }

    fn held(&self, place: u32) -> Option<(u64, &Record)> {
        self.slots[place as usize].held.as_ref().map(|(tick, record)| (*tick, record))
    }

    fn places_of(&self, agent: AgentId, from: Subject) -> impl Iterator<Item = (&Key, &u32)> {
        let first = Key { agent: Some(agent), subject: from };
        self.places.range(first..).take_while(move |(key, _)| key.agent == first.agent)
    }

    #[inline]
    fn slot(&mut self, key: Key) -> &mut Slot {
        let hint = self.hints.get(key.hash() & self.hints.len().wrapping_sub(1));
        let hint = hint.copied().filter(|&place| self.slots[place as usize].key == Some(key));
        let place = hint.unwrap_or_else(|| self.find_or_add(key));
        self.last = place;
        &mut self.slots[place as usize]
    }

    #[cold]
    fn find_or_add(&mut self, key: Key) -> u32 {
        const HINTS_A_SLOT: usize = 4;
        let place = *self.places.entry(key).or_insert_with(|| {
            let place = self.vacant.pop().unwrap_or_else(|| {
                self.slots.push(Slot { key: None, held: None, earlier: None, link: None });
                self.slots.len() as u32 - 1
            });
            self.slots[place as usize].key = Some(key);
            place
        });
        let count = (HINTS_A_SLOT * self.slots.len()).next_power_of_two();
        self.hints.resize(count, 0);
        self.hints[key.hash() & (count - 1)] = place;
        place
    }

    fn vacate(&mut self, key: Key) {
        if let Some(place) = self.places.remove(&key) {
            let slot = &mut self.slots[place as usize];
            (slot.key, slot.held, slot.link) = (None, None, None);
            self.vacant.push(place);
        }
    }
}
