//! Sight, hearing, damage, team sharing and memory.

mod aboard;
mod cone;
mod contact;
mod crowd;
mod event;
mod explain;
mod friends;
mod grid;
mod hearing;
mod observer;

mod rays;
mod relations;
mod senses;
mod settings;
mod sharing;
mod sight;
mod step;
mod stimuli;

use serde::{Deserialize, Deserializer, Serialize, de};
use wits_core::{AgentId, Error, Name, Vec3};

pub use self::aboard::Aboard;
pub use self::contact::{Contact, HeardNoise, Sense};
pub use self::event::SenseEvent;
use self::hearing::Hearing;
use self::observer::Observer;
use self::rays::Pair;
pub use self::relations::Relation;
use self::relations::Relations;
pub use self::senses::Senses;
use self::senses::check_amount;
pub use self::settings::PerceptionSettings;
use self::sight::Stage;
use self::step::Scratch;
pub use self::stimuli::{Noise, Presence};

/// What a number of agents sense and remember. It keeps no copy of the game's world: the host hands
/// over the bodies in each [`step`](Self::step). A clone is a snapshot, and serde saves it.
///
/// ```
/// use wits_core::{AgentId, Name, OpenSpace, Vec3};
/// use wits_sense::{Perception, Presence, Senses};
///
/// let (guard, thief) = (AgentId::from_bits(1), AgentId::from_bits(2));
/// let bodies = [
///     Presence::new(guard, Vec3::ZERO).team(Name::new("keep")),
///     Presence::new(thief, Vec3::new(0.0, 0.0, -8.0)).team(Name::new("raiders")),
/// ];
/// let mut perception = Perception::new();
/// perception.set_senses(guard, Senses::default())?;
/// for _ in 0..60 {
///     perception.step(bodies, &OpenSpace, None);
/// }
/// assert!(perception.contact(guard, thief).is_some_and(|thief| thief.is_visible));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Perception {
    settings: PerceptionSettings,
    tick: u64,
    /// Sorted by id.
    #[serde(deserialize_with = "checked_observers")]
    observers: Vec<Observer>,
    relations: Relations,
    hearing: Hearing,
    /// Reported since the last step.
    hurts: Vec<Hurt>,
    /// Whose turn it is to get a ray, if the last step ran out of them.
    turn: Option<Pair>,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Hurt {
    victim: AgentId,
    attacker: Option<AgentId>,
    amount: f32,
}

