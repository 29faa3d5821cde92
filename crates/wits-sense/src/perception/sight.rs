//! One agent's look around: from a glimpse, through awareness and reaction, to a contact.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Vec3};

use super::cone::Cone;
use super::contact::Fix;
use super::crowd::Crowd;
use super::observer::{Now, Observer};
use super::rays::Rays;
use super::{Presence, Sense, SenseEvent};

/// A body that is in view, or was so lately that some awareness of it is left.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Glimpse {
    /// From the last ray that reached it.
    pub(super) fix: Fix,
    pub(super) awareness: f32,
    /// Whether nothing has hidden it since that ray.
    pub(super) is_in_view: bool,
    pub(super) stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Unnoticed,
    /// It becomes a contact after this many more ticks, even if it is out of view by then.
    Reacting(u32),
    Seen,
}

/// What one tick tells of one body.
enum Look<'a> {
    Clear(&'a Presence),
    Hidden,
    /// It is in the cone, but got no ray.
    Untested,
}

/// Buffers that all agents use in turn.
#[derive(Debug, Default)]
pub(super) struct SightScratch {
    ahead: Vec<u32>,
    glimpses: Vec<Glimpse>,
}

impl Observer {
    pub(super) fn glimpse(&self, id: AgentId) -> Option<&Glimpse> {
        self.glimpses.get(self.glimpses.binary_search_by_key(&id, |glimpse| glimpse.fix.id).ok()?)
    }

    pub(super) fn is_due_to_look(&self, now: Now<'_>) -> bool {
        self.senses.look_interval == 0.0 || self.is_short_of_rays || self.look_phase(now).0 == 0
    }

    /// The ticks since a look was last due, and those from one to the next.
    pub(super) fn look_phase(&self, now: Now<'_>) -> (u64, u64) {
        let ticks = now.rate.ticks_in(self.senses.look_interval).max(1);
        (now.tick.wrapping_add(self.id.to_bits()) % ticks, ticks)
    }

    /// Whether it has nothing to react to, and no awareness that builds or drains.
    pub(super) fn is_at_rest(&self) -> bool {
        self.inbox.is_empty() && self.glimpses.iter().all(|glimpse| glimpse.stage == Stage::Seen)
    }

    /// A tick between two looks, which is as if no body had got a ray.
    pub(super) fn rest_eyes(
        &mut self,
        scratch: &mut SightScratch,
        now: Now<'_>,
        events: &mut Vec<SenseEvent>,
    ) {
        if self.glimpses.iter().all(|glimpse| glimpse.stage == Stage::Seen) {
            return;
        }
        scratch.glimpses.clear();
        scratch.glimpses.append(&mut self.glimpses);
        for &glimpse in &scratch.glimpses {
            self.follow(self.untested(glimpse, now), now, events);
        }
    }

    /// Without a body of its own, it sees nothing.
    pub(super) fn look_around(
        &mut self,
        body: Option<&Presence>,
        crowd: &Crowd,
        rays: &mut Rays<'_>,
        scratch: &mut SightScratch,
        now: Now<'_>,
        events: &mut Vec<SenseEvent>,
    ) {
        let SightScratch { ahead, glimpses } = scratch;
        glimpses.clear();
        glimpses.append(&mut self.glimpses);
        let mut earlier = glimpses.iter().copied().peekable();

        if let Some(body) = body.filter(|_| self.senses.sight_range > 0.0) {
            let cone = Cone::new(body, &self.senses);
            let faces = |offset, distance| cone.faces(offset, distance);
            let ahead = crowd.grid.select(body.position, self.senses.keeping_range(), faces, ahead);
            ahead.sort_unstable();
            for other in ahead.iter().map(|&index| crowd.near(index)) {
                if other.id == self.id || !self.notices(other.team, now) {
                    continue;
                }
                while let Some(gone) = earlier.next_if(|glimpse| glimpse.fix.id < other.id) {
                    self.follow(self.drained(gone, now), now, events);
                }
                let known = earlier.next_if(|glimpse| glimpse.fix.id == other.id);
                let offset = other.position - body.position;
                let glimpse = match self.look_at(other, offset, known.as_ref(), &cone, rays) {
                    Look::Clear(other) => Some(self.built_up(known, other, offset, &cone, now)),
                    Look::Hidden => known.map(|glimpse| self.drained(glimpse, now)),
                    Look::Untested => known.map(|glimpse| self.untested(glimpse, now)),
                };
                if let Some(glimpse) = glimpse {
                    self.follow(glimpse, now, events);
                }
            }
        }
        for gone in earlier {
            self.follow(self.drained(gone, now), now, events);
        }
    }

