//! Abilities, as an asset.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::asset::{Files, Json, Reading};
use wits_core::{Error, Name, Quat, Vec3};

/// All that one kind of fighter can do. It never changes, and clones share it.
///
/// See [the module](super) for an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moveset(pub(super) Arc<Compiled>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Compiled {
    pub(super) stamina: f32,
    pub(super) regain: f32,
    pub(super) regain_delay: f32,
    pub(super) buffer: f32,
    pub(super) abilities: Vec<Ability>,
}

/// One thing that a fighter does. Its fields are the keys of its file, and times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ability {
    /// What its moveset calls it.
    pub name: Name,
    /// The animation to show.
    pub looks: Name,
    /// Its place among the game's buttons.
    pub button: u32,
    /// The lengths of its wind-up, its active phase and its recovery.
    pub phases: [f32; 3],
    /// What it costs.
    pub stamina: f32,
    /// What it does to those in reach.
    pub strike: Option<Strike>,
    /// The meters that it carries the fighter.
    pub travel: f32,
    pub(super) is_aimed: bool,
    pub(super) is_held: bool,
    pub(super) cooldown: f32,
    pub(super) invulnerable: Option<Window>,
    pub(super) parry: Option<Window>,
    pub(super) armor: Option<Window>,
    pub(super) block: f32,
    pub(super) rise: f32,
    pub(super) pace: f32,
    pub(super) turn: f32,
    pub(super) follows: Vec<Name>,
    pub(super) needs_contact: bool,
    pub(super) cancels: Vec<Cancel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Window {
    Phase(super::Phase),
    Seconds([f32; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cancel {
    /// A bit for each.
    pub(super) buttons: u32,
    pub(super) during: Option<Window>,
    pub(super) needs_contact: bool,
}

/// The blow of an [`Ability`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike {
    /// The health that a hit takes.
    pub damage: f32,
    /// In meters, from the fighter's middle to the victim's edge.
    pub reach: f32,
    /// Its whole width, in degrees.
    pub arc: f32,
    /// The seconds for which one who is hit can do nothing.
    pub stagger: f32,
    /// The stamina that it takes to block it.
    pub drain: f32,
    /// The meters that it throws its victim back.
    pub push: f32,
    /// Whether it passes under a jump.
    pub is_low: bool,
    /// Whether a parry stops it.
    pub can_be_parried: bool,
}

impl Strike {
    /// Whether it touches a body, as seen from above. `offset` is the way from the fighter to that.
    pub fn covers(&self, rotation: Quat, offset: Vec3, radius: f32) -> bool {
        let (ahead, offset) = (rotation * Vec3::NEG_Z, offset.with_y(0.0));
        let angle = libm::atan2f(ahead.cross(offset).y.abs(), ahead.dot(offset));
        let half_width = libm::asinf((radius / offset.length()).min(1.0));
        offset.length() - radius <= self.reach && angle - half_width <= self.arc.to_radians() / 2.0
    }
}

impl Ability {
    /// How far from where it begins it can hit, or with no strike how far it travels.
    pub fn range(&self) -> f32 {
        self.travel + self.strike.map_or(0.0, |strike| strike.reach)
    }
}

impl Moveset {
    /// Reads a file. `buttons` are the game's, from button 0. With none, any name will do.
    pub fn load(files: &Files, name: &str, buttons: &[&str]) -> Result<Self, Error> {
        let mut reading = Reading::new(files);
        let moveset = reading.open(name, |reading, json| Self::read(reading, json, buttons));
        reading.finish(moveset)
    }

    /// Reads JSON text.
    pub fn from_json(text: &str, buttons: &[&str]) -> Result<Self, Error> {
        Self::load(&Files::new().with_file("moveset", text), "moveset", buttons)
    }

    /// Starts from the defaults, with no abilities.
    pub fn builder() -> MovesetBuilder {
        MovesetBuilder(Json::object().with("abilities", Json::object()))
    }

    /// By name.
    pub fn abilities(&self) -> &[Ability] {
        &self.0.abilities
    }

    /// The ability of this name.
    pub fn get(&self, name: Name) -> Option<&Ability> {
        self.abilities().iter().find(|ability| ability.name == name)
    }

    /// What a button does at rest.
    pub fn opener(&self, button: u32) -> Option<&Ability> {
        self.abilities().iter().find(|it| it.button == button && it.follows.is_empty())
    }

    /// The most that a fighter has.
    pub fn stamina(&self) -> f32 {
        self.0.stamina
    }
}

/// Builds a [`Moveset`]. It makes the JSON that a file would hold, and passes the same checks.
///
/// ```
/// use wits_core::asset::Json;
/// use wits_decide::ability::Moveset;
///
/// let roll = Json::object().with("button", "dodge").with("travel", 3).with("invulnerable", "active");
/// let moves = Moveset::builder().with("stamina", 60).ability("roll", roll).build(&["dodge"])?;
/// assert_eq!(moves.opener(0).map(|it| it.travel), Some(3.0));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MovesetBuilder(Json);

impl MovesetBuilder {
    /// With any key that a file could have.
    pub fn with(self, key: &str, value: impl Into<Json>) -> Self {
        Self(self.0.with(key, value))
    }

    /// With one more ability.
    pub fn ability(self, name: &str, ability: Json) -> Self {
        let all = self.0.get("abilities").cloned().unwrap_or_else(Json::object);
        self.with("abilities", all.with(name, ability))
    }

    /// Checks it. The error holds every fault.
    pub fn build(&self, buttons: &[&str]) -> Result<Moveset, Error> {
        let files = Files::new();
        let mut reading = Reading::new(&files);
        let moveset = reading.pretend("moveset", |it| Moveset::read(it, &self.0, buttons));
        reading.finish(moveset)
    }
}
