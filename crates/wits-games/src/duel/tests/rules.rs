use wits::Random;

use super::*;
use crate::duel::movement::RADIUS;

/// Both are held by the test.
fn sparring(options: &Options, solids: &[Solid], gap: f32) -> Duel {
    let mut duel = scene(options, solids, &[[0.0, 0.0], [0.0, -gap]], 0);
    duel.hold(1, Controls::default().locked_on(duel.player().id));
    duel
}

/// The player slashes, which lands in its 24th tick, and the enemy holds a button from some tick on.
fn answered(button: &str, from: u32) -> (Duel, Vec<String>) {
    let mut duel = sparring(&Options::default(), &[], 1.8);
    let before = duel.tap(press("light"), from);
    duel.hold(1, press(button).locked_on(duel.player().id));
    let events = [before, duel.play(Controls::default(), 32 - from)].concat();
    (duel, events)
}

#[test]
fn a_blow_hits_once_within_its_reach_and_not_through_a_wall() {
    // A slash reaches 1.6 m to a body's edge, after a step of 0.6 m.
    for (gap, solids, damage) in [
        (2.55, vec![], 10.0),
        (2.65, vec![], 0.0),
        (1.5, vec![wall([0.0, -0.75], [3.0, 0.3])], 0.0),
    ] {
        let mut duel = sparring(&Options::default(), &solids, gap);
        duel.tap(press("light"), 60);
        assert_eq!(duel.enemy().full_health - duel.enemy().health, damage, "{gap}");
    }
}

#[test]
fn a_parry_in_time_staggers_the_striker_and_one_too_early_is_punished() {
    let (duel, events) = answered("parry", 16);
    assert!(has(&events, "sword knight parried player") && duel.player().performer.is_staggered());
    assert_eq!(duel.enemy().health, duel.enemy().full_health);
    let (_, events) = answered("parry", 4);
    assert!(has(&events, "player punished sword knight"), "{events:?}");
}

#[test]
fn a_block_trades_stamina_for_health_until_the_guard_breaks() {
    let (mut duel, _) = answered("block", 4);
    assert_eq!((duel.enemy().full_health - duel.enemy().health).round(), 1.0);
    assert_eq!(duel.enemy().performer.stamina(), 88.0);
    let events = [(); 2].map(|()| {
        [duel.play(Controls::moving(duel.gap()), 30), duel.tap(press("heavy"), 90)].concat()
    });
    assert!(
        has(&events[0], "sword knight blocked player")
            && has(&events[1], "player broke_guard sword knight"),
        "{events:?}"
    );
}

#[test]
fn neither_a_block_nor_a_parry_stops_a_blow_from_behind() {
    let mut duel = sparring(&Options::default(), &[], 1.8);
    duel.hold(1, press("block").facing(Vec3::NEG_Z));
    duel.play(Controls::default(), 40);
    assert!(has(&duel.tap(press("light"), 40), "player hit sword knight"));
}

#[test]
fn a_jump_clears_a_sweep_which_goes_through_a_parry() {
    for (answer, lead, result) in
        [("jump", 16, "sword knight evaded player"), ("parry", 6, "player hit sword knight")]
    {
        let mut duel = sparring(&Options::default().set("body", "axe_knight"), &[], 3.3);
        duel.tap(press("light"), 40);
        duel.tap(press("heavy"), 36 - lead);
        assert!(duel.player().is_in("sweep", Phase::WindUp));
        duel.hold(1, press(answer).locked_on(duel.player().id));
        let events = duel.play(Controls::default(), 30);
        assert!(
            has(&events, result) && (answer == "parry" || duel.metric("player_hits") == 0.0),
            "{events:?}"
        );
    }
}

#[test]
fn two_who_strike_at_once_both_hit() {
    let mut duel = sparring(&Options::default(), &[], 2.0);
    duel.hold(1, press("light").locked_on(duel.player().id));
    duel.tap(press("light"), 40);
    assert_eq!([duel.metric("player_hits"), duel.metric("enemy_hits")], [1.0; 2]);
}

