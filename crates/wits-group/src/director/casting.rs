//! Which encounters start now, and for whom.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Name, Vec3};

use super::repertoire::{Entry, Variant};
use super::{Director, Encounter, EncounterId, Party, Trigger};

/// Why no more of an encounter started in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Hold {
    Cooldown,
    Most,
    NotSummoned,
    NoParty,
    NoPartyAtSite,
    /// With an encounter of this type.
    Overlap(Name),
    /// It costs this much.
    Budget(f32),
    /// Behind this one, which waits for the budget.
    Queue(Name),
}

/// A way in which an encounter could start.
#[derive(Clone, Copy)]
struct Opening {
    trigger: Trigger,
    party: Option<AgentId>,
    position: Vec3,
    /// Its place among the sites or the summons.
    place: usize,
}

impl Director {
    /// One that waits for the budget holds up those after it, so that cheap ones cannot starve a dear one.
    pub(super) fn cast(&mut self, parties: &[Party<'_>]) -> Vec<Encounter> {
        let (repertoire, first_new) = (self.repertoire.clone(), self.running.len());
        let mut order: Vec<usize> = (0..self.slots.len()).collect();
        order.sort_by_key(|&place| {
            let slot = &self.slots[place];
            let is_summoned = self.summons.iter().any(|(name, _)| *name == slot.name);
            (!is_summoned, slot.waiting.map_or(u64::MAX, |(since, _)| since), slot.cooldown[1])
        });
        let mut ahead = None;
        for place in order {
            let entry = &repertoire.0.entries[place];
            let opening = match self.opening(entry, place, parties) {
                Ok(opening) => opening,
                Err(hold) => {
                    (self.slots[place].hold, self.slots[place].waiting) = (hold, None);
                    continue;
                }
            };
            let waiting = self.slots[place].waiting;
            let kept =
                waiting.and_then(|(_, name)| entry.variants.iter().find(|it| it.name == name));
            let variant = kept.unwrap_or_else(|| self.draw(entry));
            let fits =
                self.encounters_cost() + variant.cost <= repertoire.0.budget - repertoire.0.reserve;
            if fits && ahead.is_none() {
                self.start(entry, place, variant, opening);
                continue;
            }
            self.waits += u64::from(waiting.is_none());
            self.slots[place].waiting = waiting.or(Some((self.tick, variant.name)));
            self.slots[place].hold =
                ahead.filter(|_| fits).map_or(Hold::Budget(variant.cost), Hold::Queue);
            ahead = ahead.or(Some(entry.name));
        }
        self.running[first_new..].to_vec()
    }

    fn opening(
        &mut self,
        entry: &Entry,
        place: usize,
        parties: &[Party<'_>],
    ) -> Result<Opening, Hold> {
        if self.running.iter().filter(|it| it.name == entry.name).count() >= entry.most {
            return Err(Hold::Most);
        }
        let is_cool = self.tick >= self.slots[place].cooldown[1];
        let has = |trigger| is_cool && entry.triggers.contains(&trigger);
        let willing = || parties.iter().filter(|party| entry.admits(party));
        let summoned = self.summons.iter().enumerate().filter(|(_, it)| it.0 == entry.name);
        let mut openings: Vec<Opening> = summoned
            .map(|(place, &(_, position))| {
                let party = nearest(parties.iter(), position).map(|party| party.id);
                Opening { trigger: Trigger::Summoned, party, position, place }
            })
            .collect();
        for (place, site) in self.sites.iter().enumerate().filter(|_| has(Trigger::Site)) {
            let is_free = (site.encounter == entry.name && self.tick >= site.ready_at)
                && self.running.iter().all(|it| it.site != Some(place as u32));
            let party = nearest(willing(), site.position).filter(|_| is_free);
            let party = party.filter(|it| it.position.distance(site.position) <= entry.site_range);
            let position = site.position;
            openings.extend(party.map(|it| Opening {
                trigger: Trigger::Site,
                party: Some(it.id),
                position,
                place,
            }));
        }
        openings.extend(willing().filter(|_| has(Trigger::Roaming)).map(|party| Opening {
            trigger: Trigger::Roaming,
            party: Some(party.id),
            position: party.position,
            place: 0,
        }));

        let mut hold = match entry.triggers[..] {
            [] | [Trigger::Summoned] => Hold::NotSummoned,
            _ if !is_cool => Hold::Cooldown,
            _ if has(Trigger::Roaming) => Hold::NoParty,
            _ => Hold::NoPartyAtSite,
        };
        openings.retain(|opening| {
            let clashes = |other: &&Encounter| {
                !self.entry(other.name).is_some_and(|it| entry.may_overlap(it))
            };
            let clash = self.near(opening.position).find(clashes);
            hold = clash.map_or(hold, |other| Hold::Overlap(other.kind));
            clash.is_none()
        });
        match *openings.first().ok_or(hold)? {
            Opening { trigger: Trigger::Roaming, .. } => {
                Ok(openings[self.random.below(openings.len() as u32) as usize])
            }
            first => Ok(first),
        }
    }

    fn draw<'a>(&mut self, entry: &'a Entry) -> &'a Variant {
        let likely = || entry.variants.iter().filter(|variant| variant.weight > 0.0);
        let mut lot = self.random.unit() * likely().map(|variant| variant.weight).sum::<f32>();
        let drawn = likely().find(|variant| {
            lot -= variant.weight;
            lot < 0.0
        });
        drawn.or(likely().next_back()).unwrap_or(&entry.variants[0])
    }

    fn start(&mut self, entry: &Entry, slot: usize, variant: &Variant, opening: Opening) {
        let Opening { trigger, party, position, place } = opening;
        if trigger == Trigger::Summoned {
            self.summons.remove(place);
        }
        self.running.push(Encounter {
            id: EncounterId(self.started),
            name: entry.name,
            kind: entry.kind,
            variant: variant.name,
            trigger,
            party,
            position,
            cost: variant.cost,
            site: (trigger == Trigger::Site).then_some(place as u32),
        });
        self.started = self.started.saturating_add(1);
        let cooldown = self.span_from_now(entry.cooldown);
        let slot = &mut self.slots[slot];
        (slot.cooldown, slot.waiting, slot.hold) = (cooldown, None, Hold::Cooldown);
    }
}

impl Entry {
    fn admits(&self, party: &Party<'_>) -> bool {
        self.conditions.iter().all(|(name, [least, most])| {
            let fact = party.facts.iter().find(|(fact, _)| fact == name).map_or(0.0, |it| it.1);
            (*least..=*most).contains(&fact)
        })
    }
}

fn nearest<'a, 'b>(
    parties: impl Iterator<Item = &'a Party<'b>>,
    to: Vec3,
) -> Option<&'a Party<'b>> {
    parties
        .min_by(|a, b| a.position.distance_squared(to).total_cmp(&b.position.distance_squared(to)))
}
