//! Every trial, on seeded input. To explore: `WITS_SEED=5000 WITS_CASES=20000 cargo test -p wits-trials seeded`.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Once, mpsc};
use std::time::Duration;
use std::{panic, thread};

use wits_trials::{Dice, TRIALS};

thread_local!(static LAST_PANIC: Cell<Option<[String; 2]>> = const { Cell::new(None) });

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect("a whole number"))
}

/// Fails with the first case of each place that panics, and at the first case that hangs.
fn run(name: &str, cases: u64) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match thread::current().name() {
            Some("trial") if setting("WITS_CASES") != Some(1) => {
                let message = info.payload_as_str().unwrap_or_default().chars().take(200).collect();
                LAST_PANIC.set(Some([info.location().unwrap().to_string(), message]));
            }
            _ => usual(info),
        }));
    });
    let trial = TRIALS.iter().find(|trial| trial.name == name).unwrap();
    let first = setting("WITS_SEED").unwrap_or(0);
    let seeds = first..first + setting("WITS_CASES").unwrap_or(cases);
    let (sender, results) = mpsc::channel();
    let inputs = seeds.clone().map(Dice::bytes_for);
    let work = move || {
        for input in inputs {
            let result = panic::catch_unwind(|| (trial.run)(&mut Dice::new(&input)));
            let _ = sender.send(result.map_err(|_| LAST_PANIC.take().unwrap_or_default()));
        }
    };
    thread::Builder::new().name("trial".into()).spawn(work).unwrap();

    let (mut faults, patience) = (BTreeMap::new(), setting("WITS_PATIENCE").unwrap_or(120));
    let mut accepted = 0;
    for seed in seeds.clone() {
        match results.recv_timeout(Duration::from_secs(patience)) {
            Ok(Ok(passed)) => accepted += usize::from(passed.is_some()),
            Ok(Err([place, message])) => _ = faults.entry(place).or_insert((seed, message)),
            Err(_) => {
                faults.insert("somewhere".into(), (seed, "it hangs".into()));
                break;
            }
        }
    }
    let lines = faults
        .iter()
        .map(|(place, (seed, message))| format!("{name} {seed}: {place}: {message}\n"));
    assert!(faults.is_empty(), "\n{}", lines.collect::<String>());
    assert!(accepted >= seeds.count() / 20, "only {accepted} inputs got past the reader");
}

macro_rules! trials {
    ($($test:ident: $name:literal, $cases:literal;)*) => {$(
        #[test]
        fn $test() {
            run($name, $cases);
        }
    )*};
}

trials! {
    edited_assets_are_refused_or_play_and_save: "assets", 1000;
    edited_mods_are_refused_or_play: "mods", 300;
    any_tile_map_is_refused_or_bakes: "tile_map", 500;
    damaged_models_are_refused_or_bake: "level", 1500;
    any_heap_of_triangles_is_refused_or_bakes_a_mesh_that_loads: "baker", 400;
    forged_navmeshes_are_refused_or_answer: "navmesh", 1000;
    forged_saves_are_refused_or_go_on: "save", 1000;
    forged_traces_are_refused_or_replay: "trace", 600;
    random_calls_give_errors_that_change_nothing: "calls", 500;
    games_take_any_settings_controls_and_orders: "games", 40;
}

#[test]
fn the_files_that_a_fuzzer_starts_from_pass() {
    for trial in TRIALS {
        for seed in (trial.seeds)().iter().step_by(7) {
            assert!((trial.run)(&mut Dice::new(seed)).is_some(), "{}", trial.name);
        }
    }
}
