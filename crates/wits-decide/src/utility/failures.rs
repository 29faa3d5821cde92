//! The targets with which options have failed.

use serde::{Deserialize, Serialize};
use wits_core::Value;

use super::MOST_FIELDS;
use crate::blackboard::storable;
use crate::program::Id;

#[derive(Clone, Debug, Default)]
pub(crate) struct Failures(Vec<Failure>);

#[derive(Clone, Debug)]
struct Failure {
    option: Id,
    /// Filled up with nothing.
    row: [Value; MOST_FIELDS],
    until: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedFailure {
    row: Vec<Value>,
    until: u64,
}

impl Failures {
    pub(crate) const NONE: Self = Self(Vec::new());
    /// The most of one option. A list may have new rows each time that it is asked, so without a limit
    /// one thought could try targets without end.
    const MOST: usize = 64;

    #[inline]
    fn of(&self, option: Id) -> impl Iterator<Item = &Failure> {
        self.0.iter().filter(move |failure| failure.option == option)
    }

    #[inline]
    pub(crate) fn is_resting(&self, option: Id, row: &[Value], now: u64) -> bool {
        #[inline(never)]
        fn find(failures: &Failures, option: Id, row: &[Value], now: u64) -> bool {
            failures.of(option).any(|failure| failure.until > now && failure.row.starts_with(row))
        }
        !self.0.is_empty() && find(self, option, row, now)
    }

    pub(crate) fn forget_past(&mut self, now: u64) {
        self.0.retain(|failure| failure.until > now);
    }

    /// False if the option has too many already.
    pub(crate) fn add(&mut self, option: Id, row: &[Value], until: u64) -> bool {
        let has_room = self.of(option).count() < Self::MOST;
        if has_room {
            let row = std::array::from_fn(|index| storable(row.get(index).cloned().into()));
            self.0.push(Failure { option, row, until });
        }
        has_room
    }

    pub(crate) fn save(&self, option: Id, fields: usize) -> Vec<SavedFailure> {
        let saved = |Failure { row, until, .. }: &Failure| SavedFailure {
            row: row.iter().take(fields).cloned().collect(),
            until: *until,
        };
        self.of(option).map(saved).collect()
    }

    pub(crate) fn restore(&mut self, option: Id, saved: &[SavedFailure]) {
        for failure in saved {
            self.add(option, &failure.row, failure.until);
        }
    }
}
