//! Saves of a world and of a scenario's run.

use std::sync::LazyLock;

use wits::prelude::*;

use super::accepted;
use crate::calls::world;
use crate::edits::{self, cbor::Stored};
use crate::{Dice, specimens};

/// Two of runs, and one of a world with every kind of order.
static FILES: LazyLock<Vec<Stored>> = LazyLock::new(|| {
    let [early, late] = [3, 95].map(|ticks| specimens::run_after(ticks).to_bytes());
    [early, late, world::busy().to_bytes()].map(|file| Stored::new(file.expect("it saves"))).into()
});

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    FILES.iter().enumerate().map(|(at, file)| edits::seed(at, file.body())).collect()
}

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    let (choice, bytes) = Stored::forge(&FILES, dice);
    if choice == 2 {
        let mut world = accepted(World::from_bytes_with(&bytes, &mut world::library()))?;
        (0..20).for_each(|_| world.step());
        world::drive(&mut world, &mut Dice::new(&Dice::bytes_for(0)[..200]), false);
    } else {
        let mut run = accepted(specimens::scenario().resume(&bytes))?;
        run.set_tracing(choice == 1);
        accepted((0..20).try_for_each(|_| run.step()));
        let _ = (run.outcome(), run.metrics(), run.expectations().count(), run.to_bytes());
    }
    Some(())
}
