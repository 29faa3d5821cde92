use wits::planar::from_world;

use super::*;

const APART: [[f32; 2]; 2] = [[0.0, 0.0], [0.0, -3.0]];

/// Whether each of the player's blows lands, of those that are not cut short by one of the knight's own.
fn repeat(options: &Options, button: &str, count: usize, seed: u64) -> Vec<bool> {
    let (mut duel, mut landed) = (scene(options, &[], &APART, seed), Vec::new());
    while landed.len() < count {
        let is_ready =
            duel.player().performer.tell().is_none() && duel.player().performer.stamina() > 40.0;
        if !is_ready || duel.gap().length() > 2.2 || duel.enemy().performer.tell().is_some() {
            duel.play(Controls::moving(duel.gap() * (duel.gap().length() - 1.8).max(0.0)), 1);
            continue;
        }
        let mut events = duel.tap(press(button), 2);
        while duel.player().performer.doing().is_some_and(|it| it.phase != Phase::Recovery) {
            events.extend(duel.play(Controls::default(), 1));
        }
        landed.push(has(&events, "player hit sword knight"));
    }
    landed
}

#[test]
fn a_move_that_is_repeated_lands_less_and_less_unless_the_knight_learns_nothing() {
    let shares = |options: &Options| {
        let fights: Vec<Vec<bool>> =
            (0..20).map(|seed| repeat(options, "light", 15, seed)).collect();
        [0, 12].map(|from| {
            fights.iter().flat_map(|it| &it[from..from + 3]).filter(|&&it| it).count() as f32 / 60.0
        })
    };
    let ([early, late], [_, unlearned]) =
        (shares(&sturdy()), shares(&sturdy().set("sword_knight.lessons", 0)));
    assert!(
        early > 0.2 && late < early / 2.0 && late < unlearned / 2.0,
        "{early} {late} {unlearned}"
    );
}

#[test]
fn its_feint_draws_an_early_parry_and_it_punishes_that() {
    let (mut drawn, mut punished) = (0, 0);
    for seed in 0..12 {
        // The player parries every overhead just as it would land, by what it saw 0.2 s before.
        let mut duel = scene(&sturdy(), &[], &APART, seed);
        while duel.tick() < 2400 {
            duel.play(Controls::default(), 1);
            if !duel.enemy().is_in("overhead", Phase::WindUp) {
                continue;
            }
            let feinted = has(&duel.play(Controls::default(), 38), "sword knight feinted");
            let events = duel.tap(press("parry"), 45);
            if has(&events, "player began parry") && feinted {
                assert!(!has(&events, "player parried sword knight"), "{events:?}");
                (drawn, punished) =
                    (drawn + 1, punished + u32::from(has(&events, "sword knight punished player")));
            }
        }
    }
    assert!(drawn >= 10 && punished * 10 >= drawn * 8, "{punished} of {drawn}");
}

#[test]
fn a_players_feint_draws_its_parry_until_it_has_seen_a_few() {
    let mut drawn = [0; 6];
    for seed in 0..30 {
        // With no wish to dodge, or to attack unless it sees an opening, its answers are easy to count.
        let mut duel = scene(&sturdy().set("sword_knight.dodges", "[]"), &[], &APART, seed);
        for count in &mut drawn {
            duel.hold(1, Controls::default().locked_on(duel.player().id));
            duel.play(Controls::default(), 150);
            while duel.gap().length() > 2.2 {
                duel.play(Controls::moving(duel.gap()), 1);
            }
            duel.tap(press("heavy"), 31);
            duel.set_controls(duel.enemy().id, None).unwrap();
            duel.play(Controls::default(), 2);
            let events = [duel.tap(press("feint"), 3), duel.tap(press("light"), 32)].concat();
            *count += u32::from(
                has(&events, "sword knight began parry")
                    && has(&events, "player punished sword knight"),
            );
        }
    }
    assert!(drawn[0] >= 12 && drawn[5] * 3 < drawn[0], "{drawn:?}");
}

/// A minute against a player who only parries what it saw 0.2 s before, and ripostes.
fn against_parries(options: &Options, seed: u64) -> Duel {
    let mut duel = scene(options, &[], &APART, seed);
    while duel.tick() < 3600 {
        let is_due = |&(_, it): &(_, wits::ability::Tell)| {
            it.strike.is_some() && (0.0..0.13).contains(&it.ends[0])
        };
        if !duel.player().watcher.tells().any(|it| is_due(&it)) {
            duel.play(Controls::default(), 1);
        } else if duel.tap(press("parry"), 12).iter().any(|it| it.starts_with("player parried")) {
            duel.tap(press("light"), 20);
        }
    }
    duel
}

