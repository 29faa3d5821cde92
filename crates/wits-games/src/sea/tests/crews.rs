use wits::sea::Waters;
use wits::{Agent, AgentStatus, NavMesh, Placement, Quat, World};

use super::*;
use crate::sea::person::{ANCHOR, ATTACK, BAIL, CLIMB, RADIUS, USE};

#[test]
fn on_each_hull_the_way_from_helm_to_hold_is_the_same_under_way_far_from_the_origin() {
    for layout in Class::ALL.map(|class| class.layout().unwrap()) {
        for &station in layout.leaks.iter().chain(&layout.cannons) {
            let [mut resting, mut moving] = [0, 1].map(|_| World::new(NavMesh::empty()));
            let [(_, hand), (ship, _)] = [&mut resting, &mut moving].map(|world| {
                let ship = world.add_frame("ship", &layout.deck, Vec3::ZERO).unwrap();
                (
                    ship,
                    world
                        .spawn(Agent::at(layout.helm).aboard(ship).radius(RADIUS).goal(station))
                        .unwrap(),
                )
            });
            for time in (0..900u16).map(|tick| f32::from(tick) / 60.0) {
                let turn = Quat::from_rotation_y(0.2 * time)
                    * Quat::from_rotation_z(0.3 * bearing(time / 5.0).x);
                let placement = Placement::new(
                    Vec3::new(10_000.0 + 8.0 * time, bearing(time / 4.0).z, 10_000.0),
                    turn,
                );
                moving.place_frame(ship, placement).unwrap();
                [&mut resting, &mut moving].into_iter().for_each(World::step);
                let [calm, tossed] =
                    [&resting, &moving].map(|world| world.agent(hand).unwrap().position());
                assert!(placement.to_local(tossed).distance(calm) < 0.01);
            }
            assert_eq!(moving.agent(hand).unwrap().status(), AgentStatus::Arrived, "{station}");
            assert_eq!(moving.agent(hand).unwrap().searches(), 1);
        }
    }
}

#[test]
fn a_person_sails_by_the_controls_that_a_bot_uses() {
    let mut bots = scene(&options(), 1);
    let (mut people, helmsman) = (scene(&options(), 1).idle(), bots.sailor(0));
    bots.watch(60.0, |bots| {
        people.hold(helmsman, bots.world.agent(helmsman).unwrap().input());
        people.step().unwrap();
    });
    assert!(bots.own().vessel.speed > 3.0);
    assert!(people.own().vessel.position.distance(bots.own().vessel.position) < 5.0);
    assert!(bots.own().placement.rotation.mul_vec3(Vec3::Y).y < 0.9999, "it rides the waves");

    people.hold(helmsman, pressing(USE).pressing(ANCHOR));
    people.run(4.0);
    assert_eq!(people.own().vessel.speed, 0.0);
}

#[test]
fn holes_flood_a_ship_until_they_are_mended_and_bailing_dries_it() {
    let mut voyage = scene(&options(), 1).idle();
    let (hand, ship) = (voyage.sailor(1), voyage.own().clone());
    voyage.own().holes[0] = true;
    voyage.run(32.0);
    assert!((voyage.own().flood - 0.2).abs() < 0.01);
    voyage.hold(hand, pressing(BAIL));
    voyage.run(1.0);
    assert!(voyage.own().flood > 0.2, "there is nothing to bail on deck");

    voyage.world.warp(hand, ship.layout.leaks[0]).unwrap();
    voyage.hold(hand, pressing(USE));
    assert_eq!(of(&voyage.run(3.5), "mended").count(), 1);
    assert_eq!((voyage.person(hand).planks, voyage.own().leaks().count()), (9, 0));
    voyage.hold(hand, pressing(BAIL));
    voyage.run(17.0);
    assert_eq!(voyage.own().flood, 0.0);
}

#[test]
fn a_ship_that_is_full_sinks_and_its_crew_swims_until_it_gets_another() {
    let mut voyage = scene(&options(), 1).idle();
    voyage.own().holes.fill(true);
    assert_eq!(of(&voyage.run(40.0), "sank").count(), 1);
    assert!(voyage.sea.ships.is_empty() && voyage.sea.people.iter().all(Person::is_swimming));
    voyage.run(30.0);
    let ship = voyage.own().id;
    assert!(voyage.sea.people.iter().all(|sailor| sailor.is_on(ship)));
}

