//! What an AI knows of other fighters' abilities: only what it has seen, and only after a delay.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, Name, Random, TickRate};

use super::{Phase, Tell};

/// How far each use of a strike moves the shares of its [`Habit`].
const SHARE_STEP: f32 = 0.35;

/// How fast and how well a [`Watcher`] reads what it sees. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Reflexes {
    /// The least time from seeing something to knowing it. Default 0.2.
    pub reaction: f32,
    /// The most that is added to that at random. It is less for a strike that is familiar. Default 0.25.
    pub hesitation: f32,
    /// The most by which it misjudges when a strike will land, likewise. Default 0.08.
    pub misjudgment: f32,
    /// How many uses in a row make a strike wholly familiar. With 0 it learns nothing. Default 6.
    pub lessons: u32,
}

impl Default for Reflexes {
    fn default() -> Self {
        Self { reaction: 0.2, hesitation: 0.25, misjudgment: 0.08, lessons: 6 }
    }
}

impl Reflexes {
    /// Refuses a time that is not from 0 to a minute.
    pub fn check(&self) -> Result<(), Error> {
        let times = [
            ("reaction", self.reaction),
            ("hesitation", self.hesitation),
            ("misjudgment", self.misjudgment),
        ];
        times.into_iter().find(|(_, time)| !(0.0..=60.0).contains(time)).map_or(
            Ok(()),
            |(name, time)| {
                Err(Error::invalid(format!("{name} is {time}, but must be from 0 to 60 seconds")))
            },
        )
    }
}

/// What a [`Watcher`] has learned of one strike of one fighter. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Habit {
    /// It rises with each use of this strike, and fades with each use of another.
    pub familiarity: f32,
    /// How often, lately, it was broken off in its wind-up.
    pub feint_share: f32,
    /// How often, lately, a combo went on from it.
    pub combo_share: f32,
}

