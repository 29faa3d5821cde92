//! Whole sieges, through the `Game` trait alone.

use wits_games::{Game, Options, Style};

fn start(options: &Options, seed: u64) -> Box<dyn Game> {
    wits_games::find("siege").unwrap().load(options).unwrap().start(seed).unwrap()
}

#[test]
fn a_siege_goes_the_same_way_after_any_restore_and_with_tracing() {
    let mut game = start(&Options::default(), 1);
    let (mut killed, mut destroyed) = (0.0, 0.0);
    while game.outcome().is_none() {
        let mut copy = game.snapshot();
        copy.set_tracing(true);
        for tick in 0..600 {
            if game.outcome().is_some() {
                break;
            }
            game.step().unwrap();
            for event in game.log().events {
                killed += f64::from(event.kind == "killed");
                destroyed += f64::from(event.kind == "destroyed");
            }
            if tick < 90 {
                copy.step().unwrap();
                assert!(
                    tick % 30 != 29 || copy.state_hash() == game.state_hash(),
                    "{}",
                    game.tick()
                );
            }
        }
    }
    let (metrics, story) = (game.metrics(), game.story());
    assert_eq!(metrics["attackers_lost"] + metrics["defenders_lost"], killed);
    assert_eq!(metrics["structures_destroyed"], destroyed);
    assert_eq!(metrics["waves"], story.chapters.len() as f64);
    assert_eq!(game.outcome(), Some("attackers"), "{story:#?}");
    assert!(story.ending.starts_with("The runestone fell"));
    assert!(
        story.chapters.iter().all(|it| it.text.contains(" for the ") && it.text.contains(" died"))
    );

    let overview = game.overview();
    let routes =
        overview.layers.iter().filter(|it| it.style == Style::Route && !it.marks.is_empty());
    assert_eq!(routes.count(), story.chapters.len());
    assert!(overview.heat[0].values.iter().any(|&heat| heat > 0.0));
}

#[test]
fn a_modders_behavior_takes_the_place_of_the_built_in_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("behaviors")).unwrap();
    std::fs::write(folder.path().join("behaviors/tower.json"), r#"{"do": "idle"}"#).unwrap();
    let far_sighted = Options::default().set("troops.crew.sight", 90).set("troops.crew.range", 90);
    let [built_in, asleep] =
        [far_sighted.clone(), far_sighted.assets(folder.path())].map(|options| {
            let mut game = start(&options, 1);
            (0..600).for_each(|_| game.step().unwrap());
            game.metrics()["attackers_shot"]
        });
    assert!(built_in > 0.0 && asleep == 0.0, "{built_in} and {asleep}");
}

/// `docs/siege.md` has the figures for many seeds. These few guard against learning doing nothing.
#[test]
fn a_commander_who_learns_loses_fewer_troops() {
    let lost = |learning: bool| {
        let losses = (0..3).map(|seed| {
            let mut game = start(&Options::default().set("learning", learning), seed);
            while game.outcome().is_none() {
                game.step().unwrap();
            }
            game.metrics()["attackers_lost"]
        });
        losses.sum::<f64>()
    };
    let [with, without] = std::thread::scope(|scope| {
        [true, false].map(|it| scope.spawn(move || lost(it))).map(|thread| thread.join().unwrap())
    });
    assert!(with < without, "{with} against {without}");
}

#[test]
fn keys_and_roles_that_would_do_nothing_are_refused() {
    let siege = wits_games::find("siege").unwrap();
    let refusal = |options: Options| {
        let error = siege.load(&options).unwrap_err();
        format!("{error} {}", error.help().unwrap_or_default())
    };
    let set = |key, value| refusal(Options::default().set(key, value));
    assert!(set("commander.learning", "false").contains("--set learning="));
    assert!(set("formation.roles", r#"["mele"]"#).contains(r#"did you mean "melee""#));

    let folder = tempfile::tempdir().unwrap();
    let doctrine = "{\"weights\": {},\n\"interval\": 3}";
    std::fs::write(folder.path().join("commander.json"), doctrine).unwrap();
    let words = refusal(Options::default().assets(folder.path()));
    assert!(words.contains("commander.json:2") && words.contains("--set interval="), "{words}");

    let settings = siege.load(&Options::default()).unwrap().settings();
    let is_listed = |key| settings.iter().any(|setting| setting.key == key);
    assert!(is_listed("formation.avoidance.march") && !is_listed("commander.learning"));
}

#[test]
fn the_order_of_a_doctrines_keys_does_not_change_the_hash() {
    let weights = [r#"{"threat": 2, "value": 3}"#, r#"{"value": 3, "threat": 2}"#];
    let [one, other] = weights.map(|it| start(&Options::default().set("commander.weights", it), 1));
    assert_eq!(one.state_hash(), other.state_hash());
}