#[test]
fn both_knights_learn_to_feint_against_one_who_only_parries() {
    for knight in ["sword_knight", "axe_knight"] {
        let sums = |options: Options| {
            let options = options.set("enemy", knight);
            let fights: Vec<Duel> = (0..4).map(|seed| against_parries(&options, seed)).collect();
            ["enemy_feints", "enemy_punishes"]
                .map(|name| fights.iter().map(|it| it.metric(name)).sum::<f64>())
        };
        let (learned, unlearned) =
            (sums(sturdy()), sums(sturdy().set(&format!("{knight}.lessons"), 0)));
        assert!(
            (0..2).all(|it| learned[it] > 10.0 + unlearned[it]),
            "{knight}: {learned:?} {unlearned:?}"
        );
    }
}

#[test]
fn it_punishes_a_miss_with_a_combo() {
    let punishes = (0..10).filter(|&seed| {
        let mut duel = scene(&sturdy(), &[], &[[0.0, 0.0], [0.0, -2.4]], seed);
        duel.hold(1, Controls::default());
        duel.play(Controls::default(), 30);
        duel.hold(0, press("heavy").facing(Vec3::X));
        (0..54).for_each(|_| duel.step().unwrap());
        duel.set_controls(duel.enemy().id, None).unwrap();
        let events = duel.play(Controls::default(), 100);
        has(&events, "sword knight punished player") && has(&events, "sword knight began backslash")
    });
    assert!(punishes.count() >= 5);
}

#[test]
fn between_its_attacks_it_keeps_its_distance_and_circles() {
    let mut duel = scene(&sturdy(), &[], &[[0.0, 0.0], [0.0, -9.0]], 1);
    let (mut turned, mut distances) = ([0.0; 2], Vec::new());
    while duel.tick() < 3600 {
        let before = from_world(duel.gap());
        duel.play(Controls::default(), 1);
        let turn = before.perp_dot(from_world(duel.gap())) / before.length_squared();
        turned[usize::from(turn > 0.0)] += turn.abs();
        distances.extend(duel.enemy().performer.tell().is_none().then(|| duel.gap().length()));
    }
    distances.sort_by(f32::total_cmp);
    let median = distances[distances.len() / 2];
    assert!(
        turned.iter().all(|&radians| radians > 2.0) && (2.6..5.0).contains(&median),
        "{turned:?} {median}"
    );
}

#[test]
fn it_retreats_when_it_is_low_on_stamina_or_health() {
    let after = |weaken: fn(&mut Fighter)| {
        let mut duel = scene(&sturdy(), &[], &[[0.0, 0.0], [0.0, -2.0]], 0);
        duel.hold(1, Controls::default());
        duel.play(Controls::default(), 30);
        weaken(&mut duel.fight.fighters[1]);
        duel.set_controls(duel.enemy().id, None).unwrap();
        duel.play(Controls::default(), 80);
        duel.gap().length()
    };
    let distances =
        [after(|it| _ = it.performer.drain(90.0)), after(|it| it.health = 100.0), after(|_| {})];
    assert!(distances[0] > 5.0 && distances[1] > 5.0 && distances[2] < 4.0, "{distances:?}");
}

#[test]
fn the_axe_knight_presses_with_mostly_heavy_blows() {
    let mut duel = scene(&sturdy().set("enemy", "axe_knight"), &[], &[[0.0, 0.0], [0.0, -9.0]], 0);
    let events = duel.play(Controls::default(), 3600);
    let count = |name: &str| {
        events.iter().filter(|it| it.strip_prefix("axe knight began ") == Some(name)).count()
    };
    assert!(
        count("cleave") + count("sweep") > 2 * count("hack") && count("cleave") > 10,
        "{events:?}"
    );
}

#[test]
fn fodder_surround_their_target_and_take_turns() {
    let places: Vec<[f32; 2]> =
        [[0.0, 0.0]].into_iter().chain((0..8).map(|it| [it as f32 - 4.0, -8.0])).collect();
    let mut duel = scene(&sturdy().set("enemy", "fodder"), &[], &places, 0);
    let (mut events, mut most_at_once, mut widest_gaps) = (Vec::new(), 0, Vec::new());
    while duel.tick() < 1800 {
        events.extend(duel.play(Controls::default(), 1));
        let (player, fodder) = (duel.player().frame.position, &duel.fight.fighters[1..]);
        most_at_once =
            most_at_once.max(fodder.iter().filter(|it| it.performer.doing().is_some()).count());
        let bearing = |it: &Fighter| {
            libm::atan2f(it.frame.position.x - player.x, it.frame.position.z - player.z)
        };
        let mut bearings: Vec<f32> = fodder.iter().map(|it| bearing(it).to_degrees()).collect();
        bearings.sort_by(f32::total_cmp);
        bearings.push(bearings[0] + 360.0);
        widest_gaps.push(bearings.windows(2).map(|it| it[1] - it[0]).fold(0.0, f32::max));
    }
    let mean = widest_gaps[600..].iter().sum::<f32>() / 1200.0;
    assert!(mean < 130.0 && (2..=3).contains(&most_at_once), "{mean} {most_at_once}");
    assert!((1..=8).all(|number| has(&events, &format!("fodder {number} hit player"))));
}
