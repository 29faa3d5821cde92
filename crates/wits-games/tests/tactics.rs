//! Whole battles, through the `Game` trait alone.

use wits_games::{Game, Options, Rules};

fn rules(options: &Options) -> Rules {
    wits_games::find("tactics").unwrap().load(options).unwrap()
}

fn finished(rules: &Rules, seed: u64) -> Box<dyn Game> {
    let mut game = rules.start(seed).unwrap();
    while game.outcome().is_none() {
        game.step().unwrap();
    }
    game
}

#[test]
fn utility_beats_greedy_and_random_on_either_side() {
    for (rival, least) in [("greedy", 80), ("random", 98)] {
        for (own, other) in [("red", "blue"), ("blue", "red")] {
            let rules = rules(&Options::default().set(other, rival).set("background", false));
            let wins = (0..100).filter(|&seed| finished(&rules, seed).outcome() == Some(own));
            let wins = wins.count();
            assert!(wins >= least, "{own} wins {wins} against {rival}");
        }
    }
}

#[test]
fn greedy_is_no_pushover() {
    let rules = rules(&Options::default().set("red", "greedy").set("blue", "random"));
    assert!((0..20).all(|seed| finished(&rules, seed).outcome() == Some("red")));
}

#[test]
fn between_utility_leaders_every_skill_and_rule_comes_into_play() {
    let rules = rules(&Options::default());
    let all: Vec<_> = (0..30).map(|seed| finished(&rules, seed).metrics()).collect();
    for name in all[0].keys() {
        assert!(all.iter().any(|metrics| metrics[name] > 0.0), "{name} is always 0");
    }
}

#[test]
fn a_battle_is_the_same_in_the_background_in_the_foreground_traced_and_restored() {
    for (seed, blue) in [(0, "utility"), (1, "random"), (2, "greedy")] {
        let options = Options::default().set("blue", blue);
        let mut game = rules(&options.clone().set("background", false)).start(seed).unwrap();
        let [mut behind, mut polled, mut traced] =
            [(); 3].map(|()| rules(&options).start(seed).unwrap());
        traced.set_tracing(true);
        let mut restored = behind.snapshot();
        while game.outcome().is_none() {
            while !polled.is_ready() {
                std::thread::yield_now();
            }
            if game.tick() % 7 == 0 {
                restored = restored.snapshot();
            }
            game.step().unwrap();
            for other in [&mut behind, &mut polled, &mut traced, &mut restored] {
                other.step().unwrap();
                assert_eq!(other.state_hash(), game.state_hash(), "{seed}: {}", game.tick());
            }
        }
        assert_eq!(game.metrics()["rounds"], game.story().chapters.len() as f64);
    }
}

#[test]
fn battles_end_at_the_limits_of_the_settings() {
    let crowd = format!("[{}]", ["\"mage\"", "\"knight\""].repeat(6).join(","));
    let cases: [&[(&str, &str)]; 4] = [
        &[("map.width", "12"), ("map.height", "8"), ("squad", &crowd), ("teleporter.charges", "8")],
        &[("map.walls", "0.15"), ("map.barricades", "0.15"), ("map.mud", "0.5"), ("sight", "2")],
        &[("squad", "[\"cleric\"]"), ("teleporter.charges", "0"), ("memory", "0")],
        &[("map.width", "48"), ("sight", "24"), ("pace.think", "0"), ("pace.step", "0")],
    ];
    for (seed, case) in (0..).zip(cases) {
        let options = case.iter().fold(Options::default(), |all, (key, it)| all.set(key, it));
        for blue in ["utility", "greedy", "random"] {
            let game = finished(&rules(&options.clone().set("blue", blue)), seed);
            assert!(game.metrics()["activations"] > 2.0, "{case:?}");
        }
    }
}
