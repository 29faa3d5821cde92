//! What the rules have counted.

use std::collections::BTreeMap;

use serde::Serialize;
use wits::planar::from_world;
use wits::{AgentId, Compass, Vec2, Vec3};

use super::Duel;
use super::fighter::{Fight, Side};

/// The ticks in a chapter of the story, and between two points of a trail.
pub(super) const CHAPTER_TICKS: u64 = 600;
const TRAIL_TICKS: u64 = 12;

/// Something that a fighter has done, or that has befallen it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) enum Deed {
    Attack,
    Combo,
    Feint,
    Hit,
    Punishment,
    GuardBreak,
    Parry,
    Block,
    Evasion,
    Dodge(Compass),
    BlockedDodge,
    Death,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Annals {
    /// By side.
    pub(super) chapters: Vec<[Tally; 2]>,
    /// These are only for pictures. The dead stay in the cast.
    #[serde(skip)]
    pub(super) cast: Vec<Member>,
    #[serde(skip)]
    pub(super) wounds: Vec<(Vec2, f32)>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Tally {
    deeds: BTreeMap<Deed, u32>,
    /// What the side has done to the other.
    pub(super) damage: f32,
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) id: AgentId,
    pub(super) side: Side,
    pub(super) name: String,
    pub(super) trail: Vec<Vec2>,
    pub(super) dodges: Vec<[Vec2; 2]>,
}

impl Deed {
    /// What its metric and its event are called. An attack's event is that it has begun.
    fn names(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Attack => ("attacks", None),
            Self::Combo => ("combos", None),
            Self::Feint => ("feints", Some("feinted")),
            Self::Hit => ("hits", Some("hit")),
            Self::Punishment => ("punishes", Some("punished")),
            Self::GuardBreak => ("guard_breaks", Some("broke_guard")),
            Self::Parry => ("parries", Some("parried")),
            Self::Block => ("blocks", Some("blocked")),
            Self::Evasion => ("evasions", Some("evaded")),
            Self::Dodge(_) => ("dodges", Some("dodged")),
            Self::BlockedDodge => ("dodges_blocked", Some("dodge_blocked")),
            Self::Death => ("lost", Some("killed")),
        }
    }
}

impl Tally {
    pub(super) fn count(&self, deed: Deed) -> u32 {
        self.deeds.get(&deed).copied().unwrap_or(0)
    }

    pub(super) fn dodges(&self) -> u32 {
        Compass::ALL.into_iter().map(|way| self.count(Deed::Dodge(way))).sum()
    }
}

impl Annals {
    pub(super) fn enroll(&mut self, id: AgentId, side: Side, name: String, place: Vec2) {
        self.cast.push(Member { id, side, name, trail: vec![place], dodges: Vec::new() });
    }

    pub(super) fn name(&self, id: AgentId) -> &str {
        self.cast.iter().find(|it| it.id == id).map_or("", |it| &it.name)
    }

    fn member(&mut self, id: AgentId) -> Option<&mut Member> {
        self.cast.iter_mut().find(|it| it.id == id)
    }

    fn tally(&mut self, id: AgentId, tick: u64) -> Option<&mut Tally> {
        let (side, chapter) = (self.member(id)?.side, (tick / CHAPTER_TICKS) as usize);
        self.chapters.resize_with(self.chapters.len().max(chapter + 1), Default::default);
        Some(&mut self.chapters[chapter][side as usize])
    }

    pub(super) fn follow(&mut self, fight: &Fight) {
        for fighter in fight.fighters.iter().filter(|_| fight.tick.is_multiple_of(TRAIL_TICKS)) {
            self.member(fighter.id)
                .into_iter()
                .for_each(|it| it.trail.push(from_world(fighter.frame.position)));
        }
    }

    pub(super) fn note_dodge(&mut self, id: AgentId, from: Vec3, to: Vec3) {
        self.member(id).into_iter().for_each(|it| it.dodges.push([from, to].map(from_world)));
    }

    pub(super) fn note_wound(&mut self, by: AgentId, tick: u64, place: Vec3, damage: f32) {
        self.tally(by, tick).into_iter().for_each(|tally| tally.damage += damage);
        self.wounds.push((from_world(place), damage));
    }

    pub(super) fn metrics(&self) -> BTreeMap<String, f64> {
        use Deed::{
            Attack, Block, BlockedDodge, Combo, Death, Evasion, Feint, GuardBreak, Hit, Parry,
            Punishment,
        };
        let deeds = [
            Attack,
            Combo,
            Feint,
            Hit,
            Punishment,
            GuardBreak,
            Parry,
            Block,
            Evasion,
            BlockedDodge,
            Death,
        ];
        let mut metrics = BTreeMap::new();
        for side in Side::BOTH {
            let mut add = |name: &str, part: &dyn Fn(&Tally) -> f64| {
                let sum = self.chapters.iter().fold(0.0, |sum, it| sum + part(&it[side as usize]));
                metrics.insert(format!("{}_{name}", side.name()), (100.0 * sum).round() / 100.0);
            };
            deeds.into_iter().for_each(|deed| add(deed.names().0, &|it| it.count(deed).into()));
            for way in Compass::ALL {
                add(&format!("dodges_{}", way.name()), &|it| it.count(Deed::Dodge(way)).into());
            }
            add("dodges", &|it| it.dodges().into());
            add("damage", &|it| it.damage.into());
        }
        metrics
    }
}

impl Duel {
    /// Counts a deed, and tells of it.
    pub(super) fn note(&mut self, id: AgentId, deed: Deed, other: Option<AgentId>) {
        if let Some(tally) = self.annals.tally(id, self.fight.tick) {
            *tally.deeds.entry(deed).or_default() += 1;
        }
        let detail = if let Deed::Dodge(way) = deed { way.name() } else { "" };
        deed.names().1.into_iter().for_each(|kind| self.announce(kind, id, other, detail));
        self.call_out(id, deed, other);
    }

    pub(super) fn announce(
        &mut self,
        kind: &'static str,
        id: AgentId,
        other: Option<AgentId>,
        detail: &str,
    ) {
        let name = other.map_or(detail, |it| self.annals.name(it));
        let name = Some(name.to_owned()).filter(|it| !it.is_empty());
        self.journal.events.push((kind, Some(self.annals.name(id).to_owned()), name));
        self.journal.event(kind, [Some(id), other], detail);
    }
}
