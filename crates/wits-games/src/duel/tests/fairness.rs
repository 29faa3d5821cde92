use wits::trace::Record;

use super::*;

/// All that the rules have made of a tick.
fn state_of(duel: &Duel) -> u64 {
    let bodies = duel.fight.fighters.iter().map(|it| (it.health, it.frame, &it.performer));
    wits::state_hash(&(bodies.collect::<Vec<_>>(), &duel.annals, &duel.journal.events))
}

#[test]
fn the_controls_recorded_from_an_ai_give_the_same_fight_as_a_players() {
    for (seed, (enemy, enemies, player)) in (0..).zip([
        ("sword_knight", 1, "sword_knight"),
        ("sword_knight", 1, "masher"),
        ("axe_knight", 1, "sword_knight"),
        ("fodder", 5, "axe_knight"),
    ]) {
        let options =
            Options::default().set("enemy", enemy).set("enemies", enemies).set("player", player);
        let start = Duel::new(TITLE.load(&options).unwrap().kit().unwrap(), seed).unwrap();
        let (mut duel, mut tape) = (start.clone(), Vec::new());
        duel.set_tracing(true);
        while duel.outcome().is_none() {
            duel.step().unwrap();
            let steerings = duel.traces()[0].records().iter().filter_map(|record| match record {
                Record::Steering(it) => Some((it.agent, it.controls)),
                _ => None,
            });
            tape.push((steerings.collect::<Vec<_>>(), state_of(&duel)));
        }
        assert!(
            tape.len() > 400 && duel.metric("player_hits") > 0.0 && duel.metric("enemy_hits") > 0.0
        );

        // The player's side is replayed against live brains, then the enemy's, then both.
        for sides in [[true, false], [false, true], [true, true]] {
            let mut replay = start.clone();
            for (changes, state) in &tape {
                for &(agent, controls) in changes {
                    if replay.fight.get(agent).is_some_and(|it| sides[it.side as usize]) {
                        replay.set_controls(agent, Some(controls)).unwrap();
                    }
                }
                replay.step().unwrap();
                assert_eq!(state_of(&replay), *state, "{enemy}, {sides:?}, tick {}", replay.tick());
            }
        }
    }
}

/// Two copies of a fight part when the player begins a blow in one. The enemy's controls must not, until
/// it has had its time to react.
#[test]
fn no_reaction_to_a_wind_up_comes_sooner_than_the_delay() {
    for (enemy, reaction, ticks) in
        [("sword_knight", 0.2, 12), ("axe_knight", 0.2, 12), ("sword_knight", 0.35, 21)]
    {
        let options = sturdy().set("enemy", enemy).set(&format!("{enemy}.reaction"), reaction);
        let options = options.set(&format!("{enemy}.hesitation"), 0);
        let (mut duel, mut delays) =
            (scene(&options, &[], &[[0.0, 0.0], [0.0, -3.0]], 0), Vec::new());
        for trial in 0..150 {
            duel.play(Controls::default(), 17);
            let is_at_rest = duel.player().performer.tell().is_none()
                && duel.player().frame.velocity == Vec3::ZERO;
            let (mut calm, mut attacked) = (duel.clone(), duel.clone());
            let delay = (0..22).find(|&tick| {
                calm.play(Controls::default(), 1);
                attacked.play(
                    if tick == 0 {
                        press(["light", "heavy"][trial % 2])
                    } else {
                        Controls::default()
                    },
                    1,
                );
                let [calm, attacked] =
                    [&calm, &attacked].map(|it| it.world.agent(it.enemy().id).unwrap().input());
                (calm.buttons, calm.movement) != (attacked.buttons, attacked.movement)
            });
            delays.extend(delay.filter(|_| is_at_rest));
        }
        assert!(delays.iter().all(|&delay| delay >= ticks), "{enemy}: {delays:?}");
        assert!(ticks > 12 || delays.contains(&(ticks + 1)), "{enemy} does react: {delays:?}");
    }
}

#[test]
fn a_press_that_begins_nothing_changes_nothing_in_the_enemy() {
    let mut calm =
        scene(&sturdy().set("movesets.sword_knight.buffer", 0), &[], &[[0.0, 0.0], [0.0, -3.0]], 0);
    calm.tap(press("heavy"), 2);
    let mut mashing = calm.clone();
    for tick in 0..40 {
        calm.play(Controls::default(), 1);
        mashing.play(press(["light", "dodge", "parry"][tick % 3]), 1);
        assert_eq!(wits::state_hash(mashing.enemy()), wits::state_hash(calm.enemy()));
    }
}

#[test]
fn a_reaction_under_200_ms_is_refused() {
    let error = TITLE.load(&Options::default().set("sword_knight.reaction", 0.1)).unwrap_err();
    assert!(error.message().contains("from 0.2"), "{error}");
}
