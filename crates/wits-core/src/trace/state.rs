//! The records that hold at one tick.

use std::collections::BTreeMap;

use super::key::{Effect, Key, Subject};
use super::{Outline, Pose, Record};
use crate::AgentId;

/// The records that hold at one tick: the outlines, the ground and the stage; each agent's identity,
/// figure, pose, route, steering, mind and senses; the step that entered each running node; and its latest choices and queries.
#[derive(Clone, Debug, Default)]
pub struct State {
    places: BTreeMap<Key, usize>,
    slots: Vec<Slot>,
    vacant: Vec<usize>,
    /// The slot that was set last.
    last: usize,
    /// For the slot of a pose, the one that it held before the tick of its own.
    earlier: Vec<Option<Pose>>,
}

#[derive(Clone, Debug)]
struct Slot {
    key: Key,
    /// The tick of the record, and the record.
    held: Option<(u64, Record)>,
    /// The slot that was set after this one. Ticks repeat their order, so this spares most searches.
    next: usize,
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
                let held = self.slot(key);
                if held.as_ref().is_some_and(|(_, old)| old == record) {
                    return false;
                }
                *held = Some((tick, record.clone()));
            }
            Effect::Renews(key) => *self.slot(key) = Some((tick, record.clone())),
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
        let earlier = match self.slot(Key { agent: Some(pose.agent), subject: Subject::Pose }) {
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
        self.earlier[self.last] = earlier;
        true
    }

    /// Where an agent was when the tick that this state is of began.
    pub(super) fn pose_before(&self, agent: AgentId, tick: u64) -> Option<Pose> {
        let place = *self.places.get(&Key { agent: Some(agent), subject: Subject::Pose })?;
        match self.held(place)? {
            (since, Record::Pose(pose)) if since < tick => Some(*pose),
            _ => self.earlier[place],
        }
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

    fn held(&self, place: usize) -> Option<(u64, &Record)> {
        self.slots[place].held.as_ref().map(|(tick, record)| (*tick, record))
    }

    fn places_of(&self, agent: AgentId, from: Subject) -> impl Iterator<Item = (&Key, &usize)> {
        let first = Key { agent: Some(agent), subject: from };
        self.places.range(first..).take_while(move |(key, _)| key.agent == first.agent)
    }

    #[inline]
    fn slot(&mut self, key: Key) -> &mut Option<(u64, Record)> {
        let guess = self.slots.get(self.last).map(|slot| slot.next);
        let is_right = |&place: &usize| self.slots[place].key == key && self.held(place).is_some();
        let place = guess.filter(is_right).unwrap_or_else(|| self.find_or_add(key));
        self.slots[self.last].next = place;
        self.last = place;
        &mut self.slots[place].held
    }

    fn find_or_add(&mut self, key: Key) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            let place = self.vacant.pop().unwrap_or_else(|| {
                self.slots.push(Slot { key, held: None, next: 0 });
                self.earlier.push(None);
                self.slots.len() - 1
            });
            self.slots[place].key = key;
            place
        })
    }

    fn vacate(&mut self, key: Key) {
        if let Some(place) = self.places.remove(&key) {
            self.slots[place].held = None;
            self.vacant.push(place);
        }
    }
}
