//! What a search is asked for.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::ground::Filter;
use crate::query::nearest::SnapRange;

/// A path to find.
///
/// ```
/// use wits_core::Vec3;
/// use wits_nav::{Filter, PathRequest};
///
/// let request = PathRequest::new(Vec3::ZERO, Vec3::new(9.0, 0.0, 4.0)).filter(Filter::new().forbid("water")).or_nearest();
/// assert!(request.nearest);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathRequest {
    /// The start.
    pub from: Vec3,
    /// The goal.
    pub to: Vec3,
    /// The agent's own costs.
    pub filter: Filter,
    /// A goal that cannot be reached, or is off the mesh, gives a path to the nearest point that can.
    pub nearest: bool,
    /// How far start and goal may be from their ground. `None` is the mesh's own range.
    pub snap: Option<SnapRange>,
}

impl PathRequest {
    /// The best path between two positions.
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, ..Self::default() }
    }

    /// Settles for the nearest point that can be reached.
    #[must_use]
    pub fn or_nearest(self) -> Self {
        Self { nearest: true, ..self }
    }

    /// Uses an agent's own costs.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets how far start and goal may be from their ground.
    #[must_use]
    pub fn snap(self, range: SnapRange) -> Self {
        Self { snap: Some(range), ..self }
    }
}
