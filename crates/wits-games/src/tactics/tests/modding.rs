use super::*;

/// The skill and the behavior that the manual's walk-through adds.
fn from_the_manual(name: &'static str) -> (&'static str, &'static str) {
    let manual = include_str!("../../../../../docs/modding.md");
    let block = manual.split(&format!("// {name}")).nth(1).unwrap();
    (name, block.split("```").next().unwrap())
}

#[test]
fn a_modders_skill_is_used_where_it_is_best_and_not_elsewhere() {
    let kit = modded(&["skills/whirlwind.json", "behaviors/surrounded.json"].map(from_the_manual));
    let skill = |rows: &[&str]| scene(&kit, rows, 0).chosen_skill().map(|it| it.0.to_owned());
    let is_whirled = |rows: &[&str]| skill(rows).unwrap() == "whirlwind";
    assert!(is_whirled(&[".a.", "aKa", "..."]), "among three");
    assert!(is_whirled(&["....a.", "K.....", "....aa"]), "after a walk to the middle of three");
    assert!(!is_whirled(&["...", ".Ka", "..."]), "beside one");
    assert!(!is_whirled(&["a......", "...K...", "......a"]), "between two that are far apart");

    let mut with_a_kill = scene(&kit, &["...", "aKa", "..."], 0);
    with_a_kill.who("blue archer 2").health = 6;
    assert_eq!(with_a_kill.chosen_skill(), Some(("strike", ivec2(2, 1))));

    let mut game = scene(&kit, &[".a.", "aKa", "..."], 0);
    game.set_played(false);
    while game.state.turn == Side::Red {
        game.step().unwrap();
    }
    assert_eq!(game.metrics()["used_whirlwind"], 1.0);
    assert!(game.board.of(Side::Blue).all(|it| it.health < 18));
}

#[test]
fn a_skill_that_names_no_behavior_is_left_to_the_player() {
    let doom = r#"{"classes": ["knight"], "effects": [{"damage": 99}], "behaviors": []}"#;
    let mut game = scene(&modded(&[("skills/doom.json", doom)]), &["Kk"], 0);
    assert_ne!(game.chosen_skill().unwrap().0, "doom");
    game.play(&["use knight1 doom 1,0"]);
    assert_eq!(game.outcome(), Some("red"));
}

#[test]
fn with_the_damage_curve_reversed_the_ai_picks_the_target_left_with_most_health() {
    let attack = built_in("behaviors/attack.json");
    let curve = attack.lines().find(|line| line.contains("damage_share")).unwrap();
    let reversed = attack.replace(curve, &curve.replace(r#""slope": 1"#, r#""slope": -1"#));
    assert_ne!(attack, reversed);
    let kits = [modded(&[]), modded(&[("behaviors/attack.json", &reversed)])];

    let rows = ["...k...", ".......", ".......", "k..C..k"];
    let names = ["blue knight 1", "blue knight 2", "blue knight 3"];
    for healths in [[8, 16, 24], [24, 8, 16], [16, 24, 8], [27, 12, 20], [6, 7, 9], [28, 20, 24]] {
        let [usual, reversed] = kits.each_ref().map(|kit| {
            let mut game = scene(kit, &rows, 0);
            // With no energy, it has only its basic attack.
            game.who("red cleric 1").energy = 0;
            names.iter().zip(healths).for_each(|(name, health)| game.who(name).health = health);
            game.board.at(game.chosen_skill().unwrap().1).unwrap().health
        });
        assert_eq!(Some(&usual), healths.iter().min(), "{healths:?}");
        assert_eq!(Some(&reversed), healths.iter().max(), "{healths:?}");
    }
}

#[test]
fn an_edited_skill_is_taken_up_in_the_middle_of_a_battle() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("skills")).unwrap();
    let strike = built_in("skills/strike.json").replace("[6, 8]", "20").replace("0.95", "1");
    fs::write(folder.path().join("skills/strike.json"), strike).unwrap();
    let options = Options::default().set("teleporter.charges", 0).assets(folder.path());
    let mut game = scene(&modded(&[]), &["Kk"], 0);
    assert!(game.adopt(&TITLE.load(&options).unwrap()).unwrap());
    game.play(&["use knight1 strike 1,0"]);
    assert_eq!(game.who("blue knight 1").health, 8);
}

#[test]
fn the_stock_behaviors_value_healing_over_time_and_not_harm_to_an_ally() {
    let on_ally = |effect: &str, behavior: &str| {
        let skill = format!(
            r#"{{"classes": ["knight"], "target": "ally", "effects": [{effect}], "behaviors": ["{behavior}"]}}"#
        );
        let kit =
            modded(&[("skills/new.json", &skill), ("statuses/mending.json", r#"{"heal": 4}"#)]);
        let mut game = scene(&kit, &["KA..................k"], 0);
        (game.who("red archer 1").health, game.who("red archer 1").has_acted) = (4, true);
        game.chosen_skill().is_some_and(|it| it.0 == "new")
    };
    assert!(on_ally(r#"{"status": "mending", "turns": 3}"#, "heal"));
    assert!(!on_ally(r#"{"damage": 8}"#, "attack"));
}
