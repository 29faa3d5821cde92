//! Ways across that are not walked.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use wits_core::Error;

use crate::plane::lattice::in_world;

/// A jump, ladder, door or teleporter of any length. Each end attaches to the nearest ground.
///
/// ```
/// use wits_core::Vec3;
/// use wits_nav::Link;
///
/// let drop = Link::new(Vec3::new(4.0, 3.0, 0.0), Vec3::new(6.0, 0.0, 0.0)).one_way().kind("jump").cost(5.0);
/// assert!(!drop.two_way);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Whether it can be taken backward too. Default true.
    #[serde(default = "yes")]
    pub two_way: bool,
    /// The cost of taking it, in meters of plain ground. `None` is its length.
    pub cost: Option<f32>,
    /// The name that filters know it by, and that tells the host what to play.
    pub kind: Option<String>,
    /// Whether paths may use it. Default true.
    #[serde(default = "yes")]
    pub enabled: bool,
}

fn yes() -> bool {
    true
}

impl Link {
    /// A two-way link that costs its length.
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, two_way: true, cost: None, kind: None, enabled: true }
    }

    /// Allows only the way from its start to its end.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { two_way: false, ..self }
    }

    /// Sets the cost of taking it.
    #[must_use]
    pub fn cost(self, cost: f32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Names its kind.
    #[must_use]
    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// Gives the error that adding it to a mesh would.
    ///
    /// # Errors
    ///
    /// If an end or the cost is out of range.
    pub fn check(&self) -> Result<(), Error> {
        if let Some(end) = [self.from, self.to].into_iter().find(|&end| !in_world(end)) {
            return Err(Error::invalid(format!(
                "a link ends at {end}, which is not within 100 km of the origin"
            )));
        }
        match self.cost {
            Some(cost) if !(0.0..=1e9).contains(&cost) => Err(Error::invalid(format!(
                "the cost of a link is {cost}, but must be from 0 to 1e9"
            ))),
            _ => Ok(()),
        }
    }
}
