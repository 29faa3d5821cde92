//! Utility: scoring options, each with each of its targets, and picking one.

mod chooser;
mod failures;
mod report;
mod weighing;

use std::sync::Arc;

use wits_core::{Name, Value};

pub use self::chooser::{Chooser, Pick, Utility};
pub(crate) use self::failures::{Failures, SavedFailure};
pub(crate) use self::weighing::{Candidate, Weighing};
use crate::blackboard::Memory;
use crate::expression::{Expr, Reckoner};
use crate::program::{Id, Program};
use crate::registry::{Call, Lister};
use crate::{Host, Scorer};

/// The most values in one row of a list.
pub(crate) const MOST_FIELDS: usize = 6;

pub(crate) const MOST_WEIGHT: f32 = 1e6;

/// A compiled utility set.
pub(crate) struct Set<H: Host> {
    /// In the file's order.
    pub(crate) options: Vec<Choice>,
    /// The options by falling tier and weight, so that the likely winners set the bar early.
    pub(crate) order: Vec<usize>,
    /// Options with the same targets share a list, and those with the same input a column, so that
    /// the game is asked each thing once.
    pub(crate) lists: Vec<List<H>>,
    pub(crate) columns: Vec<Column>,
    pub(crate) near: f32,
    pub(crate) bonus: f32,
    pub(crate) least: f32,
    pub(crate) every: f32,
    pub(crate) retry_after: f32,
    /// The most rows of one option that a trace is told.
    pub(crate) told: usize,
}

pub(crate) struct Choice {
    pub(crate) node: Id,
    pub(crate) name: Name,
    pub(crate) list: usize,
    /// The column of its condition.
    pub(crate) gate: Option<usize>,
    /// The column of each of the scorer's responses.
    pub(crate) columns: Vec<usize>,
    pub(crate) scorer: Scorer,
    /// A guess, if `tuning` has it.
    pub(crate) weight: f32,
    pub(crate) tuning: Option<Box<Tuning>>,
    pub(crate) tier: i32,
    pub(crate) cooldown: f32,
    pub(crate) is_interruptible: bool,
}

/// Those of an option's numbers that are known only when it is scored.
pub(crate) struct Tuning {
    pub(crate) weight: Option<Expr>,
    /// Beside each of its columns.
    pub(crate) ranges: Vec<Option<[Expr; 2]>>,
}

impl Choice {
    #[inline]
    fn weight<H: Host>(&self, reckoner: &Reckoner<'_, '_, H>) -> f32 {
        match self.tuning.as_ref().and_then(|tuning| tuning.weight) {
            Some(weight) => tuned_weight(weight, reckoner),
            None => self.weight,
        }
    }

    /// What to take from an input, and to multiply it by, before the scorer gets it.
    fn mapping<H: Host>(&self, index: usize, reckoner: &Reckoner<'_, '_, H>) -> Option<(f32, f32)> {
        let [low, high] = self.tuning.as_ref()?.ranges[index]?.map(|end| reckoner.number(end));
        Some((low, 1.0 / (high - low)))
    }
}

#[inline(never)]
fn tuned_weight<H: Host>(weight: Expr, reckoner: &Reckoner<'_, '_, H>) -> f32 {
    Some(reckoner.number(weight))
        .filter(|&weight| weight > 0.0)
        .map_or(0.0, |it| it.min(MOST_WEIGHT))
}

pub(crate) struct List<H: Host> {
    pub(crate) source: Source<H>,
    pub(crate) fields: Vec<Name>,
}

pub(crate) enum Source<H: Host> {
    /// One row with no values.
    Nothing,
    Host(Arc<Lister<H>>, Call),
    Points(Expr),
}

/// An input, for each row of a list.
pub(crate) struct Column {
    pub(crate) input: Expr,
    pub(crate) is_condition: bool,
}

/// When an option may be chosen again.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    pub(crate) until: u64,
    pub(crate) has_failed: bool,
}

impl Rest {
    pub(crate) fn to_word(self) -> u64 {
        self.until.saturating_mul(2) & !1 | u64::from(self.has_failed)
    }

    #[inline]
    pub(crate) fn from_word(word: u64) -> Self {
        Self { until: word >> 1, has_failed: word & 1 == 1 }
    }
}

/// How a set's options stand for one agent.
pub(crate) struct Standing<'a, H: Host> {
    program: &'a Program<H>,
    words: &'a [u64],
    /// The running option, and the row that it was chosen for.
    running: Option<(usize, &'a [Value])>,
}

impl<'a, H: Host> Standing<'a, H> {
    #[inline]
    pub(crate) fn of(
        program: &'a Program<H>,
        set: &Set<H>,
        memory: &'a Memory,
        running: Option<usize>,
    ) -> Self {
        let row = |option: usize| (option, &memory.keys[program.keys_of(set.options[option].node)]);
        Self { program, words: &memory.words, running: running.map(row) }
    }

    #[inline]
    fn rest(&self, option: &Choice) -> Rest {
        Rest::from_word(self.words[usize::from(self.program.node(option.node).lasting)])
    }

    /// The row that an option is running with, if it is.
    #[inline]
    fn running_row(&self, option: usize) -> Option<&'a [Value]> {
        self.running.filter(|(running, _)| *running == option).map(|(_, row)| row)
    }
}
