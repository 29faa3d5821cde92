use wits::Random;

use super::*;

/// A sword that always hits for 7.
const SURE_STRIKE: (&str, &str) = (
    "skills/strike.json",
    r#"{"classes": ["knight"], "effects": [{"damage": 7}], "behaviors": ["attack"]}"#,
);

#[test]
fn every_map_is_in_one_piece_and_the_same_from_either_end() {
    let kit = modded(&[]);
    for seed in 0..40 {
        let Terrain { grid, teleporters } =
            Terrain::generate(&kit.settings.map, &mut Random::stream(seed, 0)).unwrap();
        let opposite = |cell| grid.size() - 1 - cell;
        assert!(grid.cells().all(|cell| grid.tile(cell) == grid.tile(opposite(cell))));
        assert_eq!(teleporters[1], opposite(teleporters[0]));
        for tile in [Tile::WALL, Tile::LOW_WALL, MUD] {
            assert!(grid.cells().filter(|&cell| grid.tile(cell) == tile).count() >= 8, "{seed}");
        }
        let open: Vec<_> = grid.cells().filter(|&cell| grid.tile(cell).cost.is_some()).collect();
        assert_eq!(grid.range([open[0]], 1e6, &Default::default()).iter().len(), open.len());

        let game = Tactics::new(kit.clone(), seed).unwrap();
        for (red, blue) in game.board.of(Side::Red).zip(game.board.of(Side::Blue)) {
            assert_eq!((red.class, opposite(red.tile)), (blue.class, blue.tile));
        }
    }
}

#[test]
fn sides_take_turns_and_each_character_acts_once_in_a_round() {
    let mut game = scene(&modded(&[]), &["K....k", "A.....", "M....."], 0);
    game.play(&["wait archer1"]);
    assert_eq!(game.state.turn, Side::Blue);
    game.play(&["wait knight1"]);
    assert_eq!(game.give("wait archer1").unwrap_err().message(), "it has acted in this round");
    game.play(&["wait mage1"]);
    assert_eq!((game.state.round, game.state.turn), (1, Side::Red));
    game.play(&["wait knight1"]);
    assert_eq!((game.state.round, game.state.turn), (2, Side::Blue));
}

#[test]
fn each_tile_that_is_left_in_a_zone_of_control_gives_a_free_attack_first() {
    let mut game = scene(&modded(&[SURE_STRIKE]), &["..k...", "A....."], 0);
    game.play(&["move archer1 1,1"]);
    assert_eq!(game.who("red archer 1").health, 18);
    let events = game.play(&["move archer1 3,1"]);
    let attacks = events.iter().filter(|it| *it == "blue knight 1 opportunity_attack").count();
    assert_eq!((attacks, game.who("red archer 1").health), (2, 18 - 2 * 7));
    assert_eq!(game.metrics()["opportunity_attacks"], 2.0);
    assert!(!game.who("blue knight 1").has_acted);
}

#[test]
fn one_who_is_killed_by_a_free_attack_falls_on_the_tile_that_it_was_leaving() {
    let mut game = scene(&modded(&[SURE_STRIKE]), &["..Ak", "K..."], 0);
    game.who("red archer 1").health = 7;
    game.play(&["move archer1 0,0"]);
    let fall = game.state.annals.falls().next().unwrap();
    assert_eq!((fall.tile, fall.cause.as_str()), (ivec2(2, 0), "attack of opportunity"));
    assert_eq!(game.state.turn, Side::Blue);
}

#[test]
fn neither_a_vault_nor_a_walk_from_one_who_is_stunned_provokes() {
    let kit = modded(&[]);
    let mut game = scene(&kit, &["....Ak"], 0);
    game.play(&["use archer1 vault 5,0"]);
    assert_eq!(game.who("red archer 1").tile, ivec2(1, 0));
    assert_eq!(game.metrics()["opportunity_attacks"], 0.0);

    let mut game = scene(&kit, &["....Ak"], 0);
    let stunned = kit.statuses.iter().position(|it| it.stuns).unwrap();
    game.who("blue knight 1").statuses[stunned] = 1;
    game.play(&["move archer1 1,0"]);
    assert_eq!(game.metrics()["opportunity_attacks"], 0.0);
}

#[test]
fn a_push_ends_at_a_wall_and_hurts() {
    let shove = r#"{"classes": ["knight"], "effects": [{"push": 3}], "behaviors": []}"#;
    let kit = modded(&[("skills/shove.json", shove)]);
    for (row, x, health) in [("Ka....", 4, 18), ("Ka.#..", 2, 15), ("Ka.c..", 2, 15)] {
        let mut game = scene(&kit, &[row], 0);
        game.play(&["use knight1 shove 1,0"]);
        let archer = game.who("blue archer 1");
        assert_eq!((archer.tile.x, archer.health), (x, health), "{row}");
    }
}

#[test]
fn a_fireball_burns_friend_and_foe_and_then_cools_down() {
    let mut game = scene(&modded(&[]), &["M...k..k", ".....K.."], 0);
    game.play(&["use mage1 fireball 4,0"]);
    let caught = ["blue knight 1", "red knight 1"].map(|name| game.who(name).health);
    assert!(caught.iter().all(|health| (23..=25).contains(health)), "{caught:?}");
    assert_eq!(game.who("blue knight 2").health, 28);
    game.play(&["wait knight1", "wait knight1", "wait knight2", "wait knight1"]);
    assert_eq!(game.who("blue knight 1").health, caught[0] - 4);
    game.who("red mage 1").energy = 3;
    let error = game.give("use mage1 fireball 4,0").unwrap_err();
    assert_eq!(error.message(), "fireball cannot be used: it is cooling down");
}

#[test]
fn shots_hit_as_often_as_accuracy_and_cover_say() {
    let kit = modded(&[]);
    for (row, chance) in [("A....k", 0.9), ("A...=k", 0.65)] {
        let hits = (0..400).filter(|&seed| {
            let mut game = scene(&kit, &[row], seed);
            game.play(&["use archer1 shoot 5,0"]);
            game.who("blue knight 1").health < 28
        });
        let share = hits.count() as f32 / 400.0;
        assert!((share - chance).abs() < 0.07, "{row}: {share}");
    }
}

#[test]
fn a_battle_that_outlasts_its_rounds_is_a_draw() {
    let kit = load(&Options::default().set("rounds", 1), &[]).unwrap();
    let mut game = scene(&kit, &["K....k"], 0);
    game.play(&["wait knight1", "wait knight1"]);
    assert_eq!(game.outcome(), Some("draw"));
}

#[test]
fn a_free_attack_gives_its_victim_nothing_that_is_meant_for_allies() {
    let rally = r#"{"classes": [], "behaviors": [],
        "effects": [{"damage": 7}, {"area": 2, "affects": "allies"}, {"heal": 5}]}"#;
    let mut game = scene(&modded(&[("skills/strike.json", rally)]), &["..Ak"], 0);
    game.play(&["move archer1 0,0"]);
    assert_eq!(game.who("red archer 1").health, 11);
}
