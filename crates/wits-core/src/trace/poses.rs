//! Each agent's last pose, found without a search. Poses are most of what a trace holds.

use super::Pose;
use crate::AgentId;

/// It holds the ids whose low half is below this, as are all that a world gives out.
const MOST: usize = 1 << 20;

/// By the low half of their agents' ids, each with the tick in which it was set.
#[derive(Clone, Debug, Default)]
pub(super) struct Poses(Vec<Option<(u64, Pose)>>);

impl Poses {
    /// Gives whether it is news, or `None` if there is no place for it.
    #[inline]
    pub(super) fn set(&mut self, tick: u64, pose: &Pose) -> Option<bool> {
        let place = place_of(pose.agent);
        if place >= self.0.len() && place < MOST {
            self.0.resize(place + 1, None);
        }
        match self.0.get_mut(place)? {
            Some((_, last)) if last.agent != pose.agent => None,
            Some((_, last)) if last == pose => Some(false),
            last => {
                *last = Some((tick, *pose));
                Some(true)
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, agent: AgentId) -> Option<&(u64, Pose)> {
        self.0.get(place_of(agent))?.as_ref().filter(|(_, pose)| pose.agent == agent)
    }

    pub(super) fn remove(&mut self, agent: AgentId) {
        self.0.get_mut(place_of(agent)).map(|last| last.take_if(|(_, pose)| pose.agent == agent));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &(u64, Pose)> {
        self.0.iter().flatten()
    }
}

#[inline]
fn place_of(agent: AgentId) -> usize {
    agent.to_bits() as u32 as usize
}
