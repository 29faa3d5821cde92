use super::*;
use crate::sea::kraken::SEIZE;

fn roaming(options: Options) -> Options {
    let options =
        triggered(options, "kraken", "roaming").set("director.encounters.kraken.first", 5);
    options.set("director.encounters.kraken.cooldown", 5)
}

#[test]
fn it_picks_any_ship_in_open_water_even_the_last_but_never_a_crew_on_land() {
    let options = roaming(options())
        .set("crews", 3)
        .set("map.size", 9000)
        .set("director.encounters.kraken.variants.deep.keys.stay", 1);
    let mut voyage = scene(&options, 1).idle();
    let (map, hand) = (voyage.sea.map.clone(), voyage.sailor(2));
    voyage.world.warp_to(hand, map.heart_of(&map.islands[0])).unwrap();
    let told = voyage.run(200.0);
    let picked: Vec<&str> = of(&told, "appeared").map(|it| &*it.3).collect();
    assert!(picked.len() > 15 && !picked.contains(&"ship 1"), "{picked:?}");
    assert!(
        picked.contains(&"ship 2")
            && picked.contains(&"ship 3")
            && picked.windows(2).any(|it| it[0] == it[1])
    );
}

#[test]
fn the_water_turns_black_and_all_tentacles_rise_in_range_of_a_ship_that_was_under_way() {
    for seed in 0..6 {
        let mut voyage =
            scene(&options().set("kraken.health", 1e6).set("kraken.tentacle_health", 1e6), seed);
        voyage.run(30.0);
        assert!(voyage.own().vessel.speed > 2.0);
        voyage.summon("kraken", Vec3::ZERO);
        voyage.run(5.0);
        let (kraken, ship) = (&voyage.sea.krakens[0], &voyage.sea.ships[0]);
        assert!(ship.is_held && ship.vessel.speed == 0.0);
        assert_eq!((kraken.tentacles.len(), kraken.scenery.len(), voyage.brains.len()), (5, 3, 6));
        assert!(voyage.sea.sighting(kraken.id).is_none(), "there is no body");
        for base in
            kraken.tentacles.iter().map(|it| it.position).chain(kraken.scenery.iter().copied())
        {
            let ends = [-0.5, 0.5]
                .map(|share| ship.vessel.position + ship.vessel.heading * share * ship.rig.length);
            assert!(
                ship.hull().distance(base) > 2.0
                    && ends
                        .iter()
                        .all(|end| end.distance(base) < voyage.sea.kit.settings.pistol.range)
            );
        }
        let is_black = |it: &wits::trace::Record| matches!(it, wits::trace::Record::Water(water) if water.stains[0].1 > 30.0);
        assert!(voyage.describe().records().iter().any(is_black));
    }
}

#[test]
fn the_overlord_spaces_its_attacks_mixes_them_and_gives_each_victim_a_respite() {
    let options = options()
        .set("director.encounters.kraken.variants.deep.keys.pace", 4)
        .set("kraken.respite", 40)
        .set("voyage.rescue", 1);
    let mut voyage = scene(&options, 1).idle();
    voyage.summon("kraken", Vec3::ZERO);
    let mut orders = Vec::new();
    let told = voyage.watch(140.0, |it| {
        it.mend_all();
        let last = it.sea.krakens.first().and_then(|it| it.coordinator.last_attack());
        orders.extend(
            last.filter(|(_, seconds)| *seconds < 0.02)
                .map(|(attack, _)| (it.sea.tick, attack.kind)),
        );
    });
    assert!(orders.len() > 25 && orders.windows(2).all(|it| it[1].0 - it[0].0 >= 4 * RATE - 1));
    assert!(!orders.windows(2).any(|it| it[0].1 == SEIZE && it[1].1 == SEIZE));
    for sailor in ["sailor 1a", "sailor 1b", "sailor 1c"] {
        let times: Vec<f32> =
            of(&told, "seized").filter(|it| it.3 == sailor).map(|it| it.0).collect();
        assert!(
            (2..=3).contains(&times.len()) && times.windows(2).all(|it| it[1] - it[0] > 40.0),
            "{times:?}"
        );
    }
    assert!(of(&told, "slammed").count() > 15);
}

#[test]
fn a_crew_that_fights_back_drives_it_off_and_sails_on() {
    let mut voyage = scene(&options(), 1);
    voyage.summon("kraken", Vec3::ZERO);
    assert_eq!(of(&voyage.run(140.0), "driven_off").count(), 1);
    voyage.run(60.0);
    assert!(
        voyage.sea.director.encounters().is_empty()
            && voyage.brains.is_empty()
            && voyage.own().vessel.speed > 1.0
    );
}

#[test]
fn it_slams_a_skeleton_ship_that_lies_in_its_water() {
    let mut voyage = scene(&options(), 1).idle();
    voyage.summon("skeleton_ship", Vec3::X * 100.0);
    voyage.run(10.0);
    voyage.summon("kraken", Vec3::ZERO);
    voyage.run(1.0);
    voyage.sea.ships[1].vessel.position = voyage.own().vessel.position + Vec3::X * 30.0;
    assert!(of(&voyage.run(40.0), "slammed").any(|it| it.3.starts_with("skeleton")));
}
