//! One agent's state, and how its memory takes in news and fades.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Name, TickRate};

use super::contact::Fix;
use super::relations::Relations;
use super::sight::Glimpse;
use super::{Contact, HeardNoise, Relation, Sense, SenseEvent, Senses};

/// How many noises an agent remembers. A further one pushes out the oldest.
const MOST_NOISES: usize = 8;

/// The tick being run.
#[derive(Clone, Copy)]
pub(super) struct Now<'a> {
    pub(super) tick: u64,
    pub(super) rate: TickRate,
    pub(super) relations: &'a Relations,
}

impl Now<'_> {
    pub(super) fn seconds_since(&self, tick: u64) -> f32 {
        self.tick.saturating_sub(tick) as f32 / self.rate.per_second() as f32
    }

    pub(super) fn after(&self, seconds: f32) -> u64 {
        self.tick.saturating_add(self.rate.ticks_in(seconds))
    }
}

/// Something that has reached an agent, which it has not yet reacted to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum News {
    Noise { noise: HeardNoise, source: Option<Fix> },
    Damage { attacker: Option<AgentId>, amount: f32, fix: Option<Fix> },
    Report { by: AgentId, fix: Fix, repeats_within: u64 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Observer {
    pub(super) id: AgentId,
    /// As its body last had it.
    pub(super) team: Option<Name>,
    pub(super) senses: Senses,
    /// Sorted by id.
    pub(super) glimpses: Vec<Glimpse>,
    /// Sorted by id.
    pub(super) contacts: Vec<Contact>,
    /// The latest last.
    pub(super) noises: Vec<HeardNoise>,
    /// Each with the tick in which it becomes known.
    pub(super) inbox: Vec<(u64, News)>,
    /// Whether its last look ran out of rays, so that it does not wait for its interval.
    #[serde(default)]
    pub(super) is_short_of_rays: bool,
}

impl Observer {
    pub(super) fn new(id: AgentId, senses: Senses) -> Self {
        let (glimpses, contacts, noises, inbox) = Default::default();
        Self { id, team: None, senses, glimpses, contacts, noises, inbox, is_short_of_rays: false }
    }

    pub(super) fn contact(&self, id: AgentId) -> Option<&Contact> {
        self.contacts.get(self.contacts.binary_search_by_key(&id, |known| known.id).ok()?)
    }

    pub(super) fn notices(&self, team: Option<Name>, now: Now<'_>) -> bool {
        self.senses.notices(now.relations.get(self.team, team))
    }

    /// Has news become known after a delay, and the agent's own reaction time.
    pub(super) fn post(&mut self, news: News, delay: f32, now: Now<'_>) {
        self.inbox.push((now.after(delay + self.senses.reaction_time), news));
    }

    /// The contact for a fix, which is made if need be, and moved there unless better is known.
    pub(super) fn learn(&mut self, fix: Fix, sense: Sense) -> &mut Contact {
        let Fix { id, team, position, velocity, aboard, tick: sensed_at } = fix;
        let is_untold = sense != Sense::Team;
        let place = self.contacts.binary_search_by_key(&id, |known| known.id);
        let place = place.unwrap_or_else(|place| {
            let contact = Contact {
                id,
                team,
                relation: Relation::Neutral,
                is_visible: false,
                sense,
                position,
                velocity,
                aboard,
                age: 0.0,
                confidence: 1.0,
                damage: 0.0,
                sensed_at,
                shared_at: None,
                is_untold,
            };
            self.contacts.insert(place, contact);
            place
        });
        let known = &mut self.contacts[place];
        let is_better = match sense {
            Sense::Sight => sensed_at >= known.sensed_at,
            _ => sensed_at > known.sensed_at && !known.is_visible,
        };
        if is_better {
            *known =
                Contact { team, sense, position, velocity, aboard, sensed_at, is_untold, ..*known };
        }
        known
    }

    /// Takes in the news that is due.
    pub(super) fn react(&mut self, now: Now<'_>, events: &mut Vec<SenseEvent>) {
        let mut inbox = std::mem::take(&mut self.inbox);
        for (_, news) in inbox.extract_if(.., |(due, _)| *due <= now.tick) {
            events.extend(self.take_in(news, now));
        }
        self.inbox = inbox;
    }

    fn take_in(&mut self, news: News, now: Now<'_>) -> Option<SenseEvent> {
        let agent = self.id;
        match news {
            News::Noise { noise, source: fix } => {
                if let Some(fix) = fix.filter(|fix| self.notices(fix.team, now)) {
                    self.learn(fix, Sense::Hearing);
                }
                self.remember(noise);
                let HeardNoise { kind, position, source, .. } = noise;
                Some(SenseEvent::Heard { agent, kind, position, source })
            }
            News::Damage { attacker, amount, fix } => {
                if let Some(fix) = fix {
                    let known = self.learn(fix, Sense::Damage);
                    known.damage = (known.damage + amount).min(f32::MAX);
                }
                Some(SenseEvent::Damaged { agent, attacker, amount })
            }
            News::Report { by, fix, repeats_within } => {
                let is_stale = self.senses.confidence_after(now.seconds_since(fix.tick)) <= 0.0;
                if is_stale || !self.notices(fix.team, now) {
                    return None;
                }
                let is_news = self.contact(fix.id).is_none_or(|known| {
                    !known.is_visible && fix.tick.saturating_sub(known.sensed_at) > repeats_within
                });
                self.learn(fix, Sense::Team);
                is_news.then_some(SenseEvent::Told { agent, other: fix.id, by })
            }
        }
    }

    fn remember(&mut self, noise: HeardNoise) {
        // One walker's footsteps are one memory, so that they do not push out all others.
        self.noises.retain(|old| {
            old.source.is_none() || (old.source, old.kind) != (noise.source, noise.kind)
        });
        let place = self.noises.partition_point(|old| old.made_at <= noise.made_at);
        self.noises.insert(place, noise);
        if self.noises.len() > MOST_NOISES {
            self.noises.remove(0);
        }
    }

    /// Drops all that it has, or is about to have, of where a body is.
    pub(super) fn forget(&mut self, body: AgentId) {
        self.glimpses.retain(|glimpse| glimpse.fix.id != body);
        self.contacts.retain(|known| known.id != body);
        self.inbox.retain_mut(|(_, news)| match news {
            News::Noise { source: fix, .. } | News::Damage { fix, .. } => {
                fix.take_if(|fix| fix.id == body);
                true
            }
            News::Report { fix, .. } => fix.id != body,
        });
    }

    /// Puts a body on a team, in all that it has or is about to have of it.
    pub(super) fn reveal_team(&mut self, body: AgentId, team: Option<Name>, relation: Relation) {
        let due = self.inbox.iter_mut().filter_map(|(_, news)| match news {
            News::Noise { source: fix, .. } | News::Damage { fix, .. } => fix.as_mut(),
            News::Report { fix, .. } => Some(fix),
        });
        let fixes = self.glimpses.iter_mut().map(|glimpse| &mut glimpse.fix).chain(due);
        fixes.filter(|fix| fix.id == body).for_each(|fix| fix.team = team);
        if let Some(known) = self.contacts.iter_mut().find(|known| known.id == body) {
            (known.team, known.relation) = (team, relation);
        }
    }

    /// Ages what it knows, and forgets what has faded.
    pub(super) fn fade(&mut self, now: Now<'_>, events: &mut Vec<SenseEvent>) {
        let senses = &self.senses;
        self.contacts.retain_mut(|known| {
            known.relation = now.relations.get(self.team, known.team);
            known.age = now.seconds_since(known.sensed_at);
            known.confidence =
                if known.is_visible { 1.0 } else { senses.confidence_after(known.age) };
            if known.confidence <= 0.0 {
                events.push(SenseEvent::Forgot { agent: self.id, other: known.id });
            }
            known.confidence > 0.0
        });
        self.noises.retain_mut(|noise| {
            noise.age = now.seconds_since(noise.made_at);
            noise.confidence = senses.confidence_after(noise.age);
            noise.confidence > 0.0
        });
    }
}
