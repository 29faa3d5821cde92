//! A short way through the commonest watches: those on an input, or on an input against a constant.

use wits_core::Value;

use super::{Program, Watch};
use crate::Host;
use crate::blackboard::Slot;
use crate::expression::{Expr, Expression, Order};
use crate::registry::{Calm, Probe};

impl<H: Host> Program<H> {
    pub(super) fn probe(&self, watch: Watch) -> Option<Probe<H>> {
        let calm = |holds, marks| Calm { bounds: None, holds, marks };
        match watch {
            Watch::Holds { condition, .. } => self.probe_for(condition, true, calm(true, None)),
            Watch::Rival { node, condition, .. } => {
                let marks = usize::from(self.node(node).word) + 1;
                self.probe_for(condition?, false, calm(false, Some(marks)))
            }
            Watch::Duty { .. } => None,
        }
    }

    /// Follows [`Reckoner::holds`](crate::expression::Reckoner::holds).
    fn probe_for(&self, condition: Expr, is_held: bool, calm: Calm) -> Option<Probe<H>> {
        let expression = |expr: Expr| &self.expressions[expr as usize];
        match (expression(condition), calm.bounds) {
            (Expression::Input(input, call), _) => input.clone().probe(call, calm),
            (&Expression::Not(inner), None) => {
                self.probe_for(inner, is_held, Calm { holds: !calm.holds, ..calm })
            }
            (&Expression::Compare { left, order, right, margin }, None) => {
                let Expression::Stored(Slot::Constant(Value::Number(bound))) = *expression(right)
                else {
                    return None;
                };
                let ease = if is_held { margin } else { 0.0 };
                let bounds = Some(bounds(order, bound, if calm.holds { ease } else { -ease })?);
                self.probe_for(left, is_held, Calm { bounds, ..calm })
            }
            _ => None,
        }
    }
}

fn bounds(order: Order, bound: f32, ease: f32) -> Option<[f32; 2]> {
    let (high, low) = (bound + ease, bound - ease);
    (high.is_finite() && low.is_finite()).then(|| match order {
        Order::Below => [f32::NEG_INFINITY, high.next_down()],
        Order::AtMost => [f32::NEG_INFINITY, high],
        Order::Above => [low.next_up(), f32::INFINITY],
        Order::AtLeast => [low, f32::INFINITY],
    })
}
