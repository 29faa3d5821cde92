//! The scoring as a programmer would write it out.
//!
//! The table is constant, and each action and consideration is compiled on its own, so nothing of the
//! table is left at run time. What does not depend on the target is scored once, ahead of the loop.

use std::f32::consts::PI;

use super::Choice;
use super::actions::{ACTIONS, Consideration, Curve};
use super::game::{Game, TARGETS, Unit};

pub fn choose<const EXITS_EARLY: bool>(game: &Game, me: &Unit) -> Choice {
    let targets = me.targets.map(|target| &game.units[target as usize]);
    let mut best = Choice::NONE;
    macro_rules! try_each {
        ($($action:literal)*) => {$(
            try_action::<$action, EXITS_EARLY>(me, &targets, &mut best);
        )*};
    }
    try_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
    best
}

#[inline(always)]
fn try_action<const ACTION: usize, const EXITS_EARLY: bool>(
    me: &Unit,
    targets: &[&Unit; TARGETS],
    best: &mut Choice,
) {
    macro_rules! multiply {
        ($score:ident, $target:expr, $needs_target:literal, $give_up:expr, [$($index:literal)*]) => {$(
            let consideration = const { ACTIONS[ACTION].considerations[$index] };
            if consideration.input.needs_target() == $needs_target {
                if EXITS_EARLY && $score <= best.score {
                    $give_up;
                }
                $score *= factor(consideration, me, $target);
            }
        )*};
    }
    let mut own = const { ACTIONS[ACTION].weight };
    multiply!(own, me, false, return, [0 1 2 3 4]);
    for (&target, &id) in targets.iter().zip(&me.targets) {
        if EXITS_EARLY && own <= best.score {
            return;
        }
        let mut score = own;
        multiply!(score, target, true, continue, [0 1 2 3 4]);
        if score > best.score {
            *best = Choice { action: const { ACTIONS[ACTION].name }, target: id, score };
        }
    }
}

#[inline(always)]
fn factor(consideration: Consideration, me: &Unit, target: &Unit) -> f32 {
    let Consideration { input, range: [from, to], curve, floor } = consideration;
    let x = ((input.read(me, || target) - from) * (1.0 / (to - from))).clamp(0.0, 1.0);
    let y = if floor > 0.0 { floor + (1.0 - floor) * shape(curve, x) } else { shape(curve, x) };
    y + y * (1.0 - y) * (1.0 - 1.0 / 5.0)
}

#[inline(always)]
fn shape(curve: Curve, x: f32) -> f32 {
    let logistic = |x: f32| 1.0 / (1.0 + (10.0 * (0.5 - x)).exp());
    let bell = |x: f32| (-30.0 * (x - 0.5) * (x - 0.5)).exp();
    let stretched = |y: f32, low: f32, high: f32| (y - low) * (1.0 / (high - low));
    match curve {
        Curve::Linear => x,
        Curve::Square => x * x,
        Curve::Root => x.sqrt(),
        Curve::Logistic => stretched(logistic(x), logistic(0.0), logistic(1.0)),
        Curve::Logit => (0.5 + 0.1 * (x / (1.0 - x)).ln()).clamp(0.0, 1.0),
        Curve::Bell => stretched(bell(x), bell(0.0), 1.0),
        Curve::Sine => 0.5 - 0.5 * (PI * x).cos(),
        Curve::Step => f32::from(x >= 0.5),
    }
}
