//! Puts Wits to damaged files, random calls and long runs. `docs/limits.md` says what is promised.
//!
//! A [`Trial`] takes any bytes, and panics if a promise is broken. The tests feed it seeded bytes, and
//! `trials/fuzz` feeds it libFuzzer's.

pub mod audit;
mod calls;
mod dice;
mod edits;
pub mod excess;
mod readers;
pub mod specimens;

pub use self::dice::Dice;
pub use self::readers::trace::forged as forged_trace;

/// One reader, or one part of the API.
#[derive(Debug)]
pub struct Trial {
    /// What commands call it.
    pub name: &'static str,
    /// Tries one input. It gives `None` if that was refused.
    pub run: fn(&mut Dice<'_>) -> Option<()>,
    /// Inputs that hold sound files, for a fuzzer to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every trial.
pub const TRIALS: &[Trial] = &[
    Trial { name: "assets", run: readers::assets::run, seeds: readers::assets::seeds },
    Trial { name: "mods", run: readers::mods::run, seeds: readers::mods::seeds },
    Trial { name: "tile_map", run: readers::levels::tile_map, seeds: readers::levels::maps },
    Trial { name: "level", run: readers::levels::model, seeds: readers::levels::models },
    Trial { name: "baker", run: readers::baker::run, seeds: Vec::new },
    Trial { name: "navmesh", run: readers::navmesh::run, seeds: readers::navmesh::seeds },
    Trial { name: "save", run: readers::save::run, seeds: readers::save::seeds },
    Trial { name: "trace", run: readers::trace::run, seeds: readers::trace::seeds },
    Trial { name: "calls", run: calls::run, seeds: Vec::new },
    Trial { name: "games", run: calls::games::run, seeds: Vec::new },
];