    fn look_at<'a>(
        &self,
        other: &'a Presence,
        offset: Vec3,
        known: Option<&Glimpse>,
        cone: &Cone,
        rays: &mut Rays<'_>,
    ) -> Look<'a> {
        let is_noticed = known.is_some_and(|glimpse| glimpse.stage != Stage::Unnoticed);
        if cone.is_too_far(offset.length(), other.visibility, is_noticed) {
            return Look::Hidden;
        }
        match rays.cast((self.id, other.id), cone.eye, other.above(other.visible_height)) {
            Some(true) => Look::Clear(other),
            Some(false) => Look::Hidden,
            None => Look::Untested,
        }
    }

    fn built_up(
        &self,
        known: Option<Glimpse>,
        other: &Presence,
        offset: Vec3,
        cone: &Cone,
        now: Now<'_>,
    ) -> Glimpse {
        let Presence { id, team, position, velocity, aboard, .. } = *other;
        let fix = Fix { id, team, position, velocity, aboard, tick: now.tick };
        let (mut awareness, mut stage) =
            known.map_or((0.0, Stage::Unnoticed), |known| (known.awareness, known.stage));
        if stage == Stage::Unnoticed {
            // The time between two clear rays counts in full, so few rays do not slow noticing.
            let seconds = match known.filter(|known| known.is_in_view) {
                Some(known) => now.seconds_since(known.fix.tick),
                None => now.rate.seconds_per_tick(),
            };
            awareness = (awareness + seconds / cone.notice_time(offset, other.visibility)).min(1.0);
            if awareness >= 1.0 {
                let ticks = now.rate.ticks_in(self.senses.reaction_time);
                stage = Stage::Reacting(ticks.try_into().unwrap_or(u32::MAX));
            }
        }
        Glimpse { fix, awareness, is_in_view: true, stage }
    }

    fn untested(&self, glimpse: Glimpse, now: Now<'_>) -> Glimpse {
        if glimpse.is_in_view { glimpse } else { self.drained(glimpse, now) }
    }

    fn drained(&self, glimpse: Glimpse, now: Now<'_>) -> Glimpse {
        let awareness = match glimpse.stage {
            Stage::Reacting(_) => glimpse.awareness,
            _ => glimpse.awareness - now.rate.seconds_per_tick() / self.senses.calm_time,
        };
        Glimpse { awareness, is_in_view: false, ..glimpse }
    }

    /// Brings the contact for a glimpse up to date, and keeps the glimpse if anything is left of it.
    fn follow(&mut self, mut glimpse: Glimpse, now: Now<'_>, events: &mut Vec<SenseEvent>) {
        let (agent, other) = (self.id, glimpse.fix.id);
        match glimpse.stage {
            Stage::Reacting(0) => {
                glimpse.stage = Stage::Seen;
                events.push(SenseEvent::Saw { agent, other });
                self.learn(glimpse.fix, Sense::Sight).is_visible = true;
            }
            Stage::Reacting(ticks) => glimpse.stage = Stage::Reacting(ticks - 1),
            Stage::Seen if glimpse.fix.tick == now.tick => {
                self.learn(glimpse.fix, Sense::Sight);
            }
            Stage::Seen | Stage::Unnoticed => {}
        }
        if glimpse.stage == Stage::Seen && !glimpse.is_in_view {
            glimpse.stage = Stage::Unnoticed;
            events.push(SenseEvent::LostSight { agent, other });
            if let Ok(place) = self.contacts.binary_search_by_key(&other, |known| known.id) {
                self.contacts[place].is_visible = false;
            }
        }
        if glimpse.awareness > 0.0 || glimpse.is_in_view {
            self.glimpses.push(glimpse);
        }
    }
}
