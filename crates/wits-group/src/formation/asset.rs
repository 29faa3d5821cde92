//! A formation's shape and settings.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{Error, Name, Vec2};

use super::layout::{files_for, spots};

/// The range of `spacing` and `depth`, in meters.
pub(super) const SPACINGS: (f32, f32) = (0.1, 100.0);
/// The greatest distance and time in a formation.
pub(super) const MOST: f32 = 1000.0;
pub(super) const PACES: (f32, f32) = (0.05, 1.0);
pub(super) const STRAGGLES: (f32, f32) = (0.5, MOST);

/// A shape for any number of members, and how they march in it. It is an asset: it never changes, and
/// clones share it. A save holds it whole.
///
/// ```
/// use wits_group::{Formation, Phase};
///
/// let phalanx = Formation::from_json(r#"{"shape": "square", "files": 8, "roles": ["pike", "bow"]}"#)?;
/// assert!(!phalanx.avoids(Phase::March) && phalanx.avoids(Phase::Fight));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Arc<Rules>", into = "Arc<Rules>")]
pub struct Formation(pub(super) Arc<Rules>);

/// The keys of a file, which the grammar describes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rules {
    pub(super) shape: Shape,
    pub(super) files: Option<u32>,
    pub(super) spacing: f32,
    pub(super) depth: f32,
    /// Those that only slots name come after those that were listed.
    pub(super) roles: Vec<Name>,
    pub(super) pace: f32,
    pub(super) straggle: f32,
    pub(super) patience: f32,
    pub(super) clearance: Option<f32>,
    pub(super) avoids_on_march: bool,
    pub(super) avoids_in_fight: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Line,
    Column,
    Wedge,
    Square,
    /// Meters to the right of the leader and behind it, and the role that has first call on the slot.
    Slots(Vec<(Vec2, Option<Name>)>),
}

/// What a company is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The leader waits for stragglers. By default members pass through each other.
    #[default]
    March,
    /// The leader waits for nobody. By default members avoid each other.
    Fight,
}

impl Phase {
    /// The word that files use: `march` or `fight`.
    pub fn name(self) -> &'static str {
        match self {
            Self::March => "march",
            Self::Fight => "fight",
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Formation {
    /// The most members that a company can have, and the most slots in a file.
    pub const MOST_MEMBERS: u32 = 2000;

    /// Side by side, in one rank for each role.
    pub fn line() -> Self {
        Self(Arc::new(Rules::new(Shape::Line)))
    }

    /// Two abreast.
    pub fn column() -> Self {
        Self(Arc::new(Rules::new(Shape::Column)))
    }

    /// A filled triangle, with the leader as its tip.
    pub fn wedge() -> Self {
        Self(Arc::new(Rules::new(Shape::Wedge)))
    }

    /// A block with about as many ranks as files.
    pub fn square() -> Self {
        Self(Arc::new(Rules::new(Shape::Square)))
    }

    /// The radius to bake a leader's mesh for, if its members have these roles and this radius: half
    /// the shape's width, unless the formation has its own `clearance`.
    pub fn clearance(&self, roles: impl IntoIterator<Item = Option<Name>>, radius: f32) -> f32 {
        let rules = &*self.0;
        let mut counts = vec![0; rules.roles.len() + 2];
        roles.into_iter().for_each(|role| counts[rules.tier(role)] += 1);
        let spots = spots(rules, &counts, files_for(rules, counts.iter().sum(), 0));
        let half = spots.iter().map(|(at, _)| at.x.abs()).fold(0.0, f32::max);
        rules.clearance.unwrap_or(half + radius)
    }

    /// The roles that it names, from front to back.
    pub fn roles(&self) -> &[Name] {
        &self.0.roles
    }

    /// Whether members should avoid each other in a phase.
    pub fn avoids(&self, phase: Phase) -> bool {
        match phase {
            Phase::March => self.0.avoids_on_march,
            Phase::Fight => self.0.avoids_in_fight,
        }
    }
}

impl Rules {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            files: None,
            spacing: 1.2,
            depth: 1.4,
            roles: Vec::new(),
            pace: 0.8,
            straggle: 4.0,
            patience: 4.0,
            clearance: None,
            avoids_on_march: false,
            avoids_in_fight: true,
        }
    }

    /// A role's place in the order from front to back.
    pub(super) fn tier(&self, role: Option<Name>) -> usize {
        self.roles.iter().position(|&known| Some(known) == role).unwrap_or(self.roles.len())
    }
}

impl TryFrom<Arc<Rules>> for Formation {
    type Error = Error;

    fn try_from(rules: Arc<Rules>) -> Result<Self, Error> {
        let numbers = [
            (rules.spacing, SPACINGS),
            (rules.depth, SPACINGS),
            (rules.pace, PACES),
            (rules.straggle, STRAGGLES),
            (rules.patience, (0.0, MOST)),
            (rules.clearance.unwrap_or(0.0), (0.0, MOST)),
        ];
        let slots = if let Shape::Slots(slots) = &rules.shape { &slots[..] } else { &[] };
        let is_sound = numbers.iter().all(|(number, (low, high))| (low..=high).contains(&number))
            && slots.iter().all(|(at, _)| at.abs().cmple(Vec2::splat(MOST)).all())
            && rules.files != Some(0);
        match is_sound {
            true => Ok(Self(rules)),
            false => Err(Error::invalid("a number of a formation is out of range")),
        }
    }
}

impl From<Formation> for Arc<Rules> {
    fn from(formation: Formation) -> Self {
        formation.0
    }
}
