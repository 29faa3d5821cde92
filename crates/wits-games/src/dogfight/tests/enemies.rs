use std::collections::BTreeSet;

use wits::flight::Maneuver;

use super::*;

#[test]
fn an_enemys_stick_flies_a_players_ship_of_its_type_along_the_same_path() {
    let mut game = scene(&options().set("player", "weaving"), 3);
    game.add_ship(Side::Player, Class::Fighter, Craft::at(Vec3::Z * 900.0)).unwrap();
    let enemy = game.put(Class::Elite, [0.0, 0.0, 400.0]);
    let mut other = scene(&options(), 9);
    let player = other.add_ship(Side::Player, Class::Elite, game.get(enemy).craft).unwrap();
    let mut flown = BTreeSet::new();
    for _ in 0..1200 {
        game.run(1);
        other.hold(player, game.get(enemy).controls);
        other.run(1);
        assert_eq!(other.get(player).craft, game.get(enemy).craft);
        flown.insert(game.get(enemy).status());
    }
    assert!(flown.len() >= 2, "{flown:?}");
}

#[test]
fn only_elites_have_every_maneuver_and_only_at_nightmare() {
    let fighting = || Maneuver::ALL.iter().filter(|&&it| it != Maneuver::EnterSights);
    for difficulty in ["easy", "normal", "hard", "nightmare"] {
        let kit = scene(&options().set("difficulty", difficulty), 0).sky.kit;
        for class in &Class::ALL[1..] {
            let skill = kit.skill(Side::Enemy, *class);
            assert_eq!(
                fighting().all(|&it| skill.knows(it)),
                (difficulty, *class) == ("nightmare", Class::Elite)
            );
            assert_eq!(skill.knows(Maneuver::EnterSights), difficulty == "easy");
        }
    }
}

#[test]
fn in_whole_fights_each_maneuver_is_flown_and_a_gathering_ends_in_a_charge() {
    let (mut flown, mut most_charging) = (BTreeSet::new(), 0);
    for (difficulty, seed) in [("nightmare", 0), ("nightmare", 1), ("nightmare", 2), ("easy", 0)] {
        let kit =
            TITLE.load(&Options::default().set("difficulty", difficulty)).unwrap().kit().unwrap();
        let mut game = Dogfight::new(kit, seed).unwrap();
        while game.tick() < 2400 {
            game.run(6);
            flown.extend(game.sky.of(Side::Enemy).map(Ship::status));
            let charging = game.brains.iter().filter(|it| it.doing().any(|it| it == "charge"));
            most_charging = most_charging.max(charging.count());
        }
    }
    assert_eq!(flown, Maneuver::NAMES.iter().copied().collect());
    assert!(most_charging >= 3, "{most_charging}");
}

#[test]
fn an_easy_enemy_can_be_lured_into_the_gate_and_a_nightmare_one_cannot() {
    let crashes = ["easy", "nightmare"].map(|difficulty| {
        let lured = (0..10).filter(|&seed| {
            let mut game = scene(&options().set("difficulty", difficulty), seed);
            let rim = game.sky.field.gate + Vec3::X * 55.0;
            game.add_ship(Side::Player, Class::Fighter, Craft::at(rim + Vec3::NEG_Z * 200.0))
                .unwrap();
            game.hold(game.hero().unwrap(), coasting());
            let chaser = game.put(Class::Light, (rim + Vec3::Z * 200.0).into());
            game.get(chaser).craft.velocity = Vec3::NEG_Z * 90.0;
            game.run(300).contains(&"crashed")
        });
        lured.count()
    });
    assert!(crashes[0] >= 3 && crashes[1] == 0, "{crashes:?}");
}

#[test]
fn a_badly_hurt_ship_hides_behind_an_asteroid() {
    let mut game = scene(&options(), 0);
    game.put_rock([60.0, 0.0, -120.0], 35.0, Vec3::ZERO);
    game.put(Class::Fighter, [0.0, 0.0, 250.0]);
    let ship = game.put(Class::Light, [0.0; 3]);
    game.get(ship).hull = 5.0;
    game.run(720);
    let here = game.get(ship).craft.position;
    assert!(game.physics.cast(here, Vec3::Z * 250.0 - here).is_some());
}

#[test]
fn workers_deliver_crystals_that_build_a_boss_and_a_carrier_launches_squadrons() {
    let mut game = scene(&options().set("mining.cost", 2), 0);
    game.put_rock([250.0, 0.0, -200.0], 25.0, Vec3::ZERO);
    game.put(Class::Fighter, [0.0, 0.0, 100.0]);
    game.put(Class::Worker, [200.0, 0.0, -300.0]);
    game.put(Class::Carrier, [0.0, 100.0, -200.0]);
    game.sky.ships[0].hull = 1e6;
    let events = game.run(3000);
    assert!(["delivered", "built", "launched"].iter().all(|it| events.contains(it)), "{events:?}");
    assert!(
        game.sky.ships.iter().filter(|it| it.class == Class::Light).count() >= 3
            && game.metric("bosses_built") >= 1.0
    );
}

#[test]
fn the_wardens_ring_stops_shots_the_harvester_mines_by_beam_and_the_hydra_lashes() {
    let mut game = scene(&options(), 0);
    let ship = game.put(Class::Fighter, [0.0, 0.0, 200.0]);
    game.put_held(Class::Warden, [0.0; 3]);
    game.hold(ship, coasting().pressing(0));
    game.run(600);
    game.hold(ship, coasting());
    game.run(60);
    assert!((0.3..0.95).contains(&(game.metric("player_hits") / game.metric("player_shots"))));

    let mut game = scene(&options(), 0);
    game.put_rock([0.0, 0.0, -150.0], 25.0, Vec3::ZERO);
    game.put(Class::Harvester, [0.0; 3]);
    assert!(game.run(900).contains(&"delivered"));

    let mut game = scene(&options(), 0);
    let ship = game.put(Class::Fighter, [0.0; 3]);
    game.put(Class::Hydra, [0.0, 0.0, 200.0]);
    assert!(game.run(900).contains(&"lashed") && game.get(ship).hull < 400.0);
}
