//! Inputs and lists: how behaviors read the game.

use std::cell::Cell;
use std::sync::Arc;

use wits_core::{AgentId, Kind, Name, Value, Vec3};

use super::Call;
use crate::blackboard::Memory;
use crate::hub::Stage;
use crate::{Ask, Host};

/// What an input may return: `f32`, `bool`, [`Vec3`], [`AgentId`], [`Name`], [`Value`], or an
/// `Option` of one of those.
pub trait Answer: Into<Value> {
    /// Its type in a behavior.
    const KIND: Kind;
}

macro_rules! answers {
    ($($type:ty => $kind:ident),*) => {$(
        impl Answer for $type {
            const KIND: Kind = Kind::$kind;
        }
    )*};
}

answers!(f32 => Number, bool => Flag, Vec3 => Point, AgentId => Agent, Name => Name, Value => Any);

impl<T: Answer> Answer for Option<T> {
    const KIND: Kind = T::KIND;
}

/// A value as a curve takes it: a flag is 0 or 1, and anything else but a number is not a number.
#[inline]
pub(crate) fn as_number(value: &Value) -> f32 {
    match *value {
        Value::Number(number) => number,
        Value::Flag(flag) => f32::from(flag),
        _ => f32::NAN,
    }
}

/// How many targets are scored at a time.
pub(crate) const BATCH: usize = 16;

/// Up to a [`BATCH`] of rows, and which of them are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(crate) values: &'a [Value],
    pub(crate) stride: usize,
    pub(crate) wanted: u32,
}

impl<'a> Batch<'a> {
    /// Works out each wanted row. It stops, and gives the answer, if one did not read its row.
    #[inline(always)]
    pub(crate) fn fill(
        mut self,
        out: &mut [f32; BATCH],
        read: impl Fn(&'a [Value], &Cell<bool>) -> f32,
    ) -> Option<f32> {
        while self.wanted != 0 {
            let index = self.wanted.trailing_zeros() as usize % BATCH;
            let reads_row = Cell::new(false);
            out[index] = read(&self.values[index * self.stride..][..self.stride], &reads_row);
            if !reads_row.get() {
                return Some(out[index]);
            }
            self.wanted &= self.wanted - 1;
        }
        None
    }
}

/// Says in one call that a watch has nothing to do. If it does not, the watch is looked at in full.
pub(crate) type Probe<H> =
    Arc<dyn Fn(&<H as Host>::Context<'_>, &Stage<'_>, &Memory) -> bool + Send + Sync>;

/// How things stand while a watch on an input has nothing to do.
#[derive(Clone, Copy)]
pub(crate) struct Calm {
    /// The least and the greatest value with which a number holds.
    pub(crate) bounds: Option<[f32; 2]>,
    pub(crate) holds: bool,
    /// Of a rival: the word with its selector's marks, which are clear.
    pub(crate) marks: Option<usize>,
}

/// An input of any type. Each use has a method of its own, so that the host's closure is compiled
/// into it and no [`Value`] is built on the way.
pub(crate) trait Input<H: Host>: Send + Sync {
    fn value(&self, game: &H::Context<'_>, ask: &Ask<'_>) -> Value;
    fn number(&self, game: &H::Context<'_>, ask: &Ask<'_>) -> f32;
    fn holds(&self, game: &H::Context<'_>, ask: &Ask<'_>) -> bool;
    fn probe(self: Arc<Self>, call: &Call, calm: Calm) -> Option<Probe<H>>;
    fn fill(
        &self,
        game: &H::Context<'_>,
        ask: &Ask<'_>,
        batch: Batch<'_>,
        out: &mut [f32; BATCH],
    ) -> Option<f32>;
}

pub(super) struct Reader<F>(pub(super) F);

impl<H: Host, T: Answer, F> Input<H> for Reader<F>
where
    F: Fn(&H::Context<'_>, &Ask<'_>) -> T + Send + Sync + 'static,
{
    fn value(&self, game: &H::Context<'_>, ask: &Ask<'_>) -> Value {
        self.0(game, ask).into()
    }

    fn number(&self, game: &H::Context<'_>, ask: &Ask<'_>) -> f32 {
        as_number(&self.0(game, ask).into())
    }

    fn holds(&self, game: &H::Context<'_>, ask: &Ask<'_>) -> bool {
        self.0(game, ask).into().is_true()
    }

    fn probe(self: Arc<Self>, call: &Call, calm: Calm) -> Option<Probe<H>> {
        if !call.computed.is_empty() || calm.bounds.is_some() != (T::KIND == Kind::Number) {
            return None;
        }
        let (call, [low, high]) = (call.clone(), calm.bounds.unwrap_or_default());
        Some(Arc::new(move |game, stage, memory| {
            let reads_row = &Cell::new(false);
            let ask = Ask { stage, memory, call: &call, computed: &[], row: &[], reads_row };
            let value = self.0(game, &ask).into();
            let holds = match T::KIND {
                Kind::Number => (low <= as_number(&value)) & (as_number(&value) <= high),
                _ => value.is_true(),
            };
            holds == calm.holds && calm.marks.is_none_or(|marks| memory.words[marks] == 0)
        }))
    }

    fn fill(
        &self,
        game: &H::Context<'_>,
        ask: &Ask<'_>,
        batch: Batch<'_>,
        out: &mut [f32; BATCH],
    ) -> Option<f32> {
        batch.fill(out, |row, reads_row| {
            as_number(&self.0(game, &Ask { row, reads_row, ..*ask }).into())
        })
    }
}

/// Where a list puts what an option can be tried on.
pub struct Targets<'a> {
    pub(crate) values: &'a mut Vec<Value>,
    pub(crate) stride: usize,
}

impl Targets<'_> {
    /// Adds a target.
    #[inline]
    pub fn add(&mut self, target: impl Into<Value>) {
        match self.stride {
            1 => self.values.push(target.into()),
            _ => self.add_row([target.into()]),
        }
    }

    /// Adds one value for each of the list's [fields](crate::Entry::fields).
    #[inline]
    pub fn add_row(&mut self, row: impl IntoIterator<Item = Value>) {
        let end = self.values.len() + self.stride;
        self.values.extend(row);
        self.values.resize(end, Value::Nothing);
    }
}

pub(crate) type Lister<H> =
    dyn Fn(&<H as Host>::Context<'_>, &Ask<'_>, &mut Targets<'_>) + Send + Sync;