#[test]
fn the_ledge_is_reached_by_its_stairs_or_by_a_jump_and_left_by_a_fall() {
    let terrace = |depth: f32, top| {
        Solid::slab(Sort::Terrace, Vec2::new(4.0, 0.0), Vec2::X, Vec2::new(4.0, depth), top)
    };
    let stairs = [terrace(7.6, 0.225), terrace(6.4, 0.45), terrace(5.2, 0.675), terrace(4.0, 0.9)];
    let height = |duel: &Duel| duel.player().frame.position.y;
    let mut duel = sparring(&Options::default(), &stairs, 9.0);
    duel.play(Controls::moving(Vec3::X), 60);
    assert!((duel.player().frame.position.x - (2.0 - RADIUS)).abs() < 1e-3 && height(&duel) == 0.0);
    duel.play(Controls::moving(Vec3::X).pressing(5), 50);
    assert_eq!(height(&duel), 0.9);
    duel.play(Controls::moving(Vec3::Z), 70);
    assert_eq!(height(&duel), 0.0);
    duel.play(Controls::moving(Vec3::NEG_Z), 70);
    assert_eq!(height(&duel), 0.9);
    duel.play(Controls::moving(Vec3::NEG_X), 70);
    assert_eq!(height(&duel), 0.0);
}

#[test]
fn every_arena_has_walls_pillars_and_a_ledge_that_all_can_walk_to() {
    let kit = TITLE
        .load(&Options::default().set("enemy", "fodder").set("enemies", 8))
        .unwrap()
        .kit()
        .unwrap();
    for seed in 0..12 {
        let duel = Duel::new(std::sync::Arc::clone(&kit), seed).unwrap();
        let of = |sort| duel.arena.solids.iter().filter(move |it| it.sort == sort);
        assert_eq!([Sort::Wall, Sort::Pillar, Sort::Terrace].map(|it| of(it).count()), [3, 6, 4]);
        let (ledge, mesh) =
            (of(Sort::Terrace).next_back().unwrap(), &duel.world.navigation().meshes()[0]);
        let top = Vec3::new(ledge.center.x, ledge.top, ledge.center.y);
        for fighter in &duel.fight.fighters {
            assert_eq!(
                mesh.path(fighter.frame.position, top).status(),
                wits::PathStatus::Complete,
                "{seed}"
            );
        }
    }
}

#[test]
fn no_controls_take_a_fighter_into_a_wall() {
    let kit = TITLE.load(&sturdy().set("enemies", 2)).unwrap().kit().unwrap();
    let (mut duel, mut random) = (Duel::new(kit, 3).unwrap(), Random::new(0));
    for _ in 0..400 {
        let mut controls =
            Controls::moving(Vec3::new(random.range(-9.0, 9.0), 5.0, random.range(-9.0, 9.0)));
        controls.buttons = random.next_u32() & random.next_u32();
        duel.play(controls, 1 + random.below(40));
        for Fighter { frame, .. } in &duel.fight.fighters {
            let tall = duel.arena.solids.iter().filter(|it| it.sort != Sort::Terrace);
            assert!(
                tall.into_iter()
                    .all(|it| it.gap(wits::planar::from_world(frame.position)).0 > RADIUS - 0.01)
            );
        }
    }
}

#[test]
fn an_edited_ability_is_taken_up_in_the_middle_of_a_fight() {
    let mut duel = sparring(&Options::default(), &[], 2.0);
    duel.tap(press("light"), 10);
    let harder = Options::default().set("movesets.sword_knight.abilities.slash.strike.damage", 33);
    assert!(duel.adopt(&TITLE.load(&harder).unwrap()).unwrap());
    duel.play(Controls::default(), 30);
    assert_eq!(duel.metric("player_damage"), 33.0);
    assert!(!duel.adopt(&TITLE.load(&Options::default().set("enemies", 2)).unwrap()).unwrap());
}