impl Perception {
    /// With default settings, and nobody who senses.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`new`](Self::new), with these settings. It is an error if one is out of range.
    pub fn with_settings(settings: &PerceptionSettings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self { settings: *settings, ..Self::default() })
    }

    /// Gives an agent senses, or other ones. It keeps what it knows.
    pub fn set_senses(&mut self, agent: AgentId, senses: Senses) -> Result<(), Error> {
        senses.check()?;
        self.scratch.is_unedited = false;
        match self.place_of(agent) {
            Ok(place) => self.observers[place].senses = senses,
            Err(place) => self.observers.insert(place, Observer::new(agent, senses)),
        }
        Ok(())
    }

    /// Takes away an agent's senses, if it has any, and all that it knows. Others remember it.
    pub fn remove_senses(&mut self, agent: AgentId) {
        if let Ok(place) = self.place_of(agent) {
            self.observers.remove(place);
            self.scratch.is_unedited = false;
        }
    }

    /// Has every agent forget a body at once and without an event, as when it is known to be dead.
    /// If it is still there, it can be noticed anew.
    pub fn forget(&mut self, body: AgentId) {
        self.scratch.is_unedited = false;
        self.hearing.forget(body);
        self.observers.iter_mut().for_each(|observer| observer.forget(body));
    }

    /// Has all who know of a body learn at once that it has changed sides. Otherwise they learn it
    /// with their next news of it.
    pub fn reveal_team(&mut self, body: AgentId, team: Option<Name>) {
        self.scratch.is_unedited = false;
        for observer in &mut self.observers {
            let relation = self.relations.get(observer.team, team);
            observer.reveal_team(body, team, relation);
        }
    }

    /// Says how two teams regard each other, or a team itself.
    pub fn set_relation(&mut self, a: impl Into<Name>, b: impl Into<Name>, relation: Relation) {
        let (a, b) = (a.into(), b.into());
        self.relations.set(a, b, relation);
        self.relations.set(b, a, relation);
    }

    /// How two teams regard each other.
    pub fn relation(&self, a: Option<Name>, b: Option<Name>) -> Relation {
        self.relations.get(a, b)
    }

    /// Makes a noise in the next step. It is an error if one of its numbers is out of range.
    pub fn make_noise(&mut self, noise: Noise) -> Result<(), Error> {
        noise.check()?;
        self.hearing.noises.push(noise);
        Ok(())
    }

    /// Has an agent feel damage in the next step, and learn where the attacker is in that step,
    /// friend or not. It is an error if the amount is negative or not finite.
    pub fn report_damage(
        &mut self,
        victim: AgentId,
        attacker: Option<AgentId>,
        amount: f32,
    ) -> Result<(), Error> {
        check_amount("the damage", amount)?;
        self.hurts.push(Hurt { victim, attacker, amount });
        Ok(())
    }

    /// An agent's senses, if it has any.
    pub fn senses(&self, agent: AgentId) -> Option<&Senses> {
        self.observer(agent).map(|observer| &observer.senses)
    }

    /// The bodies that an agent sees or remembers, by id.
    pub fn contacts(&self, agent: AgentId) -> &[Contact] {
        self.observer(agent).map_or(&[], |observer| &observer.contacts)
    }

    /// What an agent knows of one body.
    pub fn contact(&self, agent: AgentId, other: AgentId) -> Option<&Contact> {
        self.observer(agent)?.contact(other)
    }

    /// The noises that an agent remembers, the latest last: at most eight, and of one kind from one
    /// source only the latest.
    pub fn noises(&self, agent: AgentId) -> &[HeardNoise] {
        self.observer(agent).map_or(&[], |observer| &observer.noises)
    }

    /// How near an agent is to noticing a body by sight, from 0 to 1, as for a meter over its head.
    pub fn awareness(&self, agent: AgentId, other: AgentId) -> f32 {
        let glimpse = self.observer(agent).and_then(|observer| observer.glimpse(other));
        glimpse.map_or(0.0, |glimpse| glimpse.awareness)
    }

    /// Where the bodies are that an agent is about to see: those that it is growing aware of, or has
    /// noticed and not yet reacted to. It does not know yet who they are.
    pub fn glimpses(&self, agent: AgentId) -> impl Iterator<Item = Vec3> {
        let glimpses = self.observer(agent).map_or(&[][..], |observer| &observer.glimpses).iter();
        glimpses.filter(|it| it.is_in_view && it.stage != Stage::Seen).map(|it| it.fix.position)
    }

    /// What happened in the last step, agent by agent. A clone or a loaded save has none until it is
    /// stepped.
    pub fn events(&self) -> &[SenseEvent] {
        &self.scratch.events
    }

    fn place_of(&self, agent: AgentId) -> Result<usize, usize> {
        self.observers.binary_search_by_key(&agent, |observer| observer.id)
    }

    fn observer(&self, agent: AgentId) -> Option<&Observer> {
        self.observers.get(self.place_of(agent).ok()?)
    }
}

fn checked_observers<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Observer>, D::Error> {
    let observers = Vec::<Observer>::deserialize(from)?;
    if !observers.is_sorted_by(|a, b| a.id < b.id) {
        return Err(de::Error::custom("the agents that sense are not in the order of their ids"));
    }
    let checked = observers.iter().try_for_each(|observer| observer.senses.check());
    checked.map_err(|error| de::Error::custom(error.message()))?;
    Ok(observers)
}
