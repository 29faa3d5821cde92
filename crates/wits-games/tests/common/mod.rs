//! Whole games, from settings such as `enemy=fodder enemies=8`.

use std::collections::BTreeMap;

use wits_games::{Options, Rules};

fn rules(game: &str, settings: &str) -> Rules {
    let pairs = settings.split_whitespace().map(|it| it.split_once('=').unwrap());
    let options = pairs.fold(Options::default(), |all, (key, value)| all.set(key, value));
    wits_games::find(game).unwrap().load(&options).unwrap()
}

/// The mean of each metric, and the share of each outcome.
pub(crate) fn means(game: &str, settings: &str, seeds: u64) -> BTreeMap<String, f64> {
    let (rules, outcomes) = (rules(game, settings), wits_games::find(game).unwrap().outcomes);
    let mut sums: BTreeMap<String, f64> = outcomes.iter().map(|&it| (it.to_owned(), 0.0)).collect();
    for seed in 0..seeds {
        let mut game = rules.start(seed).unwrap();
        while game.outcome().is_none() {
            game.step().unwrap();
        }
        for (name, value) in
            game.metrics().into_iter().chain([(game.outcome().unwrap().to_owned(), 1.0)])
        {
            *sums.entry(name).or_default() += value / seeds as f64;
        }
    }
    sums
}

/// A copy that is restored again and again, and traced half the time, keeps the game's hash.
pub(crate) fn assert_restores(game: &str, settings: &str) {
    let mut game = rules(game, settings).start(1).unwrap();
    let mut copy = game.snapshot();
    while game.outcome().is_none() {
        if game.tick().is_multiple_of(37) {
            copy = copy.snapshot();
            copy.set_tracing(game.tick().is_multiple_of(2));
        }
        game.step().unwrap();
        copy.step().unwrap();
        assert_eq!(copy.state_hash(), game.state_hash(), "{settings}: {}", game.tick());
    }
}
