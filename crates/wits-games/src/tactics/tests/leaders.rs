use wits::trace::{Record, Verdict};

use super::*;

#[test]
fn it_chooses_the_character_who_can_kill_and_the_target_that_would_die() {
    let mut game = scene(&modded(&[]), &["C.........k", "..A.....m.."], 0);
    game.who("blue mage 1").health = 3;
    let archer = game.who("red archer 1").id;
    assert!(matches!(game.choice(), Command::Act { character, .. } if character == archer));
    assert_eq!(game.chosen_skill().unwrap().1, ivec2(8, 1));
}

#[test]
fn it_blasts_a_crowd_of_enemies_and_spares_its_own() {
    let kit = modded(&[]);
    assert_eq!(scene(&kit, &["M....aa", ".....aa"], 0).chosen_skill().unwrap().0, "fireball");

    let mut game = scene(&kit, &["M...KaK", "....KKK"], 0);
    game.board.characters.iter_mut().flatten().skip(1).for_each(|it| it.has_acted = true);
    assert_ne!(game.chosen_skill().unwrap().0, "fireball");
}

#[test]
fn it_heals_the_one_who_needs_it_and_nobody_who_does_not() {
    let mut game = scene(&modded(&[]), &["K..C..A..............k"], 0);
    ["red knight 1", "red archer 1"].iter().for_each(|it| game.who(it).has_acted = true);
    assert_eq!(game.chosen_skill(), None);
    (game.who("red cleric 1").energy, game.who("red archer 1").health) = (2, 5);
    game.who("red knight 1").health = 26;
    assert_eq!(game.chosen_skill(), Some(("mend", ivec2(6, 0))));
}

#[test]
fn it_leaves_a_zone_of_control_for_a_kill_only_if_it_can_bear_the_free_attack() {
    let kit = modded(&[]);
    let aim_with = |health| {
        let mut game = scene(&kit, &["kK...m"], 0);
        (game.who("red knight 1").health, game.who("red knight 1").energy) = (health, 0);
        game.who("blue mage 1").health = 2;
        game.chosen_skill().unwrap().1.x
    };
    assert_eq!([28, 6].map(aim_with), [5, 0]);
}

#[test]
fn it_shoots_from_cover() {
    let mut game = scene(&modded(&[]), &["........", "A......a", "..=.....", "........"], 0);
    game.who("red archer 1").energy = 0;
    let Command::Act { to, .. } = game.choice() else { panic!() };
    assert_ne!(game.board.field.grid().cover(to, ivec2(7, 1)), wits::grid::Cover::None, "{to}");
}

#[test]
fn greedy_goes_for_the_nearest_enemy_with_its_most_damaging_skill() {
    let options = Options::default().set("red", "greedy").set("teleporter.charges", 0);
    let mut game = scene(&load(&options, &[]).unwrap(), &["m.....A...k"], 0);
    game.who("blue mage 1").health = 9;
    assert_eq!(game.chosen_skill(), Some(("aimed_shot", ivec2(10, 0))));
}

/// A trace scores every option in full, where a choice otherwise drops those that cannot win.
#[test]
fn every_choice_has_the_highest_of_all_scores_and_says_why() {
    let (mut game, mut choices) = (Tactics::new(modded(&[]), 5).unwrap(), 0);
    game.set_tracing(true);
    while game.outcome().is_none() {
        let is_due = game.state.beat == Beat::Decide && game.state.tick + 1 == game.state.until;
        let untraced = is_due.then(|| game.choice());
        game.think().unwrap();
        for record in game.traces()[0].records() {
            let Record::Choice(choice) = record else { continue };
            let best = choice.options.iter().map(|it| it.score).fold(0.0, f32::max);
            let chosen = choice.options.iter().find(|it| it.verdict == Verdict::Chosen);
            assert_eq!(chosen.map_or(0.0, |it| it.score), best);
            assert!(best <= 1.0 && chosen.is_none_or(|it| it.considerations.len() > 3));
            assert_eq!(game.state.command, untraced);
            choices += 1;
        }
        game.apply().unwrap();
    }
    assert!(choices > 40, "{choices}");
}
