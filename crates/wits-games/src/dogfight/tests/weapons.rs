use super::super::field::in_sphere;
use super::super::lightning::tree;
use super::super::ship::{MISSILES, SPECIAL};
use super::*;

#[test]
fn no_spanning_tree_is_shorter_than_the_lightnings() {
    let mut random = Random::new(1);
    for _ in 0..30 {
        let points: Vec<Vec3> = (0..5).map(|_| in_sphere(&mut random) * 100.0).collect();
        let all = [&points[..], &[Vec3::ZERO]].concat();
        // Every way to give each point a parent, of those that lead to the ship.
        let lengths = (0..6_usize.pow(5)).filter_map(|code| {
            let parent = |it: usize| if it == 5 { 5 } else { code / 6_usize.pow(it as u32) % 6 };
            let is_tree = (0..5).all(|it| (0..5).fold(it, |it, _| parent(it)) == 5);
            is_tree.then(|| (0..5).map(|it| all[it].distance(all[parent(it)])).sum::<f32>())
        });
        let length: f32 = tree(Vec3::ZERO, points.clone(), 1e3, 9)
            .iter()
            .map(|&(from, to)| from.distance(points[to]))
            .sum();
        assert!((length - lengths.fold(f32::MAX, f32::min)).abs() < 1e-3);
    }
}

#[test]
fn lightning_jumps_from_target_to_target_and_follows_them_as_they_move() {
    let mut game = scene(&options(), 0);
    let ship = game.put(Class::Fighter, [0.0; 3]);
    let [near, far] = [100.0, 200.0].map(|x| game.put_held(Class::Heavy, [x, 0.0, 0.0]));
    game.get(near).craft.velocity = Vec3::Y * 90.0;
    game.get(far).craft.velocity = Vec3::NEG_X * 100.0;
    game.hold(ship, coasting().pressing(SPECIAL));
    game.set_tracing(true);
    let starts = |game: &mut Dogfight, ticks| -> Vec<bool> {
        game.run(ticks);
        let arcs = game.traces()[0].records().iter().filter_map(|it| match it {
            wits::trace::Record::Strand(it) if it.model == "lightning" => {
                Some(it.points[0] == Vec3::ZERO)
            }
            _ => None,
        });
        arcs.collect()
    };
    assert_eq!(starts(&mut game, 2), [true, false]);
    assert!(game.get(far).hull < 160.0);
    // The far one has become the nearer, so it is now the one that the ship strikes.
    assert_eq!(starts(&mut game, 80), [true, false]);
    assert!(game.get(near).craft.position.length() > 130.0);
}

#[test]
fn one_missile_against_one_elite_can_go_either_way() {
    for rack in [0, 1] {
        let options = options()
            .set("short_missile.volley", 1)
            .set("ships.elite.damage", 0)
            .set("ships.elite.volleys", "[0,0]");
        let kit = TITLE.load(&options).unwrap().kit().unwrap();
        let hits = (0..100).filter(|&seed| {
            let (mut game, mut random) =
                (Dogfight::empty(std::sync::Arc::clone(&kit), seed), Random::new(seed));
            let ship = game.put(Class::Fighter, [0.0, 0.0, 600.0]);
            let place = Vec3::Z * [300.0, 0.0][rack] + in_sphere(&mut random) * 90.0;
            let mut start = Craft::at(place).facing(in_sphere(&mut random));
            start.velocity = start.nose() * 70.0;
            game.add_ship(Side::Enemy, Class::Elite, start).unwrap();
            game.hold(ship, coasting().pressing(MISSILES[rack]));
            game.run(1);
            game.hold(ship, coasting());
            game.run(620);
            assert_eq!(game.metric("missiles_fired"), 1.0);
            game.metric("missile_hits") == 1.0
        });
        let hits = hits.count();
        println!("rack {rack}: {hits} of 100 hit");
        assert!((20..=80).contains(&hits), "rack {rack}: {hits}");
    }
}

#[test]
fn a_volley_spreads_in_the_tick_that_its_target_dies() {
    let mut game = scene(&options(), 0);
    let ship = game.put(Class::Fighter, [0.0; 3]);
    let [first, ..] = [0.0, -150.0, 150.0].map(|x| game.put_held(Class::Heavy, [x, 0.0, -280.0]));
    game.get(first).hull = 1.0;
    game.hold(ship, coasting().pressing(MISSILES[0]));
    let events = (0..200).map(|_| game.run(1)).find(|it| it.contains(&"killed")).unwrap();
    assert_eq!(events.iter().filter(|&&it| it == "missile_retargeted").count(), 3);
}
