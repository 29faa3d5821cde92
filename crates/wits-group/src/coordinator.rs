//! Paces the attacks of one creature of many parts.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, Name, TickRate};

/// How a [`Coordinator`] paces attacks. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AttackRules {
    /// The least time from the start of one attack to that of the next. Default 3.
    pub gap: f32,
    /// How many may be under way at once. Default 2.
    pub at_once: u32,
    /// How long a victim is left alone after an attack on it has ended. Default 15.
    pub respite: f32,
    /// How many of one kind may follow each other. With 0, the default, any number may.
    pub streak: u32,
}

impl Default for AttackRules {
    fn default() -> Self {
        Self { gap: 3.0, at_once: 2, respite: 15.0, streak: 0 }
    }
}

impl AttackRules {
    /// Refuses a time that is negative or not finite.
    pub fn check(&self) -> Result<(), Error> {
        let mut times = [("gap", self.gap), ("respite", self.respite)].into_iter();
        times.find(|(_, it)| !(0.0..f32::INFINITY).contains(it)).map_or(Ok(()), |(name, value)| {
            Err(Error::invalid(format!(
                "{name} is {value}, but must be a finite number, 0 or more"
            )))
        })
    }
}

/// One attack of one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attack {
    /// Who makes it.
    pub part: AgentId,
    /// Such as `seize`.
    pub kind: Name,
    /// Who gets a respite after it. An attack on a ship or a wall has none.
    pub victim: Option<AgentId>,
}

impl Attack {
    /// An attack.
    pub fn new(part: AgentId, kind: impl Into<Name>, victim: Option<AgentId>) -> Self {
        Self { part, kind: kind.into(), victim }
    }
}

/// Why an attack may not begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The gap after the last is not over.
    TooSoon,
    /// As many are under way as may be.
    TooMany,
    /// The part is in an attack already.
    PartBusy,
    /// The victim is under attack, or has its respite.
    VictimSpared,
    /// Too many of this kind have followed each other.
    Streak,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooSoon => "the last attack began too short a time ago",
            Self::TooMany => "as many attacks are under way as may be",
            Self::PartBusy => "the part is attacking already",
            Self::VictimSpared => "the victim is under attack, or has its respite",
            Self::Streak => "too many attacks of this kind have followed each other",
        })
    }
}

/// Says which part of a creature may attack whom, and when. It is plain state.
///
/// ```
/// use wits_core::{AgentId, TickRate};
/// use wits_group::{Attack, AttackRules, Coordinator, Refusal};
///
/// let [arm, anne, mary] = [1, 2, 3].map(AgentId::from_bits);
/// let mut serpent = Coordinator::new(AttackRules::default(), TickRate::default())?;
/// assert_eq!(serpent.begin(Attack::new(arm, "seize", Some(anne))), Ok(()));
/// serpent.end(arm);
/// (0..300).for_each(|_| serpent.step());
/// assert_eq!(serpent.allows(Attack::new(arm, "seize", Some(anne))), Err(Refusal::VictimSpared));
/// assert_eq!(serpent.next_victim([anne, mary]), Some(mary));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coordinator {
    rules: AttackRules,
    rate: TickRate,
    tick: u64,
    running: Vec<Attack>,
    /// The last that began, with its tick and how many of its kind have followed each other.
    last: Option<(Attack, u64, u32)>,
    /// The tick in which each victim's last attack ended.
    released: BTreeMap<AgentId, u64>,
}

impl Coordinator {
    /// One that has seen no attack. It is an error if the rules fail their [check](AttackRules::check).
    pub fn new(rules: AttackRules, rate: TickRate) -> Result<Self, Error> {
        rules.check()?;
        Ok(Self {
            rules,
            rate,
            tick: 0,
            running: Vec::new(),
            last: None,
            released: BTreeMap::new(),
        })
    }

    /// Call it once in each tick.
    pub fn step(&mut self) {
        self.tick = self.tick.saturating_add(1);
    }

    /// Whether an attack could begin now.
    pub fn allows(&self, attack: Attack) -> Result<(), Refusal> {
        let AttackRules { gap, at_once, streak, .. } = self.rules;
        let is_streak =
            |(last, _, count): (Attack, u64, u32)| last.kind == attack.kind && count >= streak;
        let refusals = [
            (self.last.is_some_and(|(_, began, _)| self.is_within(began, gap)), Refusal::TooSoon),
            (self.running.len() >= at_once as usize, Refusal::TooMany),
            (self.attack_of(attack.part).is_some(), Refusal::PartBusy),
            (attack.victim.is_some_and(|victim| self.is_spared(victim)), Refusal::VictimSpared),
            (streak > 0 && self.last.is_some_and(is_streak), Refusal::Streak),
        ];
        refusals.into_iter().find(|(holds, _)| *holds).map_or(Ok(()), |(_, refusal)| Err(refusal))
    }

    /// Begins an attack, if that is [allowed](Self::allows).
    pub fn begin(&mut self, attack: Attack) -> Result<(), Refusal> {
        self.allows(attack)?;
        let before = self.last.filter(|(last, ..)| last.kind == attack.kind).map_or(0, |it| it.2);
        self.last = Some((attack, self.tick, before.saturating_add(1)));
        self.running.push(attack);
        Ok(())
    }

    /// Ends a part's attack, if it is in one, and starts its victim's respite. Call it also when a part dies.
    pub fn end(&mut self, part: AgentId) -> Option<Attack> {
        let attack = self.running.remove(self.running.iter().position(|it| it.part == part)?);
        self.released.extend(attack.victim.map(|victim| (victim, self.tick)));
        Some(attack)
    }

    /// The attack that a part is in.
    pub fn attack_of(&self, part: AgentId) -> Option<Attack> {
        self.running.iter().copied().find(|attack| attack.part == part)
    }

    /// The last that began, and how many seconds ago.
    pub fn last_attack(&self) -> Option<(Attack, f32)> {
        let seconds =
            |began: u64| self.tick.saturating_sub(began) as f32 * self.rate.seconds_per_tick();
        self.last.map(|(attack, began, _)| (attack, seconds(began)))
    }

    /// Whether a victim is under attack, or has its respite.
    pub fn is_spared(&self, victim: AgentId) -> bool {
        self.running.iter().any(|attack| attack.victim == Some(victim))
            || self
                .released
                .get(&victim)
                .is_some_and(|&tick| self.is_within(tick, self.rules.respite))
    }

    /// Of those that are not spared, the one that has been left alone the longest, or else the first.
    pub fn next_victim(&self, candidates: impl IntoIterator<Item = AgentId>) -> Option<AgentId> {
        let open = candidates.into_iter().filter(|&victim| !self.is_spared(victim));
        open.min_by_key(|victim| self.released.get(victim))
    }

    fn is_within(&self, since: u64, seconds: f32) -> bool {
        self.tick.saturating_sub(since) < self.rate.ticks_in(seconds)
    }
}
