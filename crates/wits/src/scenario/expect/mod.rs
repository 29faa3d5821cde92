//! What a scenario expects to happen, and how a run is judged by it.

mod check;
mod doing;
mod judge;
mod keys;
mod names;
mod read;

use serde::Serialize;

use self::check::Check;
pub(super) use self::check::SENSED;
pub(super) use self::doing::Outlines;
pub(super) use self::judge::{Progress, judge};
pub(super) use self::keys::ExpectEntry;
pub(super) use self::read::read;
use crate::AgentId;

/// An expectation whose names have been checked. Its times are in ticks.
#[derive(Debug)]
pub(super) struct Expectation {
    name: Option<String>,
    text: String,
    /// It holds if it does for any of them.
    subjects: Vec<AgentId>,
    check: Check,
    mode: Mode,
    start: Start,
    /// `None` for the rest of the scenario's duration.
    within: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// It begins to hold within the window, and does for so long.
    For(u64),
    Always,
    Never,
}

#[derive(Clone, Copy, Debug)]
enum Start {
    Tick(u64),
    /// When the expectation at this earlier place is met.
    After(usize),
}

/// How one of a scenario's expectations stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExpectationSummary<'a> {
    /// Its `name`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    /// What it says, such as `guard sees intruder within 10 s`.
    pub text: &'a str,
    /// Whether it has been met.
    pub status: ExpectationStatus,
    /// The tick in which it was met, or failed.
    pub tick: Option<u64>,
    /// Why it failed: how near it came, and what the agent was doing.
    pub reason: Option<&'a str>,
}

/// Whether an expectation has been met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExpectationStatus {
    /// It may still be met, or fail.
    #[default]
    Pending,
    /// It has been met.
    Met,
    /// It can no longer be met.
    Failed,
}

impl Expectation {
    pub(super) fn summary<'a>(&'a self, progress: &'a Progress) -> ExpectationSummary<'a> {
        ExpectationSummary {
            name: self.name.as_deref(),
            text: &self.text,
            status: progress.status,
            tick: progress.settled_at,
            reason: progress.reason.as_deref(),
        }
    }
}
