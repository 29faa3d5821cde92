//! Ground of another cost or kind.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use wits_core::Error;

use super::{check_outline, snapped};
use crate::ground::{Ground, check_cost};
use crate::tile::cutter::Cutter;

/// An outline within which ground has another cost. Where areas overlap, the one added later holds.
///
/// ```
/// use wits_core::Vec2;
/// use wits_nav::Area;
///
/// let under_the_bridge = Area::rectangle(Vec2::new(0.0, 4.0), Vec2::new(9.0, 6.0), 5.0).kind("mud").between(-1.0, 1.0);
/// assert!(under_the_bridge.check().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Area {
    /// The outline in X and Z, convex or not, running either way.
    pub polygon: Vec<Vec2>,
    /// The cost of a meter. Plain ground costs 1.
    #[serde(default = "plain_cost")]
    pub cost: f32,
    /// The name that filters know it by.
    pub kind: Option<String>,
    /// The lowest and highest ground that it covers. `None` covers every story.
    pub y: Option<[f32; 2]>,
    /// Whether `cost` multiplies that of the ground under it, which keeps its kind.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub multiplies: bool,
}

fn plain_cost() -> f32 {
    Ground::PLAIN.cost()
}

impl Area {
    /// An area on every story, of no kind.
    pub fn new(polygon: impl IntoIterator<Item = Vec2>, cost: f32) -> Self {
        Self {
            polygon: polygon.into_iter().collect(),
            cost,
            kind: None,
            y: None,
            multiplies: false,
        }
    }

    /// An area between two opposite corners.
    pub fn rectangle(min: Vec2, max: Vec2, cost: f32) -> Self {
        Self::new([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], cost)
    }

    /// Names its kind, for filters.
    #[must_use]
    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// Covers only ground between two heights.
    #[must_use]
    pub fn between(self, low: f32, high: f32) -> Self {
        Self { y: Some([low, high]), ..self }
    }

    /// Multiplies the cost of the ground under it, other areas included, and leaves its kind. So mud
    /// under fire is still mud. Where two such areas overlap, only the later one counts.
    #[must_use]
    pub fn multiplying(self) -> Self {
        Self { multiplies: true, ..self }
    }

    /// Gives the error that adding it to a mesh would.
    ///
    /// # Errors
    ///
    /// If the outline encloses nothing, or a number is out of range.
    pub fn check(&self) -> Result<(), Error> {
        check_outline(&self.polygon, self.y, "an area's polygon")?;
        if self.multiplies && self.kind.is_some() {
            return Err(Error::invalid("an area that multiplies cannot have a kind")
                .with_help("the ground under it keeps its own; remove one of the two"));
        }
        check_cost(self.cost, "an area")
    }

    pub(crate) fn cutter(&self) -> Cutter {
        let [low, high] = self.y.unwrap_or([f32::NEG_INFINITY, f32::INFINITY]);
        // Baked heights are rounded, and ground at the very limit is meant to be in.
        let heights = [low - 0.01, high + 0.01];
        let ground = Some(Ground::new(self.kind.as_deref(), self.cost));
        Cutter {
            multiplies: self.multiplies,
            ..Cutter::new(snapped(&self.polygon), heights, ground)
        }
    }
}
