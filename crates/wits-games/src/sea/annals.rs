//! What the rules have counted, and the story that comes of it.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;
use wits::trace::{Callout, Record};
use wits::{AgentId, Encounter, EncounterId, Name, Trigger, Vec3};

use super::encounters::Sort;
use super::person::{Home, Kind};
use super::{RATE, Voyage};
use crate::{Chapter, Story};

const CHAPTER: u64 = 600 * RATE;
/// Pictures keep no more than so many marks, and so many points of each crew's wake.
const MOST_MARKS: usize = 400;

/// Each count, and what a story calls it, if it tells of it.
const COUNTS: [(&str, &str); 21] = [
    ("megalodon_encounters", "Megalodons"),
    ("kraken_encounters", "Krakens"),
    ("skeleton_ship_encounters", "Skeleton ships"),
    ("shark_encounters", "Sharks"),
    ("overlapping_encounters", "Encounters that overlapped"),
    ("site_encounters", ""),
    ("summoned_encounters", ""),
    ("monsters_beaten", "Monsters beaten"),
    ("monster_attacks_on_skeletons", ""),
    ("skeleton_ships_sunk", "Skeleton ships sunk"),
    ("crew_ships_sunk", "Crews' ships sunk"),
    ("sailors_killed", ""),
    ("sailors_seized", ""),
    ("creatures_killed", ""),
    ("cannon_shots", ""),
    ("cannon_hits", ""),
    ("holes_repaired", "Holes mended"),
    ("collisions", ""),
    ("groundings", "Groundings"),
    ("treasures_dug", ""),
    ("treasures_sold", "Treasures sold"),
];

#[derive(Clone, Default, Serialize)]
pub(super) struct Annals {
    chapters: Vec<[u32; COUNTS.len()]>,
    /// The last number that was given with each title.
    christened: BTreeMap<&'static str, u32>,
    /// The dead who will come back, each with the tick from which it may.
    pub(super) departed: Vec<(u64, Kind, Home)>,
    /// The running encounters that have been counted as overlapping.
    pub(super) overlapped: Vec<EncounterId>,
    pub(super) ship_ticks: u64,
    pub(super) crew_off_deck: u64,
    pub(super) peak_load: f32,
    /// These two are only for pictures.
    #[serde(skip)]
    pub(super) marks: VecDeque<(&'static str, Vec3)>,
    #[serde(skip)]
    pub(super) wakes: Vec<VecDeque<Vec3>>,
}

impl Annals {
    pub(super) fn count(&mut self, tick: u64, what: &str) {
        let chapter = (tick / CHAPTER) as usize;
        self.chapters.resize(self.chapters.len().max(chapter + 1), Default::default());
        let place = COUNTS.iter().position(|(name, _)| *name == what);
        self.chapters[chapter][place.expect("every count is listed")] += 1;
    }

    pub(super) fn mark(&mut self, what: &'static str, point: Vec3) {
        push_bounded(&mut self.marks, (what, point));
    }

    pub(super) fn note_encounter(&mut self, tick: u64, sort: Sort, encounter: &Encounter) {
        self.count(tick, &format!("{}_encounters", sort.name()));
        self.mark(sort.name(), encounter.position);
        match encounter.trigger {
            Trigger::Site => self.count(tick, "site_encounters"),
            Trigger::Summoned => self.count(tick, "summoned_encounters"),
            _ => {}
        }
    }

    fn total(&self, place: usize) -> u32 {
        self.chapters.iter().map(|chapter| chapter[place]).sum()
    }
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(MOST_MARKS));
}

impl Voyage {
    /// A name is kept for good, so numbers soon start over. They pass over those that are still in use.
    pub(super) fn christen(&mut self, title: &'static str) -> Name {
        let others = self.brains.iter().filter_map(|brain| self.sea.name_of(brain.agent()));
        let taken: Vec<Name> = self.sea.people.iter().map(|it| it.name).chain(others).collect();
        let most =
            (taken.iter().filter(|it| it.as_str().starts_with(title)).count() as u32 * 2).max(99);
        let count = self.annals.christened.entry(title).or_default();
        loop {
            *count = *count % most + 1;
            let name = Name::new(&format!("{title} {count}"));
            if !taken.contains(&name) {
                return name;
            }
        }
    }

    pub(super) fn note_wakes(&mut self) {
        self.annals.wakes.resize(self.sea.crews.len(), VecDeque::new());
        for (crew, wake) in self.sea.crews.iter().zip(&mut self.annals.wakes) {
            match crew.ship.and_then(|ship| self.sea.ship(ship)).map(|ship| ship.vessel.position) {
                Some(here) if wake.back().is_none_or(|last| last.distance(here) > 10.0) => {
                    push_bounded(wake, here)
                }
                Some(_) => {}
                None => wake.clear(),
            }
        }
    }

    pub(super) fn announce(&mut self, kind: &'static str, whom: AgentId, other: Option<AgentId>) {
        let name = |id| self.sea.name_of(id).map(|name| name.to_string());
        self.journal.events.push((kind, name(whom), other.and_then(name)));
        self.journal.event(kind, [Some(whom), other], "");
    }

    pub(super) fn call_out(
        &mut self,
        agent: AgentId,
        text: impl FnOnce() -> String,
        color: [u8; 3],
    ) {
        self.journal.record(|| Record::Callout(Callout::new(agent, text(), color)));
    }

    pub(super) fn measure(&self) -> BTreeMap<String, f64> {
        let (annals, rounded) = (&self.annals, |value: f64| (value * 1000.0).round() / 1000.0);
        let counts = COUNTS
            .iter()
            .enumerate()
            .map(|(place, (name, _))| (*name, f64::from(annals.total(place))));
        let others = [
            ("ship_hours", rounded(annals.ship_ticks as f64 / (3600 * RATE) as f64)),
            ("crew_off_deck", annals.crew_off_deck as f64),
            ("peak_ai_load", rounded(annals.peak_load.into())),
            ("ai_budget", rounded(self.sea.kit.repertoire.budget().into())),
            ("encounters_delayed", self.sea.director.waits() as f64),
        ];
        counts.chain(others).map(|(name, value)| (name.to_owned(), value)).collect()
    }

    pub(super) fn tell(&self) -> Story {
        let clock = |tick: u64| format!("{}:{:02}", tick / RATE / 60, tick / RATE % 60);
        let chapter = |(number, counts): (u64, &[u32; COUNTS.len()])| {
            let told = COUNTS
                .iter()
                .zip(counts)
                .filter(|((_, words), count)| !words.is_empty() && **count > 0);
            let parts: Vec<_> =
                told.map(|((_, words), count)| format!("{words}: {count}.")).collect();
            let text = if parts.is_empty() { "All is quiet.".to_owned() } else { parts.join(" ") };
            Chapter { title: clock(number * CHAPTER), text }
        };
        let best = self
            .sea
            .crews
            .iter()
            .rev()
            .max_by_key(|crew| crew.chests_sold)
            .filter(|it| it.chests_sold > 0);
        let lead = best.map_or("no crew has sold a treasure".to_owned(), |it| {
            format!("{} has sold the most treasures, {}", it.name, it.chests_sold)
        });
        let (peak, budget) = (self.annals.peak_load, self.sea.kit.repertoire.budget());
        let ending = format!(
            "After {} {lead}. The AI's load has peaked at {peak} of {budget}.",
            clock(self.sea.tick)
        );
        Story { chapters: (0..).zip(&self.annals.chapters).map(chapter).collect(), ending }
    }
}