#[test]
fn a_person_jumps_overboard_and_climbs_back_and_fires_a_cannon() {
    let mut voyage = scene(&options(), 1).idle();
    let (hand, ship) = (voyage.sailor(1), voyage.own().clone());
    voyage.hold(hand, Controls::moving(Vec3::X));
    voyage.run(2.0);
    for is_aboard in [false, true] {
        voyage.hold(hand, pressing(CLIMB));
        voyage.run(2.0);
        assert_eq!(
            (voyage.person(hand).is_on(ship.id), voyage.person(hand).is_swimming()),
            (is_aboard, !is_aboard)
        );
        voyage.hold(hand, Controls::default());
        voyage.run(0.1);
    }
    voyage.world.warp(hand, ship.layout.cannons[1]).unwrap();
    for (side, shots) in [(-1.0, 0), (1.0, 2)] {
        voyage.hold(
            hand,
            pressing(USE).pressing(ATTACK).aiming_at(ship.vessel.position + Vec3::X * side * 60.0),
        );
        assert_eq!(of(&voyage.run(7.0), "fired").count(), shots);
    }
}

#[test]
fn bots_sail_to_an_island_fight_its_guards_dig_and_sell_and_a_curse_summons_the_megalodon() {
    let options = options()
        .set("map.size", 900)
        .set("voyage.cursed", 1)
        .set("megalodon.bite", 0)
        .set("director.encounters.shark.triggers", "[]");
    let mut voyage = Voyage::new(TITLE.load(&options).unwrap().kit().unwrap(), 2).unwrap();
    let guard = voyage.first(Kind::Guard);
    assert!(voyage.person(guard).is_asleep);
    let told = voyage.watch(600.0, |it| {
        assert!(it.sea.map.chart.clearance(it.sea.ships[0].vessel.position, 9.0) > 3.0)
    });
    let first =
        |kind: &str, whom: &str| of(&told, kind).find(|it| it.2.starts_with(whom)).unwrap().0;
    let times = [
        first("killed", "guard"),
        first("dug_up_treasure", "sailor"),
        first("appeared", "megalodon"),
        first("sold_treasure", "ship"),
    ];
    assert!(times.is_sorted(), "{times:?}");
    assert!(voyage.metric("summoned_encounters") > 0.0);
}

#[test]
fn a_chicken_runs_from_a_sailor_a_pig_from_a_blow_and_a_snake_bites() {
    for kind in [Kind::Chicken, Kind::Pig, Kind::Snake] {
        let mut voyage = scene(&options(), 1).idle();
        let (map, hand) = (voyage.sea.map.clone(), voyage.sailor(1));
        let post = map.heart_of(&map.islands[1]);
        let animal = voyage.enter(kind, Home::Island(post), post).unwrap();
        voyage
            .world
            .warp_to(hand, wits::FramePoint { position: post.position + Vec3::X, ..post })
            .unwrap();
        voyage.run(0.6);
        if kind == Kind::Pig {
            voyage.hurt(animal, 1.0, hand).unwrap();
        }
        let mut farthest = 0.0f32;
        voyage.watch(4.0, |it| {
            farthest = farthest.max(it.person(animal).place.position.distance(post.position))
        });
        assert_eq!(
            (farthest > 4.5, voyage.person(hand).health < 100.0),
            (kind != Kind::Snake, kind == Kind::Snake),
            "{kind:?} {farthest}"
        );
    }
}

#[test]
fn a_variant_or_a_range_that_the_game_cannot_honor_is_refused() {
    for (key, value, words) in [
        ("director.encounters.kraken.type", "krakn", "krakn"),
        ("director.encounters.megalodon.variants.pale.keys.pasive", "true", "pasive"),
        ("director.encounters.skeleton_ship.variants.sloop.keys.hull", "brig", "brig"),
        ("director.encounters.kraken.if.on_lnd", "false", "on_lnd"),
        ("pistol.range", "20", "tentacles"),
    ] {
        let error = TITLE.load(&Options::default().set(key, value)).unwrap_err();
        assert!(error.faults().any(|it| it.message().contains(words)), "{error}");
    }
}
