//! Conditions and values, and how they are worked out.

use std::cell::Cell;
use std::sync::Arc;

use wits_core::asset::{Data, Json};
use wits_core::{Kind, Name, Value, Vec3};

use crate::blackboard::{Memory, NOTHING, Slot};
use crate::hub::Stage;
use crate::registry::{Call, Input, as_number, stored};
use crate::{Ask, Host};

/// The most arguments of one call that may themselves be inputs.
pub(crate) const MOST_COMPUTED: usize = 8;

/// A place in a program's expressions.
pub(crate) type Expr = u32;

pub(crate) enum Expression<H: Host> {
    Input(Arc<dyn Input<H>>, Call),
    Stored(Slot),
    Me,
    Not(Expr),
    All(Box<[Expr]>),
    Any(Box<[Expr]>),
    /// `margin` eases the bound for a branch that is running.
    Compare {
        left: Expr,
        order: Order,
        right: Expr,
        margin: f32,
    },
    Equal(Expr, Expr),
    Fold(Fold, Box<[Expr]>),
    Message(Part, Name),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Below,
    AtMost,
    Above,
    AtLeast,
}

#[derive(Clone, Copy)]
pub(crate) enum Fold {
    Add,
    Subtract,
    Multiply,
    Divide,
    Least,
    Most,
    FirstSet,
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Presence,
    Value,
    Sender,
}

/// The value that JSON spells out, if it does. Text is a name only where a name may stand.
pub(crate) fn constant(json: &Json, kind: Kind) -> Option<Value> {
    Some(match &json.data {
        Data::Null => Value::Nothing,
        Data::Flag(flag) => Value::Flag(*flag),
        Data::Number(_) => Value::Number(json.number()?),
        Data::Text(text) if kind.includes(Kind::Name) && !text.starts_with('$') => (&**text).into(),
        Data::List(items) if json.point().is_none() && kind != Kind::Flag => {
            items.iter().map(Json::point).collect::<Option<Vec<_>>>()?.into()
        }
        _ => Value::Point(json.point()?),
    })
}

/// Works out expressions for one agent. It changes nothing.
pub(crate) struct Reckoner<'a, 'c, H: Host> {
    pub(crate) expressions: &'a [Expression<H>],
    pub(crate) game: &'a H::Context<'c>,
    pub(crate) stage: &'a Stage<'a>,
    pub(crate) memory: &'a Memory,
    pub(crate) row: &'a [Value],
    pub(crate) reads_row: &'a Cell<bool>,
}

impl<H: Host> Reckoner<'_, '_, H> {
    /// Whether a condition holds. `is_held` says that it guards a branch that is running.
    #[inline(always)]
    pub(crate) fn holds(&self, expr: Expr, is_held: bool) -> bool {
        match &self.expressions[expr as usize] {
            Expression::Input(input, call) if call.computed.is_empty() => {
                input.holds(self.game, &self.ask(call, &[]))
            }
            _ => self.holds_compound(expr, is_held, true),
        }
    }

    /// `wanted` is the answer that keeps the branch running, which a `not` turns around.
    fn holds_compound(&self, expr: Expr, is_held: bool, wanted: bool) -> bool {
        let part = |&part: &Expr| self.holds_compound(part, is_held, wanted);
        match &self.expressions[expr as usize] {
            Expression::Input(input, call) => self.call(call, |ask| input.holds(self.game, ask)),
            Expression::Stored(slot) => self.read(slot).is_true(),
            Expression::Not(inner) => !self.holds_compound(*inner, is_held, !wanted),
            Expression::All(parts) => parts.iter().all(part),
            Expression::Any(parts) => parts.iter().any(part),
            &Expression::Compare { left, order, right, margin } => {
                let (left, right) = (self.number(left), self.number(right));
                let ease = if !is_held {
                    0.0
                } else if wanted {
                    margin
                } else {
                    -margin
                };
                match order {
                    Order::Below => left < right + ease,
                    Order::AtMost => left <= right + ease,
                    Order::Above => left > right - ease,
                    Order::AtLeast => left >= right - ease,
                }
            }
            Expression::Equal(left, right) => self.value(*left) == self.value(*right),
            _ => self.value(expr).is_true(),
        }
    }

