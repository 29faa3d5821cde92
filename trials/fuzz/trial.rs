//! Feeds libFuzzer's inputs to the trial that `WITS_TRIAL` names. `.ci/fuzz` runs it.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use wits_trials::{Dice, TRIALS, Trial};

static TRIAL: LazyLock<&Trial> = LazyLock::new(|| {
    let name = std::env::var("WITS_TRIAL").unwrap_or_default();
    TRIALS.iter().find(|trial| trial.name == name).expect("WITS_TRIAL names a trial")
});

/// Starts the corpus with sound files, and with the first cases of the seeded tests.
fn plant_seeds() {
    let Ok(corpus) = std::env::var("WITS_CORPUS") else { return };
    for (number, seed) in
        (TRIAL.seeds)().into_iter().chain((0..40).map(Dice::bytes_for)).enumerate()
    {
        let path = Path::new(&corpus).join(format!("seed-{number}"));
        std::fs::write(path, seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |bytes: &[u8]| {
    (TRIAL.run)(&mut Dice::new(bytes));
});
