use super::*;

/// Each decision of some battles, with each hidden enemy moved to other hidden tiles, hurt, or gone.
#[test]
fn nothing_about_an_unseen_enemy_changes_a_leaders_choice() {
    let mut tried = 0;
    for (seed, blue) in [(0, "utility"), (1, "greedy"), (2, "random"), (3, "utility")] {
        let kit = load(&Options::default().set("blue", blue), &[]).unwrap();
        let mut game = Tactics::new(kit, seed).unwrap();
        while game.outcome().is_none() {
            game.step().unwrap();
            if game.state.beat != Beat::Decide || game.state.since != game.state.tick {
                continue;
            }
            let (side, choice) = (game.state.turn, game.choice());
            let visible = &game.state.knowledge[side as usize].visible;
            let cells = game.board.field.grid().cells();
            let hidden: Vec<IVec2> = cells
                .filter(|&it| !visible.contains(it) && game.board.has_room(Id::MAX, it))
                .collect();
            for enemy in game.board.of(side.other()).filter(|it| !visible.contains(it.tile)) {
                let Some(&tile) = hidden.get(tried * 37 % hidden.len().max(1)) else { continue };
                let moved = Character { tile, health: 1, has_acted: !enemy.has_acted, ..*enemy };
                let mut other = game.clone();
                other.board.characters[usize::from(enemy.id)] =
                    Some(moved).filter(|_| tried % 4 > 0);
                assert_eq!(other.choice(), choice, "seed {seed}, tick {}", game.tick());
                tried += 1;
            }
        }
    }
    assert!(tried > 300, "{tried}");
}

#[test]
fn moving_an_enemy_that_is_seen_does_change_it() {
    let kit = modded(&[]);
    let [left, right] = ["m..K....", "...K...m"].map(|row| scene(&kit, &[row], 0));
    assert_eq!(left.chosen_skill().unwrap().1, ivec2(0, 0));
    assert_eq!(right.chosen_skill().unwrap().1, ivec2(7, 0));
}

#[test]
fn a_walk_halts_when_someone_new_comes_into_view() {
    let mut game = scene(&modded(&[]), &["K..........a"], 0);
    assert_eq!(game.outlook().enemies().count(), 0);
    let events = game.play(&["move knight1 5,0"]);
    assert_eq!(events, ["blue archer 1 spotted", "red knight 1 spotted", "red knight 1 halted"]);
    assert_eq!((game.who("red knight 1").tile.x, game.state.turn), (2, Side::Red));
    assert!(game.give("move knight1 6,0").is_err());
    game.play(&["move knight1 5,0"]);
}

#[test]
fn a_player_is_told_of_no_enemy_in_the_fog_and_cannot_aim_at_one() {
    let mut game = scene(&modded(&[]), &["A.#m", "..#.", "...k"], 0);
    let state = game.prompt().unwrap().state.join("\n");
    assert!(!state.contains("mage"), "{state}");
    let [hidden, empty] = ["3,0", "3,1"].map(|tile| {
        let error = game.give(&format!("use archer1 shoot {tile}")).unwrap_err();
        error.to_string().replace(tile, "")
    });
    assert_eq!(hidden, empty);
}
