//! What a commander may attack, and what it knows of each.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, ErrorKind, Name, Vec3};

use super::{Commander, SquadId};
use crate::Footprint;

/// Something that a [`Commander`] may send squads against. It need not be an agent: any id will do
/// that the game uses for it in its [`Report`](crate::Report)s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Target {
    pub(super) id: AgentId,
    pub(super) footprint: Footprint,
    pub(super) name: String,
    pub(super) kind: Option<Name>,
    pub(super) value: f32,
    pub(super) health: f32,
    pub(super) is_barrier: bool,
}

impl Target {
    /// A target with the value 1 and the health 1.
    pub fn new(id: AgentId, footprint: Footprint) -> Self {
        let name = format!("target {}", id.to_bits());
        Self { id, footprint, name, kind: None, value: 1.0, health: 1.0, is_barrier: false }
    }

    /// With what traces call it.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// With what it is worth. The default doctrine tells values from 0 to 1 apart.
    pub fn value(self, value: f32) -> Self {
        Self { value, ..self }
    }

    /// With its full health, in the units of the damage that is reported.
    pub fn health(self, health: f32) -> Self {
        Self { health, ..self }
    }

    /// With its sort, such as `tower`. What the commander learns of the reach and the deadliness of
    /// some, it suspects of the others.
    pub fn kind(self, kind: impl Into<Name>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// It matters only for the ground that it closes off, as a wall does. Once all the ground around
    /// it can be reached, every other target comes first, unless its fall would be a shortcut to the best.
    pub fn barrier(self) -> Self {
        Self { is_barrier: true, ..self }
    }

    fn check(&self) -> Result<(), Error> {
        let fault = |what: String| Err(Error::invalid(format!("{}: {what}", self.name)));
        if let Err(error) = self.footprint.check() {
            fault(error.message().to_owned())
        } else if !(0.0..=f32::MAX).contains(&self.value) {
            fault(format!("its value is {}, but must be 0 or more", self.value))
        } else if !(f32::MIN_POSITIVE..=f32::MAX).contains(&self.health) {
            fault(format!("its health is {}, but must be above 0", self.health))
        } else {
            Ok(())
        }
    }
}

/// A target, as it is now and as it is remembered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub(super) target: Target,
    /// The share of its health that is gone.
    pub(super) damage: f32,
    /// One that has fallen is kept, for what it says about its kind.
    pub(super) has_fallen: bool,
    pub(super) lesson: Lesson,
}

/// What fighting a target has taught. The amounts fade.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lesson {
    /// The damage done to it, in troops.
    pub(super) gained: f32,
    /// The troops who died while sent against it.
    pub(super) lost: f32,
    /// The troops that it killed.
    pub(super) kills: f32,
    /// The seconds in which it was hitting troops.
    pub(super) firing: f32,
    pub(super) last_hit: Option<u64>,
    /// The farthest from its center that it has hit one.
    pub(super) reach: f32,
    pub(super) victims: Vec<Victim>,
}

/// A death that is held against a place and a target for as long as the killer stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Victim {
    pub(super) at: Vec3,
    pub(super) against: Option<AgentId>,
    /// 1 at first.
    pub(super) weight: f32,
}

impl Commander {
    /// Lists a target, or changes one, such as one that has moved. It keeps its lessons, and its
    /// damage unless it had fallen.
    pub fn set_target(&mut self, target: Target) -> Result<(), Error> {
        target.check()?;
        let old = self.targets.remove(&target.id);
        let damage = old.as_ref().filter(|old| !old.has_fallen).map_or(0.0, |old| old.damage);
        let lesson = old.map(|old| old.lesson).unwrap_or_default();
        self.targets.insert(target.id, Known { target, damage, has_fallen: false, lesson });
        self.note_change();
        Ok(())
    }

    /// Takes a target off the list. The squads that were sent against it are then
    /// [idle](Self::idle_squads).
    pub fn remove_target(&mut self, id: AgentId) {
        self.targets.remove(&id);
        self.note_change();
    }

    /// Tells it a target's present health, such as after a repair. It learns nothing from this.
    pub fn set_health(&mut self, id: AgentId, health: f32) -> Result<(), Error> {
        let Some(known) = self.targets.get_mut(&id) else {
            let message = format!("the commander has no target with the id {}", id.to_bits());
            return Err(Error::new(ErrorKind::StaleHandle, message));
        };
        if health.is_nan() {
            return Err(Error::invalid(format!(
                "{}: its health is not a number",
                known.target.name
            )));
        }
        known.damage = (1.0 - health / known.target.health).clamp(0.0, 1.0);
        Ok(())
    }

    pub(super) fn is_standing(&self, id: AgentId) -> bool {
        self.targets.get(&id).is_some_and(|known| !known.has_fallen)
    }

    /// The target that a squad was last sent against.
    pub(super) fn target_of(&self, squad: SquadId) -> Option<AgentId> {
        self.order(squad)?.target
    }

    fn note_change(&mut self) {
        self.is_heat_stale = true;
        self.squads.values_mut().for_each(|squad| squad.has_news = true);
    }
}
