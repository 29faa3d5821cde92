//! What an agent senses and misses, for a trace. It only reads, and casts no ray.

use wits_core::trace::{Known, KnownNoise, Sensed, Unseen, UnseenReason};

use super::cone::Cone;
use super::crowd::Crowd;
use super::observer::{Now, Observer};
use super::rays::Pair;
use super::sight::Stage;
use super::{Contact, HeardNoise, Presence};

/// An unseen body is explained within this many times the range of sight.
const NEARBY: f32 = 2.0;

impl Observer {
    /// `waiting` is sorted.
    pub(super) fn explain(
        &self,
        body: &Presence,
        crowd: &Crowd,
        waiting: &[Pair],
        now: Now<'_>,
    ) -> Sensed {
        let cone = Cone::new(body, &self.senses);
        let mut unseen = Vec::new();
        let nearby = self.senses.keeping_range().max(NEARBY * self.senses.sight_range);
        crowd.grid.visit(body.position, nearby, |index, offset| {
            let (other, distance) = (&crowd.bodies[index as usize], offset.length());
            let glimpse = self.glimpse(other.id);
            let reason = match glimpse.map(|glimpse| glimpse.stage) {
                _ if other.id == self.id => return,
                Some(Stage::Seen) => return,
                Some(Stage::Reacting(_)) => UnseenReason::Reacting,
                _ if !self.notices(other.team, now) => UnseenReason::Ignored,
                _ => match cone.too_far(distance, other.visibility, false) {
                    Some(reason) => reason,
                    None if !cone.faces(offset, distance) => UnseenReason::OutsideView,
                    None if glimpse.is_some_and(|glimpse| glimpse.is_in_view) => {
                        UnseenReason::BuildingAwareness
                    }
                    None if waiting.binary_search(&(self.id, other.id)).is_ok() => {
                        UnseenReason::WaitingForRay
                    }
                    None => UnseenReason::Blocked,
                },
            };
            let awareness = glimpse.map_or(0.0, |glimpse| glimpse.awareness);
            unseen.push(Unseen { id: other.id, distance, awareness, reason });
        });
        unseen.sort_unstable_by_key(|body| body.id);
        Sensed {
            agent: self.id,
            eye: cone.eye,
            facing: cone.facing,
            sight_range: self.senses.sight_range,
            field_of_view: self.senses.field_of_view,
            contacts: self.contacts.iter().map(known).collect(),
            noises: self.noises.iter().map(known_noise).collect(),
            unseen,
        }
    }
}

fn known(contact: &Contact) -> Known {
    let Contact { id, is_visible, position, velocity, age, confidence, .. } = *contact;
    let (relation, sense) = (contact.relation.name().into(), contact.sense.name().into());
    Known { id, relation, sense, is_visible, position, velocity, age, confidence }
}

fn known_noise(noise: &HeardNoise) -> KnownNoise {
    let HeardNoise { kind, source, position, age, strength, .. } = *noise;
    KnownNoise { kind, source, position, age, strength }
}
