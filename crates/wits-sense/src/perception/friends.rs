//! Friends call out to each other, so an agent knows where they are without looking.

use wits_core::AgentId;

use super::{Perception, Presence, Relation};

impl Perception {
    /// Whether the agent of one body keeps track of another, as a friend within its
    /// [`friend_range`](super::Senses::friend_range).
    #[doc(hidden)]
    pub fn tracks(&self, body: &Presence, other: &Presence) -> bool {
        let range = self.senses(body.id).map_or(0.0, |senses| senses.friend_range);
        range > 0.0
            && self.is_friend(body, other)
            && body.position.distance_squared(other.position) <= range * range
    }

    /// Visits all that an agent [tracks](Self::tracks) among the bodies of the last step, in an order
    /// that follows from those bodies. A clone or a loaded save has none until it is stepped.
    pub fn visit_friends(&self, agent: AgentId, mut visit: impl FnMut(&Presence)) {
        let crowd = &self.scratch.crowd;
        let range = self.senses(agent).map_or(0.0, |senses| senses.friend_range);
        let Some(body) = crowd.body(agent).filter(|_| range > 0.0) else { return };
        crowd.grid.visit(body.position, range, |index, _| {
            let other = &crowd.bodies[index as usize];
            if self.is_friend(body, other) {
                visit(other);
            }
        });
    }

    fn is_friend(&self, body: &Presence, other: &Presence) -> bool {
        body.id != other.id && self.relation(body.team, other.team) == Relation::Friendly
    }
}