/// One fighter's reading of the others. A brain that asks only this cannot react sooner than its
/// [`Reflexes`] allow, and never knows what is pressed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watcher {
    reflexes: Reflexes,
    rate: TickRate,
    random: Random,
    tick: u64,
    rivals: Vec<Rival>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rival {
    id: AgentId,
    /// The last change that the eyes have had. Each is first on its way, and then known.
    last: Option<Glimpse>,
    on_the_way: VecDeque<Glimpse>,
    known: Option<Glimpse>,
    habits: Vec<(Name, Habit)>,
    parry_share: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Glimpse {
    tell: Option<Tell>,
    seen_at: u64,
    /// These two are the same for all phases of one use of an ability.
    delay: u64,
    error: f32,
}

impl Watcher {
    /// One that has seen nothing yet. It is an error if the reflexes fail their [check](Reflexes::check).
    pub fn new(reflexes: Reflexes, rate: TickRate, random: Random) -> Result<Self, Error> {
        reflexes.check()?;
        Ok(Self { reflexes, rate, random, tick: 0, rivals: Vec::new() })
    }

    /// Changes its reflexes, unless they fail their check. It keeps what it knows.
    pub fn set_reflexes(&mut self, reflexes: Reflexes) -> Result<(), Error> {
        reflexes.check().map(|()| self.reflexes = reflexes)
    }

    /// Runs one tick, after the performers have. `seen` is the [tell](super::Performer::tell) of each
    /// who is in sight and has one.
    pub fn step(&mut self, seen: impl Iterator<Item = (AgentId, Tell)> + Clone) {
        self.tick += 1;
        for (id, _) in seen.clone() {
            if let Err(place) = self.rivals.binary_search_by_key(&id, |rival| rival.id) {
                let (last, on_the_way, known, habits, parry_share) = Default::default();
                self.rivals
                    .insert(place, Rival { id, last, on_the_way, known, habits, parry_share });
            }
        }
        let (reflexes, per_second) = (self.reflexes, self.rate.per_second() as f32);
        for rival in &mut self.rivals {
            let tell = seen.clone().find(|(id, _)| *id == rival.id).map(|(_, tell)| tell);
            let (old, key) = (rival.last.and_then(|it| it.tell), |it: Tell| (it.serial, it.phase));
            if tell.map(key) != old.map(key) {
                let is_same_use = tell.zip(old).is_some_and(|(new, old)| new.serial == old.serial);
                let (delay, error) = rival.last.filter(|_| is_same_use).map_or_else(
                    || {
                        let doubt = 1.0 - rival.habit(tell.and_then(|it| it.ability)).familiarity;
                        let delay =
                            reflexes.reaction + doubt * reflexes.hesitation * self.random.unit();
                        let error = doubt * reflexes.misjudgment * self.random.range(-1.0, 1.0);
                        ((delay * per_second - 1e-3).ceil() as u64, error)
                    },
                    |last| (last.delay, last.error),
                );
                rival.last = Some(Glimpse { tell, seen_at: self.tick, delay, error });
                rival.on_the_way.extend(rival.last);
            }
            let is_due = |it: &mut Glimpse| it.seen_at.saturating_add(it.delay) <= self.tick;
            while let Some(glimpse) = rival.on_the_way.pop_front_if(is_due) {
                rival.note_choice(glimpse.tell, reflexes.lessons);
                rival.learn(glimpse.tell, reflexes.lessons);
                rival.known = Some(glimpse);
            }
        }
    }

    /// What it believes each fighter to be doing, by id. That is old news, with its times brought up to now.
    pub fn tells(&self) -> impl Iterator<Item = (AgentId, Tell)> {
        self.rivals.iter().filter_map(|rival| {
            let Glimpse { tell, seen_at, error, .. } = rival.known?;
            let age = self.tick.saturating_sub(seen_at) as f32 * self.rate.seconds_per_tick();
            tell.map(|tell| {
                (rival.id, Tell { ends: tell.ends.map(|end| end + error - age), ..tell })
            })
        })
    }

    /// What it has learned of one of a fighter's strikes.
    pub fn habit(&self, fighter: AgentId, ability: Name) -> Habit {
        self.rivals
            .iter()
            .find(|it| it.id == fighter)
            .map_or_else(Habit::default, |it| it.habit(Some(ability)))
    }

    /// How much of what a fighter has lately begun, combos aside, was a parry. From 0 to 1.
    pub fn parry_share(&self, fighter: AgentId) -> f32 {
        self.rivals.iter().find(|it| it.id == fighter).map_or(0.0, |it| it.parry_share)
    }

    /// Drops all that it knows of one who is gone.
    pub fn forget(&mut self, fighter: AgentId) {
        self.rivals.retain(|rival| rival.id != fighter);
    }
}

impl Rival {
    fn habit(&self, ability: Option<Name>) -> Habit {
        self.habits
            .iter()
            .find(|(name, _)| Some(*name) == ability)
            .map_or_else(Habit::default, |it| it.1)
    }

    fn note_choice(&mut self, next: Option<Tell>, lessons: u32) {
        let last = self.known.and_then(|it| it.tell).map(|it| it.serial);
        let is_choice = |it: &Tell| it.ability.is_some() && !it.is_combo && last != Some(it.serial);
        if let Some(next) = next.filter(|it| is_choice(it) && lessons > 0) {
            self.parry_share += SHARE_STEP * (f32::from(next.is_parry) - self.parry_share);
        }
    }

    /// A strike counts once it is known how it ended.
    fn learn(&mut self, next: Option<Tell>, lessons: u32) {
        let is_over =
            |it: &Tell| it.strike.is_some() && next.is_none_or(|next| next.serial != it.serial);
        let last = self.known.and_then(|it| it.tell).filter(|it| is_over(it) && lessons > 0);
        let Some(Tell { ability: Some(ability), phase, .. }) = last else { return };
        if self.habits.iter().all(|(name, _)| *name != ability) {
            self.habits.push((ability, Habit::default()));
        }
        let lesson = 1.0 / lessons as f32;
        for (name, habit) in &mut self.habits {
            if *name != ability {
                habit.familiarity *= 1.0 - lesson / 2.0;
                continue;
            }
            habit.familiarity = (habit.familiarity + lesson).min(1.0);
            // One who was staggered had no say in it.
            if next.is_none_or(|next| next.ability.is_some()) {
                let is_feint = phase == Phase::WindUp && next.is_some();
                let is_combo = next.is_some_and(|next| next.is_combo);
                habit.feint_share += SHARE_STEP * (f32::from(is_feint) - habit.feint_share);
                habit.combo_share += SHARE_STEP * (f32::from(is_combo) - habit.combo_share);
            }
        }
    }
}
