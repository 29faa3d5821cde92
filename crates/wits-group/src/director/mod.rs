//! Decides what happens to players, and when, so that the AI of a whole server stays within a budget.

mod casting;
mod explain;
mod grammar;
mod repertoire;
mod sleep;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, ErrorKind, Name, Random, TickRate, Value, Vec3};

use self::casting::Hold;
use self::repertoire::Entry;
pub use self::repertoire::Repertoire;

/// Players who go together, such as a crew.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Party<'a> {
    /// The game's id for it, such as its ship's.
    pub id: AgentId,
    /// Where it is.
    pub position: Vec3,
    /// What conditions test, with 1 for true and 0 for false. One that is not here is 0.
    pub facts: &'a [(Name, f32)],
}

impl<'a> Party<'a> {
    /// A party.
    pub fn new(id: AgentId, position: Vec3, facts: &'a [(Name, f32)]) -> Self {
        Self { id, position, facts }
    }
}

/// A small creature, which is always there but thinks only while the director has it awake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Creature {
    /// Who.
    pub id: AgentId,
    /// Where it is.
    pub position: Vec3,
    /// What it takes of the budget while it is awake.
    pub cost: f32,
}

impl Creature {
    /// A creature.
    pub fn new(id: AgentId, position: Vec3, cost: f32) -> Self {
        Self { id, position, cost }
    }
}

/// Names an [`Encounter`]. None is given out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EncounterId(u64);

/// How an encounter came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// Its cooldown ended, and a party met its conditions.
    Roaming,
    /// The same, near one of its [sites](Director::add_site).
    Site,
    /// The game [summoned](Director::summon) it.
    Summoned,
}

/// One that runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Encounter {
    /// Its id.
    pub id: EncounterId,
    /// Its name in the repertoire.
    pub name: Name,
    /// Its `type`: what the game is to spawn.
    pub kind: Name,
    /// The variant that was drawn. Without variants, it is the name.
    pub variant: Name,
    /// How it came about.
    pub trigger: Trigger,
    /// Whom it is for. For a summons, that is the nearest party, if there is any.
    pub party: Option<AgentId>,
    /// Where the party, the site or the summons was, until the game [moves](Director::place) it.
    pub position: Vec3,
    /// What it takes of the budget.
    pub cost: f32,
    site: Option<u32>,
}

/// What the game is to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// Stop a creature's thinking and sensing.
    Sleep(AgentId),
    /// Spawn an encounter, and [end](Director::end) it when it is over or cannot be spawned.
    Start(Encounter),
    /// Let a creature go on. All begin asleep.
    Wake(AgentId),
}

