//! How attackers stand around a target, and how they take turns.

use serde::{Deserialize, Serialize};
use wits_core::{Error, Name};

/// How attackers stand around a target, and how they take turns. The defaults suit people with swords.
///
/// ```
/// use wits_group::TurnRules;
///
/// let fodder = TurnRules::default().limit(2).turn(3.0);
/// let archers = TurnRules::default().ring("archers").distance(14.0).across_gaps();
/// assert!(fodder.check().is_ok() && archers.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct TurnRules {
    pub(super) ring: Option<Name>,
    pub(super) limit: u32,
    pub(super) distance: f32,
    pub(super) spacing: f32,
    pub(super) wait_distance: Option<f32>,
    pub(super) wait_spacing: Option<f32>,
    pub(super) turn: f32,
    pub(super) patience: f32,
    pub(super) crosses_gaps: bool,
}

impl Default for TurnRules {
    fn default() -> Self {
        Self {
            ring: None,
            limit: u32::MAX,
            distance: 0.8,
            spacing: 1.0,
            wait_distance: None,
            wait_spacing: None,
            turn: 0.0,
            patience: 10.0,
            crosses_gaps: false,
        }
    }
}

impl TurnRules {
    /// With a ring of this name. Each of a target's rings has its own slots and its own line, and
    /// the rules of the first attacker to join it.
    pub fn ring(self, name: impl Into<Name>) -> Self {
        Self { ring: Some(name.into()), ..self }
    }

    /// With at most so many attackers at once. By default there are as many as there are slots.
    pub fn limit(self, attackers: u32) -> Self {
        Self { limit: attackers, ..self }
    }

    /// With the meters from the target's edge to an attacker's center, 0.8 by default.
    pub fn distance(self, meters: f32) -> Self {
        Self { distance: meters, ..self }
    }

    /// With the least meters between slots, 1 by default.
    pub fn spacing(self, meters: f32) -> Self {
        Self { spacing: meters, ..self }
    }

    /// With the meters from the target's edge to the first row that waits. By default that is 2.2
    /// spacings behind the slots, which leaves room to walk between.
    pub fn wait_distance(self, meters: f32) -> Self {
        Self { wait_distance: Some(meters), ..self }
    }

    /// With the least meters between those who wait, by default 1.8 spacings.
    pub fn wait_spacing(self, meters: f32) -> Self {
        Self { wait_spacing: Some(meters), ..self }
    }

    /// With the seconds that an attacker may stand in a slot while another waits. With 0, the
    /// default, it may stay.
    pub fn turn(self, seconds: f32) -> Self {
        Self { turn: seconds, ..self }
    }

    /// With the seconds that an attacker has to get to its slot while another waits, 10 by default.
    /// With 0 there is no limit.
    pub fn patience(self, seconds: f32) -> Self {
        Self { patience: seconds, ..self }
    }

    /// A slot needs no open ground between it and the target, as for archers behind a moat.
    pub fn across_gaps(self) -> Self {
        Self { crosses_gaps: true, ..self }
    }

    /// Gives the error that joining with them would.
    pub fn check(&self) -> Result<(), Error> {
        let within = |key: &str, value: f32, low: f32, high: f32| {
            let message = || format!("{key} is {value}, but must be from {low} to {high}");
            (!(low..=high).contains(&value)).then(|| Error::invalid(message()))
        };
        let faults = [
            (self.limit == 0).then(|| Error::invalid("limit is 0, but must be 1 or more")),
            within("distance", self.distance, 0.0, 200.0),
            within("spacing", self.spacing, 0.1, 100.0),
            self.wait_distance
                .and_then(|meters| within("wait_distance", meters, self.distance, 500.0)),
            self.wait_spacing.and_then(|meters| within("wait_spacing", meters, 0.1, 200.0)),
            within("turn", self.turn, 0.0, 1e6),
            within("patience", self.patience, 0.0, 1e6),
        ];
        Error::all(faults.into_iter().flatten()).map_or(Ok(()), Err)
    }

    /// A row's distance from the target's edge, and its spacing. Row 0 holds the slots.
    pub(super) fn row(&self, row: u32) -> (f32, f32) {
        let Some(behind) = row.checked_sub(1) else { return (self.distance, self.spacing) };
        let first = self.wait_distance.unwrap_or(self.distance + 2.2 * self.spacing);
        let spacing = self.wait_spacing.unwrap_or(1.8 * self.spacing);
        (first + spacing * behind as f32, spacing)
    }
}
