//! Random calls of the public API, with stale handles and numbers that are not finite.

#![expect(
    clippy::unit_arg,
    reason = "a call that gives nothing stands beside those that give something"
)]

mod abilities;
mod flight;
pub(crate) mod games;
mod grids;
mod groups;
pub(crate) mod navigation;
mod sailing;
mod senses;
mod walking;
pub(crate) mod world;

use crate::Dice;

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    match dice.below(20) {
        0 | 1 => navigation::drive(&mut navigation::yard(), dice),
        2 => grids::drive(dice),
        3 => walking::drive(dice),
        4 => flight::steer(dice),
        5 => flight::fly(dice),
        6 => sailing::drive(dice),
        7 => senses::perceive(dice),
        8 => senses::influence(dice),
        9 => abilities::drive(dice),
        10 => groups::march(dice),
        11 => groups::command(dice),
        12 => groups::direct(dice),
        _ => world::drive(&mut world::busy(), dice, true),
    }
    Some(())
}

/// Makes a call, and drops what it gives.
fn call<T>(result: T) {
    drop(std::hint::black_box(result));
}