/// Starts encounters by a [`Repertoire`], and wakes and rests small creatures. It spawns nothing itself,
/// and is plain state.
///
/// ```
/// use wits_core::{AgentId, Name, TickRate, Vec3};
/// use wits_group::{Cue, Director, Party, Repertoire};
///
/// let json = r#"{"encounters": {"serpent": {"if": {"at_sea": true}, "cooldown": 60, "cost": 40}}}"#;
/// let mut director = Director::new(&Repertoire::from_json(json)?, TickRate::default(), 7);
/// let facts = [(Name::new("at_sea"), 1.0)];
/// let crew = [Party::new(AgentId::from_bits(1), Vec3::ZERO, &facts)];
/// assert!(director.step(59 * 60, &crew, &[], &[]).is_empty());
/// let [Cue::Start(serpent)] = director.step(60 * 60, &crew, &[], &[])[..] else { panic!() };
/// assert_eq!(director.total_cost(), 40.0);
/// director.end(serpent.id)?;
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Director {
    repertoire: Repertoire,
    rate: TickRate,
    random: Random,
    tick: u64,
    /// One for each of the repertoire's entries, in their order.
    slots: Vec<Slot>,
    sites: Vec<Site>,
    /// Those that have not started yet, the oldest first.
    summons: Vec<(Name, Vec3)>,
    running: Vec<Encounter>,
    started: u64,
    waits: u64,
    /// By id, each with its cost.
    awake: Vec<(AgentId, f32)>,
    asleep: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Slot {
    name: Name,
    /// The ticks in which its cooldown began and ends.
    cooldown: [u64; 2],
    /// The tick since which it has waited for the budget, and the variant that waits.
    waiting: Option<(u64, Name)>,
    hold: Hold,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Site {
    encounter: Name,
    position: Vec3,
    /// The tick in which its rest ends.
    ready_at: u64,
}

impl Director {
    /// One at tick 0.
    pub fn new(repertoire: &Repertoire, rate: TickRate, seed: u64) -> Self {
        let (slots, sites, summons, running, awake) = Default::default();
        let (repertoire, random) = (repertoire.clone(), Random::new(seed));
        let (tick, started, waits, asleep) = (0, 0, 0, 0);
        let mut director = Self {
            repertoire,
            rate,
            random,
            tick,
            slots,
            sites,
            summons,
            running,
            started,
            waits,
            awake,
            asleep,
        };
        director.fit_slots();
        director
    }

    /// Goes on by an edited repertoire. What runs runs on, and an encounter of the same name keeps its
    /// cooldown.
    pub fn set_repertoire(&mut self, repertoire: &Repertoire) {
        self.repertoire = repertoire.clone();
        self.fit_slots();
    }

    fn fit_slots(&mut self) {
        let (old, repertoire) = (std::mem::take(&mut self.slots), self.repertoire.clone());
        for entry in &repertoire.0.entries {
            let kept = old.iter().find(|slot| slot.name == entry.name).map(|slot| slot.cooldown);
            let cooldown = kept.unwrap_or_else(|| self.span_from_now(entry.first));
            self.slots.push(Slot {
                name: entry.name,
                cooldown,
                waiting: None,
                hold: Hold::Cooldown,
            });
        }
    }

    fn span_from_now(&mut self, [least, most]: [f32; 2]) -> [u64; 2] {
        [self.tick, self.tick.saturating_add(self.rate.ticks_in(self.random.range(least, most)))]
    }

    fn entry(&self, name: Name) -> Option<&Entry> {
        self.repertoire.0.entries.iter().find(|entry| entry.name == name)
    }

    /// The names of the encounters that have a trigger.
    pub fn triggered_by(&self, trigger: Trigger) -> impl Iterator<Item = Name> + Clone {
        let entries = self.repertoire.0.entries.iter();
        entries.filter(move |entry| entry.triggers.contains(&trigger)).map(|entry| entry.name)
    }

    fn admit(&self, name: &str, trigger: Trigger, position: Vec3) -> Result<Name, Error> {
        if !position.is_finite() {
            return Err(Error::invalid(format!("the position is {position}, which is not finite")));
        }
        let (mut known, sort) =
            (self.triggered_by(trigger), ["roaming", "site-bound", "summoned"][trigger as usize]);
        let unknown =
            Error::unknown(&format!("{sort} encounter"), name, known.clone().map(|it| it.as_str()));
        known.find(|it| *it == name).ok_or(unknown)
    }

    /// Adds a place that an encounter is bound to. It is an error if none of that name has the trigger `sites`.
    pub fn add_site(&mut self, encounter: &str, position: Vec3) -> Result<(), Error> {
        let encounter = self.admit(encounter, Trigger::Site, position)?;
        self.sites.push(Site { encounter, position, ready_at: 0 });
        Ok(())
    }

    /// Has an encounter start at a place, as soon as the budget, its `most` and the overlaps allow. It is an
    /// error if none of that name has the trigger `summoned`.
    pub fn summon(&mut self, encounter: &str, position: Vec3) -> Result<(), Error> {
        self.summons.push((self.admit(encounter, Trigger::Summoned, position)?, position));
        Ok(())
    }

    /// Decides for a tick, and gives what the game is to do, in order. It need not be called in every tick.
    /// `players` are where the creatures' distances are measured from.
    pub fn step(
        &mut self,
        tick: u64,
        parties: &[Party<'_>],
        players: &[Vec3],
        creatures: &[Creature],
    ) -> Vec<Cue> {
        self.tick = tick;
        if !self.slots.iter().map(|slot| slot.name).eq(self
            .repertoire
            .0
            .entries
            .iter()
            .map(|it| it.name))
        {
            self.fit_slots();
        }
        let starts = self.cast(parties);
        let [sleeps, wakes] = self.rouse(players, creatures);
        let sleeps = sleeps.into_iter().map(Cue::Sleep);
        sleeps
            .chain(starts.into_iter().map(Cue::Start))
            .chain(wakes.into_iter().map(Cue::Wake))
            .collect()
    }

    /// Says where an encounter is now, for the rules on overlaps.
    pub fn place(&mut self, id: EncounterId, position: Vec3) -> Result<(), Error> {
        let place = self.place_of(id)?;
        self.running[place].position = position;
        Ok(())
    }

    /// Frees an encounter's cost, and starts its cooldown.
    pub fn end(&mut self, id: EncounterId) -> Result<Encounter, Error> {
        let ended = self.running.remove(self.place_of(id)?);
        let Some((cooldown, rest)) = self.entry(ended.name).map(|it| (it.cooldown, it.site_rest))
        else {
            return Ok(ended);
        };
        let (cooldown, [_, rested]) = (self.span_from_now(cooldown), self.span_from_now(rest));
        self.slots
            .iter_mut()
            .filter(|it| it.name == ended.name)
            .for_each(|it| it.cooldown = cooldown);
        ended
            .site
            .and_then(|site| self.sites.get_mut(site as usize))
            .into_iter()
            .for_each(|it| it.ready_at = rested);
        Ok(ended)
    }

    fn place_of(&self, id: EncounterId) -> Result<usize, Error> {
        let place = self.running.iter().position(|encounter| encounter.id == id);
        place.ok_or_else(|| Error::new(ErrorKind::StaleHandle, "the encounter has ended"))
    }

    /// Those that run, the oldest first.
    pub fn encounters(&self) -> &[Encounter] {
        &self.running
    }

    /// The `keys` of an encounter's variant.
    pub fn keys(&self, encounter: &Encounter) -> &[(Name, Value)] {
        let variants = self.entry(encounter.name).map_or(&[][..], |entry| &entry.variants);
        variants.iter().find(|it| it.name == encounter.variant).map_or(&[], |it| &it.keys)
    }

    /// Whether one encounter attacks another, or with `None` the players.
    pub fn attacks(&self, attacker: EncounterId, victim: Option<EncounterId>) -> bool {
        let find = |id| self.running.iter().find(|encounter| encounter.id == id);
        let entry = find(attacker).and_then(|attacker| self.entry(attacker.name));
        entry.is_some_and(|entry| match victim {
            Some(victim) => {
                find(victim).is_some_and(|it| it.id != attacker && entry.attacks(Some(it.kind)))
            }
            None => entry.attacks(None),
        })
    }

    /// The others that are within the `overlap_distance` of an encounter.
    pub fn overlapping(&self, encounter: &Encounter) -> impl Iterator<Item = &Encounter> {
        let id = encounter.id;
        self.near(encounter.position).filter(move |other| other.id != id)
    }

    fn near(&self, position: Vec3) -> impl Iterator<Item = &Encounter> {
        let reach = self.repertoire.0.overlap_distance;
        self.running.iter().filter(move |it| it.position.distance(position) <= reach)
    }

    /// What the encounters and the waking creatures cost together.
    pub fn total_cost(&self) -> f32 {
        self.awake.iter().fold(self.encounters_cost(), |sum, (_, cost)| sum + cost)
    }

    fn encounters_cost(&self) -> f32 {
        self.running.iter().fold(0.0, |sum, encounter| sum + encounter.cost)
    }

    /// How many encounters have had to wait for the budget.
    pub fn waits(&self) -> u64 {
        self.waits
    }
}