    #[inline]
    pub(crate) fn number(&self, expr: Expr) -> f32 {
        match &self.expressions[expr as usize] {
            Expression::Stored(slot) => as_number(self.read(slot)),
            Expression::Input(input, call) => self.call(call, |ask| input.number(self.game, ask)),
            _ => as_number(&self.value(expr)),
        }
    }

    pub(crate) fn value(&self, expr: Expr) -> Value {
        match &self.expressions[expr as usize] {
            Expression::Input(input, call) => self.call(call, |ask| input.value(self.game, ask)),
            Expression::Stored(slot) => self.read(slot).clone(),
            Expression::Me => self.memory.agent.into(),
            Expression::Fold(fold, parts) => {
                let values = parts.iter().map(|&part| self.value(part));
                values.reduce(|left, right| fold.apply(left, right)).unwrap_or_default()
            }
            Expression::Message(part, name) => {
                let message = self.memory.inbox().find(*name);
                match part {
                    Part::Presence => message.is_some().into(),
                    Part::Value => message.map(|message| message.value.clone()).into(),
                    Part::Sender => message.and_then(|message| message.from).into(),
                }
            }
            _ => self.holds_compound(expr, false, true).into(),
        }
    }

    #[inline]
    fn read<'s>(&'s self, slot: &'s Slot) -> &'s Value {
        let Slot::Row(index) = slot else { return stored(slot, self.stage, self.memory) };
        self.reads_row.set(true);
        self.row.get(usize::from(*index)).unwrap_or(&NOTHING)
    }

    #[inline(always)]
    pub(crate) fn ask<'s>(&'s self, call: &'s Call, computed: &'s [Value]) -> Ask<'s> {
        let Self { stage, memory, row, reads_row, .. } = *self;
        Ask { stage, memory, call, computed, row, reads_row }
    }

    /// Works out a call's arguments, and makes the call.
    #[inline(always)]
    pub(crate) fn call<T>(&self, call: &Call, make: impl FnOnce(&Ask<'_>) -> T) -> T {
        if call.computed.is_empty() {
            make(&self.ask(call, &[]))
        } else {
            self.call_computed(call, make)
        }
    }

    #[inline(never)]
    fn call_computed<T>(&self, call: &Call, make: impl FnOnce(&Ask<'_>) -> T) -> T {
        make(&self.ask(call, &self.compute(call)))
    }

    #[inline(never)]
    pub(crate) fn compute(&self, call: &Call) -> [Value; MOST_COMPUTED] {
        std::array::from_fn(|index| call.computed.get(index).map(|&expr| self.value(expr)).into())
    }
}

impl Fold {
    /// Numbers, and points with points or numbers. What has no finite result is nothing.
    fn apply(self, left: Value, right: Value) -> Value {
        let reckon = |a: f32, b: f32| match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Least => {
                if b < a {
                    b
                } else {
                    a
                }
            }
            _ => {
                if b > a {
                    b
                } else {
                    a
                }
            }
        };
        let spread = |value: &Value| value.point().or(value.number().map(Vec3::splat));
        match (self, &left, &right) {
            (Self::FirstSet, Value::Nothing, _) => right,
            (Self::FirstSet, ..) => left,
            (_, Value::Number(a), Value::Number(b)) => {
                Some(reckon(*a, *b)).filter(|number| number.is_finite()).into()
            }
            _ => {
                let each = |(a, b): (Vec3, Vec3)| {
                    Vec3::new(reckon(a.x, b.x), reckon(a.y, b.y), reckon(a.z, b.z))
                };
                spread(&left).zip(spread(&right)).map(each).filter(|point| point.is_finite()).into()
            }
        }
    }
}
